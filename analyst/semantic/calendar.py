"""What "last month" and "the period before" mean, given how far the data reaches."""

from dataclasses import dataclass, field
from datetime import date

from analyst.semantic.periods import DAY, Grain, Period, months_between

FINISHED_COVERAGE = 0.95
LIVE_WITHIN_DAYS = 7


@dataclass(frozen=True)
class Calendar:
    span: Period
    fiscal_start: int = 1
    today: date = field(default_factory=date.today)

    @property
    def is_live(self) -> bool:
        """Whether relative words follow the real calendar, and not the data's last day."""
        return (self.today - self.span.end).days <= LIVE_WITHIN_DAYS

    @property
    def anchor(self) -> date:
        """The day that relative words count from."""
        return self.today if self.is_live else self.span.end

    def containing(self, day: date, grain: Grain) -> Period:
        return Period.containing(day, grain, self.fiscal_start)

    def buckets(self, period: Period, grain: Grain) -> list[Period]:
        return period.buckets(grain, self.fiscal_start)

    def is_finished(self, period: Period) -> bool:
        """Whether the data covers enough of a period for it to count as over."""
        covered = period.overlap(self.span)
        if covered is None or (self.is_live and period.end > self.span.end and period.end >= self.today):
            return False
        return covered.days >= FINISHED_COVERAGE * period.days

    def this(self, grain: Grain) -> Period:
        """This year, month and so on: whole if it counts as finished, else to date."""
        period = self.containing(self.anchor, grain)
        return period if self.is_finished(period) else Period(period.start, self.anchor)

    def last(self, grain: Grain, count: int = 1) -> Period:
        """The latest `count` finished years, months and so on. A run of days ends on the anchor."""
        latest = self.containing(self.anchor, grain)
        reached = (self.anchor - latest.start).days + 1 >= FINISHED_COVERAGE * latest.days
        if grain != "day" and (self.is_live or not reached):
            latest = latest.shift(-1, grain)
        return Period(latest.shift(1 - count, grain).start, latest.end)

    def whole(self, period: Period) -> Period:
        """The year, quarter, month or week of which `period` is the part to date; otherwise `period` itself."""
        if period.grain is None and period.end in (self.anchor, self.span.end):
            for grain in ("year", "fiscal_year", "quarter", "fiscal_quarter", "month", "week"):
                if (unit := self.containing(period.end, grain)).start == period.start:
                    return unit
        return period

    def previous(self, period: Period) -> Period:
        return self.whole(period).shift(-1)

    def earlier(self, period: Period, relative: str) -> Period:
        """All of the period before, or of the one a year earlier."""
        return self.whole(period).year_earlier() if relative == "year_earlier" else self.previous(period)

    def like_for_like(self, one: Period, other: Period) -> tuple[Period, Period]:
        """The two periods cut to the same days, where the data lacks any days of either."""
        whole_one, whole_other = self.whole(one), self.whole(other)
        if not _same_length(whole_one, whole_other) or not (
            self.missing_days(whole_one) or self.missing_days(whole_other)
        ):
            return one, other
        covered_one, covered_other = whole_one.overlap(self.span), whole_other.overlap(self.span)
        common = covered_one and covered_other and covered_one.overlap(_move(covered_other, whole_other, whole_one))
        if not common:
            return one, other
        days = self.same_days(common, one, other)
        if not _goes_by_date(common, whole_one, whole_other):  # 30 days of March have only 28 of February to meet
            common = Period(common.start, min(common.end, common.start + (days.days - 1) * DAY))
        return common, days

    def same_days(self, part: Period, source: Period, target: Period) -> Period:
        """The days of `target` that match `part` of `source`. All of it, if the two differ in length."""
        source, whole = self.whole(source), self.whole(target)
        return (_same_length(source, whole) and _move(part, source, whole).overlap(whole)) or target

    def growth_periods(self) -> tuple[Period, Period] | None:
        """The (earlier, later) periods that "growing" compares, or None with under two finished months."""
        grains: tuple[Grain, ...] = ("year", "quarter", "month")
        for grain in grains:
            latest = self.last(grain)
            if self.is_finished(latest) and self.is_finished(latest.year_earlier()):
                return latest.year_earlier(), latest
        for grain in grains[1:]:
            finished = [bucket for bucket in self.buckets(self.span, grain) if self.is_finished(bucket)]
            if len(finished) > 1:
                return finished[0], finished[-1]
        return None

    def missing_days(self, period: Period) -> list[Period]:
        """The stretches of `period` before the data starts and after it ends."""
        before = (
            [Period(period.start, min(period.end, self.span.start - DAY))] if period.start < self.span.start else []
        )
        after = [Period(max(period.start, self.span.end + DAY), period.end)] if period.end > self.span.end else []
        return before + after


def _same_length(one: Period, other: Period) -> bool:
    return one.months == other.months if one.months and other.months else one.days == other.days


def _move(part: Period, source: Period, target: Period) -> Period:
    """The days that stand in `target` where `part` stands in `source`."""
    if _goes_by_date(part, source, target):
        return part.shift_months(months_between(source.start, target.start))
    return part.shift_days((target.start - source.start).days)


def _goes_by_date(part: Period, source: Period, target: Period) -> bool:
    """Whole months meet whole months, and another year the same dates. Any other part meets as many days."""
    is_other_year = months_between(source.start, target.start) % 12 == 0
    return bool(source.months and target.months and (part.months or is_other_year))
