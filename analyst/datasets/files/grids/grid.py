"""A sheet as it stands: all text, with nothing yet taken for a header, number or date."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import pyarrow as pa

from analyst.datasets.files.choices import DecimalMark
from analyst.datasets.files.sql import Connection

# Ends a number that the file stored as a number, so that its point is never taken for a thousands mark.
EXACT = "e0"
# A cell's mark is what a workbook shows of it beyond its value: one of these, or a currency's code.
PERCENT, SUM = "%", "sum"
BATCH_ROWS = 8192  # handed to DuckDB at a time
PADDING = " \t\n\xa0\ufeff"
FEW_FIELDS = "few_fields"  # a text file's further column: how many fields a line has, where most have more


class Reference(NamedTuple):
    """A foreign key that a database declares."""

    table: str
    pairs: tuple[tuple[str, str], ...]  # each column, with the one of `table` that it refers to


@dataclass(frozen=True)
class Grid:
    """A table of `line`, then the text columns c0, c1 and so on. An empty cell is NULL."""

    file: str
    width: int
    sheet: str = ""
    decimal: DecimalMark | None = None  # what the format implies, where the numbers themselves do not tell
    names: tuple[str, ...] = ()  # where the format keeps them apart from the rows
    fields: tuple[int, ...] = ()  # how many fields each of a text file's first lines has
    marks: dict[str, str] = field(default_factory=dict)  # for some columns, a further one that holds their marks
    hidden: tuple[int, ...] = ()  # the lines that a workbook hides or filters out
    references: tuple[Reference, ...] | None = None  # for a database's table, which has no titles or totals
    notes: tuple[str, ...] = ()
    table: str = field(default_factory=lambda: f"grid_{uuid.uuid4().hex}")

    @property
    def source(self) -> str:
        return (
            f"{self.file}, {'sheet' if self.references is None else 'table'} {self.sheet}" if self.sheet else self.file
        )

    @property
    def cells(self) -> list[str]:
        return [f"c{n}" for n in range(self.width)]

    def fill(self, connection: Connection, source: str, *more: str) -> None:
        """Make the table from `source`, which has the same columns but for `line` and any `more`."""
        columns = ", ".join([*map(_trimmed, self.cells), *more])
        connection.execute(
            f"CREATE TEMP TABLE {self.table} AS SELECT row_number() OVER () AS line, {columns} FROM {source}"
        )


def _trimmed(cell: str) -> str:
    # Trimming every cell costs more than reading the file, and few cells need it.
    may_be_padded = f"{cell} < '!' OR {cell} >= '~' OR suffix({cell}, ' ') OR suffix({cell}, '\xa0')"
    return f"CASE WHEN {may_be_padded} THEN nullif(trim({cell}, '{PADDING}'), '') ELSE {cell} END AS {cell}"


@contextmanager
def lent(connection: Connection, table: pa.Table | pa.RecordBatchReader) -> Iterator[str]:
    """The name under which SQL can read an Arrow table for a while."""
    connection.register("cells", table.__arrow_c_stream__())  # given more than a stream, DuckDB loads pandas
    yield "cells"
    connection.unregister("cells")
