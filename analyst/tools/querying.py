"""From a bound query to its finding. The text form and the flat arguments both come this way."""

from dataclasses import replace

from analyst.analysis.figures import figures
from analyst.answers.answer import Finding
from analyst.answers.figures.finding import figures_finding
from analyst.answers.figures.narration import Premise
from analyst.datasets.dataset import Dataset
from analyst.datasets.query_binding import bind_query
from analyst.datasets.reader import Reader
from analyst.language.flat import nested
from analyst.language.printer import text_of
from analyst.language.shapes import is_compared
from analyst.language.tree import Query, Top
from analyst.semantic import query as flat


def answered(query: Query, premise: Premise, reader: Reader) -> tuple[Finding, Query]:
    """Also gives the query as it ran, with its periods resolved."""
    if premise.assumes in ("rise", "fall") and not (query.against or any(map(is_compared, query.columns))):
        query = replace(query, against=("previous",))
    if premise.about:  # the member that was assumed to lead must be among the rows
        query = replace(
            query, then=tuple(replace(s, limit=None, counts="rows") if isinstance(s, Top) else s for s in query.then)
        )
    found = figures(query, reader)
    return figures_finding(found, reader.dataset, premise), found.shape.query


def lowered(asked: flat.Query, dataset: Dataset) -> Query:
    """The bound query that bound flat arguments are short for."""
    query = nested(asked, dataset.model, dataset.calendar())
    return bind_query(
        query, dataset, lambda changed: {"filters": {}, "where": changed.where and text_of(changed.where)}
    )
