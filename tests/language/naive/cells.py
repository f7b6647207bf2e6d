"""What one figure is about: its members, its conditions and its days."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from tests.language.awkward import LAST_DAY, TABLES
from tests.language.naive.days import (
    ALL,
    DAY,
    FINISHED,
    GRAINS,
    MONTHS,
    Days,
    Step,
    bucket,
    buckets,
    month_number,
    plus_months,
    step_of,
)
from tests.language.naive.tree import PERIODS, Query

SUMS = {
    "revenue": ("lines", "revenue"),
    "cost": ("lines", "cost"),
    "units": ("lines", "units"),
    "spend": ("purchases", "spend"),
    "stock": ("stock_counts", "on_hand"),
    "mrr": ("plans", "fee"),
}
COUNTS = {
    "orders": ("lines", "order_id"),
    "customers": ("lines", "customer_id"),
    "subscribers": ("plans", "customer_id"),
}
RATIOS = {"avg_order_value": ("/", "revenue", "orders"), "cost_pct": ("percent", "cost", "revenue")}
TALLIES = {"rows": "lines", "first_date": "lines", "last_date": "lines", ("rows", "purchasing"): "purchases"}
TABLE_OF = {name: table for name, (table, _) in (SUMS | COUNTS).items()} | TALLIES | {"list_price": "catalogue"}
REACHES = ("to date", "trailing")
BALANCES = ("stock_counts", "plans")
# Each row with the day of its date.
ROWS = {
    table: [row | {"day": date(*row["date"].timetuple()[:3])} if "date" in row else row for row in rows]
    for table, rows in TABLES.items()
}
# The rows of a balance's table, read by their dates like any others.
ANY_ROWS = {table: f"all {table}" for table in BALANCES}
ROWS |= {name: ROWS[table] for table, name in ANY_ROWS.items()}
SPANS = {
    table: Days(min(row["day"] for row in rows), max(row["day"] for row in rows)) if "day" in rows[0] else ALL
    for table, rows in ROWS.items()
}


@dataclass(eq=False)
class Level:
    """One asking of a query: the outermost, or an inner one inside a row of another."""

    query: Query
    around: "Cell"  # with the query's own condition and period
    keys: list  # those that are not in force already
    is_shown: bool
    rows: list = field(default_factory=list)  # each a tuple of (key, member)

    def cell(self, row):
        around = self.around
        outer = (*around.outer, *((key, member, around.level) for key, member in around.row))
        return around._replace(level=self, row=row, outer=outer, moves=())


class Cell(NamedTuple):
    level: Level | None = None
    row: tuple = ()  # (key, member), for the keys of its own level
    outer: tuple = ()  # (key, member, level), for those of the levels around it
    where: tuple = ()  # (condition, the period in force where it was written)
    period: Days = ALL  # the one in force, less the days that a comparison with it lacks
    whole: Days = ALL  # the same, as it was asked
    unit: Days = ALL  # all of the period that it is part of, after any shifts
    moves: tuple = ()  # what has been done to the days of its row: shifts, stretches and periods of its own

    @property
    def keys(self):
        return [key for key, *_ in (*self.outer, *self.row)]

    @property
    def grain(self):
        """The finest in force."""
        return min((key for key in self.keys if key in GRAINS), key=GRAINS.index, default=None)

    def moved(self, kind, detail=None):
        return self._replace(moves=(*self.moves, (kind, detail, self.grain)))

    def under(self, condition):
        return self._replace(where=(*self.where, (condition, self.period))) if condition else self

    def during(self, whole, compared=()):
        """The same in every row of a series. Over all time, being new has picked the customer, and picks no more."""
        has_picked = whole == ALL and "customer" in self.keys

        def stays(part):
            return part not in GRAINS and not (has_picked and is_about_when(part))

        period = like_for_like(compared, whole)
        cell = self._replace(
            row=tuple(pair for pair in self.row if stays(pair[0])),
            outer=tuple(part for part in self.outer if stays(part[0])),
            where=tuple((part, at) for condition, at in self.where for part in conjuncts(condition) if stays(part)),
            period=period,
            whole=whole,
            unit=bucket(LAST_DAY, "year") if whole.last == LAST_DAY else whole,
        )
        return cell.moved("during", period)

    def earlier(self, shift, is_whole=False):
        step = step_for(shift, self.whole, self.grain)
        if is_whole and not self.grain:  # all of the period before the one in force, which may be an earlier one itself
            return self.moved("whole back", step.back(self.unit))._replace(unit=step.back(self.unit))
        return self._replace(unit=step.back(self.unit)).moved(
            "whole back" if is_whole else "named" if shift in PERIODS else "back", step
        )

    def days(self, span):
        """Those of a figure from a table that covers `span`."""
        return self._stretches(span)[0]

    def _stretches(self, span):
        """Its days, and those of its whole series."""
        own, series = self.level.around._stretches(span) if self.level else (ALL, ALL)
        for key, member in self.row:
            own = own.cut_to(member) if key in GRAINS else own
        was_moved = False
        for place, (kind, detail, grain) in enumerate(self.moves):
            if grain and not place:
                own, series = own.cut_to(span), series.cut_to(span)
            if kind == "during":
                own = series = detail
            elif kind == "running":
                own = Days(series.first, own.last) if own.size or was_moved else own
            elif own.size or (kind in REACHES and was_moved):  # 31 March has no day in February, yet a month to date
                is_cut = not grain and kind in (*REACHES, "back") and own.cut_to(span).size
                own, was_moved = _moved(own.cut_to(span) if is_cut else own, kind, detail, grain), True
                if not grain:
                    series = own
                elif kind not in (*REACHES, "rewind"):
                    series = detail.back(series)
        return own, series

    def is_covered(self, table):
        """In a series, an earlier or a trailing figure needs nearly all of its days."""
        stretch, moves, cell = self.days(SPANS[table]), self.moves, self
        while cell.level and not any(key in GRAINS for key, _ in cell.row):
            cell = cell.level.around
            moves = (*cell.moves, *moves)
        needs_all = self.grain and any(grain and kind in ("back", "whole back", "trailing") for kind, _, grain in moves)
        if not stretch.size:  # 29 February has no day a year before it, and so no sales
            return SPANS[table].holds(stretch.first) and SPANS[table].holds(stretch.last)
        return stretch.cut_to(SPANS[table]).size >= (FINISHED * stretch.size if needs_all else 1)


def _moved(stretch, kind, detail, grain):
    first, last = stretch
    match kind:
        case "back" | "named":
            return detail.back(stretch)
        case "whole back":
            return detail.back(Days(bucket(first, grain).first, bucket(last, grain).last)) if grain else detail
        case "rewind":
            return Days(
                *(step_of(grain, detail).back(bucket(last, grain)) if detail else (bucket(last, grain).first, last))
            )
        case "to date":
            return Days(bucket(last, detail).first, last)
    month = bucket(last, "month")
    after = (
        month.last if detail.months and grain not in ("day", "week") and last.day >= FINISHED * month.size else last
    ) + DAY
    return Days(plus_months(after, -detail.months) - detail.days * DAY, last)


def step_for(shift, period, grain):
    if shift in PERIODS:
        return Step(months=month_number(period.first) - month_number(PERIODS[shift].first))
    if shift == "year_earlier":
        is_weeks = (
            grain == "week" if grain else period.first.weekday() == 0 == period.size % 7 and not period.is_whole_months
        )
        return Step(days=364) if is_weeks else Step(months=12)
    if grain:
        return step_of(grain)
    if period.last == LAST_DAY:
        return Step(months=MONTHS["year"])
    return Step(months=len(buckets(period, "month"))) if period.is_whole_months else Step(days=period.size)


def like_for_like(compared, period):
    """The days of a period that every table has on both sides of every comparison inside `compared`."""
    found = [*_compared(compared, is_series=False)]
    tables = {TABLE_OF[part] for part in found if part in TABLE_OF} - {"catalogue"} or {"lines"}
    cut = period
    for shift in (part for part in found if part not in TABLE_OF):
        for span in (SPANS[table] for table in tables):
            cut = cut.cut_to(span).cut_to(Days(step_for(shift, period, None).forward(span.first), span.last))
    return cut


def _compared(node, is_series):
    """The metrics that are read over a period, and the shifts of that period as a whole."""
    shifts = ()
    match RATIOS.get(node, node):
        case name if name in TABLE_OF:
            yield name
            return
        case ("among" | "during", *_) | str() | int() | float() | None:
            return
        case Query(against=shifts, by=keys):
            is_series |= any(key in GRAINS or (key[0] == "every" and key[1] in GRAINS) for key in keys)
        case ("previous" | "year_earlier" as shift, _) | ("change" | "growth" | "cagr", _, shift):
            shifts = [shift]
    yield from (shift for shift in shifts if shift in PERIODS or not is_series)
    for part in RATIOS.get(node, node):
        yield from _compared(part, is_series)


def conjuncts(condition):
    return [one for part in condition[1:] for one in conjuncts(part)] if condition[0] == "and" else [condition]


def is_about_when(node):
    """Whether it asks when a customer bought, and asks about nothing but customers."""
    tests = _tests(node) if isinstance(node, tuple) else []
    is_timed = any(test[0] in ("new", "has", "new_or_returning") for test in tests)
    return is_timed and all(test[1] == "customer" for test in tests)


def _tests(node):
    if node[0] in ("and", "or", "not", "labels"):
        return [test for part in node[1:] if part != "else" for test in _tests(part)]
    return [node]
