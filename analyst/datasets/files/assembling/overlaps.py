"""What becomes of the rows that two exports both cover.

A file covers the time from its first row to its last. If it has every earlier row of that time, unchanged, those count
once. If it does not, the user says what the file is, and no row is paired with another on a guess.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from analyst.datasets.files.choices import Choices, Question
from analyst.datasets.files.headers import is_code, is_row_counter, rank, says
from analyst.datasets.files.sql import literal, quoted, row, value
from analyst.datasets.files.wording import cited, counted
from analyst.datasets.proposing.survey import Column, Survey
from analyst.semantic.periods import day_label

SOURCE = "Source file"  # added where several files or sheets make one table, since their names may be all that differs
IS_NEW = "_is_new"
PAIRED = "_paired"  # a working table: the rows of the overlap, and whether the other side has each one unchanged

# Headers of a column that says where a row is from, by which a business splits its exports.
PLACES = [
    "(sales )?(store|shop|branch|outlet|location|site|warehouse|region|territory|country|market|marketplace|channel"
    "|platform|entity|filiale|magasin|tienda)( (name|id|no|number|code))?"
]
MOST = 0.6  # the share of rows with the same day and figures past which two files may hold the same sales
MIN_DAYS_FOR_ID = 3  # over fewer, a customer's number is as unique as a row's
DECIMALS_COMPARED = 4


class Overlap:
    """The earlier rows that a new file covers. Both are in the survey's table, told apart by IS_NEW."""

    def __init__(self, survey: Survey, date: Column, source: str, is_update: bool) -> None:
        self.survey, self.source, self.is_update = survey, source, is_update
        self.day = f"{date.sql}::date"
        has_time = f"{date.sql} <> {self.day}"
        are_timed = survey.value(f"bool_or({has_time} AND {IS_NEW}) AND bool_or({has_time} AND NOT {IS_NEW})")
        moment = date.sql if are_timed else self.day
        first, last = survey.row(
            f"greatest(min({moment}) FILTER ({IS_NEW}), min({moment}) FILTER (NOT {IS_NEW}))::text,"
            f" least(max({moment}) FILTER ({IS_NEW}), max({moment}) FILTER (NOT {IS_NEW}))::text"
        )
        self.has_shared_time = first <= last
        self.in_shared_time = f"coalesce({moment} BETWEEN {literal(first)} AND {literal(last)}, false)"

    def remove(self, choices: Choices) -> list[str]:
        """Delete the earlier rows whose place the new ones take, and say so."""
        if not (self.has_shared_time or self.is_update):
            return []
        covered = f"NOT {IS_NEW} AND {self._in_same_place} AND ({self.in_shared_time} OR {self._is_of_same_order})"
        count, first, last = self._select(f"count(*), min({self.day}), max({self.day})", covered)
        if not count:
            return []
        days = " to ".join(dict.fromkeys(map(day_label, filter(None, (first, last))))) or "no date"
        self._pair(covered)
        is_repeated = f"rowid IN (SELECT id FROM {PAIRED} WHERE has_twin AND NOT {IS_NEW})"
        [same] = self._select("count(*)", f"{covered} AND {is_repeated}")
        choice = choices.overlap or self._plain_case(covered, count, same)
        if choice is None:
            raise self._question(count, same, days, f"{covered} AND NOT {is_repeated}")
        if choice == "add":
            kept = f"{self.source} covers days that other rows do ({days}). Its rows were all added,"
            return [f"{kept} {same:,} of them identical to another."] if same else []
        changed = {"replace": covered, "merge": f"{covered} AND {self._is_of_same_order}", "once": "false"}[choice]
        gone = self.survey.delete(f"{is_repeated} OR ({changed})")
        if choice == "once":
            return [f"{self.source} repeats {counted(gone, 'row')} from {days}, counted once."]
        return [f"{self.source} took the place of {counted(gone, 'earlier row')} from {days}."] if gone else []

    def _plain_case(self, covered: str, count: int, same: int) -> str | None:
        """What to do where there is nothing to ask."""
        if same == count:
            return "once"
        if self.is_update:
            return None
        # Files that are opened together come in no order, and are often one for each shop.
        unmatched = f"rowid IN (SELECT id FROM {PAIRED} WHERE NOT has_twin)"
        if same and self._select("count(*)", f"{IS_NEW} AND {self.in_shared_time} AND {unmatched}") == (0,):
            return "once"
        [orders] = self._select("count(*)", f"{covered} AND {self.in_shared_time} AND {self._is_of_same_order}")
        return None if orders or value(self.survey.connection, self._alike("true", covered)) else "add"

    def _question(self, count: int, same: int, days: str, differing: str) -> Question:
        cells = ", ".join(f"{column.sql}::text" for column in self._compared)
        [example] = self._select(f"arg_min(concat_ws(', ', {cells}), rowid)", differing)
        which, order = f"from {days}, such as {cited(example)}", self._id.name if self._id else None
        return overlap_question(self.source, count, count - same, which, order)

    def _select(self, aggregates: str, where: str) -> tuple[Any, ...]:
        return row(self.survey.connection, f"SELECT {aggregates} FROM {self.survey.table} WHERE {where}")

    def _pair(self, covered: str) -> None:
        """A line that is twice in one file needs two twins. Rows with no date are never replaced, but may repeat."""
        rows = (
            f"SELECT rowid AS id, {IS_NEW}, {_fingerprint(self._compared)} AS cells FROM {self.survey.table}"
            f" WHERE ({covered}) OR {self.day} IS NULL OR ({IS_NEW} AND {self.in_shared_time})"
        )
        numbered = f"SELECT *, row_number() OVER (PARTITION BY cells, {IS_NEW} ORDER BY id) AS copy FROM ({rows})"
        self.survey.connection.execute(
            f"CREATE OR REPLACE TEMP TABLE {PAIRED} AS"
            f" SELECT id, {IS_NEW}, count(*) OVER (PARTITION BY cells, copy) = 2 AS has_twin FROM ({numbered})"
        )

    @cached_property
    def _compared(self) -> list[Column]:
        """The columns that both sides fill, in the file's order."""
        named = {column.name: column for column in self.survey.columns if not is_row_counter(column.name)}
        columns = [named[name] for name in self.survey.types if name in named and name not in (SOURCE, IS_NEW)]
        sides = (f"count({c.sql}) FILTER ({IS_NEW}) NOT IN (0, count({c.sql}))" for c in columns)
        return [
            column for column, is_shared in zip(columns, self.survey.row(", ".join(sides)), strict=True) if is_shared
        ]

    @cached_property
    def _figures(self) -> list[Column]:
        return [column for column in self._compared if column in self.survey.numbers]

    @cached_property
    def _id(self) -> Column | None:
        """The order number, or else a code that no two earlier rows share, as a ticket's or a deal's is."""
        if self.survey.order in self._compared:
            return self.survey.order
        for column in (column for column in self._compared if is_code(column.name)):
            is_unique = f"count(DISTINCT {column.sql}) = count(*) AND count(DISTINCT {self.day}) >= {MIN_DAYS_FOR_ID}"
            if self._select(is_unique, f"NOT {IS_NEW}") == (True,):
                return column
        return None

    @cached_property
    def _is_of_same_order(self) -> str:
        """True of a row whose order the file has, even on a corrected day. A refund is not the order that it names."""
        if self._id is None:
            return "false"
        table, number = self.survey.table, self._id.sql
        # Not a profit, which a sale may have below zero as well.
        signed = [column for column in self._figures if says(column.name, "takings", "count")]
        is_refund = " OR ".join(f"coalesce({column.sql} < 0, false)" for column in signed) or "false"
        where = f"hash({self.day}, {_fingerprint(self._places)})"
        numbers_recur = value(  # as tills' numbers do, from one day or shop to another
            self.survey.connection,
            f"SELECT true FROM {table} WHERE {number} IS NOT NULL AND NOT ({is_refund})"
            f" GROUP BY {IS_NEW}, {number} HAVING min({where}) < max({where}) LIMIT 1",
        )
        key = f"hash({number}, {is_refund}, {where if numbers_recur else 0})"
        return f"({number} IS NOT NULL AND {key} IN (SELECT {key} FROM {table} WHERE {IS_NEW}))"

    @cached_property
    def _places(self) -> list[Column]:
        return [column for column in self._compared if rank(column.name, PLACES) is not None]

    @cached_property
    def _in_same_place(self) -> str:
        """A file that is all for one store leaves the others alone, but for one that it may only have renamed."""
        own = [c for c in self._places if self._select(f"min({c.sql}) = max({c.sql})", IS_NEW) == (True,)]
        if not own:
            return "true"
        place = _fingerprint(own)
        renamed = self._alike(place, f"NOT {IS_NEW} AND {self.in_shared_time}")
        return f"{place} IN (SELECT {place} FROM {self.survey.table} WHERE {IS_NEW} UNION {renamed})"

    def _alike(self, group: str, earlier: str) -> str:
        """A SELECT of the groups of earlier rows of which the file has most, going by their days and figures."""
        key = f"hash({self.day}, {_fingerprint([*self._figures, *filter(None, [self._id])])})"
        counts = f"{key} AS key, count(*) AS copies FROM {self.survey.table}"
        return (
            f"SELECT part FROM (SELECT {group} AS part, {counts} WHERE {earlier} GROUP BY ALL) AS earlier"
            f" LEFT JOIN (SELECT {counts} WHERE {IS_NEW} AND {self.in_shared_time} GROUP BY ALL) AS later USING (key)"
            " GROUP BY part"
            f" HAVING sum(least(earlier.copies, coalesce(later.copies, 0))) > {MOST} * sum(earlier.copies)"
        )


def overlap_question(source: str, covered: int, differing: int, which: str, order: str | None) -> Question:
    own = f"rows with the same {cited(order)}" if order else "identical rows"
    return Question(
        f"{source} covers {counted(covered, 'earlier row')}, and lacks or has changed {differing:,} of them, {which}.",
        "overlap",
        {
            "replace": f"It is a corrected export: its rows take the place of all {covered:,}",
            "merge": f"It is part of an export: it replaces only {own}",
            "add": "It holds other sales: keep every row of both",
        },
    )


def _fingerprint(columns: list[Column]) -> str:
    return fingerprint({column.name: column.kind for column in columns})


def fingerprint(types: Mapping[str, str]) -> str:
    """SQL for a number that is equal for two rows that are the same in these columns, read as these types."""
    cells = ["0"]
    for name, kind in types.items():
        cell = f"TRY_CAST({quoted(name)} AS {kind})"
        cells.append(f"round({cell}, {DECIMALS_COMPARED}) + 0" if kind == "DOUBLE" else cell)  # + 0 turns -0 into 0
    return f"hash(row({', '.join(cells)})::text)"
