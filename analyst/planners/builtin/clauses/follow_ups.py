"""Tell a follow-up from a fresh question, and start it from the last call."""

from analyst.answers.figures.finding import MAX_LEADERS
from analyst.datasets.dataset import Dataset
from analyst.errors import Ambiguous
from analyst.planners.builtin.clauses.ellipses import supply_missing_words
from analyst.planners.builtin.clauses.groups import follow_group
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import NotUnderstood, Sentence, Span, Tag
from analyst.planners.builtin.words.vocabulary import vocabulary
from analyst.semantic.model import PERIOD
from analyst.semantic.period_text import parse_period
from analyst.semantic.query import Query
from analyst.tools.toolbox import State

NOUNS = ("metric", "dimension", "member", "fact")
SUBJECTS = (*NOUNS, "verb", "period", "tool", "overview", "grain", "unit", "sign", "trend", "move", "popular", "seller")
OBJECT_LINKS = ("of", "for", "in", "from", "did")
MEASURES = ("metric", "verb", "fact", "overview")
TIMES = ("period", "always")
SERIES_KINDS = {"unit", "grain", "trend"}
SCOPES = ("dimension", "member", "grain", "unit")


def start_draft(sentence: Sentence, dataset: Dataset, state: State | None, is_continued: bool = False) -> Draft:
    if state is None or not (is_continued or _is_follow_up(sentence, dataset)):
        _require_standalone(sentence)
        return Draft(sentence, dataset)
    if state.tier == "open":
        raise NotUnderstood("That follows on from a free query, which I cannot build on.", "Ask the whole question.")
    given = dict(state.call.arguments)
    shared = {name: given.pop(name) for name in Query.model_fields if name in given}
    query = Query.model_validate(shared, context={"calendar": dataset.calendar()}).but(assumes=None, about=None)
    given.pop("any_year", None)
    draft = Draft(sentence, dataset, query, is_follow_up=True, tool=state.call.tool, extras=given)
    ids = set(map(dataset.model.key_of, query.splits))
    draft.set(splits=tuple(name for name in query.splits if name not in ids))
    follow_group(draft, state)
    _follow_pronouns(draft, state)
    _follow_selection(draft, state)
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
    if (is_led or sentence.has("again", "only")) and not sentence.has(*MEASURES, "tool", "rank"):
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


def _follow_pronouns(draft: Draft, state: State) -> None:
    """The leader of the last answer is "it" or "that region", and all that it picked are "those"."""
    sentence, query = draft.sentence, draft.query
    for span in sentence.every("pronoun"):
        if span.value == "unclear":
            raise Ambiguous(f"I can't tell what “{span.text}” refers to.", "Name it.")
        noun = sentence.next(span, "number")
        is_named = noun.is_bare("dimension", "unit") and draft.key_name(noun) in state.leaders
        has_noun = any(other.kind in ("dimension", "member") for other in sentence.leading(span))
        if not state.leaders or (has_noun and not (is_named or span.value == "place" or span.follows(*OBJECT_LINKS))):
            continue
        is_winner = is_named or (query.limit == 1 and not sentence.every("again", "same"))
        is_one = span.value in ("one", "place") or (span.value == "thing" and is_winner)
        if is_one or (span.value == "many" and query.is_selection and not query.within):
            _narrow_to_leaders(draft, state, 1 if is_one else None)
            if is_named and (is_one or sentence.comes_after(noun, "number")):
                sentence.remove(noun if is_one else sentence.previous(noun))
            return


def _follow_selection(draft: Draft, state: State) -> None:
    """After the top five, "by year" and "why?" are about those five, with no pronoun to say so."""
    sentence, query = draft.sentence, draft.query
    if not (query.is_selection and state.leaders and draft.is_query) or query.within:
        return
    kinds = {span.kind for span in sentence.spans} - {"pronoun"}
    is_why = kinds == {"tool"} and bool(sentence.every("tool", "explain_change"))
    is_over_time = bool(kinds & SERIES_KINDS) and kinds <= {*SERIES_KINDS, "again", "period"}
    is_over_time = is_over_time and bool(query.splits and (query.limit or query.thresholds)) and not query.grain
    is_split = sentence.every("again", "split") or sentence.says("split by", "broken down by")
    is_divided = kinds - {"again"} == {"dimension"} and bool(is_split and query.limit)
    is_summed = "total" in kinds and kinds <= {"total", "amount"} and bool(query.thresholds)
    is_of_each = "each" in sentence.links and kinds <= {"count", "amount", "metric"}
    is_shared = "share" in kinds and kinds <= {"share", "total"} and sentence.has("pronoun") and not query.share
    if is_why and query.limit != 1:
        raise Ambiguous("Which one do you mean?", "Name it.")
    if is_why and not (query.compare or query.grain):
        sentence.insert(Span("rank", "high" if query.is_descending else "low", "that"))
    if is_why or is_over_time or is_divided or is_summed or is_of_each or (is_shared and query.limit):
        _narrow_to_leaders(draft, state, 1 if query.limit == 1 else None)


def _narrow_to_leaders(draft: Draft, state: State, count: int | None) -> None:
    query = draft.query
    if query.within or (count is None and any(len(names) >= MAX_LEADERS for names in state.leaders.values())):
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
