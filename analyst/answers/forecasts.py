"""A forecast's words, tables and chart. Each of them says that it is an estimate, and what it assumes."""

from collections.abc import Iterable, Sequence

from analyst.analysis.changes import percent_change
from analyst.analysis.coverage import Stop, stops_affecting
from analyst.analysis.forecast.backtest import COVERAGE
from analyst.analysis.forecast.estimates import Estimate, Forecast
from analyst.analysis.forecast.history import complete_steps, read_history, step_of
from analyst.analysis.forecast.members import MAX_MEMBERS, MemberEstimates, estimate_members
from analyst.analysis.sums import sums_of
from analyst.answers.answer import ESTIMATE_LABEL, Finding
from analyst.answers.reading import scope
from analyst.answers.tables import Chart, Column, Table
from analyst.datasets.reader import Reader
from analyst.engines.base import Row
from analyst.language.phrases import dimension_label, member_text, when
from analyst.semantic.formatting import Formatter, capitalised, listing
from analyst.semantic.model import PERIOD, SemanticModel
from analyst.semantic.periods import Grain, Period, bucket_code, day_label
from analyst.semantic.query import Query

NAMED = 3
ACTUAL = "Actual"
STEPS_SHOWN = {"day": 56, "week": 52, "month": 36}


def forecast_finding(query: Query, period: Period, reader: Reader) -> Finding:
    """`query` is bound, with one metric and at most one split."""
    dataset, model = reader.dataset, reader.model
    fact = model.metrics[query.metrics[0]].fact
    step = step_of(period, query.grain, model.facts[fact].resolution)
    sums = query.bare(metrics=sums_of(query.metrics[0], model), grain=step)
    history = read_history(reader, sums, complete_steps(query, step, dataset)).get((), {})
    whole = Forecast(query.bare(), step, history, reader)
    writer, grain = _Writer(whole, model), query.grain or step
    parts = [bucket.overlap(period) or bucket for bucket in dataset.calendar().buckets(period, grain)]
    total, earlier, *rows = whole.estimates([period, period.year_earlier(), *parts])
    chart = writer.trend()
    bullets = [writer.assumes(stops_affecting(query, dataset)), writer.so_far(total)]
    notes = list(writer.notes(total, dataset.span(fact)))
    tables = [writer.table(rows, grain, total), chart.table]
    if earlier.period.overlap(whole.past) == earlier.period:
        bullets.append(writer.against(total, earlier))
        tables.append(writer.earlier_table(earlier))
    if query.splits:
        members = estimate_members(query, [period, *parts] if query.grain else [period], step, reader)
        notes.append(writer.members_note(members, query.splits[0]))
        if members.by_member:
            bullets.insert(1, writer.members(members, query.splits[0]))
            tables.insert(0, writer.member_table(members, query.splits[0], query.grain))
    return Finding(
        status="estimate",
        headline=f"{ESTIMATE_LABEL}: {writer.projected(total)}.",
        bullets=tuple(filter(None, bullets)),
        notes=tuple(notes),
        tables=tuple(tables),
        charts=(chart,),
    )


