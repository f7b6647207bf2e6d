from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analyst.commands import DataOption, open_analyst
from analyst.errors import AnalystError, BadCall
from analyst.settings import setting

if TYPE_CHECKING:
    from analyst.briefing import Briefing
    from analyst.semantic.periods import Grain

FROM_SETTING = "env:"


def command(
    data: DataOption = None,
    week: Annotated[
        str | None, typer.Option(help="Any day of the week, such as 2025-06-23. By default the latest finished week.")
    ] = None,
    month: Annotated[str | None, typer.Option(help="Such as 2025-05, or 'latest'.")] = None,
    quarter: Annotated[str | None, typer.Option(help="Such as 2025-Q1, or 'latest'.")] = None,
    only: Annotated[
        list[str] | None, typer.Option("--slice", help="Such as Northwest, or territory=Northwest. May be repeated.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="A file ending in .pdf, .html, .md or .json.")] = None,
    email: Annotated[
        list[str] | None, typer.Option(help="An address to mail it to, through ANALYST_SMTP_HOST. May be repeated.")
    ] = None,
    webhook: Annotated[
        list[str] | None,
        typer.Option(help="A Slack-style URL to post it to, or env:NAME for a setting that holds one."),
    ] = None,
    reword: Annotated[bool, typer.Option(help="Let a model choose which line leads.")] = False,
) -> None:
    """Write the one-page briefing, and print it unless it is saved or sent. Exits with 1 if a delivery fails."""
    from analyst.briefing import choose_period, formats, write_briefing

    given: dict[Grain, str | None] = {"week": week, "month": month, "quarter": quarter}
    asked = [(text, grain) for grain, text in given.items() if text is not None]
    if len(asked) > 1:
        raise BadCall("Give only one of --week, --month and --quarter.")
    if out:
        formats.format_for(out.suffix)  # before the wait for the data
    analyst = open_analyst(data)
    period = choose_period(analyst.dataset, *asked[0]) if asked else None
    briefing = write_briefing(analyst.dataset, period, only or (), analyst.models if reword else None, analyst.notice)
    if out:
        briefing.save(out)
        typer.echo(f"Wrote {out}: {formats.lay_out(briefing).headline}")
    elif not (email or webhook):
        typer.echo(formats.as_markdown(briefing), nl=False)
    delivered = [_attempt(send) for send in _deliveries(briefing, email or [], webhook or [])]
    if not all(delivered):
        raise typer.Exit(1)


def _deliveries(briefing: "Briefing", addresses: list[str], webhooks: list[str]) -> list[Callable[[], str]]:
    mails = [partial(_mail, briefing, addresses)] if addresses else []
    return [*mails, *(partial(_post, briefing, url) for url in webhooks)]


def _mail(briefing: "Briefing", addresses: list[str]) -> str:
    from analyst.briefing.delivery.mail import send_email

    send_email(briefing, addresses)
    return f"Mailed it to {', '.join(addresses)}."


def _post(briefing: "Briefing", url: str) -> str:
    from analyst.briefing.delivery.webhook import post_webhook

    if url.startswith(FROM_SETTING) and not (url := setting(url.removeprefix(FROM_SETTING))):
        raise BadCall("The setting that should hold the webhook's address is empty.")
    post_webhook(briefing, url)
    return "Posted it to the webhook."


def _attempt(send: Callable[[], str]) -> bool:
    """One failed delivery does not hold up the others."""
    try:
        typer.echo(send())
    except AnalystError as error:
        typer.echo(str(error), err=True)
        return False
    return True
