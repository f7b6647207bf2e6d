"""Catch questions whose every word is known, but whose logic a query cannot hold.

Filters and splits look at one row at a time. "Sold in every territory" and "ordered in both years" need more.
"""

from collections.abc import Iterable
from itertools import groupby

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import NotUnderstood

MATCHING = "That needs the rows of each buyer, order or product to be matched with one another."
NEEDS_SQL = "It needs free SQL: add a model's key, or write the query yourself."


def require_plain_logic(draft: Draft) -> None:
    if draft.is_query:
        for problem in (*_baskets(draft), *_memberships(draft), *_calendars(draft), *_arithmetic(draft)):
            raise NotUnderstood(problem, NEEDS_SQL)


def _baskets(draft: Draft) -> Iterable[str]:
    """Buyers or orders with one thing and another, with one thing only, or without it."""
    sentence = draft.sentence
    is_about_buyers = _is_counted(draft) or draft.role("customer") in draft.query.splits
    if not is_about_buyers or not (sentence.every("verb", "buy") or "with" in sentence.links or sentence.has("both")):
        return
    members = sentence.every("member")
    goods = [span for span in members if draft.is_goods(span.value.dimension)]
    is_several = any(span.follows("and", "comma", "with") for span in goods[1:]) and not sentence.has("versus")
    is_sole = members and sentence.has("only") and not draft.is_follow_up
    if is_several or is_sole or any(span.value.exclude for span in goods):
        yield MATCHING


def _memberships(draft: Draft) -> Iterable[str]:
    """Questions about who did something, and not about how much."""
    sentence, query, is_counted = draft.sentence, draft.query, _is_counted(draft)
    is_named = bool({"which", "who"} & {*sentence.links}) and not sentence.has("metric", "rank", "popular", "sort")
    is_listed = (is_named or sentence.has("count")) and bool(query.splits) and not sentence.has("amount")
    if not sentence.every("verb", "buy", "sell") or not (is_counted or is_listed) or draft.is_follow_up:
        return
    keys = sentence.of("dimension", "unit")
    is_universal = any(span.follows("all") and span.follows("in", "from") for span in keys[not is_counted :])
    is_crossed = is_listed and len(query.keys) > 1 and not (is_counted or sentence.has("count"))
    is_repeated = len(sentence.every("period")) > 1 and not sentence.has("versus", "move", "more")
    if is_universal or is_crossed or is_repeated or sentence.has("both") or (sentence.has("only") and is_listed):
        yield MATCHING


def _is_counted(draft: Draft) -> bool:
    return any(draft.model.metrics[name].distinct for name in draft.query.metrics)


def _calendars(draft: Draft) -> Iterable[str]:
    """The same months of several years."""
    sentence, query = draft.sentence, draft.query
    units = sentence.every("unit")
    is_pooled = len({span.value for span in units}) > 1 and any(span.follows("all") for span in units)
    is_recurring = query.grain == "year" and any(not span.value.has_year for span in sentence.every("period"))
    if is_pooled or is_recurring:
        yield "That needs the same part of each year to be picked out."


def _arithmetic(draft: Draft) -> Iterable[str]:
    """Questions that take two steps."""
    sentence, query = draft.sentence, draft.query
    if query.per and any(span.word.startswith("growth") for span in sentence.every("move")):
        yield "That needs an average of growth rates."
    kinds = [dimension for dimension, _ in groupby(span.value.dimension for span in sentence.every("member"))]
    if len(kinds) - len({*kinds}) > 1:  # "bikes in Canada and clothing in France"
        yield "That needs two different sets of filters."
    ranked = {sentence.next(span, "number", "metric", "verb") for span in sentence.every("rank")}
    is_inner = any(span.follows("in", "for", "of") and sentence.leading(span) for span in sentence.every("rank")[1:])
    is_inner = is_inner or any(span.follows("in") for span in sentence.every("rank")[:-1])
    if is_inner and len(query.keys) > 1 and any(span.kind in ("dimension", "unit") for span in ranked):
        yield "That needs one ranking inside another."
    if draft.both_ends and any(span.says("difference", "gap") for span in sentence.every("versus")):
        yield "That needs one row of a ranking to be taken from another."
    if _is_counted(draft) and any(span.word.startswith("no ") for span in sentence.every("member")):
        yield "That needs every line of an order to be checked."
