"""What every engine offers."""

from dataclasses import dataclass
from typing import Any, Protocol

Row = tuple[Any, ...]


@dataclass(frozen=True)
class Result:
    """Cells are None, bool, int, float, str, date or datetime."""

    columns: tuple[str, ...]
    rows: list[Row]
    truncated: bool = False

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


class Engine(Protocol):
    """Read-only, and safe to share between threads. A failure is an AnalystError that names its cause."""

    dialect: str

    def run(self, sql: str, max_rows: int | None = None) -> Result:
        """Run SQL that our own compiler wrote."""

    def run_untrusted(self, sql: str, max_rows: int) -> Result:
        """Run SQL that a person or a model wrote, under hard limits of time and memory."""

    def tables(self) -> dict[str, dict[str, str]]:
        """Each table's columns and their types."""
