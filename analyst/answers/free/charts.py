"""Chart any table: choose its axes, and turn away a chart that would mislead."""

from dataclasses import replace
from typing import Literal

from analyst.answers.tables import Chart, Column, Table
from analyst.errors import BadCall, nearest
from analyst.semantic.formatting import NUMERIC, capitalised, listing

Kind = Literal["bar", "line", "parts"]

MAX_FITTED_ROWS = 1000


def figures_of(table: Table) -> list[Column]:
    numeric = (column for column in table.columns if column.unit in NUMERIC or column.unit is None)
    return [column for column in numeric if any(isinstance(cell, (int, float)) for cell in table.values(column.name))]


def labels_of(table: Table) -> list[Column]:
    return [column for column in table.columns if column.unit in ("text", "period")]


def fitting_chart(table: Table) -> Chart | None:
    """A line over time, bars over members, or nothing where no chart would help."""
    labels = labels_of(table)
    if not labels or not 2 <= len(table.rows) <= MAX_FITTED_ROWS:
        return None
    periods = [column for column in labels if column.unit == "period"]
    try:
        chart = build_chart(table, "line" if periods and len(set(table.values(periods[0].name))) > 3 else "bar")
    except BadCall:
        return None
    # Such as a year and a month's number, where a line for each month would puzzle.
    return None if chart.series and _is_numbered(table, table.column(chart.series)) else chart


def build_chart(table: Table, kind: Kind, x: str = "", y: tuple[str, ...] = (), series: str = "") -> Chart:
    """Whatever is not named is chosen. Raises BadCall, with a hint, for a chart that cannot be drawn truly."""
    if not table.rows:
        raise BadCall("That result has no rows to chart.")
    named = [column_named(table, name) for name in y]
    split = column_named(table, series) if series else None
    axis = column_named(table, x) if x else _choose_axis(table, [*named, split])
    split = split or _choose_series(table, axis)
    figures = named or _choose_figures(table, axis, several=kind != "parts" and not split)
    _check_figures(table, figures, one_only=kind == "parts" or bool(split))
    _check_points(table, axis, split)
    if kind == "parts" and any(value is not None and value < 0 for value in table.values(figures[0].name)):
        raise BadCall(f"{figures[0].name} has negative values, which are not parts of a whole.", "Use a bar chart.")
    title = f"{listing(column.label for column in figures)} by {listing(c.label for c in (axis, split) if c)}"
    names = tuple(column.name for column in figures)
    return Chart(
        kind, _in_order(table, kind, axis), axis.name, names, capitalised(title), split.name if split else None
    )


def column_named(table: Table, name: str) -> Column:
    for spelling in (lambda c: c.name == name, lambda c: name.lower() in (c.name.lower(), c.label.lower())):
        if found := next(filter(spelling, table.columns), None):
            return found
    raise BadCall(
        f"That result has no column {name!r}.", f"The nearest are {', '.join(nearest(name, table.names, 6))}."
    )


def _choose_axis(table: Table, taken: list[Column | None]) -> Column:
    labels = [column for column in labels_of(table) if column not in taken]
    varying = [column for column in labels if len(set(table.values(column.name))) > 1] or labels
    # Time goes along the axis, and a name says more than an id.
    ranked = sorted(varying, key=lambda c: (c.unit != "period", not isinstance(table.values(c.name)[0], str)))
    others = [column for column in table.columns if column not in taken]
    if not ranked and (len(table.columns) < 2 or len(table.rows) < 2 or not others):
        raise BadCall("That result has nothing to go along the axis.", "Split it by a dimension or a period first.")
    return (ranked or others)[0]


def _choose_series(table: Table, axis: Column) -> Column | None:
    """The column that tells apart the rows that share a place on the axis."""
    places = table.values(axis.name)
    if len(set(places)) == len(places):
        return None
    others = (column for column in labels_of(table) if column != axis)
    return next((c for c in others if len(set(zip(places, table.values(c.name), strict=True))) == len(places)), None)


def _choose_figures(table: Table, axis: Column, several: bool) -> list[Column]:
    figures = [column for column in figures_of(table) if column != axis]
    if not figures:
        raise BadCall("That result has no figures to chart.")
    first = figures[0]
    # The two sides of a comparison belong on one chart.
    twins = [c for c in figures if c.metric and (c.metric, c.unit, c.is_change) == (first.metric, first.unit, False)]
    return twins if several and first in twins else twins[-1:] if first.period and first in twins else [first]


def _check_figures(table: Table, figures: list[Column], one_only: bool) -> None:
    numeric = figures_of(table)
    if words := [column.name for column in figures if column not in numeric]:
        raise BadCall(
            f"{words[0]} holds no figures.", f"y can be {listing((c.name for c in numeric), 'or') or 'none'}."
        )
    if one_only and len(figures) > 1:
        raise BadCall("Parts, and a chart with a series, show one figure.", "Give one y.")
    units = {table.unit(column, n) for column in figures for n in range(len(table.rows))}
    if len({"number" if unit == "count" else unit for unit in units}) > 1:
        raise BadCall("Those figures are in different units, so they cannot share an axis.", "Chart one at a time.")


def _check_points(table: Table, axis: Column, series: Column | None) -> None:
    members = table.values(series.name) if series else [None] * len(table.rows)
    if len(set(zip(table.values(axis.name), members, strict=True))) < len(table.rows):
        raise BadCall(f"Several rows share one {axis.name}.", "Aggregate them first, or name a series.")


def _is_numbered(table: Table, column: Column) -> bool:
    return column.unit != "period" and not any(isinstance(cell, (str, bool)) for cell in table.values(column.name))


def _in_order(table: Table, kind: Kind, axis: Column) -> Table:
    """Time runs forward, and so do the numbers along a line."""
    if table.row_units or not (axis.unit == "period" or (kind == "line" and _is_numbered(table, axis))):
        return table
    position = table.names.index(axis.name)
    return replace(table, rows=sorted(table.rows, key=lambda row: (row[position] is None, row[position] or 0)))
