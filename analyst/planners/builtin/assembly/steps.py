"""The steps that make a tool call of a sentence, in order."""

from analyst.planners.builtin.assembly.averages import read_average, read_smoothing
from analyst.planners.builtin.assembly.columns import read_period_columns
from analyst.planners.builtin.assembly.filters import choose_members, read_filters
from analyst.planners.builtin.assembly.implied import counts_members
from analyst.planners.builtin.assembly.metrics import read_metrics, read_usual_metric
from analyst.planners.builtin.assembly.premises import read_claim, read_premise, read_record
from analyst.planners.builtin.assembly.ranking import read_ranking
from analyst.planners.builtin.assembly.routing import choose_tool
from analyst.planners.builtin.assembly.series import read_comparison, read_series
from analyst.planners.builtin.assembly.shares import read_share, shares_over_time
from analyst.planners.builtin.assembly.splits import read_splits
from analyst.planners.builtin.assembly.thresholds import read_thresholds
from analyst.planners.builtin.assembly.times import read_periods
from analyst.planners.builtin.assembly.tools import read_for_tool, require_usable
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import Sentence, Span
from analyst.semantic.query import Threshold


def assemble(draft: Draft) -> None:
    steps = (
        choose_tool,
        read_metrics,
        choose_members,
        read_smoothing,
        read_average,
        read_splits,
        read_share,
        read_filters,
        read_usual_metric,
        read_period_columns,
        read_periods,
        read_series,
        read_comparison,
        shares_over_time,
        read_for_tool,
        read_claim,
        read_record,
        read_thresholds,
        read_ranking,
        read_premise,
        _read_count,
        _read_state,
        _read_presentation,
        require_usable,
    )
    for step in steps:
        step(draft)


def _read_count(draft: Draft) -> None:
    """Asked how many members did something, it lists them: the list says how long it is."""
    query, activity = draft.query, draft.role("orders") or draft.role("units")
    if not draft.sentence.free("count") or len(query.keys) != 1 or not draft.is_query:
        return
    is_open = counts_members(draft) and query.splits and not query.thresholds
    if is_open and activity and draft.fact_of(activity) == draft.fact:
        draft.set(thresholds=(Threshold(activity, ">", 0),))
    if draft.query.thresholds:
        draft.sentence.take("count")


def _read_state(draft: Draft) -> None:
    """ "Which products are out of stock?" asks for those that have any of that count."""
    query, metrics = draft.query, [draft.model.metrics[name] for name in draft.query.metrics]
    is_list = "which" in draft.sentence.small_words and query.splits and not (query.order or query.thresholds)
    if is_list and draft.is_query and len(metrics) == 1 and metrics[0].is_balance and metrics[0].unit == "count":
        draft.set(thresholds=(Threshold(query.metrics[0], ">", 0),))


def _read_presentation(draft: Draft) -> None:
    """What is left of the words that shape an answer and not its figures."""
    sentence, query = draft.sentence, draft.query
    draft.chart = next((span.value for span in sentence.take("chart") if span.value != "any"), "")
    wants_total_row = _asks_for_total_row(sentence.take("total"), sentence)
    if wants_total_row and draft.is_query and query.keys and not query.running_total:
        draft.set(total=True)
    is_one_figure = not (query.keys or query.share_of or sentence.has("tool")) and len(query.metrics) == 1
    if is_one_figure and sentence.every("again", "split"):
        return  # broken down, but by what?
    sentence.use(*sentence.of("again", "pronoun", "only", "both", "greeting"))


def _asks_for_total_row(totals: list[Span], sentence: Sentence) -> bool:
    """As "with a total", "add the total", "the grand total" and "sales by region and overall sales" do."""
    for span in totals:
        is_last = sentence.next(span).kind in ("edge", "again", "pronoun", "period")
        if (span.follows("with", "and") and is_last) or sentence.every("again", "add") or "grand" in span.text:
            return True
    match sentence.every("metric"):
        case [first, second]:
            return (first.word, first.value) == (second.word, second.value) and second.follows("and")
    return False
