"""What the names of tables and of their keys say. The words are data, in words.yaml."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml

from analyst.datasets.files.headers import plain

SHORTEST_STEM = 3  # letters, or "paid" would be the id of "pa"


@cache
def words() -> dict[str, Any]:
    loaded: dict[str, Any] = yaml.load(Path(__file__).with_name("words.yaml").read_bytes(), yaml.CSafeLoader)
    return loaded


def _is(pattern: str, text: str) -> bool:
    return bool(re.fullmatch(pattern.replace(" | ", "|"), text))


def is_a(kind: str, header: str) -> bool:
    """Whether a whole header is of a kind, such as "vague"."""
    return _is(words()[kind], plain(header))


def mentions(kind: str, noun: str) -> frozenset[str]:
    """The words of a kind that a noun has."""
    return frozenset(re.findall(rf"\b(?:{words()[kind].replace(' | ', '|')})\b", noun))


def singular(word: str) -> str:
    """
    >>> [singular(word) for word in ("categories", "statuses", "addresses", "purchases", "status", "people")]
    ['category', 'status', 'address', 'purchase', 'status', 'person']
    """
    regular = re.sub(
        r"(?<=ss|ch|sh|ax|ox)es$|(?<=[tnp]us)es$|(?<=\w\w[^su])s$|(?<=sku)s$", "", re.sub("(?<!mov)ies$", "y", word)
    )
    return str(words()["irregular"].get(word, regular))


def nouns_of(titles: Iterable[str]) -> dict[str, str]:
    """What one row of each table is. A first word that all the titles share is the name of their system.

    >>> list(nouns_of(["acme_orders_dataset", "acme_order_items_2024", "acme_dim_categories"]).values())
    ['order', 'order item', 'category']
    """
    said = {title: [singular(word) for word in plain(title).split()] for title in titles}
    kept = {title: [word for word in all_ if not _is(words()["fillers"], word)] or all_ for title, all_ in said.items()}
    while _share_a_system(list(kept.values())):
        kept = {title: rest for title, (_, *rest) in kept.items()}
    return {title: " ".join(noun) for title, noun in kept.items()}


def says_nothing(noun: str) -> bool:
    """As "sheet 2" does."""
    return all(_is(words()["fillers"], word) for word in noun.split())


def _share_a_system(nouns: list[list[str]]) -> bool:
    if len({*map(tuple, nouns)}) < 2 or min(map(len, nouns)) < 2 or len({noun[0] for noun in nouns}) > 1:
        return False
    return not (subject_of(nouns[0][0]) or mentions("not_sales", nouns[0][0]))


@lru_cache(maxsize=4096)
def subject_of(noun: str) -> str | None:
    """
    >>> [subject_of(noun) for noun in ("support rep", "order item", "menu item", "product category")]
    ['employee', 'line', 'product', None]
    """
    subjects: dict[str, str] = words()["subjects"]
    return next((name for name, pattern in subjects.items() if _is(rf"(.* )?(?:{pattern})", noun)), None)


def part_of(stem: str, kind: str = "parts") -> str | None:
    """
    >>> part_of("approved by"), part_of("ship to"), part_of("customer"), part_of("report to", "superiors")
    ('employee', 'customer', None, 'manager')
    """
    return next((name for name, pattern in words()[kind].items() if _is(pattern, stem)), None)


def family_of(noun: str) -> frozenset[str]:
    """Equal for tables that may be parts of one, as those of January and of orders may.

    >>> family_of("jan") == family_of("north order"), family_of("order") == family_of("purchase order")
    (True, False)
    """
    subjects = {subject_of(noun) or "sale"} & {"line", "payment", "deal"}
    return mentions("not_sales", noun) | mentions("digests", noun) | subjects


@lru_cache(maxsize=4096)
def stem_of(header: str) -> str:
    """What a key points to. Empty where its header says no more than that it is a key.

    >>> [stem_of(header) for header in ("CustomerID", "l_partkey", "id_product", "Product Name", "ID", "paid")]
    ['customer', 'part', 'product', 'product', '', 'paid']
    """
    marks = " | ".join(words()[kind] for kind in ("key_endings", "key_words", "name_words"))
    kept = " ".join(word for word in plain(header).split() if len(word) > 1 and not _is(marks, word))
    endings = words()["key_endings"].replace(" | ", "|")
    return " ".join(map(singular, re.sub(rf"(?<=\w{{{SHORTEST_STEM}}})({endings})$", "", kept).split()))


def name_rank(header: str, noun: str) -> int | None:
    """How well a header would name the rows of a table, where it could.

    >>> [name_rank(header, "product category") for header in ("CategoryName", "category", "brand name")]
    [0, 3, None]
    """
    rest = " ".join(word for word in plain(header).split() if singular(word) not in noun.split())
    if (subject := subject_of(noun)) and rest.endswith(" name") and subject_of(rest.removesuffix(" name")) == subject:
        rest = "name"
    return next((place for place, pattern in enumerate(words()["names"]) if _is(pattern, rest)), None)
