from pathlib import Path
from typing import Annotated

import typer


def command(
    recordings: Annotated[list[Path], typer.Argument(help="Recordings, in the order to list them.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write.")] = Path("site"),
    title: Annotated[str, typer.Option(help="The heading of its first page.")] = "Recorded conversations",
) -> None:
    """Turn recordings into a static site, which needs no server and no network."""
    from analyst.planners.replay import open_recording
    from analyst.serving.site import write_site

    index = write_site([open_recording(path) for path in recordings], output, title)
    typer.echo(f"Open {index}")
