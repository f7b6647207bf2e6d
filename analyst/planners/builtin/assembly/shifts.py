"""Read the words that count from another period: "the year before", "the month after", "year on year"."""

from analyst.errors import Ambiguous
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import NotUnderstood, Span
from analyst.semantic.periods import DAY, GRAINS, Grain, Period


def read_shifts(draft: Draft) -> None:
    sentence = draft.sentence
    has_other_period = sentence.has("period") or is_comparing(draft)
    for span in sentence.take("earlier")[:1]:
        if has_other_period or (span.follows("and", "with") and not draft.is_follow_up):
            _against_earlier(span, draft)
        else:
            _move_earlier(span, draft)
    if not has_other_period and (later := sentence.free("later")):
        _move_later(later[0], draft)
    for span in sentence.take("step")[:1]:
        _step(span.value, draft)


def is_comparing(draft: Draft) -> bool:
    sentence = draft.sentence
    return sentence.has("move", "step", "more") or bool(sentence.free("versus")) or draft.tool == "explain_change"


def carried_comparison(draft: Draft, new: Period | None = None) -> str | None:
    """After 2024 against 2023, "Q1 only" is still against 2023."""
    period, compare = draft.query.period, draft.query.compare
    if not isinstance(compare, Period) or period is None:
        return compare if isinstance(compare, str) else None
    is_part = min(period.days, (new or period).days) < 360
    return "year_earlier" if compare.start == period.year_earlier().start and is_part else "previous"


def _unit_of(span: Span) -> Grain | None:
    return "year" if span.value == "same" else None if span.value == "previous" else span.value


def _current(span: Span, draft: Draft) -> Period:
    """What "the same month last year" or "this time last year" is the same as."""
    return draft.dataset.calendar().this(next((unit for unit in GRAINS if unit in span.word.split()), "year"))


def _move_earlier(span: Span, draft: Draft) -> None:
    """With nothing to compare, "the year before" is a period."""
    calendar, unit = draft.dataset.calendar(), _unit_of(span)
    start = draft.query.period or (_current(span, draft) if span.value == "same" else None)
    if start:
        draft.set(period=start.shift(-1, unit), compare=carried_comparison(draft))
    elif unit:
        draft.set(period=calendar.last(unit))
    else:
        raise Ambiguous(f"There is no period for “{span.text}” to come before.", "Name the period that you mean.")


def _move_later(span: Span, draft: Draft) -> None:
    """ "The month after" is the one that starts when the last answer's period ends."""
    last = draft.query.period
    following = last and draft.dataset.calendar().containing(last.end + DAY, span.value)
    if not (last and following) or following.start <= last.end:
        raise Ambiguous(f"I could not tell which {span.value} “{span.text}” is.", "Name the period that you mean.")
    draft.sentence.use(span)
    draft.set(period=following, compare=carried_comparison(draft))


def _against_earlier(span: Span, draft: Draft) -> None:
    calendar, unit, query = draft.dataset.calendar(), _unit_of(span), draft.query
    draft.set(compare="year_earlier" if unit == "year" else "previous")
    if span.value == "same" and not query.grain:
        draft.set(period=query.period or _current(span, draft))
    elif unit and unit != "year" and not query.grain:
        period = query.period or calendar.last(unit)
        if calendar.whole(period).grain != unit:
            raise NotUnderstood(f"I could not tell which {unit} “{span.text}” is.")
        draft.set(period=period)


def _step(unit: Grain, draft: Draft) -> None:
    """Year on year, month on month: one step where the period is one, and otherwise every step."""
    calendar, query = draft.dataset.calendar(), draft.query
    whole = query.period and calendar.whole(query.period)
    draft.set(compare="year_earlier" if unit == "year" else "previous")
    if query.grain or (whole and (whole.grain == unit or (unit == "year" and whole.days <= 366))):
        return
    is_latest = query.splits and (draft.sentence.has("rank") or (unit == "year" and not whole))
    if is_latest or not draft.is_query:
        draft.set(period=query.period or (None if unit == "year" else calendar.last(unit)))
    else:
        draft.set(grain=unit)
