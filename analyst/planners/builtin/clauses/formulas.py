"""Set aside a formula that only says again what a metric is. One that defines it otherwise stays, and is left over."""

import re
from collections.abc import Sequence

from analyst.datasets.dataset import Dataset
from analyst.planners.builtin.sentence import Sentence, Span
from analyst.planners.builtin.tagging.tagger import tag
from analyst.semantic.model import Metric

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
    is_of_table = any(span.is_a("fact", metric.fact) for span in spans)
    return named in (metric.ratio, metric.ratio[::-1]) or (is_of_table and named == metric.ratio[:1])


def _is_difference(named: Sequence[str], metric: Metric) -> bool:
    return dict(metric.parts) == {named[0]: 1} | dict.fromkeys(named[1:], -1)
