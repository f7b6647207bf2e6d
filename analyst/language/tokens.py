"""A query's text as tokens, and a cursor over them that says where the text went wrong."""

import re
from dataclasses import dataclass

from analyst.errors import BadCall

MAX_LENGTH = 4000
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
        self.text, self.place = text, 0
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
