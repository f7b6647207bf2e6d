"""Catch a call that has used every word, and still leaves out something that the question asks."""

from collections.abc import Iterable
from itertools import combinations

from analyst.language.measures import is_balance
from analyst.language.phrases import dimension_label
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.positions import is_joined, question_word
from analyst.planners.builtin.sentence import NotUnderstood
from analyst.planners.builtin.words.lexicon import listed


def require_nothing_omitted(draft: Draft) -> None:
    _require_rivals(draft)
    _require_new_customers(draft)
    if draft.is_follow_up:
        checks = [_unnamed, _same_rows] if draft.is_query else []
    elif draft.is_query:
        checks = [_question_word, _judgement, _vague_phrases, _unread_links, _small_words, _second_request]
    else:
        checks = [_change]
    for check in checks:
        for problem, hint in check(draft):
            raise NotUnderstood(problem, hint)


def _same_rows(draft: Draft) -> Iterable[tuple[str, str]]:
    """After a list of products, "who bought them?" is not answered by that list again."""
    asked, query = question_word(draft.sentence), draft.query
    is_of_goods = all(map(draft.is_goods, query.splits)) and not (draft.sentence.keys or _asks_for_standing(draft))
    if (asked in ("who", "where") and is_of_goods) or (asked == "when" and not query.grain):
        yield f"I could not work out what “{asked}” asks for.", "Name what to list, such as months or customers."


def _unnamed(draft: Draft) -> Iterable[tuple[str, str]]:
    """As in "both together" after one figure, and "people only" after a list of customers."""
    sentence, query = draft.sentence, draft.query
    is_several = query.splits or query.compare or query.metrics[1:] or any(item.members[1:] for item in query.filters)
    is_of_two = sentence.has("both") or sentence.says("combined")
    if is_of_two and not (is_several or sentence.has("period", "member")):
        yield "I could not tell which two you mean.", "Name them."
    counts_each_row_once = any(query.metrics == (draft.counter_of(name),) for name in query.splits)
    if counts_each_row_once or [span.kind for span in sentence.spans] == ["only"]:
        yield "I could not tell which ones to keep.", "Name a member, such as a channel or a region."


def _require_rivals(draft: Draft) -> None:
    """Where a country is one territory, its "top region" must mean something smaller."""
    query, sentence = draft.query, draft.sentence
    if not (query.order and sentence.has("rank") and len(query.keys) == len(query.splits) == 1):
        return
    [split] = query.splits
    for item in (span.value for span in sentence.every("member")):
        is_alike = split in (item.dimension, draft.role("territory")) and not item.exclude and item in query.filters
        if is_alike and len(item.members) == 1 and item.members[0] in draft.dataset.members(split):
            label = dimension_label(split, draft.model)
            raise NotUnderstood(f"{item.members[0]} is a single {label}.", "Name something smaller to rank.")


def _require_new_customers(draft: Draft) -> None:
    """Revenue from "customers who joined in May" is not May's revenue."""
    if draft.query.metrics != (draft.role("new_customers"),):
        for word in sorted(draft.sentence.small_words.intersection(listed("joining"))):
            raise NotUnderstood(f"With “{word}”, I can only count new customers.", "Ask how many there were.")


def _question_word(draft: Draft) -> Iterable[tuple[str, str]]:
    """One total says neither when, nor where, nor who, nor how, nor what was bought."""
    sentence, query = draft.sentence, draft.query
    first = question_word(sentence)
    is_total = not (query.keys or query.compare or draft.rivals or draft.leaders_first)
    is_unanswered = {
        "when": not query.grain,
        "who": not (query.splits or draft.rivals or draft.leaders_first),
        "where": not (query.splits or draft.rivals or draft.leaders_first or _asks_for_standing(draft)),
        "which": _is_one_figure(draft) or (is_total and _asks_for_rows(draft)),
        "what": _asks_for_goods(draft) and not any(map(draft.is_goods, query.splits)),
    }
    if is_total and sentence.has("how") and (sentence.every("verb", "buy", "make") or sentence.every("sign", "profit")):
        yield "I could not work out what “how” asks for.", "Name a split, such as by channel, or ask how much."
    if is_unanswered.get(first):
        yield f"I could not work out what “{first}” asks for.", "Name what to list, such as months or products."


