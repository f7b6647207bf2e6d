"""The one-page briefing.

choices    which period and slice is asked for
figures    which periods are like it, and the KPIs
sections   the words
draft      puts those together into a `content.Briefing`
rewording  a model's one optional round
layout     the page, which `formats` writes as files and `delivery` sends
"""

from collections.abc import Sequence

from analyst.briefing.choices import choose_period, choose_slice
from analyst.briefing.content import Briefing, Site
from analyst.briefing.draft import Draft
from analyst.briefing.rewording import reworded
from analyst.datasets.dataset import Dataset
from analyst.datasets.explained import Explained
from analyst.llm import Models
from analyst.semantic.periods import Period
from analyst.semantic.query import Filter
from analyst.settings import setting

__all__ = ["Briefing", "choose_period", "write_briefing"]

LOCAL_APP = "http://localhost:8501"


def write_briefing(
    dataset: Dataset,
    period: str | Period | None = None,
    only: str | Sequence[str | Filter] = (),
    models: Models | None = None,
    notice: str = "",
    explained: Sequence[Explained] = (),
) -> Briefing:
    """For a week ("2025-06-23"), month ("2025-05") or quarter ("2025-Q1"); by default the latest finished week.

    `only` names a slice, as "Northwest" or "territory=Northwest". With `models`, one chooses which line leads.
    """
    draft = Draft(dataset, choose_period(dataset, period), choose_slice(dataset, only))
    briefing = draft.finish(Site(setting("ANALYST_APP_URL", LOCAL_APP), dataset.model.name), notice, explained)
    return reworded(briefing, models) if models else briefing
