"""A figure as it is written, and the values that it may honestly stand for."""

import re
from dataclasses import dataclass
from typing import Literal

from analyst.semantic.words import NUMBER_WORDS

Form = Literal["money", "percent", "points", "times", "plain"]

SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "mm": 1e6, "mn": 1e6, "million": 1e6, "hundred": 1e2, "dozen": 12.0}
SCALES |= {"b": 1e9, "bn": 1e9, "billion": 1e9, "trillion": 1e12}
SPELT: dict[str, int] = {word: number for word, number in NUMBER_WORDS.items() if number < 100}
_TENS = "|".join(word for word, number in SPELT.items() if number >= 20)
_ONES = "|".join(word for word, number in SPELT.items() if 0 < number < 10)
PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
MULTIPLES = {"halved": 0.5, "twice": 2, "double": 2, "doubled": 2, "doubling": 2}
MULTIPLES |= {"triple": 3, "tripled": 3, "quadrupled": 4}
SYMBOLS = {"dollar": "$", "usd": "$", "pound": "£", "gbp": "£", "euro": "€", "eur": "€"}
HALF = 0.500001  # and a little, for the noise in floats
LOOSEST = 0.1  # no rounding may move a figure by more than this share of it

_NUMBER = re.compile(
    rf"""(?P<sign>(?<![\w%])[-+–](?=\S))?(?P<symbol>(?:US|[AC])?[$£€¥₹]|(?:USD|GBP|EUR)\ ?)?\ ?(?P<inner>(?<=[$£€¥₹])-)?
    (?:(?P<digits>\d{{1,3}}(?:,\d{{3}})+(?!\d)(?:\.\d+)?|\d{{1,3}}(?:\ \d{{3}}){{2,}}(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)
        (?:e(?P<exponent>[-+]\d\d))?
      |(?P<words>(?:{_TENS})[- ](?:{_ONES})|{"|".join(SPELT)}
        |a(?=\ (?:hundred|thousand|million|billion|dozen)))(?=\b|fold))
    (?:[- ]?(?P<scale>{"|".join(SCALES)})\b)?
    (?:[- ]?(?P<unit>%\ ?points?\b|%|per\ ?cent(?:age[- ]points?)?\b|(?:points?|pts?|pp)\b|×|(?:x|times|fold)\b
        |(?:{"|".join(SYMBOLS)})s?\b))?""",
    re.IGNORECASE | re.VERBOSE,
)
_WORD = re.compile(r"[a-z]+\b(?!-)", re.IGNORECASE)
_FRACTION = re.compile(
    r"(?:(?P<count>a|one|two|three|four)[- ](?P<part>half|third|quarter|fifth|tenth)s?|(?<!first )(?<!second )half)\b"
    r"(?! (?:earlier|before|ago|later|a (?:mill|bill)))|(?P<some>\w+) (?:in|out of) (?:every )?(?P<of>\w+)\b(?![,.]\d)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Figure:
    value: float  # without its sign
    step: float  # the size of its last digit
    form: Form = "plain"
    sign: int = 0
    symbol: str = ""
    zeros: int = 0  # at its end, which may be there only to round it
    in_words: bool = False

    def stands_for(self, value: float, hedge: str = "") -> bool:
        """Whether rounding `value` can give it, or "over" or "under" it is fair to say.

        >>> figure, _ = read_figure("$9.1M", 0)
        >>> figure.stands_for(9_121_931), figure.stands_for(9_160_000), figure.stands_for(9_160_000, "over")
        (True, False, True)
        """
        gap = abs(value) - self.value
        is_long = self.value / self.step >= 1000
        step = self.step * 10**self.zeros if hedge or is_long else self.step
        loosest = abs(value) * (LOOSEST if hedge else LOOSEST / 2)
        if hedge in ("over", "under"):
            slack = self.step * HALF if is_long else 0  # "at most $922,460" for 922,460.30
            return -slack <= (gap if hedge == "over" else -gap) <= min(step, max(2 * loosest, self.step))
        is_fine = self.step <= 1 or self.value / self.step >= 5  # "3%" may stand for 3.4, but "$3M" not for $3.4M
        return abs(gap) <= min(step * HALF, max(loosest, self.step * HALF if is_fine else 0))


def read_figure(text: str, start: int) -> tuple[Figure, int] | None:
    """The figure that begins at `start`, and where it ends."""
    word = _WORD.match(text, start)
    if word and (multiple := MULTIPLES.get(word[0].lower())):
        return Figure(multiple, multiple / 4, "times", in_words=True), word.end()
    if (fraction := _FRACTION.match(text, start)) and (percent := _percent_of(fraction)):
        return Figure(percent, min(10, percent / 4), "percent", in_words=True), fraction.end()
    found = _NUMBER.match(text, start)
    if not found or len(found["digits"] or "") > 40:
        return None
    if (found["words"] or "").lower() in ("one", "zero") and not (found["scale"] or found["unit"]):
        return None
    return _figure(found), found.end()


def _percent_of(fraction: re.Match[str]) -> float | None:
    if fraction["some"]:
        some, whole = (SPELT.get(fraction[name].lower(), 0) for name in ("some", "of"))
        return 100 * some / whole if 0 < some < whole else None
    count = SPELT.get((fraction["count"] or "").lower(), 1)
    return 100 * count / PARTS[(fraction["part"] or "half").lower()]


def _figure(found: re.Match[str]) -> Figure:
    spelled = sum(SPELT.get(word, 1) for word in re.split("[- ]", (found["words"] or "").lower()))
    digits = re.sub("[, ]", "", found["digits"] or str(spelled))
    scale = SCALES.get((found["scale"] or "").lower(), 1) * 10 ** int(found["exponent"] or 0)
    unit, written = (found["unit"] or "").lower(), (found["symbol"] or "").strip().lower()
    symbol = SYMBOLS.get(written or unit.removesuffix("s"), written[-1:])
    forms: dict[Form, object] = {
        "money": symbol,
        "points": re.search("point|pt|pp", unit),
        "percent": unit.startswith(("%", "per")),
        "times": unit,
    }
    return Figure(
        value=float(digits) * scale,
        step=scale / 10 ** len(digits.partition(".")[2]),
        form=next((form for form, sign in forms.items() if sign), "plain"),
        sign={"+": 1, "": 0}.get(found["sign"] or found["inner"] or "", -1),
        symbol=symbol,
        zeros=0 if "." in digits else len(digits) - len(digits.rstrip("0") or "0"),
        in_words=bool(found["words"]),
    )
