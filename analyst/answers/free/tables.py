"""Make a Table of a result that no semantic model describes, and put it into words.

Nothing here adds rows up: the figures may be ratios or distinct counts.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, time
from typing import Any

from analyst.answers.answer import Finding
from analyst.answers.free.charts import figures_of, fitting_chart, labels_of
from analyst.answers.tables import Column, Table
from analyst.engines.base import Result, Row
from analyst.semantic.formatting import CellUnit, Formatter, capitalised, listing
from analyst.semantic.query import BLANK

NAMED_AT_MOST = 6
LONGEST_QUOTE = 80

_PERIOD_CODE = re.compile(r"(FY)?(19|20)\d\d(-Q[1-4]|-\d\d(-\d\d)?)?")
_TIME_WORDS = {"year", "yr", "quarter", "month", "week", "day", "hour", "weekday", "dow"}
_AGGREGATES = {"count_star": "count", "count": "count of", "sum": "total", "avg": "average"}
_YEAR_WORDS = {"year", "yr", "y", "cohort"}
_FIGURE_WORDS = {"count", "sum", "avg", "total", "num", "n"}
_ID_WORDS = {"id", "key", "code", "zip", "sku"}


def free_table(result: Result, units: Mapping[int, CellUnit] | None = None) -> Table:
    """`units` are those that are known, by the column's position."""
    values = [_plain_dates([row[n] for row in result.rows]) for n in range(len(result.columns))]
    columns = tuple(
        Column(name, _label(name), _unit(name, cells, (units or {}).get(n)))
        for n, (name, cells) in enumerate(zip(_distinct(result.columns), values, strict=True))
    )
    rows = list(zip(*values, strict=True))
    if not result.truncated:
        return Table(columns, rows)
    whole = f"{result.row_count:,}" if result.row_count else f"more than {len(rows):,}"
    return Table(columns, rows, title=f"The first {len(rows):,} of {whole} rows", is_cut=True)


def free_finding(table: Table, currency: str | None) -> Finding:
    """Words and a chart for any table."""
    headline, *bullets = _sentences(table, Formatter(currency))
    chart = fitting_chart(table)
    return Finding(
        headline=headline,
        bullets=tuple(bullets),
        notes=(_cut_note(table),) if table.is_cut else (),
        tables=(table,),
        charts=(chart,) if chart else (),
    )


def _cut_note(table: Table) -> str:
    return f"The result was cut at the row limit: it holds only {table.title.lower() or 'its first rows'}."


def _distinct(names: Iterable[str]) -> list[str]:
    found: dict[str, None] = {}
    for name in names:
        found[next(new for n in range(len(found) + 1) if (new := f"{name}_{n + 1}" if n else name) not in found)] = None
    return list(found)


def _label(name: str) -> str:
    """
    >>> _label("count_star()"), _label("sum(line_total)"), _label('"year"(date)')
    ('count', 'total line total', 'year')
    """
    call = re.fullmatch(r'"?(\w+)"?\((DISTINCT )?(?:\w+\.)?(\w*)\)', name)
    if call and (function := call[1].lower()) in _AGGREGATES:
        name = f"{_AGGREGATES[function]} {(call[2] or '').lower()}{call[3]}"
    elif call and call[1].lower() in _TIME_WORDS:
        name = call[1]
    return name.replace("_", " ").strip() or name


def _plain_dates(cells: list[Any]) -> list[Any]:
    """As ISO text, with no time of day where every one is midnight."""
    timed = any(isinstance(cell, datetime) and cell.time() != time() for cell in cells)
    return [cell.isoformat()[: None if timed else 10] if isinstance(cell, date) else cell for cell in cells]


