"""The language's functions. Each is a short form: what it takes, its words, its column's name and its expansion.

The parser, the printer, the binder and the reading all work from this table, so a new function is one entry in it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from analyst.language import short_forms
from analyst.language.tree import (
    Aggregate,
    Along,
    AmongRows,
    Arithmetic,
    Cohort,
    Function,
    Measure,
    New,
    Node,
    Overall,
    Scoped,
    Shift,
    Shifted,
    Tally,
)
from analyst.semantic.periods import Grain


@dataclass(frozen=True)
class Form:
    takes: str  # the kind of each argument
    words: str  # with each argument's own words in its place
    expand: Callable[..., Node]  # from a `short_forms.Context` and the arguments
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
    "per": Form("measure key", "average {0} per {1}", short_forms.per, "{0}"),
    "earlier": Form("measure shift", "{0} {1.then}", lambda _, m, shift: Shifted(m, shift), "{0}_before", (None,)),
    "change": Form("measure shift", "change in {0}{1}", short_forms.change, defaults=(None,), shown_with=comparison),
    "growth": Form(
        "measure shift", "growth in {0}{1}", short_forms.growth, "{0}_change_pct", (None,), shown_with=comparison
    ),
    "cagr": Form(
        "measure shift",
        "compound annual growth in {0}{1}",
        short_forms.cagr,
        defaults=(None,),
        shown_with=lambda m, shift: (call("earlier", m, shift), m, call("cagr", m, shift)),
    ),
    "overall": Form("measure within", "overall {0}{1}", lambda _, m, within: Overall(m, within), defaults=((),)),
    "share": Form(
        "measure within",
        "share of {0}{1}",
        lambda context, m, within: Arithmetic(m, "%", Overall(short_forms.with_parts(context, m), within)),
        defaults=((),),
        shown_with=lambda m, within: (m, call("share", m, within)),
    ),
    "share_of": Form(
        "measure condition",
        "share of {0} from {1}",
        lambda context, m, where: Arithmetic(Scoped(m, where), "%", short_forms.with_parts(context, m)),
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
    "run_rate": Form("measure", "annual run rate of {0}", short_forms.run_rate),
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
    "retention": Form("dimension since", "{0} retention{1}", short_forms.retention, "retention", ("previous",)),
    "churn": Form("dimension since", "{0} churn{1}", short_forms.churn, "churn", ("previous",)),
    "nrr": Form(
        "measure dimension since", "net {0} retention of {1.plural}{2}", short_forms.net_retention, "nrr", ("previous",)
    ),
    "lifetime_value": Form("measure dimension", "lifetime {0} per {1}", short_forms.lifetime_value, "lifetime_value"),
    "days_between": Form(
        "dimension", "average gap in days between a {0}'s orders", short_forms.days_between, "days_between"
    ),
    "attach": Form("condition condition", "attach rate of {1} to orders with {0}", short_forms.attach, "attach_rate"),
    "new": Form(
        "dimension period",
        "new {0.plural}{1}",
        lambda _, d, period: New(d, period),
        defaults=(None,),
        gives="condition",
    ),
    "bands": Form("measure per numbers", "{0} per {1}", short_forms.bands, "band", ((),), "key"),
    "abc": Form("measure per", "ABC class of {1} by {0}", short_forms.abc, "class", gives="key"),
    "rfm": Form("dimension", "RFM segment of {0}", short_forms.rfm, "segment", gives="key"),
    "labels": Form("conditions", "group ({0})", short_forms.labels, "group", gives="key"),
    "new_or_returning": Form("dimension", "new or returning {0}", short_forms.new_or_returning, "group", gives="key"),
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
