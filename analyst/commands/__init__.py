"""One module a command. Each has a function `command`, with its imports inside so that the others start fast."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from analyst.errors import AnalystError, BadCall
from analyst.settings import setting

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

    from analyst.conversation import Analyst
    from analyst.datasets.building import Progress

DataOption = Annotated[
    list[str] | None,
    typer.Option(
        help="A data set's name, or a file's path (repeat it for several). By default AdventureWorks, or offline the "
        "made-up retailer."
    ),
]
PlannerOption = Annotated[str, typer.Option(help="auto, builtin or llm.")]
SliceOption = Annotated[
    list[str] | None, typer.Option("--slice", help="Such as Northwest, or territory=Northwest. May be repeated.")
]
EmailOption = Annotated[
    list[str] | None, typer.Option(help="An address to mail it to, through ANALYST_SMTP_HOST. May be repeated.")
]
WebhookOption = Annotated[
    list[str] | None, typer.Option(help="A Slack-style URL to post it to, or env:NAME for a setting that holds one.")
]
FROM_SETTING = "env:"


def deliver(
    addresses: list[str] | None, mail: Callable[[list[str]], None], urls: list[str] | None, post: Callable[[str], None]
) -> None:
    """One failed delivery does not hold up the others. Exits with 1 after any."""

    def post_to(url: str) -> None:
        if url.startswith(FROM_SETTING) and not (url := setting(url.removeprefix(FROM_SETTING))):
            raise BadCall("The setting that should hold the webhook's address is empty.")
        post(url)

    mails = [(partial(mail, addresses), f"Mailed it to {', '.join(addresses)}.")] if addresses else []
    has_failed = False
    for send, done in [*mails, *((partial(post_to, url), "Posted it to the webhook.") for url in urls or ())]:
        try:
            send()
            typer.echo(done)
        except AnalystError as error:
            typer.echo(str(error), err=True)
            has_failed = True
    if has_failed:
        raise typer.Exit(1)


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    """A bar on standard error, which appears only if there is something to wait for."""
    bars: list[Bar] = []

    def report(fraction: float, doing: str) -> None:
        if not bars:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TextColumn

            console = Console(stderr=True)
            columns = (BarColumn(), TextColumn("{task.description}", markup=False))
            bars.append(Progress(*columns, console=console, transient=True, disable=not console.is_terminal))
            bars[0].add_task("", total=1)
            bars[0].start()
        bars[0].update(bars[0].task_ids[0], completed=fraction, description=doing)

    try:
        yield report
    finally:
        for bar in bars:
            bar.stop()


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        hint = f'Install it from the project\'s folder: pip install ".[{extra}]"'
        raise AnalystError(f"This command needs {error.name}, which comes with the {extra} extra.", hint) from None


def fresh_analysts(data: list[str] | None, planner: str) -> Callable[[], "Analyst"]:
    """For a server: makes conversations about the data set as it then stands."""
    from analyst.serving.conversations import following_changes

    return following_changes(open_analyst(data, planner), data)


def open_analyst(data: list[str] | None, planner: str = "auto") -> "Analyst":
    from analyst.conversation import Analyst
    from analyst.datasets.registry import open_dataset, open_default
    from analyst.reports.shelf import Shelf

    with progress_bar() as progress:
        dataset, notice = (open_dataset(data, progress), "") if data else open_default(progress)
    analyst = Analyst(dataset, planner, reports=Shelf.saved(dataset.model.name))
    analyst.notice = notice
    return analyst