def _unit(name: str, cells: Sequence[Any], known: CellUnit | None) -> CellUnit:
    present = [cell for cell in cells if cell is not None]
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()) or [""]
    if present and all(isinstance(cell, str) and _is_moment(cell) for cell in present):
        return "text" if words[-1] in _ID_WORDS else "period"
    if not present or any(isinstance(cell, (str, bool)) for cell in present):
        return "text"
    if known:
        return known
    if not all(float(cell).is_integer() for cell in present):
        return "number"
    if words[0] in _FIGURE_WORDS or "per" in words:
        return "count"
    if all(1990 <= cell <= 2100 for cell in present) and _YEAR_WORDS.intersection(words):
        return "period"
    is_month_or_such = (words[0] in _TIME_WORDS or words[-1] in _TIME_WORDS) and len(words) <= 2 and max(present) <= 53
    return "text" if is_month_or_such or words[-1] in _ID_WORDS else "count"


def _is_moment(text: str) -> bool:
    return bool(_PERIOD_CODE.fullmatch(text.partition("T")[0]))


def _sentences(table: Table, formatter: Formatter) -> list[str]:
    count, figures = len(table.rows), figures_of(table)
    if table.is_cut:
        return [f"{table.title or 'Only the first rows'} are shown.", "Aggregate or filter to see the whole result."]
    if count == 0:
        return ["No rows match."]
    if count == 1:
        return _one_row(table, formatter)
    if not figures or not labels_of(table) or table.row_units:
        return [_count_of_rows(table)]
    first, *others = figures
    lowest = _extreme(table, first, formatter, "lowest")
    return [
        f"Of {count:,} rows, {_extreme(table, first, formatter, 'highest')}.",
        *([f"{capitalised(lowest)}."] if len(set(table.values(first.name)) - {None}) > 1 else []),
        *(f"{capitalised(_extreme(table, other, formatter, 'highest'))}." for other in others[:2]),
    ]


def _count_of_rows(table: Table) -> str:
    count = len(table.rows)
    if not labels_of(table):
        return f"The result has {count:,} rows."
    names = [row_name(table, row) for row in table.rows[:NAMED_AT_MOST]]
    if count > len(names):
        names.append(f"{count - len(names):,} more")
    return f"The result has {count:,} rows: {listing(names)}."


def _one_row(table: Table, formatter: Formatter) -> list[str]:
    [row], shown = table.rows, table.columns[:NAMED_AT_MOST]
    if all(cell is None for cell in row):
        return ["The result is blank: no rows match, or they hold no value."]
    parts = [
        f"{_short(column.label)}: {_short(figure_text(cell, table.unit(column, 0), formatter))}"
        for column, cell in zip(shown, row, strict=False)
    ]
    return [f"{capitalised('; '.join(parts))}."]


def _extreme(table: Table, figure: Column, formatter: Formatter, which: str) -> str:
    pairs = [
        (value, row) for value, row in zip(table.values(figure.name), table.rows, strict=True) if value is not None
    ]
    best = (max if which == "highest" else min)(value for value, _ in pairs)
    tied = [row for value, row in pairs if value == best]
    names = listing(row_name(table, row) for row in tied) if len(tied) <= 3 else f"{len(tied):,} of them"
    return f"the {which} {_short(figure.label)} is {figure_text(best, table.unit(figure, 0), formatter)}, for {names}"


def figure_text(cell: Any, unit: CellUnit, formatter: Formatter) -> str:
    """A small number may be a rate, which two decimals would round away."""
    is_small = unit == "number" and cell is not None and 0 < abs(cell) < 1
    return f"{cell:.4g}" if is_small else formatter.exact(cell, unit)


def row_name(table: Table, row: Row) -> str:
    cells = ((column, row[table.names.index(column.name)]) for column in labels_of(table)[:3])
    return " / ".join(_member(column, cell) for column, cell in cells)


def _member(column: Column, cell: Any) -> str:
    if cell is None or isinstance(cell, str):
        return _short(BLANK if cell is None else cell)
    is_year = column.unit == "period" and cell > 1000
    return f"{cell:g}" if is_year else f"{_short(column.label)} {cell}"


def _short(text: str) -> str:
    """On one line, so that a cell cannot pass for a sentence of ours."""
    line = " ".join(text.split())
    return line if len(line) <= LONGEST_QUOTE else f"{line[: LONGEST_QUOTE - 1]}…"
