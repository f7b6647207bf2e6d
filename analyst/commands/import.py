"""`analyst import`: save files as a named data set, or update one."""

import sys
from collections.abc import Callable
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from analyst.commands import progress_bar
from analyst.errors import Ambiguous, BadCall

if TYPE_CHECKING:
    from analyst.datasets.building import Progress
    from analyst.datasets.files.choices import Choices
    from analyst.datasets.storing.previews import Preview
    from analyst.datasets.storing.store import StoredDataset

T = TypeVar("T")


def command(
    files: Annotated[list[Path], typer.Argument(help="CSV, TSV, Excel or Parquet files of one shape, or a folder.")],
    name: Annotated[
        str, typer.Option(help="What to pass to --data afterwards. By default the first file's name.")
    ] = "",
    extend: Annotated[bool, typer.Option("--extend", help="Add the rows to the saved data set.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Swap the saved data set's rows for these.")] = False,
    preview: Annotated[bool, typer.Option("--preview", help="Show what an update would do, and stop.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Apply an update without asking, in a terminal too.")] = False,
    dates: Annotated[str | None, typer.Option(help="How to read 01/02/24: day-first, month-first, year-first.")] = None,
    decimal: Annotated[str | None, typer.Option(help="How to read 1.234: the decimal mark, point or comma.")] = None,
    overlap: Annotated[str | None, typer.Option(help="For earlier rows that differ: replace, merge, add.")] = None,
    currency: Annotated[str | None, typer.Option(help="Of several currencies, the one to keep, or converted.")] = None,
    unreadable: Annotated[str | None, typer.Option(help="blank, to go on without unreadable amounts.")] = None,
    rows: Annotated[str | None, typer.Option(help="For rows that may be no sales: keep only sales, or all.")] = None,
    repeats: Annotated[str | None, typer.Option(help="For rows that seem pasted twice: count once, or all.")] = None,
    short: Annotated[str | None, typer.Option(help="For lines with too few fields: skip or keep.")] = None,
    strays: Annotated[str | None, typer.Option(help="For dates far from all the others: blank or keep.")] = None,
    swapped: Annotated[str | None, typer.Option(help="For dates with day and month swapped: mend or keep.")] = None,
    cancelled: Annotated[str | None, typer.Option(help="Cancelled and voided orders: out, or keep.")] = None,
    kind: Annotated[str | None, typer.Option(help="The kind of data, such as ledger or stock, or plain.")] = None,
    revenue: Annotated[str | None, typer.Option(help="The column that is revenue, or none.")] = None,
    sheet: Annotated[str | None, typer.Option(help="The sheet that holds the sales.")] = None,
) -> None:
    """Save files as a named data set, or bring one up to date."""
    from analyst.datasets.files import library
    from analyst.datasets.files.headers import slug
    from analyst.datasets.storing.store import open_stored

    paths = library.files_at(files)
    choices = library.chosen(
        dates=dates,
        decimal=decimal,
        overlap=overlap,
        currency=currency,
        unreadable=unreadable,
        rows=rows,
        repeats=repeats,
        short=short,
        strays=strays,
        swapped=swapped,
        cancelled=cancelled,
        kind=kind,
        revenue=revenue,
        sheet=sheet,
    )
    name = name or slug(paths[0].stem, fallback="data")
    if extend and replace:
        raise BadCall("Give --extend or --replace, not both.")
    if preview and not (extend or replace):
        raise BadCall("--preview goes with --extend or --replace.")
    if not (extend or replace):
        _create(name, paths, choices)
    elif not _update(library.existing_folder(name), paths, choices, extend, is_preview=preview, is_sure=yes):
        typer.echo("Nothing was changed.")
        return
    typer.echo(_report(open_stored(library.saved_folder(name))))


def _create(name: str, paths: list[Path], choices: "Choices") -> None:
    from analyst.datasets import saved
    from analyst.datasets.files.importing import create

    with saved.claiming(name, "Add --extend, --replace or another --name.") as folder:
        _asking(partial(create, folder, paths, name=folder.name, title=saved.title_for(name)), choices)


def _update(folder: Path, paths: list[Path], choices: "Choices", adds: bool, is_preview: bool, is_sure: bool) -> bool:
    """Whether it was applied."""
    from analyst.datasets.files import updating
    from analyst.datasets.storing.store import lock_of
    from analyst.datasets.storing.workspaces import Workspace

    must_ask = _is_at_terminal() and not is_sure
    update = updating.extend if adds else updating.replace
    # Scripts take turns. A person may never answer, so holds nobody up.
    with closing(Workspace()) as workspace, nullcontext() if _is_at_terminal() else lock_of(folder):
        found = _asking(partial(updating.preview, update, folder, workspace.new_folder(), paths), choices)
        typer.echo(_preview_text(found))
        if is_preview or (adds and found.changes_nothing) or (must_ask and not typer.confirm("Apply this?")):
            return False
        found.apply()
    typer.echo(f"Applied. To take it back: analyst datasets {folder.name} --undo")
    return True


def _is_at_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _asking(work: Callable[["Choices", "Progress"], T], choices: "Choices") -> T:
    """Put the import's questions to the person at the terminal. With nobody there, the error lists the answers."""
    from analyst.datasets.files.choices import Question
    from analyst.datasets.files.library import chosen

    while True:
        try:
            with progress_bar() as progress:
                return work(choices, progress)
        except Question as question:
            answers = (f"  --{question.setting} {option}: {what}" for option, what in question.options.items())
            if not _is_at_terminal():
                raise Ambiguous("\n".join([str(question), *answers])) from None
            typer.echo("\n".join([question.message, *answers]))
            while (option := typer.prompt(f"Which ({', '.join(question.options)})")) not in question.options:
                typer.echo(f"{option!r} is not one of them.")
            choices = chosen(**{question.setting: option}).over(choices)


def _preview_text(preview: "Preview") -> str:
    lines = []
    for cells in (table.cells() for table in preview.tables):
        first, *widths, _ = (max(map(len, column)) for column in zip(*cells, strict=True))
        for name, *figures, days in cells:
            lines.append("  ".join([name.ljust(first), *map(str.rjust, figures, widths), days]).rstrip())
    return "\n".join([*lines, *preview.warnings])


def _report(dataset: "StoredDataset") -> str:
    from analyst.datasets.storing.summary import summary

    model = dataset.model
    lines = [summary(dataset), model.metrics[model.default_metric()].caveat, *dataset.notes]
    example = next(iter(model.examples), "...")
    return "\n".join([*filter(None, lines), f'Try: analyst ask "{example}" --data {model.name}'])
