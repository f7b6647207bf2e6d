"""Set aside the clauses that are only background: "I have a call with the auditors, so ..."."""

from collections.abc import Sequence
from itertools import takewhile

from analyst.planners.builtin.clauses.parts import asks
from analyst.planners.builtin.sentence import Span, has_any
from analyst.planners.builtin.words.lexicon import key_of, keys_of
from analyst.planners.builtin.words.spelling import is_everyday
from analyst.semantic.query import WEEKDAY

_NOUNS = ("metric", "dimension", "member", "fact", "topic", "subject")
RESTRICTIONS = ("only", "exclude", "comparator", "tool", "impossible", "grain", "rank")
OPENERS = ("so", "just", "because", "since", "before", "while", "as")
FIRST_PERSON = ("i", "i'm", "im", "i've", "i'd", "my", "we're", "we've", "sorry")


def without_background(spans: list[Span]) -> tuple[list[Span], list[str]]:
    """The spans that ask something, and the clauses with unknown words that were set aside."""
    clauses = _clauses(spans)
    kept: list[Span] = []
    dropped: list[list[Span]] = []
    for clause in clauses:
        others = [span for other in clauses if other is not clause for span in other]
        has_question = has_any(others, *_NOUNS, "verb", "tool", "period", "how")
        if clause is clauses[0] and others and len(clause) == 2 and _is_reaction(clause[0]):
            continue
        if kept and has_any(clause, "concession") and has_any(others, "pronoun"):
            kept = [span for span in kept if span.kind == "member"]  # "Bikes are big, I know, but what do they ..."
        elif has_question and _is_background(clause):
            kept += [*_context(clause, "period"), Span("stop")]
            dropped.append(clause)
        elif has_question and clause is not clauses[-1] and _sets_the_scene(clause):
            kept += _context(clause, "member", "period", "stop")
            dropped.append(clause)
        else:
            kept += [span for span in clause if span.kind != "concession"]
    return kept, [_text(clause) for clause in dropped if has_any(clause, "unknown")]


def _is_reaction(span: Span) -> bool:
    """As in "Great, and the year before?" and "No, by units"."""
    return span.kind == "level" or span.says("no", "nope", "wait", "oops")


def _context(clause: Sequence[Span], *kinds: str) -> list[Span]:
    return [span for span in clause if span.kind in kinds and not _is_appointment(span)]


def _ends_clause(span: Span) -> bool:
    return span.kind == "stop" or span.is_a("link", "comma")


def _clauses(spans: list[Span]) -> list[list[Span]]:
    clauses: list[list[Span]] = [[]]
    for at, span in enumerate(spans):
        if clauses[-1] and _is_purpose(spans[at:]):
            clauses.append([])
        is_new_thought = (
            span.kind in ("link", "filler") and span.says("so", "and", "but") and _is_background(clauses[-1])
        )
        clauses[-1].append(span)
        if _ends_clause(span) or is_new_thought:
            clauses.append([])
    return [clause for clause in clauses if clause]


def _is_purpose(spans: Sequence[Span]) -> bool:
    """Whether they begin with "for the logistics tender" or "so I can plan", which need no comma before them."""
    clause = list(takewhile(lambda span: not _ends_clause(span), spans))
    if len(clause) < 3 or not _is_background(clause):
        return False
    is_occasion = key_of(clause[-1].text)[-1:] in keys_of("occasions") and clause[1].says("the", "a", "an", "my", "our")
    is_narrowed = any(span.kind == "unknown" and is_everyday(span.word) for span in clause)
    is_reason = clause[0].says(*OPENERS) and clause[1].word in FIRST_PERSON
    return is_reason or (clause[0].says("for") and is_occasion and not is_narrowed)


def _is_background(clause: Sequence[Span]) -> bool:
    """Talk about the asker's day, with no word about the data and no name that might be one."""
    has_name = any(span.kind == "unknown" and span.text.istitle() for span in clause[1:])
    if has_name or has_any(clause, "how", "overview") or any(map(_is_about_data, clause)):
        return False
    is_request = any(span.kind == "filler" and span.says("interested in", "want", "need") for span in clause)
    return has_any(clause, "aside") or (_is_first_person(clause) and not is_request)


def _is_about_data(span: Span) -> bool:
    is_plan = span.says("just", "will", "going to") or (span.kind == "member" and _is_appointment(span))
    return span.kind in (*_NOUNS, *RESTRICTIONS) and not is_plan


def _is_first_person(clause: Sequence[Span]) -> bool:
    return next((span.word for span in clause if not span.says(*OPENERS)), "") in FIRST_PERSON


def _sets_the_scene(clause: Sequence[Span]) -> bool:
    """ "I'm meeting the German team." says only which members the question after it is about."""
    rest = [span for at, span in enumerate(clause) if span.kind != "member" and not _is_idle(clause, at)]
    return has_any(clause, "member") and clause[-1].kind == "stop" and _is_background(rest) and not asks(clause)


def _is_idle(clause: Sequence[Span], at: int) -> bool:
    """As in "the German market" and "a record year"."""
    span, before = clause[at], clause[at - 1]
    is_label = span.kind == "dimension" and before.kind == "member" and not span.is_plural
    return is_label or (span.kind == "rank" and before.value == "a")


def _text(clause: Sequence[Span]) -> str:
    return " ".join(span.text for span in clause if not _ends_clause(span))


def _is_appointment(span: Span) -> bool:
    if span.kind == "member":
        return span.dimension == WEEKDAY
    return span.word.removeprefix("the ").startswith(("today", "tomorrow", "next", "this week", "yesterday"))
