"""Divide a question into its parts, and set aside what is only background."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from analyst.planners.builtin.lexicon import key_of, keys_of
from analyst.planners.builtin.positions import ASKING
from analyst.planners.builtin.sentence import Span
from analyst.planners.builtin.spelling import is_everyday
from analyst.semantic.query import WEEKDAY

NOUNS = ("metric", "dimension", "member", "fact", "topic", "subject")
RESTRICTIONS = ("only", "exclude", "comparator", "tool", "impossible", "grain", "rank")
OPENERS = ("so", "just", "because", "since", "before", "while", "as")
FIRST_PERSON = ("i", "i'm", "im", "i've", "i'd", "my", "we're", "we've", "sorry")


def without_background(spans: list[Span]) -> tuple[list[Span], list[str]]:
    """The spans that ask something, and the clauses with unknown words that were set aside."""
    clauses = _clauses(spans)
    kept: list[Span] = []
    dropped: list[str] = []
    for clause in clauses:
        others = [span for other in clauses if other is not clause for span in other]
        has_question = any(span.kind in (*NOUNS, "verb", "tool", "period", "how") for span in others)
        if clause is clauses[0] and others and [span.kind for span in clause[:-1]] == ["level"]:
            continue  # "Great, and the year before?"
        if (
            any(span.kind == "concession" for span in clause)
            and kept
            and any(span.kind == "pronoun" for span in others)
        ):
            kept = [span for span in kept if span.kind == "member"]  # "Bikes are big, I know, but what do they ..."
        elif has_question and _is_background(clause):
            kept += [span for span in clause if span.kind == "period" and not _is_appointment(span)] + [Span("stop")]
            dropped += [_text(clause)] * any(span.kind == "unknown" for span in clause)
        elif clause is not clauses[-1] and has_question and _sets_the_scene(clause):
            kept += [span for span in clause if span.kind in ("member", "period", "stop") and not _is_appointment(span)]
            dropped += [_text(clause)] * any(span.kind == "unknown" for span in clause)
        else:
            kept += [span for span in clause if span.kind != "concession"]
    return kept, dropped


def _clauses(spans: list[Span]) -> list[list[Span]]:
    clauses: list[list[Span]] = [[]]
    for at, span in enumerate(spans):
        if clauses[-1] and _is_purpose(spans[at:]):
            clauses.append([])
        is_new_thought = (
            span.kind in ("link", "filler") and span.says("so", "and", "but") and _is_background(clauses[-1])
        )
        clauses[-1].append(span)
        if span.kind == "stop" or (span.kind, span.value) == ("link", "comma") or is_new_thought:
            clauses.append([])
    return [clause for clause in clauses if clause]


def _is_purpose(spans: Sequence[Span]) -> bool:
    """Whether they begin with "for the logistics tender" or "so I can plan", which need no comma before them."""
    clause = list(takewhile(lambda span: span.kind != "stop" and span.value != "comma", spans))
    if len(clause) < 3 or not _is_background(clause):
        return False
    is_occasion = key_of(clause[-1].text)[-1:] in keys_of("occasions") and clause[1].says("the", "a", "an", "my", "our")
    is_narrowed = any(span.kind == "unknown" and is_everyday(span.word) for span in clause)
    is_reason = clause[0].says(*OPENERS) and clause[1].word in FIRST_PERSON
    return is_reason or (clause[0].says("for") and is_occasion and not is_narrowed)


def _is_background(clause: Sequence[Span]) -> bool:
    """Talk about the asker's day, with no word about the data and no name that might be one."""
    if not clause:
        return False
    is_personal = any(span.kind == "aside" for span in clause) or _is_first_person(clause)
    has_name = any(span.kind == "unknown" and span.text.istitle() for span in clause[1:])
    is_weekday = [span for span in clause if span.kind == "member" and _is_appointment(span)]
    has_data = any(
        span.kind in (*NOUNS, *RESTRICTIONS)
        and span not in is_weekday
        and span.word not in ("just", "will", "going to")
        for span in clause
    )
    is_request = any(
        span.kind == "filler" and span.says("interested in", "want", "need") for span in clause
    ) and not any(span.kind == "aside" for span in clause)
    return (
        is_personal
        and not has_name
        and not has_data
        and not is_request
        and not any(span.kind in ("how", "overview") for span in clause)
    )


