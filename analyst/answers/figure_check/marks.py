"""Split prose into sentences of marks: figures, members, periods, and words with their roles."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from analyst.answers.figure_check.dates import read_period
from analyst.answers.figure_check.figures import Figure, read_figure
from analyst.answers.figure_check.vocabulary import WORD, Phrase, bag, phrase, roles, roles_by_stem, stem
from analyst.semantic.calendar import Calendar
from analyst.semantic.periods import Period

LONGEST_NAME = 16  # words
_START = re.compile(r"[-+–]?[$£€¥₹\d]|(?<!\w)\.\d|[^\W_]|[~≈<>▲▼↑↓]|[.!?](?=\s|$)|[\n,;:()—–→]| - ")
PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_HEDGES = ("about", "over", "under")


@dataclass(frozen=True, eq=False)
class Mark:
    text: str
    start: int
    roles: frozenset[str] = frozenset()
    figure: Figure | None = None
    hedge: str = ""
    member: str = ""  # its key
    periods: tuple[Period, ...] = ()  # what it may mean
    ends: tuple["Mark", ...] = ()  # of "2023 to 2024", which may be one period or two

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def word(self) -> str:
        return self.text.casefold()

    @property
    def is_word(self) -> bool:
        return not (self.figure or self.member or self.periods) and self.text[0].isalpha()

    def has(self, *names: str) -> bool:
        return not self.roles.isdisjoint(names)


Sentence = list[Mark]


def member_key(name: str) -> str:
    """The same for "Bikes" and "bike"."""
    return " ".join(map(stem, phrase(name)))


@dataclass(frozen=True)
class Scanner:
    calendar: Calendar
    shown: Mapping[str, str]  # the members in the results, from each key or synonym to the key
    others: Mapping[Phrase, str]  # the data set's members, which count only when written with their capitals
    left_out: frozenset[str] = frozenset()  # the keys of those that a filter left out, which count however written

    def sentences(self, text: str) -> list[Sentence]:
        found: list[Sentence] = [[]]
        for mark in self._marks(text):
            if mark.text in ("!", "?", "\n") or (mark.text == "." and not _is_abbreviation(found[-1])):
                found.append([])
            elif mark.text != ".":
                _append(found[-1], mark, text)
        return [[_in_context(sentence, at) for at in range(len(sentence))] for sentence in found if sentence]

    def _marks(self, text: str) -> Iterator[Mark]:
        position = 0
        readers: tuple[Callable[[str, int], Mark | None], ...] = (self._member, self._period, _figure, _words)
        while found := _START.search(text, position):
            marks = [mark for read in readers if (mark := read(text, found.start()))]
            mark = max(marks, key=lambda mark: mark.end, default=Mark(found[0], found.start(), frozenset({"break"})))
            position = mark.end
            yield mark

    def _member(self, text: str, start: int) -> Mark | None:
        words = _words_from(text, start, LONGEST_NAME)
        for count in range(len(words), 0, -1):
            written = text[start : words[count - 1].end()]
            key = " ".join(stem(word[0]) for word in words[:count])
            is_common = count == 1 and (key in bag("neutral") or (written.casefold(),) in roles())
            is_in_number = re.match(r"[.,]\d|%", text[start + len(written) :]) and written[-1].isdigit()
            if is_in_number or (is_common and not (written[0].isupper() and key in self.shown)):
                continue
            if key in self.shown or key in self.left_out:
                return Mark(written, start, member=self.shown.get(key, key))
            if not written.islower() and (name := self.others.get(phrase(written))):
                return Mark(written, start, member=member_key(name))
        return None

    def _period(self, text: str, start: int) -> Mark | None:
        found = read_period(text, start, self.calendar)
        return Mark(text[start : found[1]], start, periods=found[0]) if found else None


def _figure(text: str, start: int) -> Mark | None:
    if ordinal := re.compile(r"\d+(?:st|nd|rd|th)\b").match(text, start):
        return Mark(ordinal[0], start)
    found = read_figure(text, start)
    return Mark(text[start : found[1]], start, figure=found[0]) if found else None


def _words(text: str, start: int) -> Mark | None:
    words = _words_from(text, start, 5)
    for count in range(len(words), 0, -1):
        written = text[start : words[count - 1].end()]
        if (found := roles().get(phrase(written))) and not re.search(r"[,.;:\n]", written):
            return Mark(written, start, found)
    return Mark(words[0][0], start, roles_by_stem().get(stem(words[0][0]), frozenset())) if words else None


def _in_context(sentence: Sentence, at: int) -> Mark:
    """Some words claim something only in certain company: "came third", "a low in May", "a positive swing"."""
    mark, before, after = sentence[at], sentence[max(0, at - 1) : at], sentence[at + 1 : at + 2]
    is_alone = all(m.has("link", "break", "more", "less") or m.word in ("place", "position", "spot") for m in after)
    has_article = any(m.word in ("a", "the", "its", "record") for m in before)
    if is_alone and mark.word in (*PLACES, "last") and any(m.member for m in sentence):
        return replace(mark, roles=frozenset({"least" if mark.word == "last" else "most"}))
    if mark.word in ("positive", "negative") and any(m.has("gap") or m.word in ("trend", "momentum") for m in after):
        return replace(mark, roles=frozenset({"up" if mark.word == "positive" else "down"}))
    if is_alone and has_article and mark.word in ("high", "low"):
        return replace(mark, roles=frozenset({"most" if mark.word == "high" else "least"}))
    return mark


def _words_from(text: str, start: int, count: int) -> list[re.Match[str]]:
    words = [word for word, _ in zip(WORD.finditer(text, start), range(count), strict=False)]
    return words if words and words[0].start() == start else []


def _is_abbreviation(sentence: Sentence) -> bool:
    return bool(sentence) and re.search(r"\b(?:vs|approx|oz|inc|ltd|co|e|g|i)$", sentence[-1].word) is not None


def _append(sentence: Sentence, mark: Mark, text: str) -> None:
    """Add a mark, joining a hedge to its figure and the two ends of a range."""
    while mark.figure and sentence and sentence[-1].has(*_HEDGES):
        hedge = sentence.pop()
        if hedge.word == "up to" and sentence and sentence[-1].is_word:  # "went up to $5M"
            sentence += [Mark("up", hedge.start, frozenset({"up"})), Mark("to", hedge.end - 2, frozenset({"link"}))]
            break
        mark = replace(mark, hedge=mark.hedge or next(name for name in _HEDGES if hedge.has(name)))
    if mark.periods and len(sentence) > 1 and sentence[-2].periods and _joins_a_range(sentence):
        first = sentence[-2]
        starts = {end: [one.start for one in first.periods if one.start <= end.start] for end in mark.periods}
        spans = [Period(max(days), end.end) for end, days in starts.items() if days]
        if spans:
            del sentence[-2:]
            mark = Mark(text[first.start : mark.end], first.start, periods=tuple(spans), ends=(first, mark))
    sentence.append(mark)


def _joins_a_range(sentence: Sentence) -> bool:
    before = [mark for mark in sentence[:-2] if mark.word != "the"]
    if sentence[-1].word == "and":
        return bool(before) and before[-1].word == "between"
    return sentence[-1].word in ("to", "through", "until", "–", "→")
