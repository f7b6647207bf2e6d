"""Read a ranking: of what, how many, and inside which groups."""

from analyst.planners.builtin.assembly.leaders import read_leaders
from analyst.planners.builtin.assembly.ordering import DIRECTED, change_suffix, metric_for, order_for
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.positions import is_group, is_split_position
from analyst.planners.builtin.sentence import NotUnderstood, Sentence, Span
from analyst.planners.builtin.words.members import member_index
from analyst.semantic.model import PERIOD
from analyst.semantic.query import Threshold, order_by

USUAL_LIMIT = 10
USUAL_LIMIT_IN_GROUPS = 3
SHOWN_WHOLE = 20  # a list this short is ranked but not cut


def read_ranking(draft: Draft) -> None:
    sentence, query = draft.sentence, draft.query
    if not query.keys or not draft.is_query:
        return
    words = [span for span in sentence.of("rank", "popular", "frequent") if not span.is_used]
    if not words and "which" in sentence.links and len(sentence.free("level")) == 1 and not query.thresholds:
        words = sentence.free("level")
    if _only_shortens(draft):
        sentence.use(*words)
        draft.set(limit=limit_of(sentence.every("number")[0], draft))
        draft.set(order=query.order or order_by(query.thresholds[0].column, ">" in query.thresholds[0].operator))
    elif words:
        _superlative(words, draft)
    elif query.compare and (sentence.has("more") or sentence.every("move", *DIRECTED)) and _picks_rows(draft):
        _movers(draft)
    elif sentence.has("more") and _is_a_choice(draft):
        word = sentence.take("more")[0]
        draft.set(order=order_for(word.value, metric_for(word, draft), draft))
    elif query.order and draft.is_follow_up and len(numbers := sentence.free("number")) == 1:
        draft.set(limit=limit_of(numbers[0], draft))
    _sorting(draft)


def _only_shortens(draft: Draft) -> bool:
    """After the products that lose money, "the top 5" are those that lose most."""
    sentence, query = draft.sentence, draft.query
    is_bare = [span.kind for span in sentence.spans if span.kind != "only"] == ["rank", "number"]
    return is_bare and sentence.says("top") and bool(query.thresholds or (query.order and sentence.has("only")))


def _is_a_choice(draft: Draft) -> bool:
    """As in "which sells more, A or B?" and "which channel sells more?"."""
    is_open = "which" in draft.sentence.links and not draft.sentence.has("versus") and len(draft.query.keys) == 1
    return is_open or _is_among_named(draft)


def _is_among_named(draft: Draft) -> bool:
    return any(item.dimension in draft.query.splits and not item.exclude for item in draft.query.filters)


def _superlative(words: list[Span], draft: Draft) -> None:
    sentence = draft.sentence
    sentence.use(*words)
    word = _deciding(words, draft)
    metric = metric_for(word, draft)
    subject = _subject(words, draft)
    groups = _groups(subject, draft)
    draft.set(order=order_for(word.value, metric, draft))
    if metric not in draft.query.metrics:
        draft.set(metrics=(*draft.query.metrics, metric))
    if numbers := _row_counts(words, subject, sentence):
        draft.set(limit=limit_of(numbers[0], draft))
        sentence.use(*(span for span in numbers if span.value == numbers[0].value))
    elif not sentence.spans[0].is_a("sort", "any"):  # "rank the best products" shows them all
        draft.set(limit=_usual_limit(subject, groups, draft))
    draft.set(within=groups)
    if subject:
        read_leaders(words[0], subject, draft)


def _row_counts(words: list[Span], subject: Span | None, sentence: Sentence) -> list[Span]:
    beside = [*map(sentence.next, words), *map(sentence.previous, words)]
    beside += [sentence.phrase_start(subject)] if subject else []
    return [span for span in beside if span.kind == "number" and not span.is_used and not span.value.unit]


def _deciding(words: list[Span], draft: Draft) -> Span:
    """In "the top 5 with the lowest margin", "top" only asks for a few."""
    sentence = draft.sentence
    metrics = {metric_for(word, draft) for word in words}
    is_listed = any(
        sentence.is_led_by(word, "and", "or", "but", "per", "comma") or sentence.previous(word).kind == "versus"
        for word in words[1:]
    )
    if words[0].follows("which") and words[0].follows("of") and len(words) > 1:
        raise NotUnderstood("That needs one ranking inside another.", "Ask for one ranking at a time.")
    if not is_listed:
        specific = [word for word in words if word.value not in ("top", "best")] or words[-1:]
        if len({(metric_for(word, draft), word.value == "low") for word in specific}) == 1:
            return specific[0]
    elif len(metrics) == 1:
        draft.both_ends = len({draft.is_up(word.value, metric_for(word, draft)) for word in words}) > 1
        return words[0]
    raise NotUnderstood("That question ranks by two things at once.", "Ask for one ranking at a time.")