def _is_first_person(clause: Sequence[Span]) -> bool:
    return next((span.word for span in clause if not span.says(*OPENERS)), "") in FIRST_PERSON


def _sets_the_scene(clause: Sequence[Span]) -> bool:
    """ "I'm meeting the German team." says only which members the question after it is about."""
    rest = [span for at, span in enumerate(clause) if span.kind != "member" and not _is_idle(clause, at)]
    has_member = any(span.kind == "member" for span in clause)
    return has_member and clause[-1].kind == "stop" and _is_background(rest) and not _asks(list(clause))


def _is_idle(clause: Sequence[Span], at: int) -> bool:
    """As in "the German market" and "a record year"."""
    span, before = clause[at], clause[at - 1]
    is_label = span.kind == "dimension" and before.kind == "member" and not span.is_plural
    return is_label or (span.kind == "rank" and before.value == "a")


def _text(clause: Sequence[Span]) -> str:
    return " ".join(span.text for span in clause if span.kind != "stop" and span.value != "comma")


def _is_appointment(span: Span) -> bool:
    if span.kind == "member":
        return bool(span.value[0].dimension == WEEKDAY)
    return span.word.removeprefix("the ").startswith(("today", "tomorrow", "next", "this week", "yesterday"))


def parts_of(spans: list[Span]) -> list[list[Span]]:
    """One part, or two where a second question has a subject of its own."""
    for at, span in enumerate(spans[:-1]):
        is_break = span.kind == "stop" or (span.kind, span.value) == ("link", "and")
        first, second = spans[:at], spans[at + 1 :]
        if is_break and _is_about_each(first, second):
            break
        if is_break and _asks(second) and _stands_alone(first) and _adds_subject(first, second):
            is_shared = (
                span.kind == "link" and first[-1].value != "comma" and not any(s.kind == "period" for s in first)
            )
            return [first + [replace(s) for s in second if is_shared and s.kind == "period"], second]
    return [spans]


def _is_about_each(first: list[Span], second: list[Span]) -> bool:
    """ "And how many orders in each?" adds a column to the rows that the first part picks."""
    at = next((at for at, span in enumerate(second) if (span.kind, span.value) == ("link", "each")), None)
    has_rows = any(span.kind in ("dimension", "unit") for span in first)
    if at is None or not has_rows or not _asks(second):
        return False
    has_own_rows = any(span.kind in ("dimension", "unit") for span in second[at:])
    return not has_own_rows and not any(span.kind in ("member", "period", "grain", "rank", "tool") for span in second)


def _asks(spans: list[Span]) -> bool:
    for span in spans:
        if (
            (span.kind == "link" and span.value in ASKING)
            or span.kind in ("how", "amount")
            or span.says("how many", "what about", "how about")
        ):
            return True
        if span.kind not in ("filler", "link", "stop") and (span.kind, span.value) != ("again", "add"):
            return False
    return False


def _stands_alone(spans: list[Span]) -> bool:
    return any(span.kind in ("metric", "dimension", "verb") for span in spans) and not any(
        span.kind == "tool" for span in spans
    )


def _adds_subject(first: list[Span], second: list[Span]) -> bool:
    def named(spans: list[Span], *kinds: str) -> set[tuple[str, str]]:
        return {
            (span.kind, span.word if span.kind in ("period", "member") else str(span.value))
            for span in spans
            if span.kind in kinds
        }

    if any(span.kind == "tool" for span in second):
        return False
    kinds = ("metric", "dimension", "unit", "member", "period", "rank")
    is_new = bool(named(second, *kinds) - named(first, *kinds))
    is_afterthought = (
        not named(first, "dimension", "unit") and named(first, "rank") and not named(second, "metric", "rank")
    )
    is_statement = not any(
        span.kind in ("how", "amount", "count", "filler") or span.value in ASKING
        for span in first
        if span.kind != "period" and span.kind != "member"
    ) and bool(named(first, "move"))
    return is_new and not is_afterthought and not is_statement
