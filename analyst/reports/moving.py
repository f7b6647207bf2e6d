"""A tile's call, for the report's period and under its filters."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from analyst.analysis.coverage import latest_finished
from analyst.answers.answer import Call
from analyst.answers.reading import scope
from analyst.datasets.binding import bind_filters
from analyst.datasets.dataset import Dataset
from analyst.errors import BadCall, NotInData
from analyst.language.flat import condition_of, filters_of
from analyst.language.parser import parse, parse_condition
from analyst.language.printer import text_of
from analyst.language.tree import ALL_TIME, In, Node, Top, all_of
from analyst.reports.report import ALL_TO_DATE, OWN_PERIOD, QUERY_TOOL, Report, Tile
from analyst.semantic.calendar import Calendar
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import GRAINS, MONTHS_IN, Grain, Period, months_between
from analyst.semantic.query import Filter, Query, merged

LATEST = "latest"
_OTHER_PERIODS = ("compare", "active_in")  # among flat arguments


def latest_period(dataset: Dataset) -> Period:
    """The latest finished month. For coarser data, its own unit."""
    resolution: Grain = dataset.model.facts[dataset.model.main_fact].resolution
    return latest_finished(dataset, max("month", resolution, key=GRAINS.index))


def period_of(report: Report, dataset: Dataset) -> Period:
    return report.period or latest_period(dataset)


def read_period(text: str, dataset: Dataset) -> Period:
    """Any words for a period, or "latest"."""
    return latest_period(dataset) if text == LATEST else _parsed(text, dataset.calendar())


def span_days(span: str, period: Period, dataset: Dataset) -> Period:
    """What a tile's span covers in a report for `period`."""
    data = dataset.calendar()
    if span == OWN_PERIOD:
        return period
    so_far = Period(min(data.span.start, period.start), max(min(period.end, data.span.end), period.start))
    first_day = min(data.containing(data.span.start, "month").start, period.start)
    if span == ALL_TO_DATE:
        return Period(first_day, so_far.end)
    days = _parsed(span, Calendar(so_far, data.fiscal_start, today=date.max))
    # A trend that is longer than the data starts where that does.
    return Period(max(days.start, first_day), days.end) if days.overlap(data.span) and not days.grain else days


def moved_call(tile: Tile, report: Report, dataset: Dataset) -> Call:
    """Raises AnalystError where the tile does not fit."""
    if tile.fixed:
        return tile.call
    period = period_of(report, dataset)
    days = span_days(tile.span, period, dataset) if tile.span else None
    filters = () if tile.unfiltered else bind_filters(report.filters, dataset)
    move = _Move(tile.as_of, period, days, filters, dataset)
    return move.written(tile.query) if tile.query else move.flat(tile.call)


def with_fixed(report: Report, place: int, is_fixed: bool, dataset: Dataset) -> Report:
    """A tile is fixed as it is shown. Once freed, it follows the period again, and keeps the filters that it had."""
    tile = report.tiles[place]
    if is_fixed and not tile.fixed and not tile.is_free:
        tile = tile.calling(moved_call(tile, report, dataset)).but(as_of=period_of(report, dataset))
    return report.with_tile(place, tile.but(fixed=is_fixed))


@dataclass(frozen=True)
class _Move:
    as_of: Period | None
    to: Period
    days: Period | None  # the call's own period, after the move
    filters: tuple[Filter, ...]
    dataset: Dataset

    def written(self, text: str) -> Call:
        query = parse(text, self.dataset.calendar())
        self._require_overlap(filters_of(query.where))
        query = self._inside(query, query.period)
        where = all_of(query.where, condition_of(self.filters))
        return Call(QUERY_TOOL, {"text": text_of(replace(query, period=self.days or query.period, where=where))})

    def flat(self, call: Call) -> Call:
        given, calendar = call.arguments, self.dataset.calendar()
        own = _parsed(str(given["period"]), calendar) if given.get("period") else None
        moved: dict[str, Any] = {
            name: self._period(_parsed(str(given[name]), calendar), own).code
            for name in ("period", *_OTHER_PERIODS)
            if given.get(name) not in (None, "previous", "year_earlier")
        }
        if self.days:
            moved["period"] = self.days.code
        if given.get("where"):
            moved["where"] = text_of(self._inside(parse_condition(str(given["where"]), calendar), own))
        if self.filters:
            moved |= Query.model_construct(filters=self._narrowed(given.get("filters", ()))).to_json()
        return Call(call.tool, {**given, **moved})

    def _inside(self, value: Any, own: Period | None) -> Any:
        """With every period moved. "The top 10" inside a query become the top 10 under the report's filters."""
        if isinstance(value, Period):
            return self._period(value, own)
        if isinstance(value, tuple):
            return tuple(self._inside(item, own) for item in value)
        if not isinstance(value, Node):
            return value
        node = type(value)(*(self._inside(part, own) for part in vars(value).values()))
        if isinstance(node, In) and any(isinstance(stage, Top) for stage in node.query.then):
            return In(node.key, replace(node.query, where=all_of(node.query.where, condition_of(self.filters))))
        return node

    def _period(self, period: Period, own: Period | None) -> Period:
        """The call's own period, and its like a year earlier, go with the span. Other years move only with the year."""
        if own and self.days and period in (own, own.year_earlier()):
            return self.days if period == own else self.days.year_earlier()
        if period == ALL_TIME or self.as_of in (None, self.to):
            return period
        assert self.as_of
        if period == self.as_of:
            return self.to
        grain = period.grain if period.grain in MONTHS_IN else "month"
        if not (self.as_of.months and self.to.months) and period.grain not in MONTHS_IN:
            return period.shift_days((self.to.end - self.as_of.end).days)
        was, now = (Period.containing(side.end, grain) for side in (self.as_of, self.to))
        return period.shift_months(months_between(was.start, now.start))

    def _narrowed(self, own: Any) -> tuple[Filter, ...]:
        """Flat filters on one dimension would be joined by "or", so the members that pass both are kept."""
        try:
            held = bind_filters(Query.model_validate({"filters": own}).filters, self.dataset)
        except ValueError:
            raise BadCall("The tile's filters cannot be read.") from None
        self._require_overlap(held)
        kept = [item if item.exclude else replace(item, members=self._passing(item)) for item in held]
        settled = {item.dimension for item in held if not item.exclude}
        return merged([*kept, *(item for item in self.filters if item.dimension not in settled)])

    def _require_overlap(self, own: tuple[Filter, ...]) -> None:
        for item in own:
            if not item.exclude and not self._passing(item):
                model = self.dataset.model
                raise NotInData(
                    f"figures{scope([item], model)} in a report{scope(self.filters, model)}",
                    "Fix the tile, or change the report's filters.",
                )

    def _passing(self, item: Filter) -> tuple[str, ...]:
        same = [other for other in self.filters if other.dimension == item.dimension]
        return tuple(name for name in item.members if all((name in o.members) != o.exclude for o in same))


def _parsed(text: str, calendar: Calendar) -> Period:
    try:
        return parse_period(text, calendar)
    except ValueError as error:
        raise BadCall(f"The period cannot be read: {error}.") from None
