"""Read a question's periods: which one it is about, and which it is compared with."""

from dataclasses import replace
from itertools import pairwise

from analyst.errors import Ambiguous
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import NotUnderstood, Span
from analyst.semantic.period_names import Named
from analyst.semantic.periods import GRAINS, Grain, Period

LONGEST_DAILY_SERIES = 62


def read_periods(draft: Draft) -> None:
    sentence = draft.sentence
    if sentence.take("always") and not sentence.has("period"):
        draft.set(period=None, compare=None)
    spans = _with_years(sentence.take("period"), draft)
    if len(spans) > 2 or (len(spans) == 2 and not _is_comparing(draft, pair=True)):
        _list_of_periods([span.value.period for span in spans], draft)
    elif len(spans) == 2:
        _two_periods(spans[0].value, spans[1].value, draft)
    elif spans:
        _one_period(spans[0], draft)
    _earlier(bool(spans), draft)
    _steps(draft)
    _series(spans[0].value if len(spans) == 1 else None, draft)
    _comparison(draft)


def _is_comparing(draft: Draft, pair: bool = False) -> bool:
    sentence = draft.sentence
    if pair and sentence.has("rank") and not sentence.has("move") and not draft.query.keys:
        return True  # "which was best, 2023 or 2024?"
    return (
        sentence.has("move", "step", "more")
        or bool(sentence.free("versus"))
        or draft.tool in ("explain_change", "find_inactive")
    )


def _with_years(spans: list[Span], draft: Draft) -> list[Span]:
    """A period with no year takes it from the question's other period, or else from the conversation."""
    calendar, last = draft.dataset.calendar(), draft.query.period
    dated = [span for span in spans if span.value.has_year]
    undated = [span for span in spans if not span.value.has_year]
    for span in undated:
        named: Named = span.value
        if dated:
            moved = named.in_year(dated[0].value.period.start.year)
            span.value = moved if moved.period.start <= calendar.anchor or draft.tool == "forecast" else named
        elif draft.tool == "forecast":
            span.value = named.in_year(
                named.period.start.year + (named.period.end <= calendar.anchor or calendar.is_finished(named.period))
            )
        elif (
            last and last.start.year == last.end.year and named.in_year(last.start.year).period.start <= calendar.anchor
        ):
            span.value = named.in_year(last.start.year)
        elif len(undated) > 1 and not _are_neighbours(sorted(other.value.period for other in undated)):
            span.value = named.in_year(min(other.value.period.start.year for other in undated))
        elif draft.tool == "explain_change" and len(undated) == 1 and not named.ends:
            draft.extras["any_year"] = True
    years = [span for span in dated if span.value.period.grain == "year" and undated and len(dated) == 1]
    kept = [span for span in spans if span not in years or draft.sentence.previous(span).kind == "versus"]
    if (
        len(kept) == 2
        and kept[0].value.period == kept[1].value.period
        and kept[0].text.lower() != kept[1].text.lower()
        and kept[1].value.unit
    ):
        kept[1].value = replace(
            kept[1].value, period=calendar.previous(kept[1].value.period)
        )  # this month and last month
    return list({span.value.period: span for span in reversed(kept)}.values())[::-1]


def _are_neighbours(periods: list[Period]) -> bool:
    return all((later.start - earlier.end).days == 1 for earlier, later in pairwise(periods))


def _list_of_periods(periods: list[Period], draft: Draft) -> None:
    """ "2022, 2023 and 2024" gives a row for each."""
    sentence, calendar = draft.sentence, draft.dataset.calendar()
    periods = sorted(periods)
    grains = {calendar.whole(period).grain for period in periods}
    is_listed = all(
        span.follows("and", "comma", "or") or sentence.previous(span).kind == "versus"
        for span in sentence.every("period")[1:]
    )
    if is_listed and _are_neighbours(periods) and (len(grains) == 1 or sentence.every("total", "together")):
        draft.set(period=Period(periods[0].start, periods[-1].end), compare=None)
        is_together = sentence.every("total", "together") or (sentence.has("rank", "comparator") and draft.query.splits)
        if draft.is_query and not is_together and not draft.query.grain:
            [grain] = grains
            draft.set(grain=grain) if grain else draft.set(period=periods[-1], compare=periods[0])
        sentence.take("versus")
    elif is_listed and len(periods) == 2 and not sentence.every("total", "together"):
        draft.set(period=periods[1], compare=periods[0])
    else:
        raise NotUnderstood("I could not work out how the periods in that question go together.")


