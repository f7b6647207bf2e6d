"""Attainment against attached targets, for the line under the KPIs."""

from dataclasses import replace

from analyst.answers.answer import Suggestion
from analyst.answers.targets import targets_finding
from analyst.briefing.figures.edition import Edition
from analyst.briefing.sections.passage import Passage
from analyst.datasets.reader import Reader
from analyst.errors import NotInData
from analyst.semantic.query import Query


def against_targets(edition: Edition, reader: Reader) -> Passage:
    """A week is shown as the progress, by its last day, of the month or quarter that has the target."""
    if "targets" not in edition.dataset.side_tables:
        return Passage()
    last_day = edition.period.end
    period = edition.whole if edition.grain != "week" else edition.dataset.calendar().containing(last_day, "day")
    try:
        finding = targets_finding(Query(filters=edition.filters, period=period), reader, as_of=last_day)
    except NotInData as error:
        return Passage(notes=(error.message,))
    is_behind = any(gap < 0 for gap in finding.tables[0].values("gap"))
    follow_ups = (Suggestion("Review what is behind its target.", finding.call),) if is_behind else ()
    return Passage(lines=(replace(finding, bullets=()),), follow_ups=follow_ups)
