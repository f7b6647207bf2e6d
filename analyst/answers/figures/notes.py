"""What a reader should know about how a query's figures were made."""

from collections.abc import Iterable, Iterator

from analyst.analysis.figures import PLACES_BESIDE_WINNER
from analyst.answers.caveats import caveats
from analyst.answers.figures.narration import Narrator
from analyst.language.measures import counts_members, is_balance
from analyst.language.phrases import dimension_label
from analyst.language.short_forms import ABC_EDGES
from analyst.language.tree import Arithmetic, Constant, Dimension, Function, Measure, Node, Query, Scoped, Time
from analyst.semantic.formatting import capitalised, listing
from analyst.semantic.periods import Period
from analyst.semantic.query import WEEKDAY

PLAIN_NUMBERS = (0, 1, 100)  # those of a percentage or a complement, which suppose nothing
WHOLE_NOTE = "Both periods count as finished, so a further table gives them whole."
_METHODS = {
    "retention": "Retention is the share of the earlier period's {0} that have rows in the later one.",
    "churn": "Churn is the share of the earlier period's {0} that have no rows in the later one.",
    "nrr": "Net retention is what the earlier period's {0} brought in the later one, against what they brought then.",
    "lifetime_value": "It is what those {0} have brought so far, in all the data. Nothing is projected.",
    "new": "{0} are new in the period of their first row in the data or, with no period, on its day.",
    "new_or_returning": "{0} are new in the period of their first row in the data or, with no period, on its day.",
    "cohort": "A cohort is the {0} whose first row in the data is in that period.",
    "abc": f"Class A is the largest {{0}} that make {ABC_EDGES[0]}% of the total, "
    f"B those up to {ABC_EDGES[1]}%, and C the rest.",
    "rfm": "{0} are scored in fifths on recency, orders and spending. Champions and Promising ones bought most "
    "recently, and Lost and At risk ones least. Champions, Loyal and At risk ones score high on the other two.",
    "run_rate": "A run rate scales the period to a year. It allows for no season or trend, and is no forecast.",
}


def notes(say: Narrator) -> tuple[str, ...]:
    found = (*_scenario(say), *_caveats(say), *_changes(say), *_about_the_table(say), *_methods(say), *_losses(say))
    return tuple(dict.fromkeys(found))


def own_numbers(node: Node) -> list[Constant]:
    """Those that the question brought to its figures, which make them a scenario."""
    return list(dict.fromkeys(number for number in _numbers_in(node) if number.value not in PLAIN_NUMBERS))


def _numbers_in(node: Node) -> Iterator[Constant]:
    if isinstance(node, Arithmetic):
        yield from (
            side
            for side in (node.left, node.right)
            if isinstance(side, Constant) and isinstance(side.value, (int, float))
        )
    parts = node.columns if isinstance(node, Query) else [node.measure] if isinstance(node, Scoped) else node.children()
    yield from (number for part in parts for number in _numbers_in(part))


def _scenario(say: Narrator) -> Iterable[str]:
    if numbers := own_numbers(say.query):
        held = listing(say.model.metrics[name].label for name in say.outline.metrics)
        yield (
            f"This is a scenario: plain arithmetic with your own {listing(map(say.wording.label, numbers))}. It takes "
            f"{held} as in the data, and holds all else constant, so it does not say how anyone would respond."
        )


def _caveats(say: Narrator) -> Iterable[str]:
    outline, reads = say.outline, say.figures.reads
    if not reads:
        return
    yield from caveats(outline, say.dataset)
    for read in reads:
        metrics = tuple(name for name in outline.metrics if say.model.metrics[name].fact == read.fact)
        if metrics and read.period and not read.is_series and read.period not in (outline.period, outline.compare):
            yield from caveats(outline.bare(metrics=metrics, period=read.period), say.dataset)


def _changes(say: Narrator) -> list[str]:
    subject, notes = say.subject_of(say.lead), []
    if subject and say.grain:
        notes.append(
            "A change is left blank where the data does not cover the earlier period. "
            "A part period is compared with the same days of the earlier one."
        )
        if isinstance(subject.shift, Period) and say.query.period and subject.shift.days > say.query.period.days:
            notes.append("The earlier period's days that have no match in the later one are counted with the nearest.")
    if subject and say.ranking and say.function(say.lead) == "growth" and not say.grain:
        may_hide_new = say.limit and say.figures.count >= PLACES_BESIDE_WINNER
        if may_hide_new or any(record[say.lead] is None for record in say.records):
            label = say.label_of(subject.measure)
            notes.append(f"A {say.noun(1)} with no {label} in the earlier period has no growth rate to rank.")
    return notes


def _about_the_table(say: Narrator) -> Iterable[str]:
    figures = say.figures
    if figures.result.truncated:
        yield f"The table is shortened: it shows the first {len(say.records):,} of {figures.count:,} rows."
    if figures.is_tied:
        yield f"Another {say.noun(1)} ties for the last place shown; the tie is broken by name."
    if figures.whole_periods:
        yield WHOLE_NOTE
    if figures.total and not say.is_selection and "group" not in say.keys:
        for name in (name for name in say.asked if counts_members(say.shape.expanded(say.measure(name)), say.model)):
            if sum(record[name] or 0 for record in say.records) > (figures.total.get(name) or float("inf")):
                yield f"The rows do not add up to the total, which counts {say.label(name)} in several rows only once."
                break
    if say.grain and any(is_balance(name, say.model) for name in say.outline.metrics):
        unit = dimension_label(say.grain, say.model)
        yield f"A balance is taken at the end of each {unit}, and is never added up over time."


def _methods(say: Narrator) -> Iterable[str]:
    for node in say.query.walk():
        match node:
            case Function("per", (measure, Dimension() | Time() as key)):
                yield _how_averaged(say, measure, key)
            case Function("fytd" | "fqtd") | Time("fiscal_year" | "fiscal_quarter") if say.model.fiscal_year_start == 1:
                yield "This data set names no fiscal year of its own, so it is the calendar year."
            case Function("labels", (conditions,)) if len(conditions) > 1:
                yield "A row that fits several groups is counted in the first."
            case Function(name, arguments) if name in _METHODS:
                dimension = next((value for value in arguments if isinstance(value, str)), "")
                yield capitalised(_METHODS[name].format(dimension_label(dimension, say.model, plural=True)))


def _how_averaged(say: Narrator, measure: Measure, key: Dimension | Time) -> str:
    unit, units, inner = say.wording.key(key), say.wording.key(key, plural=True), say.shape.expanded(measure)
    if not (say.shape.adds_up(inner) or counts_members(inner, say.model)):
        return f"The average is the mean of each {unit}'s own figure."
    which = (
        f"{units} in the period"
        if isinstance(key, Time)
        else f"{units} with activity. Rows with no {unit} are left out"
    )
    if key == Time("day") and WEEKDAY in say.outline.dimensions and WEEKDAY not in say.model.dimensions:
        which = "those days of the week in the period"
    total = f"the sum of each {unit}'s own figure" if counts_members(inner, say.model) else "the total"
    return f"The average is {total} divided by the number of {which}."


def _losses(say: Narrator) -> Iterable[str]:
    if other := say.figures.other_reading:
        name = other.shape.lead
        metric, short = say.model.metrics[name], say.format.short
        values = [(say.name(record), short(record[name], metric.unit)) for record in other.records[:3]]
        where = f"for {listing(f'{row} ({value})' for row, value in values)}" if say.keys else f"at {values[0][1]}"
        yield f"{capitalised(metric.label)} is positive {where}. {metric.description}".strip()
