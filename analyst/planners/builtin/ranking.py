"""Read a ranking: by what, which way, how many, and inside which groups."""

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.leaders import read_leaders
from analyst.planners.builtin.members import member_index
from analyst.planners.builtin.positions import is_split_position
from analyst.planners.builtin.sentence import NotUnderstood, Sentence, Span
from analyst.semantic.model import PERIOD
from analyst.semantic.query import Threshold

USUAL_LIMIT = 10
USUAL_LIMIT_IN_GROUPS = 3
SHOWN_WHOLE = 20  # a list this short is ranked but not cut
BEFORE_A_METRIC = ("number", "total", "count", "average", "member", "move", "grain", "share",
                   "sign", "value", "distinct", "period")  # fmt: skip
DIRECTED = ("growth", "shrink", "rise", "fall", "improve", "worsen")


def read_ranking(draft: Draft) -> None:
    sentence, query = draft.sentence, draft.query
    if not query.keys or not draft.is_query:
        return
    words = [span for span in sentence.of("rank", "popular", "frequent") if not span.is_used]
    if not words and "which" in sentence.links and len(sentence.free("level")) == 1 and not query.thresholds:
        words = sentence.free("level")
    if words:
        _superlative(words, draft)
    elif query.compare and (sentence.has("more") or sentence.every("move", *DIRECTED)) and _picks_rows(draft):
        _movers(draft)
    elif sentence.has("more") and _is_a_choice(draft):
        word = sentence.take("more")[0]
        draft.set(order=_order(word.value, _metric_for(word, draft), draft))
    elif query.order and draft.is_follow_up and len(numbers := sentence.free("number")) == 1:
        draft.set(limit=limit_of(numbers[0], draft))
    _sorting(draft)


def _is_a_choice(draft: Draft) -> bool:
    """As in "which sells more, A or B?" and "which channel sells more?"."""
    query = draft.query
    is_named = any(item.dimension in query.splits and not item.exclude for item in query.filters)
    return is_named or ("which" in draft.sentence.links and not draft.sentence.has("versus") and len(query.keys) == 1)


def _superlative(words: list[Span], draft: Draft) -> None:
    sentence = draft.sentence
    sentence.use(*words)
    word = _deciding(words, draft)
    metric = _metric_for(word, draft)
    subject = _subject(words, draft)
    groups = _groups(subject, draft)
    draft.set(order=_order(word.value, metric, draft))
    if metric not in draft.query.metrics:
        draft.set(metrics=(*draft.query.metrics, metric))
    beside = [sentence.next(span) for span in words] + [sentence.previous(span) for span in words]
    beside += [sentence.phrase_start(subject)] if subject else []
    numbers = [
        span for span in dict.fromkeys(beside) if span.kind == "number" and not span.is_used and not span.value.unit
    ]
    if numbers:
        draft.set(limit=limit_of(numbers[0], draft))
        sentence.use(*(span for span in numbers if span.value == numbers[0].value))
    elif not any(span.value == "any" and span is sentence.spans[0] for span in sentence.every("sort")):
        draft.set(limit=_usual_limit(subject, groups, draft))
    draft.set(within=groups)
    if subject:
        read_leaders(words[0], subject, draft)


def _deciding(words: list[Span], draft: Draft) -> Span:
    """In "the top 5 with the lowest margin", "top" only asks for a few."""
    sentence = draft.sentence
    metrics = {_metric_for(word, draft) for word in words}
    is_listed = any(
        sentence.phrase_start(word).follows("and", "or", "but", "per", "comma")
        or sentence.previous(word).kind == "versus"
        for word in words[1:]
    )
    if words[0].follows("which") and words[0].follows("of") and len(words) > 1:
        raise NotUnderstood("That needs one ranking inside another.", "Ask for one ranking at a time.")
    if not is_listed:
        specific = [word for word in words if word.value not in ("top", "best")] or words[-1:]
        if len({(_metric_for(word, draft), word.value == "low") for word in specific}) == 1:
            return specific[0]
    elif len(metrics) == 1:
        draft.both_ends = len({draft.is_up(word.value, _metric_for(word, draft)) for word in words}) > 1
        return words[0]
    raise NotUnderstood("That question ranks by two things at once.", "Ask for one ranking at a time.")


