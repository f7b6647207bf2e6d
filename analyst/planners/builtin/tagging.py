"""Tag a question's words. At each position the longest match wins: a phrase, a period, a member or a number."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from analyst.datasets.dataset import Dataset
from analyst.planners.builtin.lexicon import key_of, keys_of, lexicon, stem, stems
from analyst.planners.builtin.members import LONGEST_NAME, Choice, member_index, name_words
from analyst.planners.builtin.sentence import Number, Span, Tag
from analyst.planners.builtin.spelling import corrected, is_everyday
from analyst.planners.builtin.vocabulary import Vocabulary, is_as_written, may_hold, vocabulary
from analyst.planners.builtin.weekdays import with_weekday_ranges
from analyst.semantic.period_names import LAST
from analyst.semantic.period_text import read_period
from analyst.semantic.words import NUMBER_WORDS, TOKEN, plain

SCALES = {"k": 1e3, "thousand": 1e3, "grand": 1e3, "m": 1e6, "mm": 1e6, "mn": 1e6, "mil": 1e6, "million": 1e6}
SCALES |= {"b": 1e9, "bn": 1e9, "billion": 1e9, "hundred": 100, "": 1}
REPEATS = {"once": 1, "twice": 2}
COUNT_LEADS = ("than", "only", "just", "exactly", "least", "most", "over", "under", "top", "bottom")
STOPS = ".?!;:"
NAME_LEADS = ("", "in", "the", "of", "and", "or", "vs", "v", "non", "outside", "excluding", "except", "only", "about")
VERB_LEADS = ("", *STOPS, ",", "please", "kindly", "you", "just", "now", "then", "also")
OBJECT_STARTS = ("the", "its", "their", "our", "my", "how", "what", "which", "whether", "each", "last", "this")
WEAK_KINDS = ("filler", "aside", "verb", "topic", "beyond", "level")  # a familiar member's name wins over these


class Match(NamedTuple):
    end: int
    tag: Tag
    twin: Tag | None = None


def tag(question: str, dataset: Dataset) -> list[Span]:
    """Every word of the question is in exactly one span, but for a phrase that names two metrics."""
    tagger = Tagger(question, dataset)
    spans = tagger.spans()
    spans = tagger.spans() if tagger.mend_spelling() else spans
    for span in spans:
        if span.kind in ("filler", "unknown"):
            _complete_metric(span, spans, tagger.vocabulary)
        elif span.kind == "topic" and may_hold(dataset, span.value[0]):
            span.become(Tag("unknown"))
    for earlier, span, later in zip(spans, spans[1:], [*spans[2:], Span("stop")], strict=False):
        if _stands_for_data(earlier, span, later):
            span.kind = "unknown"
        elif earlier.kind == "topic" and key_of(span.text) in keys_of("after_a_department"):
            earlier.kind = "aside"
        elif earlier.kind == "member" and _leaves_out(span, tagger.words):
            span.kind = "exclude"
    for at, span in enumerate(spans):
        if span.kind == "unknown" and _only_places(span, spans[at + 1 :]):
            span.kind = "filler"
    return with_weekday_ranges(spans)


def _only_places(verb: Span, later: Sequence[Span]) -> bool:
    is_completed = any(
        span.kind == "versus" or (span.kind == "exclude" and span.says("aside", "out")) for span in later
    )
    return is_completed and (verb.word,) in keys_of("placing")


def _leaves_out(span: Span, words: Sequence[str]) -> bool:
    """As in "bikes aside" and "take bikes out"."""
    return span.says("aside") or (
        span.says("out") and not {"take", "taking", "took", "keep", "leave", "leaving"}.isdisjoint(words)
    )


def _stands_for_data(earlier: Span, span: Span, later: Span) -> bool:
    """A word that asks for nothing elsewhere does in "by manager", "with their email" and "the most reviews"."""
    if span.kind not in ("filler", "aside") or " " in span.text or span.says("one", "ones", "far", "-"):
        return False
    if earlier.kind == "count" or earlier.says("most", "fewest"):
        return span.is_plural
    if earlier.kind == "dimension" and earlier.is_plural and key_of(span.text) in keys_of("opinions"):
        return True
    is_listed = span.kind == "aside" and earlier.says("each", "for each", "which", "their", "its")
    return later.kind in ("link", "stop") and (is_listed or earlier.says("by", "per"))


def _complete_metric(word: Span, spans: list[Span], known: Vocabulary) -> None:
    """A metric's name may come apart, as "units received" does in "how many units did we receive?"."""
    forms = [word.text.lower() + ending for ending in ("", "d", "ed")]
    for span in spans:
        names = (
            [key_of(name) for form in forms for name in (f"{span.text} {form}", f"{form} {span.text}")]
            if span.kind == "metric"
            else []
        )
        if whole := next(
            (known.own[key] for key in names if key in known.own and known.own[key].kind == "metric"), None
        ):
            span.value, word.kind = whole.value, "filler"


