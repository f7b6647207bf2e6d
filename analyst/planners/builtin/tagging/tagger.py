"""Tag a question from left to right, and again if its spelling could be mended."""

from dataclasses import replace

from analyst.datasets.dataset import Dataset
from analyst.errors import Ambiguous
from analyst.planners.builtin.sentence import Span
from analyst.planners.builtin.tagging.exact import are_namesakes
from analyst.planners.builtin.tagging.matching import match_at
from analyst.planners.builtin.tagging.phrases import kind_at
from analyst.planners.builtin.tagging.retagging import retag
from analyst.planners.builtin.tagging.text import Text
from analyst.planners.builtin.tagging.weekdays import read_working_days, with_weekday_ranges
from analyst.planners.builtin.words.lexicon import lexicon, stem
from analyst.planners.builtin.words.spelling import corrected
from analyst.semantic.formatting import listing
from analyst.semantic.period_text.relative import LAST


def tag(question: str, dataset: Dataset) -> list[Span]:
    """Every word of the question is in exactly one span, but for a phrase that names two metrics."""
    text = Text(question, dataset)
    spans, unknown = _scan(text)
    if mends := {at: word for at in unknown if (word := _mended(text, at))}:
        text = text.mended(mends)
        spans, unknown = _scan(text)
    if mends := {at: word for at in unknown if (word := corrected(text.words[at], dataset, is_rare=True))}:
        # Among thousands of names, most words are near one. So this holds only if it makes whole names.
        trial = text.mended(mends)
        named, left = _scan(trial)
        if mends.keys().isdisjoint(left) and all(span.kind == "member" for span in _new(named, spans)):
            text, spans = trial, named
    for span in spans:
        _require_one_name(span)
    retag(spans, text)
    read_working_days(spans)
    return with_weekday_ranges(spans)


def _scan(text: Text) -> tuple[list[Span], list[int]]:
    """The spans, and the positions of the unknown words."""
    spans: list[Span] = []
    unknown, at = [], 0
    while at < len(text.words):
        end, (kind, value), twin = match_at(text, at, spans[-1] if spans else Span("edge"))
        if kind == "unknown":
            unknown.append(at)
        note = " ".join(text.notes[position] for position in range(at, end) if position in text.notes)
        first, *others = value.split() if kind == "metric" else [value]
        spans.append(Span(kind, first, text.written(at, end), twin, note))
        for name in others:
            spans += [Span("link", "and"), replace(spans[-1], value=name)]
        at = end
    return spans, unknown


def _new(spans: list[Span], earlier: list[Span]) -> list[Span]:
    """Those with a mended word that the earlier spans lacked."""
    return [span for span in spans if span.note not in ("", *(other.note for other in earlier))]


def _require_one_name(span: Span) -> None:
    if span.kind == "member" and all(map(are_namesakes, span.value)):
        names = listing((f"“{member}”" for member in span.value[0].members), "or")
        raise Ambiguous(f"Do you mean {names}?", "Write the name exactly.")


def _mended(text: Text, at: int) -> str | None:
    word = text.words[at]
    if word in lexicon()["abbreviations"] and not _is_initial(text, at):
        return str(lexicon()["abbreviations"][word])
    return None if stem(word) in text.vocabulary.words else corrected(word, text.dataset)


def _is_initial(text: Text, at: int) -> bool:
    """Whether a lone letter may stand for a number or a name, as in "top n" and "the w region"."""
    if len(text.words[at]) > 1:
        return False
    is_led = text.word(at - 1) in LAST or kind_at(text, at - 1) in ("link", "rank", "again")
    is_label = kind_at(text, at + 1) == "dimension" and not text.word(at + 1).endswith("s")
    return is_led or is_label or text.written(at, at + 1).isupper() or not text.word(at + 1)[:1].isalnum()
