"""Catch questions whose every word is known, but whose logic a query cannot hold.

Filters and splits look at one row at a time. "Sold in every territory" and "ordered in both years" need more.
"""

from collections.abc import Iterable
from itertools import groupby

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.positions import is_group, is_joined
from analyst.planners.builtin.sentence import NEEDS_SQL, NotUnderstood, Span, has_any
from analyst.planners.builtin.words.lexicon import listed
from analyst.semantic.model import PERIOD
from analyst.semantic.query import WEEKDAY

MATCHING = "That needs the rows of each buyer, order or product to be matched with one another."
EVENTS = {"ship": ("ship", "shipped"), "deliver": ("deliver", "delivered")}
EXTREMES = ("max", "maximum", "min", "minimum")


def require_plain_logic(draft: Draft) -> None:
    if draft.is_query:
        for check in (_baskets, _memberships, _calendars, _other_dates, _arithmetic, _parts, _rankings, _records):
            for problem in check(draft):
                raise NotUnderstood(problem, NEEDS_SQL)


def _baskets(draft: Draft) -> Iterable[str]:
    """Buyers or orders with one thing and another, with one thing only, or without it."""
    sentence = draft.sentence
    is_about_buyers = _is_counted(draft) or draft.role("customer") in draft.query.splits
    is_holding = "with" in sentence.links or sentence.says("without") or sentence.has("both")
    if not is_about_buyers or not (is_holding or sentence.every("verb", "buy")):
        return
    members = sentence.every("member")
    goods = [span for span in members if draft.is_goods(span.dimension)]
    is_several = any(span.follows("and", "comma", "with") for span in goods[1:]) and not sentence.has("versus")
    is_sole = members and sentence.has("only") and not draft.is_follow_up
    if is_several or is_sole or any(span.value.exclude for span in goods):
        yield MATCHING


def _memberships(draft: Draft) -> Iterable[str]:
    """Questions about who did something, and not about how much."""
    sentence, query, is_counted = draft.sentence, draft.query, _is_counted(draft)
    is_defined = any(sentence.comes_after(span, "dimension") for span in sentence.every("pronoun"))  # "products that"
    is_named = is_defined or bool({"which", "who"} & {*sentence.links})
    is_named = is_named and not sentence.has("metric", "rank", "popular", "sort")
    is_listed = (is_named or sentence.has("count")) and bool(query.splits) and not sentence.has("amount")
    if not sentence.every("verb", "buy", "sell") or not (is_counted or is_listed) or draft.is_follow_up:
        return
    keys = sentence.keys
    places = keys if is_counted else keys[1:]  # the first names who is listed
    is_universal = any(span.follows("all") and span.follows("in", "from") for span in places)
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
    is_undated = any(not span.value.has_year for span in sentence.every("period"))
    is_habit = sentence.says(*listed("habits"))
    is_recurring = (query.grain == "year" and is_undated) or (is_habit and (is_undated or query.grain))
    is_of_each = any(span.before == ("of", "each") and sentence.previous(span).kind == "period" for span in units)
    if is_pooled or is_recurring or is_of_each:
        yield "That needs the same part of each period to be picked out."
    is_in_each = query.grain and any(span.before == ("each",) for span in units)
    is_in_both = any(sentence.next(span).kind == "period" for span in sentence.every("both"))
    if query.splits and query.thresholds and (is_in_each or is_in_both):
        yield "That needs a condition to hold in every period."


def _other_dates(draft: Draft) -> Iterable[str]:
    """Where the rows have a date of shipping too, "shipped on Mondays" is not about the day of the sale."""
    query, fact = draft.query, draft.model.facts[draft.fact]
    is_timed = query.period or query.grain or WEEKDAY in query.dimensions
    for root, words in EVENTS.items():
        dates = [name for name in fact.detail if name != fact.date and root in name.lower() and "date" in name.lower()]
        is_how = any(root in name for name in query.dimensions)  # "shipped first class"
        if is_timed and dates and draft.sentence.says(*words) and not is_how:
            yield f"That needs the column {dates[0]}, and time here goes by {fact.date}."


