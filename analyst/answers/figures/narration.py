"""The phrases from which findings about a query's figures are built."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from analyst.analysis.changes import is_level, percent_change
from analyst.analysis.coverage import Stop, partial_buckets, stops_affecting
from analyst.analysis.figures import Figures
from analyst.answers.columns import grain_of
from analyst.answers.reading import whole_span, wording_of
from analyst.datasets.dataset import Dataset
from analyst.datasets.namesakes import full_name, repeated_names
from analyst.engines.base import Record
from analyst.language.flat import filters_of
from analyst.language.functions import call
from analyst.language.measures import DATE, is_balance, metrics_in, ranks_or_picks
from analyst.language.phrases import dimension_label, member_text, when
from analyst.language.shapes import Subject
from analyst.language.tree import (
    Arithmetic,
    Condition,
    Dimension,
    Function,
    Has,
    Keep,
    Measure,
    Members,
    Name,
    Not,
    Shift,
    Time,
    all_of,
    conjuncts,
)
from analyst.semantic import query as flat
from analyst.semantic.formatting import CellUnit, Formatter, change_unit, listing, was_or_were
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import Period, day_label
from analyst.semantic.query import as_member

_WITH_ARTICLE = ("attach", "count", "days_between", "max", "mean", "median", "min", "percentile", "run_rate")


@dataclass(frozen=True)
class Premise:
    """What a question takes for granted, or the member that it is about."""

    assumes: str | None = None
    about: str | None = None


class Narrator:
    """Columns and keys go by their names in the result."""

    def __init__(self, figures: Figures, dataset: Dataset, premise: Premise) -> None:
        self.figures, self.dataset, self.premise, self.model = figures, dataset, premise, dataset.model
        self.shape, self.query, self.records = figures.shape, figures.shape.query, figures.records
        self.format, self.wording = Formatter(self.model.currency), wording_of(figures.shape, dataset)
        visible = self.wording.visible(list(self.shape.keys.values()))
        self.keys = [name for name, key in self.shape.keys.items() if key in visible]
        self.splits = [name for name, key in self.shape.keys.items() if not isinstance(key, Time)]
        self.grain, self.lead, self.ranking = self.shape.grain, self.shape.lead, self.shape.ranking
        self.tests = [stage.test for stage in self.query.then if isinstance(stage, Keep)]
        self.limit = self.ranking.limit if self.ranking else None
        self.within = [self.key_called(name) for name in self.ranking.within] if self.ranking else []
        self.is_selection = ranks_or_picks(self.query)
        self.is_descending = not self.ranking or bool(self.ranking.is_descending)
        self.counted, self._where = self.wording.counted(self.query.where)
        self._units: dict[str, CellUnit] = {}

    @cached_property
    def outline(self) -> flat.Query:
        """As much of the query as flat arguments can say, which is what caveats and suggestions go by."""
        metrics = [name for column in self.shape.columns.values() for name in metrics_in(column, self.model)]
        facts = (self.model.default_metric(read.fact) for read in self.figures.reads)
        return flat.Query.model_construct(
            metrics=tuple(dict.fromkeys(metrics or facts)),
            splits=tuple(key.name for key in self.shape.keys.values() if isinstance(key, Dimension)),
            grain=self.grain,
            filters=filters_of(self.query.where),
            period=self.query.period,
            compare=self.shape.subjects[0].shift,
        )

    @cached_property
    def asked(self) -> list[str]:
        """The columns that the question named."""
        return list(dict.fromkeys(self.shape.names[subject.measure] for subject in self.shape.subjects))

    @cached_property
    def incomplete(self) -> list[Period]:
        """The buckets of a series that must not be read as a fall."""
        if not self.grain:
            return []
        calendar = self.dataset.calendar()
        cutoffs = [stop.last_day for stop in self._stops]
        buckets = {calendar.containing(record[PERIOD], self.grain) for record in self.records} if cutoffs else set()
        return sorted({*partial_buckets(self.outline, self.dataset), *(b for b in buckets if b.end > min(cutoffs))})

    @cached_property
    def scope(self) -> str:
        """The conditions, less those that the rows name themselves."""
        # In what is bought with X, by product, it goes without saying that X is left out.
        held = [part.where for part in conjuncts(self.query.where) if isinstance(part, Has)]
        implied = [Not(part) for part in held if self._picks_rows(part)]
        parts = (part for part in conjuncts(self._where) if not (self._picks_rows(part) or part in implied))
        return self.wording.scope(all_of(*parts))

    @cached_property
    def when(self) -> str:
        """A balance is on a day, and a figure for all the data is since its start."""
        span, period = whole_span(self.shape, self.dataset), self.query.period
        if span is None or (period is None and self._has_own_days):
            return ""
        if not self.grain and (day := self.day_of_balance):
            return f" at the end of {day.label}" if day.months else f" on {day.label}"
        return when(period) if period else f" since {span.start:%B %Y}"

    @property
    def setting(self) -> str:
        return self.scope + self.when

    @property
    def among(self) -> str:
        """Says so where the rows are only some of the members, so that "highest" is not taken for highest of all."""
        picked = [part for part in conjuncts(self.query.where) if self._picks_rows(part)]
        return f"Among {listing(map(self.wording.subject, picked))}, " if picked else ""

    def key_called(self, name: str) -> str:
        """The column of a key that `within` names."""
        return PERIOD if name == self.grain else name

    def measure(self, column: str) -> Measure:
        return self.shape.columns[column]

    def function(self, column: str) -> str:
        measure = self.measure(column)
        return measure.name if isinstance(measure, Function) else ""

    def arguments(self, column: str) -> tuple[Any, ...]:
        """Of the function that makes a column or a key."""
        made_by = self.shape.keys.get(column) or self.measure(column)
        return made_by.arguments if isinstance(made_by, Function) else ()

    def column(self, function: str, *arguments: object) -> str | None:
        return self.shape.names.get(call(function, *arguments))

    def share_beside(self, column: str) -> str | None:
        shares = (name for name in self.shape.columns if self.function(name) == "share")
        return next((name for name in shares if self.arguments(name)[0] == self.measure(column)), None)

    def subject_of(self, column: str) -> Subject | None:
        """The comparison that a column is part of."""
        measure = self.measure(column)
        found = (
            one
            for one in self.shape.subjects
            if one.shift and measure in (one.measure, call("earlier", one.measure, one.shift))
        )
        if isinstance(measure, Function) and measure.name in ("change", "growth"):
            return next(found, Subject(*measure.arguments))  # it may itself be set against an earlier change
        return next(found, None)

    def label(self, column: str) -> str:
        return self.label_of(self.measure(column))

    def label_of(self, measure: Measure) -> str:
        return self.counted if self.counted and measure in self.query.columns else self.wording.label(measure)

    def noun_phrase(self, column: str) -> str:
        """Its label as the subject of a sentence: "revenue", but "the median revenue per order"."""
        takes_article = self.function(column) in _WITH_ARTICLE or self.unit(column) == DATE
        return ("the " if takes_article else "") + self.label(column)

    def unit(self, column: str) -> CellUnit:
        if column not in self._units:
            self._units[column] = self.shape.unit(self.measure(column))
        return self._units[column]

    def was(self, column: str) -> str:
        measure = self.measure(column)
        if isinstance(measure, Name) and measure.name in self.model.attributes:
            return "is"
        return "was" if isinstance(measure, (Function, Arithmetic)) else was_or_were(self.wording.label(measure))

    def extreme(self, column: str, descending: bool) -> str:
        """Such as "highest revenue", "most orders" or "latest first date"."""
        label, unit = self.label(column), self.unit(column)
        if unit == DATE:
            return f"{'latest' if descending else 'earliest'} {label}"
        if unit == "count" and self.was(column) == "were":
            return f"{'most' if descending else 'fewest'} {label}"
        return f"{'highest' if descending else 'lowest'} {label}"

    def short(self, record: Record, column: str) -> str:
        value = record[column]
        return day_label(value) if isinstance(value, date) else self.format.short(value, self.unit(column))

    def exact(self, record: Record, column: str) -> str:
        value = record[column]
        return day_label(value) if isinstance(value, date) else self.format.exact(value, self.unit(column))

    def amount(self, record: Record, column: str) -> str:
        """Such as "56 products", or "revenue of $1.2M"."""
        label, figure = self.label(column), self.short(record, column)
        is_count = self.was(column) == "were" or self.function(column) == "count"
        return f"{figure} {label.removeprefix('number of ')}" if is_count else f"{label} of {figure}"

    def name(self, record: Record, keys: list[str] | None = None) -> str:
        """A row in words, such as "Bikes in Q3 2023"."""
        keys = self.keys if keys is None else keys
        times = [key for key in keys if key not in self.splits]
        members = " / ".join(self._member(record, key) for key in keys if key not in times)
        if not times:
            return members
        bucket = self._member(record, PERIOD if PERIOD in times else times[0])
        return f"{members} in {bucket}" if members else bucket

    def at(self, record: Record) -> str:
        return f"{'on' if self.grain == 'day' else 'in'} {self.name(record)}"

    def named(self, records: Iterable[Record], column: str, keys: list[str] | None = None) -> str:
        return listing(f"{self.name(record, keys)} ({self.short(record, column)})" for record in records)

    def noun(self, count: int, keys: list[str] | None = None) -> str:
        """What the rows are: "territories", or "category and channel pairs"."""
        return self.wording.noun(
            (self.shape.keys[key] for key in (self.keys if keys is None else keys)), count, is_brief=True
        )

    def ranked(self, column: str, descending: bool = True, records: list[Record] | None = None) -> list[Record]:
        present = (record for record in (self.records if records is None else records) if record[column] is not None)
        return sorted(present, key=lambda record: record[column], reverse=descending)

    def sides(self, subject: Subject) -> tuple[str, str]:
        """The columns of a comparison's earlier and later figures."""
        return self.shape.names[call("earlier", subject.measure, subject.shift)], self.shape.names[subject.measure]

    def movement(self, record: Record, subject: Subject, dated: bool = False) -> str:
        """Such as "rose by $12.1M (+38.2%), from $31.6M in 2023 to $43.7M in 2024"."""
        was, now = self.sides(subject)
        before, after, earlier, later = record[was], record[now], self.short(record, was), self.short(record, now)
        if dated and isinstance(subject.shift, Period) and self.query.period:
            earlier, later = earlier + self.dated(subject.shift), later + self.dated(self.query.period)
        if before is None or after is None:
            return f"cannot be compared: it was {earlier}, and then {later}"
        if is_level(before, after):
            return f"did not change: {earlier}, and {later}"
        if self.function(now) == "rank":
            return f"went {'up' if after < before else 'down'} from {earlier} to {later}"
        unit = change_unit(self.unit(now))
        growth = None if unit == "points" else percent_change(before, after)
        size = self.format.short(abs(after - before), unit)
        size += "" if growth is None else f" ({self.format.signed(growth, 'percent')})"
        if after > before:
            return f"rose by {size}, from {earlier} to {later}"
        return f"fell by {size}, from {earlier} to {later}{self.caution(record) if dated or self.grain else ''}"

    def dated(self, period: Shift | None) -> str:
        """What follows a figure to say when it is for: " in 2024", or " (1 May to 29 May 2025)"."""
        if not isinstance(period, Period):
            return ""
        return f" ({period.label})" if " to " in period.label else when(period)

    def caution(self, record: Record) -> str:
        """The words that keep an incomplete period's figure from passing for a fall."""
        if self.grain and PERIOD in record:
            which, is_incomplete = f"that {self.noun(1, [PERIOD])}", not self.is_complete(record)
        else:
            which, is_incomplete = "the later period", bool(self.outline.compare and self._stops)
        return f", but the data for {which} is incomplete" if is_incomplete else ""

    def is_complete(self, record: Record) -> bool:
        """For a row of a series."""
        return record[PERIOD] not in self._incomplete_starts

    @cached_property
    def _incomplete_starts(self) -> set[date]:
        return {bucket.start for bucket in self.incomplete}

    @cached_property
    def _stops(self) -> tuple[Stop, ...]:
        return stops_affecting(self.outline, self.dataset) if self.figures.reads else ()

    @property
    def _has_own_days(self) -> bool:
        """Whether its figures say when they are for: by being dates, or by reading other days than the query's."""
        is_dated = any(read.period for read in self.figures.reads)
        return is_dated or self.unit(self.lead) == DATE

    @property
    def day_of_balance(self) -> Period | None:
        names, period = self.outline.metrics, self.query.period
        if not all(is_balance(name, self.model) for name in names) or self.function(self.lead) in (
            "per",
            "mean",
            "max",
            "min",
        ):
            return None
        metric = self.model.metrics[names[0]]
        span, parts = self.dataset.span(metric.fact), [self.model.metrics[name] for name in metric.ratio or names[:1]]
        days = (
            self.dataset.days(metric.fact)
            if any(part.balance for part in parts)
            else [min((period or span).end, span.end)]
        )
        last = max((day for day in days if day in (period or span)), default=None)
        return Period.containing(last, self.model.facts[metric.fact].resolution) if last else None

    def _picks_rows(self, condition: Condition) -> bool:
        return isinstance(condition, Members) and condition.dimension in self.shape.keys

    def _member(self, record: Record, name: str) -> str:
        key, member, told_by = self.shape.keys[name], as_member(record[name]), self.model.key_of(name)
        if grain := grain_of(key):
            label = self.dataset.calendar().containing(record[name], grain).label
            return label if isinstance(key, Time) else f"the {label} cohort"
        if isinstance(key, Function):
            unit = dimension_label(key.arguments[1], self.model) if key.name == "age" else name
            return f"{unit} {member}" if key.name in ("age", "abc") else member
        if told_by and told_by in record and member in repeated_names(self.dataset, name):
            return full_name(member, as_member(record[told_by]), self.model.dimensions[told_by].label)
        return member_text(member, dimension_label(name, self.model))
