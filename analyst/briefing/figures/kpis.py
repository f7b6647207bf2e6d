"""The KPI table, straight from SQL: each figure beside like periods."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from analyst.analysis.changes import is_level, percent_change
from analyst.analysis.sums import read_periods, sums_of, value_of
from analyst.briefing.figures.edition import AVERAGED, Edition
from analyst.datasets.reader import Reader
from analyst.language import tree
from analyst.language.flat import condition_of
from analyst.language.shapes import compile_columns
from analyst.language.tree import Dates, Name, Or, Time, all_of
from analyst.semantic.formatting import CellUnit, change_unit
from analyst.semantic.model import Metric
from analyst.semantic.periods import DAY, GRAINS, Period
from analyst.semantic.query import Filter, Query

Against = Literal["before", "average", "year_earlier"]
Tone = Literal["good", "bad", "neutral"]
Figures = Mapping[str, float | None]

MAX_KPIS = 8
DEFAULT_KPIS = 5
LEVEL = {"percent": 0.5, "points": 0.25}  # a smaller change is no change to a reader


@dataclass(frozen=True)
class Comparison:
    periods: tuple[Period, ...]  # several are averaged
    base: float
    difference: float
    change: float  # as a reader is told it: in percent, or where that would mislead as the difference
    unit: CellUnit  # of `change`
    is_like_for_like: bool = True

    @property
    def direction(self) -> int:
        if abs(self.change) < LEVEL.get(self.unit, 0) or is_level(self.base, self.base + self.difference):
            return 0
        return 1 if self.change > 0 else -1


@dataclass(frozen=True)
class KpiRow:
    name: str
    metric: Metric
    value: float | None
    against: Mapping[Against, Comparison]
    trend: tuple[tuple[Period, float | None], ...]  # like periods, oldest first, ending with its own

    def tone(self, against: Against) -> Tone:
        comparison = self.against.get(against)
        return tone_of(comparison.direction, self.metric) if comparison and comparison.is_like_for_like else "neutral"


@dataclass(frozen=True)
class Kpis:
    rows: tuple[KpiRow, ...] = ()
    active: frozenset[Period] = frozenset()  # the periods in which the main table has any rows

    def __getitem__(self, name: str) -> KpiRow:
        return next(row for row in self.rows if row.name == name)


def tone_of(change: float, metric: Metric) -> Tone:
    if not change or metric.good == "neither":
        return "neutral"
    return "good" if (change > 0) == (metric.good == "up") else "bad"


def comparison_periods(edition: Edition) -> dict[Against, tuple[Period, ...]]:
    found: dict[Against, tuple[Period, ...]] = {
        "before": edition.earlier[:1],
        "average": edition.earlier[:AVERAGED] if len(edition.earlier) > 1 else (),
        "year_earlier": (edition.year_earlier,) if edition.year_earlier else (),
    }
    return {against: periods for against, periods in found.items() if periods and not edition.is_gap}


def read_kpis(edition: Edition, filters: tuple[Filter, ...], reader: Reader) -> Kpis:
    """`filters` are the edition's own, or those that also leave out its stopped feeds."""
    if not edition.is_covered:
        return Kpis()
    model, names = edition.model, _kpi_names(edition, filters)
    by_fact = {
        fact: _read_fact(edition, [name for name in names if model.metrics[name].fact == fact], filters, reader)
        for fact in dict.fromkeys(model.metrics[name].fact for name in names)
    }
    rows = (_row(name, by_fact[model.metrics[name].fact], edition, filters) for name in names)
    return Kpis(
        tuple(row for row in rows if row.value is not None or row.metric.fact == model.main_fact),
        frozenset(period for period, figures in by_fact[model.main_fact].items() if figures),
    )