def _metric_for(word: Span, draft: Draft) -> str:
    """The metric that the word leads to, or else one after "by", or else the first."""
    sentence, query = draft.sentence, draft.query
    named, following = sentence.every("metric"), sentence.next(word, *BEFORE_A_METRIC)
    if following.kind == "metric" and not following.follows("and", "with", "comma"):
        return str(following.value)
    if basis := next((span for span in named if _is_basis(span, sentence)), None):
        return str(basis.value)
    if _ranks_by_size(word, draft):
        return draft.model.default_metric(draft.fact)
    if not named and query.ranked_by in query.metrics:
        return str(query.ranked_by)
    return str(named[0].value) if named else query.metrics[0]


def _is_basis(metric: Span, sentence: Sentence) -> bool:
    lead = sentence.phrase_start(metric)
    if sentence.comes_after(lead, "count", "average", "pronoun"):
        lead = sentence.previous(lead)
    return lead.follows("by", "basis") or sentence.previous(lead).kind == "sort"


def _ranks_by_size(word: Span, draft: Draft) -> bool:
    """Whether the metrics are only asked about the leaders, as in "the margin of our biggest customer"."""
    sentence = draft.sentence
    named = sentence.every("metric")
    if not named or word.kind != "rank" or word.value not in ("top", "best", "high") or word.says("most"):
        return False
    is_subject = word.follows("did") and sentence.next(word, "number").is_bare("dimension")
    is_owner = word.follows("of", "for", "from") or is_subject
    is_described = is_owner and named[0] in sentence.leading(word)
    is_extra = named[0] in sentence.trailing(word) and (
        named[0].follows("and", "with", "stop") or sentence.previous(named[0]).kind == "pronoun"
    )
    is_tested = all(any(item.column.startswith(span.value) for item in draft.query.thresholds) for span in named)
    return (is_described or is_extra or is_tested) and not sentence.has("sign")


def _order(direction: str, metric: str, draft: Draft) -> str:
    """ "The biggest fall" and "the biggest loss" are the lowest values."""
    sentence, query = draft.sentence, draft.query
    is_up, suffix = draft.is_up(direction, metric), "_share" if query.share_of else ""
    moves = sentence.every("move") + [Span("move", "growth") for _ in sentence.every("step")]
    if query.compare and moves:
        if moves[0].value not in DIRECTED:
            raise NotUnderstood(
                f"I could not tell whether “{moves[0].text}” means the largest rise or the largest fall."
            )
        suffix = _change_suffix(moves[0], metric, draft, is_pace=direction == "fastest" or sentence.says("slowest"))
        if direction not in ("best", "worst"):
            is_up = draft.is_up(moves[0].value, metric) == (direction not in ("low", "bottom"))
    elif direction == "fastest":
        raise NotUnderstood("I could not tell what is meant to be fastest.")
    elif sentence.every("sign", "loss", "negative") and metric in (draft.role("margin"), draft.role("margin_pct")):
        is_up = direction == "low"
    elif draft.is_follow_up and query.compare and not sentence.has("metric") and "_change" in (query.ranked_by or ""):
        return "-" * is_up + str(query.ranked_by)
    return "-" * is_up + metric + suffix


def _change_suffix(move: Span, metric: str, draft: Draft, is_pace: bool = False) -> str:
    """Growth is in percent, and a rise or a fall in the metric's own unit, unless the question says otherwise."""
    sentence = draft.sentence
    is_percent = bool(sentence.every("share", "percent")) or is_pace or move.value in ("growth", "shrink")
    is_absolute = sentence.has("currency", "value") or draft.model.metrics[metric].unit == "percent"
    return "_change_pct" if is_percent and not is_absolute else "_change"


def _subject(words: list[Span], draft: Draft) -> Span | None:
    """The split that is ranked."""
    sentence = draft.sentence
    keys = [span for span in sentence.of("dimension", "unit") if draft.key_name(span) in draft.query.keys]
    asked = [span for span in keys if not sentence.phrase_start(span).follows("by", "each", "per")]
    named = [span for span in asked if is_split_position(span, sentence)]
    return next(iter(named or asked or (keys if len(draft.query.keys) == 1 else [])), None)


