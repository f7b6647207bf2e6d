"""Tables as CSV and Excel files. Text stays text in both: no cell becomes a formula or a link."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any, BinaryIO

from analyst.answers.answer import Answer
from analyst.answers.parts import labelled_queries, part_title
from analyst.answers.tables import Table
from analyst.semantic.formatting import CellUnit, currency_symbol

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
CELL_LENGTH = 32_000  # Excel holds 32,767 characters a cell
SHEET_NAME_LENGTH = 31
_NOT_IN_A_SHEET_NAME = re.compile(r"[][:*?/\\'\x00-\x1f\U00010000-\U0010ffff]")
EXCEL_MIME = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def table_csv(table: Table, warning: str = "") -> bytes:
    return _as_csv(_csv_lines(table, warning))


def answer_csv(answer: Answer) -> bytes:
    """Its main table. Where it has several parts, the table of each, under that part's reading."""
    parts = [(title, table) for table in answer.tables if (title := part_title(table, answer))]
    if len(parts) < 2:
        return table_csv(answer.tables[0], answer.warning)
    return _as_csv(line for title, table in parts for line in ([title], *_csv_lines(table, answer.warning), []))


def _csv_lines(table: Table, warning: str) -> Iterator[Sequence[Any]]:
    heading, label = (["Note"], [warning]) if warning else ([], [])
    yield [*(column.label for column in table.columns), *heading]
    yield from ([*row, *label] for row in table.rows_with_total)
    if table.is_cut:
        yield [_cut_note(table)]


def _cut_note(table: Table) -> str:
    return f"Cut short: there are more rows than these {len(table.rows):,}."


def _as_csv(lines: Iterable[Sequence[Any]]) -> bytes:
    """Unrounded, and with a byte-order mark, which is how Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, line) for line in lines)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: Any) -> Any:
    is_formula = isinstance(cell, str) and (cell.startswith(FORMULA_STARTS) or cell.lstrip().startswith(FORMULA_STARTS))
    return f"'{cell}" if is_formula else cell


def new_workbook(file: BinaryIO) -> Any:
    import xlsxwriter

    return xlsxwriter.Workbook(file, {"in_memory": True, "nan_inf_to_errors": True, "remove_timezone": True})


def answer_excel(answer: Answer) -> bytes:
    """A sheet for each table, then the answer's words, reading and notes, then its queries."""
    file = io.BytesIO()
    with new_workbook(file) as book:
        for number, table in enumerate(answer.tables, 1):
            _write_table(book, book.add_worksheet(f"Table {number}" if number > 1 else "Table"), table, answer)
        _write_pairs(book, book.add_worksheet("Reading"), _about(answer))
        _write_pairs(book, book.add_worksheet("Queries"), labelled_queries(answer))
    return file.getvalue()


def answers_excel(about: list[tuple[str, str]], answers: Sequence[tuple[str, str, Answer]]) -> bytes:
    """The words of all the answers, then a sheet with the tables of each, then the queries.

    Each answer comes with its title and its author's note.
    """
    file, queries = io.BytesIO(), list[tuple[str, str]]()
    with new_workbook(file) as book:
        summary, words = book.add_worksheet("Summary"), list(about)
        for number, (title, note, answer) in enumerate(answers, 1):
            name = " ".join(_NOT_IN_A_SHEET_NAME.sub(" ", f"{number} {title}").split())[:SHEET_NAME_LENGTH].strip()
            words += [("", " "), (f"Tile {number}", title), ("Comment", note), *_about(answer)]
            queries += [(f"Tile {number}: {tool}", text) for tool, text in labelled_queries(answer)]
            sheet: Any = book.add_worksheet(name) if answer.tables else None
            top = 0
            for table in answer.tables:
                if top:
                    sheet.write_string(top - 1, 0, table.title, book.add_format({"bold": True}))
                _write_table(book, sheet, table, answer, top)
                top += len(table.rows_with_total) + 4
        _write_pairs(book, summary, words)
        _write_pairs(book, book.add_worksheet("Queries"), queries)
    return file.getvalue()


def _about(answer: Answer) -> list[tuple[str, str]]:
    source = {"governed": "Governed metrics", "open": "Free SQL or code", None: ""}[answer.tier]
    pairs = [
        ("Warning", answer.warning),
        ("Question", answer.question),
        ("Answer", answer.headline),
        *(("", bullet) for bullet in answer.bullets),
        ("Read as", answer.reading),
        ("Figures from", source),
        *(("Note", note) for note in answer.notes),
    ]
    return [(name, text) for name, text in pairs if text]


def _write_pairs(book: Any, sheet: Any, pairs: list[tuple[str, str]]) -> None:
    sheet.set_column(0, 0, 18, book.add_format({"bold": True, "valign": "top"}))
    sheet.set_column(1, 1, 110, book.add_format({"text_wrap": True, "valign": "top"}))
    pieces = [(name, text[at : at + CELL_LENGTH]) for name, text in pairs for at in range(0, len(text), CELL_LENGTH)]
    for row, (name, text) in enumerate(pieces):
        sheet.write_string(row, 0, name)
        sheet.write_string(row, 1, text)


def _write_table(book: Any, sheet: Any, table: Table, answer: Answer, top: int = 0) -> None:
    styles: dict[tuple[str, bool], Any] = {}

    def style(pattern: str, bold: bool) -> Any:
        if (pattern, bold) not in styles:
            styles[pattern, bold] = book.add_format({"num_format": pattern, "bold": bold})
        return styles[pattern, bold]

    heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#f4f6f9"})
    labels = [column.label for column in table.columns]
    if answer.warning:
        labels.append(answer.warning)
    for place, label in enumerate(labels):
        sheet.write_string(top, place, label, heading)
    for number, row in enumerate(table.rows_with_total):
        is_total = number == len(table.rows)
        for place, (column, cell) in enumerate(zip(table.columns, row, strict=True)):
            pattern = _number_format(cell, table.unit(column, number), answer.currency)
            _write_cell(sheet, top + number + 1, place, cell, style(pattern, is_total))
    if table.is_cut:
        sheet.write_string(top + len(table.rows_with_total) + 1, 0, _cut_note(table))
    if not top:
        sheet.freeze_panes(1, 0)
    sheet.set_column(0, 0, 30)
    sheet.set_column(1, max(len(labels) - 1, 1), 24)


def _write_cell(sheet: Any, row: int, column: int, cell: Any, style: Any) -> None:
    if isinstance(cell, int | float | date):
        sheet.write(row, column, cell, style)
    elif cell is not None:
        sheet.write_string(row, column, str(cell), style)


def _number_format(cell: Any, unit: CellUnit, currency: str | None) -> str:
    if isinstance(cell, date):
        return "yyyy-mm-dd" if type(cell) is date else "yyyy-mm-dd hh:mm"
    if unit == "money":
        return f'"{currency_symbol(currency)}"#,##0.00' if currency else "#,##0.00"
    if unit == "count":
        return "#,##0" if isinstance(cell, int | float) and cell % 1 == 0 else "#,##0.00"
    return {"percent": '0.00"%"', "points": '0.00" points"'}.get(unit, "General")
