"""Set aside words that only say again what a metric is. Words that define it otherwise stay, and are left over."""

import re
from collections.abc import Sequence

from analyst.datasets.dataset import Dataset
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.lexicon import key_of, lexicon, phrases
from analyst.planners.builtin.sentence import Sentence, Span
from analyst.planners.builtin.tagging import tag
from analyst.semantic.model import Metric, SemanticModel

FORMULA = re.compile(
    r"\((?:i\.e\.,? |defined as |calculated as )?([^()]+)\)|,? (?:i\.e\.,?|defined as|calculated as) ([^,.?;()]+)",
    re.IGNORECASE,
)
GLUE = ("metric", "fact", "share", "ratio", "count", "total", "distinct", "value", "pronoun", "verb")
SUBTRACTING = ("minus", "less", "-")


def without_formulas(question: str, dataset: Dataset) -> str:
    """Without "(revenue less cost)", where a metric named before it is worked out so."""

    def kept(found: re.Match[str]) -> str:
        earlier = [span.value for span in tag(question[: found.start()], dataset) if span.kind == "metric"]
        formula = tag(found[1] or found[2], dataset)
        return "" if any(_defines(formula, dataset.model.metrics[name]) for name in earlier) else found[0]

    return FORMULA.sub(kept, question)


def _defines(formula: Sequence[Span], metric: Metric) -> bool:
    spans = [span for span in Sentence(formula).spans if not span.says("divided", *SUBTRACTING)]
    if metric.unit == "percent" and spans and spans[-1].says("100"):
        spans.pop()
    if not spans or any(span.kind not in GLUE for span in spans):
        return False
    named = tuple(span.value for span in spans if span.kind == "metric")
    is_divided = any(span.kind in ("share", "ratio") or span.says("divided", "per", "/") for span in formula)
    is_subtracted = any(span.says(*SUBTRACTING) for span in formula)
    if not metric.ratio:
        return is_subtracted and not is_divided and bool(named) and _is_difference(named, metric)
    if not is_divided or is_subtracted:
        return False
    if spans[0].kind != "share":
        return named == metric.ratio
    is_of_table = any((span.kind, span.value) == ("fact", metric.fact) for span in spans)
    return named in (metric.ratio, metric.ratio[::-1]) or (is_of_table and named == metric.ratio[:1])


def _is_difference(named: Sequence[str], metric: Metric) -> bool:
    return dict(metric.parts) == {named[0]: 1} | dict.fromkeys(named[1:], -1)


def basis(span: Span, draft: Draft) -> None:
    """ "Revenue after discounts" is revenue, where the model describes it so."""
    sentence, model = draft.sentence, draft.model
    word = sentence.next(span)
    while side := next((side for side, words in lexicon()["bases"].items() if word.word in phrases(words)), None):
        stated = _stated(span.value, side, model)
        amounts: list[Span] = []
        for other in sentence.trailing(word):
            is_listed = not amounts or other.follows("and", "or", "comma")
            if not (is_listed and other.kind == "metric" and {*key_of(model.metrics[other.value].label)} <= stated):
                break
            amounts.append(other)
        if not amounts:
            return
        sentence.spans = [other for other in sentence.spans if other is not word and other not in amounts]
        word = sentence.next(span)


def _stated(name: str, side: str, model: SemanticModel) -> set[str]:
    """The words after "before" or "after" in the description of a metric, or of what it is worked out from."""
    metric = model.metrics[name]
    clauses = re.findall(rf"\b{side} ((?:(?!before|after)[^,.;])+)", metric.description)
    sources = [part for part, sign in metric.parts.items() if sign > 0] or list(metric.ratio or ())[:1]
    inherited = {word for source in sources for word in _stated(source, side, model)}
    return {word for clause in clauses for word in key_of(clause)} | (inherited - {*key_of(metric.description)})
