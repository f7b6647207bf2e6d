"""Dates as people write them. A column has few distinct days, so those are read here and SQL looks them up."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from datetime import date, timedelta
from functools import cache, lru_cache
from itertools import product
from typing import Literal

from babel.dates import get_day_names, get_month_names

from analyst.datasets.files.choices import DateOrder, Question
from analyst.datasets.files.sql import literal
from analyst.datasets.files.wording import cited

LANGUAGES = ("nl", "pt", "it", "es", "fr", "de", "sv", "pl", "en")
YEARS = range(1950, 2100)  # outside these, a date is a stand-in for "none", such as 1900-01-01 or 9999-12-31
SPREADSHEET_EPOCH = date(1899, 12, 30)
MONTHS = 12
NEAR = timedelta(31)  # to the dates that read one way only
FEWEST_ASTRAY = 3  # days that only make sense turned round, before a column that is all dates is doubted
ORDERS: dict[DateOrder, str] = {"day-first": "dmy", "month-first": "mdy", "year-first": "ymd"}

_CLOCK = r"(\d{1,2}):(\d\d)(?::(\d\d))?(?:[.,]\d+)?\s*(?:([AaPp])\.?[Mm]\.?)?"
# A zone is dropped, not applied: a sale belongs to the day that the file shows.
_TIME = rf"(?:[T:]|,? +(?:at )?){_CLOCK}\s*(?:Z|[A-Z]{{2,4}})?\s*(?:[-+]\d\d?:?\d*)?\s*(?:\(.*\))?"
_UNIX = r"\d{10}(?:\d{3})?"  # seconds or milliseconds
# Each gives a day and a time: a spreadsheet's 45306.4375, 20240115T103000, and 15.1.2024 10.30.
_SERIAL = r"(\d{5})[.,](\d+)(?:e0)?"
_COMPACT = r"((?:19|20)\d{6})[T ]?(\d{6})Z?"
_DOTTED = r"(\d+[-/.]\d+[-/.]\d+) (\d\d?\.\d\d(?:\.\d\d)?)"
_NUMERIC = re.compile(r"(\d{1,2}) ?([-/. ]) ?(\d{1,2}) ?[-/. ] ?(\d{4}|\d\d)\.?")


def day_part(cell: str) -> str:
    """SQL for a date's text without its time."""
    others = "|".join(f"^{form}$" for form in (_SERIAL, _COMPACT, _DOTTED))
    return (
        f"CASE WHEN contains({cell}, ':') THEN regexp_replace({cell}, {literal(_TIME)}, ' ')"
        f" WHEN length({cell}) < 10 THEN {cell}"
        f" WHEN regexp_full_match({cell}, '{_UNIX}')"
        f" THEN make_timestamp(left({cell}, 10)::bigint * 1000000)::date::text"
        rf" ELSE regexp_replace({cell}, '{others}', '\1\3\5') END"
    )


def seconds_part(cell: str) -> str:
    """SQL for the seconds since midnight, in each spelling of a time that `day_part` cuts off."""

    def time_in(form: str) -> str:
        return f"regexp_extract({cell}, '{form}', 2)"

    clock = "epoch(try_cast({} AS time))".format
    shown = clock(time_in(r"(^|\D)(\d\d?:\d\d(:\d\d)?)"))
    return rf"""coalesce(CASE
        WHEN contains({cell}, ':') THEN CASE WHEN regexp_matches({cell}, '\d ?[AaPp]\.?[Mm]')
            THEN {shown} % 43200 + regexp_matches({cell}, '\d ?[Pp]')::int * 43200 ELSE {shown} % 86400 END
        WHEN regexp_full_match({cell}, '{_UNIX}') THEN left({cell}, 10)::bigint % 86400
        WHEN regexp_full_match({cell}, '{_SERIAL}') THEN round(('0.' || {time_in(_SERIAL)})::double * 86400)
        WHEN regexp_full_match({cell}, '{_COMPACT}') THEN epoch(try_strptime({time_in(_COMPACT)}, '%H%M%S')::time)
        ELSE {clock(f"replace({time_in(_DOTTED)}, '.', ':')")} END, 0)"""


