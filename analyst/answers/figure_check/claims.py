"""Work out which members, period and measure a figure or a word such as "rose" stands beside."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from analyst.answers.figure_check.grammar import (
    COMPARATIVES,
    DETERMINERS,
    TRENDS,
    Wanted,
    is_object,
    lists,
    until_break,
    until_stop,
)
from analyst.answers.figure_check.marks import Mark, Sentence
from analyst.answers.figure_check.vocabulary import stems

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
        return until_break(marks[1:] if marks and marks[0].text in ("(", ":") else marks)

    @cached_property
    def after(self) -> list[Mark]:
        return until_break(self.sentence[self.at + 1 :])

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
        return any(mark.has("baseline") for mark in self.preceding[:1]) or self.near("earlier") or self._starts_arrow

    @property
    def _starts_arrow(self) -> bool:
        return any(mark.text == "→" for mark in self.sentence[self.at + 1 : self.at + 2])

    @property
    def figures(self) -> list["Claim"]:
        """Those of its sentence."""
        return [Claim(self.sentence, at, self.earlier) for at, mark in enumerate(self.sentence) if mark.figure]

    @cached_property
    def baseline_periods(self) -> list[Mark]:
        """The 2023 of "up from $5M in 2023", where the sentence has one such figure."""
        bases = [figure._following(lambda mark: mark.periods) for figure in self.figures if figure.is_baseline]
        return [mark for mark in bases if mark and len(bases) == 1]

    @property
    def is_an_end(self) -> bool:
        """Of a move "from $4M to $5M"."""
        words = [mark.word for mark in self.preceding]
        follows_start = words[:1] in (["to"], ["→"]) and any(mark.figure for mark in self.preceding[1:4:2])
        return words[:1] == ["from"] or follows_start or self._starts_arrow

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
        has_article = any(mark.word in ("a", "an") for mark in self.before[:1])
        if following is None or not following.has("sizes", *(TRENDS if has_article else ())):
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
        form = self.mark.figure and self.mark.figure.form
        unlike = [one for one in self.figures if form and one.mark.figure and one.mark.figure.form != form]
        theirs = {mark.word for one in unlike for mark in one.after[:1]}  # the "margin" of "$5M (38% margin)"
        rest, *earlier = ([m for m in marks if m.word not in theirs] for marks in (self.sentence, *self.earlier))
        clauses = [self.after[:1], [*own, *self.after[:4]], *([mark] for mark in self.preceding), rest]
        for clause in (*clauses, *earlier[:1], *earlier[:0:-1]):
            yield stems(" ".join(mark.word for mark in clause if mark.is_word and mark.word != "ordered"))

    def bound(self, wanted: Wanted) -> Binding:
        """The members of one column, or the periods, that it stands beside."""
        if listed := self._in_step(wanted):
            return Binding((listed,))
        is_named = self.mark.has("most", "least") and any(map(wanted, (*self.before, *self.after)))
        if not is_named and (target := self._leads_to) and (binding := target.bound(wanted)).distance == 0:
            return binding
        if not is_named and (described := self._describes) and wanted(described):
            return Binding((described,))
        following = self._following(wanted)
        leading = next((mark for mark in self.before if wanted(mark) and not self.is_taken(mark)), None)
        if leading and not self.mark.figure and self.is_object(leading):
            leading = None
        if own := (following if following and (not leading or self._is_linked(following)) else leading):
            return self._with_company(own, wanted, 0)
        others = [mark for mark in self.preceding if wanted(mark) and not self._is_aside(mark)]
        free = [mark for mark in others if not self.is_taken(mark)]
        if free and self.is_object(free[0]) and not self._opens_bracket(free[0]):
            free = [mark for mark in free if not self.is_object(mark)]
        later_figures = (other for other in self.figures if other.at > self.at and self.mark.figure)
        theirs = [mark for other in later_figures for mark in other.before if mark.member]
        rest = (mark for mark in until_stop(self.sentence[self.at :]) if mark not in theirs)
        later = [m for m in rest if wanted(m) and not self.is_object(m) and not self.is_taken(m)]
        later = [] if self.mark.has(*COMPARATIVES) else later  # what is ahead or behind is named first
        last_resort = [mark for mark in others if not (mark.periods and self.mark.figure)]
        for mark in [*free, *(mark for mark in others if not self.is_object(mark)), *later, *last_resort][:1]:
            return self._with_company(mark, wanted, 1)
        subjects = [mark for sentence in self.earlier[::-1] for mark in sentence if wanted(mark)]
        return Binding(tuple(subjects[:1]), 2)

    def is_object(self, mark: Mark) -> bool:
        return is_object(mark, self.sentence)

    @property
    def _leads_to(self) -> "Claim | None":
        """For the "rose" of "rose to $5M in 2024", or the "peak" of "a peak of $5M in May", that figure."""
        at = next((at for at in range(self.at, len(self.sentence)) if self.sentence[at].figure), self.at)
        between = [mark.word for mark in self.sentence[self.at + 1 : at]]
        is_a_move = self.mark.has(*TRENDS) and between[-1:] == ["to"] and len(between) == len(self.after)
        is_an_extreme = self.mark.has("most", "least") and between in ([], ["of"], ["at"], [":"], ["was"], ["("])
        return Claim(self.sentence, at, self.earlier) if at > self.at and (is_a_move or is_an_extreme) else None

    @property
    def _describes(self) -> Mark | None:
        """For the "largest" of "Canada, the next largest", Canada."""
        start = self.at - len(self.before)
        is_apposed = start > 1 and self.sentence[start - 1].text == "," and self.sentence[start].word in DETERMINERS
        return self.sentence[start - 2] if is_apposed and self.mark.has("most", "least") else None

    def _is_aside(self, mark: Mark) -> bool:
        """As Bikes is in "Road-150 (Bikes) made $5M"."""
        opened = [at for at, m in enumerate(self.sentence) if m.text in ("(", ")") and m.start < mark.start][-1:]
        is_closed = any(m.text == ")" for m in self.sentence[: self.at] if m.start > mark.start)
        return is_closed and any(self.sentence[at].text == "(" and self.sentence[at - 1].member for at in opened)

    def _opens_bracket(self, mark: Mark) -> bool:
        """As in "Canada ($6M)" or "Canada, at $6M", where the figure is plainly Canada's."""
        between = [m.word for m in self.sentence if mark.start < m.start < self.mark.start]
        followed = any(m.word in ("followed by", "trailed by") for m in self.preceding)
        is_close = len(between) <= 4 and between != [",", "with"] and not {")", ";", "while", "and"} & {*between}
        if between == [",", "at"] and any(other.move for other in self.figures if other.mark.start < mark.start):
            return False  # "5% above Canada, at $6M"
        return bool(self.mark.figure) and not self.move and (followed or is_close)

    def _following(self, wanted: Wanted) -> Mark | None:
        rest = self.sentence[self.at + 1 :]
        if len(rest) > 2 and rest[0].text == "(" and wanted(rest[1]) and rest[2].text == ")":
            return rest[1]
        if self.mark.figure and [mark.word for mark in rest[:2]] == [",", "in"] and rest[2:] and wanted(rest[2]):
            return None if any(mark.figure for mark in until_stop(rest[3:])) else rest[2]
        is_fronted = [mark.word for mark in self.sentence[:1]] in (["at"], ["with"]) and self.at == 1
        is_fronted |= self.mark.has("most", "least") and not self.after and not any(map(wanted, self.before))
        if is_fronted and (subject := until_break(rest[len(self.after) + 1 :])[:1]) and wanted(subject[0]):
            return subject[0]  # "At $5M, Canada led", or "the runner-up, Canada"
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
        listed = next((run for run in lists(self.sentence, wanted) if mark in run), [mark])
        return Binding(tuple(m for m in listed if m is mark or not self.is_taken(m)), distance)

    def _in_step(self, wanted: Wanted) -> Mark | None:
        """English keeps names and their figures in the same order, however it joins them: "A beat B, $2 to $1"."""
        if not self.mark.figure:
            return None
        for figures in lists(self.sentence, lambda mark: mark.figure):
            for names in (*lists(self.sentence, wanted), [m for m in self.sentence if wanted(m) and m.member]):
                if self.mark in figures and len(names) == len(figures):
                    return names[figures.index(self.mark)]
        marks = self.sentence  # the 2023 of "+5% vs 2023" has no figure of its own
        bases = [c for a, b, c in zip(marks, marks[1:], marks[2:], strict=False) if a.figure and b.has("baseline")]
        names = [mark for mark in marks if wanted(mark) and mark not in bases]
        if len(names) < 2 or self.is_object(names[0]) or len(self._peers) != len(names):
            return None
        if names[0].periods and any(peer.is_an_end for peer in self._peers) and not self.says("range"):
            return None
        pairs = list(zip(self._peers, names, strict=True))
        if any(peer._tied_to(wanted) not in (None, name) for peer, name in pairs):
            return None
        return next((name for peer, name in pairs if peer.mark is self.mark), None)

    @cached_property
    def _peers(self) -> list["Claim"]:
        """The figures of its sentence that have its form, and are neither changes nor summaries."""
        form = self.mark.figure and self.mark.figure.form
        alike = [claim for claim in self.figures if claim.mark.figure and claim.mark.figure.form == form]
        is_a_move = any(claim.is_an_end and claim.preceding[0].word != "to" for claim in alike if claim.preceding)
        if is_a_move and not self.says("range"):
            return []
        return [one for one in alike if not (one.move or one.counted_rows or one._is_summary)]

    @property
    def _is_summary(self) -> bool:
        lead = list(takewhile(lambda mark: not (mark.figure or mark.member or mark.periods), self.preceding))
        is_by = any(mark.word == "by" for mark in lead[:1])
        return is_by or any(m.has("total", "mean", "rest", "gap", "combined") for m in (*lead, *self.after[:1]))

    def _tied_to(self, wanted: Wanted) -> Mark | None:
        """The name that it cannot be parted from, as in "Canada ($6M)" or "$6M for Canada"."""
        if (following := self._following(wanted)) and (self._is_linked(following) or not self.after):
            return following
        if any(mark.has("baseline") or mark.word == "to" for mark in self.sentence[self.at + 1 : self.at + 2]):
            return None  # "A beat B ($2 to $1)"
        return next((mark for mark in self.before[:2] if wanted(mark) and not self.is_taken(mark)), None)
