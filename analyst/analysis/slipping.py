"""Regular accounts that are buying less, or have stopped."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from sqlglot import exp

from analyst.analysis.coverage import last_complete, stops_affecting
from analyst.datasets.binding import require_covered
from analyst.datasets.dataset import Dataset
from analyst.datasets.reader import Reader
from analyst.engines.base import Record
from analyst.errors import NotInData
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import facts_of, select_from
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import DAY, Period
from analyst.semantic.query import Query

Status = Literal["stopped", "slipping"]

RECENT_MONTHS = 6
USUAL_MONTHS = 12
REGULAR_DAYS = 3  # an account that ordered on fewer days has no habit to break
SLIPPING_BELOW = 0.7  # of its usual rate
GAPS_MISSED = 2  # silence is only a stop once it outlasts this many of the account's usual gaps


@dataclass(frozen=True)
class Account:
    keys: tuple[str, ...]
    salesperson: str | None
    usual: float  # its earlier rate, over as many days as the recent period has
    recent: float
    last_day: date  # in all the data, so after the recent period for one that came back
    has_stopped: bool

    @property
    def status(self) -> Status:
        return "stopped" if self.has_stopped else "slipping"

    @property
    def at_stake(self) -> float:
        return self.usual - self.recent


@dataclass(frozen=True)
class Slipping:
    accounts: list[Account]  # the most at stake first
    regulars: int  # how many were looked at
    recent: Period
    usual: Period


def slipping(query: Query, only: Status | None, reader: Reader) -> Slipping:
    """Regular accounts whose recent figure is well under their usual rate."""
    model, metric = reader.model, query.metrics[0]
    fact = model.metrics[metric].fact
    recent, usual = _periods(query, reader.dataset)
    day, in_usual = sql.bucket(model, fact, "day"), sql.during(model, fact, usual)
    since = reader.dataset.span(fact).start  # one who left early in the usual period showed its habit before it
    figures = {
        "earlier": sql.measure(model, metric, in_usual),
        "recent": sql.measure(model, metric, sql.during(model, fact, recent)),
        "order_days": sql.count_distinct(day.copy(), sql.during(model, fact, Period(since, usual.end))),
        "first_day": exp.Min(this=day.copy()),
        "last_day": sql.only(exp.Max(this=day.copy()), sql.during(model, fact, Period(since, recent.end))),
        "latest_day": exp.Max(this=day.copy()),
    }
    if has_salesperson(query, model):
        figures["salesperson"] = exp.ArgMax(this=sql.member(model, fact, "salesperson"), expression=day.copy())
    select = _select_by_member(query.but(period=None), model, figures)
    select.having(exp.GTE(this=figures["last_day"].copy(), expression=sql.day(usual.start)), copy=False)
    select.having(exp.GTE(this=figures["order_days"].copy(), expression=exp.Literal.number(REGULAR_DAYS)), copy=False)
    records = reader.select(select).records()
    found = (_account(record, query, recent, usual) for record in records)
    accounts = [account for account in found if account and only in (None, account.status)]
    accounts.sort(key=lambda account: (-account.at_stake, account.keys))
    return Slipping(accounts, len(records), recent, usual)


def has_salesperson(query: Query, model: SemanticModel) -> bool:
    return "salesperson" in model.dimensions_of(facts_of(query, model)[0]) and "salesperson" not in query.splits


def _account(record: Record, query: Query, recent: Period, usual: Period) -> Account | None:
    rate = (record["earlier"] or 0) * recent.days / usual.days
    now, last_day = record["recent"] or 0, record["last_day"]
    if rate <= 0 or now >= SLIPPING_BELOW * rate:
        return None
    is_silent = last_day < recent.start
    usual_gap = (last_day - record["first_day"]).days / (record["order_days"] - 1)
    if is_silent and (recent.end - last_day).days <= GAPS_MISSED * usual_gap:
        return None
    if is_silent and record["latest_day"] > last_day and not query.period:
        return None  # it has ordered since the cut, so it has not stopped today
    keys = tuple(str(record[name]) for name in query.splits)
    return Account(keys, record.get("salesperson"), rate, now, record["latest_day"], is_silent)


def _periods(query: Query, dataset: Dataset) -> tuple[Period, Period]:
    """The recent period ends before any feed stops, so that no account is blamed for missing data."""
    fact = facts_of(query, dataset.model)[0]
    span = dataset.span(fact)
    end = last_complete(dataset, "month").end if stops_affecting(query, dataset) else span.end
    if query.period:
        require_covered(query.period, fact, dataset)
        recent = query.period.overlap(Period(span.start, end))
    else:
        months = max(1, min(RECENT_MONTHS, (end - span.start).days // 90))
        recent = Period(Period(end + DAY, end + DAY).shift_months(-months).start, end)
    if recent is None:
        raise NotInData("complete orders for that period", f"They are complete up to {Period(end, end).label}.")
    start = max(span.start, recent.shift_months(-USUAL_MONTHS).start)
    if (recent.start - start).days < min(recent.days, 90):
        raise NotInData(f"enough orders before {recent.label} to know what is usual", f"It covers {span.label}.")
    return recent, Period(start, recent.start - DAY)


def _select_by_member(query: Query, model: SemanticModel, figures: dict[str, exp.Expr]) -> exp.Select:
    """Some figures for each member of the query's split, but for the blank one."""
    fact = facts_of(query, model)[0]
    keys = [sql.named(sql.member(model, fact, name), name) for name in query.splits]
    select = select_from(model, fact, [*keys, *(sql.named(value, name) for name, value in figures.items())], query)
    select.where(sql.is_present(sql.member(model, fact, query.splits[0])), copy=False)
    return sql.group_by_first(select, len(keys))
