"""The whole page."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from analyst.answers.reading import scope
from analyst.briefing.figures.edition import Edition
from analyst.briefing.layout.kpi_table import KpiTable, kpi_table
from analyst.briefing.layout.picture import Picture, picture_of
from analyst.briefing.layout.text import one_line, shortened
from analyst.briefing.sections.passage import Words

if TYPE_CHECKING:
    from analyst.briefing.content import Briefing


@dataclass(frozen=True)
class Link:
    text: str
    url: str


@dataclass(frozen=True)
class Page:
    title: str
    subject: str
    dates: str
    flags: list[str]
    headline: str
    kpis: KpiTable
    asides: list[str]
    changes: list[str]
    picture: Picture | None
    watch: list[str]
    follow_ups: list[Link]
    caveats: list[str]
    credit: str


def lay_out(briefing: "Briefing") -> Page:
    edition = briefing.edition

    def tidy(text: str) -> str:
        for name in briefing.long_names:
            if name[1:] in text:  # a sentence may have put its first letter in capitals
                text = text.replace(name[1:], shortened(name)[1:])
        return one_line(text)

    reworded = f"{briefing.usage.model} chose which line leads. "
    author = reworded if briefing.by_model else ""
    return Page(
        title=f"{edition.grain.capitalize()}ly briefing",
        subject=tidy(shortened(edition.model.title) + re.sub("^ for", ",", scope(edition.filters, edition.model))),
        dates=Words(edition).dates(edition.whole),
        flags=flags_of(edition),
        headline=tidy(briefing.headline),
        kpis=kpi_table(briefing.kpis, edition),
        asides=list(map(tidy, briefing.asides)),
        changes=list(map(tidy, briefing.changes)),
        picture=picture_of(briefing.chart, tidy(briefing.chart.title), edition) if briefing.chart else None,
        watch=list(map(tidy, briefing.watch)),
        follow_ups=[Link(tidy(item.text), briefing.link(item)) for item in briefing.follow_ups],
        caveats=list(map(tidy, briefing.caveats)),
        credit=one_line(author + edition.model.credit),
    )


def flags_of(edition: Edition) -> list[str]:
    """What a reader must see before any figure."""
    flags = {
        "Incomplete data": edition.stops,
        f"Part {edition.grain}": edition.is_part,
        f"Batch {edition.grain}": edition.holds_batch and not edition.is_part,
    }
    return [flag for flag, applies in flags.items() if applies]
