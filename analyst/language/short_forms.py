"""What growth, retention, bands and the other short forms come down to, in the nodes that the compiler knows."""

from itertools import pairwise
from typing import Any, Protocol

from analyst.errors import BadCall, NotInData
from analyst.language.measures import HUNDRED, adds_up, counts_members, has_parts, metrics_in, unit_of
from analyst.language.tree import (
    ALL_TIME,
    Aggregate,
    AmongRows,
    And,
    Arithmetic,
    Bands,
    Compare,
    Condition,
    Constant,
    Dimension,
    Has,
    Keep,
    Labels,
    Length,
    Measure,
    Members,
    Name,
    New,
    Not,
    Query,
    Scoped,
    Shift,
    Shifted,
    Tally,
    Time,
)
from analyst.semantic.formatting import Formatter, capitalised
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Period, months_between
from analyst.semantic.query import BLANK

ROWS = Tally("rows")
REST = "else"  # as the last argument of `labels`
ABC_EDGES = (80, 95)
# Ten times the recency score, plus the mean of the scores for orders and for spending.
RFM_EDGES = (13.5, 20, 23.5, 30, 33.5, 40, 43.5, 50, 53.5)
RFM_SEGMENTS = (*("Lost", "At risk") * 2, "Need attention", "Loyal", *("Promising", "Champions") * 2)


class Context(Protocol):
    """What an expansion may ask about the place where it stands."""

    @property
    def model(self) -> SemanticModel: ...

    @property
    def period(self) -> Period | None: ...

    def expanded(self, node: Any) -> Any: ...

    def words(self, condition: Condition) -> str: ...


def change(_: Context, measure: Measure, shift: Shift) -> Measure:
    return Arithmetic(measure, "-", Shifted(measure, shift))


def growth(context: Context, measure: Measure, shift: Shift) -> Measure:
    """Over the size of the base, so that a smaller loss is a rise."""
    if unit_of(context.expanded(measure), context.model) in ("percent", "points"):
        raise BadCall("A percentage changes in points.", "Ask for its change, not its growth.")
    return Arithmetic(change(context, measure, shift), "~", Shifted(measure, shift))


def cagr(context: Context, measure: Measure, shift: Shift) -> Measure:
    years = 1.0
    if isinstance(shift, Period) and context.period:
        years = months_between(shift.start, context.period.start) / 12
    if years < 1 or shift == "previous":
        raise BadCall(
            "A compound rate needs a period at least a year earlier.", "Write cagr(revenue, 2022) during 2024."
        )
    # Each side has its own root, so that a loss on either gives a blank.
    later, earlier = (Arithmetic(side, "^", Constant(1 / years)) for side in (measure, Shifted(measure, shift)))
    yearly = Arithmetic(later, "/", earlier)
    return Arithmetic(Arithmetic(yearly, "-", Constant(1)), "%", Constant(1))


def with_parts(context: Context, measure: Measure) -> Measure:
    """The measure, if it is made of parts."""
    inner = context.expanded(measure)
    if not has_parts(inner, context.model):
        raise BadCall("A rate or an average has no shares.", "Take the share of a sum or a count.")
    return measure


def per(context: Context, measure: Measure, key: Dimension | Time) -> Measure:
    model, inner, each = context.model, context.expanded(measure), Query((measure,), (key,))
    metrics = metrics_in(inner, model)
    if isinstance(key, Dimension) or any(model.metrics[name].is_balance for name in metrics):
        return Aggregate("mean", each)
    is_weekly = any(key.grain == "week" == model.facts[model.metrics[name].fact].resolution for name in metrics)
    if is_weekly and has_parts(inner, model):  # a month holds four or five weekly rows, whatever its days
        return Arithmetic(Aggregate("sum", each), "/", Aggregate("count", each))
    if adds_up(inner, model):
        return Arithmetic(measure, "/", Length(key.grain))
    if counts_members(inner, model):  # a customer of two months counts in both
        return Arithmetic(Aggregate("sum", each), "/", Length(key.grain))
    return Aggregate("mean", each)


def run_rate(context: Context, measure: Measure) -> Measure:
    if not adds_up(context.expanded(measure), context.model):
        raise BadCall("A run rate needs a figure that adds up over time, such as a sum of money.")
    return Arithmetic(measure, "/", Length("year"))


def _is_positive(measure: Measure) -> Compare:
    return Compare(measure, ">", Constant(0))


