"""Actual figures against a budget, a quota or other targets, in words."""

from collections.abc import Iterable, Sequence
from datetime import date

from analyst.analysis.targets import Comparison, Stretch, spanning
from analyst.answers.answer import Call, Finding, Kpi
from analyst.answers.caveats import caveats
from analyst.answers.reading import scope
from analyst.answers.tables import Chart, Column, Table
from analyst.datasets.binding import require_covered
from analyst.engines.base import Row
from analyst.errors import NotInData
from analyst.language.phrases import period_text, when
from analyst.semantic.formatting import CellUnit, Formatter, capitalised, listing
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import Period, day_label
from analyst.semantic.query import as_member

NAMED = 4


def targets_finding(comparison: Comparison, as_of: date = date.max) -> Finding:
    """For the targets that touch the query's period and that the data has reached, counting up to `as_of`."""
    say, query = Wording(comparison), comparison.query
    stretches = _reached(comparison)
    period = spanning(stretches)
    [whole] = comparison.figures(stretches, as_of)
    tables = [
        say.table(keys, comparison.figures(stretches, as_of, keys), whole) for keys in _keys(comparison, stretches)
    ]
    if not (query.splits or query.grain or _has_one_split(comparison)):
        tables.insert(0, say.table((), [whole], whole))
    uncounted = comparison.uncounted(stretches, as_of)
    reading = (
        f"{capitalised(say.metric.label)} against {say.plan}{scope(query.filters, say.model)}, {period_text(period)}"
    )
    split = tables[-1]
    is_charted = len(split.rows) > 1 and len(split.columns) == len(whole) + 1
    actual, target, gap, attainment = whole
    return Finding(
        headline=say.headline(whole, period, as_of, is_partial=bool(uncounted)),
        bullets=tuple(say.sides(split)) if len(split.rows) > 1 else (),
        reading=reading,
        notes=tuple(dict.fromkeys(say.notes(period, uncounted))),
        tables=tuple(tables),
        charts=(Chart("bar", split, split.names[0], ("target", "actual"), reading),) if is_charted else (),
        kpis=(
            Kpi("Actual", actual, say.metric.unit),
            Kpi(capitalised(say.plan), target, say.metric.unit),
            Kpi("Attainment", attainment, "percent"),
            Kpi(say.gap_label, gap, say.gap_unit),
        ),
        call=say.call(),
    )


def is_behind(finding: Finding, comparison: Comparison) -> bool:
    """Whether any row of a `targets_finding` is on the wrong side of its target."""
    return any(Wording(comparison).is_worse(gap) for table in finding.tables for gap in table.values("gap"))


def _reached(comparison: Comparison) -> list[Stretch]:
    query, dataset = comparison.query, comparison.reader.dataset
    span, plan = dataset.span(comparison.actual_fact), comparison.model.metrics[comparison.target].plan
    window = (query.period or span).overlap(span)
    if reached := [stretch for stretch in comparison.stretches if window and stretch.period.overlap(window)]:
        require_covered(spanning(reached), comparison.actual_fact, dataset)
        return reached
    raise NotInData(
        f"both {plan}s and actual figures{f' for {query.period.label}' if query.period else ''}",
        f"The {plan}s cover {spanning(comparison.stretches).label}, and the data {span.label}.",
    )


def _has_one_split(comparison: Comparison) -> bool:
    """Targets that are set by time alone, or by one dimension, are shown as they were set."""
    return len(comparison.dimensions) <= 1 and not comparison.is_beside


def _keys(comparison: Comparison, stretches: Sequence[Stretch]) -> list[tuple[str, ...]]:
    """The rows that were asked for, or else those that best show where the gap comes from, if any do."""
    query, model = comparison.query, comparison.model
    if asked := (*([PERIOD] if query.grain else []), *query.splits):
        return [asked]
    if _has_one_split(comparison):
        return [tuple(comparison.dimensions) or (PERIOD,)]
    chosen = {item.dimension for item in query.filters if len(item.members) == 1}
    splits = comparison.dimensions or [n for n in model.overview if comparison.plan_fact in model.dimensions[n].facts]
    free = [name for name in splits if name not in chosen]
    return [(free[0],)] if free else [(PERIOD,)] if len(stretches) > 1 else []