def _kpi_names(edition: Edition, filters: Iterable[Filter]) -> list[str]:
    """The model's KPIs, then the rates of its other tables, where those can be cut to the slice and the period."""
    model = edition.model
    chosen = model.kpis or model.metrics_of(model.main_fact)[:DEFAULT_KPIS]
    rates = [
        name
        for fact in list(model.facts)[1:]
        for name in model.metrics_of(fact)
        if model.metrics[name].unit == "percent" and model.metrics[name].good != "neither"
    ]
    facts = {
        name
        for name, fact in model.facts.items()
        if GRAINS.index(fact.resolution) <= GRAINS.index(edition.grain)
        and (fact.resolution == "day" or name == model.main_fact or not edition.is_part)
        and all(name in model.dimensions[item.dimension].facts for item in filters)
    }
    return [n for n in dict.fromkeys((edition.metric, *chosen, *rates)) if model.metrics[n].fact in facts][:MAX_KPIS]


def _read_fact(
    edition: Edition, names: Sequence[str], filters: tuple[Filter, ...], reader: Reader
) -> dict[Period, Figures]:
    """The figures of each period that the table covers. A period with no rows has none."""
    model = edition.model
    fact = model.metrics[names[0]].fact
    wanted = {edition.period, *edition.earlier, *filter(None, [edition.year_earlier])}
    periods = sorted(filter(edition.dataset.calendar(fact).is_finished, wanted) if fact != model.main_fact else wanted)
    if not periods:
        return {}
    sums = dict.fromkeys(part for name in names for part in sums_of(name, model))
    balances = tuple(name for name in sums if model.metrics[name].is_balance)
    flows = [name for name in sums if name not in balances]
    figures = _read_by_date(edition, periods, flows, filters, reader) if flows else {}
    if not balances:
        return figures
    if any(model.metrics[name].balance for name in balances):  # with no snapshot, it is unknown and not zero
        periods = [period for period in periods if any(day in period for day in edition.dataset.days(fact))]
    held = read_periods(reader, Query(metrics=balances, filters=filters), periods) if periods else {}
    return {period: {**figures.get(period, {}), **held[period]} for period in periods}


def _read_by_date(
    edition: Edition, periods: Sequence[Period], metrics: Sequence[str], filters: tuple[Filter, ...], reader: Reader
) -> dict[Period, Figures]:
    days = Or(tuple(map(Dates, _joined(periods))))
    query = tree.Query(by=(Time(edition.grain),), where=all_of(days, condition_of(filters)))
    select = compile_columns(query, {name: Name(name) for name in metrics}, edition.dataset).select
    rows = {start: dict(zip(metrics, values, strict=True)) for start, *values in reader.select(select).rows}
    return {period: rows.get(Period.containing(period.start, edition.grain).start, {}) for period in periods}


def _joined(periods: Sequence[Period]) -> list[Period]:
    runs = [periods[0]]
    for period in periods[1:]:
        if runs[-1].end + DAY == period.start:
            runs[-1] = Period(runs[-1].start, period.end)
        else:
            runs.append(period)
    return runs


def _row(name: str, figures: Mapping[Period, Figures], edition: Edition, filters: tuple[Filter, ...]) -> KpiRow:
    metric = edition.model.metrics[name]

    def over(*periods: Period) -> float | None:
        """An average of ratios is the ratio of their averaged parts."""
        if not all(period in figures for period in periods):
            return None
        means = {part: fmean(figures[p].get(part) or 0 for p in periods) for part in sums_of(name, edition.model)}
        return value_of(name, means, edition.model)

    value, against = over(edition.period), {}
    is_exposed = metric.fact == edition.model.main_fact and filters != edition.continuing
    for kind, periods in comparison_periods(edition).items():
        if value is not None and (base := over(*periods)) is not None:
            is_like = not is_exposed or all(map(edition.is_like, periods))
            against[kind] = Comparison(periods, base, value - base, *_change(base, value, metric), is_like)
    trend = tuple((period, over(period)) for period in (*reversed(edition.earlier), edition.period))
    return KpiRow(name, metric, value, against, trend)


def _change(base: float, value: float, metric: Metric) -> tuple[float, CellUnit]:
    """A percentage of a loss, or of nothing, says little."""
    if metric.unit == "percent" or base <= 0 or value < 0:
        return value - base, change_unit(metric.unit)
    return percent_change(base, value) or 0, "percent"
