"""Counts and lists in the notes that an import leaves."""

from collections.abc import Iterable

MAX_SHOWN = 60


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "row"), counted(1200, "blank row")
    ('1 row', '1,200 blank rows')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def first_line(count: int, line: int) -> str:
    return f"first at line {line}" if count > 1 else f"line {line}"


def cited(text: object) -> str:
    shown = " ".join(str(text).split())
    return f'"{shown if len(shown) <= MAX_SHOWN else shown[:MAX_SHOWN] + "…"}"'


def all_cited(texts: Iterable[object], most: int = 6) -> str:
    """
    >>> all_cited("abc", most=2)
    '"a", "b" and 1 more'
    """
    shown = [cited(text) for text in texts]
    if len(shown) > most:
        shown[most:] = [f"{len(shown) - most} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