def _subject(words: list[Span], draft: Draft) -> Span | None:
    """The split that is ranked."""
    sentence = draft.sentence
    keys = [span for span in sentence.keys if draft.key_name(span) in draft.query.keys]
    asked = [span for span in keys if not is_group(span, sentence)]
    named = [span for span in asked if is_split_position(span, sentence)]
    return next(iter(named or asked or (keys if len(draft.query.keys) == 1 else [])), None)


def _groups(subject: Span | None, draft: Draft) -> tuple[str, ...]:
    """The keys inside each of which the subject is ranked."""
    sentence, query = draft.sentence, draft.query
    if subject is None and len(query.keys) > 1 and not draft.is_follow_up:
        return query.keys[:-1] if sentence.has("member") and query.grain else ()
    if subject is None:
        return query.within or ((PERIOD,) if query.grain and query.splits else ())
    names = [
        draft.key_name(span)
        for span in sentence.of("dimension", "unit", "grain")
        if span.kind == "grain" or sentence.is_led_by(span, "by", "each", "per", "in", "all")
    ]
    if query.grain and not sentence.has("unit"):
        names.append(PERIOD)
    return tuple(dict.fromkeys(name for name in names if name in query.keys and name != draft.key_name(subject)))


def limit_of(number: Span, draft: Draft) -> int:
    value, unit = number.value
    if unit or value != int(value) or value < 1:
        raise NotUnderstood(f"“{number.text}” is not a number of rows.")
    draft.sentence.use(number)
    return int(value)


def _usual_limit(subject: Span | None, groups: tuple[str, ...], draft: Draft) -> int | None:
    query = draft.query
    if subject is None and draft.is_follow_up and query.limit:
        return query.limit
    if subject is None:
        return None if _is_among_named(draft) and not groups else 1
    if draft.sentence.is_led_by(subject, "by", "all"):
        return None
    if not subject.is_plural:
        return 1
    size = member_index(draft.dataset).sizes.get(subject.value, SHOWN_WHOLE + 1)
    return USUAL_LIMIT_IN_GROUPS if groups else USUAL_LIMIT if size > SHOWN_WHOLE else None


def _picks_rows(draft: Draft) -> bool:
    """Whether it asks which members moved, and not how each did."""
    sentence = draft.sentence
    has_subject = any(not sentence.is_led_by(span, "by", "each", "per", "all") for span in sentence.keys)
    has_subject = has_subject or any(item.is_direction for item in draft.query.thresholds)  # "and shrinking?"
    is_verb = sentence.has("more") or not all(
        span.word.startswith(("growth", "rate")) for span in sentence.every("move")
    )
    return has_subject and is_verb and ("which" in sentence.links or not sentence.has("amount", "how"))


def _movers(draft: Draft) -> None:
    sentence = draft.sentence
    words = sentence.every("move", *DIRECTED) or sentence.take("more")
    metric = metric_for(words[0], draft)
    directions = {draft.is_up(word.value, metric) for word in words}
    if len(directions) > 1:
        if len(draft.query.metrics) > 1:
            raise NotUnderstood("That question asks for two different movements at once.")
        return
    [is_up] = directions
    draft.set(order=order_by(metric + change_suffix(words[0], metric, draft), is_up))
    kept = [item for item in draft.query.thresholds if not item.is_direction]
    if not any("_change" in item.column for item in kept):
        draft.set(thresholds=(*kept, Threshold(f"{metric}_change", ">" if is_up else "<", 0)))


def _names_its_key(word: Span, sentence: Sentence) -> bool:
    """As "sorted by" and "in ascending order of" do."""
    key = sentence.next(word)
    return (
        key.follows("by")
        or word.word.endswith(("by", "order of"))
        or (word.word.endswith("order") and key.follows("of"))
    )


def _sorting(draft: Draft) -> None:
    """A series is in order of time already. Rows cannot be put in order of their names."""
    sentence, query = draft.sentence, draft.query
    words = sentence.free("sort")
    keys = [sentence.next(word) for word in words if _names_its_key(word, sentence)]
    if not words or any(span.kind == "dimension" and span.follows("by", "of") for span in keys):
        return
    sentence.use(*words)
    is_in_time = any(word.value == "time" for word in words) or any(span.kind == "unit" for span in keys)
    if is_in_time and sentence.says("rank", "ranked", "descending", "desc") and not sentence.has("rank"):
        raise NotUnderstood("I could not tell whether to order the rows by time or by size.")
    if not is_in_time and not sentence.has("rank", "popular", "frequent"):
        direction = next((word.value for word in words if word.value != "any"), "high")
        draft.set(order=order_for(direction, metric_for(words[-1], draft), draft))
        draft.set(within=_groups(_subject(words, draft), draft) if len(query.keys) > 1 else ())
