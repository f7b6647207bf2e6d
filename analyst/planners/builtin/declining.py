"""Say why a question is not answered, and offer the nearest one that can be."""

from collections.abc import Sequence
from dataclasses import replace

from analyst.answers.answer import Call, Finding, Suggestion
from analyst.answers.formatting import capitalised, listing
from analyst.answers.reading import describe, dimension_label
from analyst.datasets.binding import bind
from analyst.datasets.dataset import Dataset
from analyst.errors import Ambiguous, AnalystError, NotInData
from analyst.planners.builtin.doubts import NEEDS_SQL
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.lexicon import key_of
from analyst.planners.builtin.members import member_index, name_words
from analyst.planners.builtin.sentence import NotUnderstood, Sentence, Span
from analyst.planners.builtin.spelling import is_everyday, places
from analyst.semantic.query import Query

MOST_CHOICES = 4
OFFERS = {"explain_change": "Explain the change: ", "forecast": "Forecast: ", "detect_anomalies": "Anything unusual: "}


def require_in_data(sentence: Sentence, dataset: Dataset) -> None:
    for span in sentence.every("topic"):
        topic, needs = span.value
        raise NotInData(topic, f"To answer that, it would need {needs}.")
    for span in sentence.every("impossible"):
        raise Ambiguous(f"I could not read the period at “{span.text}”: {span.value}.")


def missing_place(spans: Sequence[Span], dataset: Dataset) -> None:
    """A country or the like that no member is named after."""
    if not any(span.kind == "unknown" for span in spans):
        return
    index = member_index(dataset)
    for start in range(len(spans)):
        for end in range(min(len(spans), start + 3), start, -1):
            run = spans[start:end]
            text = " ".join(span.text for span in run)
            is_group = places().get(" ".join(key_of(text))) if any(span.kind == "unknown" for span in run) else None
            if is_group is None or text.lower() == "world" or index.whole(name_words(text)):
                continue
            if not is_group or any(index.whole(name.split()) for name, group in places().items() if group):
                raise NotInData(text.title() if text.islower() else text, _places_held(dataset))
            return


def _places_held(dataset: Dataset) -> str:
    for name, dimension in dataset.model.dimensions.items():
        members = () if dimension.hidden else dataset.members(name)
        if 0 < len(members) <= 12 and any(places().get(" ".join(key_of(member))) is False for member in members):
            return f"Its {dimension.label_plural} are {listing(members)}."
    return ""


def declined(draft: Draft, problem: AnalystError | None) -> Finding:
    """For a question with words left over, or whose parts do not fit together."""
    if choices := _choices(draft):
        return choices
    if problem is None and (name := _missing_name(draft)):
        return Finding.of_error(NotInData(name, "No member of any dimension has that name."))
    nearest = [] if problem else _offer(draft, draft.query)
    suggestions = tuple(nearest or map(Suggestion, draft.model.examples[:3]))
    return replace(Finding.of_error(_reason(draft, problem)), suggestions=suggestions)


def _reason(draft: Draft, problem: AnalystError | None) -> AnalystError:
    sentence = draft.sentence
    for span in sentence.every("subject"):
        hint = f"{draft.model.raw_tables[span.value].description} {NEEDS_SQL}"
        return NotUnderstood(f"“{span.text}” is in the table {span.value}, but no metric is built on it.", hint)
    for span in sentence.every("beyond"):
        return NotUnderstood(f"As asked here, “{span.text}” takes more than a metric, a split and a filter.", NEEDS_SQL)
    unknown = sentence.every("unknown")
    if problem and not unknown:
        return problem
    words = listing(dict.fromkeys(f"“{span.text[:40]}”" for span in (unknown or sentence.leftovers)[:4]))
    verb = "understand" if unknown else "see what to do with"
    return NotUnderstood(f"I did not {verb} {words}, and leaving that out could change the answer.", "Try other words.")


def _offer(draft: Draft, query: Query) -> list[Suggestion]:
    if (not draft.is_query and draft.tool not in OFFERS) or draft.leaders_first or draft.rivals or draft.overall:
        return []
    try:
        text = describe(bind(query, draft.dataset), draft.dataset)
    except AnalystError:
        return []
    return [Suggestion(OFFERS.get(draft.tool, "") + text, Call(draft.call().tool, query.to_json() | draft.extras))]


def _choices(draft: Draft) -> Finding | None:
    """A word with two meanings, or part of several names, gets a question back."""
    sentence, model = draft.sentence, draft.model
    left = sentence.leftovers
    if len(left) == 2 and left[0].kind == "count":
        left = left[1:]
    if len(left) != 1:
        return None
    [span] = left
    if span.kind == "either":
        options = [draft.query.but(metrics=(name,)) for name in span.value]
    elif (
        span.kind == "unknown"
        and not is_everyday(span.word)
        and (found := member_index(draft.dataset).partial(name_words(span.text)))
    ):
        options = [draft.query.narrowed(choice.dimension, member) for choice in found for member in choice.members]
    elif (span.kind, span.value) == ("again", "split"):
        options = [draft.query.but(splits=(name,)) for name in model.overview or model.dimensions_of(draft.fact)]
    else:
        return None
    offers = tuple(offer for query in options[:MOST_CHOICES] for offer in _offer(draft, query))
    asked = "Broken down by what?" if span.kind == "again" else f"What do you mean by “{span.text}”?"
    return (
        Finding(status="clarify", headline=asked, bullets=tuple(offer.text for offer in offers), suggestions=offers)
        if offers
        else None
    )


def _missing_name(draft: Draft) -> str | None:
    """The only words left are a proper name, where a member would stand, and no member's name has them."""
    sentence, index = draft.sentence, member_index(draft.dataset)
    left = sentence.leftovers
    if not left or any(span.kind != "unknown" or not span.text.istitle() or is_everyday(span.word) for span in left):
        return None
    is_run = all(sentence.previous(span) in left and not span.before for span in left[1:])
    is_placed = left[0].follows("in", "for", "from", "of", "did") or sentence.previous(left[0]).kind == "dimension"
    is_shouted = (
        all(span.text[0].isupper() for span in sentence.spans if span.text[:1].isalpha())
        and len(sentence.spans) > len(left) + 1
    )
    is_known = all(index.mentions(span.word) for span in left)
    return (
        " ".join(span.text for span in left)
        if is_run and is_placed and not is_shouted and not is_known and len(left) <= 3
        else None
    )


def definition(sentence: Sentence, dataset: Dataset) -> Finding | None:
    """ "How is margin calculated?" is answered from the semantic model."""
    model = dataset.model
    nouns = [span for span in sentence.spans if span.kind not in ("define", "how", "pronoun") and span.word != "mean"]
    is_asked = sentence.has("define") or (sentence.spans[-1].says("mean") and "did" in sentence.links)
    if not is_asked or not nouns or any(span.kind != "metric" for span in nouns):
        return None
    name = nouns[0].value
    metric = model.metrics[name]
    meaning = metric.description or f"{model.definition(name)}."
    return Finding(
        headline=f"{capitalised(metric.label)}: {meaning[0].lower()}{meaning[1:]}",
        bullets=(f"It is {model.definition(name)} over the {model.facts[metric.fact].label}.",),
        reading=f"The meaning of {metric.label}",
        notes=(metric.caveat,) * bool(metric.caveat),
        suggestions=tuple(
            Suggestion(
                f"{capitalised(metric.label)} by {dimension_label(split, model)}",
                Call("query_metric", {"metrics": [name], "splits": [split]}),
            )
            for split in model.overview
            if metric.fact in model.dimensions[split].facts
        ),
    )
