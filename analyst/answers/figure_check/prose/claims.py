"""A claim is one mark in its sentence. The words around a figure say what it is: a level, a change or a baseline."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from analyst.answers.figure_check.prose.grammar import COMPARATIVES, RANKS, TRENDS, clause, is_object
from analyst.answers.figure_check.prose.marks import Mark, Sentence

MOST_COUNTED = 100  # "the top 100"
_EMPTY = ("a", "an", "the", "just", "only", "s")
_PREPOSITIONS = ("up", "down", "ahead", "behind", "above", "below")
_UNITS = ("unit", "units", "orders", "days", "year-over-year", "year over year", "revenue", "sales", "annual")


@dataclass(frozen=True, eq=False)
class Claim:
    sentence: Sentence
    at: int
    earlier: list[Sentence]
    siblings: dict[Mark, "Claim"] = field(repr=False)  # one for each mark, so that nothing is worked out twice

    @property
    def mark(self) -> Mark:
        return self.sentence[self.at]

    def beside(self, mark: Mark) -> "Claim":
        """Another mark of its sentence, as a claim."""
        return self.siblings[mark]

    @cached_property
    def figures(self) -> list["Claim"]:
        """Those of its sentence."""
        return [self.beside(mark) for mark in self.sentence if mark.figure]

    @cached_property
    def preceding(self) -> list[Mark]:
        """The marks before it in its sentence, nearest first, less those that say nothing."""
        marks = reversed(self.sentence[: self.at])
        return [mark for mark in marks if mark.word not in _EMPTY and not mark.is_adverb]

    @cached_property
    def following(self) -> list[Mark]:
        return self.sentence[self.at + 1 :]

    @cached_property
    def before(self) -> list[Mark]:
        """The marks that lead up to it in its clause, nearest first. "Canada: $6M" is one clause."""
        marks = self.sentence[: self.at][::-1]
        return clause(marks[1:] if marks and marks[0].text in ("(", ":") else marks)

    @cached_property
    def after(self) -> list[Mark]:
        return clause(self.following)

    def comes_after(self, *words: str) -> bool:
        return any(mark.word in words for mark in self.preceding[:1])

    def comes_before(self, *words: str) -> bool:
        return any(mark.word in words for mark in self.following[:1])

    def near(self, *roles: str) -> bool:
        """Whether a word of its clause has one of the roles."""
        return any(mark.has(*roles) for mark in (*self.before, *self.after))

    def says(self, *roles: str) -> bool:
        """Whether a word of its sentence has one of the roles."""
        return any(mark.has(*roles) for mark in self.sentence)

    def is_object(self, mark: Mark) -> bool:
        return is_object(mark, self.sentence)

    @property
    def is_denied(self) -> bool:
        return any(mark.has("not") for mark in self.before[:3])

    @cached_property
    def is_baseline(self) -> bool:
        """Whether it is what something else is set against, as in "up from $5M"."""
        is_earlier = self._starts_a_move or (self.near("earlier") and not self.comes_after("to"))
        return is_earlier or any(mark.has("baseline") for mark in self.preceding[:1])

    @property
    def is_an_end(self) -> bool:
        """Of a move "from $4M to $5M"."""
        follows_the_start = self.comes_after("to", "→") and any(m.form == self.mark.form for m in self.preceding[1:4:2])
        return self.comes_after("from") or self._starts_a_move or follows_the_start

    @property
    def _starts_a_move(self) -> bool:
        """As in "$4M → $5M" or "+25% ($4M to $5M)"."""
        restates_a_change = self.comes_after("(") and any(mark.figure for mark in self.preceding[1:2])
        return self.comes_before("→") or (restates_a_change and self.comes_before("to"))

    @cached_property
    def move(self) -> Mark | None:
        """The word that makes a figure the size of a change or a gap."""
        return self._move_before() or self._move_after()

    def _move_before(self) -> Mark | None:
        """As in "rose 5%", "a rise of 5%", "rose in 2024 by 5%" or "the gap between A and B was 5%"."""
        words = [mark for mark in self.preceding if not mark.member]
        if not words or words[0].has(*TRENDS):
            return words[0] if words else None
        if words[0].word == "of":
            return next((mark for mark in words[1:2] if mark.has(*TRENDS, "distance")), None)
        if words[0].word == "by":
            return next((mark for mark in words if mark.has(*TRENDS, *COMPARATIVES, "gap", "range")), None)
        if self.comes_after("is", "was", ":"):
            subject = takewhile(lambda mark: mark.word not in (",", ";", "is", "was", ":"), self.preceding[1:])
            noun = next((mark for mark in subject if mark.has("distance")), None)
            return None if any(other.move is noun for other in self.figures if other.at < self.at) else noun
        return None

    def _move_after(self) -> Mark | None:
        """As in "5% lower" or "a 5% rise", but not "rose to $5M up from $4M"."""
        word = next((mark for mark in self.following[:3] if mark.word not in _UNITS), None)
        is_a_noun = any(mark.word in ("a", "an") for mark in self.before[:1])
        if word is None or not (word.has("sizes", "distance") or (is_a_noun and word.has(*TRENDS))):
            return None
        may_open_a_clause = word.word.split()[0] in _PREPOSITIONS
        return None if may_open_a_clause and self.comes_after("to", "at", "from", "with", "of") else word

    @cached_property
    def direction(self) -> Mark | None:
        """The word that says which way a change went."""
        nearest_first = [*filter(None, [self.move]), *self.before, *self.after, *self.preceding]
        return next((mark for mark in nearest_first if mark.has(*TRENDS, *COMPARATIVES)), None)

    @cached_property
    def may_be_a_change(self) -> bool:
        """Whether an amount may be a difference. "Rose to $5M" and "up on 2024's $5M" name levels."""
        if self.move or (self.mark.figure and self.mark.figure.sign):
            return True
        if self.restated:
            return self.restated.may_be_a_change
        if self.is_baseline or self.comes_after("to", "→"):
            return False
        heading = next((sentence for sentence in reversed(self.earlier) if sentence[-1].text == ":"), [])
        if any(mark.has(*TRENDS, "gap") for mark in heading) or (self.says(*RANKS) and self.says(*TRENDS, "distance")):
            return True  # "Biggest gains: North, $5M"
        is_labelled = any(mark.is_name for mark in self.before[:2]) or self.comes_after("at", "reaching", "of")
        has_a_cue = any(
            mark.has(*TRENDS, *COMPARATIVES, "gap") and not mark.has(*RANKS) for mark in self.before + self.after
        )
        return has_a_cue and not is_labelled

    @cached_property
    def restated(self) -> "Claim | None":
        """The figure that it puts another way, as in "up 5% ($2M)" or "up 5%, or $2M"."""
        if not self.comes_after("(", "or"):
            return None
        last = next((figure for figure in reversed(self.figures) if figure.at < self.at), None)
        between = self.sentence[last.at + 1 : self.at] if last else []
        is_one_of_a_pair = any(mark.has("baseline") or mark.word in ("to", "→") for mark in self.following[:1])
        return None if is_one_of_a_pair or any(mark.is_name for mark in between) else last

    @property
    def counted_rows(self) -> int | None:
        """The 3, if it is the "three" of "the top three" or "the three largest"."""
        figure = self.mark.figure
        if not figure or figure.form != "plain" or figure.step != 1 or figure.value > MOST_COUNTED:
            return None
        is_led = self.at > 0 and self.sentence[self.at - 1].has("first_n")
        return int(figure.value) if is_led or any(mark.has(*RANKS) for mark in self.following[:1]) else None

    @cached_property
    def first_rows(self) -> int | None:
        """How many rows another figure of its sentence counts off."""
        return next(filter(None, (other.counted_rows for other in self.figures if other.at != self.at)), None)


def claims_of(sentences: list[Sentence]) -> Iterator[list[Claim]]:
    """For each sentence, its marks as claims."""
    for number, sentence in enumerate(sentences):
        claims: dict[Mark, Claim] = {}
        claims |= {mark: Claim(sentence, at, sentences[:number], claims) for at, mark in enumerate(sentence)}
        yield list(claims.values())
