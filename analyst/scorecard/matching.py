"""Whether a table holds a case's expected rows: each expected column as one of its columns, and each row once."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import combinations
from typing import Any

import sqlglot
from sqlglot import exp

from analyst.answers.tables import Table
from analyst.engines.base import Row
from analyst.semantic.calendar import Calendar
from analyst.semantic.period_text import parse_period

TOLERANCE = 0.005  # half a cent, or half a hundredth of a point
_PERIOD_CODE = re.compile(r"(FY)?\d{4}(-.*)?")

Places = tuple[int, ...]  # for each expected column, the table's column that holds it


@dataclass(frozen=True)
class Expected:
    rows: Sequence[Row]
    names: Sequence[str]  # of the columns, as far as the SQL gives them
    calendar: Calendar

    @staticmethod
    def of(rows: Sequence[Row], sql: str, calendar: Calendar) -> "Expected":
        """A column is named by its alias or, as in sum(cost), by the one column that it adds up."""
        names = [""] * len(rows[0])
        with suppress(sqlglot.errors.SqlglotError):
            query = sqlglot.parse_one(sql, read="duckdb")
            selects = query.selects if isinstance(query, exp.Query) else []
            if len(selects) == len(names):
                names = [(one.this if isinstance(one, exp.Sum) else one).output_name.casefold() for one in selects]
        return Expected(rows, names, calendar)

    def is_all_of(self, table: Table) -> bool:
        return len(table.rows) == len(self.rows) and self._fits(self.rows, table, table.rows, in_order=False)

    def is_top_of(self, table: Table) -> bool:
        first = table.rows[: len(self.rows)]
        is_there = len(first) == len(self.rows) and self._fits(self.rows, table, first, in_order=True)
        return is_there and not self._repeats(table)

    def is_within(self, tables: Sequence[Table]) -> bool:
        rows = [(table, row) for table in tables if not self._repeats(table) for row in table.rows_with_total]
        return all(any(self._fits([one], table, [row], in_order=True) for table, row in rows) for one in self.rows)

    def _repeats(self, table: Table) -> bool:
        return len(table.rows) - len(set(table.rows)) > len(self.rows) - len(set(self.rows))

    def _fits(self, wanted: Sequence[Row], table: Table, rows: Sequence[Row], in_order: bool) -> bool:
        def extended(places: Places) -> Iterator[Places]:
            """The ways to place the remaining columns, given where the first ones are."""
            if len(places) == len(self.names):
                yield places
                return
            for place in range(len(table.columns)):
                longer = (*places, place)
                if place not in places and self._agree(wanted, rows, longer, in_order):
                    yield from extended(longer)

        return any(not self._is_swapped(table, places) for places in extended(()))

    def _agree(self, wanted: Sequence[Row], rows: Sequence[Row], places: Places, in_order: bool) -> bool:
        pairs = [self._comparable([row[n] for row in wanted], [row[at] for row in rows]) for n, at in enumerate(places)]
        sides = [list(zip(*columns, strict=True)) for columns in zip(*pairs, strict=True)]
        due, given = sides if in_order else (sorted(side, key=_sort_key) for side in sides)
        return all(all(map(_same, one, other)) for one, other in zip(due, given, strict=True))

    def _comparable(self, one: list[Any], other: list[Any]) -> tuple[list[Any], list[Any]]:
        """Beside dates, such as date_trunc gives, a period's code is its first day. Beside text, 2024 is "2024"."""
        if any(isinstance(cell, date) for cell in (*one, *other)):
            return list(map(self._first_day, one)), list(map(self._first_day, other))
        if any(isinstance(cell, str) for cell in (*one, *other)):
            return list(map(_as_text, one)), list(map(_as_text, other))
        return one, other

    def _first_day(self, cell: Any) -> Any:
        if isinstance(cell, str | int) and _PERIOD_CODE.fullmatch(str(cell)):
            with suppress(ValueError):
                return parse_period(str(cell), self.calendar).start
        return cell

    def _is_swapped(self, table: Table, places: Places) -> bool:
        """Whether figures stand under each other's headings or, where the names do not tell, in the other order."""
        figures = [n for n in range(len(places)) if any(_is_number(row[n]) for row in self.rows)]
        figures = [n for n in figures if table.columns[places[n]].unit not in ("text", "period")]
        for one, other in combinations(figures, 2):
            first, second = self.names[one], self.names[other]
            left, right = table.columns[places[one]], table.columns[places[other]]
            if left.metric and left.metric == right.metric:
                continue  # one metric's periods, change or share: code wrote their headings, and no order is due
            as_named = _is_called(left.name, first) + _is_called(right.name, second)
            as_swapped = _is_called(left.name, second) + _is_called(right.name, first)
            if as_swapped > as_named or (as_swapped == as_named == 0 and places[one] > places[other]):
                return True
        return False


def _is_called(heading: str, name: str) -> bool:
    """
    >>> _is_called("Total cost", "cost"), _is_called("costume", "cost"), _is_called("cost", "")
    (True, False, False)
    """
    words, wanted = (set(re.findall(r"[^\W_]+", text.casefold())) for text in (heading, name))
    return bool(wanted) and wanted <= words


def _is_number(cell: Any) -> bool:
    return isinstance(cell, int | float)


def _sort_key(row: Row) -> tuple[list[str], list[float]]:
    """Names first, because two figures that count as equal may still sort apart."""
    return [_as_text(cell) for cell in row if not _is_number(cell)], [cell for cell in row if _is_number(cell)]


def _same(one: Any, other: Any) -> bool:
    if _is_number(one) and _is_number(other):
        return bool(abs(one - other) <= TOLERANCE + 1e-12 * abs(one))
    return _as_text(one) == _as_text(other)


def _as_text(cell: Any) -> str:
    return cell.isoformat()[:10] if isinstance(cell, date) else str(cell).casefold()
