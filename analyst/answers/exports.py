"""Answers as files. Text stays text in all of them: no cell becomes a formula or a link."""

import csv
import io
from dataclasses import replace
from datetime import date
from typing import Any

from analyst.answers.answer import ESTIMATE_LABEL, Answer
from analyst.answers.charts.vega import chart_spec
from analyst.answers.formatting import CellUnit, currency_symbol
from analyst.answers.tables import Chart, Table

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
CELL_LENGTH = 32_000  # Excel holds 32,767 characters a cell
IMAGE_WIDTH = 720


def table_csv(table: Table, is_estimate: bool = False) -> bytes:
    """Unrounded, and with a byte-order mark, which is how Excel knows UTF-8."""
    label = [ESTIMATE_LABEL] * is_estimate
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, [*(column.label for column in table.columns), *["Note"] * is_estimate]))
    writer.writerows([*map(_inert, row), *label] for row in table.rows_with_total)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: Any) -> Any:
    is_formula = isinstance(cell, str) and (cell.startswith(FORMULA_STARTS) or cell.lstrip().startswith(FORMULA_STARTS))
    return f"'{cell}" if is_formula else cell


def answer_excel(answer: Answer) -> bytes:
    """A sheet for each table, then the answer's words, reading and notes, then its queries."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "nan_inf_to_errors": True, "remove_timezone": True}) as book:
        for number, table in enumerate(answer.tables, 1):
            _write_table(book, book.add_worksheet(f"Table {number}" if number > 1 else "Table"), table, answer)
        _write_pairs(book, book.add_worksheet("Reading"), _about(answer))
        queries = [(step.call.tool, ran.text) for step in answer.steps for ran in step.queries]
        _write_pairs(book, book.add_worksheet("Queries"), queries)
    return file.getvalue()


def _about(answer: Answer) -> list[tuple[str, str]]:
    source = {"governed": "Governed metrics", "open": "Free SQL or code", None: ""}[answer.tier]
    pairs = [
        ("Warning", ESTIMATE_LABEL if answer.status == "estimate" else ""),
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


def _write_table(book: Any, sheet: Any, table: Table, answer: Answer) -> None:
    styles: dict[tuple[str, bool], Any] = {}

    def style(pattern: str, bold: bool) -> Any:
        if (pattern, bold) not in styles:
            styles[pattern, bold] = book.add_format({"num_format": pattern, "bold": bold})
        return styles[pattern, bold]

    heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#f4f6f9"})
    labels = [*(column.label for column in table.columns), *[ESTIMATE_LABEL] * (answer.status == "estimate")]
    for place, label in enumerate(labels):
        sheet.write_string(0, place, label, heading)
    for number, row in enumerate(table.rows_with_total):
        is_total = number == len(table.rows)
        for place, (column, cell) in enumerate(zip(table.columns, row, strict=True)):
            pattern = _number_format(cell, table.unit(column, number), answer.currency)
            _write_cell(sheet, number + 1, place, cell, style(pattern, is_total))
    sheet.freeze_panes(1, 0)
    sheet.set_column(0, len(labels) - 1, 20)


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


def labelled_charts(answer: Answer) -> tuple[Chart, ...]:
    """An estimate's chart says so itself, because it travels without the answer's words."""
    return tuple(
        replace(chart, title=f"{ESTIMATE_LABEL}. {chart.title}")
        if answer.status == "estimate" and ESTIMATE_LABEL not in chart.title
        else chart
        for chart in answer.charts
    )


def chart_svg(chart: Chart, currency: str | None, width: int = IMAGE_WIDTH) -> str:
    import vl_convert

    return vl_convert.vegalite_to_svg(_sized(chart, currency, width), allowed_base_urls=[])


def chart_png(chart: Chart, currency: str | None, width: int = IMAGE_WIDTH) -> bytes:
    import vl_convert

    return vl_convert.vegalite_to_png(_sized(chart, currency, width), scale=2, allowed_base_urls=[])


def _sized(chart: Chart, currency: str | None, width: int) -> dict[str, Any]:
    spec = chart_spec(chart, currency)
    for panel in spec.get("vconcat", [spec]):
        panel["width"] = width
    return spec if "vconcat" in spec else spec | {"autosize": {"type": "fit-x", "contains": "padding"}}
