"""Split prose into sentences of marks."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice

from analyst.answers.figure_check.prose.dates import read_period
from analyst.answers.figure_check.prose.figures import read_figure
from analyst.answers.figure_check.prose.marks import PLACES, Mark, Sentence, member_key
from analyst.answers.figure_check.prose.vocabulary import WORD, Phrase, bag, phrase, roles, roles_by_stem, stem
from analyst.semantic.calendar import Calendar
from analyst.semantic.periods import Period

LONGEST_NAME, LONGEST_PHRASE = 16, 5  # words
_START = re.compile(r"[-+–]?[$£€¥₹\d]|(?<!\w)\.\d|[^\W_]|[~≈<>▲▼↑↓]|[.!?](?=\s|$)|[\n,;:()—–→]| - ")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)\b")
_HEDGES = ("about", "over", "under")


@dataclass(frozen=True)
class Scanner:
    calendar: Calendar
    shown: Mapping[str, str]  # the members in the results, from each key or synonym to the key
    others: Mapping[Phrase, str]  # the data set's members, which count only when written with their capitals
    left_out: frozenset[str] = frozenset()  # the keys of those that a filter left out, which count however written

    def sentences(self, text: str) -> list[Sentence]:
        found: list[Sentence] = [[]]
        for mark in self._pieces(text):
            if mark.text in ("!", "?", "\n") or (mark.text == "." and not _is_abbreviation(found[-1])):
                found.append([])
            elif mark.figure:
                _append_figure(found[-1], mark)
            elif mark.periods:
                _append_period(found[-1], mark, text)
            elif mark.text != ".":
                found[-1].append(mark)
        return [[_in_context(sentence, at) for at in range(len(sentence))] for sentence in found if sentence]

    def marks(self, text: str) -> list[Mark]:
        return [mark for sentence in self.sentences(text) for mark in sentence]

    def _pieces(self, text: str) -> Iterator[Mark]:
        """The longest reading at each place. What has none is punctuation."""
        position = 0
        while found := _START.search(text, position):
            readings = (read(text, found.start()) for read in (self._member, self._period, _figure, _words))
            punctuation = Mark(found[0], found.start(), frozenset({"break"}))
            mark = max(filter(None, readings), key=lambda mark: mark.end, default=punctuation)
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
    if ordinal := _ORDINAL.match(text, start):
        return Mark(ordinal[0], start)
    found = read_figure(text, start)
    return Mark(text[start : found[1]], start, figure=found[0]) if found else None


def _words(text: str, start: int) -> Mark | None:
    words = _words_from(text, start, LONGEST_PHRASE)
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
    words = list(islice(WORD.finditer(text, start), count))
    return words if words and words[0].start() == start else []


def _is_abbreviation(sentence: Sentence) -> bool:
    return bool(sentence) and re.search(r"\b(?:vs|approx|oz|inc|ltd|co|e|g|i)$", sentence[-1].word) is not None


def _append_figure(sentence: Sentence, mark: Mark) -> None:
    """A hedge, such as "just over", becomes part of its figure."""
    while sentence and sentence[-1].has(*_HEDGES):
        hedge = sentence.pop()
        if hedge.word == "up to" and sentence and sentence[-1].is_word:  # "went up to $5M"
            sentence += [Mark("up", hedge.start, frozenset({"up"})), Mark("to", hedge.end - 2, frozenset({"link"}))]
            break
        mark = replace(mark, hedge=mark.hedge or next(name for name in _HEDGES if hedge.has(name)))
    sentence.append(mark)


def _append_period(sentence: Sentence, mark: Mark, text: str) -> None:
    """The two ends of a range that runs forwards become one mark."""
    if len(sentence) > 1 and sentence[-2].periods and _joins_a_range(sentence):
        first = sentence[-2]
        starts = {end: [one.start for one in first.periods if one.start <= end.start] for end in mark.periods}
        if spans := tuple(Period(max(days), end.end) for end, days in starts.items() if days):
            del sentence[-2:]
            mark = Mark(text[first.start : mark.end], first.start, periods=spans, ends=(first, mark))
    sentence.append(mark)


def _joins_a_range(sentence: Sentence) -> bool:
    before = [mark for mark in sentence[:-2] if mark.word != "the"]
    if sentence[-1].word == "and":
        return bool(before) and before[-1].word == "between"
    return sentence[-1].word in ("to", "through", "until", "–", "→")
