"""What an analyst checks in the rows before trusting a figure: its largest records, and what defines it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from sqlglot import exp

from analyst.analysis.sums import sums_of
from analyst.datasets.dataset import Dataset, per_dataset
from analyst.datasets.reader import Reader
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import group_by_first, select_from
from analyst.semantic.formulas import formula
from analyst.semantic.model import SemanticModel
from analyst.semantic.query import Query

LARGE_TABLE = 2_000_000  # rows; grouping more by their orders takes seconds, and hundreds of megabytes
FEW_MEMBERS = 12  # a dimension with more is no type or status
NEARLY_ALL = 0.95


@dataclass(frozen=True)
class Record:
    """One order, or one line."""

    day: date
    amount: float
    lines: int
    members: Mapping[str, str]  # those that all its lines share, with its order's number first


def is_large(dataset: Dataset, fact: str) -> bool:
    return dataset.row_count(fact) > LARGE_TABLE


def order_dimension(model: SemanticModel, fact: str) -> str | None:
    name = model.order_dimension
    return name if name and fact in model.dimensions[name].facts else None


def largest_records(reader: Reader, query: Query, limit: int, by_order: bool = True) -> list[Record]:
    """By the size of the query's first metric, a sum: whole orders where the table has them and is not large."""
    model, metric = reader.model, reader.model.metrics[query.metrics[0]]
    fact, order = metric.fact, order_dimension(model, metric.fact)
    own = model.dimensions_of(fact)
    telling = [name for name in (*(model.overview or own[:3]), "product", "customer") if name in own]
    names = list(dict.fromkeys([*filter(None, [order]), *telling]))
    day, amount = sql.bucket(model, fact, "day"), formula(metric.sum or "")
    members = [sql.member(model, fact, name) for name in names]
    is_grouped = bool(by_order and order) and not is_large(reader.dataset, fact)
    columns: list[exp.Expr] = [day, *members, amount, exp.convert(1)]
    if is_grouped:
        amount = exp.Sum(this=amount)
        columns = [day, members[0], *map(_if_shared, members[1:]), amount, exp.Count(this=exp.Star())]
    labels = ("day", *(f"its_{name}" for name in names), "amount", "lines")
    select = select_from(model, fact, list(map(sql.named, columns, labels)), query.but(grain="day"))
    if is_grouped:
        group_by_first(select, 2).where(sql.is_present(members[0].copy()), copy=False)
    size = exp.Ordered(this=exp.Abs(this=amount.copy()), desc=True, nulls_first=False)
    return [
        Record(day, float(amount), lines, {n: str(m) for n, m in zip(names, held, strict=True) if m is not None})
        for day, *held, amount, lines in reader.select(select.order_by(size, copy=False).limit(limit)).rows
        if amount
    ]


@per_dataset
def defining_dimensions(dataset: Dataset, metric: str) -> frozenset[str]:
    """Those that only say which rows a metric counts, as an invoice's type does for cancellations.

    The metric's formula reads them, or else it counts nearly every row of one member and no row of another.
    """
    model, part = dataset.model, dataset.model.metrics[sums_of(metric, dataset.model)[0]]
    value, names = formula(part.sum or part.distinct or ""), model.dimensions_of(part.fact)
    tested = {found.name for test in value.find_all(exp.Predicate) for found in test.find_all(exp.Column)}
    read = {n for n in names if any(c.name in tested for c in sql.member(model, part.fact, n).find_all(exp.Column))}
    counts = sql.operand(value).neq(0) if part.sum else sql.is_present(sql.operand(value))
    tallies = [exp.Count(this=exp.Star()), sql.only(exp.Count(this=exp.Star()), counts)]

    def tally(*keys: exp.Expr) -> list[tuple[int, int]]:
        select = select_from(model, part.fact, [*keys, *(one.copy() for one in tallies)], Query())
        return [(row[-2], row[-1]) for row in dataset.profile(group_by_first(select, len(keys))).rows]

    def picks_its_rows(name: str) -> bool:
        holders = [(rows, counted) for rows, counted in tally(sql.member(model, part.fact, name)) if counted]
        return len(holders) == 1 and holders[0][1] >= NEARLY_ALL * holders[0][0]

    [(rows, counted)] = tally()
    few = [name for name in names if counted < NEARLY_ALL * rows and dataset.member_count(name) <= FEW_MEMBERS + 1]
    return frozenset({*read, *filter(picks_its_rows, few)})


def _if_shared(member: exp.Expr) -> exp.Expr:
    least = exp.Min(this=member)
    return exp.Case().when(least.eq(exp.Max(this=member.copy())), least.copy())
