"""Put a sentence's spans together into a tool call, one step at a time."""

from analyst.planners.builtin import routing
from analyst.planners.builtin.columns import read_period_columns
from analyst.planners.builtin.doubts import require_plain_logic
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.filters import choose_members, read_filters
from analyst.planners.builtin.implied import counts_members
from analyst.planners.builtin.metrics import read_metrics
from analyst.planners.builtin.omissions import require_nothing_omitted
from analyst.planners.builtin.premises import read_claim, read_premise
from analyst.planners.builtin.ranking import read_ranking
from analyst.planners.builtin.senses import settle_words
from analyst.planners.builtin.series import read_comparison, read_series
from analyst.planners.builtin.shares import read_share, shares_over_time
from analyst.planners.builtin.splits import read_average, read_smoothing, read_splits
from analyst.planners.builtin.thresholds import read_thresholds
from analyst.planners.builtin.times import read_periods
from analyst.semantic.query import Threshold


def assemble(draft: Draft) -> None:
    steps = (
        settle_words,
        routing.choose_tool,
        read_metrics,
        choose_members,
        read_smoothing,
        read_average,
        read_splits,
        read_share,
        read_filters,
        read_period_columns,
        read_periods,
        read_series,
        read_comparison,
        shares_over_time,
        routing.read_for_tool,
        read_claim,
        read_thresholds,
        read_ranking,
        read_premise,
        _read_count,
        _read_presentation,
        routing.require_usable,
        require_plain_logic,
        require_nothing_omitted,
    )
    for step in steps:
        step(draft)


def _read_count(draft: Draft) -> None:
    """Asked how many members did something, it lists them: the list says how long it is."""
    query, activity = draft.query, draft.role("orders") or draft.role("units")
    if not draft.sentence.free("count") or len(query.keys) != 1 or not draft.is_query:
        return
    if (
        counts_members(draft)
        and not query.thresholds
        and query.splits
        and activity
        and draft.fact_of(activity) == draft.fact
    ):
        draft.set(thresholds=(Threshold(activity, ">", 0),))
    if draft.query.thresholds:
        draft.sentence.take("count")


def _read_presentation(draft: Draft) -> None:
    """What is left of the words that shape an answer and not its figures."""
    sentence = draft.sentence
    for span in sentence.take("chart"):
        draft.chart = draft.chart or ("" if span.value == "any" else span.value)
    totals = sentence.take("total")
    is_row = any(
        span.follows("with", "and") and sentence.next(span).kind in ("edge", "again", "pronoun", "period")
        for span in totals
    )
    named = [(span.word, span.value) for span in sentence.every("metric")]
    is_row = is_row or (len(named) == 2 and named[0] == named[1] and sentence.every("metric")[1].follows("and"))
    if (
        draft.is_query
        and draft.query.keys
        and not draft.query.running_total
        and (is_row or (totals and sentence.every("again", "add")) or any("grand" in span.text for span in totals))
    ):
        draft.set(total=True)
    if (
        not draft.query.keys
        and sentence.every("again", "split")
        and not sentence.has("tool")
        and not draft.query.share_of
        and len(draft.query.metrics) == 1
    ):
        return  # broken down, but by what?
    for kind in ("again", "pronoun", "only", "both", "greeting"):
        sentence.take(kind)