def _arithmetic(draft: Draft) -> Iterable[str]:
    """Questions that take two steps."""
    sentence, query = draft.sentence, draft.query
    if query.per and any(span.word.startswith("growth") for span in sentence.every("move")):
        yield "That needs an average of growth rates."
    if len({item.dimension for item in query.filters}) < len(query.filters) and not draft.is_follow_up:
        yield MATCHING  # "sold in Canada but not in France"
    if query.running_total and query.share:
        yield "That needs a running total of shares."
    if query.per and any(_is_beside_total(span, draft) for span in sentence.every("average")):
        yield "That needs a total and an average side by side."
    if query.per and query.per == draft.role("product") and query.metrics == (draft.role("units"),):
        yield "That may ask for the average of each product's order lines."
    if _has_two_scopes(draft) or _has_part_and_whole(draft):
        yield "That needs two different sets of filters."
    if any(sentence.previous(span, "number", "distinct").kind == "comparator" for span in _counted_splits(draft)):
        yield "That needs the members of one split to be counted inside another."
    if query.thresholds and any(_is_of_picked_rows(span, draft) for span in sentence.keys[:1]):
        yield "That needs the rows that pass to be added up."
    if _is_counted(draft) and any(span.word.startswith("no ") for span in sentence.every("member")):
        yield "That needs every line of an order to be checked."


def _parts(draft: Draft) -> Iterable[str]:
    """Questions about a part of the rows that no filter names."""
    sentence, query = draft.sentence, draft.query
    is_money = any(draft.model.metrics[name].unit == "money" for name in query.metrics)
    is_split = (
        sentence.has("versus")
        or sentence.every("again", "split")
        or any(span.follows("by", "from", "for") for span in sentence.every("metric"))
    )
    if draft.customer_kinds <= {*query.metrics} and is_money and is_split:
        yield "That needs the orders of new and of repeat customers to be told apart."
    wholes = [sentence.next(span, "period", "metric") for span in sentence.every("share")]
    if query.share_of and has_any(wholes, "move") and sentence.says("what", "how much of"):
        yield "That needs one change as a part of another. Ask why it changed, to see each part."
    if (query.share or query.share_of) and sentence.every("sign", "loss"):
        yield "That needs the losses to be added up apart from the gains."
    orders = sentence.every("dimension", draft.counted_by(draft.role("orders") or ""))
    if any(span.follows("per") for span in orders):  # an amount per order has become an average by now
        yield "That needs an average of each order's own rate."


def _has_two_scopes(draft: Draft) -> bool:
    """As "bikes in Canada and clothing in France" and "France in 2024 against Germany in 2023" have."""
    named = {
        span.value if span.kind == "member" else span.value.period: span
        for span in draft.sentence.of("member", "period")
    }
    kinds = (draft.root(span.dimension) if span.kind == "member" else PERIOD for span in named.values())
    runs = [kind for kind, _ in groupby(kinds)]
    return len(runs) - len({*runs}) > 1


def _has_part_and_whole(draft: Draft) -> bool:
    """As "bike revenue and total orders" has."""
    sentence, metrics = draft.sentence, draft.sentence.every("metric")
    is_narrowed = any(sentence.comes_after(span, "member") for span in metrics[:1])
    others = (span for span in metrics[1:] if span.value != metrics[0].value)
    return is_narrowed and any(sentence.comes_after(span, "total") for span in others)


def _is_beside_total(average: Span, draft: Draft) -> bool:
    is_further = is_joined(average, draft.sentence) and not average.says("on average")
    return is_further and any(span.kind in ("metric", "total") for span in draft.sentence.leading(average))


def _counted_splits(draft: Draft) -> list[Span]:
    return [span for span in draft.sentence.every("dimension") if draft.sentence.phrase_start(span).kind == "number"]


def _is_of_picked_rows(noun: Span, draft: Draft) -> bool:
    """As in "revenue from orders over $500" and "what share of products lose money?"."""
    sentence = draft.sentence
    start = sentence.phrase_start(noun)
    earlier = sentence.previous(start)
    is_summed = earlier.kind == "metric" and start.follows("from") and not start.follows("each")
    return is_summed or (earlier.kind == "share" and start.follows("of") and not start.follows("each"))


