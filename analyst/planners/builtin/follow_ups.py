"""Tell a follow-up from a fresh question, and start it from the last call."""

from analyst.datasets.dataset import Dataset
from analyst.errors import Ambiguous
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import NotUnderstood, Sentence, Span, Tag
from analyst.semantic.model import PERIOD
from analyst.semantic.period_text import parse_period
from analyst.semantic.query import Query
from analyst.tools.toolbox import State

NOUNS = ("metric", "dimension", "member", "fact")
MOST_LEADERS = 25  # a state that holds this many may have had more


def start_draft(sentence: Sentence, dataset: Dataset, state: State | None, is_continued: bool = False) -> Draft:
    if state is None or not (is_continued or _is_follow_up(sentence)):
        _require_standalone(sentence)
        return Draft(sentence, dataset)
    if state.tier == "open":
        raise NotUnderstood("That follows on from a free query, which I cannot build on.", "Ask the whole question.")
    given = dict(state.call.arguments)
    shared = {name: given.pop(name) for name in Query.model_fields if name in given}
    query = Query.model_validate(shared, context={"calendar": dataset.calendar()}).but(assumes=None, about=None)
    given.pop("any_year", None)
    draft = Draft(sentence, dataset, query, is_follow_up=True, tool=state.call.tool, extras=given)
    ids = {dataset.model.dimensions[name].key for name in query.splits if name in dataset.model.dimensions}
    draft.set(splits=tuple(name for name in query.splits if name not in ids))
    _follow_pronouns(draft, state)
    _lift_filter(draft)
    return draft


def _is_follow_up(sentence: Sentence) -> bool:
    """It says so, points back, or is too little to stand alone."""
    if not sentence.spans:
        return False
    first = sentence.spans[0]
    has_metric, has_period = sentence.has("metric", "verb", "fact", "overview"), sentence.has("period", "always")
    has_scope = sentence.has("dimension", "member", "grain", "unit")
    if has_metric and has_period and has_scope and not sentence.has("pronoun") and not sentence.every("again", "add"):
        return any(span.word.startswith(("same", "the same", "instead")) for span in sentence.every("again"))
    if (
        first.before[:1] in (("and",), ("but",), ("or",))
        or sentence.every("again", "same", "add")
        or first.kind in ("only", "exclude")
    ):
        return True
    if any(_points_back(span, sentence) for span in sentence.every("pronoun")):
        return True
    if sentence.every("tool", "get_schema", "find_slipping", "find_inactive") or (
        "we" in sentence.links and (has_scope or has_period)
    ):
        return False
    if sentence.every("tool", "explain_change") and not sentence.has("member"):
        return not (has_metric and any(span.value.has_year for span in sentence.every("period")))
    if has_metric:
        return not has_period and not has_scope and not sentence.has("total")
    return not (
        has_period and (sentence.has("how", "tool") or (sentence.has("dimension") and sentence.has("rank", "move")))
    )


def _points_back(span: Span, sentence: Sentence) -> bool:
    earlier = [other for other in sentence.leading(span) if other.kind in NOUNS]
    if span.value == "thing" and sentence.previous(span).kind in ("dimension", "metric") and not span.before:
        return False  # "products that sold"
    return (
        not earlier
        or (all(other.kind == "metric" for other in earlier) and span.value != "thing")
        or (not sentence.has("period") and span.value in ("thing", "place"))
        or (span.follows("of", "for", "in", "from", "did") and not sentence.has("rank", "member"))
    )


def _require_standalone(sentence: Sentence) -> None:
    pronouns = sentence.every("pronoun")
    dangling = [
        span
        for span in pronouns
        if span.value == "unclear"
        or (
            span.value != "thing"
            and not any(
                other.kind in NOUNS
                for other in sentence.spans
                if other in sentence.leading(span) or (span.value == "many" and other.follows("who"))
            )
            and not sentence.has("member")
        )
    ]
    has_content = sentence.has(
        *NOUNS,
        "verb",
        "period",
        "tool",
        "overview",
        "unknown",
        "beyond",
        "subject",
        "grain",
        "sign",
        "trend",
        "popular",
        "seller",
        "move",
        "unit",
    ) or (sentence.has("how") and "we" in sentence.links)
    if dangling or not has_content:
        word = next((span.text for span in (*dangling, *pronouns)), None)
        raise Ambiguous(
            f"I can't tell what “{word}” refers to." if word else "What would you like to know?",
            "Name a metric, and a period or a split if you want one.",
        )


def _lift_filter(draft: Draft) -> None:
    """ "Drop bikes" leaves them out, but "drop the bikes filter" lets the rest back in."""
    sentence = draft.sentence
    first, last = sentence.spans[0], sentence.spans[-1]
    if first.says("drop") and sentence.next(first).is_attached:
        first.become(Tag("exclude"))
    if first.kind == "exclude" and last.says("filter", "filters"):
        lifted = {choice.dimension for span in sentence.every("member") for choice in span.value}
        lifted |= {span.value for span in sentence.every("dimension")}
        draft.set(filters=tuple(item for item in draft.query.filters if lifted and item.dimension not in lifted))
        sentence.spans = [span for span in sentence.spans[1:-1] if span.kind not in ("member", "dimension")]


def _follow_pronouns(draft: Draft, state: State) -> None:
    """ "Its" is the leader of the last answer, and "those" are all that it picked."""
    sentence, query = draft.sentence, draft.query
    for span in sentence.every("pronoun"):
        noun = sentence.next(span, "number")
        is_named = noun.kind in ("dimension", "unit") and not noun.before and draft.key_name(noun) in state.leaders
        if span.value == "unclear":
            raise Ambiguous(f"I can't tell what “{span.text}” refers to.", "Name it.")
        if not is_named and any(
            other.kind in ("dimension", "member")
            and span.value != "place"
            and not span.follows("of", "for", "in", "from", "did")
            for other in sentence.leading(span)
        ):
            continue
        is_one = span.value in ("one", "place") or (
            span.value == "thing" and (is_named or (query.limit == 1 and not sentence.every("again", "same")))
        )
        if state.leaders and (is_one or (span.value == "many" and query.is_selection and not query.within)):
            _narrow_to_leaders(draft, state, 1 if is_one else None)
            if is_named and not is_one and sentence.previous(noun).kind == "number":
                sentence.remove(sentence.previous(noun))
            if is_named and is_one:
                sentence.remove(noun)
            return


def _narrow_to_leaders(draft: Draft, state: State, count: int | None) -> None:
    query = draft.query
    if query.within or (count is None and any(len(names) >= MOST_LEADERS for names in state.leaders.values())):
        raise NotUnderstood("I can't tell which of the last answer's rows you mean.", "Name them.")
    narrowed = query.bare(
        splits=query.splits if count is None else (),
        compare=query.compare if draft.sentence.has("tool") or not query.order else None,
    )
    for dimension, members in state.leaders.items():
        if dimension == PERIOD and count == 1 and members:
            narrowed = narrowed.but(period=parse_period(members[0]))
        elif dimension == PERIOD:
            raise NotUnderstood("I can't tell which of the last answer's periods you mean.", "Name them.")
        elif members:
            narrowed = narrowed.narrowed(dimension, *members[:count])
    draft.query = narrowed
