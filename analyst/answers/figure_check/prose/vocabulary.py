"""Words, their stems and their roles."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

import yaml

Phrase = tuple[str, ...]
WORD = re.compile(r"[^\W\d_]+|\d+|[~≈<>▲▼↑↓]")
_BAGS = ("outside", "neutral")


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Crude, but the same on both sides of a comparison.

    >>> [stem(word) for word in ("Territories", "territory", "prices", "priced")]
    ['territori', 'territori', 'pric', 'pric']
    """
    word = word.casefold()
    short = re.sub(r"(?:ing|ed|es|(?<!s)s|e)$", "", word)
    return re.sub(r"y$", "i", short) if len(short) > 2 else word


def phrase(text: str) -> Phrase:
    return tuple(word.casefold() for word in WORD.findall(text))


def stems(text: str) -> frozenset[str]:
    """Of prose, or of a name such as avg_order_value or SalesReason."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return frozenset(stem(word) for word in WORD.findall(f"{text} {spaced}") if word.isalpha())


@cache
def _lexicon() -> dict[str, str]:
    content: dict[str, str] = yaml.load(Path(__file__).with_name("words.yaml").read_text("utf-8"), yaml.CSafeLoader)
    return content


@cache
def roles() -> dict[Phrase, frozenset[str]]:
    found = defaultdict(set)
    for role, phrases in _lexicon().items():
        for text in phrases.split(",") if role not in _BAGS else ():
            found[phrase(text)].add(role)
    return {words: frozenset(names) for words, names in found.items()}


@cache
def roles_by_stem() -> dict[str, frozenset[str]]:
    """Every form of a listed verb of direction has its roles: "slumps" and "slumping" go with "slumped"."""
    verbs = {words[0]: found for words, found in roles().items() if len(words) == 1 and words[0].endswith("ed")}
    moves = {word: found for word, found in verbs.items() if found & {"up", "down", "better", "worse", "more", "less"}}
    return {key: found for word, found in moves.items() for key in (stem(word), re.sub(r"(.)\1$", r"\1", stem(word)))}


@cache
def bag(name: str) -> frozenset[str]:
    return stems(_lexicon()[name])
