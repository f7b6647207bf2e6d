"""A source table, and what its name and headers say that it holds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from analyst.datasets.files.headers import has_role, is_code, plain, rank, says, vocabulary
from analyst.datasets.files.sql import is_date, is_number
from analyst.datasets.related.words import SHORTEST_STEM, is_a, mentions, name_rank, stem_of, subject_of, words
from analyst.engines.base import Row

Run = Callable[[str], list[Row]]  # runs a SELECT that is written for DuckDB, wherever the tables are
SHARED_LETTERS = 4  # by which "ship date" is known to be the date of a shipment


@dataclass(frozen=True, eq=False)
class Table:
    name: str  # as links call it
    title: str  # as its owner does
    noun: str  # what one row is
    types: Mapping[str, str]
    sql: str  # how a query reaches it

    @property
    def subject(self) -> str | None:
        return subject_of(self.noun)

    @property
    def may_be_sales(self) -> bool:
        return not mentions("not_sales", self.noun)

    @cached_property
    def dates(self) -> list[str]:
        return [name for name, kind in self.types.items() if is_date(kind)]

    @cached_property
    def event_dates(self) -> list[str]:
        """The days on which its rows happened, and not those of a birth or of the last edit."""
        own = {word[:SHARED_LETTERS] for word in self.noun.split()}
        return [
            name
            for name in self.dates
            if not (says(name, "side_date") or is_a("record_dates", name)) or plain(name)[:SHARED_LETTERS] in own
        ]

    @cached_property
    def numbers(self) -> list[str]:
        return [name for name, kind in self.types.items() if is_number(kind) and not is_code(name)]

    @cached_property
    def amounts(self) -> list[str]:
        """Its money, prices and quantities."""
        return [name for name in self.numbers if says(name, "amount", "count")]

    @cached_property
    def has_takings(self) -> bool:
        return any(says(name, "takings") and not says(name, "not_takings", "rate") for name in self.numbers)

    def number(self, role: str) -> str | None:
        """The column whose header best fits a role of the vocabulary, such as "price"."""
        places = {name: rank(name, vocabulary()["numbers"][role]) for name in self.numbers}
        return min((name for name in places if places[name] is not None), key=lambda n: places[n] or 0, default=None)

    @cached_property
    def name_columns(self) -> tuple[str, ...]:
        """The column that names each row, or a first and a last name."""
        texts = [name for name, kind in self.types.items() if kind == "VARCHAR"]
        ranked = sorted((place, name) for name in texts if (place := name_rank(name, self.noun)) is not None)
        person = [next((name for name in texts if is_a(part, name)), "") for part in ("first_name", "last_name")]
        # Beside a first and a last name, a title is a job or a form of address.
        if all(person) and not (ranked and "name" in plain(ranked[0][1])):
            return tuple(person)
        roles = (
            name for name in texts if not is_code(name) and (has_role(name, "product") or has_role(name, "customer"))
        )
        key = next(iter(self.types))  # cc_name, after cc_code
        by_key = [name for name in texts if is_code(key) and plain(name) == f"{stem_of(key)} name"]
        by_role = [] if self.dates or self.subject else [*roles, *by_key][:1]
        is_member = self.subject in words()["members"]
        by_subject = [
            name for name in texts if is_member and not is_code(name) and subject_of(plain(name)) == self.subject
        ]
        return tuple(name for _, name in ranked[:1]) or tuple(by_role or by_subject[:1])

    def is_own_key(self, column: str) -> bool:
        """Whether a header says that the column tells this table's rows apart, and does not point to another."""
        stem = stem_of(column)
        if not stem or is_same_word(stem, self.noun):
            return True
        is_part_of_noun = self.noun.endswith(f" {stem}")
        if column == next(iter(self.types)) and stem == "".join(word[0] for word in self.noun.split()):
            return True
        if column == next(iter(self.types)) or (is_part_of_noun and not is_code(column)):
            return is_part_of_noun or is_like(stem, self.noun)
        return self.subject in words()["members"] and " " not in stem and is_like(stem, self.noun)


def is_same_word(one: str, other: str) -> bool:
    return one.replace(" ", "") == other.replace(" ", "")


def is_like(stem: str, noun: str) -> bool:
    """Whether a key may mean a table by another word, or by the start of its name. A job is no quote, though."""
    is_short_for = len(stem) >= SHORTEST_STEM and noun.rpartition(" ")[2].startswith(stem)
    return is_short_for or (subject_of(stem) not in (None, "deal") and subject_of(stem) == subject_of(noun))
