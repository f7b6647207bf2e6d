"""Where a click on an answer leads: a figure to its drill in Explore, and a name to its profile."""

from collections.abc import Callable

from analyst.answers.answer import Answer
from analyst.answers.drill.clicks import clicks_on, member_at
from analyst.answers.drill.links import crumb_param, view_params
from analyst.answers.drill.views import Crumb
from analyst.answers.tables import Table
from analyst.datasets.dataset import Dataset
from analyst.reports.links import PROFILE
from analyst.ui.navigation import go_to
from analyst.ui.parts.tables import OnCell


def row_drill(answer: Answer, dataset: Dataset, table: Table, metric: str | None) -> Callable[[int], None] | None:
    """A click carries on in Explore, where breadcrumbs lead back."""
    findings = (step.finding for step in answer.steps if step.finding and step.tier == "governed")
    source = next((found for found in findings if table in (*found.tables, *(c.table for c in found.charts))), None)
    view_after = source and clicks_on(source, table, dataset, metric)
    if not view_after:
        return None

    def drill(row: int) -> None:
        if view := view_after(row):
            go_to("Explore", view_params(view))

    return drill


def cell_lead(answer: Answer, dataset: Dataset) -> OnCell | None:
    """For the main table. None where it names no member and no period."""
    if not (answer.tables and any(column.dimension or column.unit == "period" for column in answer.tables[0].columns)):
        return None
    table = answer.tables[0]

    def follow(row: int, place: int) -> None:
        if row == len(table.rows):
            return
        if member := member_at(table, row, place, dataset):
            open_profile(member)
        elif drill := row_drill(answer, dataset, table, table.columns[place].metric):
            drill(row)

    return follow


def open_profile(member: Crumb) -> None:
    go_to("Reports", {PROFILE: [crumb_param(member)]})
