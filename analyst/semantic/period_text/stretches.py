"""One period, which may be a stretch of another: "YTD 2024", "the rest of the year", "the first 3 months of 2024"."""

from dataclasses import replace

from analyst.semantic.period_text import dates
from analyst.semantic.period_text.cursor import QUALIFIERS, UNITS, Named, Words
from analyst.semantic.period_text.relative import DAYS_AWAY, LAST, LAST_YEAR, NEXT, THIS, bounded, relative
from analyst.semantic.periods import DAY, Grain, Period, add_months
from analyst.semantic.words import NUMBER_WORDS, whole_number

TO_DATE: dict[str, Grain] = {
    **{"ytd": "year", "qtd": "quarter", "mtd": "month", "wtd": "week"},
    **{"fytd": "fiscal_year", "fqtd": "fiscal_quarter"},
}
_AS_OF = ("through", "thru", "to", "until", "as", "at", "ending")
_EDGES = ("start", "beginning", "turn", "end")
_ENDS = {"first": "first", "opening": "first", "last": "last", "final": "last", "closing": "last"}
# Most words of a question begin no period. A rule is tried only at one of these, or at a word with a digit.
_FIRST_WORDS = {
    *(*dates.MONTHS, *dates.ORDINALS, *NUMBER_WORDS, *UNITS, *(f"{unit}s" for unit in UNITS), *QUALIFIERS, *TO_DATE),
    *(*LAST, *NEXT, *THIS, *DAYS_AWAY, *LAST_YEAR, *_ENDS, *dates.HALVES),
    *("fiscal", "financial", "cy", "q", "most", "rest", "remainder"),
}


def one_period(words: Words, at: int) -> Named | None:
    """The longest that any rule finds."""
    at = words.skip(at, "the")
    if words[at] in _EDGES and words[at + 1] == "of":
        return _edge(words, at)
    if words[at] not in _FIRST_WORDS and not any(map(str.isdigit, words[at])):
        return None
    found = (named for rule in _RULES if (named := rule(words, at)))
    return max(found, key=lambda named: named.end, default=None)


def _edge(words: Words, at: int) -> Named | None:
    """The start of 2024, the end of the year: the whole period, as one end of a range."""
    after = words.skip(at + 2, "the")
    if words[after] in _EDGES:
        return None
    whole = one_period(words, after) or _bare_unit(words, after)
    return whole and replace(whole, is_open=words[at] == "end")


def _bare_unit(words: Words, at: int) -> Named | None:
    unit, end = words.unit(at)
    return Named(words.current(unit), end) if unit else None


def _slice(words: Words, at: int) -> Named | None:
    """The first 3 months of 2024, the last quarter of 2023."""
    if words[at] not in _ENDS:
        return None
    count = whole_number(words[at + 1])
    unit, end = words.unit(at + 1 + (count is not None))
    if not unit or words[end] != "of" or (words[end + 1] in _ENDS and words[end + 1] != "last"):
        return None
    if not (whole := one_period(words.nested(), end + 1)):
        return None
    count, period = bounded(1 if count is None else count, unit), whole.period
    if _ENDS[words[at]] == "first":
        part = Period(period.start, Period(period.start, period.start).shift(count, unit).start - DAY)
    else:
        part = ending_with(period, count, unit)
    return replace(whole, period=part.overlap(period) or part, unit=unit, ends=None)


def ending_with(period: Period, count: int, unit: Grain) -> Period:
    """The `count` months, years and so on that end when `period` does."""
    after = period.end + DAY
    return Period(Period(after, after).shift(-count, unit).start, period.end)


def _to_date(words: Words, at: int) -> Named | None:
    """YTD, this month to date, YTD 2024, QTD as of 15 May."""
    at += words[at] in THIS
    if words[at] in TO_DATE:
        unit, end = TO_DATE[words[at]], at + 1
    else:
        named, after = words.unit(at)
        if not named:
            return None
        to = words.skip(after, "-")
        unit, end = named, words.skip(to + 1, "-") + 1
        if (words[to], words[end - 1]) != ("to", "date"):
            return None
    if words[end] in _AS_OF and (edge := one_period(words.nested(), words.skip(end + 1, "of", "at"))):
        return Named(Period(words.calendar.containing(edge.period.end, unit).start, edge.period.end), edge.end)
    if unit in ("year", "fiscal_year") and (year := dates.year(words, words.skip(end, "for", "in"))):
        return Named(_same_days_of(year.period, words), year.end)
    return Named(words.calendar.this(unit), end, unit=unit)


def _year(words: Words, at: int) -> Named | None:
    """2024, 2024 Q1, 2025 YTD."""
    year = dates.year(words, at)
    if year and words[year.end] == "ytd":
        return Named(_same_days_of(year.period, words), year.end + 1)
    return year and dates.with_part(year, words)


def _same_days_of(year: Period, words: Words) -> Period:
    anchor = words.calendar.anchor
    end = add_months(anchor, 12 * (year.start.year - anchor.year))
    return Period(year.start, end if end >= year.start else add_months(end, 12))


def _rest(words: Words, at: int) -> Named | None:
    """The rest of the year."""
    if words[at] not in ("rest", "remainder") or words[at + 1] != "of":
        return None
    at = words.skip(at + 2, "the", "this")
    if not (whole := dates.year(words, at) or _bare_unit(words, at)):
        return None
    start = max(whole.period.start, words.calendar.anchor + DAY)
    return Named(Period(start, whole.period.end), whole.end, unit=whole.period.grain)


_RULES = (dates.code, _year, dates.days, dates.part_of_year, _slice, dates.week, _to_date, _rest, relative)
