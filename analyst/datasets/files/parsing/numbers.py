"""Numbers as people write them. Everything here is SQL, so that a million cells take a moment."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from analyst.datasets.files.choices import DecimalMark, Question
from analyst.datasets.files.currency_signs import currency_pattern, written_currency
from analyst.datasets.files.parsing.census import Census
from analyst.datasets.files.sql import literal
from analyst.datasets.files.wording import cited

_LOOKALIKES = {"−–－": "-", "\u00a0\u202f\u2009'’": " ", "．": ".", "，": ","}
_FROM = "".join(_LOOKALIKES) + "０１２３４５６７８９"
_TO = "".join(plain * len(odd) for odd, plain in _LOOKALIKES.items()) + "0123456789"
_PIECES = r"pcs\.?|units?|ea|Stk\.?"
_MULTIPLES = {
    "[kK]|thousand|Tsd\\.?": 1e3,
    "[lL]akhs?": 1e5,
    "MM?|[mM]n|million|Mio\\.?": 1e6,
    "crores?": 1e7,
    "[bB]n|billion": 1e9,
}
_BARE = r"-?\d{1,30}(\.\d+)?(e0)?"
_EITHER = r"[1-9]\d{0,2}[.,]\d{3}"


def _digits(point: str, group: str) -> str:
    whole = rf"\d{{1,30}}|[1-9]\d{{0,2}}(?:(?:{group}\d{{2,3}}){{0,8}}{group}\d{{3}}|(?: \d{{3}}){{1,8}})"
    return rf"(?:(?:{whole})(?:{point}\d*)?|{point}\d+)(?:[eE][-+]?\d\d?)?"


_DIGITS = {"point": _digits(r"\.", ","), "comma": _digits(",", r"\.")}


def _written(digits: str) -> str:
    """With a sign, brackets, a currency, a percent sign, a multiple, a ledger's side or a unit around it."""
    currency, multiple = currency_pattern(), "|".join(_MULTIPLES)
    return literal(rf"(?:[-+( ]|{currency})*(?:{digits})(?: ?(?:{multiple}))?(?:[-)% ]|{currency}|{_PIECES}|[CD]R)*")


def _plain(cell: str) -> str:
    odd = f"regexp_matches({cell}, {literal(f'[{_FROM}]')})"
    return f"CASE WHEN {odd} THEN translate({cell}, {literal(_FROM)}, {literal(_TO)}) ELSE {cell} END"


def looks_like_number(cell: str) -> str:
    return f"regexp_full_match({_plain(cell)}, {_written('|'.join(_DIGITS.values()))})"


def as_number(cell: str, mark: DecimalMark, negative: str = "CR") -> str:
    """SQL for a cell's value, or NULL. `mark` decides only for a cell that reads both ways, such as 1,234."""
    point, group = ".," if mark == "point" else ",."
    # The two commonest spellings take a short way round, which is several times as fast.
    bare = _BARE if mark == "point" else r"-?\d{1,30}(\.\d+e0)?"
    usual = rf"-?[$£€]?([1-9]\d{{0,2}}([{group} ]\d{{3}}){{1,8}}|\d{{1,30}})([{point}]\d+)?( ?€)?"
    stripped = rf"replace(regexp_replace({cell}, '[^-\d{point}]', '', 'g'), ',', '.')"
    text = _plain(cell)
    return (
        f"CASE WHEN regexp_full_match({cell}, '{bare}') THEN {cell}::double"
        f" WHEN regexp_full_match({cell}, '{usual}') THEN {stripped}::double"
        f" WHEN regexp_full_match({cell}, '[$£€] *-|- *€') THEN 0"  # as the accounting format shows zero
        f" WHEN {cell} IS NOT NULL THEN {_size(text, mark)} * {_sign(text, negative)} * {_multiple(text)}"
        f" / CASE WHEN contains({cell}, '%') THEN 100 ELSE 1 END END"
    )


