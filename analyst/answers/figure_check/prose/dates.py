"""Periods as prose names them."""

import re
from calendar import month_abbr, month_name
from contextlib import suppress
from datetime import date

from analyst.semantic.calendar import Calendar
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import Period, add_months

MONTHS = {name: number for names in (month_name, month_abbr) for number, name in enumerate(names) if name} | {"Sept": 9}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "1st": 1, "2nd": 2, "3rd": 3, "4th": 4}
_YEAR = r"(?:19|20)\d\d(?![,.]?\d|%| ?[MKB]\b)"
_DAY = r"[0-3]?\d(?![,.]?\d|%)"
_OF_YEAR = rf"(?:,? (?:of )?(?P<year>{_YEAR}))?"
_MONTH = rf"(?P<month>{'|'.join(MONTHS)})\b"
_WRITTEN = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<day>{_DAY})(?:st|nd|rd|th)?(?:(?: to |[-–]){_DAY})? {_MONTH}{_OF_YEAR}",
        rf"{_MONTH}(?: (?P<day>{_DAY})(?:st|nd|rd|th)?)?{_OF_YEAR}",
        rf"(?P<unit>[QH])(?P<nth>[1-4])\b{_OF_YEAR}",
        rf"(?P<year>{_YEAR})[- ](?P<unit>[QH])(?P<nth>[1-4])\b",
        rf"(?i:(?P<nth>{'|'.join(_ORDINALS)})[- ](?P<unit>q(?=uarter)|h(?=alf))\w+){_OF_YEAR}",
    )
]
_CODE = re.compile(rf"\d{{4}}-[01]\d(?:-\d\d)?(?!\d)|FY ?\d{{4}}|{_YEAR}")
_RELATIVE = re.compile(
    r"(?:last|this|past) (?:\d+ )?(?:year|quarter|month|week|day)s?\b|year[- ]to[- ]date", re.IGNORECASE
)


def read_period(text: str, start: int, calendar: Calendar) -> tuple[tuple[Period, ...], int] | None:
    """What the words at `start` may mean, and where they end. "March" may mean any March in the data."""
    with suppress(ValueError, OverflowError):
        for pattern in _WRITTEN:
            if found := pattern.match(text, start):
                parts = found.groupdict()
                years = range(calendar.span.start.year, calendar.span.end.year + 2)
                return _periods(parts, [int(parts["year"])] if parts["year"] else list(years)), found.end()
        if found := _CODE.match(text, start) or _RELATIVE.match(text, start):
            words = found[0] if found.re is _CODE else found[0].lower().replace("-", " ")
            return (parse_period(words, calendar),), found.end()
    return None


def _periods(parts: dict[str, str], years: list[int]) -> tuple[Period, ...]:
    found = []
    for year in years:
        with suppress(ValueError):  # 29 February
            found.append(_period(parts, year))
    if not found:
        raise ValueError("no such day")
    return tuple(found)


def _period(parts: dict[str, str], year: int) -> Period:
    if "month" in parts:
        day = date(year, MONTHS[parts["month"]], int(parts["day"] or 1))
        return Period.containing(day, "day" if parts["day"] else "month")
    months = 3 if parts["unit"].lower() == "q" else 6
    start = date(year, months * ((_ORDINALS.get(parts["nth"].lower()) or int(parts["nth"])) - 1) + 1, 1)
    return Period(start, Period.containing(add_months(start, months - 1), "month").end)