def read_day(text: str, order: DateOrder = "day-first", is_named: bool = True) -> date | None:
    """`order` is for dates like 01/02/24. A bare number is a date only in a column that `is_named` as one.

    >>> [str(read_day(text)) for text in ("2/7/18", "Tue, March 5th, 2024", "5. März 2024", "Jan-24", "45292")]
    ['2018-07-02', '2024-03-05', '2024-03-05', '2024-01-01', '2024-01-01']
    """
    text = (re.sub(_TIME, " ", text) if ":" in text else text).strip()
    if numeric := _NUMERIC.fullmatch(text):
        parts = dict(zip(ORDERS[order], numeric.group(1, 3, 4), strict=True))
        return _day(parts["y"], parts["m"], parts["d"])
    if found := re.fullmatch(r"(\d{4}) ?[-/.年] ?(\d\d?)(?: ?[-/.月] ?(\d\d?)[日.]?)?", text):
        return _day(found[1], found[2], found[3] or 1) if is_named or found[3] or "-" in text else None
    if found := re.fullmatch(r"(\d\d?)[-/.](\d{4})", text):
        return _day(found[2], found[1], 1) if is_named else None
    if found := re.fullmatch(r"(\d{4})[- ]?Q([1-4])|Q([1-4])[- /]?(\d{4})", text):
        return _day(found[1] or found[4], int(found[2] or found[3]) * 3 - 2, 1)
    if found := re.fullmatch(r"(\d{4})[- ]?W([0-4]\d|5[0-3])", text):
        fourth = _day(found[1], 1, 4)  # always in the first week
        return fourth and fourth + timedelta(7 * (int(found[2]) - 1) - fourth.weekday())
    if found := re.fullmatch(r"(\d+)(?:[.,]\d+(?:e0)?)?", text):
        return _from_number(found[1]) if is_named else None
    return _from_words(text)


def month_number(name: str) -> int | None:
    return _month_names().get(name.casefold().strip(". "))


def _from_number(digits: str) -> date | None:
    if len(digits) in (6, 8):
        return _day(digits[:4], digits[4:6], digits[6:] or 1)
    if len(digits) == 5 and 25_000 < int(digits) < 73_000:
        return SPREADSHEET_EPOCH + timedelta(int(digits))
    return None


def _from_words(text: str) -> date | None:
    words = [word for word in re.findall(r"[^\W\d_]+", text.casefold()) if word not in _fillers() or month_number(word)]
    numbers = re.findall(r"\d+", text)
    month = month_number(words[-1]) if words and all(word in _fillers() for word in words[:-1]) else None
    if month and len(numbers) == 1:
        return _day(numbers[0], month, 1)
    if month and len(numbers) == 2:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return _day(year, month, day)
    return None


def _day(year: str, month: str | int, day: str | int) -> date | None:
    if len(year) not in (2, 4) or len(str(day)) > 2:
        return None
    full = int(year) if len(year) == 4 else int(year) + (2000 if int(year) < 70 else 1900)
    try:
        return date(full, int(month), int(day)) if full in YEARS else None
    except ValueError:
        return None


@cache
def _month_names() -> dict[str, int]:
    return {"mrz": 3, "mär": 3, **dict(_names(get_month_names))}


@cache
def _fillers() -> frozenset[str]:
    return frozenset({"st", "nd", "rd", "th", "er", "of", "de", *dict(_names(get_day_names))})


def _names(lookup: Callable[..., Mapping[int, str]]) -> Iterator[tuple[str, int]]:
    for language, width in product(LANGUAGES, ("wide", "abbreviated")):
        for number, name in lookup(width, locale=language).items():
            yield name.casefold().rstrip("."), number


@lru_cache(maxsize=4096)
def could_be_day(text: str, is_named: bool = False) -> bool:
    orders = ORDERS if _NUMERIC.fullmatch(text.strip()) else list(ORDERS)[:1]
    return any(read_day(text, order, is_named) for order in orders)


def proved_orders(texts: Iterable[str]) -> set[DateOrder]:
    found = (_possible_orders(group) for separator, group in _by_separator(texts).items() if separator)
    return {orders[0] for orders in found if len(orders) == 1}


def read_days(texts: Collection[str], fallback: DateOrder | None, where: str) -> dict[str, date]:
    """The day of each text that is one. Each separator is judged alone, since two programs may have written them."""
    days = {}
    for separator, group in _by_separator(texts).items():
        orders: list[DateOrder] = _possible_orders(group) if separator else ["day-first"]
        order = orders[0] if len(orders) == 1 else _settle(group, orders, fallback, where)
        # In a file that mixes the two orders, a date that reads only one way is read that way.
        tried: list[DateOrder] = [order, "day-first", "month-first"] if len(orders) > 1 else [order]
        for text in group:
            if day := next(filter(None, (read_day(text, one) for one in tried)), None):
                days[text] = day
    return days


