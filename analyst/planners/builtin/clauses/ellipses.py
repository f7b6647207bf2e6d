"""Give a short follow-up the words that it leaves to the last question."""

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import NotUnderstood, Span, Tag


def supply_missing_words(draft: Draft) -> None:
    sentence, query = draft.sentence, draft.query
    for span in sentence.every("unknown"):
        if span.says("no") and span is sentence.spans[0] and sentence.next(span).kind == "again":
            sentence.remove(span)  # "no, I meant France"
        elif span.says("previous", "prior") and sentence.previous(span).kind == "versus":
            span.become(Tag("earlier", "previous"))
    match sentence.spans:
        case [noun] if noun.follows("per") and len(query.metrics) == 1 and _is_a_divisor(noun, draft):
            noun.before = ("per",)
            sentence.insert(Span("metric", query.metrics[0], "that"))
            sentence.insert(Span("average", text="per"))
        case [share, whole] if share.kind == "share" and whole.kind == "metric" and whole.follows("of"):
            if len(query.metrics) == 1 and whole.value != query.metrics[0]:  # "as a % of revenue"
                sentence.insert(Span("metric", query.metrics[0], "that"))
    is_widened = sentence.says("overall", "company-wide", "companywide", "worldwide") and not sentence.has("comparator")
    if is_widened and sentence.has("dimension"):
        draft.set(filters=())
    has_sides = query.compare or query.splits or sentence.has("member", "period", "earlier", "metric")
    if sentence.says("gap") and not has_sides:
        raise NotUnderstood("I could not tell which gap you mean.", "Name both sides of it.")
    if sentence.has("move") and not (sentence.keys or sentence.has("rank")) and "which" in sentence.links:
        _ask_of_same_rows(draft)


def _is_a_divisor(noun: Span, draft: Draft) -> bool:
    """ "Per order" and "per customer" ask for an average, and "per region" for a row each."""
    return noun.kind == "metric" or noun.is_a("dimension", draft.role("customer"))


def _ask_of_same_rows(draft: Draft) -> None:
    """After the regions that grew, "which are shrinking?" picks regions afresh."""
    if len(draft.query.splits) == 1:
        draft.sentence.insert(Span("dimension", draft.query.splits[0], "ones", before=("which",)))