class Wording:
    def __init__(self, comparison: Comparison) -> None:
        self.comparison, self.query, self.model = comparison, comparison.query, comparison.model
        self.dataset, self.format = comparison.reader.dataset, Formatter(comparison.model.currency)
        self.metric, self.plan = self.model.metrics[comparison.actual], self.model.metrics[comparison.target].plan
        self.gap_label = "Variance" if self.plan == "budget" else "Gap"
        self.gap_unit: CellUnit = "points" if self.metric.unit == "percent" else self.metric.unit

    def call(self, **extras: str) -> Call:
        named = self.query.but(metrics=(self.comparison.actual,)).to_json()
        has_others = any(self.model.metrics[name].plan != self.plan for name in self.model.targets)
        return Call("compare_targets", named | ({"plan": self.plan} if has_others else {}) | extras)

    def is_worse(self, gap: float | None) -> bool:
        return (gap or 0) > 0 if self.metric.good == "down" else (gap or 0) < 0

    def short(self, figure: float | None) -> str:
        return self.format.short(figure, self.metric.unit)

    def subject(self, is_partial: bool) -> str:
        """Where members with no target are left out, the figure must not pass for the whole business's."""
        whose = f" of the {self._members()} with a {self.plan}" if is_partial else ""
        return f"{self.metric.label}{whose}{scope(self.query.filters, self.model)}"

    def headline(self, whole: Row, period: Period, as_of: date, is_partial: bool) -> str:
        actual, target, gap, attainment = whole
        fact = self.comparison.actual_fact
        counted_to = min(as_of, self.dataset.span(fact).end)
        is_open = period.end > as_of or (
            period.end > counted_to and not self.dataset.calendar(fact).is_finished(period)
        )
        verb = f"had by {day_label(counted_to)} reached" if is_open else "came to"
        start = f"{capitalised(self.subject(is_partial))}{when(period)} {verb}"
        share = "" if attainment is None or self.metric.ratio else f"{self.format.short(attainment, 'percent')} of it, "
        figures = f"{self.short(actual)} against a {self.plan} of {self.short(target)}"
        return f"{start} {figures}." if gap is None else f"{start} {figures}: {share}{self.distance(gap, is_open)}."

    def distance(self, gap: float, is_open: bool = False) -> str:
        """Such as "$5K short", or for a cost "$5K over, which is unfavourable"."""
        size = self.format.signed(abs(gap), self.gap_unit).lstrip("+")
        if self.metric.good != "down":
            return f"{size} {'over' if gap >= 0 else 'to go' if is_open and not self.metric.ratio else 'short'}"
        return (
            f"{size} over, which is unfavourable"
            if gap > 0
            else f"{size} {'left' if is_open else 'under, which is favourable'}"
        )

    def key_column(self, name: str) -> Column:
        if name == PERIOD:
            return Column(PERIOD, "Period")
        return Column(name, capitalised(self.model.dimensions[name].label), dimension=name)

    def table(self, keys: Sequence[str], rows: list[Row], whole: Row) -> Table:
        columns = (
            *map(self.key_column, keys),
            Column("actual", "Actual", self.metric.unit, self.comparison.actual),
            Column("target", capitalised(self.plan), self.metric.unit),
            Column("gap", self.gap_label, self.gap_unit, is_change=True),
            Column("attainment", "Attainment", "percent"),
        )
        cells = [(*map(as_member, row[: len(keys)]), *row[len(keys) :]) for row in rows]
        return Table(columns, cells, total=("Total", *[None] * (len(keys) - 1), *whole) if len(rows) > 1 else None)

    def sides(self, table: Table) -> Iterable[str]:
        """The rows on the wrong side of their targets, from the worst, and then the others, from the best."""
        is_cost = self.metric.good == "down"
        ranked = sorted(
            (row for row in table.rows if row[-2] is not None), key=lambda row: row[-1] or 0, reverse=is_cost
        )
        worse = [row for row in ranked if self.is_worse(row[-2])]
        better = [row for row in reversed(ranked) if not self.is_worse(row[-2])]
        names = (f"Over {self.plan}, so worse", "On or under") if is_cost else (f"Below {self.plan}", "On or over")
        for side, rows in zip(names, (worse, better), strict=True):
            more = [f"{len(rows) - NAMED:,} more"] if len(rows) > NAMED else []
            yield f"{side}: {listing([*map(self._named, rows[:NAMED]), *more]) or 'none'}."

    def notes(self, period: Period, uncounted: float) -> Iterable[str]:
        query, span = self.query, self.dataset.span(self.comparison.actual_fact)
        if query.period and period != query.period:
            yield f"The {self.plan}s that touch {query.period.label} cover {period.label}, so that is what is compared."
        if period.end > span.end >= period.start:
            elapsed = f"{Period(period.start, span.end).days:,} of the period's {period.days:,} days"
            yield f"The data ends on {day_label(span.end)}, after {elapsed}. The {self.plan} is for all of them."
        if shared := period.overlap(span):
            yield from caveats(query.bare(metrics=(self.comparison.actual,), period=shared), self.dataset)
        if period.start < span.start:
            yield f"The data starts on {day_label(span.start)}, after the first {self.plan}'s period does."
        if uncounted:
            others = f"The others had {self.metric.label} of {self.short(uncounted)}."
            yield f"Only {self._members()} with a {self.plan} for a period are counted in it. {others}"
        yield from filter(None, [self.model.metrics[self.comparison.target].caveat])

    def _members(self) -> str:
        return listing(self.model.dimensions[name].label_plural for name in self.comparison.dimensions)

    def _named(self, row: Row) -> str:
        *keys, _, _, gap, attainment = row
        share = "" if attainment is None or self.metric.ratio else f"{self.format.short(attainment, 'percent')}, "
        return f"{', '.join(keys)} ({share}{self.format.signed(gap, self.gap_unit)})"