def _rankings(draft: Draft) -> Iterable[str]:
    """Rankings of something other than the query's rows."""
    sentence, query = draft.sentence, draft.query
    ranked = {sentence.next(span, "number", "metric", "verb") for span in sentence.every("rank")}
    is_inner = any(span.follows("in", "for", "of") and sentence.leading(span) for span in sentence.every("rank")[1:])
    is_inner = is_inner or any(span.follows("in") for span in sentence.every("rank")[:-1])
    if is_inner and len(query.keys) > 1 and any(span.kind in ("dimension", "unit") for span in ranked):
        yield "That needs one ranking inside another."
    if draft.both_ends and any(span.says("difference", "gap") for span in sentence.every("versus")):
        yield "That needs one row of a ranking to be taken from another."
    if not sentence.has("rank") or draft.is_follow_up or draft.leaders_first:
        return
    keys = sentence.keys
    is_extreme = any(span.word in EXTREMES for span in sentence.every("rank"))
    is_grouped = bool(keys) and all(is_group(span, sentence) for span in keys) and not sentence.has("member", "move")
    if is_grouped and len(query.keys) == 1 and not sentence.has("number") and (query.limit or is_extreme):
        yield "That needs the largest or smallest record of each group."
    if query.limit and not query.within and not sentence.has("pair") and _has_loose_split(keys, draft):
        yield "That needs one split to be ranked, and another to be looked up for its leaders."


def _has_loose_split(keys: list[Span], draft: Draft) -> bool:
    """A product has one category, but "the top products and their regions" would rank pairs."""
    splits = [span for span in keys if span.kind == "dimension" and not is_group(span, draft.sentence)]
    names = list(dict.fromkeys(span.value for span in splits))
    if len(names) < 2:
        return False
    if any(draft.sentence.previous(span, "number").kind == "rank" for span in splits[1:]):
        return True
    first, *others = names
    if first in (draft.role("customer"), draft.role("reseller")):
        return any(map(draft.is_goods, others))
    described = [*draft.ancestors(first), draft.role("color")]
    return any(name not in described for name in others)


def _records(draft: Draft) -> Iterable[str]:
    """Questions about what exists, or about single records, which totals of what was sold would answer falsely."""
    sentence, query = draft.sentence, draft.query
    if draft.is_follow_up:
        return
    nouns = [span for span in sentence.every("dimension") if not sentence.is_led_by(span, "by", "per")]
    is_bare = all(span.kind in ("dimension", "member", "pronoun", "distinct", "only") for span in sentence.spans)
    is_short = len(nouns) == 1 and not query.filters and nouns[0].value in draft.model.overview
    if draft.model.raw_tables and nouns and is_bare and not is_short:
        yield "That asks what exists, and the metrics know only what was bought, sold or made."
    for span in sentence.every("metric"):
        start = sentence.phrase_start(span)
        is_listed = start.follows("which", "all") and start is sentence.spans[0] and not sentence.says("what are the")
        is_figure = query.keys or sentence.has("count", "total", "move")
        if is_listed and draft.model.metrics[span.value].distinct and not is_figure:
            yield f"That asks for a list of {span.word}, and not for their number."
        is_had = span.before[-2:] in (("did", "a"), ("with", "a")) and bool(nouns)
        if is_had and not (query.thresholds or query.order):
            yield f"That needs each record to be checked for a {span.word}."
    if _is_unit_cost(draft):
        yield "That may ask what one unit costs. For the cost of all that was sold, ask for “total cost”."


def _is_unit_cost(draft: Draft) -> bool:
    sentence, query = draft.sentence, draft.query
    if query.metrics != (draft.role("cost"),) or query.period or query.grain or sentence.has("total", "share"):
        return False
    is_product = any(span.value == draft.role("product") for span in sentence.every("dimension"))
    is_named = not query.splits and any(draft.is_goods(item.dimension) for item in query.filters)
    return (is_product or is_named) and sentence.says("cost", "costs") and "by" not in sentence.links
