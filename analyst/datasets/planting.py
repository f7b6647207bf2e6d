"""Plant a fault in a private view of a data set, to watch the scan find it. The stored data is never written to."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from statistics import fmean, pstdev
from typing import Any, Literal, NamedTuple

import yaml
from pydantic import Field
from sqlglot import exp

from analyst.datasets.binding import bind, require_covered
from analyst.datasets.dataset import PLANTED_LABEL, Dataset
from analyst.datasets.reader import Reader
from analyst.errors import BadCall, NotInData
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import select_from
from analyst.semantic.formulas import column, formula
from analyst.semantic.model import PERIOD, SemanticModel
from analyst.semantic.periods import Grain, Period
from analyst.semantic.query import Arguments, Filters, PeriodText, Query
from analyst.settings import app_root

PlantKind = Literal["discount", "price", "lost", "quantity"]

PLAINEST_FIRST: tuple[PlantKind, ...] = ("discount", "quantity", "price", "lost")
FEW_MEMBERS = 12
FEW_MONTHS = 10  # with fewer, a scan goes by weeks
STANDS_OUT = 10  # standard deviations of the slice's own totals


class Sizes(NamedTuple):
    least: float
    usual: float
    most: float


@dataclass(frozen=True)
class Fault:
    label: str
    size_means: str
    sizes: Sizes


FAULTS: Mapping[PlantKind, Fault] = {
    "discount": Fault("More discount", "share of the price added to the discount", Sizes(0.01, 0.25, 0.9)),
    "price": Fault("Prices cut", "share taken off the price", Sizes(0.01, 0.2, 0.9)),
    "lost": Fault("Orders lost", "share of the orders removed", Sizes(0.05, 0.7, 1.0)),
    "quantity": Fault("Quantities multiplied", "times each quantity", Sizes(1.1, 3.0, 10.0)),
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
    if not fault.sizes.least <= plant.size <= fault.sizes.most:
        raise BadCall(f"The size is the {fault.size_means}, from {fault.sizes.least:g} to {fault.sizes.most:g}.")
    require_covered(plant.period, fact, dataset)
    target = bind(Query(metrics=(model.default_metric(),), filters=plant.filters, period=plant.period), dataset)
    if not Reader(dataset).select(select_from(model, fact, [exp.Literal.number(1)], target).limit(1)).rows:
        raise NotInData(f"any {model.facts[fact].label} for that slice in {plant.period.label}")
    rows = _without_orders(dataset, target, plant.size) if plant.kind == "lost" else _altered(dataset, target, plant)
    # Written out and read back, so that an earlier overlay lies under this one.
    overlay = exp.maybe_parse(dataset.to_sql(rows), into=exp.Select, dialect=dataset.engine.dialect)
    overlays = {**dataset.overlays, model.facts[fact].table: overlay}
    return replace(dataset, overlays=overlays, notes=(PLANTED_LABEL, *dataset.notes))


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
    """A bundled data set's own; otherwise one in the last finished month."""
    for file in (app_root() / "data").glob("*/plant.yaml"):
        if file.parent.name == dataset.model.name:
            return Plant.model_validate(yaml.safe_load(file.read_text("utf-8")))
    months = _finished(dataset, "month") or [Period.containing(dataset.calendar().span.end, "month")]
    return plant_in(dataset, months[-1])


def plant_in(dataset: Dataset, month: Period) -> Plant:
    """A fault in the month's largest slice, of the plainest kind that the data allows."""
    filters = _largest_slice(dataset, month)
    kind = min(plantable_kinds(dataset), key=PLAINEST_FIRST.index)
    plant = Plant.model_validate({"filters": filters, "period": month, "kind": kind, "size": FAULTS[kind].sizes.usual})
    return plant.model_copy(update={"size": _factor_that_shows(dataset, plant)}) if kind == "quantity" else plant


def _finished(dataset: Dataset, grain: Grain) -> list[Period]:
    calendar = dataset.calendar()
    return [period for period in calendar.buckets(calendar.span, grain) if calendar.is_finished(period)]


def _largest_slice(dataset: Dataset, month: Period) -> dict[str, str]:
    names = plantable_dimensions(dataset.model)
    splits = tuple(name for name in names if len(dataset.members(name)) <= FEW_MEMBERS)[:2] or names[:1]
    rows = _figures(dataset, splits=splits, period=month, limit=1) if splits else []
    return {name: row[name] for row in rows for name in splits}


def _factor_that_shows(dataset: Dataset, plant: Plant) -> float:
    """A thin slice may triple by chance, so there the fault has to be larger than usual."""
    model, fault = dataset.model, FAULTS[plant.kind]
    has_weeks = model.facts[model.main_fact].resolution in ("day", "week")
    grain: Grain = "week" if has_weeks and len(_finished(dataset, "month")) < FEW_MONTHS else "month"
    rows = _figures(dataset, filters=plant.filters, grain=grain)
    found = {row[PERIOD]: float(row[model.default_metric()] or 0) for row in rows}
    totals = {period: found.get(period.start, 0.0) for period in _finished(dataset, grain)}
    inside = [total for period, total in totals.items() if period.overlap(plant.period)]
    if not inside or fmean(inside) <= 0:
        return fault.sizes.usual
    needed = (fmean(totals.values()) + STANDS_OUT * pstdev(totals.values())) / fmean(inside)
    return float(min(max(math.ceil(needed), fault.sizes.usual), fault.sizes.most))


def _figures(dataset: Dataset, **asked: Any) -> list[dict[str, Any]]:
    query = bind(Query(metrics=(dataset.model.default_metric(),), **asked), dataset)
    return dataset.profile(dataset.compile(query)).records()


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
    # A hidden sum is part of an average, such as of the price, or is made of the others.
    sums = [name for name, metric in model.metrics.items() if metric.fact == model.main_fact and not metric.hidden]
    scaled = [name for metric in sums if (name := _column(model, metric))]
    for metric in sums:
        if (used := _columns(model, metric)) and not {*used} & {*scaled}:
            scaled.append(used[0])
    return ((name, column(name) * factor) for name in scaled)


def _repriced(model: SemanticModel, plant: Plant) -> Iterator[tuple[str, exp.Expr]]:
    revenue, discount = _column(model, "revenue"), _column(model, "discount")
    if revenue is None:  # worked out from a quantity and a price
        factors = _columns(model, "revenue")
        price = next((name for name in factors if name not in _columns(model, "units")), factors[0])
        yield price, column(price) * (1 - plant.size)
        return
    was, given = column(revenue), sql.or_zero(column(discount)) if discount and plant.kind == "discount" else None
    given_up = (was + given if given else was) * plant.size
    yield revenue, was - given_up
    if discount:
        yield discount, given + given_up if given else column(discount) * (1 - plant.size)
    margins = [name for name, metric in model.metrics.items() if name == "margin" or metric.parts.get("revenue") == 1]
    for name in {*margins, *filter(None, (model.metrics[name].if_negative for name in margins))}:
        if stored := _column(model, name):
            yield stored, column(stored) - given_up


def _columns(model: SemanticModel, metric: str) -> list[str]:
    """The columns behind a sum of the main table."""
    found = model.metrics.get(metric)
    if not (found and found.sum and found.fact == model.main_fact):
        return []
    return [node.name for node in formula(found.sum).find_all(exp.Column)]


def _column(model: SemanticModel, metric: str) -> str | None:
    """The column that a sum adds up as it stands, if it is that simple."""
    used = _columns(model, metric)
    return used[0] if used and isinstance(formula(model.metrics[metric].sum or ""), exp.Column) else None
