"""Tell a request to change the data from harmless uses of the same verbs, such as "drop in margin"."""

from collections.abc import Sequence
from typing import Literal

from analyst.planners.builtin.sentence import Span, has_any
from analyst.planners.builtin.words.lexicon import keys_of, stem, stems
from analyst.semantic.words import split_words

Write = Literal["certain", "possible"]
CLAUSE_STARTS = (".", "?", "!", ";", ":", ",", "and", "then")


def write_request(question: str) -> Write | None:
    """ "possible" where the words could instead edit the last answer, as "remove bikes" does."""
    words = split_words(question)
    starts = [0, *(at + 1 for at, word in enumerate(words) if word in CLAUSE_STARTS)]
    found = {_command(words[start:], is_first=start == 0 or words[start - 1] not in (",", "and")) for start in starts}
    return "certain" if "certain" in found else "possible" if "possible" in found else None


def edits_answer(spans: Sequence[Span]) -> bool:
    """Whether a possible write that could not be answered is still about the last answer, and not about records."""
    return has_any(spans, "pronoun") or not has_any(spans, "unknown", "number", "period", "member", "subject")


def _command(words: Sequence[str], is_first: bool) -> Write | None:
    while polite := _opening(words, "polite"):
        words, is_first = words[polite:], is_first or words[0] in ("please", "then")
    certain, possible = _opening(words, "certain"), _opening(words, "possible")
    rest = words[max(certain, possible) :]
    if not (certain or possible) or not rest or not rest[0][0].isalnum():
        return None
    if stem(words[0]) != words[0] or _opening(words, "openings"):  # "refunds" is no imperative
        return None
    if _opening(rest, "harmless") and tuple(words[:2]) != ("delete", "from"):
        return None
    names_storage = _mentions(rest, "storage")
    if not (certain or names_storage) and _mentions(rest, "showing"):
        return None
    if is_first or words[0] in ("delete", "erase", "truncate", "overwrite", "rename", "purge", "wipe"):
        return "certain" if certain or (names_storage and rest[-1] != "table") else "possible"
    return "certain" if names_storage and "to" in rest else None


def _mentions(words: Sequence[str], part: str) -> bool:
    return any(_opening(words[at:], part) for at in range(len(words)))


def _opening(words: Sequence[str], part: str) -> int:
    """The length of the longest phrase of that list of the lexicon's `writes` that `words` begin with, or 0."""
    known = keys_of("writes", part)
    return next((length for length in range(min(5, len(words)), 0, -1) if stems(words[:length]) in known), 0)