def _groups(subject: Span | None, draft: Draft) -> tuple[str, ...]:
    sentence, query = draft.sentence, draft.query
    if subject is None:
        if len(query.keys) > 1 and not draft.is_follow_up:
            return (
                tuple(name for name in query.keys if name != query.splits[-1])
                if sentence.has("member") and query.grain
                else ()
            )
        return query.within or ((PERIOD,) if query.grain and query.splits else ())
    grouping = [span for span in sentence.of("dimension", "unit", "grain") if span is not subject]
    grouping = [
        span
        for span in grouping
        if span.kind == "grain" or sentence.phrase_start(span).follows("by", "each", "per", "in", "all")
    ]
    names = [draft.key_name(span) for span in grouping] + [PERIOD] * (bool(query.grain) and not sentence.has("unit"))
    return tuple(dict.fromkeys(name for name in names if name in query.keys and name != draft.key_name(subject)))


def limit_of(number: Span, draft: Draft) -> int:
    value, unit = number.value
    if unit or value != int(value) or value < 1:
        raise NotUnderstood(f"“{number.text}” is not a number of rows.")
    draft.sentence.use(number)
    return int(value)


def _usual_limit(subject: Span | None, groups: tuple[str, ...], draft: Draft) -> int | None:
    query = draft.query
    if subject is None:
        is_among_named = any(item.dimension in query.splits and not item.exclude for item in query.filters)
        return query.limit if draft.is_follow_up and query.limit else None if is_among_named and not groups else 1
    if draft.sentence.phrase_start(subject).follows("by", "all"):
        return None
    if not subject.is_plural:
        return 1
    size = member_index(draft.dataset).sizes.get(subject.value, SHOWN_WHOLE + 1)
    return USUAL_LIMIT_IN_GROUPS if groups else USUAL_LIMIT if size > SHOWN_WHOLE else None


def _picks_rows(draft: Draft) -> bool:
    """Whether it asks which members moved, and not how each did."""
    sentence = draft.sentence
    keys = sentence.of("dimension", "unit")
    is_noun = all(span.word.startswith(("growth", "rate")) for span in sentence.every("move")) and not sentence.has(
        "more"
    )
    return (
        any(not sentence.phrase_start(span).follows("by", "each", "per", "all") for span in keys)
        and not is_noun
        and ("which" in sentence.links or not sentence.has("amount", "how"))
    )


def _movers(draft: Draft) -> None:
    sentence = draft.sentence
    words = sentence.every("move", *DIRECTED) or sentence.take("more")
    metric = _metric_for(words[0], draft)
    directions = {draft.is_up(word.value, metric) for word in words}
    if len(directions) > 1:
        if len(draft.query.metrics) > 1:
            raise NotUnderstood("That question asks for two different movements at once.")
        return
    [is_up] = directions
    draft.set(order="-" * is_up + metric + _change_suffix(words[0], metric, draft))
    if not any("_change" in item.column for item in draft.query.thresholds):
        draft.set(thresholds=(*draft.query.thresholds, Threshold(f"{metric}_change", ">" if is_up else "<", 0)))


def _sorting(draft: Draft) -> None:
    """A series is in order of time already. Rows cannot be put in order of their names."""
    sentence, query = draft.sentence, draft.query
    words = sentence.free("sort")
    keys = [sentence.next(word) for word in words if sentence.next(word).follows("by") or word.word.endswith("by")]
    if not words or any(span.kind == "dimension" and span.follows("by") for span in keys):
        return
    sentence.use(*words)
    is_in_time = any(word.value == "time" for word in words) or any(span.kind == "unit" for span in keys)
    if is_in_time and sentence.says("rank", "ranked", "descending", "desc") and not sentence.has("rank"):
        raise NotUnderstood("I could not tell whether to order the rows by time or by size.")
    if not is_in_time and not sentence.has("rank", "popular", "frequent"):
        direction = next((word.value for word in words if word.value != "any"), "high")
        draft.set(order=_order(direction, _metric_for(words[-1], draft), draft))
        draft.set(within=_groups(_subject(words, draft), draft) if len(query.keys) > 1 else ())