def retention(_: Context, dimension: str, shift: Shift) -> Measure:
    by, before = (Dimension(dimension),), Shifted(ROWS, shift, is_whole=True)
    kept = Aggregate("count", Query((), by, then=(Keep(And((_is_positive(before), _is_positive(ROWS)))),)))
    return Arithmetic(kept, "%", Shifted(Aggregate("count", Query((), by)), shift, is_whole=True))


def churn(context: Context, dimension: str, shift: Shift) -> Measure:
    return Arithmetic(HUNDRED, "-", retention(context, dimension, shift))


def net_retention(_: Context, measure: Measure, dimension: str, shift: Shift) -> Measure:
    then = (Keep(_is_positive(Shifted(measure, shift))),)
    now, before = (
        Aggregate("sum", Query((side,), (Dimension(dimension),), then=then))
        for side in (measure, Shifted(measure, shift))
    )
    return Arithmetic(now, "%", before)


def lifetime_value(_: Context, measure: Measure, dimension: str) -> Measure:
    return Aggregate("mean", Query((Scoped(measure, period=ALL_TIME),), (Dimension(dimension),)))


def _orders(model: SemanticModel) -> Measure:
    return Name("orders") if "orders" in model.metrics else ROWS


def days_between(context: Context, dimension: str) -> Measure:
    active = Arithmetic(Tally("last_date"), "-", Tally("first_date"))
    gaps = Arithmetic(_orders(context.model), "-", Constant(1))
    days, count = (Aggregate("sum", Query((part,), (Dimension(dimension),))) for part in (active, gaps))
    return Arithmetic(days, "/", count)


def attach(context: Context, first: Condition, second: Condition) -> Measure:
    if (order := context.model.order_dimension) is None:
        raise NotInData("order numbers", "To answer that, it would need the order that each row belongs to.")
    return Arithmetic(Scoped(Name("orders"), And((first, Has(order, second)))), "%", Scoped(Name("orders"), first))


def bands(context: Context, measure: Measure, dimension: str, edges: tuple[float, ...]) -> Bands:
    if not edges or any(low >= high for low, high in pairwise(edges)):
        raise BadCall("The edges of bands must be numbers that rise.")
    inner = context.expanded(measure)
    unit = unit_of(inner, context.model)
    is_whole = unit == "count" and not isinstance(inner, Arithmetic) and all(edge == int(edge) for edge in edges)

    def size(value: float) -> str:
        return Formatter(context.model.currency).plain(value, unit)

    def between(low: float, high: float) -> str:
        if not is_whole:
            return f"{size(low)} to under {size(high)}"
        return size(low) if high == low + 1 else f"{size(low)} to {size(high - 1)}"

    lowest = f"Up to {size(edges[0] - 1)}" if is_whole else f"Under {size(edges[0])}"
    labels = (lowest, *(between(*pair) for pair in pairwise(edges)), f"{size(edges[-1])} or more")
    # An order has one size, so an earlier period's orders have their bands too.
    period = ALL_TIME if dimension == context.model.order_dimension else None
    return Bands("band", Query((measure,), (Dimension(dimension),), period=period), edges, labels)


def abc(_: Context, measure: Measure, dimension: str) -> Bands:
    """By the share that larger members had already made, so that the one which crosses 80% is still an A."""
    own_share = Arithmetic(measure, "%", AmongRows("total", measure))
    before = Arithmetic(AmongRows("pareto", measure), "-", own_share)
    return Bands("class", Query((before,), (Dimension(dimension),)), ABC_EDGES, ("A", "B", "C"))


def rfm(context: Context, dimension: str) -> Bands:
    figures = (Tally("last_date"), _orders(context.model), Name(context.model.default_metric()))
    recency, frequency, spending = (AmongRows("score", figure) for figure in figures)
    worth = Arithmetic(Arithmetic(frequency, "+", spending), "/", Constant(2))
    code = Arithmetic(Arithmetic(recency, "*", Constant(10)), "+", worth)
    return Bands("segment", Query((code,), (Dimension(dimension),)), RFM_EDGES, RFM_SEGMENTS)


def labels(context: Context, listed: tuple[Any, ...]) -> Labels:
    conditions = tuple(condition for condition in listed if condition != REST)
    labels = [capitalised(context.words(condition)) for condition in conditions]
    return Labels("group", conditions, (*labels, "The rest") if REST in listed else tuple(labels))


def new_or_returning(_: Context, dimension: str) -> Labels:
    return Labels("group", (New(dimension), Not(Members(dimension, (BLANK,)))), ("New", "Returning"))
