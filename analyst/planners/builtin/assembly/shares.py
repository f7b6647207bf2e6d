"""Read a share: of each row in the total, or of some members in a whole."""

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import NotUnderstood, Sentence, Span
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import Period
from analyst.semantic.query import Filter, merged


def read_share(draft: Draft) -> None:
    """Runs before the members become filters, and takes those that are the slice."""
    sentence, query = draft.sentence, draft.query
    words = [span for span in sentence.free("share") if _is_share(span, draft)]
    if not words:
        _move_slice(draft)
        return
    sentence.use(*words)
    metrics = [draft.model.metrics[name] for name in query.metrics]
    if any(metric.ratio for metric in metrics):  # a ratio has no share, but may be a percentage already
        words[0].is_used = words[0].value == "percent" and any(metric.unit == "percent" for metric in metrics)
    elif members := _slice(words[0], draft):
        _share_of(members, draft)
    elif picked := _picked_rows(draft):
        others = tuple(item for item in query.filters if item not in picked)
        draft.set(share_of=picked, filters=others, splits=(), share=False)
    elif query.splits or (query.grain and not query.filters):
        draft.set(share=True, within=_groups(draft))
    elif draft.is_follow_up and query.filters:
        draft.set(share_of=query.filters[-1:], filters=query.filters[:-1])
    elif not query.share_of:
        raise NotUnderstood(f"I could not tell what “{words[0].text}” is a share of.")


def _picked_rows(draft: Draft) -> tuple[Filter, ...]:
    """After the top five, "their share" is of the whole, and not of those five."""
    query, is_theirs = draft.query, draft.is_follow_up and draft.sentence.has("pronoun")
    names = {*query.splits, *map(draft.model.key_of, query.splits)} if is_theirs else set()
    return tuple(item for item in query.filters if item.dimension in names and not item.exclude)


def _share_of(members: list[Span], draft: Draft) -> None:
    sentence, query = draft.sentence, draft.query
    sentence.use(*members)
    are_alike = len({span.dimension for span in members}) == 1
    if len(members) > 1 and are_alike and sentence.take("versus"):  # each one's share is of the whole, not of the two
        draft.set(splits=(*query.splits, members[0].dimension), share=True, within=query.keys)
    elif (named := merged(span.value for span in members)) and {*named} <= {*query.filters}:
        # After bikes in France, "what share of France is that?" is about the bikes.
        others = tuple(item for item in query.filters if item not in named)
        part, whole = (others, named) if others and members[0].follows("of") else (named, others)
        draft.set(share_of=part, filters=whole, share=False)
    elif not are_alike and any(span.follows("and", "or") for span in members[1:]):
        raise NotUnderstood("A share can be taken of members of one kind at a time.")
    else:
        draft.set(share_of=merged([span.value for span in members]), share=False)


def _is_share(span: Span, draft: Draft) -> bool:
    sentence = draft.sentence
    if not draft.is_query:
        return False
    is_change = sentence.has("move", "step", "earlier", "more") or bool(draft.query.compare)
    is_change = is_change or (sentence.has("versus") and len(sentence.every("member")) < 2)
    is_of = sentence.next(span).follows("of") and sentence.next(span).kind != "move"
    return span.value != "percent" or not is_change or is_of


def _slice(word: Span, draft: Draft) -> list[Span]:
    """The members whose share is asked for. In "what share of US sales in Europe came from bikes", only bikes."""
    sentence = draft.sentence
    members, described = sentence.free("member"), _describing_the_whole(word, sentence)
    predicates = [span for span in members if _lead(span, sentence).follows("is", "from", "did", "via")]
    stated = [span for span in predicates if span not in described]
    placed = _placing_the_whole(word, stated, draft)
    rest = [span for span in members if span not in described and span not in placed]
    if not draft.query.splits:
        return rest or described or placed[:1]
    is_owner = any(span in sentence.leading(word) or span.follows("of") for span in rest)
    return rest if stated or (is_owner and not all(_describes_rows(span, word, sentence) for span in rest)) else []


