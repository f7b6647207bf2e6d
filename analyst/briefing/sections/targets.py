"""Attainment against a budget or targets, for the line under the KPIs."""

from dataclasses import replace

from analyst.analysis.plans import comparisons
from analyst.answers.answer import Suggestion
from analyst.answers.targets import is_behind, targets_finding
from analyst.briefing.figures.edition import Edition
from analyst.briefing.sections.passage import Passage
from analyst.datasets.reader import Reader
from analyst.errors import NotInData
from analyst.semantic.query import Query


def against_targets(edition: Edition, reader: Reader) -> Passage:
    """A week is shown as the progress, by its last day, of the month or quarter that has the target."""
    if not edition.dataset.model.targets:
        return Passage()
    last_day = edition.period.end
    period = edition.whole if edition.grain != "week" else edition.dataset.calendar().containing(last_day, "day")
    try:
        comparison, *_ = comparisons(Query(filters=edition.filters, period=period), None, reader)
        finding = targets_finding(comparison, as_of=last_day)
    except NotInData as error:
        return Passage(notes=(error.message,))
    review = Suggestion("Review what is behind its target.", finding.call)
    follow_ups = (review,) if is_behind(finding, comparison) else ()
    return Passage(lines=(replace(finding, bullets=()),), follow_ups=follow_ups)
