"""Figures as people write them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from babel.numbers import get_currency_symbol

# "points" is a difference of two percentages.
CellUnit = Literal["money", "count", "percent", "points", "number", "text", "period"]
NUMERIC = ("money", "count", "percent", "points", "number")
NO_VALUE = "n/a"


@cache
def currency_symbol(currency: str | None) -> str:
    return get_currency_symbol(currency, "en_US") if currency else ""


def change_unit(unit: CellUnit) -> CellUnit:
    return "points" if unit == "percent" else unit


@dataclass(frozen=True)
class Formatter:
    """
    >>> dollars = Formatter("USD")
    >>> dollars.exact(-9121931.654, "money"), dollars.short(9121931.654, "money"), dollars.signed(4.8015, "points")
    ('-$9,121,931.65', '$9.12M', '+4.8 points')
    """

    currency: str | None = None

    def exact(self, value: Any, unit: CellUnit) -> str:
        """For tables and single figures."""
        if value is None:
            return NO_VALUE
        if unit not in NUMERIC or isinstance(value, str):
            return str(value)
        whole = unit in ("count", "number") and float(value).is_integer()
        return self._dress(value, f"{abs(value):,.{0 if whole else 2}f}", unit)

    def short(self, value: Any, unit: CellUnit) -> str:
        """For sentences."""
        if value is None or unit not in NUMERIC or isinstance(value, str):
            return self.exact(value, unit)
        size = abs(value)
        if unit in ("percent", "points"):
            return self._dress(value, f"{size:,.{2 if 0 < size < 1 else 1}f}", unit)
        if size < 1000:
            return self.exact(value, unit)
        if size < 999_999.5 or unit == "count":
            return self._dress(value, f"{size:,.0f}", unit)
        scale, letter = (1e9, "B") if size >= 999_950_000 else (1e6, "M")
        return self._dress(value, f"{size / scale:,.{2 if size / scale < 9.995 else 1}f}{letter}", unit)

    def plain(self, value: float, unit: CellUnit) -> str:
        """For a number that someone chose: every digit of it, and no more."""
        return self._dress(value, f"{abs(value):,.10f}".rstrip("0").rstrip("."), unit)

    def signed(self, value: float | None, unit: CellUnit) -> str:
        return ("+" if value is not None and value > 0 else "") + self.short(value, unit)

    def _dress(self, value: float, digits: str, unit: CellUnit) -> str:
        sign = "-" if value < 0 and digits.strip("0.,") else ""
        prefix = currency_symbol(self.currency) if unit == "money" else ""
        return sign + prefix + digits + {"percent": "%", "points": " points"}.get(unit, "")


def was_or_were(label: str) -> str:
    return "were" if label.startswith("units") or label.endswith("s") else "was"


def listing(items: Iterable[str], conjunction: str = "and") -> str:
    """
    >>> listing(["North", "South", "East"])
    'North, South and East'
    """
    *others, last = list(items) or [""]
    separator = "; " if any(", " in item for item in others) else ", "
    return f"{separator.join(others)} {conjunction} {last}" if others else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
