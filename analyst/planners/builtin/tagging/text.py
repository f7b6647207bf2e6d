"""A question's words, as the matchers look at them."""

import re
from collections.abc import Mapping
from copy import copy
from typing import NamedTuple

from analyst.datasets.dataset import Dataset
from analyst.planners.builtin.sentence import Tag
from analyst.planners.builtin.words.members import member_index, name_words
from analyst.planners.builtin.words.vocabulary import vocabulary
from analyst.semantic.words import TOKEN, plain

STOPS = ".?!;:"
# "bestseller", "top5"
_RUN_TOGETHER = re.compile(r"\b(best(?=sell)|(?:top|bottom|last|past|next)(?=[0-9]{1,3}\b))", re.IGNORECASE)


class Match(NamedTuple):
    end: int  # the position of the first word after it
    tag: Tag
    twin: Tag | None = None

    def is_of(self, *kinds: str) -> bool:
        return self.tag.kind in kinds


class Text:
    def __init__(self, question: str, dataset: Dataset) -> None:
        self.dataset, self.calendar = dataset, dataset.calendar()
        self.vocabulary, self.index = vocabulary(dataset), member_index(dataset)
        self.asked = question
        self.question = _RUN_TOGETHER.sub(r"\1 ", plain(question))
        self.tokens = list(TOKEN.finditer(self.question))
        self.words = [token[0].lower() for token in self.tokens]
        self.name_words = [name_words(word) for word in self.words]
        self.notes: dict[int, str] = {}  # on the words that were mended, by position

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def written(self, start: int, end: int) -> str:
        return self.question[self.tokens[start].start() : self.tokens[end - 1].end()]

    def letters_around(self, at: int) -> tuple[str, str]:
        start, end = self.tokens[at].span()
        return self.question[start - 1 : start], self.question[end : end + 1]

    def mended(self, mends: Mapping[int, str]) -> "Text":
        """With other words at those positions."""
        other = copy(self)
        other.words = [mends.get(at, word) for at, word in enumerate(self.words)]
        other.name_words = [[mends[at]] if at in mends else words for at, words in enumerate(self.name_words)]
        other.notes = self.notes | {at: f"“{self.tokens[at][0]}” is read as “{word}”." for at, word in mends.items()}
        return other
