"""Read a period from words. One grammar serves a tool's arguments and the built-in planner's questions."""

from collections.abc import Sequence

from analyst.semantic.calendar import Calendar
from analyst.semantic.period_text.cursor import Named, Words
from analyst.semantic.period_text.dates import YEARS
from analyst.semantic.period_text.ranges import period_or_range
from analyst.semantic.periods import Period
from analyst.semantic.words import split_words


def parse_period(text: str, calendar: Calendar | None = None) -> Period:
    """A `Period.code`, or with a calendar a relative phrase too. Raises ValueError for anything else.

    >>> parse_period("March 2024 to May 2024").code
    '2024-03-01..2024-05-31'
    """
    words = [word for word in split_words(text) if word not in ("in", "during", ",")]
    found = read_period(words, 0, calendar)
    if found is None or found.end < len(words):
        raise ValueError(
            f"{text[:80]!r} is not a period; write 2024, 2024-Q1, 2024-03, 2024-03-15, a range with '..', "
            "or words such as 'last 6 months'"
        )
    return found.period


def read_period(words: Sequence[str], start: int, calendar: Calendar | None) -> Named | None:
    """The longest period that begins at `words[start]`. Raises ValueError for an impossible one."""
    found = period_or_range(Words(words, calendar), start)
    if found and not (found.period.start.year in YEARS and found.period.end.year in YEARS):
        raise ValueError(f"a period must lie within the years {YEARS[0]} to {YEARS[-1]}")
    return found
