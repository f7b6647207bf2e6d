"""Hold a model to the question: find the members and periods that it names and that the queries leave out."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from analyst.answers.answer import Step
from analyst.planners.agent.asked import Asked, stems
from analyst.planners.builtin.sentence import Span
from analyst.semantic.period_text import parse_period
from analyst.semantic.period_text.cursor import Named
from analyst.semantic.periods import DAY, Period

_BOUND = re.compile(r"(?i)(>=|<=|>|<|=|between|and)\s*(?:cast\(|date |timestamp )?'(\d{4}-\d\d-\d\d)")
_EDGE_WORDS = {"before", "after", "until", "till", "since", "prior", "through", "by", "to"}
_TAKES_BACK = "forget(?: about)?|drop|remove|not(?: just| only)?|instead of|rather than|never mind"
_COMPARES = re.compile(r"against|compare|previous|year_earlier|growth\(|change\(|retention\(|churn\(|nrr\(")


def left_out(asked: Asked, steps: Sequence[Step]) -> list[str]:
    """The question's own words for each. The SQL that ran is looked at, so every kind of call is held alike."""
    used = _Used(asked, steps)
    dropped = [span for span in asked.spans if span.kind == "member" and not span.twin and not used.has_member(span)]
    dropped += [span for span in asked.spans if span.kind == "period" and not used.has_period(span)]
    return list(dict.fromkeys(span.text for span in dropped))


@dataclass(frozen=True)
class _Used:
    asked: Asked
    steps: Sequence[Step]

    def has_member(self, span: Span) -> bool:
        members = {member.casefold() for choice in span.value for member in choice.members}
        if not members.isdisjoint(self._cells) or any(f"'{name}'".replace("''", "'") in self._sql for name in members):
            return True
        if self.asked.earlier and re.search(
            rf"(?i)\b(?:{_TAKES_BACK}) (?:the )?{re.escape(span.text)}", self.asked.text
        ):
            return True
        # As in a search for part of a name, or a wider member that holds it.
        return stems(span.text) <= stems(" ".join([*re.findall(r"'([^']*)'", self._sql), self._readings]))

    def has_period(self, span: Span) -> bool:
        named: Named = span.value
        period, whole = named.period, self.asked.dataset.calendar().span
        is_given = period.code.casefold() in self._cells or f'"{period.code}"' in self._arguments
        if is_given or period.overlap(whole) == whole:
            return True
        if period.label.casefold() in self._readings or (not named.has_year and span.word in self._readings):
            return True
        if any(given.overlap(whole) == period.overlap(whole) for given in self._periods):  # "this year", 2026
            return True
        # "Against last year" names no days of its own.
        if named.unit and (len(self.asked.periods) > 1 or _COMPARES.search(self._arguments)):
            return True
        starts, ends = self._bounds(named)
        edges = {_key(period.start, named), _key(period.end + DAY, named)}
        if _key(period.start, named) in starts or (not named.unit and _key(period.end + DAY, named) in ends):
            return True
        if span.text.isdigit() and any(start.startswith(span.text) for start in starts):  # "Christmas Eve 2024"
            return True
        if not _EDGE_WORDS.isdisjoint(self.asked.text.casefold().split()) and edges & {*starts, *ends}:
            return True
        return any(self._is_in_free_sql(step, named) for step in self.steps if step.tier == "open")

    def _bounds(self, named: Named) -> tuple[set[str], set[str]]:
        """The first days of the periods in the SQL, and the days after their last."""
        starts, ends = set(), set()
        for sign, day in self._dates():
            if sign in (">=", ">", "=", "between"):
                starts.add(_key(day + DAY * (sign == ">"), named))
            if sign in ("<", "<=", "=", "and"):
                ends.add(_key(day + DAY * (sign != "<"), named))
        return starts, ends

    def _dates(self) -> Iterator[tuple[str, date]]:
        for sign, text in _BOUND.findall(self._sql):
            try:
                yield sign, min(date.fromisoformat(text), date.max - DAY)
            except ValueError:
                continue

    def _is_in_free_sql(self, step: Step, named: Named) -> bool:
        """By its parts, as in year(date) = 2024 and month(date) = 3, or counted back with an interval."""
        sql = " ".join(ran.text for ran in step.queries).casefold()
        if named.unit and "interval" in sql:
            return True
        has_year = not named.has_year or re.search(rf"(?<![\w-]){named.period.start.year}(?![\w-])", sql)
        is_years = (named.period.months or 1) % 12 == 0
        return (
            bool(has_year and (is_years or re.search("month|quarter", sql)))
            or f"'{named.period.code}".casefold() + "'" in sql
        )

    @cached_property
    def _sql(self) -> str:
        return "\n".join(ran.text for step in self.steps for ran in step.queries).casefold().replace("''", "'")

    @cached_property
    def _arguments(self) -> str:
        return json.dumps([step.call.arguments for step in self.steps], default=str)

    @cached_property
    def _periods(self) -> list[Period]:
        """Those given to the analyses, whose SQL also reads the history before them."""
        found = []
        for step in self.steps:
            with suppress(ValueError):
                found.append(parse_period(str(step.call.arguments.get("period")), self.asked.dataset.calendar()))
        return found

    @cached_property
    def _readings(self) -> str:
        return " ".join(step.finding.reading for step in self.steps if step.finding).casefold()

    @cached_property
    def _cells(self) -> set[str]:
        tables = [step.finding.tables[0] for step in self.steps if step.finding and step.finding.tables]
        return {
            str(cell).casefold()
            for table in tables
            for row in table.rows
            for cell in row
            if isinstance(cell, (str, int))
        }


def _key(day: date, named: Named) -> str:
    """A period with no year may take any from the conversation."""
    return day.isoformat()[0 if named.has_year else 5 :]
