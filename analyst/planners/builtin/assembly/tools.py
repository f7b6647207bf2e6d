"""Read what only the chosen tool takes, and hold back what it cannot."""

from analyst.language.flat import describing_filters
from analyst.planners.builtin.assembly.ranking import limit_of
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import NEEDS_SQL, NotUnderstood
from analyst.planners.builtin.words.lexicon import lexicon, listed, phrases
from analyst.semantic.periods import DAY, Period

SPECIFIC_KINDS = ("rank", "share", "move", "comparator", "sign", "popular", "sort", "trend", "average")


def read_for_tool(draft: Draft) -> None:
    readers = {"forecast": _outlook, "find_slipping": _slipping, "find_inactive": _inactive}
    if reader := _overview if draft.is_query else readers.get(draft.tool):
        reader(draft)
    draft.sentence.take("overview")
    draft.sentence.take("how")


def _overview(draft: Draft) -> None:
    """Asked how we did, it shows the headline metrics against the period before."""
    sentence, query = draft.sentence, draft.query
    is_asked = sentence.has("overview") or (sentence.has("how") and bool({"did", "is"} & {*sentence.links}))
    keeps_metrics = draft.is_follow_up and not sentence.every("overview", "summary")
    if not is_asked or keeps_metrics or sentence.has(*SPECIFIC_KINDS):
        return
    is_vague = not sentence.has("metric", "verb", "fact", "count")
    if is_vague and draft.fact == draft.model.main_fact and not query.grain:
        draft.set(metrics=draft.model.kpis or query.metrics)
    is_judged = sentence.has("overview") or sentence.every("level", "best", "worst")  # "how big" is not
    if is_vague or sentence.has("how"):
        sentence.take("level")
    if is_vague or (sentence.has("how") and is_judged):
        _against_before(draft)


def _against_before(draft: Draft) -> None:
    query, calendar = draft.query, draft.dataset.calendar()
    has_before = calendar.previous(query.period).overlap(calendar.span) if query.period else calendar.growth_periods()
    if has_before and not query.compare and not query.keys:
        draft.set(compare="previous")


def _outlook(draft: Draft) -> None:
    """A forecast for "this year" is for all of it."""
    calendar, period = draft.dataset.calendar(), draft.query.period
    if draft.sentence.take("yearend") and period is None:
        period = calendar.this("year")
    if period and period.start == calendar.span.start and period.end > calendar.anchor:  # "through next March"
        period = Period(calendar.anchor + DAY, period.end)
    draft.set(period=period and calendar.whole(period))
    draft.sentence.take("more")


def _slipping(draft: Draft) -> None:
    if len(draft.query.splits) > 1:  # the salesperson is always shown
        draft.set(splits=tuple(name for name in draft.query.splits if name != draft.role("salesperson")))
    is_summed = all(draft.model.metrics[name].is_additive for name in draft.query.metrics)
    if len(draft.query.splits) > 1 or not is_summed:
        hint = "Ask which accounts are slipping. The answer has each salesperson's count too."
        raise NotUnderstood("I can list one kind of account, with a sum that is at stake.", hint)
    words = [span.word for span in draft.sentence.every("tool") if not span.says("at stake")]
    stopped = listed("tools", "find_slipping", "stopped")
    if words and all(any(part in word for part in stopped) for word in words):
        draft.extras["only"] = "stopped"
    _list_length(draft)


def _inactive(draft: Draft) -> None:
    query = draft.query
    whose = describing_filters(query, draft.model) if query.splits else []
    is_elsewhere = len(whose) < len(query.filters)  # "never sold online"
    for span in draft.sentence.every("member") if not any(map(draft.is_goods, query.splits)) else ():
        is_theirs = draft.sentence.previous(span).kind == "dimension"
        if is_theirs and all(item.dimension != span.dimension for item in whose):  # "salespeople in Canada"
            raise NotUnderstood(f"I could not tell which of them belong to “{span.text}”.", NEEDS_SQL)
    if draft.sentence.says("pay", "paid", "paying"):
        raise NotUnderstood("I can list who has not ordered, but not who has not paid.", NEEDS_SQL)
    if draft.sentence.says("including", "include", "even"):
        raise NotUnderstood("I can list members with sales or without, but not both in one table.", NEEDS_SQL)
    if len(query.splits) != 1 or not (query.period or is_elsewhere):
        raise NotUnderstood("I can list one kind of member with no sales, and only for a named period.", NEEDS_SQL)
    _list_length(draft)


def _list_length(draft: Draft) -> None:
    sentence = draft.sentence
    sentence.take("count")
    for number in sentence.free("number")[:1] if sentence.take("rank", "top", "high") else ():
        draft.set(limit=limit_of(number, draft))


def require_usable(draft: Draft) -> None:
    """Nothing that was read may be dropped on the way to the tool."""
    if draft.is_query:
        return
    takes = phrases(lexicon()["tools"].get(draft.tool, {}).get("takes", ""))
    if unusable := ", ".join(name.replace("_", " ") for name in draft.call().arguments if name not in takes):
        word = next((span.text for span in draft.sentence.every("tool")), "that")
        raise NotUnderstood(f"I cannot combine “{word}” with the rest of the question ({unusable}).")