def _two_periods(one: Named, other: Named, draft: Draft) -> None:
    calendar = draft.dataset.calendar()
    if draft.tool == "find_inactive":
        word = draft.sentence.every("tool")[0]
        quiet = next((span.value for span in draft.sentence.trailing(word) if span.kind == "period"), other)
        draft.set(period=quiet.period)
        draft.extras["active_in"] = (one if quiet is other else other).period.code
        return
    earlier, later = sorted((one.period, other.period))
    is_year_before = earlier.grain == "year" and later.days < 360 and later.start.year > earlier.start.year
    if is_year_before and calendar.whole(later).grain != "year":  # "Q1 against last year"
        earlier = calendar.whole(later).shift_months(12 * (earlier.start.year - later.start.year))
    draft.sentence.take("twin")
    draft.sentence.take("step")
    draft.set(period=later, compare=earlier)
    if draft.query.grain == calendar.whole(later).grain:
        draft.set(grain=None)


def _one_period(span: Span, draft: Draft) -> None:
    sentence, query, named = draft.sentence, draft.query, span.value
    is_base = sentence.previous(span, "twin").kind == "versus" and (
        sentence.previous(span, "twin").text.lower() != "compare" or span.follows("with", "for")
    )
    is_base = (is_base and bool(sentence.free("versus"))) or _is_starting_point(span, draft)
    is_base = is_base and not sentence.has("earlier")
    if (
        named.ends
        and _is_comparing(draft)
        and not sentence.has("earlier", "trend", "step")
        and _has_two_ends(named, draft)
    ):
        draft.set(period=named.ends[1], compare=named.ends[0])
        draft.set(grain=None if query.grain == named.ends[0].grain else query.grain)
    elif is_base and query.period == named.period:
        draft.set(compare="previous")
    elif is_base and query.period:
        _two_periods(Named(query.period, 0), named, draft)
    elif is_base and named.unit and named.period == draft.dataset.calendar().this(named.unit):
        draft.set(period=named.period, compare="previous")
    elif is_base:
        draft.set(compare=named.period)
    else:
        draft.set(period=named.period, compare=_carried_comparison(draft))


def _is_starting_point(span: Span, draft: Draft) -> bool:
    """ "Up on last year" and "growth from 2023" name the earlier period."""
    is_up_on = span.before == ("for",) and draft.sentence.previous(span).text.lower() in ("up", "down")
    return is_up_on or (span.before[-1:] == ("from",) and draft.sentence.has("move"))


def _has_two_ends(named: Named, draft: Draft) -> bool:
    """Whether "from 2023 to 2024" sets one end against the other, and is not the stretch that a series covers."""
    assert named.ends
    first, last = named.ends
    if draft.query.grain and draft.query.grain != first.grain and not draft.sentence.free("versus"):
        return False
    is_run = draft.query.grain == first.grain and not _are_neighbours([first, last])
    return (
        first.days > 1
        and not is_run
        and draft.tool != "find_inactive"
        and (first.grain == last.grain or first.months == last.months)
    )


def _carried_comparison(draft: Draft) -> str | None:
    period, compare = draft.query.period, draft.query.compare
    if not isinstance(compare, Period) or period is None:
        return compare if isinstance(compare, str) else None
    return "year_earlier" if compare.start == period.year_earlier().start and period.days < 360 else "previous"


