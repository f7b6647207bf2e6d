"""A query's text as tokens, and a cursor that reads names, numbers and lists, and says where the text went wrong."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from analyst.errors import BadCall, Refused
from analyst.semantic.periods import GRAINS, Grain

T = TypeVar("T")

MAX_LENGTH = 4000
MAX_DEPTH = 12
KEYWORDS = frozenset(
    {"by", "where", "during", "against", "keep", "top", "bottom", "sort", "with", "within", "per", "every"}
    | {"and", "or", "not", "in", "has", "contains", "of", "else", "ascending", "descending"}
)
_TOKEN = re.compile(
    r"""\s*(?:(?P<day>\d{4}-\d\d-\d\d\b)
    |(?P<number>\d+(?:\.\d+)?(?:e[-+]?\d\d?)?(?![^\W\d]))
    |(?P<word>\w+)
    |(?P<text>'(?:[^']|'')*')
    |(?P<name>"(?:[^"]|"")*")
    |(?P<sign>>=|<=|!=|<>|==|\S))""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Token:
    kind: str  # day, number, word, text, name, sign, or end
    text: str  # without its quotes
    start: int

    @property
    def word(self) -> str:
        """What it matches: quoted text is never a word of the language."""
        return self.text.lower() if self.kind in ("word", "sign") else ""

    @property
    def is_name(self) -> bool:
        return self.kind == "name" or (self.kind == "word" and self.word not in KEYWORDS)


class Cursor:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise BadCall(f"A query may have at most {MAX_LENGTH:,} characters.")
        self.text, self.place, self.depth = text, 0, 0
        self.tokens = [*map(_token, _TOKEN.finditer(text.rstrip())), Token("end", "", len(text))]

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[min(self.place + ahead, len(self.tokens) - 1)]

    def advance(self) -> Token:
        token = self.peek()
        self.place += token.kind != "end"
        return token

    def at(self, *words: str) -> bool:
        return self.peek().word in words

    def take(self, *words: str) -> str:
        """The next token's word, if it is one of these. Otherwise empty, and the cursor stays."""
        return self.advance().word if self.at(*words) else ""

    def expect(self, word: str) -> None:
        if not self.take(word):
            raise self.expected(f"'{word}'")

    def expected(self, what: str, hint: str = "") -> BadCall:
        rest = self.text[self.peek().start :].strip()
        return BadCall(f"The query needs {what} at {repr(rest[:40]) if rest else 'its end'}.", hint)

    def grain(self) -> Grain:
        if (word := self.peek().word.removesuffix("s")) not in GRAINS:
            raise self.expected(f"one of {', '.join(GRAINS)}")
        self.advance()
        return next(grain for grain in GRAINS if grain == word)

    def name(self, what: str = "a dimension") -> str:
        if not self.peek().is_name:
            raise self.expected(what)
        return self.advance().text

    def member(self) -> str:
        if self.peek().kind not in ("text", "number"):
            raise self.expected("a member in single quotes")
        return self.advance().text

    def number(self) -> float:
        sign = -1 if self.take("-") else 1
        if self.peek().kind != "number" or not math.isfinite(value := sign * float(self.peek().text)):
            raise self.expected("a number")
        self.advance()
        return int(value) if value.is_integer() and abs(value) < 1e15 else value

    def number_within(self, low: int, high: int, is_whole: bool) -> float:
        if not low <= (value := self.number()) <= high or (is_whole and value != int(value)):
            raise BadCall(
                f"The query needs a {'whole ' if is_whole else ''}number from {low} to {high:,}, not {value}."
            )
        return value

    def day(self) -> date:
        try:
            return date.fromisoformat(self.peek().text)
        except ValueError:
            raise self.expected("a real date") from None
        finally:
            self.advance()

    def listed(self, item: Callable[[], T], separator: str = ",") -> tuple[T, ...]:
        found = [item()]
        while self.take(separator):
            found.append(item())
        return tuple(found)

    def after_brackets(self) -> str:
        """The word that follows the brackets which open here."""
        depth = 0
        for ahead, token in enumerate(self.tokens[self.place :]):
            depth += {"(": 1, ")": -1}.get(token.word, 0)
            if not depth:
                return self.peek(ahead + 1).word
        return ""

    @contextmanager
    def deeper(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Refused(f"A query may nest at most {MAX_DEPTH} deep.")
        yield
        self.depth -= 1

    @contextmanager
    def brackets(self) -> Iterator[None]:
        self.expect("(")
        with self.deeper():
            yield
        self.expect(")")


def quoted(text: str, mark: str = "'") -> str:
    return mark + text.replace(mark, mark * 2) + mark


def _token(found: re.Match[str]) -> Token:
    kind = found.lastgroup or "sign"
    text = found[kind]
    if kind == "sign" and text in ("'", '"'):
        raise BadCall(f"The query never closes the quote at {found.string[found.start(kind) :][:40]!r}.")
    if kind in ("text", "name"):
        text = text[1:-1].replace(text[0] * 2, text[0])
    return Token(kind, text, found.start(kind))
