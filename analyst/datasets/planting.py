"""Plant a fault in a private view of a data set, to watch the scan find it. The stored data is never written to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

import yaml
from pydantic import Field
from sqlglot import exp

from analyst.datasets.binding import bind, require_covered
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Reader
from analyst.errors import BadCall, NotInData
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import compile_query, select_from
from analyst.semantic.formulas import column, formula
from analyst.semantic.model import SemanticModel
from analyst.semantic.query import Arguments, Filters, PeriodText, Query
from analyst.settings import app_root

PlantKind = Literal["discount", "price", "lost", "quantity"]

FEW_MEMBERS = 12


@dataclass(frozen=True)
class Fault:
    label: str
    size_means: str
    sizes: tuple[float, float, float]  # the least, the usual and the greatest


FAULTS: Mapping[PlantKind, Fault] = {
    "discount": Fault("More discount", "share of the price added to the discount", (0.01, 0.25, 0.9)),
    "price": Fault("Prices cut", "share taken off the price", (0.01, 0.2, 0.9)),
    "lost": Fault("Orders lost", "share of the orders removed", (0.05, 0.7, 1.0)),
    "quantity": Fault("Quantities multiplied", "times each quantity", (1.1, 3.0, 10.0)),
}


class Plant(Arguments):
    filters: Filters = ()
    period: PeriodText
    kind: PlantKind = "discount"
    size: float = Field(allow_inf_nan=False)


def planted(dataset: Dataset, plant: Plant) -> Dataset:
    """A data set that reads like `dataset`, but for the fault."""
    model, fact, fault = dataset.model, dataset.model.main_fact, FAULTS[plant.kind]
    if plant.kind not in plantable_kinds(dataset):
        raise NotInData(f"the columns that “{fault.label}” would change")
    if not fault.sizes[0] <= plant.size <= fault.sizes[-1]:
        raise BadCall(f"The size is the {fault.size_means}, from {fault.sizes[0]:g} to {fault.sizes[-1]:g}.")
    require_covered(plant.period, fact, dataset)
    target = bind(Query(metrics=(model.default_metric(),), filters=plant.filters, period=plant.period), dataset)
    if not Reader(dataset).select(select_from(model, fact, [exp.Literal.number(1)], target).limit(1)).rows:
        raise NotInData(f"any {model.facts[fact].label} for that slice in {plant.period.label}")
    rows = _without_orders(dataset, target, plant.size) if plant.kind == "lost" else _altered(dataset, target, plant)
    # Written out and read back, so that an earlier overlay lies under this one.
    overlay = exp.maybe_parse(dataset.to_sql(rows), into=exp.Select, dialect=dataset.engine.dialect)
    return Dataset(model, dataset.engine, {**dataset.overlays, model.facts[fact].table: overlay})


def plantable_kinds(dataset: Dataset) -> list[PlantKind]:
    model = dataset.model
    has = {name for name in ("revenue", "discount", "units") if _columns(model, name)}
    can: dict[PlantKind, bool] = {
        "discount": all(_column(model, name) for name in ("revenue", "discount")),
        "price": "revenue" in has,
        "lost": True,
        "quantity": any(_columns(model, name) for name in model.metrics_of(model.main_fact)),
    }
    return [kind for kind in FAULTS if can[kind]]


def default_plant(dataset: Dataset) -> Plant:
    """A bundled data set's own; otherwise one in the largest slice of the last finished month."""
    model, calendar = dataset.model, dataset.calendar()
    for file in (app_root() / "data").glob("*/plant.yaml"):
        if file.parent.name == model.name:
            return Plant.model_validate(yaml.safe_load(file.read_text("utf-8")))
    months = calendar.buckets(calendar.span, "month")
    month = ([month for month in months if calendar.is_finished(month)] or months)[-1]
    splits = tuple(name for name in plantable_dimensions(model) if len(dataset.members(name)) <= FEW_MEMBERS)[:2]
    splits = splits or plantable_dimensions(model)[:1]
    largest = (
        bind(Query(metrics=(model.default_metric(),), splits=splits, period=month, limit=1), dataset)
        if splits
        else None
    )
    rows = dataset.profile(compile_query(largest, model)).records() if largest else []
    kind = min(plantable_kinds(dataset), key=["discount", "quantity", "price", "lost"].index)  # the plainest first
    filters = {name: row[name] for row in rows for name in splits}
    return Plant.model_validate({"filters": filters, "period": month, "kind": kind, "size": FAULTS[kind].sizes[1]})


