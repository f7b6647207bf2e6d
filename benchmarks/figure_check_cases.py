"""Real results for the figure check's benchmark, each with the figures that an answer may quote, worked out here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from analyst import Analyst
from analyst.answers.answer import Answer
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import Period

DATA = {
    "retailer": (("2024", "2025"), ("region", "category", "channel", "product"), "customer"),
    "adventureworks": (("2023", "2024"), ("territory", "category", "subcategory", "product"), "customer_id"),
}
METRICS = {"revenue": "money", "units": "count", "cost": "money"}
TALLIES = {  # what is counted, by what, and how
    "retailer": [
        ("orders", "channel", "select channel, count(distinct order_id) as order_count from sales"),
        ("stock-outs", "region", "select region, sum(stock_outs) as n from operations"),
    ],
    "adventureworks": [
        (
            "orders",
            "reason",
            "select r.Name as reason, count(*) as order_count "
            "from SalesOrderHeaderSalesReason join SalesReason r using (SalesReasonID)",
        ),
        (
            "purchase orders",
            "ship method",
            "select m.Name, count(*) from PurchaseOrderHeader join ShipMethod m using (ShipMethodID)",
        ),
    ],
}


@dataclass(frozen=True)
class Amount:
    value: float
    unit: str  # money, count, percent, signed (a percentage with its sign), points or times


@dataclass(frozen=True, eq=False)
class Case:
    shape: str
    question: str
    result: Answer
    slots: dict[str, Any]  # text, an Amount or a Period
    members: tuple[str, ...] = ()
    has_risen: bool = True


def cases(name: str) -> Iterator[Case]:
    analyst, (years, dimensions, customer) = Analyst(name, "builtin"), DATA[name]
    for metric in METRICS:
        for number, dimension in enumerate(dimensions):
            yield from rankings(analyst, metric, dimension, years[number % 2])
        yield from changes(analyst, metric, years[1])
        yield from trends(analyst, metric, years[1])
        yield from growths(analyst, metric, dimensions[0], years)
        yield from singles(analyst, metric, dimensions[0], years[1])
    for year, dimension in zip(years, dimensions, strict=False):
        yield repeaters(analyst, customer, year)
        yield from profiles(analyst, dimension, year)
        yield from rates(analyst, dimension, years)
    for what, kind, sql in TALLIES[name]:
        result = analyst.call("run_sql", query=f"{sql} group by 1 order by 2 desc")
        slots, members = ranked(result, "count", what, kind)
        yield Case("tally", f"How many {what} are there for each {kind}?", result, slots, members)


def rankings(analyst: Analyst, metric: str, dimension: str, year: str) -> Iterator[Case]:
    sql = f"select {dimension}, sum({metric}) as total_{metric} from sales where year(date) = {year} group by 1"
    governed = analyst.call("query_metric", metrics=metric, splits=dimension, period=year)
    for result in (analyst.call("run_sql", query=f"{sql} order by 2 desc"), governed):
        slots, members = ranked(result, METRICS[metric], metric, dimension)
        question = f"What was {metric} by {dimension} in {year}?"
        yield Case("ranking", question, result, slots | {"p1": parse_period(year)}, members)


def ranked(result: Answer, unit: str, what: str, kind: str) -> tuple[dict[str, Any], tuple[str, ...]]:
    names, values = zip(*(row[:2] for row in result.tables[0].rows), strict=True)
    total = sum(values)
    amounts = {"v1": values[0], "v2": values[1], "v3": values[2], "vn": values[-1], "total": total}
    amounts |= {"gap": values[0] - values[1], "sum2": sum(values[:2]), "sum3": sum(values[:3])}
    slots = {key: Amount(value, unit) for key, value in (amounts | {"mean": total / len(values)}).items()}
    slots |= {f"share{n}": Amount(100 * sum(values[:n]) / total, "percent") for n in (1, 2, 3)}
    slots |= {"own2": Amount(100 * values[1] / total, "percent"), "times": Amount(values[0] / values[-1], "times")}
    slots |= {"lead": Amount(100 * values[0] / values[1] - 100, "percent"), "count": Amount(len(names), "count")}
    slots |= {"m1": names[0], "m2": names[1], "m3": names[2], "mn": names[-1]}
    return slots | {"what": what, "kind": kind, "kinds": re.sub("ys$", "ies", f"{kind}s")}, names


def changes(analyst: Analyst, metric: str, year: str) -> Iterator[Case]:
    for grain, code in (("year", year), ("quarter", f"{year}-Q1"), ("month", f"{year}-06")):
        later = parse_period(code)
        earlier = later.shift(-1)
        sql = f"select date_trunc('{grain}', date) as {grain}, sum({metric}) as {metric} from sales "
        sql += f"where date between '{earlier.start}' and '{later.end}' group by 1 order by 1"
        free = analyst.call("run_sql", query=sql)
        before, after = (row[1] for row in free.tables[0].rows)
        for result in (free, analyst.call("compare_periods", metrics=metric, period=code)):
            slots = change(metric, before, after, earlier, later)
            yield Case("change", f"How did {metric} change in {later.label}?", result, slots, (), after > before)


def change(metric: str, before: float, after: float, earlier: Period, later: Period) -> dict[str, Any]:
    percent, unit = 100 * (after - before) / before, METRICS[metric]
    slots = {"v0": Amount(before, unit), "v1": Amount(after, unit), "diff": Amount(abs(after - before), unit)}
    slots |= {"pct": Amount(abs(percent), "percent"), "signed": Amount(percent, "signed")}
    return slots | {"what": metric, "p0": earlier, "p1": later}


def trends(analyst: Analyst, metric: str, year: str) -> Iterator[Case]:
    sql = f"select strftime(date, '%Y-%m') as month, sum({metric}) as {metric} from sales "
    sql += f"where date >= '{year}-01-01' and date < '{int(year) + 1}-01-01' group by 1 order by 1"
    governed = analyst.call("query_metric", metrics=metric, grain="month", period=year)
    for result in (analyst.call("run_sql", query=sql), governed):
        rows = [(parse_period(code), value) for code, value in result.tables[0].rows]
        low, *_, high = sorted(rows, key=lambda row: row[1])
        picks = {"high": high, "low": low, "first": rows[0], "prev": rows[-2], "last": rows[-1]}
        total, before, after = sum(value for _, value in rows), rows[-2][1], rows[-1][1]
        amounts = {f"v{key}": value for key, (_, value) in picks.items()}
        amounts |= {"total": total, "mean": total / len(rows), "swing": high[1] - low[1]}
        slots = {key: period for key, (period, _) in picks.items()} | {"what": metric, "p1": parse_period(year)}
        slots |= {key: Amount(value, METRICS[metric]) for key, value in amounts.items()}
        slots |= {"pct": Amount(abs(100 * after / before - 100), "percent")}
        slots |= {"sharehigh": Amount(100 * high[1] / total, "percent")}
        yield Case("trend", f"Show {metric} by month in {year}", result, slots, (), after > before)


def growths(analyst: Analyst, metric: str, dimension: str, years: tuple[str, str]) -> Iterator[Case]:
    sums = ", ".join(f"sum({metric}) filter (year(date) = {year}) as {metric}_{year}" for year in years)
    free = analyst.call("run_sql", query=f"select {dimension}, {sums} from sales group by 1 order by 1")
    question, unit = f"How did {metric} change by {dimension} in {years[1]}?", METRICS[metric]
    for result in (free, analyst.call("compare_periods", metrics=metric, splits=dimension, period=years[1])):
        rows = result.tables[0].rows
        members = tuple(row[0] for row in rows)
        for (name, before, after, *_), other in pairwise(rows[:4]):
            slots = change(metric, before, after, *map(parse_period, years))
            slots |= {"m1": name, "m2": other[0], "w1": Amount(other[2], unit)}
            yield Case("growth", question, result, slots, members, after > before)
        first, second, *_, last = sorted(rows, key=lambda row: -row[2] / row[1])
        slots = change(metric, *first[1:3], *map(parse_period, years)) | {"kind": dimension}
        for place, (name, before, after, *_) in {"1": first, "2": second, "n": last}.items():
            slots |= {f"m{place}": name, f"g{place}": Amount(100 * after / before - 100, "signed")}
        slots |= {"w0": Amount(second[1], unit), "w1": Amount(second[2], unit)}
        yield Case("league", question, result, slots, members)


def singles(analyst: Analyst, metric: str, dimension: str, year: str) -> Iterator[Case]:
    members = tuple(analyst.dataset.members(dimension))
    sql = f"select sum({metric}) as total, count(distinct order_id) as num_orders from sales "
    free = analyst.call("run_sql", query=f"{sql}where {dimension} = '{members[1]}' and year(date) = {year}")
    [(amount, orders)] = free.tables[0].rows
    slots = {"v1": Amount(amount, METRICS[metric]), "n1": Amount(orders, "count")}
    slots |= {"what": metric, "m1": members[1], "p1": parse_period(year)}
    governed = analyst.call("query_metric", metrics=[metric, "orders"], filters={dimension: members[1]}, period=year)
    for result in (free, governed):
        yield Case("single", f"What were {metric} and orders for {members[1]} in {year}?", result, slots, members)


def profiles(analyst: Analyst, dimension: str, year: str) -> Iterator[Case]:
    sql = f"select {dimension}, sum(revenue) as revenue, count(distinct order_id) as orders, "
    sql += f"100.0 * sum(margin) / sum(revenue) as margin_pct from sales where year(date) = {year} group by 1"
    free = analyst.call("run_sql", query=f"{sql} order by 2 desc")
    rows, slots = free.tables[0].rows, {"kind": dimension, "p1": parse_period(year)}
    for place, (name, revenue, orders, margin) in enumerate(rows[:2], 1):
        slots |= {f"m{place}": name, f"v{place}": Amount(revenue, "money")}
        slots |= {f"n{place}": Amount(orders, "count"), f"r{place}": Amount(margin, "percent")}
    governed = analyst.call("query_metric", metrics=["revenue", "orders", "margin_pct"], splits=dimension, period=year)
    for result in (free, governed):
        yield Case("profile", f"How did each {dimension} do in {year}?", result, slots, tuple(row[0] for row in rows))


def rates(analyst: Analyst, dimension: str, years: tuple[str, str]) -> Iterator[Case]:
    members, (earlier, later) = tuple(analyst.dataset.members(dimension)), map(parse_period, years)
    sql = "select year(date) as year, sum(margin) / sum(revenue) as margin_rate from sales "
    sql += f"where {dimension} = '{members[0]}' and year(date) in ({', '.join(years)}) group by 1 order by 1"
    free = analyst.call("run_sql", query=sql)
    before, after = (100 * row[1] for row in free.tables[0].rows)
    slots = {"v0": Amount(before, "percent"), "v1": Amount(after, "percent"), "m1": members[0]}
    slots |= {"points": Amount(abs(after - before), "points"), "p0": earlier, "p1": later}
    governed = analyst.call("compare_periods", metrics="margin_pct", filters={dimension: members[0]}, period=years[1])
    for result in (free, governed):
        yield Case("rate", f"How did margin % change for {members[0]}?", result, slots, members, after > before)


def repeaters(analyst: Analyst, customer: str, year: str) -> Case:
    orders = f"select count(distinct order_id) as n from sales where year(date) = {year} group by {customer}"
    sql = f"select count(*) filter (n > 1) as repeat_customers, count(*) as customers from ({orders})"
    result = analyst.call("run_sql", query=sql)
    [(part, whole)] = result.tables[0].rows
    slots = {key: Amount(n, "count") for key, n in {"part": part, "whole": whole, "rest": whole - part}.items()}
    slots |= {"share": Amount(100 * part / whole, "percent"), "p1": parse_period(year)}
    return Case("part", f"How many customers ordered more than once in {year}?", result, slots)
