"""What a column's header says about it. The words are data, in vocabulary.yaml."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from functools import cache, lru_cache
from itertools import count
from pathlib import Path
from typing import Any

import yaml

MAX_RUN_TOGETHER = 40  # letters


@cache
def vocabulary() -> dict[str, Any]:
    loaded: dict[str, Any] = yaml.load(Path(__file__).with_name("vocabulary.yaml").read_bytes(), yaml.CSafeLoader)
    return loaded


@cache
def currency_codes() -> tuple[str, ...]:
    return tuple(vocabulary()["currency_codes"].split())


@lru_cache(maxsize=4096)
def spoken(header: str) -> str:
    """A header as the words that someone would ask with.

    >>> [spoken(header) for header in ("_SalesTeamID", "QUANTITYORDERED", "Sub-Category", "Margin (%)")]
    ['sales team id', 'quantity ordered', 'subcategory', 'margin %']
    """
    spaced = re.sub(r"(?<=\w[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-zA-Z]{3})(?=\d)", " ", header)
    spelled = re.sub("#|[Nn]°", " number ", unicodedata.normalize("NFKC", spaced))
    tokens = re.findall(r"[^\W_]+|%", spelled.lower())
    text = " ".join(word for token in tokens for word in _cut(token) or [token])
    return re.sub(r"\bsub (?=category|total)", "sub", text) or header


def _cut(token: str) -> list[str]:
    """The known words that were run together to make `token`, if it is made of nothing else."""
    known = _known_words()
    if token in known:
        return [token]
    if len(token) < MAX_RUN_TOGETHER:
        for end in range(len(token) - 2, 1, -1):
            if token[:end] in known and (rest := _cut(token[end:])):
                return [token[:end], *rest]
    return []


@cache
def _known_words() -> frozenset[str]:
    return frozenset(vocabulary()["words"].split())


@lru_cache(maxsize=4096)
def plain(header: str) -> str:
    """For matching: no accents, and no currency or unit.

    >>> plain("Quantité"), plain("Net Sales (USD)")
    ('quantite', 'net sales')
    """
    header = re.sub(r"(?i)(?<=\w) ?\((base|home|company)( currency)?\)$", "", header)
    bare = "".join(c for c in unicodedata.normalize("NFKD", spoken(header)) if not unicodedata.combining(c))
    return re.sub(rf"( in)? ({'|'.join(currency_codes()).lower()}|utc)\b", "", bare)


@lru_cache(maxsize=32768)
def says(header: str, *kinds: str) -> bool:
    """Whether a header has a word of any of these kinds of column."""
    return any(has_words(header, vocabulary()["kinds"][kind]) for kind in kinds)


def has_words(header: str, pattern: str) -> bool:
    return bool(_compiled(pattern, r"(?<!\S)(?:{})(?!\S)").search(plain(header)))


def fits(text: str, pattern: str) -> bool:
    """Whether a pattern is the whole of a cell, in any case, and with underscores for spaces."""
    return any(map(_compiled(pattern).fullmatch, {text, text.replace("_", " ")}))


def rank(header: str, patterns: Iterable[str]) -> int | None:
    """The place of the first pattern that is the whole header."""
    found = _any_of(tuple(patterns)).fullmatch(plain(header))
    return int(found.lastgroup[1:]) if found and found.lastgroup else None


@lru_cache(maxsize=4096)
def core_of(header: str) -> str:
    """Without its table's name before it and a remark after it, unless those make it another figure.

    >>> [core_of(header) for header in ("Plan Charge: MRR", "Rating (1-5)", "Amount (Budget)")]
    ['MRR', 'Rating', 'Amount (Budget)']
    """
    found = re.fullmatch(r"(?:(?P<table>[^:]+): )?(?P<core>.+?)(?: \((?P<remark>.+)\))?", header)
    is_other = found and any(says(part, "other_figure") for part in found.group("table", "remark") if part)
    return found["core"] if found and not is_other else header


def has_role(header: str, role: str) -> bool:
    """Whether a header is that of a column of labels with this role, such as "currency"."""
    return rank(header, vocabulary()["labels"][role]) is not None


@cache
def _compiled(pattern: str, frame: str = "{}") -> re.Pattern[str]:
    return re.compile(frame.format(pattern.replace(" | ", "|")), re.IGNORECASE)


@cache
def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return _compiled("|".join(f"(?P<p{place}>{pattern})" for place, pattern in enumerate(patterns)))


def is_code(header: str) -> bool:
    """Whether a column's values are labels, however much they look like numbers or dates."""
    return says(header, "code") and not says(header, "not_code")


def is_part_of_date(header: str) -> bool:
    """
    >>> [is_part_of_date(header) for header in ("Month Name", "Fiscal Year", "Talk Time")]
    [True, True, False]
    """
    return says(header, "calendar") and all(says(word, "calendar", "of_calendar") for word in plain(header).split())


def is_row_counter(header: str) -> bool:
    return bool(re.search(r"\b(row|line) (id|no|number)$|^(index|row|unnamed.*|column 1)$", plain(header)))


def match_key(header: str) -> str:
    """Equal for two spellings of one header."""
    return spoken(header).replace(" ", "")


def slug(text: str, taken: Container[str] = (), fallback: str = "column") -> str:
    """A name for a semantic model or a table.

    >>> slug("Margin %"), slug("2024 Orders"), slug("Region", taken={"region"}), slug("地区")
    ('margin_pct', 'column_2024_orders', 'region_2', 'column')
    """
    letters = unicodedata.normalize("NFKD", spoken(text).replace("%", "pct")).encode("ascii", "ignore").decode()
    base = "_".join(re.findall(r"[a-z0-9]+", letters))[:60]
    base = base if base[:1].isalpha() else f"{fallback}_{base}".rstrip("_")
    return next(name for name in numbered(base, "_") if name not in taken)


def numbered(name: str, joint: str) -> Iterator[str]:
    """The name, and then the name with 2, 3 and so on."""
    yield name
    yield from (f"{name}{joint}{n}" for n in count(2))
