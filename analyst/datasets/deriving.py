"""Give a data set a condition as one more dimension, and a measure as one more metric.

Why answers, scans and forecasts work on metrics and filters. With these they take any condition of the query
language, and any measure that comes down to a sum, a distinct count or a ratio of two, with no second way to compute.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlglot import exp

from analyst.datasets.dataset import Dataset
from analyst.errors import BadCall
from analyst.language.compiler.queries import alone
from analyst.language.compiler.rows import Rows
from analyst.language.compiler.scopes import Scope
from analyst.language.compiler.timeframes import Timeframe
from analyst.language.compiler.work import Work, unused
from analyst.language.expansion import Expansion
from analyst.language.measures import metrics_in, unit_of
from analyst.language.shapes import column_name
from analyst.language.tree import Arithmetic, Condition, Constant, Dates, Measure, Name, Scoped, Time, all_of
from analyst.language.wording import Wording
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import formula
from analyst.semantic.model import Dimension, Metric
from analyst.semantic.periods import Period
from analyst.semantic.query import Filter

SCOPE = "in_scope"


@dataclass(frozen=True)
class Derived:
    dataset: Dataset
    metrics: Mapping[Measure, str]  # the name that each measure has there
    filter: Filter | None  # stands for the condition


def derived(
    dataset: Dataset, fact: str, measures: Sequence[Measure], where: Condition | None, periods: Sequence[Period]
) -> Derived:
    """All are bound. A set is chosen for the first of `periods`, and `has` and `new` go by the one that a row is in."""
    model, period = dataset.model, next(iter(periods), None)
    expansion, wording = Expansion(model, period=period), Wording(model)
    added = _Columns(Rows(Work(dataset, alone), fact, model.facts[fact].label), periods)
    metrics, names, dimensions = dict(model.metrics), {}, dict(model.dimensions)
    for measure in measures:
        name = names[measure] = unused(column_name(measure), {*metrics, *dimensions})
        metrics |= added.metrics(name, wording.label(measure), expansion.expanded(measure))
    member = wording.subject(where) if where else ""
    if where:
        flag = sql.first_of([added.passes(expansion.expanded(where))], [member])
        dimensions[SCOPE] = Dimension(label="scope", column=added.column(flag), facts=(fact,), hidden=True)
    table = f"{fact}_{SCOPE}"
    overlay = dataset.overlaid(added.rows.work.finished(added.rows.select([exp.Star(), *added.columns])))
    facts = model.facts | {fact: model.facts[fact].model_copy(update={"table": table, "where": None})}
    wider = type(model).model_construct(**{**dict(model), "facts": facts, "metrics": metrics, "dimensions": dimensions})
    found = replace(dataset, model=wider, overlays={**dataset.overlays, table: overlay})
    found.memory.update(dataset.memory)  # its rows are the same, so all that is known of them holds
    return Derived(found, names, Filter(SCOPE, (member,)) if where else None)


@dataclass
class _Columns:
    """Those that are added to each row of a fact."""

    rows: Rows
    periods: Sequence[Period]
    columns: list[exp.Expr] = field(default_factory=list)

    def column(self, value: exp.Expr) -> str:
        self.columns.append(sql.named(value, name := f"{SCOPE}_{len(self.columns) + 1}"))
        return name

    def passes(self, condition: Condition) -> exp.Expr:
        rows = self.rows
        cases = [
            exp.If(this=rows.passes(Dates(one)), true=rows.passes(condition, Scope(rows.table, when=Timeframe(one))))
            for one in self.periods
        ]
        anytime = rows.passes(condition, Scope(rows.table, (Time("month"),)))
        is_timed = any(case.args["true"] != anytime for case in cases)
        return exp.Case(ifs=cases, default=anytime) if is_timed else anytime

    def metrics(self, name: str, label: str, measure: Measure) -> dict[str, Metric]:
        model, fact = self.rows.model, self.rows.table
        unit = unit_of(measure, model)
        goods = {model.metrics[part].good for part in metrics_in(measure, model)[:1]}
        about: dict[str, Any] = {"fact": fact, "good": next(iter(goods), "neither")}
        own = {"label": label, "unit": "number" if unit == "points" else unit}
        if (parts := self._ratio(measure, None)) is None:
            return {name: Metric(**about, **own, **self._definition(measure))}
        found = {
            f"{name}_{end}": Metric(
                **about, label=words, unit=unit_of(part, model), hidden=True, **self._definition(part)
            )
            for end, part, words in zip(("top", "bottom"), parts, self._labels(parts), strict=True)
        }
        return found | {name: Metric(**about, **own, ratio=(f"{name}_top", f"{name}_bottom"))}

    def _labels(self, parts: Sequence[Measure]) -> list[str]:
        model = self.rows.model
        return [model.metrics[metrics_in(part, model)[0]].label for part in parts]

    def _ratio(self, measure: Measure, where: Condition | None) -> tuple[Measure, Measure] | None:
        model = self.rows.model
        match measure:
            case Scoped(inner, own, None):
                return self._ratio(inner, all_of(where, own))
            case Name(name) if name in model.metrics and (ratio := model.metrics[name].ratio):
                return Scoped(Name(ratio[0]), where), Scoped(Name(ratio[1]), where)
            case Arithmetic(Arithmetic(Constant(100), "*", top), "/", bottom) if unit_of(measure, model) == "percent":
                return Scoped(top, where), Scoped(bottom, where)
            case Arithmetic(top, "/" | "%", bottom) if not isinstance(bottom, Constant):
                return Scoped(top, where), Scoped(bottom, where)
        return None

    def _definition(self, measure: Measure) -> dict[str, Any]:
        inner = measure
        while isinstance(inner, Scoped):
            inner = inner.measure
        is_count = isinstance(inner, Name) and bool(self._metric(inner).distinct)
        return {"distinct" if is_count else "sum": self.column(self._in_one_row(measure, is_count))}

    def _in_one_row(self, measure: Measure, is_count: bool) -> exp.Expr:
        match measure:
            case Name() if text := (self._metric(measure).distinct if is_count else self._metric(measure).sum):
                return formula(text)
            case Scoped(inner, where, None):
                value = self._in_one_row(inner, is_count)
                return exp.Case(ifs=[exp.If(this=self.passes(where), true=value)]) if where else value
            case Arithmetic(left, "+" | "-" as sign, right):
                one, other = (sql.or_zero(self._in_one_row(side, False)) for side in (left, right))
                return sql.arithmetic(one, sign, other)
            case Arithmetic(inner, "*" | "/" as sign, Constant(size)) | Arithmetic(Constant(size), "*" as sign, inner):
                return sql.arithmetic(self._in_one_row(inner, False), sign, exp.convert(size))
        raise _not_a_metric()

    def _metric(self, named: Name) -> Metric:
        metric = self.rows.model.metrics.get(named.name)
        if metric is None or metric.is_balance or metric.fact != self.rows.table:
            raise _not_a_metric()
        return metric


def _not_a_metric() -> BadCall:
    hint = "It must come down to a sum, a distinct count or a ratio of two, all of one table and period."
    return BadCall("That measure cannot be explained, scanned or forecast.", hint)
