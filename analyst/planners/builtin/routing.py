"""Choose the tool, and read what only that tool takes."""

from analyst.planners.builtin.draft import QUERY_TOOLS, Draft
from analyst.planners.builtin.lexicon import lexicon, phrases
from analyst.planners.builtin.sentence import NotUnderstood, Span, Tag
from analyst.semantic.periods import Period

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


def choose_tool(draft: Draft) -> None:
    sentence = draft.sentence
    _read_swings(draft)
    named = list(dict.fromkeys(span.value for span in sentence.every("tool")))
    if len(named) > 1 and "explain_change" in named:  # the other tools give the causes of what they find
        named.remove("explain_change")
        sentence.take("tool", "explain_change")
    is_ahead = any(
        span.value.unit and span.value.period.start > draft.dataset.calendar().anchor
        for span in sentence.every("period")
    )
    if named or is_ahead:
        tool = named[0] if named else "forecast"
        sentence.take("tool", tool)
    elif sentence.has("move") and _asks_for_causes(draft):
        tool = "explain_change"
    elif sentence.has(*QUERY_KINDS) or (sentence.has("grain", "unit") and draft.tool == "explain_change"):
        tool = "query_metric"
    else:
        tool = draft.tool
    if tool != draft.tool and not (tool in QUERY_TOOLS and draft.is_query):
        _change_tool(tool, draft)


def _asks_for_causes(draft: Draft) -> bool:
    """ "Where did the growth come from?", "break down the fall"."""
    sentence = draft.sentence
    is_source = "where" in sentence.links and "from" in sentence.links and "is" in sentence.links
    is_parts = sentence.every("again", "split") and not sentence.has("dimension", "unit", "grain")
    return bool(is_source or is_parts or sentence.every("share", "contribute"))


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
    for span in sentence.every("swing"):
        is_known = (
            not span.is_plural
            and not span.follows("all")
            and (sentence.every("tool", "explain_change") or sentence.has("rank", "versus"))
        )
        span.become(Tag("move", span.value) if is_known else Tag("tool", "detect_anomalies"))


def read_negations(draft: Draft) -> None:
    """ "Bought in 2023 but not in 2024" asks who was inactive."""
    sentence = draft.sentence
    for span in sentence.every("exclude"):
        following = sentence.next(span)
        is_about_sales = following.kind == "verb" and sentence.next(following).kind != "member"
        if sentence.has("dimension") and (
            is_about_sales or (following.kind == "period" and len(sentence.every("period")) > 1)
        ):
            span.become(Tag("tool", "find_inactive"))


def read_overview(draft: Draft) -> None:
    """ "How did we do?" shows the headline metrics against the period before."""
    sentence, query = draft.sentence, draft.query
    words, how = sentence.take("overview"), sentence.take("how")
    if not draft.is_query or sentence.has(
        "rank", "share", "move", "comparator", "sign", "popular", "sort", "trend", "average"
    ):
        return
    is_vague = not sentence.has("metric", "verb", "fact", "count") and not (
        draft.is_follow_up and not sentence.every("overview", "summary")
    )
    if is_vague and (words or (how and "did" in sentence.links + ["did"] * ("is" in sentence.links))):
        sentence.take("level")
        if draft.fact == draft.model.main_fact and not query.grain:
            draft.set(metrics=draft.model.kpis or query.metrics)
        _against_before(draft)
    elif how and (words or sentence.take("level")) and not draft.is_follow_up:
        _against_before(draft)


def _against_before(draft: Draft) -> None:
    query, calendar = draft.query, draft.dataset.calendar()
    has_before = calendar.previous(query.period).overlap(calendar.span) if query.period else calendar.growth_periods()
    if has_before and not query.compare and not query.keys:
        draft.set(compare="previous")


def read_premise(draft: Draft) -> None:
    """What the question takes for granted, so that the tool can check it."""
    sentence, query = draft.sentence, draft.query
    if draft.tool == "explain_change":
        _why(draft)
    elif draft.is_query and not query.keys:
        moves = sentence.every("move", "rise", "fall", "shrink", "improve", "worsen")
        if query.compare and len(moves) == 1 and len(query.metrics) == 1 and "or" not in sentence.links:
            draft.set(assumes="rise" if draft.is_up(moves[0].value, query.metrics[0]) else "fall")
        for span in sentence.take("sign")[:1]:
            draft.set(assumes="loss" if span.value in ("loss", "negative") else "profit")
        if query.compare:
            sentence.take("more")
            sentence.take("rank", "best", "high", "top") if len(sentence.every("period")) == 2 else None
        else:
            _claimed_place(draft)
    if draft.tool == "detect_anomalies":
        sentence.take("level")
    if draft.query.compare or draft.query.grain or draft.tool in ("forecast", "detect_anomalies"):
        for kind in ("move", "pace", "points"):
            sentence.take(kind)
    if draft.query.compare:
        sentence.take("share", "percent")
        sentence.take("ratio")