def _earlier(has_period: bool, draft: Draft) -> None:
    """ "The year before" is a comparison, or with nothing to compare, a period."""
    sentence, calendar = draft.sentence, draft.dataset.calendar()
    for span in sentence.take("earlier")[:1]:
        unit: Grain | None = "year" if span.value == "same" else None if span.value == "previous" else span.value
        period = draft.query.period
        if not (has_period or _is_comparing(draft)):
            if period is None and unit is None:
                raise Ambiguous(
                    f"There is no period for “{span.text}” to come before.", "Name the period that you mean."
                )
            base = calendar.this("year") if span.value == "same" else None
            start = period or base
            draft.set(
                period=start.shift(-1, unit) if start else calendar.last(unit or "year"),
                compare=_carried_comparison(draft),
            )
        elif unit == "year":
            draft.set(
                compare="year_earlier",
                period=period or (calendar.this("year") if span.value == "same" and not draft.query.grain else None),
            )
        elif unit and not draft.query.grain:
            period = period or calendar.last(unit)
            if calendar.whole(period).grain != unit:
                raise NotUnderstood(f"I could not tell which {unit} “{span.text}” is.")
            draft.set(period=period, compare="previous")
        else:
            draft.set(compare="previous")


def _steps(draft: Draft) -> None:
    """Year on year, month on month: one step where the period is one, and otherwise every step."""
    calendar, query = draft.dataset.calendar(), draft.query
    for span in draft.sentence.take("step")[:1]:
        whole = query.period and calendar.whole(query.period)
        is_one_step = whole is not None and (whole.grain == span.value or (span.value == "year" and whole.days <= 366))
        draft.set(compare="year_earlier" if span.value == "year" else "previous")
        if query.grain or is_one_step:
            continue
        if (
            (query.splits and span.value == "year" and not whole)
            or not draft.is_query
            or (query.splits and draft.sentence.has("rank"))
        ):
            draft.set(period=query.period or (None if span.value == "year" else calendar.last(span.value)))
        else:
            draft.set(grain=span.value)


def _series(named: Named | None, draft: Draft) -> None:
    """A trend, a chart of one figure, and a change over several periods all need a unit of time."""
    sentence, query = draft.sentence, draft.query
    is_long = named is not None and (
        named.is_open
        or (
            named.unit is not None
            and named.period.grain is None
            and named.period.days > 200
            or sentence.every("move", "moved", "change")
            and named.period.grain is None
            and draft.dataset.calendar().whole(named.period) == named.period
        )
    )
    is_drift = (
        is_long and sentence.has("move") and not query.compare and not sentence.has("rank", "versus") and draft.is_query
    )
    is_drawn = (
        sentence.has("chart")
        and not query.keys
        and not query.compare
        and not sentence.has("share", "move", "versus")
        and draft.is_query
    )
    is_wanted = sentence.take("trend") or is_drift or is_drawn or query.running_total or query.moving_average
    is_wanted = is_wanted or (
        sentence.every("move", "moved") and not query.compare and not query.period and draft.is_query
    )
    if is_wanted and not query.grain and draft.tool != "explain_change":
        is_years = named is not None and is_drift and named.period.days > 500 and named.period.start.month == 1
        draft.set(grain="year" if is_years else _natural_grain(named, draft))


def _natural_grain(named: Named | None, draft: Draft) -> Grain:
    period = draft.query.period or draft.dataset.span(draft.fact)
    grain: Grain = "day" if period.days <= LONGEST_DAILY_SERIES else "month"
    if named and named.unit in ("week", "month", "quarter") and len(period.buckets(named.unit)) > 1:
        grain = named.unit
    return max(grain, draft.model.facts[draft.fact].resolution, key=GRAINS.index)


def _comparison(draft: Draft) -> None:
    """Words of change ask for a comparison, unless a series already shows it."""
    sentence, query = draft.sentence, draft.query
    moves = sentence.free("move")
    is_shown = query.grain and not sentence.has("rank", "share", "comparator") and "which" not in sentence.links
    is_shown = is_shown and (
        all(span.value in ("moved", "change") and span.text.lower() != "change" for span in moves)
        or sentence.has("trend")
        and not sentence.every("move", "growth")
    )
    if moves and not query.compare and not is_shown and draft.tool not in ("forecast", "detect_anomalies"):
        draft.set(compare="previous")
    if draft.query.compare or query.keys or len(query.metrics) > 1 or "between" in draft.extras:
        sentence.take("versus")
    elif sentence.free("versus") and query.period and sentence.spans[-1].kind == "versus":
        sentence.take("versus")
        draft.set(compare="previous")
    if draft.query.compare:
        sentence.take("twin")
    if sentence.has("period") and draft.tool != "forecast":
        sentence.take("yearend")
