"""A question as tagged spans. Each step of the planner marks the spans that it uses, so none can be dropped unseen."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from analyst.errors import AnalystError

NEEDS_SQL = "Add a model's key, or write it yourself in the query language or SQL."
_MODIFIERS = ("member", "period", "number", "distinct", "total", "unknown")


class NotUnderstood(AnalystError):
    status = "not_understood"


class Tag(NamedTuple):
    kind: str
    value: Any = ""


class Number(NamedTuple):
    value: float
    unit: str = ""  # money or percent, where the question says so


@dataclass(eq=False)
class Span:
    """`kind` is a class of the lexicon's `words`, or one of these.

    metric, dimension, fact, tool, verb    `value` is its name
    member     its Choices, until `choose_members` makes one of them a Filter
    period     a Named
    number     a Number
    topic      what the data lacks, and what it would need
    subject    the raw table that holds it
    either     two metrics that it may mean
    link, stop, filler, aside, unknown, impossible (a period), edge (past either end)
    """

    kind: str
    value: Any = ""
    text: str = ""  # as the question wrote it
    twin: Tag | None = None  # its other meaning, as "customers" is both a split and a count
    note: str = ""  # how an uncertain word was read
    before: tuple[str, ...] = ()  # the links since the span before
    asks: str = ""  # of a plan: for its own figure, the attainment or the outlook
    is_used: bool = False

    @property
    def word(self) -> str:
        return self.text.lower()

    @property
    def dimension(self) -> str:
        """The one that it names, or a member's likeliest."""
        if self.kind != "member":
            return str(self.value)
        return str((self.value[0] if isinstance(self.value, tuple) else self.value).dimension)

    @property
    def may_be_member(self) -> bool:
        return self.kind == "member" or (self.twin is not None and self.twin.kind == "member")

    def is_a(self, kind: str, *values: Any) -> bool:
        return self.kind == kind and self.value in values

    def says(self, *words: str) -> bool:
        return self.word in words

    def is_bare(self, *kinds: str) -> bool:
        """Whether it is of those kinds, with no link before it."""
        return self.kind in kinds and not self.before

    @property
    def is_plural(self) -> bool:
        text = self.word.split(" of ")[0].split(" for ")[0]
        return text.endswith(("people", "men")) or (text.endswith("s") and not text.endswith(("'s", "ss", "us")))

    def follows(self, *links: str) -> bool:
        return any(link in self.before for link in links)

    @property
    def is_attached(self) -> bool:
        """Whether nothing but an article parts it from the span before."""
        return all(link in ("the", "we", "a") for link in self.before)

    def become(self, tag: Tag) -> None:
        self.kind, self.value, self.twin = tag.kind, tag.value, None


class Sentence:
    def __init__(self, spans: Iterable[Span]) -> None:
        """Links are folded into the spans that they lead to."""
        self.spans: list[Span] = []
        self.links: list[str] = []
        self.small_words: set[str] = set()  # the links and fillers, as written
        folded = 0
        for span in spans:
            if span.kind in ("link", "filler"):
                self.small_words.add(span.word)
            if span.kind in ("link", "stop"):
                self.links.append(span.value or "stop")
            elif span.kind not in ("filler", "aside"):
                span.before, folded = tuple(self.links[folded:]), len(self.links)
                self.spans.append(span)

    def every(self, kind: str, *values: Any) -> list[Span]:
        """The spans of a kind, used or not."""
        return [span for span in self.spans if span.kind == kind and (not values or span.value in values)]

    def of(self, *kinds: str) -> list[Span]:
        return [span for span in self.spans if span.kind in kinds]

    @property
    def keys(self) -> list[Span]:
        """The nouns that could name the rows of an answer."""
        return self.of("dimension", "unit")

    def free(self, kind: str, *values: Any) -> list[Span]:
        return [span for span in self.every(kind, *values) if not span.is_used]

    def take(self, kind: str, *values: Any) -> list[Span]:
        found = self.free(kind, *values)
        self.use(*found)
        return found

    def has(self, *kinds: str) -> bool:
        return has_any(self.spans, *kinds)

    def says(self, *words: str) -> bool:
        return not self.small_words.isdisjoint(words) or any(span.says(*words) for span in self.spans)

    def use(self, *spans: Span) -> None:
        for span in spans:
            span.is_used = True

    def insert(self, span: Span, after: Span | None = None) -> None:
        self.spans.insert(self.spans.index(after) + 1 if after else 0, span)

    def remove(self, span: Span, link: str = "") -> None:
        """Take out a span whose meaning another now holds. The next span inherits its links."""
        following = self.next(span)
        following.before = (*span.before, *filter(None, [link]), *following.before)
        self.spans.remove(span)

    def leading(self, span: Span) -> list[Span]:
        """The spans before it, nearest first."""
        return [] if span.kind == "edge" else self.spans[: self.spans.index(span)][::-1]

    def trailing(self, span: Span) -> list[Span]:
        return [] if span.kind == "edge" else self.spans[self.spans.index(span) + 1 :]

    def steps(self, start: Span, end: Span) -> list[Span]:
        """The spans after `start`, up to and including `end`."""
        return self.spans[self.spans.index(start) + 1 : self.spans.index(end) + 1]

    def previous(self, span: Span, *skipped: str) -> Span:
        return next((other for other in self.leading(span) if other.kind not in skipped), Span("edge"))

    def next(self, span: Span, *skipped: str) -> Span:
        return next((other for other in self.trailing(span) if other.kind not in skipped), Span("edge"))

    def comes_after(self, span: Span, *kinds: str) -> bool:
        """Whether it directly follows a span of those kinds."""
        return self.previous(span).kind in kinds and not span.before

    def phrase_start(self, span: Span) -> Span:
        """The first of the words that describe a noun: "US" in "each US state"."""
        while not span.before and (earlier := self.previous(span)).kind in _MODIFIERS:
            span = earlier
        return span

    def is_led_by(self, span: Span, *links: str) -> bool:
        """Whether one of those links leads into a noun's phrase."""
        return self.phrase_start(span).follows(*links)

    def cues(self, span: Span) -> tuple[str, ...]:
        """The links that lead into a noun's phrase."""
        return self.phrase_start(span).before

    @property
    def leftovers(self) -> list[Span]:
        return [span for span in self.spans if not span.is_used]


def has_any(spans: Iterable[Span], *kinds: str) -> bool:
    return any(span.kind in kinds for span in spans)
