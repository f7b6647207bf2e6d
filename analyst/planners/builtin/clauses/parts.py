"""Divide a question that asks two things."""

from collections.abc import Iterable
from dataclasses import replace

from analyst.planners.builtin.positions import ASKING
from analyst.planners.builtin.sentence import Span, has_any


def parts_of(spans: list[Span]) -> list[list[Span]]:
    """One part, or two where a second question has a subject of its own."""
    for at, span in enumerate(spans[:-1]):
        if not (span.kind == "stop" or span.is_a("link", "and")):
            continue
        first, second = spans[:at], spans[at + 1 :]
        if _is_about_each(first, second):
            break
        if asks(second) and _stands_alone(first) and _adds_subject(first, second):
            shares_period = span.kind == "link" and first[-1].value != "comma" and not has_any(first, "period")
            return [first + [replace(other) for other in second if shares_period and other.kind == "period"], second]
    return [spans]


def asks(spans: Iterable[Span]) -> bool:
    """Whether they open as a question does."""
    for span in spans:
        is_asking = span.is_a("link", *ASKING) or span.kind in ("how", "amount")
        if is_asking or span.says("how many", "what about", "how about"):
            return True
        if span.kind not in ("filler", "link", "stop") and not span.is_a("again", "add"):
            return False
    return False


def _is_about_each(first: list[Span], second: list[Span]) -> bool:
    """A second part such as "and how many orders in each?" adds a column to the rows that the first picks."""
    at = next((at for at, span in enumerate(second) if span.is_a("link", "each")), None)
    if at is None or not has_any(first, "dimension", "unit") or not asks(second):
        return False
    has_own_rows = has_any(second[at:], "dimension", "unit")
    return not has_own_rows and not has_any(second, "member", "period", "grain", "rank", "tool")


def _stands_alone(spans: list[Span]) -> bool:
    return has_any(spans, "metric", "dimension", "verb") and not has_any(spans, "tool")


def _adds_subject(first: list[Span], second: list[Span]) -> bool:
    if has_any(second, "tool") or _subjects(second) <= _subjects(first):
        return False
    lacks_rows = has_any(first, "rank") and not has_any(first, "dimension", "unit")
    is_afterthought = lacks_rows and not has_any(second, "metric", "rank")  # "Where is it lowest? Which region?"
    is_question = has_any(first, "how", "amount", "count", "filler") or any(s.is_a("link", *ASKING) for s in first)
    is_statement = has_any(first, "move") and not is_question
    return not (is_afterthought or is_statement)


def _subjects(spans: list[Span]) -> set[tuple[str, str]]:
    by_word = {(span.kind, span.word) for span in spans if span.kind in ("period", "member")}
    return by_word | {(span.kind, span.value) for span in spans if span.kind in ("metric", "dimension", "unit", "rank")}
