"""The few numbers that a model may type into a query or code without making a figure up."""

import re
from dataclasses import dataclass

from analyst.errors import BadCall

# Units of scale and of time.
DIVISORS = {1, 2, 3, 4, 7, 10, 12, 24, 30, 30.4, 30.44, 52, 60, 100, 365, 365.25, 1_000, 3_600, 86_400, 1e6, 1e9}
CONVERSIONS = {7, 12, 24, 52, 60, 365, 365.25, 1_000, 3_600}
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")


class Typed(BadCall):
    """A call would hand the model's own figure or words back as if they were data."""

    def __init__(self, hint: str) -> None:
        super().__init__("It holds a figure or words that the model typed itself, which are not data.", hint)


@dataclass(frozen=True)
class Allowed:
    asked: frozenset[float]  # the numbers in the question

    def as_factor(self, number: float) -> bool:
        """For a percentage, or a rate that the question gave, such as a 5% commission."""
        rates = {round(rate, 9) for given in self.asked for rate in (given / 100, 1 + given / 100, 1 - given / 100)}
        return number in (1, 100) or number in rates

    def as_divisor(self, number: float) -> bool:
        return number in DIVISORS or number in self.asked


def numbers_in(text: str) -> list[float]:
    return [float(found.replace(",", "")) for found in _NUMBER.findall(text)]


def is_year(number: float) -> bool:
    return number.is_integer() and 1990 <= number <= 2100
