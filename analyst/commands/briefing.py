from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analyst.commands import DataOption, EmailOption, SliceOption, WebhookOption, deliver, open_analyst
from analyst.errors import BadCall

if TYPE_CHECKING:
    from analyst.semantic.periods import Grain


def command(
    data: DataOption = None,
    week: Annotated[
        str | None, typer.Option(help="Any day of the week, such as 2025-06-23. By default the latest finished week.")
    ] = None,
    month: Annotated[str | None, typer.Option(help="Such as 2025-05, or 'latest'.")] = None,
    quarter: Annotated[str | None, typer.Option(help="Such as 2025-Q1, or 'latest'.")] = None,
    only: SliceOption = None,
    out: Annotated[Path | None, typer.Option(help="A file ending in .pdf, .html, .md or .json.")] = None,
    email: EmailOption = None,
    webhook: WebhookOption = None,
    reword: Annotated[bool, typer.Option(help="Let a model choose which line leads.")] = False,
) -> None:
    """Write the one-page briefing, and print it unless it is saved or sent. Exits with 1 if a delivery fails."""
    from analyst.briefing import choose_period, formats

    given: dict[Grain, str | None] = {"week": week, "month": month, "quarter": quarter}
    asked = [(text, grain) for grain, text in given.items() if text is not None]
    if len(asked) > 1:
        raise BadCall("Give only one of --week, --month and --quarter.")
    if out:
        formats.format_for(out.suffix)  # before the wait for the data
    analyst = open_analyst(data)
    period = choose_period(analyst.dataset, *asked[0]) if asked else None
    briefing = analyst.briefing(period, only or (), reword)
    if out:
        briefing.save(out)
        typer.echo(f"Wrote {out}: {formats.lay_out(briefing).headline}")
    elif not (email or webhook):
        typer.echo(formats.as_markdown(briefing), nl=False)
    if email or webhook:
        from analyst.briefing.delivery.mail import send_email
        from analyst.briefing.delivery.webhook import post_webhook

        deliver(email, partial(send_email, briefing), webhook, partial(post_webhook, briefing))
