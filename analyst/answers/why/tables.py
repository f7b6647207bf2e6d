"""The tables and charts of a "why" answer. Between them, the tables hold every figure in its words."""

from collections.abc import Sequence

from analyst.analysis.why.explanation import Explanation
from analyst.analysis.why.slices import Slice
from analyst.answers.reading import scope
from analyst.answers.tables import Chart, Column, Table
from analyst.answers.why.words import record_name, worded
from analyst.engines.base import Row
from analyst.language.phrases import dimension_label
from analyst.semantic.formatting import capitalised, change_unit
from analyst.semantic.model import PERIOD, SemanticModel

ROWS_ALONG, ROWS_AGAINST = 6, 3
VISIBLE_STEP = 0.01  # of the largest
OTHERS, TOTAL = "All others", "Total"


class WhyTables:
    def __init__(self, found: Explanation, model: SemanticModel) -> None:
        self.found, self.model = found, model
        self.contrast, self.drivers = found.contrast, found.drivers
        self.name, self.metric = found.contrast.metric, model.metrics[found.contrast.metric]
        self.subject = capitalised(self.metric.label) + scope(self.contrast.filters, model)
        self.shown = _extremes(self.drivers.breakdown, self.drivers.slices + self.drivers.offsets)

    def tables(self) -> tuple[Table, ...]:
        found = (self.breakdown(), self.bridge(), self._record(), self._views(), self._other_periods())
        return tuple(table for table in (*found, self._other_reading()) if table)

    def charts(self) -> tuple[Chart, ...]:
        """The bridge, and the change by slice: as a waterfall too where the slices add up."""
        charts = [
            Chart("waterfall", table, "step", ("amount",), table.title)
            for table in (self.bridge(), self._slice_steps())
            if table
        ]
        if charts or not self.shown or len(self.shown[0].split) > 1:
            return tuple(charts)
        table = self.breakdown()
        return (Chart("bar", table, table.names[0], (f"{self.name}_before", self.name), table.title),)

    def breakdown(self) -> Table:
        """The split that explains most, and both totals."""
        drivers, split = self.drivers, self.shown[0].split if self.shown else ()
        keys = [Column(name, capitalised(dimension_label(name, self.model)), dimension=name) for name in split]
        rows: list[Row] = [(*item.members.values(), *self._cells(item)) for item in self.shown]
        change = None if drivers.before is None or drivers.after is None else drivers.change
        whole = self._cells(Slice({}, drivers.before, drivers.after, drivers.change, 100 if change else None, 1))
        if change is None:
            whole = (*whole[:2], None, None)
        if not split:
            return Table(self._value_columns(), [whole], self.subject)
        title = f"{self.subject} by {self._split_label(self.shown[0])}"
        padding = [""] * (len(split) - 1)
        if rest := self._rest():
            rows.append((OTHERS, *padding, *self._cells(rest)))
        return Table((*keys, *self._value_columns()), rows, title, total=(TOTAL, *padding, *whole))

    def bridge(self) -> Table | None:
        bridge = self.found.bridge
        steps = worded(bridge, self.contrast).steps.items() if bridge else ()
        return self._steps([(capitalised(label), amount) for label, amount in steps], "cause")

    def _slice_steps(self) -> Table | None:
        if not self.shown or any(item.share is None for item in self.shown):
            return None
        least = VISIBLE_STEP * max(abs(item.effect) for item in self.shown)
        steps = [(self._label(item), item.effect) for item in self.shown if abs(item.effect) > least]
        if len(steps) < len(self.shown) or self._rest():
            steps.append((OTHERS, self.drivers.change - sum(effect for _, effect in steps)))
        return self._steps(steps, self._split_label(self.shown[0]))

    def _steps(self, steps: Sequence[Row], by: str) -> Table | None:
        if not steps:
            return None
        before, after, unit = self.contrast.before, self.contrast.after, self.metric.unit
        first = [(capitalised(before.label), self.drivers.before)] if before else []
        last = (capitalised(after.label if before else self.metric.label), self.drivers.after)
        span = f" from {before.label} to {after.label}" if before else f", {after.label}"
        return Table(
            (Column("step", "Step"), Column("amount", capitalised(self.metric.label), None, self.name)),
            [*first, *steps, last],
            f"{self.subject}{span}, by {by}",
            row_units=(*[unit] * len(first), *[change_unit(unit)] * len(steps), unit),
        )

    def _views(self) -> Table | None:
        drivers = self.drivers
        overlapping = [*drivers.views, *(item for item in self.found.losses if item not in drivers.views)]
        rows = [(self._split_label(item), self._label(item), *self._cells(item)) for item in overlapping]
        if inside := drivers.inside:
            by = f"{self._split_label(inside)}, within {self._label(drivers.slices[0])}"
            rows.append((by, self._label(inside), *self._cells(inside)))
        columns = (Column("split", "Split by"), Column("member", "Member"), *self._value_columns())
        return Table(columns, rows, "The largest part in other splits, which overlap") if rows else None

    def _record(self) -> Table | None:
        if not (found := self.found.outsized):
            return None
        summed = self.model.metrics[found.metric]
        columns = (
            Column("record", "Record"),
            Column("amount", capitalised(summed.label), summed.unit),
            Column("effect", "Effect", change_unit(self.metric.unit), is_change=True),
            Column("share", "Share of the change", "percent"),
        )
        row = (capitalised(record_name(found.record, self.model)), found.record.amount, found.effect, found.share)
        return Table(columns, [row], "The one record that accounts for most of it")

    def _other_periods(self) -> Table | None:
        label, unit = capitalised(self.metric.label), self.metric.unit
        columns = (
            Column(PERIOD, "Period", "period"),
            Column("against", "Against", "period"),
            Column(f"{self.name}_before", f"Earlier {self.metric.label}", unit, self.name, is_earlier=True),
            Column(self.name, label, unit, self.name),
            Column(f"{self.name}_change", "Change", change_unit(unit), self.name, is_change=True),
        )
        rows: list[Row] = [(m.later.code, m.earlier.code, m.before, m.after, m.change) for m in self.found.frame.others]
        return Table(columns, rows, "Other periods") if rows else None

    def _other_reading(self) -> Table | None:
        if self.found.other_reading is None or not (name := self.metric.if_negative):
            return None
        other = self.model.metrics[name]
        column = Column(name, capitalised(other.label), other.unit, name, period=self.contrast.after.period)
        return Table((column,), [(self.found.other_reading,)], capitalised(other.label))

    def _value_columns(self) -> tuple[Column, ...]:
        name, unit, label = self.name, self.metric.unit, capitalised(self.metric.label)
        before, after = self.contrast.before, self.contrast.after
        later = Column(name, f"{label}, {after.label}", unit, name, period=after.period)
        if before is None:
            return later, Column("share", "Share of the total", "percent", name)
        whole = "gap" if self.contrast.between else "change"
        effect = f"Effect on the {whole}" if self.metric.ratio else capitalised(whole)
        return (
            Column(f"{name}_before", f"{label}, {before.label}", unit, name, period=before.period, is_earlier=True),
            later,
            Column(f"{name}_change", effect, change_unit(unit), name, is_change=True),
            Column("share", f"Share of the {whole}", "percent", name),
        )

    def _cells(self, item: Slice) -> Row:
        return (item.before, item.after, item.effect, item.share) if self.contrast.before else (item.after, item.share)

    def _rest(self) -> Slice | None:
        """What the rows leave of the total, where they add up."""
        drivers, shown = self.drivers, self.shown
        is_broad = all(name in drivers.by_dimension for item in shown for name in item.split)
        is_all = is_broad and len(shown) == len(drivers.breakdown)
        if is_all or any(item.share is None for item in shown):
            return None
        effect = drivers.change - sum(item.effect for item in shown)
        before = (drivers.before or 0) - sum(item.before or 0 for item in shown)
        earlier, later = (None, None) if self.metric.ratio else (before, before + effect)
        return Slice({}, earlier, later, effect, 100 * effect / drivers.change, 0)

    def _split_label(self, item: Slice) -> str:
        return " and ".join(dimension_label(name, self.model) for name in item.shown(self.model))

    def _label(self, item: Slice) -> str:
        return " / ".join(item.shown(self.model).values())


def _extremes(slices: Sequence[Slice], named: Sequence[Slice]) -> list[Slice]:
    """The largest each way, and any that the words name, in their order."""
    if len(slices) <= ROWS_ALONG + ROWS_AGAINST + 1:
        return list(slices)
    against = [item for item in slices[-ROWS_AGAINST:] if item.effect * slices[0].effect < 0]
    kept = [item.members for item in (*slices[:ROWS_ALONG], *against, *named)]
    return [item for item in slices if item.members in kept]
