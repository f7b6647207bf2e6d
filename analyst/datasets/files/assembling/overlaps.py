"""Count once the rows that two exports both have."""

from analyst.datasets.files.choices import Choices, Question
from analyst.datasets.files.headers import is_row_counter, plain, says
from analyst.datasets.files.proposing.survey import Column, Survey
from analyst.datasets.files.sql import value
from analyst.datasets.files.wording import counted

SOURCE = "Source file"  # added where several files or sheets make one table, since their names may be all that differs
IS_NEW = "_is_new"


class Overlap:
    """The days that both the earlier and the new rows of a table cover."""

    def __init__(self, survey: Survey, date: Column, source: str, is_update: bool) -> None:
        self.survey, self.source, self.is_update = survey, source, is_update
        day = f"{date.sql}::date"
        self.first, self.last = survey.row(
            f"greatest(min({day}) FILTER ({IS_NEW}), min({day}) FILTER (NOT {IS_NEW})),"
            f" least(max({day}) FILTER ({IS_NEW}), max({day}) FILTER (NOT {IS_NEW}))"
        )
        self.days = f"{self.first} to {self.last}"
        self.window = f"coalesce({day} BETWEEN '{self.first}' AND '{self.last}', true)"
        shared = [column for column in survey.columns if self._is_comparable(column)]
        self.ids = [column for column in shared if column == survey.order or plain(column.name) == "id"]
        self.whole = [f"round({column.sql}, 4)" if column.kind == "DOUBLE" else column.sql for column in shared]
        # What makes two rows the same sale, though its figures or status have changed.
        if self.ids and is_update:
            self.identity = [day, *(column.sql for column in (*self.ids, survey.label("product")) if column)]
        else:
            self.identity = [date.sql, *(c.sql for c in shared if c in survey.labels and not says(c.name, "changing"))]

    def _is_comparable(self, column: Column) -> bool:
        if column.name in (SOURCE, IS_NEW) or is_row_counter(column.name):
            return False
        return bool(self.survey.value(f"count(DISTINCT {IS_NEW}) FILTER ({column.sql} IS NOT NULL) = 2"))

    def remove(self, choices: Choices) -> list[str]:
        """Delete the earlier of each pair of rows that are one sale, and say so."""
        if self.first is None or self.first > self.last:
            return []
        same, alike = (self._count(keys) for keys in (self.whole, self.identity))
        choice = choices.overlap or ("replace" if self._is_second_export(same) else None)
        if choice is None and self.is_update and alike:
            raise self._question(alike)
        if choice == "replace":
            return self._replace(same, with_changed=bool(self.ids or self.is_update or choices.overlap))
        kept = f"{self.source} covers days that other rows do ({self.days}). Its rows were all added,"
        return [f"{kept} {same:,} of them identical to another."] if same else []

    def _is_second_export(self, same: int) -> bool:
        """With no order number, two shops' files may match on a few rows by chance, but not on half."""
        sides = (f"count(*) FILTER ({self.window} AND {side})" for side in (IS_NEW, f"NOT {IS_NEW}"))
        return bool(self.ids or same * 2 >= self.survey.value(f"least({', '.join(sides)})"))

    def _replace(self, same: int, with_changed: bool) -> list[str]:
        connection = self.survey.connection
        connection.execute(f"CREATE OR REPLACE TEMP TABLE replaced AS {self._pairs(self.whole, self.window)}")
        if with_changed:
            rest = f"{self.window} AND rowid NOT IN (SELECT unnest([earlier, later]) FROM replaced)"
            connection.execute(f"INSERT INTO replaced {self._pairs(self.identity, rest)}")
        count = self.survey.delete("rowid IN (SELECT earlier FROM replaced)")
        changed = f" {count - same:,} of them had changed, and the later version is kept." if count > same else ""
        repeats = f"{self.source} repeats {counted(count, 'row')} from {self.days}, counted once.{changed}"
        return [repeats] if count else []

    def _count(self, keys: list[str]) -> int:
        return int(value(self.survey.connection, f"SELECT count(*) FROM ({self._pairs(keys, self.window)})"))

    def _pairs(self, keys: list[str], where: str) -> str:
        """Each earlier row with a later one of the same keys. A line that is twice in one file needs two partners."""
        keyed = f"SELECT rowid AS id, {IS_NEW}, row({', '.join(keys)}) AS key FROM {self.survey.table} WHERE {where}"
        return f"""
            SELECT max(id) FILTER (NOT {IS_NEW}) AS earlier, max(id) FILTER ({IS_NEW}) AS later
            FROM (SELECT *, row_number() OVER (PARTITION BY key, {IS_NEW} ORDER BY id) AS copy FROM ({keyed}))
            GROUP BY key, copy HAVING count(*) = 2
        """

    def _question(self, count: int) -> Question:
        return Question(
            f"{self.source} has {counted(count, 'row')} from {self.days} matching earlier ones in all but the figures."
            " With no order number, they could be corrections or other sales.",
            "overlap",
            {"replace": "They are corrections: replace the earlier rows", "add": "They are other sales: keep both"},
        )
