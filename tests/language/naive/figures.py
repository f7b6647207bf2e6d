"""A measure's figure in one cell, from the words of the manual."""

import math
import operator
from datetime import date
from functools import lru_cache
from itertools import pairwise
from statistics import fmean

from tests.language.naive import reading, results
from tests.language.naive.cells import BALANCES, COUNTS, RATIOS, SPANS, SUMS, TABLE_OF, step_for
from tests.language.naive.days import ALL, FINISHED, GRAINS, Days, bucket, length, step_of
from tests.language.naive.tree import AMONG_ROWS, PERIODS, TO_DATE, Query, key_name

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
PAIRS = (*ARITHMETIC, "percent", "of size")
COMPARISONS = ("previous", "year_earlier", "earlier", "change", "growth", "cagr")
OF_CUSTOMERS = ("retention", "churn", "nrr", "lifetime_value", "days_between", "attach")


def can_be_compared(measure):
    """Whether `against` applies to it: not to a date, nor to a comparison."""
    if measure[0] in (*ARITHMETIC, "where", "during", "overall"):
        return all(
            can_be_compared(part)
            for part in measure[1 : 3 if measure[0] in ARITHMETIC else 2]
            if isinstance(part, tuple)
        )
    return measure not in ("first_date", "last_date") and measure[0] not in COMPARISONS


def plainly(measure):
    """The same thing in fewer kinds of measure."""
    match measure:
        case ("share", inner, within):
            return ("percent", inner, ("overall", inner, within))
        case ("share_of", inner, condition):
            return ("percent", ("where", inner, condition), inner)
        case ("previous" | "year_earlier" as shift, inner):
            return plainly(("earlier", inner, shift))
        case (kind, ("during", inner, period), *details) if kind in (*COMPARISONS, *TO_DATE) and period != "all":
            return ("during", (kind, inner, *details), period)
        case ("change", inner, shift):
            return ("-", inner, ("earlier", inner, shift))
        case ("growth", inner, shift):
            return ("of size", ("change", inner, shift), ("earlier", inner, shift))
        case ("run_rate", inner):
            return ("over", inner, "year")
        case ("per", inner, key):
            name = inner[1] if inner[0] == "where" else inner
            if key not in GRAINS or name in RATIOS or TABLE_OF[name] in BALANCES:
                return ("mean", Query((inner,), (key,)))
            return ("over", ("sum", Query((inner,), (key,))) if name in COUNTS else inner, key)
    return RATIOS.get(measure, measure)


def moved(measure, cell):
    """The cell in which it takes the figure of its inner measure. None if it is not of such a kind."""
    match measure:
        case ("where", _, condition):
            return cell.under(condition)
        case ("during", inner, period):
            return cell.during(PERIODS[period], inner)
        case ("overall", _, (_, *within)):
            return cell._replace(row=tuple(pair for pair in cell.row if key_name(pair[0]) in within))
        case ("earlier", _, shift):
            return cell.earlier(shift)
        case ("trailing", _, count, unit):
            return cell.moved("trailing", step_of(unit, count))
        case ("running", _):
            return cell.moved("running") if cell.grain else cell
        case (kind, _) if kind in TO_DATE:
            return cell.moved("to date", TO_DATE[kind])
    return None


def with_gaps(kind, query):
    """A period with no rows counts as zero in a mean, and is not counted by count."""
    if kind in ("count", "sum", "max"):
        return query
    return query._replace(by=tuple(("every", key) if key in GRAINS else key for key in query.by))


def parts_of(measure, cell, makes_rows=True):
    """Each table and inner query that it reads, in which cell, and whether its rows give the result rows."""
    match measure := plainly(measure):
        case name if name in TABLE_OF:
            yield TABLE_OF[name], cell, makes_rows
        case (kind, *sides) if kind in PAIRS:
            yield from (part for side in sides for part in parts_of(side, cell, makes_rows))
        case ("cagr", inner, shift):
            yield from parts_of(("change", inner, shift), cell, makes_rows)
        case (kind, *_, Query() as query):
            yield with_gaps(kind, query), cell, makes_rows
        case ("attach", first, _):
            yield "lines", cell.under(first), makes_rows
        case (kind, *details) if kind in OF_CUSTOMERS:
            cells = [cell, cell.earlier(details[-1], kind != "nrr")] if kind in OF_CUSTOMERS[:3] else [cell]
            yield from ((Query(("rows",), ("customer",)), at, makes_rows) for at in cells)
        case (kind, inner, *details):
            is_apart = kind == "overall" or (kind == "during" and (details == ["all"] or cell.grain))
            yield from parts_of(inner, moved(measure, cell) or cell, makes_rows and not is_apart)


def tables_in(measure):
    match plainly(measure):
        case name if name in TABLE_OF:
            return [TABLE_OF[name]]
        case (*_, Query() as query):
            return [table for inner in results.measures_of(query) for table in tables_in(inner)]
        case (kind, *_) if kind in OF_CUSTOMERS:
            return ["lines"]
        case (kind, *parts):
            return [table for part in parts[: 2 if kind in PAIRS else 1] for table in tables_in(part)]
    return []


