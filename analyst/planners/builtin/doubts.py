"""Catch questions whose every word is known, but whose logic a query cannot hold.

Filters and splits look at one row at a time. "Sold in every territory" and "ordered in both years" need more.
"""

from collections.abc import Iterable

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import NotUnderstood

NEEDS_SQL = "It needs free SQL: add a model's key, or write the query yourself."


def require_plain_logic(draft: Draft) -> None:
    if draft.is_query:
        for problem in (*_memberships(draft), *_calendars(draft), *_arithmetic(draft)):
            raise NotUnderstood(problem, NEEDS_SQL)


def _memberships(draft: Draft) -> Iterable[str]:
    """Questions about who did something, and not about how much."""
    sentence, query = draft.sentence, draft.query
    is_counted = any(draft.model.metrics[name].distinct for name in query.metrics)
    is_listed = bool({"which", "who"} & {*sentence.links}) and not sentence.has("metric", "rank", "popular", "sort")
    is_listed = (is_listed or bool(sentence.every("count"))) and bool(query.splits) and not sentence.has("amount")
    if not sentence.every("verb", "buy", "sell") or not (is_counted or is_listed) or draft.is_follow_up:
        return
    keys = sentence.of("dimension", "unit")
    is_universal = any(span.follows("all") and span.follows("in", "from") for span in keys[1:] or keys[:is_counted])
    is_universal = is_universal or (is_listed and not is_counted and len(query.keys) > 1 and not sentence.has("count"))
    is_repeated = len(sentence.every("period")) > 1 and not sentence.has("versus", "move", "more")
    if is_universal or is_repeated or sentence.has("both") or (sentence.has("only") and is_listed):
        yield "That needs each member's rows to be matched with one another."
    if is_counted and sentence.has("member") and query.thresholds and len(query.keys) > 1:
        yield "That needs one count inside another."


def _calendars(draft: Draft) -> Iterable[str]:
    """The same months of several years."""
    sentence, query = draft.sentence, draft.query
    units = sentence.every("unit")
    is_pooled = len({span.value for span in units}) > 1 and any(span.follows("all") for span in units)
    is_recurring = query.grain == "year" and any(not span.value.has_year for span in sentence.every("period"))
    if is_pooled or is_recurring:
        yield "That needs the same part of each year to be picked out."


def _arithmetic(draft: Draft) -> Iterable[str]:
    sentence, query = draft.sentence, draft.query
    if query.per and any(span.word.startswith("growth") for span in sentence.every("move")):
        yield "That needs an average of growth rates."
    if draft.both_ends and any(span.says("difference", "gap") for span in sentence.every("versus")):
        yield "That needs one row of a ranking to be taken from another."
    is_counted = any(draft.model.metrics[name].distinct for name in query.metrics)
    if is_counted and any(span.word.startswith("no ") for span in sentence.every("member")):
        yield "That needs every line of an order to be checked."
