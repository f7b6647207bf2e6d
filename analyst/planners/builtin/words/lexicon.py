"""The lexicon's YAML as lookups, and the form in which phrases are matched."""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml

from analyst.semantic.words import split_words

Key = tuple[str, ...]
_CONTRACTED = ("what", "who", "how", "where", "when", "it", "that", "there", "let")  # their 's is no possessive


@cache
def lexicon() -> dict[str, Any]:
    content: dict[str, Any] = yaml.load(Path(__file__).with_name("lexicon.yaml").read_bytes(), Loader=yaml.CSafeLoader)
    return content


def phrases(entry: str) -> list[str]:
    return [phrase.strip() for phrase in entry.split(",")]


@cache
def listed(*path: str) -> tuple[str, ...]:
    """The phrases of one of the lexicon's lists, as they are written."""
    entry: Any = lexicon()
    for name in path:
        entry = entry[name]
    return tuple(phrases(entry))


@cache
def keys_of(*path: str) -> frozenset[Key]:
    return frozenset(map(key_of, listed(*path)))


def key_of(phrase: str) -> Key:
    """
    >>> key_of("Sub-Categories"), key_of("ship_mode")
    (('sub', 'category'), ('ship', 'mode'))
    """
    is_plain = phrase.isascii() and phrase.replace(" ", "").isalpha()  # as thousands are, all read at start-up
    return stems(phrase.lower().split() if is_plain else split_words(phrase.replace("_", " ")))


def stems(words: Iterable[str]) -> Key:
    return tuple("average" if word == "avg" else stem(word) for word in words if word != "-")


@lru_cache(maxsize=4096)  # each word is asked for many times
def stem(word: str) -> str:
    """A word without its plural or possessive ending."""
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("'s"):
        return word if word[:-2] in _CONTRACTED else stem(word[:-2])
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("ches", "shes", "xes", "sses")) else word[:-1]
