"""Tell a follow-up from a fresh question, and start it from the last call."""

from analyst.answers.answer import Call
from analyst.datasets.dataset import Dataset
from analyst.errors import Ambiguous
from analyst.planners.builtin.clauses.ellipses import supply_missing_words
from analyst.planners.builtin.clauses.groups import OBJECT_LINKS, follow_members
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import NotUnderstood, Sentence, Span, Tag
from analyst.planners.builtin.words.vocabulary import vocabulary
from analyst.semantic.query import Query
from analyst.tools.toolbox import State

NOUNS = ("metric", "dimension", "member", "fact")
SUBJECTS = (*NOUNS, "verb", "period", "tool", "overview", "grain", "unit", "sign", "trend", "move", "popular", "seller")
MEASURES = ("metric", "verb", "fact", "overview")
TIMES = ("period", "always")
SCOPES = ("dimension", "member", "grain", "unit")


def for_other_period(sentence: Sentence, state: State | None) -> Call | None:
    """ "And in 2023?" is the one follow-up to a nested query that needs no more of it than its period."""
    match [span for span in sentence.spans if span.kind not in ("again", "only")]:
        case [Span("period", named)] if state and state.call.tool == "query" and named.has_year:
            return Call("query", {**state.call.arguments, "period": named.period.code})
    return None


def start_draft(sentence: Sentence, dataset: Dataset, state: State | None, is_continued: bool = False) -> Draft:
    if state is None or not (is_continued or _is_follow_up(sentence, dataset)):
        _require_standalone(sentence)
        return Draft(sentence, dataset)
    if state.tier == "open" or state.call.tool == "query":
        kind = "a free query" if state.tier == "open" else "a nested query"
        raise NotUnderstood(f"That follows on from {kind}, which I cannot build on.", "Ask the whole question.")
    given = dict(state.call.arguments)
    shared = {name: given.pop(name) for name in Query.model_fields if name in given}
    query = Query.model_validate(shared, context={"calendar": dataset.calendar()}).but(assumes=None, about=None)
    given.pop("any_year", None)
    draft = Draft(sentence, dataset, query, is_follow_up=True, tool=state.call.tool, extras=given)
    ids = set(map(dataset.model.key_of, query.splits))
    draft.set(splits=tuple(name for name in query.splits if name not in ids))
    follow_members(draft, state)
    _lift_filter(draft)
    supply_missing_words(draft)
    return draft


def _is_follow_up(sentence: Sentence, dataset: Dataset) -> bool:
    """It says so, points back, or is too little to stand alone."""
    if not sentence.spans:
        return False
    first, again = sentence.spans[0], sentence.every("again", "same", "add")
    is_whole = all(sentence.has(*kinds) for kinds in (MEASURES, TIMES, SCOPES))
    if is_whole and not sentence.has("pronoun") and all(span.says("now", "then", "actually") for span in again):
        return False
    is_linked = first.before[:1] in (("and",), ("but",), ("or",)) or first.kind in ("only", "exclude")
    points_back = any(_points_back(span, sentence) for span in sentence.every("pronoun"))
    is_fragment = _is_fragment(sentence) and not _counts_customers(sentence, dataset)
    lacks_subject = first.kind == "count" and sentence.next(first).is_bare("verb") and not sentence.has(*TIMES)
    return bool(again) or is_linked or points_back or is_fragment or lacks_subject  # "how many bought bikes?"


def _counts_customers(sentence: Sentence, dataset: Dataset) -> bool:
    """In "customers by region" and "customers in 2024" they are the metric, as revenue would be."""
    first, customer = sentence.spans[0], vocabulary(dataset).roles.get("customer")
    is_subject = first.is_bare("dimension") and first.is_plural and first.value == customer
    later = sentence.next(first)
    is_split = later.kind in ("dimension", "unit") and later.follows("by")
    return is_subject and (is_split or later.kind == "period" or later.may_be_member)


def _is_fragment(sentence: Sentence) -> bool:
    has_metric, has_period, has_scope = (sentence.has(*kinds) for kinds in (MEASURES, TIMES, SCOPES))
    is_about_us = "we" in sentence.links and (has_scope or has_period or sentence.says("the company", "the business"))
    if is_about_us or sentence.every("tool", "get_schema", "find_slipping", "find_inactive"):
        return False
    if sentence.every("tool", "explain_change") and not sentence.has("member"):
        return not (has_metric and any(span.value.has_year for span in sentence.every("period")))
    if has_metric:
        return not (has_period or has_scope or sentence.has("total"))
    is_ranking = sentence.has("dimension") and sentence.has("rank", "move")
    return not (has_period and (is_ranking or sentence.has("how", "tool")))


def _points_back(span: Span, sentence: Sentence) -> bool:
    """Whether a pronoun has nothing in its own sentence to stand for."""
    if span.value == "thing" and sentence.comes_after(span, "dimension", "metric"):
        return False  # "products that sold"
    earlier = {other.kind for other in sentence.leading(span) if other.kind in NOUNS}
    is_vague = span.value in ("thing", "place") and not sentence.has("period")
    is_object = span.follows(*OBJECT_LINKS) and not sentence.has("rank", "member")
    return not earlier or (earlier == {"metric"} and span.value != "thing") or is_vague or is_object


def require_not_orphaned(sentence: Sentence) -> None:
    """After a first question that got no answer, "by quarter" is not about revenue."""
    is_led = bool(sentence.spans) and sentence.spans[0].before[:1] in (("by",), ("and",), ("for",), ("in",))
    is_narrowing = bool(sentence.spans) and sentence.spans[0].kind == "only"
    if is_narrowing or ((is_led or sentence.has("again", "only")) and not sentence.has(*MEASURES, "tool", "rank")):
        raise Ambiguous("I could not answer the question that this follows on from.", "Ask the whole question.")


def _require_standalone(sentence: Sentence) -> None:
    pronouns = sentence.every("pronoun")
    dangling = [span for span in pronouns if _dangles(span, sentence)]
    has_subject = sentence.has(*SUBJECTS, "unknown", "beyond", "subject") or (
        sentence.has("how", "earlier") and "we" in sentence.links
    )
    if dangling or not has_subject:
        asked = [f"I can't tell what “{span.text}” refers to." for span in (*dangling, *pronouns)]
        hint = "Name a metric, and a period or a split if you want one."
        raise Ambiguous(asked[0] if asked else "What would you like to know?", hint)


def _dangles(span: Span, sentence: Sentence) -> bool:
    has_noun = sentence.has("member") or any(other.kind in NOUNS for other in sentence.leading(span))
    is_defined = span.value == "many" and "who" in sentence.links  # "those who ordered"
    return span.value == "unclear" or not (span.value == "thing" or has_noun or is_defined)


def _lift_filter(draft: Draft) -> None:
    """ "Drop bikes" leaves them out, but "drop the bikes filter" lets the rest back in."""
    sentence = draft.sentence
    if not sentence.spans:
        return
    first, last = sentence.spans[0], sentence.spans[-1]
    if first.says("drop") and sentence.next(first).is_attached:
        first.become(Tag("exclude"))
    if first.kind == "exclude" and last.says("filter", "filters"):
        lifted = {choice.dimension for span in sentence.every("member") for choice in span.value}
        lifted |= {span.value for span in sentence.every("dimension")}
        draft.set(filters=tuple(item for item in draft.query.filters if lifted and item.dimension not in lifted))
        sentence.spans = [span for span in sentence.spans[1:-1] if span.kind not in ("member", "dimension")]