class _Writer:
    def __init__(self, forecast: Forecast, model: SemanticModel) -> None:
        self.forecast, self.model, self.format = forecast, model, Formatter(model.currency)
        self.name, self.metric = forecast.query.metrics[0], forecast.metric
        self.subject = self.metric.label + scope(forecast.query.filters, model)
        seasons = "weekday pattern" if forecast.step == "day" else "seasonal pattern"
        pattern = f", with the usual {seasons}" if forecast.projection.is_seasonal else ""
        self.assumption = f"the recent trend goes on and slowly fades{pattern}"
        self.label = f"{ESTIMATE_LABEL}: assumes that {self.assumption}"

    def projected(self, estimate: Estimate) -> str:
        """Such as "revenue in 2027 would be about £7.1M, with a likely range of £6.4M to £7.8M"."""
        value, low, high = map(self._short, (estimate.value, estimate.low, estimate.high))
        time = f" at the end of {estimate.period.label}" if self.forecast.is_balance else when(estimate.period)
        return f"{self.subject}{time} would be about {value}, with a likely range of {low} to {high}"

    def assumes(self, stops: Sequence[Stop]) -> str:
        past, step = self.forecast.past, self.forecast.step
        text = f"It assumes that {self.assumption}, going by the complete {step}s of {past.label}."
        if not stops:
            return text
        feeds = listing(member_text(stop.member, dimension_label(stop.dimension, self.model)) for stop in stops)
        return f"{text} It also assumes that business goes on for {feeds}, whose rows stop in this extract."

    def so_far(self, estimate: Estimate) -> str:
        if estimate.actual is None:
            return ""
        known = f"{self.metric.label} to {day_label(self.forecast.past.end)}, {self._short(estimate.actual)}"
        return f"The estimate takes in the actual {known}; the rest is projected."

    def against(self, estimate: Estimate, earlier: Estimate) -> str:
        if earlier.value is None or estimate.value is None:
            return ""
        text = f"A year earlier, actual {self.metric.label}{when(earlier.period)} came to {self._short(earlier.value)}"
        if self.metric.unit == "percent":
            return f"{text}; the estimate is {self.format.signed(estimate.value - earlier.value, 'points')} on that."
        growth = self.format.signed(percent_change(earlier.value, estimate.value), "percent")
        return f"{text}; the estimate is {growth} on that." if min(earlier.value, estimate.value) > 0 else f"{text}."

    def members(self, members: MemberEstimates, dimension: str) -> str:
        label, highest = dimension_label(dimension, self.model), list(members.by_member.items())[:NAMED]
        named = listing(f"{member_text(name, label)} ({self._short(rows[0].value)})" for name, rows in highest)
        return f"By {label}, the highest estimates are {named}."

    def members_note(self, members: MemberEstimates, dimension: str) -> str:
        plural = dimension_label(dimension, self.model, plural=True)
        note = f"The {plural} are projected one by one, so they need not agree with the total."
        if members.has_more:
            note += f" Only the {MAX_MEMBERS} largest are shown."
        if members.too_short:
            note += f" There is too little history for {listing(members.too_short)}."
        return note

    def notes(self, estimate: Estimate, span: Period) -> Iterable[str]:
        forecast = self.forecast
        yield (
            f"The range comes from a back-test of the same method at {estimate.tests} earlier points in this series. "
            f"It is meant to hold about {COVERAGE:.0%} of outcomes, and knows nothing of plans, prices or markets."
        )
        if self.metric.unit != "percent" and (estimate.high or 0) - (estimate.low or 0) > abs(estimate.value or 0):
            yield "The range is wide because this series has been hard to foresee: take the estimate as a rough guide."
        if forecast.past.end < span.end:
            yield f"The data after {day_label(forecast.past.end)} is incomplete, so it is estimated, not counted."
        if self.metric.distinct and not forecast.is_balance and len(estimate.period.buckets(forecast.step)) > 1:
            yield "Over the whole period repeats are counted once, and taken to be as common as they lately were."
        if not forecast.projection.is_seasonal and forecast.step != "day":
            yield "No seasonal pattern is applied: that takes two years of history that agree on one."
        if self.metric.caveat:
            yield self.metric.caveat

    def table(self, rows: Sequence[Estimate], grain: Grain, total: Estimate) -> Table:
        """The period that was asked about."""
        cells = [(self._code(row.period, grain), *self._cells(row)) for row in rows]
        label = "At the end" if self.forecast.is_balance else "Total"
        whole = (label if rows[1:] else self._code(total.period, grain), *self._cells(total))
        columns = (Column(PERIOD, "Period", "period"), *self._columns())
        return Table(columns, cells, self._title(), whole) if rows[1:] else Table(columns, [whole], self._title())

    def member_table(self, members: MemberEstimates, dimension: str, grain: Grain | None) -> Table:
        keys = (
            Column(dimension, capitalised(dimension_label(dimension, self.model)), dimension=dimension),
            Column(PERIOD, "Period", "period"),
        )
        cells = [
            (member, self._code(row.period, grain), *self._cells(row))
            for member, estimates in members.by_member.items()
            for row in estimates
        ]
        return Table((*keys, *self._columns()), cells, self._title())

    def earlier_table(self, earlier: Estimate) -> Table:
        column = Column(self.name, capitalised(self.metric.label), self.metric.unit, self.name, period=earlier.period)
        return Table(
            (Column(PERIOD, "Period", "period"), column),
            [(earlier.period.code, earlier.value)],
            "A year earlier, actual",
        )

    def trend(self) -> Chart:
        """The past, and each step from there to the period's end."""
        forecast = self.forecast
        steps = [*list(forecast.history)[-STEPS_SHOWN[forecast.step] :], *forecast.future]
        rows = [(bucket_code(row.period.start, forecast.step), *self._cells(row)) for row in forecast.estimates(steps)]
        table = Table(
            (Column(PERIOD, capitalised(forecast.step), "period"), *self._columns()),
            rows,
            self._title(f" by {forecast.step}"),
        )
        return Chart("band", table, PERIOD, ("actual", "estimate"), table.title, band=("low", "high"))

    def _title(self, by: str = "") -> str:
        return f"{capitalised(self.subject)}{by}. {self.label}"

    def _columns(self) -> tuple[Column, ...]:
        labels = {"actual": ACTUAL, "estimate": "Estimate", "low": "Low", "high": "High"}
        figures = (Column(name, label, self.metric.unit, self.name) for name, label in labels.items())
        return (*figures, Column("basis", "Basis"))

    def _cells(self, row: Estimate) -> Row:
        if row.low is None:
            return row.actual, None, None, None, ACTUAL
        return row.actual, row.value, row.low, row.high, self.label

    def _code(self, period: Period, grain: Grain | None) -> str:
        is_bucket = grain and Period.containing(period.start, grain, self.model.fiscal_year_start) == period
        return bucket_code(period.start, grain) if grain and is_bucket else period.code

    def _short(self, value: float | None) -> str:
        return self.format.short(value, self.metric.unit)
