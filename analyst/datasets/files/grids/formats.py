"""What a sheet shows and its values do not: a currency or percent sign in a number format, a sum, a hidden row."""

import locale
import re
from collections import defaultdict
from dataclasses import dataclass, field

from babel.numbers import get_territory_currencies

from analyst.datasets.files.currency_signs import SHARED_SIGNS, currency_of
from analyst.datasets.files.grids.grid import PERCENT


@dataclass
class Looks:
    marks: defaultdict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))  # by column and line
    hidden: list[int] = field(default_factory=list)  # lines
    notes: list[str] = field(default_factory=list)


def format_mark(code: str) -> str | None:
    r"""The currency that a number format shows, or PERCENT.

    >>> [format_mark(code) for code in ('"£"#,##0', "[$$-1009]0.00", r"0\ \C\H\F", "0.0%", r"0\ _€", "[$-409]d-mmm")]
    ['GBP', 'CAD', 'CHF', '%', None, None]
    """
    if tagged := re.search(r"\[\$([^-\]]+)(?:-(\w+(?:-\w+)?))?", code):
        sign = tagged[1].strip()
        return _local_currency(sign, tagged[2] or "") or currency_of(sign) or sign.upper()
    shown = re.sub(r"\[[^\]]*\]|[_*].", "", code)  # colours, conditions and padding
    if "%" in re.sub(r'"[^"]*"|\\.', "", shown):
        return PERCENT
    words = re.split(r"[-+#0?,;()\s]+", re.sub(r'["\\]', "", shown))
    return next(filter(None, (currency_of(word.strip(".")) or currency_of(word) for word in words)), None)


def _local_currency(sign: str, tag: str) -> str | None:
    """Many countries have a dollar or a crown. `tag` is a Windows locale, by name or by its number in hex."""
    if sign not in SHARED_SIGNS:
        return None
    name = locale.windows_locale.get(int(tag, 16), "") if re.fullmatch("[0-9A-Fa-f]+", tag) else tag
    codes = get_territory_currencies(name[-2:])
    return next((code for code in codes if code in SHARED_SIGNS[sign].split()), None)