def _why(draft: Draft) -> None:
    sentence, query = draft.sentence, draft.query
    metric = query.metrics[0]
    if len(query.metrics) > 1:
        if sentence.has("metric") and len({span.text for span in sentence.every("metric")}) > 1:
            raise NotUnderstood("I can explain one metric at a time.")
        draft.set(metrics=(metric,))
    sentence.take("share", "contribute")
    pair = next((item for item in query.filters if len(item.members) == 2 and not item.exclude), None)
    words = [
        span
        for span in sentence.spans
        if span.kind in ("move", "more", "level") and span.value not in ("change", "moved")
    ]
    if (
        pair
        and sentence.has("versus", "more")
        and not sentence.has("earlier")
        and len(sentence.every("period")) < 2
        and not sentence.has("move")
    ):
        draft.set(filters=tuple(item for item in query.filters if item is not pair), compare=None)
        draft.extras = {"between": {pair.dimension: list(pair.members)}}
        if words:
            draft.set(assumes="highest" if draft.is_up(words[0].value, metric) else "lowest", about=pair.members[0])
    elif signs := sentence.take("sign"):
        draft.set(assumes="loss" if signs[0].value in ("loss", "negative") else "profit")
    elif sentence.has("rank") and not words and _claimed_place(draft):
        return
    elif words and (query.period or words[0].kind == "move"):
        is_up = draft.is_up(words[0].value, metric)
        is_reversed = (
            words[0].kind != "move"
            and isinstance(query.compare, Period)
            and sentence.every("period")[0].value.period == query.compare
            and len(sentence.every("period")) == 2
        )
        draft.set(assumes="rise" if is_up != is_reversed else "fall")
        sentence.take("rank", "high") if query.splits or words[0].kind == "move" else None
    elif words and (place := _claimed_place(draft, words[0])):
        return
    elif any(span.text.lower().endswith("wrong") for span in sentence.every("tool")):
        draft.set(assumes="fall")
    sentence.use(*words)
    sentence.take("versus")
    sentence.take("move")
    sentence.use(*(span for span in sentence.free("rank") if sentence.next(span).kind == "tool" or query.splits))
    sentence.take("trend")


def _claimed_place(draft: Draft, word: Span | None = None) -> bool:
    """ "Is Canada our biggest territory?" ranks the territories, and says where Canada stands."""
    sentence, query = draft.sentence, draft.query
    word = word or next(iter(sentence.free("rank")), None)
    named = [item for item in query.filters if len(item.members) == 1 and not item.exclude]
    claimed = next((item for item in named if item.dimension in query.splits or not query.splits), None)
    if word is None or claimed is None or (draft.is_query and not query.splits):
        return False
    sentence.use(word)
    is_up = draft.is_up(word.value, query.metrics[0])
    draft.set(filters=tuple(item for item in query.filters if item is not claimed), splits=(claimed.dimension,))
    draft.set(about=claimed.members[0], assumes=("highest" if is_up else "lowest") if word.kind == "rank" else None)
    if word.kind != "rank":
        draft.tool = "query_metric"
        raise NotUnderstood(
            f"I could not tell what it is “{word.text}” against.", "Name a period, or something to compare it with."
        )
    return True


def read_claim(draft: Draft) -> None:
    sentence, query = draft.sentence, draft.query
    is_claim = any(
        len(item.members) == 1 and not item.exclude and query.splits == (item.dimension,) for item in query.filters
    )
    if draft.is_query and is_claim and sentence.has("rank", "sort") and sentence.has("member"):
        if not _claimed_place(draft):
            draft.set(filters=tuple(item for item in query.filters if (item.dimension,) != query.splits))
        else:
            draft.set(order="-" * (draft.query.assumes == "highest") + query.metrics[0])


def read_outlook(draft: Draft) -> None:
    """A forecast for "this year" is for all of it."""
    if draft.tool != "forecast":
        return
    calendar, period = draft.dataset.calendar(), draft.query.period
    draft.sentence.take("trend")
    if draft.sentence.take("yearend") and period is None:
        period = calendar.this("year")
    draft.set(period=period and calendar.whole(period))


def read_accounts(draft: Draft) -> None:
    """The lists of members that stopped buying, or never did."""
    sentence = draft.sentence
    if draft.tool not in ("find_inactive", "find_slipping"):
        return
    sentence.take("count")
    texts = " ".join(span.text.lower() for span in sentence.every("tool"))
    if draft.tool == "find_slipping":
        if len(draft.query.splits) > 1:  # the salesperson is always shown
            draft.set(splits=tuple(name for name in draft.query.splits if name != draft.role("salesperson")))
        is_stopped = [
            any(word in span.text.lower() for word in ("stop", "lapsed", "churned", "longer", "lost", "dormant"))
            for span in sentence.every("tool")
            if "stake" not in span.text
        ]
        if is_stopped and all(is_stopped):
            draft.extras["only"] = "stopped"
    elif len(draft.query.splits) != 1 or (draft.query.period is None and not draft.query.filters):
        raise NotUnderstood(
            "I can list members with no sales only for a named period.",
            "Those that never had any are in the raw tables, which need free SQL." * ("never" in texts),
        )
    if (
        draft.tool == "find_inactive"
        and (named := sentence.every("period"))
        and named[-1].text.lower().startswith("since")
    ):
        sentence.use(*named)
    for number in sentence.free("number")[:1] if sentence.take("rank", "top", "high") else ():
        sentence.use(number)
        draft.set(limit=int(number.value.value))


def require_usable(draft: Draft) -> None:
    """Nothing that was read may be dropped on the way to the tool."""
    if draft.is_query:
        return
    takes = phrases(lexicon()["tools"][draft.tool]["takes"])
    if unusable := [name for name in draft.call().arguments if name not in takes]:
        word = next((span.text for span in draft.sentence.every("tool")), "that")
        raise NotUnderstood(
            f"I cannot combine “{word}” with the rest of the question ({', '.join(unusable).replace('_', ' ')})."
        )
