"""Correct the tags that only the other spans show to be wrong."""

from collections.abc import Sequence

from analyst.planners.builtin.sentence import Span, Tag, has_any
from analyst.planners.builtin.tagging.text import Text
from analyst.planners.builtin.words.lexicon import key_of, keys_of, listed
from analyst.planners.builtin.words.vocabulary import Vocabulary, may_hold


def retag(spans: list[Span], text: Text) -> None:
    for span in spans:
        if span.kind in ("filler", "unknown"):
            _complete_metric(span, spans, text.vocabulary)
        elif span.kind == "topic" and may_hold(text.dataset, span.value[0]):
            span.become(Tag("unknown"))
    for at, span in enumerate(spans):
        if span.kind == "metric" and _is_measure(spans[:at]):
            _measure_metric(span, spans[:at], text.vocabulary)
    for earlier, span, later in zip(spans, spans[1:], [*spans[2:], Span("stop")], strict=False):
        _retag_after(earlier, span, later, spans)
    for at, span in enumerate(spans):
        if span.kind == "unknown" and _only_places(span, spans[at + 1 :]):
            span.kind = "filler"


def _retag_after(earlier: Span, span: Span, later: Span, spans: list[Span]) -> None:
    if _stands_for_data(earlier, span, later):
        span.kind = "unknown"
    elif earlier.kind == "topic" and key_of(span.text) in keys_of("after_a_department"):
        earlier.kind = "aside"
    elif earlier.kind == "member" and _leaves_out(span, spans):
        span.kind = "exclude"
    elif span.says("/") and earlier.kind == "member" and later.may_be_member:  # "online/reseller"
        span.value = "and"
    elif earlier.kind == "count" and span.says("individual"):
        span.become(Tag("distinct"))
    elif _only_labels(earlier, span, spans):
        span.kind = "filler"


def _complete_metric(word: Span, spans: list[Span], known: Vocabulary) -> None:
    """A metric's name may come apart, as "units received" does in "how many units did we receive?"."""
    forms = [word.word + ending for ending in ("", "d", "ed")]
    for metric in (span for span in spans if span.kind == "metric"):
        names = (name for form in forms for name in (f"{metric.text} {form}", f"{form} {metric.text}"))
        tags = (known.own.get(key_of(name)) for name in names)
        if whole := next((tag for tag in tags if tag and tag.kind == "metric"), None):
            metric.value, word.kind = whole.value, "filler"


def _is_measure(earlier: Sequence[Span]) -> bool:
    """Whether the next span is led in as "units" is in "by units" and "in terms of the number of units"."""
    leads = (span for span in reversed(earlier) if span.kind != "count" and not span.is_a("link", "the"))
    return next(leads, Span("edge")).is_a("link", "by", "in", "basis")


def _measure_metric(measure: Span, earlier: Sequence[Span], known: Vocabulary) -> None:
    """In "sent back the most, by units", those are the units sent back, and not all units."""
    for metric in (span for span in earlier if span.kind == "metric" and not span.is_plural):
        if (whole := known.own.get(key_of(f"{measure.text} {metric.text}"))) and whole.kind == "metric":
            measure.value = metric.value = whole.value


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


def _only_labels(earlier: Span, span: Span, spans: Sequence[Span]) -> bool:
    """As in "payment method", and in "sales to female customers" where the data names no customers."""
    if earlier.kind == "dimension":
        return span.kind == "unknown" and span.says("method", "methods", "mode", "modes")
    if not (earlier.kind == "member" and span.kind == "topic" and span.value[0] == listed("dimensions", "customer")[0]):
        return False
    return has_any(spans, "metric", "verb") and not has_any(spans, "count", "rank", "share", "average")


def _leaves_out(span: Span, spans: Sequence[Span]) -> bool:
    """As in "bikes aside" and "take bikes out"."""
    has_verb = any(other.says("take", "taking", "took", "keep", "leave", "leaving") for other in spans)
    return span.says("aside") or (span.says("out") and has_verb)


def _only_places(verb: Span, later: Sequence[Span]) -> bool:
    """As "set" does in "set North against South"."""
    is_completed = any(
        span.kind == "versus" or (span.kind == "exclude" and span.says("aside", "out")) for span in later
    )
    return is_completed and (verb.word,) in keys_of("placing")
