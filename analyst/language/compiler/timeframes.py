"""Which days a figure is for, once shifts and stretches along time have been applied to its row's period."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from sqlglot import exp

from analyst.errors import BadCall
from analyst.language.tree import Along, Shifted
from analyst.semantic import expressions as sql
from analyst.semantic.calendar import FINISHED_COVERAGE, Calendar
from analyst.semantic.periods import DAY, MONTHS_IN, Grain, Period, add_months, months_between

DAYS_IN_52_WEEKS = 364
UNEVEN_DAYS = 3  # by which two runs of as many months may differ


@dataclass(frozen=True)
class Move:
    """Takes an earlier row's date forward to the day that it is compared with."""

    months: int = 0
    days: int = 0
    named: tuple[Period, Period] | None = None  # two periods that are set side by side whole, the later first
    whole: Grain | None = None  # it reads all of the earlier bucket, however little of the later there is

    def forward(self, day: date) -> date:
        return add_months(day, self.months) + self.days * DAY

    def back(self, period: Period, calendar: Calendar) -> Period:
        if self.named and period == self.named[0]:
            return self.named[1]
        if self.whole:
            first, last = (calendar.containing(day, self.whole) for day in (period.start, period.end))
            period = Period(first.start, last.end)
        return period.shift_months(-self.months) if self.months else period.shift_days(-self.days)


@dataclass(frozen=True)
class Reach:
    """A stretch that ends with a row's period."""

    kind: str  # running, to_date or trailing
    count: int
    unit: Grain

    def of(self, period: Period, calendar: Calendar, grain: Grain | None = None) -> Period:
        if self.kind == "to_date":
            return Period(calendar.containing(period.end, self.unit).start, period.end)
        after = (period.end if grain in ("day", "week") else _month_end_if_near(period.end, self.unit)) + DAY
        return Period(min(Period(after, after).shift(-self.count, self.unit).start, period.end), period.end)


