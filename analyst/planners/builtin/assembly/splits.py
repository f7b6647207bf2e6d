"""Read what a question splits by."""

from analyst.errors import Ambiguous
from analyst.planners.builtin.assembly.subjects import supply_subject
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.positions import RANK_KINDS, is_group, is_split_position
from analyst.planners.builtin.sentence import NotUnderstood, Span
from analyst.semantic.periods import GRAINS


def read_splits(draft: Draft) -> None:
    sentence = draft.sentence
    supply_subject(draft)
    splits = tuple(dict.fromkeys(span.value for span in sentence.take("dimension")))
    times = _times(draft)
    if not draft.is_follow_up:
        draft.set(splits=splits)
    elif splits or times:
        _resplit(splits, times, draft)
    else:
        _drill_or_roll_up(draft)
    draft.set(grain=min((span.value for span in times), key=GRAINS.index, default=draft.query.grain))
    if draft.query.per in draft.query.splits:
        raise NotUnderstood("An average per member cannot be split by those same members.", "Ask for one or the other.")
    if draft.query.keys:
        sentence.use(*sentence.of("pair", "distinct"))
    for span in sentence.free("unit") if sentence.has("period") else ():  # "such a bad quarter"
        is_named = span.follows("the") and not sentence.next(span).follows("for")  # but not "the year to March"
        span.is_used = not span.is_plural and (is_named or sentence.previous(span).kind in ("level", "more"))


def _times(draft: Draft) -> list[Span]:
    """The words that split by time. Of several units the finest is shown, which names the others too."""
    sentence = draft.sentence
    times = [span for span in sentence.free("unit") if _is_grain(span, draft)] + sentence.free("grain")
    is_picking = sentence.has(*RANK_KINDS, "comparator", "share")
    if len({span.value for span in times}) > 1 and (is_picking or draft.query.running_total):
        raise NotUnderstood("A ranking, a threshold, a share or a running total can be over only one unit of time.")
    sentence.use(*times)
    return times


def _is_grain(span: Span, draft: Draft) -> bool:
    sentence = draft.sentence
    earlier = sentence.previous(span)
    if draft.tool in ("explain_change", "detect_anomalies"):
        return draft.tool == "detect_anomalies" or span.follows("by", "each", "per", "which")
    if earlier.kind == "number":  # "top 3 months", but not "over 3 months"
        return sentence.has(*RANK_KINDS)
    is_listed = span.follows("and", "comma") and earlier.kind in ("dimension", "unit")
    is_subject = sentence.has("comparator", "sign", "tool", *RANK_KINDS) and not span.follows("a")
    is_adjective = sentence.next(span).kind in ("metric", "trend") and not span.before
    return is_split_position(span, sentence) or is_listed or is_subject or is_adjective


def _drill_or_roll_up(draft: Draft) -> None:
    """The follow-ups "drill into Canada" and "and in total?" change the split without naming one."""
    sentence, query, model = draft.sentence, draft.query, draft.model
    asked = {span.kind for span in sentence.spans} - {"again", "pronoun", "only", "metric", "count", "amount"}
    if sentence.every("again", "split") and len(sentence.every("member")) == 1:
        [member] = sentence.every("member")
        usable = [name for name in model.overview if draft.is_in(name, draft.fact) and name not in query.splits]
        finer = [name for name in usable if member.value.members[0] not in draft.dataset.members(name)]
        if {*finer} & {*draft.ancestors(member.dimension)}:  # below the overview's level, go on down
            finer = [name for name, other in model.dimensions.items() if other.parent == member.dimension] or finer
        draft.query = query.bare(splits=tuple(finer[:1]), compare=query.compare)
    elif asked == {"total"} and not sentence.every("again", "add") and "with" not in sentence.links:
        if query.filters and not (query.keys or query.per):
            raise Ambiguous("That is a total already.", "Say which filter to drop, or ask for all time.")
        draft.query = query.bare(compare=query.compare)


def _resplit(splits: tuple[str, ...], times: list[Span], draft: Draft) -> None:
    """A new split replaces the last, unless the follow-up breaks the last answer down further."""
    sentence, query = draft.sentence, draft.query
    is_divided = sentence.every("again", "split") or (sentence.says("split by", "broken down by") and not query.splits)
    is_broken_down = is_divided and not sentence.every("again", "same") and not query.is_selection
    named = {item.dimension for item in query.filters if not item.exclude}
    if is_broken_down or sentence.every("again", "add"):
        draft.set(splits=tuple(dict.fromkeys((*query.splits, *splits))))
    elif splits:
        is_series = query.splits or query.running_total or query.moving_average
        draft.set(splits=splits, grain=query.grain if is_series and not sentence.has("rank") else None)
    elif not query.grain and (times[0].kind == "unit" or query.is_selection):
        draft.set(splits=tuple(name for name in query.splits if name in named))
    is_by = any(is_group(span, sentence) for span in (*sentence.every("dimension"), *times))
    if is_by or (times and not query.grain) or sentence.has("rank", "comparator"):
        draft.set(limit=None, order=None, thresholds=())
    if not (draft.query.grain or times):
        draft.set(running_total=False, moving_average=None)
    # "By country" after "in France" is about all the countries.
    kept = (item for item in query.filters if item.exclude or len(item.members) > 1 or item.dimension not in splits)
    draft.set(filters=tuple(kept), within=())
