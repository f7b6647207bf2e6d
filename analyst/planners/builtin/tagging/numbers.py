"""Match a number: $2.5 million, 750k, -5%, twenty, twice."""

import re

from analyst.planners.builtin.sentence import Number, Tag
from analyst.planners.builtin.tagging.text import Match, Text
from analyst.semantic.words import NUMBER_WORDS

SCALES = {"k": 1e3, "thousand": 1e3, "grand": 1e3, "m": 1e6, "mm": 1e6, "mn": 1e6, "mil": 1e6, "million": 1e6}
SCALES |= {"b": 1e9, "bn": 1e9, "billion": 1e9, "hundred": 100}
REPEATS = {"once": 1, "twice": 2}
_DIGITS = re.compile(r"([0-9][0-9,]{0,20}(?:\.[0-9]{1,10})?)([a-z]*)")


def number_at(text: Text, at: int) -> Match | None:
    if text.words[at : at + 3] == ["half", "a", "million"]:
        return Match(at + 3, Tag("number", Number(5e5)))
    if text.word(at) in REPEATS:
        return Match(at + 1, Tag("number", Number(REPEATS[text.word(at)], "times")))
    is_negative = _is_minus(text, at)
    is_money = text.word(at + is_negative) in ("$", "£", "€")
    at += is_negative + is_money
    value, end = _value(text, at), at + 1
    if value is None:
        return None
    if text.word(end) in SCALES:
        value, end = value * SCALES[text.word(end)], end + 1
    is_percent = text.word(end) in ("%", "percent", "pct")
    unit = "percent" if is_percent else "money" if is_money else ""
    return Match(end + is_percent, Tag("number", Number(-value if is_negative else value, unit)))


def _is_minus(text: Text, at: int) -> bool:
    if text.word(at) != "-":
        return False
    before, after = text.letters_around(at)
    return before == " " and after != " "


def _value(text: Text, at: int) -> float | None:
    word = text.word(at)
    if (found := _DIGITS.fullmatch(word)) and (not found[2] or found[2] in SCALES):
        return float(found[1].replace(",", "")) * SCALES.get(found[2], 1)
    return 1 if word == "a" and text.word(at + 1) in ("million", "thousand") else NUMBER_WORDS.get(word)
