"""The language's functions. Each is a short form: what it takes, its words, its column's name and its expansion.

The parser, the printer, the binder and the reading all work from this table, so a new function is one entry in it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, Protocol

from analyst.errors import BadCall, NotInData
from analyst.language.measures import HUNDRED, adds_up, counts_members, has_parts, metrics_in, unit_of
from analyst.language.tree import (
    ALL_TIME,
    Aggregate,
    Along,
    AmongRows,
    And,
    Arithmetic,
    Bands,
    Cohort,
    Compare,
    Condition,
    Constant,
    Dimension,
    Function,
    Has,
    Keep,
    Labels,
    Length,
    Measure,
    Members,
    Name,
    New,
    Node,
    Not,
    Overall,
    Query,
    Scoped,
    Shift,
    Shifted,
    Tally,
    Time,
)
from analyst.semantic.formatting import Formatter, capitalised
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Grain, Period, months_between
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


@dataclass(frozen=True)
class Form:
    takes: str  # the kind of each argument
    words: str  # with each argument's own words in its place
    expand: Callable[..., Node]  # from a Context and the arguments
    column: str = ""  # by default its first argument's name, then its own
    defaults: tuple[Any, ...] = ()  # of its last arguments
    gives: Literal["measure", "key", "condition"] = "measure"
    shown_with: Callable[..., Sequence[Measure]] | None = None  # the columns that make it plain, itself among them

    @property
    def kinds(self) -> list[str]:
        return self.takes.split()


def call(name: str, *arguments: Any) -> Function:
    """With the defaults of any arguments that are left out."""
    form = FORMS[name]
    missing = len(form.kinds) - len(arguments)
    return Function(name, (*arguments, *form.defaults[len(form.defaults) - missing :]))


def comparison(measure: Measure, shift: Shift | None) -> tuple[Measure, ...]:
    return (call("earlier", measure, shift), measure, call("change", measure, shift), call("growth", measure, shift))


def _change(_: Context, measure: Measure, shift: Shift) -> Measure:
    return Arithmetic(measure, "-", Shifted(measure, shift))


def _growth(context: Context, measure: Measure, shift: Shift) -> Measure:
    """Over the size of the base, so that a smaller loss is a rise."""
    if unit_of(context.expanded(measure), context.model) in ("percent", "points"):
        raise BadCall("A percentage changes in points.", "Ask for its change, not its growth.")
    return Arithmetic(_change(context, measure, shift), "~", Shifted(measure, shift))


def _cagr(context: Context, measure: Measure, shift: Shift) -> Measure:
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


def _whole(context: Context, measure: Measure) -> Measure:
    """The measure, if it is made of parts."""
    inner = context.expanded(measure)
    if not has_parts(inner, context.model):
        raise BadCall("A rate or an average has no shares.", "Take the share of a sum or a count.")
    return measure


def _per(context: Context, measure: Measure, key: Dimension | Time) -> Measure:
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


def _run_rate(context: Context, measure: Measure) -> Measure:
    if not adds_up(context.expanded(measure), context.model):
        raise BadCall("A run rate needs a figure that adds up over time, such as a sum of money.")
    return Arithmetic(measure, "/", Length("year"))


def _is_positive(measure: Measure) -> Compare:
    return Compare(measure, ">", Constant(0))


def _retention(_: Context, dimension: str, shift: Shift) -> Measure:
    by, before = (Dimension(dimension),), Shifted(ROWS, shift, is_whole=True)
    kept = Aggregate("count", Query((), by, then=(Keep(And((_is_positive(before), _is_positive(ROWS)))),)))
    return Arithmetic(kept, "%", Shifted(Aggregate("count", Query((), by)), shift, is_whole=True))


def _churn(context: Context, dimension: str, shift: Shift) -> Measure:
    return Arithmetic(HUNDRED, "-", _retention(context, dimension, shift))


def _net_retention(_: Context, measure: Measure, dimension: str, shift: Shift) -> Measure:
    then = (Keep(_is_positive(Shifted(measure, shift))),)
    now, before = (
        Aggregate("sum", Query((side,), (Dimension(dimension),), then=then))
        for side in (measure, Shifted(measure, shift))
    )
    return Arithmetic(now, "%", before)


def _lifetime_value(_: Context, measure: Measure, dimension: str) -> Measure:
    return Aggregate("mean", Query((Scoped(measure, period=ALL_TIME),), (Dimension(dimension),)))


def _orders(model: SemanticModel) -> Measure:
    return Name("orders") if "orders" in model.metrics else ROWS


def _days_between(context: Context, dimension: str) -> Measure:
    active = Arithmetic(Tally("last_date"), "-", Tally("first_date"))
    gaps = Arithmetic(_orders(context.model), "-", Constant(1))
    days, count = (Aggregate("sum", Query((part,), (Dimension(dimension),))) for part in (active, gaps))
    return Arithmetic(days, "/", count)


def _attach(context: Context, first: Condition, second: Condition) -> Measure:
    if (order := context.model.order_dimension) is None:
        raise NotInData("order numbers", "To answer that, it would need the order that each row belongs to.")
    return Arithmetic(Scoped(Name("orders"), And((first, Has(order, second)))), "%", Scoped(Name("orders"), first))


def _bands(context: Context, measure: Measure, dimension: str, edges: tuple[float, ...]) -> Bands:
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


def _abc(_: Context, measure: Measure, dimension: str) -> Bands:
    """By the share that larger members had already made, so that the one which crosses 80% is still an A."""
    own_share = Arithmetic(measure, "%", AmongRows("total", measure))
    before = Arithmetic(AmongRows("pareto", measure), "-", own_share)
    return Bands("class", Query((before,), (Dimension(dimension),)), ABC_EDGES, ("A", "B", "C"))


def _rfm(context: Context, dimension: str) -> Bands:
    figures = (Tally("last_date"), _orders(context.model), Name(context.model.default_metric()))
    recency, frequency, spending = (AmongRows("score", figure) for figure in figures)
    worth = Arithmetic(Arithmetic(frequency, "+", spending), "/", Constant(2))
    code = Arithmetic(Arithmetic(recency, "*", Constant(10)), "+", worth)
    return Bands("segment", Query((code,), (Dimension(dimension),)), RFM_EDGES, RFM_SEGMENTS)


def _labels(context: Context, listed: tuple[Any, ...]) -> Labels:
    conditions = tuple(condition for condition in listed if condition != REST)
    labels = [capitalised(context.words(condition)) for condition in conditions]
    return Labels("group", conditions, (*labels, "The rest") if REST in listed else tuple(labels))


def _new_or_returning(_: Context, dimension: str) -> Labels:
    return Labels("group", (New(dimension), Not(Members(dimension, (BLANK,)))), ("New", "Returning"))


def _to_date(unit: Grain) -> Form:
    words = unit.replace("_", "-")
    return Form("measure", f"{words}-to-date {{0}}", lambda _, measure: Along(measure, "to_date", unit=unit))


def _among_rows(kind: Any, words: str, column: str = "") -> Form:
    return Form(
        "measure within",
        words,
        lambda _, measure, within: AmongRows(kind, measure, within),
        column,
        defaults=((),),
        shown_with=lambda measure, within: (measure, call(kind, measure, within)),
    )


def _aggregate(kind: Any, words: str, column: str) -> Form:
    return Form("query", words, lambda _, query: Aggregate(kind, query), column)


def _tally(kind: Any, words: str) -> Form:
    return Form("fact", words, lambda _, fact: Tally(kind, fact), kind, defaults=("",))


FORMS: dict[str, Form] = {
    "rows": _tally("rows", "{0}"),
    "first_date": _tally("first_date", "first date{0.of}"),
    "last_date": _tally("last_date", "last date{0.of}"),
    "percent": Form("measure measure", "{0} as a percentage of {1}", lambda _, a, b: Arithmetic(a, "%", b), "{0}_pct"),
    "per": Form("measure key", "average {0} per {1}", _per, "{0}"),
    "earlier": Form("measure shift", "{0} {1.then}", lambda _, m, shift: Shifted(m, shift), "{0}_before", (None,)),
    "change": Form("measure shift", "change in {0}{1}", _change, defaults=(None,), shown_with=comparison),
    "growth": Form("measure shift", "growth in {0}{1}", _growth, "{0}_change_pct", (None,), shown_with=comparison),
    "cagr": Form(
        "measure shift",
        "compound annual growth in {0}{1}",
        _cagr,
        defaults=(None,),
        shown_with=lambda m, shift: (call("earlier", m, shift), m, call("cagr", m, shift)),
    ),
    "overall": Form("measure within", "overall {0}{1}", lambda _, m, within: Overall(m, within), defaults=((),)),
    "share": Form(
        "measure within",
        "share of {0}{1}",
        lambda context, m, within: Arithmetic(m, "%", Overall(_whole(context, m), within)),
        defaults=((),),
        shown_with=lambda m, within: (m, call("share", m, within)),
    ),
    "share_of": Form(
        "measure condition",
        "share of {0} from {1}",
        lambda context, m, where: Arithmetic(Scoped(m, where), "%", _whole(context, m)),
        "{0}_share",
        shown_with=lambda m, where: (Scoped(m, where), m, call("share_of", m, where)),
    ),
    "ytd": _to_date("year"),
    "qtd": _to_date("quarter"),
    "mtd": _to_date("month"),
    "fytd": _to_date("fiscal_year"),
    "fqtd": _to_date("fiscal_quarter"),
    "trailing": Form(
        "measure count grain",
        "trailing {1}-{2} {0}",
        lambda _, m, count, unit: Along(m, "trailing", count, unit),
        defaults=(12, "month"),
    ),
    "running": Form("measure", "running total of {0}", lambda _, m: Along(m, "running"), "{0}_running_total"),
    "moving": Form(
        "measure count",
        "{1}-{period} moving average of {0}",
        lambda _, m, count: Along(m, "moving", count),
        "{0}_moving_average",
    ),
    "run_rate": Form("measure", "annual run rate of {0}", _run_rate),
    "rank": _among_rows("rank", "rank by {0}{1}"),
    "average": _among_rows("average", "average {0} of the rows{1}", "average_{0}"),
    "pareto": _among_rows("pareto", "cumulative share of {0}{1}"),
    "score": _among_rows("score", "score out of 5 for {0}{1}"),
    "sum": _aggregate("sum", "total {0.summed}", "total_{0}"),
    "count": _aggregate("count", "number of {0}", "count"),
    "mean": _aggregate("mean", "mean {0.each}", "mean_{0}"),
    "median": _aggregate("percentile", "median {0.each}", "median_{0}"),
    "min": _aggregate("min", "lowest {0.each}", "min_{0}"),
    "max": _aggregate("max", "highest {0.each}", "max_{0}"),
    "percentile": Form(
        "percentage query",
        "{0.ordinal} percentile of {1.each}",
        lambda _, place, query: Aggregate("percentile", query, place),
        "percentile_{1}",
    ),
    "retention": Form("dimension since", "{0} retention{1}", _retention, "retention", ("previous",)),
    "churn": Form("dimension since", "{0} churn{1}", _churn, "churn", ("previous",)),
    "nrr": Form("measure dimension since", "net {0} retention of {1.plural}{2}", _net_retention, "nrr", ("previous",)),
    "lifetime_value": Form("measure dimension", "lifetime {0} per {1}", _lifetime_value, "lifetime_value"),
    "days_between": Form("dimension", "average gap in days between a {0}'s orders", _days_between, "days_between"),
    "attach": Form("condition condition", "attach rate of {1} to orders with {0}", _attach, "attach_rate"),
    "new": Form(
        "dimension period",
        "new {0.plural}{1}",
        lambda _, d, period: New(d, period),
        defaults=(None,),
        gives="condition",
    ),
    "bands": Form("measure per numbers", "{0} per {1}", _bands, "band", ((),), "key"),
    "abc": Form("measure per", "ABC class of {1} by {0}", _abc, "class", gives="key"),
    "rfm": Form("dimension", "RFM segment of {0}", _rfm, "segment", gives="key"),
    "labels": Form("conditions", "group ({0})", _labels, "group", gives="key"),
    "new_or_returning": Form("dimension", "new or returning {0}", _new_or_returning, "group", gives="key"),
    "cohort": Form(
        "dimension grain", "{0}'s first {1}", lambda _, d, grain: Cohort(d, grain), "cohort", ("year",), "key"
    ),
    "age": Form(
        "dimension grain",
        "{1.plural} since a {0}'s first",
        lambda _, d, grain: Cohort(d, grain, is_age=True),
        "age",
        ("year",),
        "key",
    ),
}
TALLIES = ("rows", "first_date", "last_date")  # written with no brackets, unless the model has a metric of the name
