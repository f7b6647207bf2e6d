"""The signs and codes by which cells and headers name a currency."""

import re
from functools import cache

from analyst.datasets.files.headers import currency_codes, vocabulary
from analyst.datasets.files.sql import literal

CURRENCY = "Currency"  # the column that is added where only signs tell the rows' currencies apart
SHARED_SIGNS = {"$": "ARS AUD CAD CLP COP HKD MXN NZD SGD", "¥": "CNY", "kr": "DKK NOK SEK", "kr.": "DKK ISK"}


@cache
def currency_pattern() -> str:
    marks = sorted([*vocabulary()["currency_signs"], *currency_codes()], key=len, reverse=True)
    return "|".join(map(re.escape, marks))


def currency_of(mark: str) -> str | None:
    """
    >>> currency_of("€"), currency_of("chf"), currency_of("kg")
    ('EUR', 'CHF', None)
    """
    return mark.upper() if mark.upper() in currency_codes() else vocabulary()["currency_signs"].get(mark)


def may_mean(read: str, code: str) -> bool:
    """Whether the sign that was read as one currency may stand for another.

    >>> may_mean("USD", "CAD"), may_mean("USD", "EUR")
    (True, False)
    """
    return read == code or any(currency_of(sign) == read and code in codes for sign, codes in SHARED_SIGNS.items())


def as_code(mark: str) -> str:
    """SQL for the code of a sign. Any other text is taken for a code."""
    signs = vocabulary()["currency_signs"]
    cases = " ".join(f"WHEN {literal(sign)} THEN {literal(code)}" for sign, code in signs.items())
    return f"CASE {mark} {cases} ELSE upper({mark}) END"


def written_currency(cell: str) -> str:
    """SQL for the currency that an amount is written in, or NULL. In "$5 CAD", the code decides."""
    code, sign = (
        f"nullif(regexp_extract({cell}, {literal(pattern)}), '')"
        for pattern in ("|".join(currency_codes()), currency_pattern())
    )
    return as_code(f"coalesce({code}, {sign})")


def header_currencies(header: str) -> set[str]:
    """
    >>> header_currencies("Price ($)"), header_currencies("total_eur"), header_currencies("Net")
    ({'USD'}, {'EUR'}, set())
    """
    marks = re.findall(r"[A-Z]*[$€£¥₹]|(?<![A-Z])[A-Z]{3}(?![A-Za-z])|(?<![A-Za-z])[A-Za-z]{3}(?![A-Za-z])", header)
    return {code for mark in marks if (code := currency_of(mark))}


def named_currencies(header: str) -> set[str]:
    """Beside a currency column, a bare $ may be anyone's dollar."""
    return header_currencies(re.sub(r"(?<![A-Z])\$", "", header))