def unswapped(days: dict[str, date], choice: str | None, where: str) -> dict[str, date]:
    """The right day for each text that a spreadsheet turned round. It reads 01/03 its own way, but cannot do so for
    13/03, which it leaves as text or reads the other way.
    """
    turned = {
        text: day.replace(month=day.day, day=day.month)
        for text, day in days.items()
        if day.month != day.day <= MONTHS and not _NUMERIC.fullmatch(text.strip())
    }
    if not turned or choice == "keep" or not (verdict := _are_swapped(days, turned)):
        return {}
    if verdict == "surely" or choice:
        return turned
    text = max(turned, key=days.__getitem__)
    raise Question(
        f"In {where}, a spreadsheet seems to have swapped the day and the month of the dates up to the 12th:"
        f" {spelled(days[text])} may be {spelled(turned[text])}.",
        "swapped",
        {"mend": f"Swap them back: it is {spelled(turned[text])}", "keep": "They are right as they stand"},
    )


def _are_swapped(days: dict[str, date], turned: dict[str, date]) -> Literal["surely", "perhaps"] | None:
    if not (sure := {text: day for text, day in days.items() if day.day > MONTHS}):
        return "perhaps" if _is_run_of_months({*(days | turned).values()}) else None
    first, last = min(sure.values()) - NEAR, max(sure.values()) + NEAR
    astray, astray_if_turned = (sum(not first <= found[text] <= last for text in turned) for found in (days, turned))
    is_split = all(bool(_NUMERIC.fullmatch(text.strip())) == (text in sure) for text in days)
    if is_split and astray_if_turned <= astray:
        return "surely" if astray_if_turned < astray or min(len(sure), len(turned)) > MONTHS else "perhaps"
    return "perhaps" if not astray_if_turned and min(astray, len(sure)) >= FEWEST_ASTRAY else None


def spelled(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _by_separator(texts: Iterable[str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for text in texts:
        found = _NUMERIC.fullmatch(text.strip())
        groups[found[2] if found else ""].append(text)
    return groups


def _possible_orders(texts: list[str]) -> list[DateOrder]:
    read = {order: {text: day for text in texts if (day := read_day(text, order))} for order in ORDERS}
    day_first, month_first = read["day-first"].keys(), read["month-first"].keys()
    proofs: dict[DateOrder, int] = {
        "day-first": len(day_first - month_first),
        "month-first": len(month_first - day_first),
    }
    # One slip among hundreds of dates is a bad cell. More than that is a file that mixes the two orders.
    orders = [order for order, count in proofs.items() if count * 20 >= max(proofs.values())]
    if not any(proofs.values()) and "." in texts[0]:
        orders = ["day-first"]  # no country puts the month first between dots
    if monthly := [order for order in orders if _is_run_of_months(set(read[order].values()))]:
        return monthly
    return _with_year_first(orders, read[orders[0]].values(), read["year-first"].values())


def _with_year_first(orders: list[DateOrder], usual: Collection[date], year_first: Collection[date]) -> list[DateOrder]:
    """24/03/15 starts with its year if it would otherwise be in the future, and may if that halves the span."""
    latest = date.today().year + 1
    if not year_first or len(year_first) < len(usual) or max(year_first).year > latest:
        return orders
    if not usual or max(usual).year > latest:
        return ["year-first"]
    is_tighter = max(year_first) - min(year_first) < (max(usual) - min(usual)) / 2
    return [*orders, "year-first"] if is_tighter else orders


def _is_run_of_months(days: set[date]) -> bool:
    """The first of each month, into a new year. Read the other way, they are a few days of each January."""
    months = {day.year * 12 + day.month for day in days if day.day == 1}
    return len({day.year for day in days}) > 1 and 3 < len(days) == len(months) == max(months) - min(months) + 1


def _settle(texts: list[str], orders: list[DateOrder], fallback: DateOrder | None, where: str) -> DateOrder:
    if fallback:
        return fallback
    for text in sorted(texts):
        readings = {order: day for order in orders if (day := read_day(text, order))}
        if len(set(readings.values())) > 1:
            meanings = {str(order): spelled(day) for order, day in readings.items()}
            raise Question(
                f"In {where}, {cited(text)} could be {' or '.join(meanings.values())}: the file does not show"
                " whether the day or the month comes first.",
                "dates",
                {order: f"{order.replace('-', ' ').capitalize()}: it is {day}" for order, day in meanings.items()},
            )
    return orders[0]