def plantable_dimensions(model: SemanticModel) -> tuple[str, ...]:
    own = model.dimensions_of(model.main_fact)
    return tuple(name for name in model.overview if name in own) or tuple(own[:3])


def _in_target(model: SemanticModel, target: Query) -> exp.Expr:
    found: exp.Expr = select_from(model, model.main_fact, [], target).args["where"].this
    return found


def _without_orders(dataset: Dataset, target: Query, share: float) -> exp.Select:
    """Drops the slice's rows for an even spread of its orders or, in data with no orders, that share of every sum."""
    model, fact = dataset.model, dataset.model.main_fact
    orders = model.metrics.get("orders")
    if not orders or not orders.distinct or orders.fact != fact:
        return _altered(dataset, target, Plant(period=target.period, kind="quantity", size=1 - share))
    order = exp.cast(formula(orders.distinct), "text")
    listed = select_from(model, fact, [order.copy()], target).where(sql.is_present(order.copy())).distinct()
    ids = sorted(name for (name,) in Reader(dataset).select(listed).rows)
    lost = [exp.Literal.string(name) for n, name in enumerate(ids) if round((n + 1) * share) > round(n * share)]
    is_lost = exp.and_(_in_target(model, target), exp.In(this=order, expressions=lost) if lost else exp.false())
    kept = exp.Not(this=exp.Coalesce(this=is_lost, expressions=[exp.false()]))
    return exp.select(exp.Star()).from_(sql.table(model, fact)).where(kept)


def _altered(dataset: Dataset, target: Query, plant: Plant) -> exp.Select:
    model, fact = dataset.model, dataset.model.main_fact
    changes = dict(_scaled(model, plant.size) if plant.kind == "quantity" else _repriced(model, plant))
    names = dataset.profile(exp.select(exp.Star()).from_(sql.table(model, fact)).limit(0)).columns
    columns = [
        sql.named(exp.Case().when(_in_target(model, target), changes[name]).else_(column(name)), name)
        if name in changes
        else column(name)
        for name in names
    ]
    return exp.Select(expressions=columns).from_(sql.table(model, fact))


def _scaled(model: SemanticModel, factor: float) -> Iterator[tuple[str, exp.Expr]]:
    """Every amount on a row grows with its quantity. In quantity * price, only the quantity does."""
    sums = [name for name, metric in model.metrics.items() if metric.fact == model.main_fact]
    scaled = [name for metric in sums if (name := _column(model, metric))]
    for metric in sums:
        if (used := _columns(model, metric)) and not {*used} & {*scaled}:
            scaled.append(used[0])
    return ((name, column(name) * factor) for name in scaled)


def _repriced(model: SemanticModel, plant: Plant) -> Iterator[tuple[str, exp.Expr]]:
    revenue, discount = _column(model, "revenue"), _column(model, "discount")
    if revenue is None:  # worked out from a quantity and a price
        price = next((name for name in _columns(model, "revenue") if name not in _columns(model, "units")), None)
        price = price or _columns(model, "revenue")[0]
        yield price, column(price) * (1 - plant.size)
        return
    is_discount = plant.kind == "discount" and discount
    given_up = (
        column(revenue) + sql.or_zero(column(discount)) if discount and is_discount else column(revenue)
    ) * plant.size
    yield revenue, column(revenue) - given_up
    if discount:
        yield discount, sql.or_zero(column(discount)) + given_up if is_discount else column(discount) * (1 - plant.size)
    margins = [name for name, metric in model.metrics.items() if name == "margin" or metric.parts.get("revenue") == 1]
    for name in {*margins, *filter(None, (model.metrics[name].if_negative for name in margins))}:
        if stored := _column(model, name):
            yield stored, column(stored) - given_up


def _columns(model: SemanticModel, metric: str) -> list[str]:
    """The columns behind a sum of the main table."""
    found = model.metrics.get(metric)
    is_own_sum = found and found.sum and found.fact == model.main_fact
    return [node.name for node in formula(found.sum or "").find_all(exp.Column)] if found and is_own_sum else []


def _column(model: SemanticModel, metric: str) -> str | None:
    """The column that a sum adds up as it stands, if it is that simple."""
    used = _columns(model, metric)
    return used[0] if used and isinstance(formula(model.metrics[metric].sum or ""), exp.Column) else None
