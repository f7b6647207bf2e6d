"""Tell the periods that name a report's columns from the period that it covers.

In "monthly sales and year-to-date sales", the year to date is a running total and no filter.
"""

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.positions import RANK_KINDS, is_joined
from analyst.planners.builtin.sentence import NotUnderstood, Sentence, Span, Tag
from analyst.semantic.period_text.cursor import UNITS
from analyst.semantic.period_text.stretches import TO_DATE
from analyst.semantic.periods import GRAINS, Grain


def read_period_columns(draft: Draft) -> None:
    sentence = draft.sentence
    if draft.is_follow_up:
        return
    if draft.query.grain and draft.is_query:
        _row_and_row_before(draft)
        for span in sentence.every("period"):
            if (unit := _restarts_each(span)) and _is_running(span, unit, draft):
                _running_total(span, unit, draft)
    periods = sentence.free("period")
    if len(periods) == 1 and _labels_a_repeat(periods[0], sentence) and not sentence.has("earlier", "versus"):
        raise NotUnderstood(
            f"That asks for one figure over “{periods[0].text}” and another over a different time.",
            "Ask for one at a time.",
        )


def _row_and_row_before(draft: Draft) -> None:
    """By month, "the current month" is each row's own, and "last month's sales" are those of the row before."""
    sentence, grain = draft.sentence, draft.query.grain
    steps = [span for span in sentence.every("period") if span.word.removesuffix("'s").split()[-1] == grain]
    own = [span for span in steps if {"current", "this"} & {*span.word.split()}]
    for span in steps:
        if "last" in span.word.split() and (_labels_a_repeat(span, sentence) or any(map(_says_current, own))):
            span.become(Tag("earlier", grain))
    for span in own if sentence.has("earlier") else ():
        if _says_current(span) or sentence.next(span).is_bare("metric"):
            sentence.remove(span)
            sentence.insert(Span("versus", text=span.text, is_used=True))
    for span in sentence.take("earlier", grain) if own and not sentence.has("period") else ():
        draft.set(compare="year_earlier" if span.value == "year" else "previous")


def _says_current(span: Span) -> bool:
    return "current" in span.word


def _restarts_each(span: Span) -> Grain | None:
    """The unit of "year to date" and the like, where no year is named with it."""
    words = span.word.replace("-", " ").removeprefix("the ").split()
    unit = UNITS.get(words[0]) if words[1:] == ["to", "date"] else TO_DATE.get(" ".join(words))
    return unit if unit in ("year", "quarter", "month") else None


def _is_running(span: Span, unit: Grain, draft: Draft) -> bool:
    sentence, grain = draft.sentence, draft.query.grain
    if grain is None or GRAINS.index(grain) >= GRAINS.index(unit) or sentence.has("earlier", "versus", "move", "step"):
        return False
    earlier, later = sentence.previous(span, "total"), sentence.next(span, "total", "metric")
    is_further = span.follows("and", "with") or (earlier.kind == "metric" and _is_repeat(earlier, sentence))
    is_first = later.kind == "grain" and later.follows("and")
    is_for_each = sentence.next(span, "total").is_bare("metric") and later.kind == "unit" and later.follows("each")
    return is_further or is_first or is_for_each or _labels_a_repeat(span, sentence)


def _running_total(span: Span, unit: Grain, draft: Draft) -> None:
    """A query's running total never restarts, so it is shown for one year, quarter or month."""
    sentence, calendar = draft.sentence, draft.dataset.calendar()
    others = [other.value.period for other in sentence.every("period") if other is not span]
    if len(others) > 1 or any(calendar.whole(period).grain != unit for period in others):
        raise NotUnderstood(f"I can show “{span.text}” as a running total for one {unit} at a time.", f"Name a {unit}.")
    draft.set(running_total=True)
    if others:
        sentence.remove(span)
    else:
        draft.set(period=span.value.period)
        sentence.use(span)
        draft.notes.append(
            f"“{span.text}” restarts each {unit}, so the latest {unit} is shown. Name another to see it."
        )


def _labels_a_repeat(period: Span, sentence: Sentence) -> bool:
    """As "2024" does in "revenue and 2024 revenue", and in "revenue and the revenue of 2024"."""
    earlier = sentence.previous(period)
    if earlier.kind == "metric" and period.follows("of") and _is_repeat(earlier, sentence):
        return not sentence.has("member", *RANK_KINDS)
    metric = sentence.next(period, "total")
    is_listed = period.follows("and", "with", "comma") and not period.follows("in", "for")
    return is_listed and metric.is_bare("metric") and _is_repeat(metric, sentence)


def _is_repeat(metric: Span, sentence: Sentence) -> bool:
    is_named = any(other.is_a("metric", metric.value) for other in sentence.leading(metric))
    return is_named and is_joined(metric, sentence)
