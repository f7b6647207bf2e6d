"""Decide whether words of change ask for a series or for a comparison."""

from analyst.answers.figures.next_questions import LONGEST_DAILY_SERIES
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import Span
from analyst.semantic.period_text.cursor import Named
from analyst.semantic.periods import GRAINS, Grain

LONG_DAYS = 200  # growth over a longer run is a series, and not the run against the one before it


def read_series(draft: Draft) -> None:
    """A trend, a chart of one figure, and a change over several periods all need a unit of time."""
    sentence, query = draft.sentence, draft.query
    periods = [span.value for span in sentence.every("period")]
    named = periods[0] if len(periods) == 1 else None
    is_plain = draft.is_query and not query.compare and not sentence.has("versus")
    is_drift = is_plain and sentence.has("move") and not sentence.has("rank") and _is_a_run(named, draft)
    is_drawn = is_plain and sentence.has("chart") and not query.keys and not sentence.has("share", "move")
    is_wanted = sentence.take("trend") or is_drift or is_drawn or query.running_total or query.moving_average
    is_wanted = is_wanted or any(span.value.unit and span.follows("each") for span in sentence.every("period"))
    if is_wanted and not query.grain and draft.tool != "explain_change":
        draft.set(grain="year" if is_drift and _names_years(draft) else _natural_grain(named, draft))


def _names_years(draft: Draft) -> bool:
    """As "since 2022" does, and "since January 2022" does not."""
    match draft.sentence.every("period"):
        case [span]:
            period = span.value.period
            return period.days > 500 and period.start.month == 1 and "jan" not in span.word
    return False


def _is_a_run(named: Named | None, draft: Draft) -> bool:
    if named is None:
        return bool(draft.sentence.every("move", "moved")) and not draft.query.period
    is_several = draft.dataset.calendar().whole(named.period).grain is None
    is_long = named.unit is not None and named.period.days > LONG_DAYS
    return named.is_open or (is_several and (is_long or bool(draft.sentence.every("move", "moved", "change"))))


def _natural_grain(named: Named | None, draft: Draft) -> Grain:
    period = draft.query.period or draft.dataset.span(draft.fact)
    grain: Grain = "day" if period.days <= LONGEST_DAILY_SERIES else "month"
    if named and named.unit and named.unit != "day" and len(period.buckets(named.unit)) > 1:
        grain = named.unit
    return max(grain, draft.model.facts[draft.fact].resolution, key=GRAINS.index)


def read_comparison(draft: Draft) -> None:
    sentence, query = draft.sentence, draft.query
    is_trailing = sentence.spans[-1:] == sentence.free("versus") != []  # "how does 2024 compare?"
    is_trailing = is_trailing and not (len(sentence.spans) == 1 and sentence.says("difference", "gap"))  # from what?
    has_rivals = query.keys or len(query.metrics) > 1
    is_moving = sentence.free("move") and not _is_shown(draft) and draft.tool not in ("forecast", "detect_anomalies")
    if not query.compare and (is_moving or (is_trailing and query.period and not has_rivals)):
        draft.set(compare="previous")
    if draft.query.compare or has_rivals:
        sentence.use(*(span for span in sentence.free("versus") if not _is_lopsided(span, draft)))
    if draft.query.compare:
        sentence.take("twin")


def _is_lopsided(word: Span, draft: Draft) -> bool:
    """Whether it sets a member against a whole dimension, as "online versus sales reps" does."""
    sides = (draft.sentence.previous(word), draft.sentence.next(word))
    return {side.kind for side in sides} == {"member", "dimension"} and not word.word.startswith("compar")


def _is_shown(draft: Draft) -> bool:
    """Whether a series already shows how things "moved", with no need for the figures of each step."""
    sentence = draft.sentence
    if not draft.query.grain or sentence.has("rank", "share", "comparator") or "which" in sentence.links:
        return False
    is_loose = all(span.value in ("moved", "change") and not span.says("change") for span in sentence.every("move"))
    return is_loose or (sentence.has("trend") and not sentence.every("move", "growth"))
