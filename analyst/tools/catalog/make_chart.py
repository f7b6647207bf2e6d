"""A bar chart, a line chart or parts of a whole, from any earlier result."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from analyst.answers.answer import Finding, Step
from analyst.answers.free.charts import Kind, build_chart
from analyst.answers.tables import Chart
from analyst.errors import BadCall
from analyst.semantic.model import SemanticModel
from analyst.semantic.query import Arguments, as_list
from analyst.tools.toolbox import Tool, Workspace


class MakeChart(Arguments):
    kind: Kind = "bar"
    result: str = ""
    x: str = ""
    y: Annotated[tuple[str, ...], BeforeValidator(as_list)] = ()
    series: str = ""
    title: str = Field("", max_length=120)


def make_chart(arguments: MakeChart, workspace: Workspace) -> Finding:
    """It has no `call`, so a follow-up still builds on the question behind the result."""
    origin = _origin(arguments.result, workspace)
    assert origin.finding is not None
    chart = build_chart(origin.finding.tables[0], arguments.kind, arguments.x, arguments.y, arguments.series)
    if chart.kind == "parts":
        _require_a_whole(chart, origin.finding, workspace.dataset.model)
    incomplete = tuple(x for earlier in origin.finding.charts if earlier.x == chart.x for x in earlier.incomplete)
    chart = replace(chart, title=arguments.title or chart.title, incomplete=incomplete)
    # The words, caveats, status and queries stay those of the result, so a forecast is still called an estimate.
    workspace.reader.log.extend(origin.queries)
    return replace(origin.finding, charts=(chart,), call=None)


def _origin(name: str, workspace: Workspace) -> Step:
    ids = list(workspace.origins)
    if not ids:
        raise BadCall("There is no result to chart yet.", "Ask a question or run a query first.")
    if name and name not in ids:
        raise BadCall(f"There is no result called {name!r}.", f"Those kept are {', '.join(ids)}.")
    return workspace.origins[name or ids[-1]]


def _require_a_whole(chart: Chart, finding: Finding, model: SemanticModel) -> None:
    table, column = chart.table, chart.table.column(chart.y[0])
    metric = model.metrics.get(column.name) if column.metric else None
    if table.is_cut:
        raise BadCall("That result was cut at the row limit, so its rows are not a whole.", "Aggregate it further.")
    if metric and metric.ratio:
        raise BadCall(f"{column.name} is a ratio, so its rows are not parts of a whole.", "Use a bar chart.")
    if metric and metric.distinct and _passes_its_total(table.values(column.name), column.name, finding):
        raise BadCall(f"The same {metric.label} count in several rows, so they are not parts.", "Use a bar chart.")


def _passes_its_total(values: list[Any], name: str, finding: Finding) -> bool:
    """A governed result's total is its own last row, or is in a table of one row beside it."""
    main, *others = finding.tables
    totals = [table.values(name)[0] for table in others if name in table.names and len(table.rows) == 1]
    totals += [main.total[main.names.index(name)]] if main.total else []
    return any(sum(filter(None, values)) > total for total in totals if total is not None)


TOOL = Tool(
    description="Chart an earlier result (default: the latest). x, y and series are its column names.",
    arguments=MakeChart,
    run=make_chart,
    doing="Drew a chart",
    tier="open",
)
