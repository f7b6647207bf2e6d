"""A call's figures, as the query language writes them."""

from analyst.answers.answer import Call
from analyst.datasets.dataset import Dataset
from analyst.language.flat import nested
from analyst.language.printer import text_of
from analyst.semantic.query import Query

FLAT_TOOLS = ("query_metric", "compare_periods")


def text_form(call: Call, dataset: Dataset) -> str:
    """`call` is a finding's. Empty for an analysis or for free SQL, which are not one query."""
    if call.tool not in FLAT_TOOLS:
        return str(call.arguments["text"]) if call.tool == "query" else ""
    calendar = dataset.calendar()
    flat = Query.model_validate(call.arguments, context={"calendar": calendar})
    return text_of(nested(flat, dataset.model, calendar))
