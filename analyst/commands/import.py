"""`analyst import`: save files as a named data set, or update one."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analyst.commands import progress_bar
from analyst.errors import BadCall, BadData

if TYPE_CHECKING:
    from analyst.datasets.files.storing.store import StoredDataset


def command(
    files: Annotated[list[Path], typer.Argument(help="CSV, TSV, Excel or Parquet files of one shape, or a folder.")],
    name: Annotated[
        str, typer.Option(help="What to pass to --data afterwards. By default the first file's name.")
    ] = "",
    extend: Annotated[bool, typer.Option("--extend", help="Add the rows to the saved data set.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Swap the saved data set's rows for these.")] = False,
    dates: Annotated[str | None, typer.Option(help="How to read 01/02/24: day-first, month-first, year-first.")] = None,
    decimal: Annotated[str | None, typer.Option(help="How to read 1.234: the decimal mark, point or comma.")] = None,
    overlap: Annotated[str | None, typer.Option(help="For rows that may be corrections: replace or add.")] = None,
    currency: Annotated[str | None, typer.Option(help="Of several currencies, the one to keep, or converted.")] = None,
    unreadable: Annotated[str | None, typer.Option(help="blank, to go on without unreadable amounts.")] = None,
    rows: Annotated[str | None, typer.Option(help="For rows that may be no sales: keep only sales, or all.")] = None,
    sheet: Annotated[str | None, typer.Option(help="The sheet that holds the sales.")] = None,
) -> None:
    """Save files as a named data set, or bring one up to date."""
    from analyst.datasets.files import importing, library, updating
    from analyst.datasets.files.headers import slug
    from analyst.datasets.files.storing.store import is_stored, open_stored

    paths = library.files_at(files)
    choices = library.chosen(
        dates=dates, decimal=decimal, overlap=overlap, currency=currency, unreadable=unreadable, rows=rows, sheet=sheet
    )
    folder = library.saved_folder(name or slug(paths[0].stem, fallback="data"))
    if extend and replace:
        raise BadCall("Give --extend or --replace, not both.")
    if is_stored(folder) and not (extend or replace):
        raise BadCall(
            f"There is a data set called {folder.name!r} already.", "Add --extend, --replace or another --name."
        )
    if (extend or replace) and not is_stored(folder):
        raise BadData(f"There is no saved data set called {folder.name!r}.", "Name one with --name.")
    with progress_bar() as progress:
        if extend or replace:
            (updating.extend if extend else updating.replace)(folder, paths, choices, progress)
        else:
            importing.create(folder, paths, choices, progress, folder.name)
    typer.echo(_report(open_stored(folder)))


def _report(dataset: "StoredDataset") -> str:
    from analyst.datasets.files.storing.summary import summary

    model = dataset.model
    lines = [summary(dataset), model.metrics[model.default_metric()].caveat, *dataset.notes]
    example = next(iter(model.examples), "...")
    return "\n".join([*filter(None, lines), f'Try: analyst ask "{example}" --data {model.name}'])
