"""A part of the briefing, and the small pieces of wording that the parts share."""

from collections.abc import Sequence
from dataclasses import dataclass

from analyst.analysis.coverage import Stop
from analyst.answers.answer import Finding, Suggestion
from analyst.answers.labels import period_label
from analyst.answers.reading import describe, members_text, scope
from analyst.answers.tables import Table
from analyst.briefing.figures.edition import AVERAGED, Edition
from analyst.briefing.figures.kpis import Against, Comparison
from analyst.semantic.formatting import Formatter, capitalised, listing, was_or_were
from analyst.semantic.periods import Period, bucket_code, day_label

_COUNTS = {2: "two", 3: "three", AVERAGED: "four"}


@dataclass(frozen=True)
class Passage:
    lines: tuple[Finding, ...] = ()  # each a headline, with the tables that hold its figures
    follow_ups: tuple[Suggestion, ...] = ()
    notes: tuple[str, ...] = ()  # for the data caveats

    @property
    def sentences(self) -> tuple[str, ...]:
        return tuple(line.headline for line in self.lines)


def opening(text: str) -> str:
    """
    >>> opening("the product Desk"), opening("eBay orders")
    ('The product Desk', 'eBay orders')
    """
    return capitalised(text) if text.partition(" ")[0].islower() else text


class Words:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.model = edition, edition.model
        self.format = Formatter(self.model.currency)
        self.scope = scope(edition.filters, self.model)
        self.rows = self.model.facts[self.model.main_fact].label
        self.orders = "orders" if "orders" in self.model.metrics else self.rows

    def line(self, text: str, *tables: Table) -> Finding:
        reading = describe(self.edition.query().but(filters=self.edition.continuing), self.edition.dataset)
        return Finding(headline=opening(text), reading=reading, tables=tables)

    def label(self, metric: str) -> str:
        return self.model.metrics[metric].label

    def was(self, metric: str) -> str:
        return was_or_were(self.label(metric))

    def figure(self, value: float | None, metric: str) -> str:
        return self.format.short(value, self.model.metrics[metric].unit)

    def level(self, metric: str, value: float | None, scope: str = "") -> str:
        return f"{self.label(metric)}{scope} {self.was(metric)} {self.figure(value, metric)}"

    def size(self, comparison: Comparison) -> str:
        return self.format.short(abs(comparison.change), comparison.unit)

    def against(self, kind: Against) -> str:
        """What a figure is set beside, such as "the week before" or "the last batch week"."""
        edition, grain = self.edition, self.edition.grain
        if kind == "year_earlier":
            return "a year earlier"
        if kind == "average":
            average = f"{_COUNTS[len(edition.earlier[:AVERAGED])]}-{grain} average"
            return f"the {average} for {self.kind}s" if edition.passed_over and not edition.stops else f"its {average}"
        name = f"the {grain} before" if edition.is_next_to_before else f"the last {self.kind}"
        return f"the same days of {name}" if edition.is_part else name

    @property
    def kind(self) -> str:
        """What the periods that it is compared with have in common."""
        edition = self.edition
        return f"{'batch' if edition.holds_batch else 'ordinary' if edition.batch else 'trading'} {edition.grain}"

    def stopped(self, stops: Sequence[Stop]) -> str:
        """Such as "Reseller and Bikes orders"."""
        return f"{listing(members_text(stop.filter, self.model) for stop in stops)} {self.orders}"

    def dates(self, period: Period) -> str:
        """Both ends, unless it is a month or a quarter."""
        if period.months or period.days == 1:
            return period.label
        start, end = day_label(period.start), day_label(period.end)
        same_month = f" {period.end:%B %Y}"
        return f"{start.removesuffix(same_month).removesuffix(f' {period.end.year}')} to {end}"

    def briefly(self, *periods: Period) -> str:
        """For a column or a bar: from the first of the periods to the last."""
        first, last = periods[0], periods[-1]
        if (grain := first.grain) and first.months:
            start, end = (period_label(bucket_code(period.start, grain)) for period in (first, last))
        else:
            start, end = period_label(first.start.isoformat()), period_label(last.end.isoformat())
        return end if start == end else f"{start.removesuffix(end[-9:]).removesuffix(end[-5:])}–{end}"
