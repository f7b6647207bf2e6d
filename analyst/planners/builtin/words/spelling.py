"""Mend slips of the finger, but only those unlikely to be another word."""

from collections.abc import Iterable
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from analyst.datasets.dataset import Dataset, per_dataset
from analyst.planners.builtin.words.lexicon import key_of, keys_of, stem
from analyst.planners.builtin.words.members import member_index
from analyst.planners.builtin.words.vocabulary import vocabulary
from analyst.semantic.period_text.dates import MONTHS
from analyst.semantic.period_text.relative import LAST, NEXT

VOWELS = set("aeiouy")
NEIGHBOURS = "qwertyuiop asdfghjkl zxcvbnm sc sz ck"  # on the keyboard, or in sound


def corrected(word: str, dataset: Dataset, is_rare: bool = False) -> str | None:
    """The one known word that `word` is a slip for. `is_rare` looks among the names of the long lists instead."""
    if len(word) < 3 or not word.isalpha() or is_everyday(word) or word in places():
        return None
    index = member_index(dataset)
    targets = index.rare_words if is_rare else _targets(dataset)
    close = process.extract(word, targets, scorer=OSA.distance, score_cutoff=1 + (len(word) > 7), limit=None)
    slips = {
        known: (distance, _undoubled(word) != _undoubled(known), len(known) <= len(word))
        for known, distance, _ in close
        if known.isalpha() and _is_slip(word, known, is_rare or stem(known) in index.words)
    }
    nearest = [known for known, unlikeliness in slips.items() if unlikeliness == min(slips.values())]
    if len({stem(known) for known in nearest}) != 1 or index.mentions(word):
        return None
    return min(nearest, key=lambda known: (known[-1] != word[-1], known))


def is_everyday(word: str) -> bool:
    return (stem(word),) in keys_of("ordinary")


def _is_slip(word: str, known: str, is_name: bool) -> bool:
    """
    >>> _is_slip("revnue", "revenue", False), _is_slip("shirts", "shorts", True)
    (True, False)
    """
    if word[0] != known[0]:
        return False
    if sorted(word) == sorted(known) or _undoubled(word) == _undoubled(known):
        return len(known) > 3 or len(word) == 3
    if len(word) >= 7:
        return _is_one_key_off(word, known) or _consonants(word) == _consonants(known)
    if len(word) < len(known):
        return len(word) >= 5 or (len(word) == 4 and not is_name and word[-1] == known[-1])
    return len(word) == 6 and not is_name and _consonants(word) == _consonants(known)


def _is_one_key_off(word: str, known: str) -> bool:
    """A letter too many or too few, or the key beside the right one. Any other letter makes another word.

    >>> _is_one_key_off("revenur", "revenue"), _is_one_key_off("fattest", "fastest")
    (True, False)
    """
    if OSA.distance(word, known) != 1:
        return False
    changed = [typed + meant for typed, meant in zip(word, known, strict=False) if typed != meant]
    return len(word) != len(known) or changed[0] in NEIGHBOURS or changed[0][::-1] in NEIGHBOURS


def _undoubled(word: str) -> list[str]:
    return [letter for letter, following in zip(word, word[1:] + " ", strict=True) if letter != following]


def _consonants(word: str) -> list[str]:
    return [letter for letter in _undoubled(word) if letter not in VOWELS]


@per_dataset
def _targets(dataset: Dataset) -> list[str]:
    """Words that mean something. A slip is never mended into a word that would then be ignored."""
    known = vocabulary(dataset)
    tagged = [*known.general.items(), *known.own.items()]
    words = {word for key, tag in tagged if tag.kind not in ("filler", "aside") for word in key}
    words |= {*MONTHS, *LAST, *NEXT, "since", "show", "please", "give"}
    index = member_index(dataset)  # a town or a person has no plural, or Atlantis would be read as Atlantas
    return sorted(_with_plurals(words | index.familiar) | index.words)


def _with_plurals(words: Iterable[str]) -> set[str]:
    return {form for word in words for form in (word, word[:-1] + "ies" if word[-1] == "y" else word + "s")}


@cache
def places() -> dict[str, bool]:
    """The names of places, and for each whether it is a group of countries."""
    from babel import Locale

    named = {" ".join(key_of(name)): code.isdigit() for code, name in Locale("en").territories.items()}
    return {" ".join(key): False for key in keys_of("places")} | named
