"""Questions about the data and its metrics, which need no query."""

from analyst.answers.answer import Call, Finding, Suggestion
from analyst.datasets.dataset import Dataset
from analyst.language.phrases import dimension_label
from analyst.planners.builtin.sentence import Sentence
from analyst.semantic.formatting import capitalised
from analyst.semantic.model import SemanticModel


def asks_about_data(sentence: Sentence) -> bool:
    is_greeting = bool(sentence.spans) and all(span.kind == "greeting" for span in sentence.spans)
    return is_greeting or (bool(sentence.every("tool", "get_schema")) and not sentence.has("rank", "member", "period"))


def definition(sentence: Sentence, dataset: Dataset) -> Finding | None:
    """The semantic model's answer to "how is margin calculated?"."""
    nouns = [span for span in sentence.spans if span.kind not in ("define", "how", "pronoun") and span.word != "mean"]
    if not nouns or any(span.kind != "metric" for span in nouns):
        return None
    is_asked = sentence.has("define") or (sentence.spans[-1].says("mean") and "did" in sentence.links)
    return _meaning(nouns[0].value, dataset.model) if is_asked else None


def _meaning(name: str, model: SemanticModel) -> Finding:
    metric = model.metrics[name]
    label, meaning = capitalised(metric.label), metric.description or f"{model.definition(name)}."
    offers = (
        Suggestion(
            f"{label} by {dimension_label(split, model)}", Call("query_metric", {"metrics": [name], "splits": [split]})
        )
        for split in model.overview
        if metric.fact in model.dimensions[split].facts
    )
    return Finding(
        headline=f"{label}: {meaning[0].lower()}{meaning[1:]}",
        bullets=(f"It is {model.definition(name)} over the {model.facts[metric.fact].label}.",),
        reading=f"The meaning of {metric.label}",
        notes=(metric.caveat,) if metric.caveat else (),
        suggestions=tuple(offers),
    )
