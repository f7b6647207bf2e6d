"""Read a question's periods: which one it is about, and which it is compared with."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from analyst.planners.builtin.assembly.shifts import carried_comparison, is_comparing, read_shifts
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import NotUnderstood, Span
from analyst.semantic.period_text import parse_period
from analyst.semantic.period_text.cursor import Named
from analyst.semantic.periods import Grain, Period

EARLIER = ("previous", "prior", "preceding", "the previous", "the prior", "the preceding")
UNTIL = ("until", "till", "up to", "through")


def read_periods(draft: Draft) -> None:
    sentence = draft.sentence
    _join_to_date(draft)
    is_every_year = any(span.value == "year" and span.follows("all") for span in sentence.every("unit"))
    if (sentence.take("always") or is_every_year) and not sentence.has("period"):
        draft.set(period=None, compare=None)
    spans = _distinct(_with_years(sentence.take("period"), draft), draft)
    is_choice = sentence.has("rank") and not draft.query.keys  # "which was best, 2023 or 2024?"
    if len(spans) == 2 and draft.tool == "find_inactive" and sentence.has("tool") and not _are_both_quiet(spans, draft):
        _bought_then_not(spans, draft)
    elif len(spans) == 2 and (is_choice or is_comparing(draft)):
        _two_periods(spans[0].value.period, spans[1].value.period, draft)
    elif len(spans) > 1:
        _list_of_periods(sorted(span.value.period for span in spans), draft)
    elif spans:
        _one_period(spans[0], draft)
    read_shifts(draft)
    for span in sentence.every("yearend") if spans and draft.tool != "forecast" else ():
        span.is_used = not sentence.next(span).follows("for")  # but not "for the year to May"


def _join_to_date(draft: Draft) -> None:
    """In "YTD revenue through March", the two halves of one period stand apart."""
    sentence = draft.sentence
    for first, second in pairwise(sentence.free("period")):
        link = [span for span in [sentence.previous(second)] if span.says("as of", "as at")]
        if link or second.word.startswith(UNTIL):
            with suppress(ValueError):
                text = " ".join(span.text for span in (first, *link, second))
                first.value = Named(parse_period(text, draft.dataset.calendar()), first.value.end)
                sentence.spans = [span for span in sentence.spans if span not in (*link, second)]
                return


def _with_years(spans: list[Span], draft: Draft) -> list[Span]:
    """A period with no year takes it from the question's other period, or else from the conversation."""
    undated = [span for span in spans if not span.value.has_year]
    is_rival = {span: draft.sentence.previous(span).kind == "versus" for span in spans}
    dated = [s for s in spans if s.value.has_year and not (is_rival[s] and s.value.period.grain == "year")]
    latest = sorted(span.value.period for span in undated)
    for span in undated:
        if year := _year_for(span.value, [other.value.period for other in dated], latest, draft):
            span.value = span.value.in_year(year)
        elif draft.tool == "explain_change" and len(spans) == 1 and not span.value.ends:
            draft.extras["any_year"] = True
    is_only_a_year = undated and len(dated) == 1 and dated[0].value.period.grain == "year"
    return [span for span in spans if not (is_only_a_year and span is dated[0])]


def _year_for(named: Named, dated: list[Period], undated: list[Period], draft: Draft) -> int | None:
    calendar, last, period = draft.dataset.calendar(), draft.query.period, named.period
    if draft.tool == "forecast":
        is_over = period.end <= calendar.anchor or calendar.is_finished(period)
        return dated[0].start.year if dated else period.start.year + is_over
    context = dated or ([last] if last and last.start.year == last.end.year else [])
    if context and named.in_year(context[0].start.year).period.start <= calendar.anchor:
        return context[0].start.year
    return None if dated or _are_neighbours(undated) else undated[0].start.year


def _distinct(spans: list[Span], draft: Draft) -> list[Span]:
    """A period named twice counts once. But "this month" and "last month" may both be the data's last."""
    if len(spans) == 2 and spans[0].value.period == spans[1].value.period and spans[0].word != spans[1].word:
        named = spans[1].value
        spans[1].value = replace(named, period=draft.dataset.calendar().previous(named.period)) if named.unit else named
    return list({span.value.period: span for span in reversed(spans)}.values())[::-1]


def _are_neighbours(periods: list[Period]) -> bool:
    return all((later.start - earlier.end).days == 1 for earlier, later in pairwise(periods))


def _list_of_periods(periods: list[Period], draft: Draft) -> None:
    """Each of "2022, 2023 and 2024" gets a row, unless the question adds them up."""
    sentence, calendar = draft.sentence, draft.dataset.calendar()
    grain, *other_grains = {calendar.whole(period).grain for period in periods}
    further = sentence.every("period")[1:]
    is_listed = all(span.follows("and", "comma", "or") or sentence.previous(span).kind == "versus" for span in further)
    is_together = sentence.every("total", "together") or (sentence.has("rank", "comparator") and draft.query.splits)
    needs_rows = draft.is_query and not is_together and not draft.query.grain
    if is_listed and _are_neighbours(periods) and not (needs_rows and (other_grains or not grain)):
        draft.set(period=Period(periods[0].start, periods[-1].end), compare=None)
        draft.set(grain=grain if needs_rows else draft.query.grain)
        sentence.take("versus")
    elif is_listed and len(periods) == 2 and not is_together and not periods[0].overlap(periods[1]):
        draft.set(period=periods[1], compare=periods[0])
    else:
        raise NotUnderstood("I could not work out how the periods in that question go together.")


