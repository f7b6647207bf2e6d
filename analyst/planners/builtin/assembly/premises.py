"""Read what a question takes for granted, so that the tool can check it."""

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import NotUnderstood, Span
from analyst.semantic.query import Filter, order_by


def read_claim(draft: Draft) -> None:
    """Asked whether Canada is our biggest territory, it ranks them all and says where Canada stands."""
    sentence, claimed = draft.sentence, _claimed(draft)
    if not (draft.is_query and claimed and draft.query.splits == (claimed.dimension,) and sentence.has("member")):
        return
    if any(span.value == claimed and span.follows("in") for span in sentence.every("member")):
        return  # "the best region in Canada" claims nothing of Canada
    if words := sentence.take("rank"):
        _assume_place(claimed, words[0], draft)
        draft.set(order=order_by(draft.query.metrics[0], draft.query.assumes == "highest"))
    elif sentence.has("sort"):
        draft.set(filters=_without(claimed, draft), about=claimed.members[0])


def read_record(draft: Draft) -> None:
    """Asked whether 2024 was our best year, it ranks all the years, or those of the question's longer period."""
    sentence, query, calendar = draft.sentence, draft.query, draft.dataset.calendar()
    is_one_row = query.period and query.grain and calendar.whole(query.period).grain == query.grain
    is_ranked = draft.is_query and sentence.has("rank") and sentence.every("unit", query.grain)
    if not (is_one_row and is_ranked) or query.splits or query.compare:
        return
    longer = [span.value.period for span in sentence.every("period") if span.value.period != query.period]
    draft.set(period=longer[0] if longer else None)


def read_premise(draft: Draft) -> None:
    sentence = draft.sentence
    if draft.tool == "explain_change":
        _why(draft)
    elif draft.is_query and not draft.query.keys:
        _whether(draft)
    elif draft.tool == "detect_anomalies":
        sentence.take("level")
    if draft.query.compare or draft.query.grain or draft.tool in ("forecast", "detect_anomalies"):
        sentence.use(*sentence.of("move", "pace", "points"))
    if draft.query.compare:
        sentence.use(*sentence.every("share", "percent"), *sentence.every("ratio"))


def _whether(draft: Draft) -> None:
    """As in "did sales fall?" and "are we losing money on bikes?"."""
    sentence, query = draft.sentence, draft.query
    moves = sentence.every("move", "rise", "fall", "shrink", "improve", "worsen")
    if query.compare and len(moves) == len(query.metrics) == 1 and "or" not in sentence.links:
        draft.set(assumes="rise" if draft.is_up(moves[0].value, query.metrics[0]) else "fall")
    _assume_sign(draft)
    _against_figure(draft)
    if query.compare:
        sentence.take("more")
    if query.compare and len(sentence.every("period")) == 2:
        sentence.take("rank", "best", "high", "top")


def _against_figure(draft: Draft) -> None:
    """The figure itself answers "were sales above 40m?"."""
    sentence, query = draft.sentence, draft.query
    is_asked = sentence.links[:1] in (["is"], ["did"]) and "all" not in sentence.links
    if not is_asked or query.compare or len(query.metrics) != 1 or sentence.has("always"):
        return
    metric = draft.model.metrics[query.metrics[0]]
    for word in sentence.free("comparator")[:1]:
        figure = sentence.next(word)
        is_of_metric = sentence.previous(word, "period", "member").kind == "metric"
        if figure.kind == "number" and is_of_metric and (figure.value.unit == "percent") == (metric.unit == "percent"):
            sentence.use(word, figure)


def _why(draft: Draft) -> None:
    sentence = draft.sentence
    if len({span.text for span in sentence.every("metric")}) > 1 and len(draft.query.metrics) > 1:
        raise NotUnderstood("I can explain one metric at a time.")
    draft.set(metrics=draft.query.metrics[:1])
    words = [span for span in sentence.of("move", "more", "level") if span.value not in ("change", "moved")]
    claimed, ranks = _claimed(draft), sentence.free("rank")
    if pair := _rivals(draft):
        _assume_gap(pair, words, draft)
    elif claimed and ranks and not words:
        _assume_place(claimed, ranks[0], draft)
    elif not _assume_sign(draft):
        _assume_move(words, draft)
    is_emphasis = draft.query.splits or sentence.has("move")  # "the main reason for the biggest drop"
    sentence.use(*(span for span in ranks if is_emphasis or sentence.next(span).kind == "tool"))
    sentence.use(*words, *sentence.of("versus", "move", "trend"), *sentence.every("share", "contribute"))


def _rivals(draft: Draft) -> Filter | None:
    """The two members whose gap is to be explained."""
    sentence = draft.sentence
    is_over_time = sentence.has("earlier", "move") or len(sentence.every("period")) > 1
    pairs = (item for item in draft.query.filters if len(item.members) == 2 and not item.exclude)
    return next(pairs, None) if sentence.has("versus", "more") and not is_over_time else None


def _claimed(draft: Draft) -> Filter | None:
    splits = draft.query.splits
    named = (item for item in draft.query.filters if len(item.members) == 1 and not item.exclude)
    return next((item for item in named if item.dimension in splits or not splits), None)


def _without(item: Filter, draft: Draft) -> tuple[Filter, ...]:
    return tuple(other for other in draft.query.filters if other is not item)


def _assume_gap(pair: Filter, words: list[Span], draft: Draft) -> None:
    draft.set(filters=_without(pair, draft), compare=None)
    draft.extras = {"between": {pair.dimension: list(pair.members)}}
    if words:
        is_up = draft.is_up(words[0].value, draft.query.metrics[0])
        draft.set(assumes="highest" if is_up else "lowest", about=pair.members[0])


def _assume_place(claimed: Filter, word: Span, draft: Draft) -> None:
    place = "highest" if draft.is_up(word.value, draft.query.metrics[0]) else "lowest"
    draft.set(filters=_without(claimed, draft), splits=(claimed.dimension,), about=claimed.members[0], assumes=place)


def _assume_sign(draft: Draft) -> bool:
    signs = draft.sentence.take("sign")
    if signs:
        draft.set(assumes="loss" if signs[0].value in ("loss", "negative") else "profit")
    return bool(signs)


def _assume_move(words: list[Span], draft: Draft) -> None:
    sentence, query = draft.sentence, draft.query
    if not words:
        if any(span.word.endswith("wrong") for span in sentence.every("tool")):
            draft.set(assumes="fall")
        return
    word, periods = words[0], [span.value.period for span in sentence.every("period")]
    # After revenue by territory, Germany is "so low" beside the others, and not beside the year before.
    is_of_member = draft.is_follow_up and sentence.has("member") and not (periods or query.compare)
    if word.kind != "move" and (is_of_member or not query.period):
        raise NotUnderstood(f"I could not tell what it is “{word.text}” against.", "Name a period, or a rival.")
    is_reversed = word.kind != "move" and len(periods) == 2 and periods[0] < periods[1]  # "2023 lower than 2024"
    draft.set(assumes="rise" if draft.is_up(word.value, query.metrics[0]) != is_reversed else "fall")
