"""Periods that count from the data's last day: "yesterday", "the last 6 months", "2 years ago"."""

from analyst.semantic.period_text.cursor import Named, Words
from analyst.semantic.periods import DAY, MONTHS_IN, Grain, Period
from analyst.semantic.words import whole_number

LAST = ("last", "past", "previous", "prior", "latest", "recent", "trailing", "preceding")
NEXT = ("next", "coming", "upcoming")
THIS = ("this", "current")
LAST_YEAR = ("ttm", "ltm", "l12m")  # the last twelve months
MAX_YEARS_COUNTED = 100
DAYS_AWAY = {"today": 0, "yesterday": -1, "tomorrow": 1}
_DAYS_IN = {"day": 1, "week": 7}


def relative(words: Words, at: int) -> Named | None:
    if words[at] in DAYS_AWAY:
        day = words.calendar.anchor + DAYS_AWAY[words[at]] * DAY
        return Named(Period(day, day), at + 1, unit="day")
    if words[at] in LAST_YEAR:
        return Named(words.calendar.last("month", 12), at + 1, unit="month")
    return _away(words, at) or _just_gone(words, at) or counted(words, at)


def counted(words: Words, at: int) -> Named | None:
    """This month, the last 6 months, next quarter."""
    at += (words[at], words[at + 1]) == ("most", "recent")
    if (lead := words[at]) not in (*LAST, *NEXT, *THIS):
        return None
    count, after = _count(words, at + 1)
    unit, end = words.unit(after)
    if unit is None:
        return None
    if lead in THIS:
        return Named(words.calendar.this(unit), end, unit=unit) if count is None else None
    if count is None and words[end - 1].endswith("s") and words[end] in ("", "?", ".", ","):
        return None  # "recent months" does not say how many
    if count is None and unit == "year" and lead in ("past", "trailing"):
        count, unit = 12, "month"
    count = bounded(1 if count is None else count, unit)
    return Named(words.calendar.last(unit, count) if lead in LAST else _coming(count, unit, words), end, unit=unit)


def bounded(count: int, unit: Grain) -> int:
    days = count * (_DAYS_IN.get(unit) or 30 * MONTHS_IN[unit])
    if not 0 < days <= MAX_YEARS_COUNTED * 366:
        raise ValueError(f"a period must be from one day to {MAX_YEARS_COUNTED} years long")
    return count


def _count(words: Words, at: int) -> tuple[int | None, int]:
    """How many, if the words say, and the position after that."""
    if words[at] == "couple":
        return 2, words.skip(at + 1, "of")
    count = whole_number(words[at])
    return count, at + (count is not None)


def _just_gone(words: Words, at: int) -> Named | None:
    unit, end = words.unit(at)
    if unit and words[end] == "just" and words[end + 1] in ("gone", "ended", "finished", "closed", "past"):
        return Named(words.calendar.last(unit), end + 2, unit=unit)
    return None


def _away(words: Words, at: int) -> Named | None:
    """Three months ago is one month, and three months ahead is every month up to then."""
    if (count := whole_number(words[at])) is None:
        return None
    unit, end = words.unit(at + 1)
    if unit and words[end] == "ago":
        return Named(words.current(unit).shift(-bounded(count, unit), unit), end + 1, unit=unit)
    if unit and words[end] in ("ahead", "forward") and words[end + 1] != "of":
        return Named(_coming(bounded(count, unit), unit, words), end + 1, unit=unit)
    return None


def _coming(count: int, unit: Grain, words: Words) -> Period:
    now = words.current(unit)
    return Period(now.end + DAY, now.shift(count, unit).end)
