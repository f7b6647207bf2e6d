import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analyst.commands import DataOption, EmailOption, SliceOption, WebhookOption, deliver, open_analyst
from analyst.errors import BadCall

if TYPE_CHECKING:
    from analyst.conversation import Analyst


def command(
    name: Annotated[
        str | None, typer.Argument(help="A template, a saved report or a .yaml file. With none, they are listed.")
    ] = None,
    data: DataOption = None,
    month: Annotated[str | None, typer.Option(help="Such as 2025-03, or 'latest'. By default its own period.")] = None,
    period: Annotated[str | None, typer.Option(help="Any other period, such as 2025-Q1.")] = None,
    only: SliceOption = None,
    out: Annotated[list[Path] | None, typer.Option(help="A .pptx, .pdf or .xlsx file. May be repeated.")] = None,
    email: EmailOption = None,
    webhook: WebhookOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every tile's answer as JSON.")] = False,
    allow_code: Annotated[bool, typer.Option(help="Run the SQL and Python that the report holds.")] = False,
) -> None:
    """Draw a report, and print its findings unless it is saved or sent. Exits with 1 if a delivery fails."""
    from analyst.answers.terminal import printable
    from analyst.packs import format_for
    from analyst.packs.messages import as_text
    from analyst.reports.moving import LATEST, read_period

    if month and period:
        raise BadCall("Give only one of --month and --period.")
    for path in out or ():
        format_for(path.suffix)  # before the wait for the data
    analyst = open_analyst(data)
    if name is None:
        return typer.echo(printable(_listing(analyst)))
    if month not in (None, LATEST) and read_period(str(month), analyst.dataset).grain != "month":
        raise BadCall(f"{month} is not one month.", "Write a month as 2025-03, or give it as --period.")
    source = Path(name) if name.lower().endswith((".yaml", ".yml")) else name
    pack = analyst.report(source, month or period, only or (), allow_code)
    if not any(tile.has_figures for tile in pack.drawn.tiles):
        problem = next((tile.problem for tile in pack.drawn.tiles), "It has no tiles.")
        raise BadCall(printable(f"{pack.drawn.heading} has no figures. {problem}"))
    for path in out or ():
        pack.save(path)
        typer.echo(printable(f"Wrote {path}: {pack.drawn.heading}"), err=as_json)
    if as_json or not (out or email or webhook):
        typer.echo(json.dumps(pack.to_dict()) if as_json else printable(as_text(pack.drawn)))
    else:
        for tile in (tile for tile in pack.drawn.tiles if tile.problem):
            typer.echo(printable(f"Not shown: {tile.title}. {tile.problem}"), err=True)
    return deliver(email, pack.send_email, webhook, pack.send_webhook)


def _listing(analyst: "Analyst") -> str:
    from analyst.reports.templates import templates

    saved = dict.fromkeys(analyst.reports.names(), "saved")
    return "\n".join(
        f"{name}  ({kind})" for name, kind in (dict.fromkeys(templates(analyst.dataset), "template") | saved).items()
    )
