"""Choose the tool."""

from analyst.planners.builtin.assembly.plans import TOOL, plan_arguments
from analyst.planners.builtin.clauses.groups import LISTS
from analyst.planners.builtin.draft import QUERY_TOOLS, Draft
from analyst.planners.builtin.sentence import NotUnderstood, Span, Tag
from analyst.planners.builtin.words.lexicon import lexicon, phrases

QUERY_KINDS = (
    *("rank", "sort", "share", "comparator", "count", "amount"),
    *("trend", "average", "running", "moving", "chart"),
)
LENGTH_KINDS = ("count", "total", "rank", "number", "pronoun", "only", "member")  # "how many are in Canada?"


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
    draft.extras |= plan_arguments(sentence.every("tool", TOOL))


def _unnamed_tool(draft: Draft) -> str:
    sentence, today = draft.sentence, draft.dataset.calendar().anchor
    coming = [span for span in sentence.every("period") if span.value.unit and span.value.period.start > today]
    if coming and coming[0].word.endswith("ahead") and sentence.links[:1] == ["is"]:
        raise NotUnderstood(f"I could not tell what it would be “{coming[0].text}” of.", "Ask for a forecast.")
    if coming:
        return "forecast"
    if sentence.has("move") and _asks_for_causes(draft):
        return "explain_change"
    if draft.tool in LISTS and all(span.kind in LENGTH_KINDS for span in sentence.spans):
        sentence.take("total")
        return draft.tool
    is_series = sentence.has("grain", "unit") and draft.tool == "explain_change"
    return "query_metric" if sentence.has(*QUERY_KINDS) or is_series else draft.tool


def _asks_for_causes(draft: Draft) -> bool:
    """As "where did the growth come from?" and "break down the fall" do."""
    sentence = draft.sentence
    is_source = {"where", "is", "from"} <= {*sentence.links}
    is_parts = sentence.every("again", "split") and not sentence.has("dimension", "unit", "grain")
    is_series = sentence.has("grain", "unit", "trend")
    is_told = sentence.says("talk me through", "walk me through", "story") and not is_series
    return bool(is_source or is_parts or is_told or sentence.every("share", "contribute"))


def _change_tool(tool: str, draft: Draft) -> None:
    """A follow-up keeps what it is about, and not the shape of the last answer."""
    query, was_ahead = draft.query, draft.tool == "forecast"
    if draft.tool in LISTS and draft.sentence.has("count") and not draft.sentence.has("metric", "dimension"):
        raise NotUnderstood("I could not tell what that asks of the last list.", "Ask the whole question.")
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
