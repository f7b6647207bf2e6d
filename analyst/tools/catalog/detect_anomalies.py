"""What is unusual, in several metrics and every slice at once."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from analyst.answers.answer import Call, Finding
from analyst.datasets.binding import bind
from analyst.datasets.dataset import Dataset
from analyst.errors import BadCall
from analyst.semantic.query import Query
from analyst.tools.scoping import with_language
from analyst.tools.toolbox import Tool, Workspace


class Unusual(Query):
    sensitivity: Literal["low", "normal", "high"] = Field("normal", description="High raises more alerts.")


@with_language()
def detect_anomalies(asked: Unusual, workspace: Workspace) -> Finding:
    # numpy is slow to import, and a model's menu loads every tool.
    from analyst.analysis.anomalies.scanning import scan
    from analyst.answers.anomalies.explained import without_explained
    from analyst.answers.anomalies.finding import scan_finding

    query = bound(asked, workspace.dataset)
    found, left_out = without_explained(scan(query, workspace.reader, query.sensitivity), workspace.reports.explained)
    finding = scan_finding(found, workspace.dataset)
    notes = (left_out, *finding.notes) if left_out else finding.notes
    if query.grain not in (None, found.grain):
        notes = (f"A scan goes by week or by month, so this one is by {found.grain} and not by {query.grain}.", *notes)
    return replace(finding, notes=notes, call=Call("detect_anomalies", query.to_json()))


def bound(asked: Unusual, dataset: Dataset) -> Unusual:
    query = bind(asked, dataset)
    # A month has eight to ten weekend days, which a scan would take for swings.
    if unknown := [name for name in query.dimensions if name not in dataset.model.dimensions]:
        raise BadCall(f"A scan cannot be split or narrowed by {unknown[0]}.", f"Ask for the figures by {unknown[0]}.")
    splits = tuple(name for name in query.splits if not dataset.model.dimensions[name].hidden)
    return query.but(metrics=query.metrics if asked.metrics else (), splits=splits)


TOOL = Tool(
    description=(
        "Unusual weeks or months, with the slice and driver of each. Name metrics only if the question does; "
        "splits limits the dimensions searched."
    ),
    arguments=Unusual,
    run=detect_anomalies,
    doing="Scanned for anything unusual",
    takes=("metrics", "filters", "where", "period", "grain", "splits", "sensitivity"),
)