def _judgement(draft: Draft) -> Iterable[tuple[str, str]]:
    """Spending less with a supplier is neither better nor worse."""
    words = draft.sentence.every("move", "improve", "worsen")
    if words and not draft.sentence.has("metric") and draft.model.metrics[draft.query.metrics[0]].good == "neither":
        yield f"I could not tell by what measure they are “{words[0].text}”.", "Name a metric."


def _asks_for_rows(draft: Draft) -> bool:
    """Most questions with "which" do, but not "at which price?" or "which is the share of bikes?"."""
    query = draft.query
    is_rate = any(draft.model.metrics[name].ratio for name in query.metrics) and draft.sentence.says("at")
    return draft.sentence.says("which") and len(query.metrics) == 1 and not (is_rate or query.share_of)


def _asks_for_standing(draft: Draft) -> bool:
    sentence = draft.sentence
    return sentence.says(*listed("standing")) or (sentence.says("we") and not sentence.has("verb", "fact"))


def _asks_for_goods(draft: Draft) -> bool:
    """As "what are customers buying?" and "what do we sell?" do."""
    sentence = draft.sentence
    is_measured = sentence.has("value", "count", "total", "share", "average") or any(
        not span.says("customers", "people") for span in sentence.every("metric")
    )
    is_sold = sentence.says("sell", "selling") and not sentence.has("period", "member", "dimension", "unit")
    return not is_measured and (is_sold or sentence.says("buy", "buying", "purchase", "ordering"))


def _vague_phrases(draft: Draft) -> Iterable[tuple[str, str]]:
    """As in "by the end of May", "revenue from promotions" and "how much is a helmet?"."""
    sentence, query = draft.sentence, draft.query
    for span in sentence.every("period"):
        if "end of" in span.word and span.follows("by"):
            yield f"I could not tell where the time up to “{span.text}” starts.", "Name both ends of the period."
        if span.word.removeprefix("the ").startswith(("start", "beginning", "turn")) and not (
            span.value.ends or span.value.is_open
        ):
            yield f"I could not tell how much time “{span.text}” covers.", "Name a month or a quarter."
    for span in sentence.every("dimension"):
        is_lumped = span.before in (("from",), ("via",)) and span.is_plural and sentence.previous(span).kind == "metric"
        if is_lumped and len(query.keys) == 1 and not (query.order or query.thresholds):
            yield f"I could not tell whether you want one total for {span.word}.", "For a row each, say “by”."
    if sentence.says("ever") and sentence.has("versus", "sign", "move") and not (sentence.has("rank") or query.grain):
        yield "I could not tell over which periods to check “ever”.", "Ask for it by month or by year."
    for span in sentence.every("member"):
        is_one = span.before[-1:] == ("a",) and span is sentence.spans[-1] and sentence.has("amount")
        if is_one and not sentence.has("metric", "verb"):
            yield (
                f"I could not tell which figure you want for a {span.word}.",
                "Ask for its average price, or its sales.",
            )


def _is_one_figure(draft: Draft) -> bool:
    query = draft.query
    return not (query.keys or query.compare or draft.rivals or draft.sentence.has("metric", "amount", "count"))


