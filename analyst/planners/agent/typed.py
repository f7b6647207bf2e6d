"""The few numbers and labels that a model may type into SQL or code without making a figure up."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from analyst.answers.figure_check.prose.vocabulary import bag, stems

# Units of scale and of time.
DIVISORS = {1, 2, 3, 4, 7, 10, 12, 24, 30, 30.4, 30.44, 52, 60, 100, 365, 365.25, 1_000, 3_600, 86_400, 1e6, 1e9}
CONVERSIONS = {7, 12, 24, 52, 60, 365, 365.25, 1_000, 3_600}
LABEL_WORDS = 7
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
_DATE = re.compile(r"(?:19|20)\d\d-[\dQ]\d(?:-\d\d)?(?:[ T][\d:]+)?")


@dataclass(frozen=True)
class Allowed:
    asked: frozenset[float]  # the numbers in the question
    words: frozenset[str]  # the stems of the question and of the data's own names
    tested: frozenset[float] = frozenset()  # the numbers in the conditions

    def and_tested(self, texts: Iterable[str]) -> "Allowed":
        texts = list(texts)
        tested = frozenset(number for text in texts for number in numbers_in(text))
        return replace(self, tested=tested, words=self.words | stems(" ".join(texts)))

    def as_factor(self, number: float) -> bool:
        """For a percentage, or a rate that the question gave, such as a 5% commission."""
        rates = {round(rate, 9) for given in self.asked for rate in (given / 100, 1 + given / 100, 1 - given / 100)}
        return number in (1, 100) or number in rates

    def as_divisor(self, number: float) -> bool:
        return number in DIVISORS or number in self.asked

    def as_label(self, text: str, is_band: bool = False) -> bool:
        """A name for a column or a row, such as "over 2000", as against a figure or a remark."""
        if len(text.split()) > LABEL_WORDS or "://" in text or stems(text) & bag("outside") - self.words:
            return False
        near = {edge * scale + step for edge in self.tested for scale in (1, 1e-3, 1e-6) for step in (-1, 0, 1)}
        is_small = is_band or not re.search(r"[$£€%]|\d ?(?:[mkb]|million)\b", text, re.IGNORECASE)
        numbers = numbers_in(_DATE.sub("", text))
        largest = 99 if "p" in text.lower() else 12  # p90, or a month's number
        return all(number in near or is_year(number) or (is_small and number <= largest) for number in numbers)


def numbers_in(text: str) -> list[float]:
    return [float(found.replace(",", "")) for found in _NUMBER.findall(text)]


def is_year(number: float) -> bool:
    return number.is_integer() and 1990 <= number <= 2100
