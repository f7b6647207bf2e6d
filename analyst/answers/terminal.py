"""An answer as plain text, for a terminal."""

import re

from analyst.answers.answer import Answer
from analyst.answers.parts import labelled_queries
from analyst.answers.tables import Table
from analyst.semantic.formatting import NUMERIC, Formatter

ROWS_SHOWN = 40
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ufffe\uffff]")  # a cell must not be able to steer the terminal


def as_text(answer: Answer) -> str:
    parts = [
        answer.text,
        f"Read as: {answer.reading}" if answer.reading else "",
        *(table_text(table, answer.currency) for table in answer.tables if table.rows),
        "\n".join(f"Note: {note}" for note in answer.notes),
        *(f"-- {label}\n{text}" for label, text in labelled_queries(answer)),
        "\n".join(f"Next: {suggestion.text}" for suggestion in answer.suggestions),
    ]
    return printable("\n\n".join(filter(None, parts)))


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def table_text(table: Table, currency: str | None = None) -> str:
    formatter = Formatter(currency)
    rows = [*table.rows[:ROWS_SHOWN], *([table.total] if table.total else [])]
    columns = []
    for position, column in enumerate(table.columns):
        cells = [column.label, *(formatter.exact(row[position], table.unit(column, n)) for n, row in enumerate(rows))]
        pad = str.rjust if column.unit in (*NUMERIC, None) else str.ljust
        width = max(map(len, cells))
        columns.append([pad(cell, width) for cell in cells])
    lines = ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
    if len(table.rows) > ROWS_SHOWN:
        lines.append(f"(the first {ROWS_SHOWN} of {len(table.rows):,} rows; --json gives them all)")
    return "\n".join([table.title, *lines] if table.title else lines)