def _small_words(draft: Draft) -> Iterable[tuple[str, str]]:
    """Some fillers ask for nothing only beside a metric, and others only beside a period."""
    sentence, query = draft.sentence, draft.query
    has_metric = sentence.has("metric", "verb", "fact", "overview", "move")
    is_started = draft.role("new_customers") in query.metrics or (sentence.has("metric") and not sentence.has("verb"))
    is_latest = query.metrics and all(is_balance(name, draft.model) for name in query.metrics)
    is_dated = query.period or query.compare or query.grain or is_latest
    for word in sorted(sentence.small_words):
        if word in ("start", "started") and (is_latest or not is_started):
            yield f"I did not see what to do with “{word}”.", "Try other words."
        if not has_metric and word in listed("fillers_beside", "metric"):
            yield f"I could not tell which metric “{word}” asks for.", "Name one."
        if not is_dated and word in listed("fillers_beside", "period"):
            yield f"I could not tell which period “{word}” means.", "Name one, such as this year or last month."


def _second_request(draft: Draft) -> Iterable[tuple[str, str]]:
    grains = draft.sentence.every("grain")
    is_rolled_up = any(span.value != grains[0].value and span.follows("and", "with") for span in grains)
    if is_rolled_up or _asks_for_whole_too(draft) or _asks_for_subtotals(draft) or _asks_what_they_buy(draft):
        yield "That asks for two things, and I could work out only the first.", "Ask for one at a time."


def _asks_for_whole_too(draft: Draft) -> bool:
    """As in "online revenue and total revenue"."""
    sentence, query = draft.sentence, draft.query
    is_repeated = any(
        (one.word, one.value) == (other.word, other.value) and is_joined(other, sentence)
        for one, other in combinations(sentence.every("metric"), 2)
    )
    return is_repeated and len(sentence.every("member")) == 1 and not (query.keys or query.share_of)


def _asks_what_they_buy(draft: Draft) -> bool:
    """As in "who is our best customer, and what do they buy?"."""
    sentence = draft.sentence
    verbs = [verb for verb in sentence.every("verb", "buy") if sentence.comes_after(verb, "pronoun")]
    is_asked = any(sentence.previous(verb).follows("what", "where") for verb in verbs)
    return is_asked and not any(map(draft.is_goods, draft.query.splits))


def _asks_for_subtotals(draft: Draft) -> bool:
    """As in "each product's revenue and the total for its category"."""
    sentence = draft.sentence
    totals = [span for span in sentence.every("total") if not sentence.next(span, "member").is_bare("metric", "verb")]
    is_of_group = any(
        sentence.comes_after(span, "dimension")
        or (span.follows("and") and sentence.next(span, "pronoun").kind == "dimension")
        for span in totals
    )
    return is_of_group and len(draft.query.splits) > 1 and not draft.query.share


def _unread_links(draft: Draft) -> Iterable[tuple[str, str]]:
    """A link is never left over, though "per", "or" and "each" have a meaning that a call may lack."""
    sentence, query = draft.sentence, draft.query
    for span in sentence.of("metric", "dimension"):
        is_figure = span.kind == "metric" or (span.is_plural and draft.counter_of(span.value))
        is_divisor = is_figure and span.follows("by") and sentence.previous(span).says("divided")
        if is_divisor or (span.follows("per") and sentence.leading(span) and span.value in query.metrics):
            yield f"I could not work out a figure per {span.word}.", "Ask for the two figures side by side."
    conditions = sentence.every("comparator")
    later = [span for span in sentence.trailing(conditions[0]) if span.follows("or")] if len(conditions) > 1 else []
    if any(span.kind != "member" for span in later):
        yield (
            "I can keep the rows that meet every condition, but not those that meet either.",
            "Ask about each in turn.",
        )
    for span in sentence.every("member"):
        is_apart = span.before[-2:] == ("each", "of") and span.dimension not in query.splits
        if is_apart:
            yield f"I could not work that out for each of “{span.text}” and the others.", "Ask about each in turn."


def _change(draft: Draft) -> Iterable[tuple[str, str]]:
    """ "What drives sales?" names no change to explain."""
    sentence, query = draft.sentence, draft.query
    is_named = query.period or query.compare or query.assumes or draft.extras or sentence.has("move", "versus", "trend")
    if draft.tool == "explain_change" and not is_named:
        yield "I can explain a change, but could not tell which one you mean.", "Name a period, or ask for a ranking."