@dataclass(frozen=True)
class Timeframe:
    """Without a time key, a shift or a stretch just gives another period. With one, each applies bucket by bucket."""

    period: Period | None = None
    moves: tuple[Move, ...] = ()
    reach: Reach | None = None
    whole: Period | None = None  # what the period was before a comparison cut it to the days that both sides have

    @property
    def is_plain(self) -> bool:
        return not (self.moves or self.reach)

    def shifted(self, node: Shifted, grain: Grain | None, calendar: Calendar) -> "Timeframe":
        if grain is None:
            return self._earlier(node, calendar)
        if self.reach and self.reach.kind == "to_date" and node.to != "year_earlier":
            raise BadCall("A to-date series cannot hold an earlier figure.", "Write previous(ytd(revenue)).")
        whole = grain if node.is_whole else None
        if isinstance(node.to, Period):
            later = self._named_period()
            reads_back = any(isinstance(part, Along) for part in node.walk())
            if abs(later.days - node.to.days) > UNEVEN_DAYS and (reads_back or len(calendar.buckets(later, grain)) > 1):
                hint = "Name periods of one length, or write against previous or against year_earlier."
                raise BadCall(f"{later.label} and {node.to.label} differ in length, so cannot share a series.", hint)
            move = _between(later, node.to)
        elif node.to == "year_earlier":
            move = Move(days=DAYS_IN_52_WEEKS, whole=whole) if grain == "week" else Move(12, whole=whole)
        else:
            move = Move(MONTHS_IN.get(grain, 0), {"day": 1, "week": 7}.get(grain, 0), whole=whole)
        return replace(self, moves=(*self.moves, move))

    def along(self, node: Along, grain: Grain | None, calendar: Calendar) -> "Timeframe":
        reach = Reach(node.kind, node.count, node.unit)
        if grain and self.reach:
            raise BadCall("A series can take one of running, trailing and to date at a time.")
        if grain:
            return replace(self, reach=reach)
        if node.kind == "running":
            return self
        return Timeframe(reach.of(self.shown(calendar), calendar))

    def shown(self, calendar: Calendar) -> Period:
        """The days that the rows of a series are for."""
        return (self.period.overlap(calendar.span) or self.period) if self.period else calendar.span

    def days_read(self, grain: Grain | None, calendar: Calendar) -> Period | None:
        if self.is_plain or grain is None:
            return self.period
        shown = self.shown(calendar)
        if not self.reach:
            return self.moved_back(self.period if self.moves[0].named and self.period else shown, calendar)
        first = calendar.containing(shown.start, grain)
        start = self.days_behind(first.overlap(shown) or first, grain, calendar).start
        return Period(start, self.moved_back(shown, calendar).end)

    def days_behind(self, bucket: Period, grain: Grain, calendar: Calendar) -> Period:
        """What is read for one row of a series."""
        if self.reach and self.reach.kind == "running":
            return self.moved_back(Period(min(self.shown(calendar).start, bucket.start), bucket.end), calendar)
        days = self.moved_back(bucket, calendar)
        return self.reach.of(days, calendar, grain) if self.reach else days

    def covered(self, buckets: Sequence[Period], grain: Grain, calendar: Calendar) -> Period | None:
        """The run of a series' buckets whose figures the data covers."""
        shown = self.shown(calendar)
        needs_all = any(not move.named for move in self.moves) or (self.reach and self.reach.kind == "trailing")

        def is_covered(bucket: Period) -> bool:
            if not (days := bucket.overlap(shown)) or not bucket.overlap(calendar.span):
                return False
            behind = self.days_behind(days, grain, calendar)
            held = behind.overlap(calendar.span)
            return held is not None and (not needs_all or held.days >= FINISHED_COVERAGE * behind.days)

        first, last = next(filter(is_covered, buckets), None), next(filter(is_covered, reversed(buckets)), None)
        return Period(first.start, last.end) if first and last else None

    def forward(self, day: date) -> date:
        for move in reversed(self.moves):
            day = move.forward(day)
        return day

    def forward_in_sql(self, dates: exp.Expr) -> exp.Expr:
        for move in reversed(self.moves):
            dates = sql.later(dates, move.months, "month") if move.months else sql.later(dates, move.days, "day")
        return dates

    def moved_back(self, period: Period, calendar: Calendar) -> Period:
        for move in self.moves:
            period = move.back(period, calendar)
        return period

    def _earlier(self, node: Shifted, calendar: Calendar) -> "Timeframe":
        period = self._named_period()
        whole = calendar.whole(self.whole or period)
        if isinstance(node.to, Period):
            is_part = whole != period and whole.months
            unit = whole.shift_months(months_between(period.start, node.to.start)) if is_part else None
            return Timeframe(node.to, whole=unit)
        earlier = calendar.earlier(whole, node.to)
        days = earlier if node.is_whole else calendar.same_days(self.shown(calendar), whole, earlier)
        return Timeframe(days, whole=earlier)

    def _named_period(self) -> Period:
        if self.period is None:
            raise BadCall("A figure for all time has no earlier period.", "Name a period with during.")
        return self.period


def _between(later: Period, earlier: Period) -> Move:
    """By months where both start on the same day of one, so that month meets month. Whole weeks keep their weekdays."""
    are_weeks = all(side.start.weekday() == 0 and side.days % 7 == 0 and not side.months for side in (later, earlier))
    if later.start.day == earlier.start.day and not are_weeks:
        return Move(months=months_between(earlier.start, later.start), named=(later, earlier))
    return Move(days=(later.start - earlier.start).days, named=(later, earlier))


def _month_end_if_near(day: date, unit: Grain) -> date:
    """Trailing months are whole ones where the last of them counts as finished."""
    month = Period.containing(day, "month")
    return month.end if unit in MONTHS_IN and day.day >= FINISHED_COVERAGE * month.days else day
