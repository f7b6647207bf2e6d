"""Tell apart the names that have the same words, such as "Orbit X2" and "Orbit X2+". The one as it is written wins."""

import re
from collections.abc import Sequence
from itertools import takewhile

from rapidfuzz.distance import Indel

from analyst.planners.builtin.tagging.text import Text
from analyst.planners.builtin.words.lexicon import stem
from analyst.planners.builtin.words.members import Choice, name_words
from analyst.semantic.words import plain

_MODEL_SIGN = re.compile(r"[+#]+(?!\w)")  # "X2+" is never X2, though "X2+X3" is the two of them


def nearest_as_written(choices: Sequence[Choice], text: Text, at: int, end: int) -> list[Choice]:
    """`choices` all have the words from `at` to `end`. Each keeps its likest members, and a sign rules out the rest."""
    written = _with_signs(text, at, end)
    nearest = [choice._replace(members=_likest(choice.members, written, text)) for choice in choices]
    if _MODEL_SIGN.match(text.question, text.tokens[end - 1].end()):
        nearest = [choice for choice in nearest if any(map(_MODEL_SIGN.search, choice.members))]
    signs = [max(_signs_written(member, written) for member in choice.members) for choice in nearest]
    return [choice for choice, count in zip(nearest, signs, strict=True) if count == max(signs)]


def begins_at(choice: Choice, text: Text, at: int) -> bool:
    """Whether the question has one of its names there, sign for sign."""
    rest = text.question[text.tokens[at].start() :].lower()
    return any(rest.startswith(plain(member).lower().lstrip("([\"'*")) for member in choice.members)


def end_of_signs(choices: Sequence[Choice], text: Text, end: int) -> int:
    """The position after the signs that close the name, as in "C++"."""
    last = text.tokens[end - 1].end()
    closing = [_trailing_signs(plain(member)) for choice in choices for member in choice.members]
    reach = last + max((len(signs) for signs in closing if text.question.startswith(signs, last)), default=0)
    return end + sum(token.end() <= reach for token in text.tokens[end:])


def are_namesakes(choice: Choice) -> bool:
    """Whether its members only look alike, as against sharing a synonym or a part of their names."""
    return not choice.is_partial and len(choice.members) > 1 and len(set(map(_letters, choice.members))) == 1


def _likest(members: tuple[str, ...], written: str, text: Text) -> tuple[str, ...]:
    named = [member for member in members if _letters(member) == _letters(written)]
    if not named:
        return members

    def likeness(member: str) -> tuple[int, ...]:
        """The longest that is there whole; else the fewest changes; then with its accents, and in its case."""
        name = plain(member).lower()
        distance = Indel.distance(name, written.strip())
        return len(name) * (name in written), -distance, member.lower() in text.asked.lower(), member in text.asked

    best = max(map(likeness, named))
    return tuple(member for member in named if likeness(member) == best)


def _with_signs(text: Text, at: int, end: int) -> str:
    """The words, with all that lies between them and the words on either side."""
    start, stop = text.tokens[at].start(), text.tokens[end - 1].end()
    written = _trailing_signs(text.question[:start])
    for place in range(at, end):  # word by word, because some may have been mended
        following = text.tokens[place + 1].start() if place + 1 < end else stop
        written += text.words[place] + text.question[text.tokens[place].end() : following]
    return written + _leading_signs(text.question[stop:])


def _signs_written(member: str, written: str) -> int:
    name = plain(member).lower()
    return len(_leading_signs(name) + _trailing_signs(name)) if name in written else 0


def _leading_signs(text: str) -> str:
    return "".join(takewhile(lambda letter: not letter.isalnum(), text))


def _trailing_signs(text: str) -> str:
    return _leading_signs(text[::-1])[::-1]


def _letters(name: str) -> str:
    return "".join(map(stem, name_words(name)))
