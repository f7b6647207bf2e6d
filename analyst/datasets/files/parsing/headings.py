"""Find a grid's header among its first rows."""

import re
from collections import Counter
from itertools import accumulate, pairwise

from analyst.datasets.files.grids.grid import EXACT
from analyst.datasets.files.headers import currency_codes, says, vocabulary
from analyst.datasets.files.parsing.dates import could_be_day, month_number
from analyst.errors import BadData

Cells = tuple[str | None, ...]
FEWEST_MONTHS = 3

_MADE_ON = re.compile(r"\b(printed|exported|generated|created|prepared|run)\b.*", re.IGNORECASE)


def header_line(head: dict[int, Cells], source: str) -> int:
    line = max(head, key=lambda line: _score(head[line]), default=0)
    cells = [cell for cell in head.get(line, ()) if cell]
    if len(cells) < 2:
        raise BadData(f"{source} holds no table.", "It needs a row of column names with rows below it.")
    others = [cell for cell in cells if not could_be_day(cell)]
    if len(others) < len(cells) and any(re.fullmatch(rf"[-\d.,]+({EXACT})?", cell) for cell in others):
        raise BadData(f"{source} has no header row.", "Add a first row that names the columns.")
    below = [cell for cell in head.get(line + 1, ()) if cell]  # such as Actual and Budget, under each month
    return line + 1 if len(others) < len(cells) and len({*below}) < len(below) and all(map(is_label, below)) else line


def column_names(header: Cells, above: Cells) -> list[str]:
    """A row of bands above the header fills its gaps, and tells apart the names that it repeats.

    >>> column_names((None, "Units", "Sales", "Sales"), ("Date", "Budget", None, "Actual"))
    ['Date', 'Units', 'Budget Sales', 'Actual Sales']
    """
    if sum(map(bool, above)) < 2:
        above = (None,) * len(header)
    bands = list(accumulate(above, _carried_on))
    repeats, within_band = Counter(header), Counter(zip(bands, header, strict=True))
    names = (
        f"{band} {name}" if name and band and repeats[name] > 1 and within_band[band, name] == 1 else name or over or ""
        for name, over, band in zip(header, above, bands, strict=True)
    )
    return [" ".join(name.split()) for name in names]


def with_years(names: list[str], above: Cells, title: str) -> list[str]:
    """Months across the top take their year from the band above them, or from the title.

    >>> with_years(["Account", "Nov", "Dec", "Jan"], (), "Year ended January 2025")
    ['Account', 'Nov 2024', 'Dec 2024', 'Jan 2025']
    """
    months = {place: month for place, name in enumerate(names) if (month := month_number(name))}
    years = [int(year) for year in re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", re.sub(_MADE_ON, "", title))]
    if len(months) < FEWEST_MONTHS or not years:
        return names
    bands = dict(enumerate(accumulate((cell if cell and cell.isdecimal() else None for cell in above), _carried_on)))
    turns = list(accumulate((later <= earlier for earlier, later in pairwise(months.values())), initial=0))
    has_bands = all(map(bands.get, months)) and len({bands[place] for place in months}) > turns[-1]
    if not has_bands and max(years) - min(years) > turns[-1]:
        return names  # the title's years are more than the months need, so any of them may be meant
    found = {
        place: bands[place] if has_bands else max(years) - turns[-1] + turn
        for place, turn in zip(months, turns, strict=True)
    }
    return [f"{name} {found[place]}" if place in found else name for place, name in enumerate(names)]


def _carried_on(band: str | None, cell: str | None) -> str | None:
    return cell or band


def is_label(cell: str) -> bool:
    letters = sum(map(str.isalpha, cell.removesuffix(EXACT)))
    return letters > 0 and not (cell[0].isdigit() and letters <= 3) and not could_be_day(cell)


def is_row_of_units(cells: Cells) -> bool:
    unit = re.compile(rf"[(\[]?(?:\W+|{vocabulary()['units']})[)\]]?", re.IGNORECASE)
    return any(cells) and all(unit.fullmatch(cell) or cell in currency_codes() for cell in cells if cell)


def _score(cells: Cells) -> int:
    """A header has more words than any data row, which spends cells on dates and numbers."""
    filled = [cell for cell in cells if cell]
    labels, months = set(filter(is_label, filled)), sum(map(could_be_day, filled))
    names_sales = all(any(says(label, kind) for label in labels) for kind in ("date", "amount"))
    has_months_across = months >= FEWEST_MONTHS and len(labels) + months == len(filled)
    return len(labels) + (2 if names_sales else 0) + (months if has_months_across else 0)