def _describing_the_whole(word: Span, sentence: Sentence) -> list[Span]:
    """As "US" does in "what share of US sales"."""
    metric = next((span for span in sentence.trailing(word) if span.kind == "metric"), None)
    if metric is None:
        return []
    start = sentence.phrase_start(metric)
    return [span for span in sentence.free("member") if span in (start, *sentence.steps(start, metric))]


def _placing_the_whole(word: Span, stated: list[Span], draft: Draft) -> list[Span]:
    """The members that say where the whole lies: "in Europe", "of bikes, what share ...", "excluding the US"."""
    sentence = draft.sentence
    members = sentence.free("member")
    earlier = [span for span in members if span in sentence.leading(word)]
    unstated = [span for span in members if span not in stated]
    placed = [span for span in unstated if _lead(span, sentence).follows("in", "for")]
    if len(members) > 1:
        placed += [span for span in earlier if _lead(span, sentence).before[:1] == ("of",)]
    if len(members) + len(draft.query.splits) > 1:
        placed += [span for span in unstated if span.value.exclude]
    if any(span not in placed for span in earlier):  # "Germany as a share of Europe"
        placed += [span for span in members if span not in earlier and _lead(span, sentence).follows("of")]
    elif stated:  # "the share of bikes that are red"
        placed += [span for span in unstated if span not in earlier and _lead(span, sentence).follows("of")]
    return placed


def _describes_rows(member: Span, word: Span, sentence: Sentence) -> bool:
    """As "bike" does in "bike sales by country, as a share", but not in "bike sales share by country"."""
    noun = sentence.next(member)
    return noun.is_bare("dimension", "metric") and noun is not sentence.previous(word)


def _lead(span: Span, sentence: Sentence) -> Span:
    """The span that carries the links into a member's phrase or list."""
    while sentence.previous(span).kind in ("member", "exclude") and {*span.before} <= {"and", "or", "the"}:
        span = sentence.previous(span)
    earlier = sentence.previous(span)
    return Span("member", before=(*earlier.before, *span.before, "is")) if earlier.kind == "verb" else span


def _groups(draft: Draft) -> tuple[str, ...]:
    """With two splits, the shares add up inside each period, or inside the split that groups the other."""
    sentence, query = draft.sentence, draft.query
    if len(query.keys) < 2:
        return ()
    if query.grain:
        return (PERIOD,)
    spans = sentence.every("dimension")
    broader = {name for split in query.splits for name in draft.ancestors(split)}
    grouping = [span for span in spans if sentence.is_led_by(span, "in")]
    grouping = grouping or [span for span in spans if span.value in broader and not span.follows("and")]
    grouping = grouping or [span for span in spans[::-1] if sentence.is_led_by(span, "each", "per")]
    grouping = grouping or [span for span in spans[1:] if span.follows("by") and not spans[0].follows("by")]
    return (grouping[0].value,) if grouping else ()


def _move_slice(draft: Draft) -> None:
    """ "And accessories?" after a share of bikes asks for the share of accessories."""
    roots = {draft.root(item.dimension) for item in draft.query.share_of}
    members = [span for span in draft.sentence.free("member") if draft.root(span.dimension) in roots]
    if members:
        draft.sentence.use(*members)
        draft.set(share_of=merged([span.value for span in members]))


def shares_over_time(draft: Draft) -> None:
    """A change in a share is shown as a series, as a share cannot be compared in one call."""
    query, calendar = draft.query, draft.dataset.calendar()
    if not (query.share or query.share_of) or not query.compare or draft.sentence.has("rank"):
        return
    later = query.period and calendar.whole(query.period)
    if grain := query.grain or (later.grain if later else "year"):
        period = later and Period(_earlier(later, query.compare).start, later.end)
        draft.set(compare=None, grain=grain, period=period, within=(PERIOD,) if query.share and query.splits else ())


def _earlier(period: Period, compare: Period | str) -> Period:
    return compare if isinstance(compare, Period) else period.shift(-1, "year" if compare == "year_earlier" else None)
