"""Work out which members, period and measure a figure or a word such as "rose" stands beside."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from analyst.answers.figure_check.marks import Mark, Sentence
from analyst.answers.figure_check.vocabulary import stems

Wanted = Callable[[Mark], object]

TRENDS = ("up", "down", "better", "worse")
COMPARATIVES = ("more", "less")
_UNITS = ("unit", "units", "orders", "days", "year-over-year", "year over year", "revenue", "sales", "annual")
REACH = 6  # words after a figure in which its member or period may follow


@dataclass(frozen=True)
class Binding:
    marks: tuple[Mark, ...] = ()  # several where they are listed together
    distance: int = 0  # 0 in the same clause, 1 in the same sentence, 2 in an earlier one


@dataclass(frozen=True, eq=False)
class Claim:
    """One mark, in its sentence."""

    sentence: Sentence
    at: int
    earlier: list[Sentence] = field(default_factory=list)

    @property
    def mark(self) -> Mark:
        return self.sentence[self.at]

    @cached_property
    def before(self) -> list[Mark]:
        """The marks that lead up to it in its clause, nearest first."""
        marks = self.sentence[: self.at][::-1]
        return _until_break(marks[1:] if marks and marks[0].text in ("(", ":") else marks)

    @cached_property
    def after(self) -> list[Mark]:
        return _until_break(self.sentence[self.at + 1 :])

    @property
    def preceding(self) -> list[Mark]:
        """The marks before it in its sentence, nearest first, less those that say nothing."""
        marks = self.sentence[: self.at][::-1]
        return [m for m in marks if m.word not in ("a", "an", "the", "just", "only", "s") and m.word[-2:] != "ly"]

    def near(self, *roles: str) -> bool:
        return any(mark.has(*roles) for mark in (*self.before, *self.after))

    def says(self, *roles: str) -> bool:
        return any(mark.has(*roles) for mark in self.sentence)

    @property
    def is_baseline(self) -> bool:
        """Whether it is what something else is set against, as in "up from $5M"."""
        return any(mark.has("baseline") for mark in self.preceding[:1]) or self.near("earlier")

    @property
    def is_an_end(self) -> bool:
        """Of a move "from $4M to $5M"."""
        words = [mark.word for mark in self.preceding]
        return words[:1] == ["from"] or (words[:1] == ["to"] and any(mark.figure for mark in self.preceding[1:2]))

    @cached_property
    def move(self) -> Mark | None:
        """The word that makes a figure the size of a change, as in "rose by 5%" or "5% lower"."""
        words = [mark for mark in self.preceding if not mark.member][:3]
        if words and words[0].has("up", "down", "better", "worse"):
            return words[0]
        if words[1:] and words[0].word == "of" and words[1].has(*TRENDS):
            return words[1]
        if words and words[0].word == "by":
            return next((mark for mark in self.preceding if mark.has(*TRENDS, *COMPARATIVES)), None)
        following = next((mark for mark in self.sentence[self.at + 1 : self.at + 4] if mark.word not in _UNITS), None)
        if following is None or not following.has("sizes"):
            return None
        may_open_a_clause = following.word.split()[0] in ("up", "down", "ahead", "behind", "above", "below")
        return (
            None if may_open_a_clause and words and words[0].word in ("to", "at", "from", "with", "of") else following
        )

    @property
    def direction(self) -> Mark | None:
        """The word that says which way a change went."""
        marks = [*self.before, *self.after, *self.preceding]
        return self.move or next((mark for mark in marks if mark.has(*TRENDS, *COMPARATIVES)), None)

    @property
    def first_rows(self) -> int | None:
        """The 3 of "the top three"."""
        for at, mark in enumerate(self.sentence):
            if (count := Claim(self.sentence, at).counted_rows) and mark is not self.mark:
                return count
        return None

    @property
    def counted_rows(self) -> int | None:
        figure, around = self.mark.figure, self.sentence[max(0, self.at - 1) : self.at + 2]
        if not figure or figure.form != "plain" or figure.step != 1 or figure.value > 100:
            return None
        is_counted = any(m.has("first_n") for m in around if m.start < self.mark.start) or around[-1].has(
            "most", "least"
        )
        return int(figure.value) if is_counted else None

    def word_groups(self) -> Iterator[frozenset[str]]:
        """The stems around it, nearest clause first. Beyond its sentence, the opening one sets the subject."""
        own = [mark for mark in self.before if not self.is_taken(mark)]
        clauses = [self.after[:1], [*own, *self.after[:4]], *([mark] for mark in self.preceding), self.sentence]
        for clause in (*clauses, *self.earlier[:1], *self.earlier[:0:-1]):
            yield stems(" ".join(mark.word for mark in clause if mark.is_word))

    def bound(self, wanted: Wanted) -> Binding:
        """The members of one column, or the periods, that it stands beside."""
        if listed := self._in_step(wanted):
            return Binding((listed,))
        if (target := self._moves_to) and (binding := target.bound(wanted)).distance == 0:
            return binding
        following = self._following(wanted)
        leading = next((mark for mark in self.before if wanted(mark) and not self.is_taken(mark)), None)
        if leading and not self.mark.figure and self.is_object(leading):
            leading = None
        if own := (following if following and (not leading or self._is_linked(following)) else leading):
            return self._with_company(own, wanted, 0)
        others = [mark for mark in self.preceding if wanted(mark) and not self._is_aside(mark)]
        free = [mark for mark in others if not self.is_taken(mark)]
        if free and self.is_object(free[0]) and not self._opens_bracket(free[0]):
            free = [mark for mark in free if not self.is_object(mark)] or free
        figures = (
            Claim(self.sentence, at) for at in range(self.at + 1, len(self.sentence)) if self.sentence[at].figure
        )
        theirs = [mark for other in figures for mark in other.before if mark.member and self.mark.figure]
        rest = (mark for mark in _until_stop(self.sentence[self.at :]) if mark not in theirs)
        later = [m for m in rest if wanted(m) and not self.is_object(m) and not self.is_taken(m)]
        for mark in [*free, *(mark for mark in others if not self.is_object(mark)), *later, *others][:1]:
            return self._with_company(mark, wanted, 1)
        subjects = [mark for sentence in self.earlier[::-1] for mark in sentence if wanted(mark)]
        return Binding(tuple(subjects[:1]), 2)

    def is_object(self, mark: Mark) -> bool:
        """Whether something is set against it, as in "ahead of Canada" or "up from 2023"."""
        lead = [m for m in self.sentence if m.start < mark.start and m.word not in ("the", "of", "that", "those")]
        if len(lead) > 1 and lead[-1].word in ("in", "for") and lead[-2].has("baseline"):
            lead.pop()
        while len(lead) > 1 and lead[-1].word in ("and", ",") and lead[-2].member:
            lead = lead[:-2]
        if not lead or mark.ends:
            return False
        if lead[-1].word in ("from", "on", "over", "since"):
            return bool(mark.periods) and any(word.has(*TRENDS) for word in lead)
        if lead[-1].figure:
            return lead[-1].figure.form == "times"
        return lead[-1].has("baseline", *COMPARATIVES) or (lead[-1].word in ("led", "leads") and bool(mark.member))

    @property
    def _moves_to(self) -> "Claim | None":
        """For the "rose" of "rose to $5M in 2024", that figure."""
        at = self.at + len(self.after) + 1
        leads_on = self.mark.has(*TRENDS) and self.after and self.after[-1].word == "to" and at < len(self.sentence)
        return Claim(self.sentence, at, self.earlier) if leads_on and self.sentence[at].figure else None

    def _is_aside(self, mark: Mark) -> bool:
        """As Bikes is in "Road-150 (Bikes) made $5M"."""
        opened = [at for at, m in enumerate(self.sentence) if m.text in "()" and m.start < mark.start][-1:]
        is_closed = any(m.text == ")" for m in self.sentence[: self.at] if m.start > mark.start)
        return is_closed and any(self.sentence[at].text == "(" and self.sentence[at - 1].member for at in opened)

    def _opens_bracket(self, mark: Mark) -> bool:
        """As in "Canada ($6M)" or "Canada, at $6M", where the figure is plainly Canada's."""
        between = [m.word for m in self.sentence if mark.start < m.start < self.mark.start]
        followed = any(m.word in ("followed by", "trailed by") for m in self.preceding)
        return bool(self.mark.figure) and not self.move and (followed or between != [",", "with"])

    def _following(self, wanted: Wanted) -> Mark | None:
        rest = self.sentence[self.at + 1 :]
        if len(rest) > 2 and rest[0].text == "(" and wanted(rest[1]) and rest[2].text == ")":
            return rest[1]
        if self.mark.figure and [mark.word for mark in rest[:2]] == [",", "in"] and rest[2:] and wanted(rest[2]):
            return None if any(mark.figure for mark in _until_stop(rest[3:])) else rest[2]
        named = [mark for mark in self.after[:REACH] if mark.periods and wanted(mark)]
        if named and self.mark.has("most", "least"):  # "the best month of 2025 was May"
            return min(named, key=lambda mark: mark.periods[0].days)
        for position, mark in enumerate(self.after[:REACH]):
            if wanted(mark) and not self.is_object(mark):
                is_next_ones = [m.word for m in rest[position + 1 : position + 2]] == ["s"]
                return None if is_next_ones and any(m.figure for m in rest[position : position + 4]) else mark
        return None

    def _is_linked(self, mark: Mark) -> bool:
        between = [m.word for m in self.after if m.start < mark.start and m.word != "the"]
        return between in (["in"], ["for"], ["during"]) and bool(self.mark.figure)

    def is_taken(self, mark: Mark) -> bool:
        """Whether it belongs to another figure, which it follows."""
        others = (Claim(self.sentence, at) for at, m in enumerate(self.sentence) if m.figure and at != self.at)
        return any(other._owns(mark) for other in others if other.mark.start < mark.start)

    def _owns(self, mark: Mark) -> bool:
        if self.counted_rows:
            return False
        if mark.is_word:
            return mark in self.after[:2]
        rivals = [m for m in self.before if bool(m.member) == bool(mark.member) and (m.member or m.periods)]
        return self._following(lambda m: m is mark) is not None and (not rivals or self._is_linked(mark))

    def _with_company(self, mark: Mark, wanted: Wanted, distance: int) -> Binding:
        listed = next((run for run in _lists(self.sentence, wanted) if mark in run), [mark])
        return Binding(tuple(m for m in listed if m is mark or not self.is_taken(m)), distance)

    def _in_step(self, wanted: Wanted) -> Mark | None:
        """In "A and B made $1 and $2", the figures go with the members in turn."""
        for figures in _lists(self.sentence, lambda mark: mark.figure):
            for names in _lists(self.sentence, wanted):
                if self.mark in figures and len(names) == len(figures):
                    return names[figures.index(self.mark)]
        for at in range(max(0, self.at - 2), self.at + 1):  # "A beat B, $2 to $1"
            first, joint, second, *_ = *self.sentence[at:], None, None
            if first.figure and joint and second and second.figure and (joint.has("baseline") or joint.word == "to"):
                names = [mark for mark in self.sentence if wanted(mark)]
                is_a_move = joint.word == "to" and (any(m.periods for m in names) or Claim(self.sentence, at).is_an_end)
                if len(names) == 2 and names[1].start < first.start and self.mark in (first, second) and not is_a_move:
                    return sorted(names, key=self.is_object)[self.mark is second]
        return None


def _until_stop(marks: list[Mark]) -> list[Mark]:
    return list(takewhile(lambda mark: mark.text != ";", marks))


def _until_break(marks: list[Mark]) -> list[Mark]:
    end = next((at for at, mark in enumerate(marks) if mark.figure or mark.has("break")), len(marks))
    return marks[:end]


def _lists(sentence: Sentence, wanted: Wanted) -> list[list[Mark]]:
    """Runs such as "A, B and C"."""
    runs: list[list[Mark]] = [[]]
    for mark in sentence:
        if wanted(mark) or (runs[-1] and mark.word in (",", "and", "the", "plus")):
            runs[-1].append(mark)
        elif runs[-1]:
            runs.append([])
    found = []
    for run in runs:
        joint = max(
            (at for at, m in enumerate(run) if m.word in ("and", "plus") and any(map(wanted, run[at:]))), default=0
        )
        if joint:
            found.append([*filter(wanted, run[:joint]), next(filter(wanted, run[joint:]))])
    return found
