"""`analyst attach`: keep a side table with a data set."""

from pathlib import Path
from typing import Annotated

import typer

from analyst.errors import BadCall


def command(
    file: Annotated[Path, typer.Argument(help="Targets, or competitors' prices.", exists=True, dir_okay=False)],
    data: Annotated[str, typer.Option(help="The name of a bundled, saved or warehouse data set.")],
    dates: Annotated[str | None, typer.Option(help="day-first or month-first, where the file leaves it open.")] = None,
    decimal: Annotated[str | None, typer.Option(help="point or comma, where the file leaves it open.")] = None,
) -> None:
    """Attach targets or competitors' prices to a data set, and keep them on this machine."""
    from analyst.datasets.files.library import chosen, saved_name, saved_names
    from analyst.datasets.registry import open_named
    from analyst.datasets.side.attaching import attached
    from analyst.datasets.side.keeping import keep
    from analyst.datasets.side.matching import match_note
    from analyst.datasets.side.reading import read_side_table

    name = saved_name(data) if saved_name(data) in saved_names() else data.lower()
    dataset = open_named(name)
    if dataset is None:
        raise BadCall(f"There is no data set called {data!r}.", "Save a file under a name with `analyst import` first.")
    table = read_side_table(file, chosen(dates=dates, decimal=decimal))
    matched = attached(dataset, table).side_tables[table.key]
    keep([table], name)
    typer.echo("\n".join([match_note(matched, dataset.model), *matched.notes, *table.notes]))