def _are_both_quiet(spans: list[Span], draft: Draft) -> bool:
    """As in "no orders in 2024 or 2025"."""
    later = spans[1]
    return draft.sentence.previous(later) is spans[0] and not later.follows("but", "did")


def _bought_then_not(spans: list[Span], draft: Draft) -> None:
    after_negation = draft.sentence.trailing(draft.sentence.every("tool")[0])
    quiet, active = spans if spans[0] in after_negation else spans[::-1]
    draft.set(period=quiet.value.period)
    draft.extras["active_in"] = active.value.period.code


def _two_periods(one: Period, other: Period, draft: Draft) -> None:
    earlier, later = sorted((one, other))
    whole = draft.dataset.calendar().whole(later)
    if earlier.grain == "year" and whole.days < 360 and later.start.year > earlier.start.year:  # Q1 against last year
        earlier = whole.shift_months(12 * (earlier.start.year - later.start.year))
    elif whole.grain == "year" and one == earlier and earlier.days < 360 and earlier.start.year < later.start.year:
        same_part = earlier.shift_months(12 * (later.start.year - earlier.start.year))  # last Q1 against this year
        if same_part.start <= draft.dataset.calendar().anchor:
            later = whole = same_part
    draft.sentence.take("step")
    draft.set(period=later, compare=earlier, grain=None if draft.query.grain == whole.grain else draft.query.grain)


def _one_period(span: Span, draft: Draft) -> None:
    query, named = draft.query, span.value
    if named.ends and _sets_ends_apart(named.ends, draft):
        _two_periods(named.ends[0], named.ends[1], draft)
    elif named.is_open and draft.tool == "explain_change" and span.word.startswith("since"):
        _from_first_to_latest(named.period, draft)
    elif span.word.startswith(UNTIL) and query.period and named.period.start < query.period.start <= named.period.end:
        draft.set(period=Period(query.period.start, named.period.end))  # "since March", then "until September"
    elif named.period == query.period and span.word.startswith(EARLIER) and not is_comparing(draft):
        draft.set(period=_stretch_before(named, draft))
    elif not _is_base(span, draft):
        draft.set(period=named.period, compare=carried_comparison(draft, named.period))
    elif query.period and query.period != named.period:
        _two_periods(query.period, named.period, draft)
    elif query.period or (named.unit and named.period == draft.dataset.calendar().this(named.unit)):
        is_by_part = query.grain and draft.dataset.calendar().whole(named.period).grain == "year"
        draft.set(period=named.period, compare="year_earlier" if is_by_part else "previous")
    else:
        draft.set(compare=named.period)


def _stretch_before(named: Named, draft: Draft) -> Period:
    """After the last 30 days, "the previous 30 days" are the 30 before those."""
    period = named.period
    if named.unit in ("day", "week"):
        return period.shift(-period.days, "day")
    return draft.dataset.calendar().previous(period)


def _from_first_to_latest(run: Period, draft: Draft) -> None:
    """A change "since 2023" is from that year to the latest finished one."""
    calendar = draft.dataset.calendar()
    grain: Grain = "year" if run.start.month == 1 else "month"
    first, latest = calendar.containing(run.start, grain), calendar.last(grain)
    draft.set(period=latest if latest > first else calendar.this(grain), compare=first)


def _is_base(span: Span, draft: Draft) -> bool:
    """Whether it names the earlier period, as in "against 2023", "up on last year" and "growth from 2023"."""
    sentence = draft.sentence
    earlier = sentence.previous(span, "twin")
    is_rival = earlier in sentence.free("versus") and (not earlier.says("compare") or span.follows("with", "for"))
    is_change_on = earlier.kind == "move" and sentence.says("on") and draft.comes_before(span)
    is_change_on = is_change_on and not any(later.follows("for") for later in sentence.trailing(span))
    is_up_on = span.before == ("for",) and (earlier.says("up", "down") or is_change_on)
    is_start = span.before[-1:] == ("from",) and sentence.has("move")
    is_added = draft.is_follow_up and draft.query.period is not None and earlier.says("add")
    return (is_rival or is_up_on or is_start or is_added) and not sentence.has("earlier")


def _sets_ends_apart(ends: tuple[Period, Period], draft: Draft) -> bool:
    """Whether "from 2023 to 2024" sets one end against the other, and is not the stretch that a series covers."""
    sentence, grain, (first, last) = draft.sentence, draft.query.grain, ends
    if not is_comparing(draft) or sentence.has("earlier", "trend", "step"):
        return False
    is_series = not _are_neighbours([first, last]) if grain == first.grain else not sentence.free("versus")
    are_alike = first.days > 1 and (first.grain == last.grain or first.months == last.months)
    return are_alike and not (grain and is_series)