class Tagger:
    def __init__(self, question: str, dataset: Dataset) -> None:
        self.dataset, self.calendar = dataset, dataset.calendar()
        self.vocabulary, self.index = vocabulary(dataset), member_index(dataset)
        self.text = plain(question)
        self.tokens = list(TOKEN.finditer(self.text))
        self.words = [token[0].lower() for token in self.tokens]
        self.parts = [name_words(word) for word in self.words]
        self.unknown: list[int] = []
        self.notes: dict[int, str] = {}

    def spans(self) -> list[Span]:
        found: list[Span] = []
        at, self.unknown = 0, []
        while at < len(self.words):
            end, meaning, twin = self._match(at, found)
            if meaning.kind == "unknown":
                self.unknown.append(at)
            note = " ".join(self.notes[n] for n in range(at, end) if n in self.notes)
            span = Span(meaning.kind, meaning.value, self._written(at, end), twin, note)
            first, *others = meaning.value.split() if meaning.kind == "metric" else [meaning.value]
            found.append(replace(span, value=first))
            for name in others:
                found += [Span("link", "and"), replace(span, value=name)]
            at = end
        return found

    def mend_spelling(self) -> bool:
        for at in self.unknown:
            word = self.words[at]
            mended = None if self._is_initial(at) else lexicon()["abbreviations"].get(word)
            if mended or (stem(word) not in self.vocabulary.words and (mended := corrected(word, self.dataset))):
                self.words[at], self.parts[at] = mended, [mended]
                self.notes[at] = f"“{self.tokens[at][0]}” is read as “{mended}”."
        return bool(self.notes)

    def _is_initial(self, at: int) -> bool:
        """Whether a lone letter may stand for a number or a name, as in "top n" and "the w region"."""
        if len(self.words[at]) > 1:
            return False
        earlier, later = self._phrase(at - 1), self._phrase(at + 1)
        is_led = self._word(at - 1) in LAST or (earlier is not None and earlier.tag.kind in ("link", "rank", "again"))
        is_label = later is not None and later.tag.kind == "dimension" and not self._word(at + 1).endswith("s")
        return is_led or is_label or self._written(at, at + 1).isupper() or not self._word(at + 1)[:1].isalnum()

    def _word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def _written(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start() : self.tokens[end - 1].end()]

    def _match(self, at: int, earlier: Sequence[Span]) -> Match:
        if self.words[at] == "+" and earlier and earlier[-1].kind == "number":
            return Match(at + 1, Tag("bound", ">="))
        if self.words[at] in ("up", "down") and any(
            starts_with([w], "phrasal") for w in self.words[max(0, at - 6) : at]
        ):
            return Match(at + 1, Tag("filler"))
        if self.words[at] == "trailing" and self._is_window(at + 1):
            return Match(at + 1, Tag("moving"))
        phrase, number = self._phrase(at), self._number(at)
        member = self._member(at, phrase, earlier)
        if phrase and member and phrase.end == member.end and phrase.tag.kind in ("dimension", "metric"):
            return phrase._replace(twin=member.tag) if phrase.tag.kind == "dimension" else phrase
        period = None if number and self._is_quantity(at, number, earlier) else self._period(at)
        if period and phrase and phrase.tag.kind in ("earlier", "yearend", "step") and phrase.end == period.end:
            period = None
        if number and phrase and phrase.end == number.end and not self._is_pronoun(at):
            phrase = None
        if matches := [match for match in (period, member, phrase, number) if match]:
            return max(matches, key=lambda match: match.end)
        return self._shortened_member(at) or Match(at + 1, self._sign(at))

    def _is_window(self, at: int) -> bool:
        """As in "3-month average", but not "12 months average order value"."""
        number = self._number(at)
        unit = number and self._phrase(number.end + (self._word(number.end) == "-"))
        following = self._phrase(unit.end) if unit and unit.tag.kind == "unit" else None
        return following is not None and following.tag.kind in ("average", "moving")

    def _is_pronoun(self, at: int) -> bool:
        """Whether "one" counts nothing, as in "which one" and "quick one"."""
        following = self._phrase(at + 1)
        is_counting = following is not None and following.tag.kind in ("metric", "dimension", "unit", "times", "bound")
        return self._word(at - 1) in ("which", "each", "the") or not (is_counting or self._word(at - 1) in COUNT_LEADS)

    def _sign(self, at: int) -> Tag:
        word = self.words[at]
        if word == ",":
            return Tag("link", "comma")
        if word[0] in STOPS or (word[0] == "-" and self.text[self.tokens[at].end() :][:1] in " -"):
            return Tag("stop")
        return Tag("filler" if word == "-" else "unknown")

    def _phrase(self, at: int) -> Match | None:
        if self._word(at) in ("", "-"):
            return None
        for end in range(min(len(self.words), at + self.vocabulary.longest + 2), at, -1):
            key = stems(self.words[at:end])
            if self.words[end - 1] != "-" and (found := self.vocabulary.get(key)):
                if not is_as_written(self.words[at:end], found) or (
                    found.kind == "sort" and self._word(at - 1) in ("per", "each")
                ):
                    continue
                if found.kind == "bound" and self._word(end) and self._number(end):  # "and over $3M"
                    continue
                if found.kind == "yearend" and self._word(end) in ("ending", "ended"):
                    continue
                if found.kind == "unit" and self.words[end - 1 : end + 2] == ["year", "to", "date"]:
                    continue
                is_opener = self._word(at - 1) in VERB_LEADS and self.words[at:end] == ["state"]
                if is_opener and self._word(end) in OBJECT_STARTS:
                    return Match(end, Tag("filler"))
                twin = self.vocabulary.twins.get(key) if found.kind == "metric" else None
                return Match(end, found, twin)
        return None

    def _period(self, at: int) -> Match | None:
        words = self.words
        is_comparing = any(word.startswith("compar") for word in words[:at]) and "from" not in words[at - 1 : at + 1]
        if is_comparing and "to" in words[at : at + 6] and "date" not in words[at : at + 6]:
            words = words[: words.index("to", at)]  # "compare Q3 to Q2" names two periods, and no range
        try:
            found = read_period(words, at, self.calendar)
        except ValueError as error:
            return Match(at + 1, Tag("impossible", str(error)))
        return Match(found.end, Tag("period", found)) if found else None

    def _number(self, at: int) -> Match | None:
        """$2.5 million, 750k, -5%, twenty five, twice."""
        if self.words[at : at + 3] == ["half", "a", "million"]:
            return Match(at + 3, Tag("number", Number(5e5)))
        if self.words[at] in REPEATS:
            return Match(at + 1, Tag("number", Number(REPEATS[self.words[at]], "times")))
        start = self.tokens[at].start()
        is_negative = (
            self.words[at] == "-"
            and self.text[start - 1 : start + 2].startswith(" -")
            and self.text[start + 1 : start + 2] != " "
        )
        at += is_negative
        is_money = self._word(at) in ("$", "£", "€")
        at += is_money
        found = re.fullmatch(r"([0-9][0-9,]{0,20}(?:\.[0-9]{1,10})?)([a-z]*)", self._word(at))
        if found and found[2] in SCALES:
            value = float(found[1].replace(",", "")) * SCALES[found[2]]
        elif self._word(at) in NUMBER_WORDS or (
            self._word(at) == "a" and self._word(at + 1) in ("million", "thousand")
        ):
            value = NUMBER_WORDS.get(self.words[at], 1)
        else:
            return None
        at += 1
        if self._word(at) and self._word(at) in SCALES:
            value, at = value * SCALES[self.words[at]], at + 1
        is_percent = self._word(at) in ("%", "percent", "pct")
        unit = "percent" if is_percent else "money" if is_money else ""
        return Match(at + is_percent, Tag("number", Number(-value if is_negative else value, unit)))

    def _is_quantity(self, at: int, number: Match, earlier: Sequence[Span]) -> bool:
        """Whether a number that could be a year is an amount: "over 2000 units", but not "sales over 2024"."""
        value = number.tag.value.value
        if self.calendar.span.start.year <= value <= self.calendar.span.end.year:
            return False
        following = self._phrase(number.end)
        is_bounded = following is not None and following.tag.kind == "bound"
        return is_bounded or (bool(earlier) and earlier[-1].kind in ("comparator", "rank"))

    def _member(self, at: int, phrase: Match | None, earlier: Sequence[Span]) -> Match | None:
        words: list[str] = []
        best = None
        for end in range(at + 1, min(len(self.words), at + 2 * LONGEST_NAME) + 1):
            if not self.parts[end - 1]:
                if not words or self.words[end - 1] in "?;:":
                    break
                continue
            words += self.parts[end - 1]
            whole = [c for c in self.index.whole(words) if self._is_meant(c, at, end, phrase, earlier)]
            partial = [c for c in self.index.partial(words) if self._is_telling(c, words)]
            if whole and (self._word(at - 1) == "in" or len(words) > 1 or self.index.is_familiar(whole[0])):
                partial = []
            if whole or partial:
                best = Match(end, Tag("member", tuple(self.index.in_order([*whole, *partial]))))
        return best

    def _is_meant(self, choice: Choice, at: int, end: int, phrase: Match | None, earlier: Sequence[Span]) -> bool:
        """Whether words that may have an everyday meaning too are here a member's name."""
        words, own_dimension = self.words[at:end], Tag("dimension", choice.dimension)
        is_titled = bool(earlier) and Tag(earlier[-1].kind, earlier[-1].value) == own_dimension
        is_labelled = (following := self._phrase(end)) is not None and following.tag == own_dimension
        if (is_titled or is_labelled) and not (phrase and phrase.tag.kind in ("link", "rank")):
            return is_titled or not words[0].isdigit()
        rival = phrase.tag if phrase and phrase.end == end else None
        if len(words) > 1:
            is_plain = all(stem(word) in self.vocabulary.words or stem(word) in self.index.familiar for word in words)
            return self.index.is_familiar(choice) or not (rival or (is_plain and self._written(at, end).islower()))
        if words[0].isdigit():
            return len(words[0]) > 4 and not (earlier and earlier[-1].kind == "comparator")
        return self._is_name(choice, at, rival)

    def _is_name(self, choice: Choice, at: int, rival: Tag | None) -> bool:
        """For a single word: "US" but not "show us", "Reading" but not "reading"."""
        word, written, is_familiar = self.words[at], self._written(at, at + 1), self.index.is_familiar(choice)
        if written.isupper() and len(written) > 1 and not self.text.isupper():
            return True
        if rival:
            is_object = self._word(at - 1) == "of" and not self._word(at + 1).isalnum()  # "what do they think of us?"
            is_placed = len(word) > 3 or (self._word(at - 1) in NAME_LEADS and not is_object)
            return is_familiar and (rival.kind == "dimension" or (rival.kind in WEAK_KINDS and is_placed))
        if is_everyday(word):
            is_exact = word.endswith("s") or word in map(str.lower, choice.members)
            return (is_familiar and is_exact) or (at > 0 and written.istitle())
        return len(word) > 1

    def _is_telling(self, choice: Choice, words: Sequence[str]) -> bool:
        """Whether part of a name is enough to mean those members, as "frames" and "water bottle" are."""
        tags = [self.vocabulary.get((stem(word),)) for word in words]
        rare = [word for word, tag in zip(words, tags, strict=True) if not (tag or is_everyday(word) or word.isdigit())]
        if any(tag and tag.kind == "link" for tag in (tags[0], tags[-1])):
            return False
        if not self.index.is_familiar(choice):
            is_distinct = any(stem(word) not in self.index.familiar for word in rare)
            return len(words) > 1 and (is_distinct or self._is_product(choice, words))
        if len(words) > 1:
            return not words[0].isdigit() and (bool(rare) or len(choice.members) > 1)
        names = [stems(name_words(member)) for member in choice.members]
        is_head = all(name[-1] == stem(words[0]) or name[1] == "and" for name in names)
        is_person = choice.dimension == self.vocabulary.roles.get("salesperson")
        return bool(rare) and len(words[0]) > 2 and (is_person or (is_head and self._is_product(choice, words)))

    def _is_product(self, choice: Choice, words: Sequence[str]) -> bool:
        product = self.vocabulary.roles.get("product")
        hierarchy = [product, *self.dataset.model.ancestors(product)] if product else []
        return choice.dimension in hierarchy and not self.index.whole(words[:1]) and not self.index.whole(words[1:])

    def _shortened_member(self, at: int) -> Match | None:
        """ "Road" in "road and mountain bikes" borrows the last word of the list's last name."""
        if self._word(at + 1) not in (",", "and", "or", "vs", "versus", "v", "&", "/") or not self.parts[at]:
            return None
        for head in range(at + 3, min(at + 9, len(self.words))):
            last, mine = self.parts[head - 1] + self.parts[head], self.parts[at] + self.parts[head]
            if len(last) > 1 and self.index.whole(last) and (choices := self.index.whole(mine)):
                return Match(at + 1, Tag("member", tuple(choices)))
            metric = self.vocabulary.get(stems(mine))
            if metric and metric.kind == "metric" and self.vocabulary.get(stems(last)):
                return Match(at + 1, metric)
        return None


def starts_with(words: Sequence[str], section: str, part: str = "") -> int:
    """The length of the longest phrase of a lexicon list that `words` begin with, or 0."""
    known = keys_of(section, part)
    return next((length for length in range(min(5, len(words)), 0, -1) if stems(words[:length]) in known), 0)
