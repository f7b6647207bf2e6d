"""What every engine offers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Protocol

Row = tuple[Any, ...]
Record = dict[str, Any]  # a row, by its columns' names
Tables = dict[str, dict[str, str]]  # each table's columns, and their types


@dataclass(frozen=True)
class Result:
    """Cells are None, bool, int, float, str, date or datetime."""

    columns: tuple[str, ...]
    rows: list[Row]
    truncated: bool = False
    row_count: int | None = None  # how many rows there were before they were cut, where that is known

    @staticmethod
    def capped(columns: Iterable[str], rows: list[Row], max_rows: int | None, row_count: int | None = None) -> "Result":
        """Fetch one row more than `max_rows`, to show whether there were more."""
        return Result(tuple(columns), rows[:max_rows], max_rows is not None and len(rows) > max_rows, row_count)

    def records(self) -> list[Record]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


class Engine(Protocol):
    """Read-only, and safe to share between threads. A failure is an AnalystError that names its cause."""

    dialect: str

    def run(self, sql: str, max_rows: int | None = None) -> Result:
        """Run SQL that our own compiler wrote."""

    def run_untrusted(self, sql: str, max_rows: int) -> Result:
        """Run SQL that a person or a model wrote, under hard limits of time and memory."""

    def tables(self) -> Tables:
        """The tables that SQL may read."""

    def close(self) -> None:
        """Let go of the file or the connections. Later queries fail with a clear error."""


def tables_of(listing: Iterable[Row]) -> Tables:
    """From rows of table, column and type."""
    found: Tables = {}
    for table, column, kind in listing:
        found.setdefault(table, {})[column] = kind
    return found
