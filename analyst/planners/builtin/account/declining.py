"""Say why a question is not answered, and offer the nearest one that can be."""

from dataclasses import replace

from analyst.answers.answer import Call, Finding, Suggestion
from analyst.answers.reading import describe
from analyst.datasets.binding import bind
from analyst.errors import AnalystError, NotInData
from analyst.planners.builtin.account.missing import missing_name
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import NEEDS_SQL, NotUnderstood, Span
from analyst.planners.builtin.words.members import member_index, name_words
from analyst.planners.builtin.words.spelling import is_everyday
from analyst.semantic.formatting import listing
from analyst.semantic.query import Query

MOST_CHOICES = 4
OFFERS = {"explain_change": "Explain the change: ", "forecast": "Forecast: ", "detect_anomalies": "Anything unusual: "}


def declined(draft: Draft, problem: AnalystError | None) -> Finding:
    """For a question with words left over, or whose parts do not fit together."""
    if choices := _choices(draft):
        return choices
    if problem is None and (name := missing_name(draft)):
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
    left = draft.sentence.leftovers
    if len(left) == 2 and left[0].kind == "count":
        left = left[1:]
    if len(left) != 1:
        return None
    [span] = left
    offers = tuple(offer for query in _readings(span, draft)[:MOST_CHOICES] for offer in _offer(draft, query))
    if not offers:
        return None
    asked = "Broken down by what?" if span.kind == "again" else f"What do you mean by “{span.text}”?"
    return Finding(status="clarify", headline=asked, bullets=tuple(offer.text for offer in offers), suggestions=offers)


def _readings(span: Span, draft: Draft) -> list[Query]:
    query, model = draft.query, draft.model
    if span.kind == "either":
        return [query.but(metrics=(name,)) for name in span.value]
    if span.kind == "unknown" and not is_everyday(span.word):
        choices = member_index(draft.dataset).partial(name_words(span.text))
        return [query.narrowed(choice.dimension, member) for choice in choices for member in choice.members]
    if span.is_a("again", "split"):
        return [query.but(splits=(name,)) for name in model.overview or model.dimensions_of(draft.fact)]
    return []
