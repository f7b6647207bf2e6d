"""The rows of the data behind a figure: those that have its members, pass its conditions and fall on its days."""

import operator
from datetime import date
from functools import cache, lru_cache

from tests.language.naive import figures, results
from tests.language.naive.cells import BALANCES, ROWS, SPANS, Cell
from tests.language.naive.days import ALL, DAY, GRAINS, Days, bucket, buckets
from tests.language.naive.tree import PERIODS, Query, walk

LEFT_OUT = "left out"  # a row that has no place under a key
ANY = "any"  # in place of a member, while it is not yet known which there are
PRICES = {row["product"]: row["list_price"] for row in ROWS["catalogue"]}
SIGNS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne}
GOODS = {"product", "category"}


def near(value):
    """Sums of money are exact, though their floats are not."""
    return round(value, 6) if isinstance(value, float) else value


def member_of(row, key):
    match key:
        case "customer":
            return row["customer"] and (row["customer"], row["customer_id"])
        case "weekday":
            return row["day"].weekday()
        case "month_of_year":
            return row["day"].month
        case "hour":
            return row["date"].hour
    return bucket(row["day"], key) if key in GRAINS else row["order_id" if key == "order" else key]


@cache
def first_days(dimension):
    found = {}
    for row in sorted(ROWS["lines"], key=operator.itemgetter("day")):
        found.setdefault(member_of(row, dimension), row["day"])
    return found | {None: None}


def passes(row, condition, period, stretch):
    """`period` is the query's, and `stretch` the days of the figure."""
    match condition:
        case ("is" | "in" | "is not" | "not in" as link, dimension, *members):
            member = f"{row['day']:%A}" if dimension == "weekday" else row[dimension]
            return member not in members if "not" in link else member in members
        case ("contains", dimension, word):
            return word.lower() in (row[dimension] or "").lower()
        case ("date in", named):
            return PERIODS[named].holds(row["day"])
        case ("and" | "or" as link, *parts):
            return (all if link == "and" else any)(passes(row, part, period, stretch) for part in parts)
        case ("not", part):
            return not passes(row, part, period, stretch)
        case ("among", key, query):
            return member_of(row, key) in members_of(query, period)
        case ("has" | "has during", dimension, part, *named):
            return member_of(row, dimension) in holders(
                dimension, part, period, PERIODS[named[0]] if named else stretch
            )
        case ("new", dimension, *named):
            first, stretch = first_days(dimension)[member_of(row, dimension)], PERIODS[named[0]] if named else stretch
            return first is not None and (first == row["day"] if stretch == ALL else stretch.holds(first))
    sign, _, price = condition
    return PRICES.get(row["product"]) is not None and SIGNS[sign](PRICES[row["product"]], price)


@lru_cache(1000)
def members_of(query, period):
    around = Cell() if query.period else Cell().during(period, query)
    return {cell.row[0][1] for cell in results.picked(query, around)}


@lru_cache(1000)
def holders(dimension, condition, period, stretch):
    rows = (row for row in ROWS["lines"] if stretch.holds(row["day"]) and passes(row, condition, period, stretch))
    return {member_of(row, dimension) for row in rows} - {None}


def place_of(row, key, level, stretch):
    """The member of a key that a row belongs to."""
    around = level.around
    match key:
        case str():
            return member_of(row, key)
        case ("labels", *conditions):
            passed = (
                n for n, one in enumerate(conditions) if one == "else" or passes(row, one, around.period, stretch)
            )
            return next(passed, LEFT_OUT)
        case ("new_or_returning", dimension):
            is_new = passes(row, ("new", dimension), around.period, stretch)
            return LEFT_OUT if member_of(row, dimension) is None else int(not is_new)
        case ("cohort" | "age" as kind, dimension, grain):
            if (first := first_days(dimension)[member_of(row, dimension)]) is None:
                return LEFT_OUT
            return bucket(first, grain) if kind == "cohort" else len(buckets(Days(first, row["day"]), grain)) - 1
        case ("rfm", dimension) | (_, _, dimension, *_):
            return classes(key, around.where, around.period).get(member_of(row, dimension), LEFT_OUT)


@lru_cache(1000)
def classes(key, where, period):
    """Each member's band, class or segment."""
    if key[0] == "rfm":
        scores = tuple(("score", measure, ("within",)) for measure in ("last_date", "orders", "revenue"))
        cells = results.picked(Query(scores, (key[1],)), Cell(where=where).during(period))
        return {cell.row[0][1]: _segment(*(figures.figure(score, cell) for score in scores)) for cell in cells}
    kind, measure, dimension, *edges = key
    is_timeless = dimension == "order" and not any(part in ("new", "has") for part in walk(where))
    cells = results.picked(Query((measure,), (dimension,)), Cell(where=where).during(ALL if is_timeless else period))
    values = {cell.row[0][1]: figures.figure(measure, cell) for cell in cells}
    if kind == "abc":
        total, ranked = near(sum(values.values())), sorted(values, key=lambda member: (-values[member], member))
        edges, ahead = (80, 95), {member: sum(values[other] for other in ranked[:n]) for n, member in enumerate(ranked)}
        values = {member: 100 * ahead[member] / total for member in ranked if total}
    return {member: sum(near(value) >= edge for edge in edges) for member, value in values.items()}


def _segment(recency, frequency, spending):
    """Counted from the best."""
    return (0 if recency > 3 else 2 if recency == 3 else 4) + (frequency + spending < 7)


def at(cell, table):
    """A balance is the same at the end of any stretch of a series."""
    if table not in BALANCES:
        return cell
    return cell._replace(
        moves=tuple(m for m in cell.moves if not (m[2] and m[0] in ("to date", "trailing", "running")))
    )


def read(table, cell):
    """The rows of a table that a figure is made of."""
    stretch, rows = at(cell, table).days(SPANS[table]), ROWS[table]
    if table == "plans":
        end = min(stretch.last, SPANS[table].last)
        is_inside = stretch.first <= end + DAY and stretch.first <= SPANS[table].last
        rows = [row for row in rows if is_inside and row["day"] <= end < (row["ended"] or date.max)]
    elif table != "catalogue":
        rows = [row for row in rows if stretch.holds(row["day"])]
    if table == "stock_counts":
        rows = [row for row in rows if row["day"] == rows[-1]["day"]]
    for key, member, level in (*cell.outer, *((*pair, cell.level) for pair in cell.row)):
        if key not in GRAINS and member != ANY and (table != "catalogue" or key in GOODS):
            rows = [row for row in rows if place_of(row, key, level, stretch) == member]
    for condition, period in cell.where:
        rows = [row for row in rows if passes(row, condition, period, stretch)]
    return rows


def is_known(table, cell):
    """Whether a table has anything to say about a figure's days."""
    cell = at(cell, table)
    is_counted = table != "stock_counts" or any(cell.days(SPANS[table]).holds(row["day"]) for row in ROWS[table])
    return table == "catalogue" or (is_counted and cell.is_covered(table))
