"""The pieces that prose is split into: figures, members, periods, and words with their roles."""

from dataclasses import dataclass
from functools import cached_property

from analyst.answers.figure_check.prose.figures import Figure, Form
from analyst.answers.figure_check.prose.vocabulary import phrase, stem
from analyst.semantic.periods import Period

PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}


@dataclass(frozen=True, eq=False)
class Mark:
    text: str
    start: int
    roles: frozenset[str] = frozenset()  # see words.yaml
    figure: Figure | None = None
    hedge: str = ""  # of its figure: about, over or under
    member: str = ""  # its key
    periods: tuple[Period, ...] = ()  # what it may mean
    ends: tuple["Mark", ...] = ()  # of "2023 to 2024", which may be one period or two

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @cached_property
    def word(self) -> str:
        return self.text.casefold()

    @property
    def is_name(self) -> bool:
        return bool(self.member or self.periods)

    @property
    def is_word(self) -> bool:
        return not (self.figure or self.is_name) and self.text[0].isalpha()

    @property
    def is_adverb(self) -> bool:
        return self.is_word and self.word.endswith("ly")

    @property
    def form(self) -> Form | None:
        return self.figure.form if self.figure else None

    @property
    def sign(self) -> int:
        """The one that is written before its figure."""
        return self.figure.sign if self.figure else 0

    def has(self, *roles: str) -> bool:
        return not self.roles.isdisjoint(roles)

    def direction(self, good: str = "up") -> int:
        """1 for a word that means more, -1 for less, or 0. `good` is the way that is better."""
        if self.has("better", "worse"):
            return 1 if self.has("better") == (good != "down") else -1
        return 1 if self.has("up", "more") else -1 if self.has("down", "less") else 0


Sentence = list[Mark]


def member_key(name: str) -> str:
    """The same for "Bikes" and "bike"."""
    return " ".join(map(stem, phrase(name)))
