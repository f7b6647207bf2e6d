"""Suggest what to ask after a query's answer. Each suggestion carries its call, so a click cannot be misread."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice

from analyst.answers.answer import Call, Suggestion
from analyst.answers.columns import metric_behind
from analyst.answers.figures.narration import Narrator
from analyst.language.flat import filters_of
from analyst.language.phrases import dimension_label
from analyst.language.printer import text_of
from analyst.language.tree import all_of, conjuncts
from analyst.semantic.compiler import facts_of
from analyst.semantic.periods import GRAINS, Grain, Period
from analyst.semantic.query import Query

SUGGESTIONS = 3
LONGEST_DAILY_SERIES = 62


def next_questions(say: Narrator, leaders: Mapping[str, tuple[str, ...]]) -> tuple[Suggestion, ...]:
    return tuple(islice(_candidates(say, leaders), SUGGESTIONS))


def _candidates(say: Narrator, leaders: Mapping[str, tuple[str, ...]]) -> Iterable[Suggestion]:
    yield from _listing(say)
    query, dataset = _as_flat(say), say.dataset
    if query is None:
        return
    fact = facts_of(query, say.model)[0]
    calendar, base = dataset.calendar(fact), query.bare(metrics=query.metrics[:1])
    label, unused = say.model.metrics[query.metrics[0]].label, _unused_dimensions(say, fact)
    if isinstance(query.compare, Period) and not query.grain:
        yield _asks(f"What drove the change in {label}?", "explain_change", base.but(compare=query.compare))
    if len(query.splits) == 1 and unused and leaders.get(query.splits[0]):
        leader = leaders[query.splits[0]][0]
        inside = base.narrowed(query.splits[0], leader).but(splits=(unused[0],))
        yield _asks(f"Break {leader} down by {dimension_label(unused[0], say.model)}", "query_metric", inside)
    elif unused:
        yield _asks(
            f"Split it by {dimension_label(unused[0], say.model)}", "query_metric", base.but(splits=(unused[0],))
        )
    if not query.compare and query.period and calendar.is_finished(query.period.year_earlier()):
        yearly = query.bare(splits=query.splits, grain=query.grain, compare="year_earlier")
        yield _asks("Compare it with a year earlier", "compare_periods", yearly)
    days = (query.period or calendar.span).days
    grain: Grain = "day" if days <= LONGEST_DAILY_SERIES else "month"
    if not query.grain and days > 1 and GRAINS.index(grain) >= GRAINS.index(say.model.facts[fact].resolution):
        yield _asks(f"Show {label} by {grain}", "query_metric", base.but(grain=grain))
    yield _asks(f"Is anything unusual in {label}?", "detect_anomalies", base)


def _listing(say: Narrator) -> Iterable[Suggestion]:
    """The rows behind a count, or behind a highest or lowest figure."""
    outer = say.query
    if say.function(say.lead) in ("count", "max", "min") and not (outer.by or outer.against):
        [inner] = say.arguments(say.lead)
        # Its own period and conditions stand inside the outer query's.
        rows = replace(inner, where=all_of(outer.where, inner.where), period=inner.period or outer.period)
        yield Suggestion(
            f"List the {say.wording.noun(inner.by, is_brief=True)}", Call("query", {"text": text_of(rows)})
        )


def _as_flat(say: Narrator) -> Query | None:
    """With all its conditions, so that what is asked next keeps its scope. None unless it is about a metric."""
    if metric_behind(say.shape.subjects[0].measure, say.shape) is None:
        return None
    rest = all_of(*(part for part in conjuncts(say.query.where) if not filters_of(part)))
    return say.outline.but(where=rest and text_of(rest))


def _unused_dimensions(say: Narrator, fact: str) -> list[str]:
    model, query = say.model, say.outline
    used = {*query.splits, *(item.dimension for item in query.filters if not item.exclude)}
    used |= {broader for name in used if name in model.dimensions for broader in model.ancestors(name)}
    available = model.dimensions_of(fact)
    return [name for name in (*model.overview, *model.drill, *available) if name in available and name not in used]


def _asks(text: str, tool: str, query: Query) -> Suggestion:
    return Suggestion(text, Call(tool, query.to_json()))
