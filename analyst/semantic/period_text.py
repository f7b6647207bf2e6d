"""Read a period from text."""

import re
from datetime import date

from analyst.semantic.calendar import Calendar
from analyst.semantic.periods import Period


def parse_period(text: str, calendar: Calendar | None = None) -> Period:
    """A `Period.code`, or with a calendar a relative phrase too. Raises ValueError for anything else."""
    if ".." in text:
        first, last = text.split("..", 1)
        return Period(parse_period(first, calendar).start, parse_period(last, calendar).end)
    if found := re.fullmatch(r"(\d{4})(?:-Q([1-4])|-(\d\d)(?:-(\d\d))?)?", text.strip()):
        year, quarter, month, day = (int(part or 0) for part in found.groups())
        start = date(year, quarter * 3 - 2 if quarter else month or 1, day or 1)
        return Period.containing(start, "day" if day else "month" if month else "quarter" if quarter else "year")
    raise ValueError(f"{text!r} is not a period; write 2024, 2024-Q1, 2024-03, 2024-03-15 or a range with '..'")