@lru_cache(20_000)
def figure(measure, cell):
    match measure := plainly(measure):
        case int() | float():
            return measure
        case name if name in TABLE_OF:
            return (
                _of_rows(name, reading.read(TABLE_OF[name], cell)) if reading.is_known(TABLE_OF[name], cell) else None
            )
        case (sign, left, right) if sign in PAIRS:
            return arithmetic(figure(left, cell), sign, figure(right, cell))
        case ("over", inner, unit):
            return arithmetic(figure(inner, cell), "/", _length(cell, unit, SPANS[tables_in(inner)[0]]))
        case ("moving", inner, count):
            rewound = (cell._replace(moves=(("rewind", back, cell.grain), *cell.moves)) for back in range(count))
            values = [figure(inner, at) for at in rewound]
            return None if None in values else fmean(values)
        case ("cagr", inner, shift):
            now, then, years = (
                figure(inner, cell),
                figure(inner, cell.earlier(shift)),
                step_for(shift, cell.whole, None).months / 12,
            )
            return None if None in (now, then) or now < 0 or then <= 0 else 100 * ((now / then) ** (1 / years) - 1)
        case (kind, inner, (_, *within)) if kind in AMONG_ROWS:
            return _among_rows(kind, inner, cell, within)
        case (kind, *details, Query() as query):
            return _over_rows(kind, with_gaps(kind, query), cell, *details) if _is_known(query, cell) else None
        case (kind, *_) if kind in OF_CUSTOMERS:
            is_known = all(reading.is_known("lines", at) for _, at, _ in parts_of(measure, cell))
            return _about_customers(measure, cell) if is_known else None
    return figure(measure[1], moved(measure, cell))


def _of_rows(name, rows):
    if name in SUMS:
        return reading.near(sum(row[SUMS[name][1]] or 0 for row in rows))
    if name in COUNTS:
        return len({row[COUNTS[name][1]] for row in rows} - {None})
    if name == "list_price":
        return _mean([row["list_price"] for row in rows])
    if name in ("first_date", "last_date"):
        return (min if name == "first_date" else max)((row["day"] for row in rows), default=None)
    return len(rows)


def _mean(values):
    present = [value for value in values if value is not None]
    return fmean(present) if present else None


def arithmetic(left, sign, right):
    if left is None or right is None or (sign not in "+-*" and not reading.near(right)):
        return None
    if isinstance(left, date):
        return (left - right).days
    if sign in ARITHMETIC:
        return ARITHMETIC[sign](left, right)
    return 100 * left / (abs(right) if sign == "of size" else right)


def _length(cell, unit, span):
    """Of the days that the data covers. A finished period counts whole, as does the last month in a monthly average."""
    counted = Days(span.first, bucket(span.last, "month").last) if unit == "month" else span
    stretch = cell.days(counted)
    if unit == "day" or cell.grain or stretch.cut_to(span).size < FINISHED * stretch.size:
        stretch = stretch.cut_to(counted)
    cycles = {"month_of_year", *["weekday"] * (unit == "day")}
    days = results.passing([{"day": day} for day in stretch.each()], cell, {"date", *cycles})
    return length([day["day"] for day in days], unit)


def _about_customers(measure, cell):
    def spent(cell):
        found = {}
        for row in reading.read("lines", cell):
            found[row["customer_id"]] = reading.near(found.get(row["customer_id"], 0) + (row["revenue"] or 0))
        return {customer: amount for customer, amount in found.items() if customer}

    now = spent(cell)
    match measure:
        case ("retention" | "churn" as kind, _, shift):
            before = spent(cell.earlier(shift, is_whole=True)).keys()
            return arithmetic(len(before & now if kind == "retention" else before - now), "percent", len(before))
        case ("nrr", _, _, shift):
            paying = {customer: amount for customer, amount in spent(cell.earlier(shift)).items() if amount > 0}
            return arithmetic(sum(now.get(customer, 0) for customer in paying), "percent", sum(paying.values()))
        case ("lifetime_value", *_):
            ever = spent(cell._replace(outer=(*cell.outer, ("customer", reading.ANY, None))).during(ALL))
            return _mean([ever.get(customer, 0) for customer in now])
        case ("attach", first, second):
            orders = {row["order_id"] for row in reading.read("lines", cell.under(first))}
            both = orders & reading.holders("order", second, cell.period, cell.days(SPANS["lines"]))
            return arithmetic(len(both), "percent", len(orders))
    rows = (row for row in reading.read("lines", cell) if row["customer"])
    orders = sorted({(row["customer_id"], row["day"], row["order_id"]) for row in rows})
    return _mean([(later[1] - earlier[1]).days for earlier, later in pairwise(orders) if earlier[0] == later[0]])


def _among_rows(kind, measure, cell, within):
    rows = (row for row in cell.level.rows if results.part(row, within) == results.part(cell.row, within))
    in_order = results.ranked([cell._replace(row=row) for row in rows], measure, is_descending=True)
    values, own = [figure(measure, peer) for peer in in_order], reading.near(figure(measure, cell))
    if kind == "average" or own is None:
        return _mean(values) if kind == "average" else None
    if kind == "rank":
        return 1 + sum(reading.near(value) > own for value in values)
    if kind == "score":
        return 1 + 5 * sum(reading.near(value) < own for value in values) // len(values)
    return arithmetic(sum(values[: in_order.index(cell) + 1]), "percent", sum(values))


def _is_known(query, cell):
    """A figure over a query is blank where any figure in it would be for want of days."""
    level = results.level_of(query, cell)
    if any(key in GRAINS for key in level.keys):
        return cell.is_covered(next(iter(results.dated_tables(query)), "lines"))
    parts = (part for measure in results.measures_of(query) for part in parts_of(measure, level.cell(())))
    return all(_is_known(what, at) if isinstance(what, Query) else reading.is_known(what, at) for what, at, _ in parts)


def _over_rows(kind, query, cell, percent=50):
    cells = results.picked(query, cell)
    if kind == "count":
        return len(cells)
    values = sorted(value for each in cells if (value := figure(query.columns[0], each)) is not None)
    if kind in ("sum", "mean") or not values:
        return sum(values) if kind == "sum" else _mean(values)
    place = (len(values) - 1) * {"min": 0, "max": 100}.get(kind, percent) / 100
    low, high = values[math.floor(place)], values[math.ceil(place)]
    return low + (high - low) * (place % 1)