def _size(text: str, mark: DecimalMark) -> str:
    digits = rf"regexp_extract(regexp_replace({text}, '[A-Za-z]\.', ''), '[.,]?\d[\d., ]*([eE][-+]?\d+)?')"
    readings = {
        "point": f"replace(replace({digits}, ' ', ''), ',', '')",
        "comma": f"replace(replace(replace({digits}, ' ', ''), '.', ''), ',', '.')",
    }
    cases = (
        f"WHEN regexp_full_match({text}, {_written(_DIGITS[name])}) THEN {readings[name]}"
        for name in sorted(readings, key=lambda name: name != mark)
    )
    return f"try_cast(CASE {' '.join(cases)} END AS double)"


def _sign(text: str, negative: str) -> str:
    return rf"CASE WHEN regexp_matches({text}, '^\D*[-(]|[^,.]-\D*$|{negative}$') THEN -1 ELSE 1 END"


def _multiple(text: str) -> str:
    cases = (
        f"WHEN regexp_matches({text}, {literal(rf'[0-9] ?(?:{words})(?:[^[:alpha:]č]|$)')}) THEN {factor}"
        for words, factor in _MULTIPLES.items()
    )
    return f"CASE {' '.join(cases)} ELSE 1 END"


@dataclass(frozen=True)
class Spelling:
    """What a whole column shows of how its numbers are written."""

    marks: frozenset[DecimalMark]  # the decimal marks that some cell proves
    doubtful: str | None  # a cell that reads both ways
    currencies: frozenset[str]
    negative: str  # CR, or DR in a ledger, where most amounts are credits
    is_code: bool  # leading zeros, or more digits than any amount has
    is_percent: bool  # most cells have a percent sign
    is_bare: bool  # every cell is written as a program would write it


def spellings_of(census: Census, cells: Collection[str]) -> dict[str, Spelling]:
    point, comma = (f"regexp_full_match(cell, {_written(digits)})" for digits in _DIGITS.values())
    # Cells that differ only in their digits are spelled alike, which leaves a few dozen shapes to judge.
    shapes = f"""
        SELECT name, translate(text, '23456789', '11111111') AS shape, min(text) AS example, sum(cells) AS cells
        FROM {census.of(cells)} GROUP BY ALL"""
    found = census.connection.execute(rf"""
        SELECT name, bool_or({point} AND NOT {comma} AND NOT suffix(cell, 'e0')), bool_or({comma} AND NOT {point}),
            min(example) FILTER (regexp_full_match(cell, {_written(_EITHER)})),
            list(DISTINCT {written_currency("cell")}) FILTER ({point} OR {comma}),
            2 * sum(cells) FILTER (suffix(cell, 'CR')) > sum(cells),
            bool_or(regexp_full_match(cell, '0\d+|\d{{16,}}')),
            2 * sum(cells) FILTER (contains(cell, '%')) > sum(cells),
            bool_and(regexp_full_match(shape, '{_BARE}'))
        FROM (SELECT *, {_plain("shape")} AS cell FROM ({shapes})) GROUP BY name
    """).fetchall()
    spellings = {}
    for name, has_point, has_comma, doubtful, signs, is_ledger, *flags in found:
        currencies = frozenset(filter(None, signs or ()))
        proved: dict[DecimalMark, bool] = {"point": has_point, "comma": has_comma}
        marks = frozenset(mark for mark, is_proved in proved.items() if is_proved)
        if not marks and doubtful and "," in doubtful and currencies & {"USD", "GBP", "INR", "JPY"}:
            marks = frozenset({"point"})
        spellings[name] = Spelling(marks, doubtful, currencies, "DR" if is_ledger else "CR", *map(bool, flags))
    return {cell: spellings[cell] for cell in cells}


def decimal_mark(spelling: Spelling, fallback: DecimalMark | None, where: str) -> DecimalMark:
    if len(spelling.marks) == 1:
        return next(iter(spelling.marks))
    if fallback or not spelling.doubtful:
        return fallback or "point"
    whole, part = re.findall(r"\d+", spelling.doubtful)[:2]
    large, small = f"{whole}{part}", f"a little over {whole}"
    point, comma = (large, small) if "," in spelling.doubtful else (small, large)
    raise Question(
        f"In {where}, {cited(spelling.doubtful)} could be {large} or {small}: the file does not show whether its"
        " decimal mark is a point or a comma.",
        "decimal",
        {"point": f"A decimal point: it is {point}", "comma": f"A decimal comma: it is {comma}"},
    )
