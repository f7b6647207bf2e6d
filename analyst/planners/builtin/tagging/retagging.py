"""Correct the tags that only the other spans show to be wrong."""

from collections.abc import Sequence

from analyst.planners.builtin.sentence import Span, Tag
from analyst.planners.builtin.tagging.text import Text
from analyst.planners.builtin.words.lexicon import key_of, keys_of
from analyst.planners.builtin.words.vocabulary import Vocabulary, may_hold


def retag(spans: list[Span], text: Text) -> None:
    for span in spans:
        if span.kind in ("filler", "unknown"):
            _complete_metric(span, spans, text.vocabulary)
        elif span.kind == "topic" and may_hold(text.dataset, span.value[0]):
            span.become(Tag("unknown"))
    for earlier, span, later in zip(spans, spans[1:], [*spans[2:], Span("stop")], strict=False):
        if _stands_for_data(earlier, span, later):
            span.kind = "unknown"
        elif earlier.kind == "topic" and key_of(span.text) in keys_of("after_a_department"):
            earlier.kind = "aside"
        elif earlier.kind == "member" and _leaves_out(span, text.words):
            span.kind = "exclude"
    for at, span in enumerate(spans):
        if span.kind == "unknown" and _only_places(span, spans[at + 1 :]):
            span.kind = "filler"


def _complete_metric(word: Span, spans: list[Span], known: Vocabulary) -> None:
    """A metric's name may come apart, as "units received" does in "how many units did we receive?"."""
    forms = [word.word + ending for ending in ("", "d", "ed")]
    for metric in (span for span in spans if span.kind == "metric"):
        names = (name for form in forms for name in (f"{metric.text} {form}", f"{form} {metric.text}"))
        tags = (known.own.get(key_of(name)) for name in names)
        if whole := next((tag for tag in tags if tag and tag.kind == "metric"), None):
            metric.value, word.kind = whole.value, "filler"


def _stands_for_data(earlier: Span, span: Span, later: Span) -> bool:
    """A word that asks for nothing elsewhere does in "by manager", "with their email" and "the most reviews"."""
    if span.kind not in ("filler", "aside") or " " in span.text or span.says("one", "ones", "far", "-"):
        return False
    if earlier.kind == "count" or earlier.says("most", "fewest"):
        return span.is_plural
    if earlier.kind == "dimension" and earlier.is_plural and key_of(span.text) in keys_of("opinions"):
        return True
    is_listed = span.kind == "aside" and earlier.says("each", "for each", "which", "their", "its")
    return later.kind in ("link", "stop") and (is_listed or earlier.says("by", "per"))


def _leaves_out(span: Span, words: Sequence[str]) -> bool:
    """As in "bikes aside" and "take bikes out"."""
    return span.says("aside") or (
        span.says("out") and not {"take", "taking", "took", "keep", "leave", "leaving"}.isdisjoint(words)
    )


def _only_places(verb: Span, later: Sequence[Span]) -> bool:
    """As "set" does in "set North against South"."""
    is_completed = any(
        span.kind == "versus" or (span.kind == "exclude" and span.says("aside", "out")) for span in later
    )
    return is_completed and (verb.word,) in keys_of("placing")
