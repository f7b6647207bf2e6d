"""Choose the tool, and read what only that tool takes."""

from analyst.planners.builtin.doubts import NEEDS_SQL
from analyst.planners.builtin.draft import QUERY_TOOLS, Draft
from analyst.planners.builtin.lexicon import lexicon, phrases
from analyst.planners.builtin.ranking import limit_of
from analyst.planners.builtin.sentence import NotUnderstood, Span, Tag
from analyst.semantic.periods import DAY, Period

QUERY_KINDS = (
    "rank",
    "share",
    "comparator",
    "count",
    "amount",
    "trend",
    "average",
    "running",
    "moving",
    "chart",
    "sort",
)
SPECIFIC_KINDS = ("rank", "share", "move", "comparator", "sign", "popular", "sort", "trend", "average")


def without_implied(spans: list[Span]) -> list[Span]:
    """Beside "target", words such as "against" and "missed" ask for nothing that its tool does not show anyway."""
    tools = [lexicon()["tools"].get(span.value, {}) for span in spans if span.kind == "tool"]
    implied = {phrase for tool in tools for phrase in phrases(tool.get("implied", ""))}
    return [span for span in spans if span.word not in implied]


def choose_tool(draft: Draft) -> None:
    sentence = draft.sentence
    _read_swings(draft)
    named = list(dict.fromkeys(span.value for span in sentence.every("tool")))
    if len(named) > 1 and "explain_change" in named:  # the other tools give the causes of what they find
        named.remove("explain_change")
        sentence.take("tool", "explain_change")
    tool = named[0] if named else _unnamed_tool(draft)
    sentence.take("tool", tool)
    if tool != draft.tool and not (tool in QUERY_TOOLS and draft.is_query):
        _change_tool(tool, draft)


def _unnamed_tool(draft: Draft) -> str:
    sentence, today = draft.sentence, draft.dataset.calendar().anchor
    if any(span.value.unit and span.value.period.start > today for span in sentence.every("period")):
        return "forecast"
    if sentence.has("move") and _asks_for_causes(draft):
        return "explain_change"
    is_series = sentence.has("grain", "unit") and draft.tool == "explain_change"
    return "query_metric" if sentence.has(*QUERY_KINDS) or is_series else draft.tool


def _asks_for_causes(draft: Draft) -> bool:
    """As "where did the growth come from?" and "break down the fall" do."""
    sentence = draft.sentence
    is_source = {"where", "is", "from"} <= {*sentence.links}
    is_parts = sentence.every("again", "split") and not sentence.has("dimension", "unit", "grain")
    is_told = sentence.says("talk me through", "walk me through", "story") and not sentence.has(
        "grain", "unit", "trend"
    )
    return bool(is_source or is_parts or is_told or sentence.every("share", "contribute"))


def _change_tool(tool: str, draft: Draft) -> None:
    """A follow-up keeps what it is about, and not the shape of the last answer."""
    query, was_ahead = draft.query, draft.tool == "forecast"
    is_compared = tool == "explain_change" and not query.grain
    draft.query = query.bare(compare=query.compare if is_compared else None, filters=(*query.filters, *query.share_of))
    if tool == "forecast" or was_ahead:
        draft.set(period=None, grain=query.grain if tool == "forecast" else None)
    draft.tool, draft.extras = tool, {}


def _read_swings(draft: Draft) -> None:
    """A spike is something to find, unless the question takes it as known and asks why."""
    sentence = draft.sentence
    for span in sentence.every("move", "rise", "fall"):
        if span.is_plural and span.follows("all") and not sentence.has("dimension"):  # "any sudden drops?"
            span.become(Tag("tool", "detect_anomalies"))
    is_explained = sentence.every("tool", "explain_change") or sentence.has("rank", "versus")
    for span in sentence.every("swing"):
        is_known = is_explained and not span.is_plural and not span.follows("all")
        span.become(Tag("move", span.value) if is_known else Tag("tool", "detect_anomalies"))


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
    if (
        not is_asked
        or sentence.has(*SPECIFIC_KINDS)
        or (draft.is_follow_up and not sentence.every("overview", "summary"))
    ):
        return
    is_vague = not sentence.has("metric", "verb", "fact", "count")
    if is_vague and draft.fact == draft.model.main_fact and not query.grain:
        draft.set(metrics=draft.model.kpis or query.metrics)
    if is_vague or (sentence.has("how") and sentence.has("overview", "level")):
        sentence.take("level")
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
    words = [span.word for span in draft.sentence.every("tool") if not span.says("at stake")]
    stopped = phrases(lexicon()["tools"]["find_slipping"]["stopped"])
    if words and all(any(part in word for part in stopped) for word in words):
        draft.extras["only"] = "stopped"
    _list_length(draft)


def _inactive(draft: Draft) -> None:
    query = draft.query
    is_goods = any(map(draft.is_goods, query.splits))
    is_elsewhere = any(draft.is_goods(item.dimension) != is_goods for item in query.filters)  # "never sold online"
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
