"""The table that a query should give, and how an answer's table differs from it."""

import math
import re
from calendar import day_name, month_name
from datetime import date

from tests.language.naive.cells import Cell, conjuncts
from tests.language.naive.days import GRAINS, bucket, label
from tests.language.naive.draws import LABELLED
from tests.language.naive.figures import figure
from tests.language.naive.results import bare, measures_of, picked
from tests.language.naive.tree import AMONG_ROWS, PERIODS, text

BLANK = "(none)"
LABELS = {
    "abc": ["A", "B", "C"],
    "rfm": ["Champions", "Promising", "Loyal", "Need attention", "At risk", "Lost"],
    "new_or_returning": ["New", "Returning"],
    (0, 30.3, 100): ["Under $0", "$0 to under $30.3", "$30.3 to under $100", "$100 or more"],
    (2, 3, 6): ["Up to 1", "2", "3 to 5", "6 or more"],
}


def names_of(key, member):
    """The cells that stand for a member. A customer has two."""
    match key:
        case "customer":
            return list(member or (BLANK, BLANK))
        case "weekday" | "month_of_year":
            return [(day_name if key == "weekday" else month_name)[member]]
        case "hour":
            return [f"{member:02}:00"]
        case ("cohort", _, grain) | (str() as grain) if grain in GRAINS:
            return [label(member, grain)]
        case ("bands", _, _, *edges):
            return [LABELS[tuple(edges)][member]]
        case ("abc" | "rfm" | "new_or_returning" as kind, *_):
            return [LABELS[kind][member]]
        case ("labels", *conditions):
            return [LABELLED.get(conditions[member], "rest")]
    return [BLANK if member is None else member]


def beside(measure):
    """The figures that may be shown with a measure, to make it plain."""
    match measure:
        case ("change" | "growth" | "cagr", inner, shift):
            return [inner, *((kind, inner, shift) for kind in ("earlier", "change", "growth"))]
        case ("share_of", inner, condition):
            return [inner, ("where", inner, condition)]
        case (kind, inner, _) if kind in ("share", *AMONG_ROWS):
            return [inner]
    return []


def same(due, given):
    if isinstance(due, date):
        return str(due) == str(given)
    if due is None or given is None or isinstance(given, (str, date)):
        return due == given
    return math.isclose(due, given, rel_tol=1e-7, abs_tol=1e-6)


def cells_of(query):
    """Dates that every row must pass narrow the period itself."""
    period, rest = PERIODS[query.period or "all"], Cell()
    for part in conjuncts(query.where) if query.where else ():
        if part[0] == "date in" and period.cut_to(PERIODS[part[1]]).size:
            period = period.cut_to(PERIODS[part[1]])
        else:
            rest = rest.under(part)
    around = Cell().during(period, query._replace(where=None))
    for part, _ in rest.where:
        around = around.under(part)
    return picked(query._replace(where=None, period=None), around, is_shown=True)


def difference(query, table):
    """In words. Empty if the table has just the rows that are due, every figure asked for, and no stray figure."""
    cells, keys = cells_of(query), [bare(key) for key in query.by]
    if table.names[0] == "metric":  # a comparison with no keys is laid out a figure to a row
        figures = [cell for row in table.rows for cell in row[1:] if cell is not None]
        return _difference_in_figures(
            query, cells, {n: [cell] for n, cell in enumerate([*figures, None])}, [()], [None]
        )
    due = {tuple(str(name) for pair in cell.row for name in names_of(*pair)): cell for cell in cells}
    owners = [key for key in keys for _ in range(1 + (key == "customer"))]
    given = {tuple(map(_as_named, owners, row)): row[len(owners) :] for row in table.rows}
    if len(given) < len(table.rows):
        return "It repeats a row."
    if due.keys() != given.keys():
        lacking, strays = sorted(due.keys() - given.keys()), sorted(given.keys() - due.keys())
        return f"It lacks the rows {lacking}, and has the strays {strays}."
    if _is_ranked(query) and list(due) != list(given):
        return f"Its rows run {list(given)}, and not {list(due)}."
    if not cells:
        return ""
    shown = dict(zip(table.names[len(owners) :], zip(*(given[names] for names in due), strict=True), strict=True))
    return _difference_in_figures(query, cells, shown, list(due))


def _as_named(key, cell):
    if key[0] == "labels":
        return next((word for word in (*LABELLED.values(), "rest") if word in cell.lower()), cell)
    return str(cell)


def _is_ranked(query):
    rankings = [stage for stage in query.then if stage[0] != "keep"]
    return bool(rankings) and rankings[-1][-1] == ("within",)


def _difference_in_figures(query, cells, shown, row_names, blank=()):
    asked = measures_of(query)
    allowed = {
        measure: [figure(measure, cell) for cell in cells]
        for measure in (*asked, *(other for measure in asked for other in beside(measure)))
    }
    for measure in asked:
        if not any(all(map(same, allowed[measure], column)) for column in shown.values()):
            name = max(shown, key=lambda name: sum(map(same, allowed[measure], shown[name])))
            wrong = [row for row in zip(row_names, allowed[measure], shown[name], strict=True) if not same(*row[1:])]
            return f"No column is {text(measure)}. The nearest, {name}, differs as (row, due, given): {wrong[:4]}"
    strays = [
        name
        for name, column in shown.items()
        if not any(all(map(same, due, column)) for due in (*allowed.values(), blank or allowed[asked[0]]))
    ]
    return f"The column {strays[0]} holds figures that were not asked for: {shown[strays[0]][:6]}" if strays else ""


def is_result_of(table, result):
    """Row for row, as SQL gives them: a period as its first day, and the blank member as None."""
    rows, given = table.rows_with_total, getattr(result, "rows_with_total", result.rows)
    if [getattr(column, "name", column) for column in result.columns] != table.names or len(rows) != len(given):
        return False
    return all(_is_shown_as(*cells) for pair in zip(rows, given, strict=True) for cells in zip(*pair, strict=True))


def _is_shown_as(shown, cell):
    if not isinstance(shown, str):
        return same(shown, cell)
    if cell is None:
        return shown in (BLANK, "")
    if re.fullmatch(r"\d{4}-\d\d-\d\d", str(cell)):
        return shown in (label(bucket(date.fromisoformat(str(cell)), grain), grain) for grain in GRAINS)
    return shown == str(cell)
