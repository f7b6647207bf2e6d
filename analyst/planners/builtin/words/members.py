"""Find a data set's members by their names, their other names, or a telling part of a name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from analyst.datasets.dataset import Dataset, per_dataset
from analyst.planners.builtin.words.lexicon import lexicon, phrases, stem
from analyst.semantic.query import WEEKDAY, WEEKDAYS
from analyst.semantic.words import plain

FEW = 60  # members that a reader would know by heart
MANY = 1000  # beyond this, only whole names are matched
LONGEST_NAME = 12
_WORD = re.compile(r"[^\W_]+")


class Choice(NamedTuple):
    """One reading of a name."""

    dimension: str
    members: tuple[str, ...]
    is_partial: bool = False


def name_words(text: str) -> list[str]:
    """
    >>> name_words("Men's Bib-Shorts & Co.")
    ['men', 'bib', 'shorts', 'and', 'co']
    """
    return _WORD.findall(plain(text).lower().replace("'s", "").replace("'", "").replace("&", " and "))


def _key(words: Iterable[str]) -> str:
    return " ".join(map(stem, words))


class MemberIndex:
    def __init__(self, dataset: Dataset) -> None:
        model = dataset.model
        members = {name: dataset.members(name) for name, part in model.dimensions.items() if not part.hidden}
        self.sizes = {WEEKDAY: len(WEEKDAYS)} | {name: len(names) for name, names in members.items()}
        self._long_lists: dict[str, dict[str, tuple[str, ...]]] = {}
        self._whole: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self._parts: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self.words: set[str] = set()  # of the names in the shorter lists
        self.familiar: set[str] = set()  # of the names that a reader would know by heart
        for dimension, names in members.items():
            add = self._add if len(names) <= MANY else self._add_whole_names
            add(dimension, names, model.dimensions[dimension].member_synonyms)
        if WEEKDAY not in members:
            self._add(WEEKDAY, WEEKDAYS, {"Saturday": ("weekend",), "Sunday": ("weekend",)})

    def _add(self, dimension: str, members: Sequence[str], synonyms: dict[str, tuple[str, ...]]) -> None:
        other_names = lexicon()["members"]
        for member in members:
            others = (*synonyms.get(member, ()), *(phrases(other_names[member]) if member in other_names else ()))
            words = [stem(word) for word in name_words(member)]
            for key in {" ".join(words), "".join(words), *(_key(name_words(name)) for name in others)}:
                self._whole[key][dimension].append(member)
            for key in {" ".join(part) for cut in range(1, len(words)) for part in (words[:cut], words[cut:])}:
                self._parts[key][dimension].append(member)
            self.words.update(words)
            if len(members) <= FEW:
                self.familiar.update(words)

    def _add_whole_names(self, dimension: str, members: Sequence[str], synonyms: dict[str, tuple[str, ...]]) -> None:
        known = self._long_lists[dimension] = {}
        for member in members:
            for key in {" ".join(name_words(name)) for name in (member, *synonyms.get(member, ()))}:
                known[key] = (*known.get(key, ()), member)

    @cached_property
    def rare_words(self) -> set[str]:
        """Those of the names in the long lists."""
        return {word for known in self._long_lists.values() for name in known for word in name.split()}

    def knows(self, words: Sequence[str]) -> bool:
        """Whether `whole` or `partial` would find anything. Most words are no name, and this is quicker to say so."""
        key, exact = _key(words), " ".join(words)
        return key in self._whole or key in self._parts or any(exact in known for known in self._long_lists.values())

    def whole(self, words: Sequence[str]) -> list[Choice]:
        """The members of that name, in the shortest list first."""
        exact = " ".join(words)
        found = [Choice(name, tuple(members)) for name, members in self._whole.get(_key(words), {}).items()]
        found += [Choice(name, known[exact]) for name, known in self._long_lists.items() if exact in known]
        return self.in_order(found)

    def partial(self, words: Sequence[str]) -> list[Choice]:
        """The members whose names begin or end so."""
        found = self._parts.get(_key(words), {})
        return self.in_order(Choice(name, tuple(members), is_partial=True) for name, members in found.items())

    def in_order(self, choices: Iterable[Choice]) -> list[Choice]:
        return sorted(choices, key=lambda choice: self.sizes[choice.dimension])

    def is_familiar(self, choice: Choice) -> bool:
        return self.sizes[choice.dimension] <= FEW

    def mentions(self, word: str) -> bool:
        """Whether any member's name has the word in it."""
        return stem(word) in self.words or word in self.rare_words


@per_dataset
def member_index(dataset: Dataset) -> MemberIndex:
    return MemberIndex(dataset)
