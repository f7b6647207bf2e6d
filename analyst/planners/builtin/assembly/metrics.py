"""Decide which metrics a question asks for."""

from itertools import pairwise

from analyst.datasets.binding import usual_metric
from analyst.errors import Ambiguous
from analyst.language.flat import metric_of
from analyst.planners.builtin.assembly.implied import (
    counterpart,
    counts_members,
    implied_fact,
    implied_metrics,
    spell_out_metrics,
)
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.positions import RANK_KINDS, is_joined, leads_metrics
from analyst.planners.builtin.sentence import NotUnderstood, Span
from analyst.semantic.query import Threshold, order_by


def read_metrics(draft: Draft) -> None:
    draft.fact = implied_fact(draft)
    spell_out_metrics(draft)
    spans = draft.sentence.take("metric")
    for span in spans:
        span.value = counterpart(span, draft)
    spans = _without_row_nouns(spans, draft)
    _require_a_list(spans, draft)
    names = tuple(dict.fromkeys(_with_value([span.value for span in spans], draft) or implied_metrics(draft)))
    _require_table(names, draft)
    if names and draft.query.metrics:
        _revise(names, draft)
    elif names:
        draft.set(metrics=names)
    elif not draft.query.metrics and draft.tool not in ("detect_anomalies", "compare_targets", "compare_competitors"):
        draft.set(metrics=(draft.model.default_metric(draft.fact),))
    _use_hints(draft)


def _without_row_nouns(spans: list[Span], draft: Draft) -> list[Span]:
    """Beside another metric, "billing tickets" only says which rows."""
    sentence, model = draft.sentence, draft.model
    rows = [s for s in spans if model.metrics[s.value].label == model.facts[draft.fact_of(s.value)].label]
    rest = [span for span in spans if not (span in rows and sentence.comes_after(span, "member"))]
    return rest if (rest or draft.query.metrics) and not sentence.has("count") else spans


def read_usual_metric(draft: Draft) -> None:
    """With no metric named, a ledger's rent is an expense, and not a revenue of nothing."""
    metrics = draft.query.metrics
    if draft.is_query and metrics == (draft.model.default_metric(draft.fact),) and not draft.sentence.every("metric"):
        draft.set(metrics=(usual_metric(draft.fact, draft.query.filters, draft.dataset),))


def _with_value(names: list[str], draft: Draft) -> list[str]:
    """As in "the number and value of orders"."""
    sentence, revenue = draft.sentence, draft.role("revenue")
    words = [span for span in sentence.of("value", "currency") if sentence.next(span).kind in ("metric", "edge")]
    counts = [span for span in sentence.every("count") if span.before[:1] == ("and",)]
    is_listed = any(is_joined(span, sentence) or leads_metrics(span, sentence) for span in words)
    is_listed = is_listed or any(sentence.previous(span).kind in ("value", "total") for span in counts)
    is_counted = names and all(draft.model.metrics[name].unit == "count" for name in names)
    return [*names, revenue] if revenue and is_listed and is_counted else names


def _require_a_list(spans: list[Span], draft: Draft) -> None:
    """Two metrics are asked for side by side, or one picks the rows. "Orders with a discount" is neither."""
    sentence = draft.sentence
    has_rows = sentence.has("dimension", "unit", "grain", "trend") or draft.is_follow_up
    if has_rows and sentence.has(*RANK_KINDS, "comparator", "sign", "bound"):
        return
    for earlier, span in pairwise(spans):
        between = sentence.steps(earlier, span)
        is_attribute = sentence.comes_after(span, "dimension") and sentence.previous(span).follows("by")
        same = [other for other in spans[: spans.index(span)] if other.value == span.value]
        is_repeat = any(other.word == span.word or not is_attribute for other in same)  # not "sales by store income"
        is_listed = any(s.follows("and", "comma", "or", "stop") or s.kind in ("versus", "again") for s in between)
        is_beside = has_rows and any(other.follows("with") for other in between) and not span.follows("a")
        is_run_on = between == [span] and not span.before and len({other.value for other in spans}) > 2
        if not (is_repeat or is_listed or is_beside or is_run_on):
            raise NotUnderstood(f"I could not work out how “{earlier.text}” and “{span.text}” go together.")


def _require_table(names: tuple[str, ...], draft: Draft) -> None:
    """A raw table may hold an amount that the table in question has no metric for, so it is not called missing."""
    model = draft.model
    is_of_main = names and all(draft.fact_of(name) == model.main_fact for name in names)
    if is_of_main and draft.fact != model.main_fact and model.raw_tables:
        label, rows = model.metrics[names[0]].label, model.facts[draft.fact].label
        raise NotUnderstood(f"There is no metric for {label} on {rows}.")


def _use_hints(draft: Draft) -> None:
    """Mark the words that agree with the metrics. One that does not stays left over."""
    sentence, model = draft.sentence, draft.model
    metrics = [model.metrics[name] for name in draft.query.metrics or [model.default_metric(draft.fact)]]
    units = {metric.unit for metric in metrics}
    is_counted = all(metric.distinct or metric.sum == "1" for metric in metrics)
    is_money = "money" in units or sentence.has("comparator")
    agreeing = {
        "amount": not (is_counted and sentence.says("how much") and draft.is_query) or sentence.has("move", "more"),
        "value": is_money,
        "distinct": any(metric.distinct for metric in metrics),
        "ratio": any(metric.ratio for metric in metrics),
        "count": units & {"count", "number"} and not counts_members(draft),
    }
    sentence.use(*sentence.of(*(kind for kind, agrees in agreeing.items() if agrees)))
    sentence.take("fact", *(metric.fact for metric in metrics))
    sentence.use(*(span for span in sentence.every("currency") if is_money and model.currency in (span.value, None)))
    is_priced = units & {"money", "percent"}
    sentence.use(*(span for span in sentence.every("verb") if is_priced or span.value not in ("cost", "discount")))


def _revise(names: tuple[str, ...], draft: Draft) -> None:
    """A follow-up adds metrics, or puts them in place of the last ones, in the ranking too."""
    sentence, query = draft.sentence, draft.query
    is_added = sentence.every("again", "add") or any(span.follows("with") for span in sentence.every("metric")[:1])
    is_picking = sentence.has("comparator", "sign", "sort") and query.keys and not sentence.has("dimension")
    if is_added or is_picking:
        draft.set(metrics=tuple(dict.fromkeys((*query.metrics, *names))))
        return
    new = draft.model.metrics[names[0]]
    moved = [Threshold(f"{names[0]}_change", t.operator, 0) if t.is_direction else t for t in query.thresholds]
    draft.set(metrics=names, thresholds=tuple(moved))
    if query.ranked_by and (old := metric_of(query.ranked_by, draft.model)) in draft.model.metrics and old not in names:
        is_flipped = new.ratio and new.good == "down" != draft.model.metrics[old].good
        if is_flipped and not sentence.has(*RANK_KINDS) and (query.limit == 1 or not query.is_descending):
            raise Ambiguous(f"Do you want the highest {new.label}, or the lowest?")  # the worst is now the highest
        suffix = query.ranked_by.removeprefix(old)
        suffix = "_change" if suffix == "_change_pct" and new.unit == "percent" else suffix
        draft.set(order=order_by(names[0] + suffix, query.is_descending))
    if new.ratio:
        draft.set(share=False, per=None, running_total=False, share_of=(), filters=(*query.filters, *query.share_of))
