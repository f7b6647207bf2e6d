"""The top line from the start of the year, for a line under the KPIs."""

from dataclasses import replace

from analyst.answers.figures.narration import Premise
from analyst.briefing.figures.edition import Edition
from analyst.briefing.sections.passage import Passage
from analyst.datasets.reader import Reader
from analyst.semantic.periods import Period
from analyst.tools.querying import answered, lowered


def year_so_far(edition: Edition, reader: Reader) -> Passage:
    """Nothing for a balance, or where the data starts during the year, since that would be only a part of it."""
    calendar, model = edition.dataset.calendar(), edition.model
    last_day = min(edition.period.end, calendar.span.end)
    days = Period(calendar.containing(last_day, "fiscal_year").start, last_day)
    if model.metrics[edition.metric].is_balance or days.start == edition.period.start or not calendar.is_finished(days):
        return Passage()
    is_compared = calendar.is_finished(days.year_earlier())
    query = edition.query().but(period=days, compare=days.year_earlier() if is_compared else None)
    finding, _ = answered(lowered(query, edition.dataset), Premise(), reader)
    name = "Year" if model.fiscal_year_start == 1 else "Fiscal year"
    return Passage((replace(finding, headline=f"{name} to date: {finding.headline}", bullets=()),))
