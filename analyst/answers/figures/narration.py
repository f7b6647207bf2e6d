"""The phrases from which findings about a Query's figures are built."""

from datetime import date
from functools import cached_property

from analyst.analysis.changes import is_level, percent_change
from analyst.analysis.coverage import Stop, partial_buckets, stops_affecting
from analyst.analysis.figures import Figures
from analyst.answers import reading
from analyst.answers.formatting import Formatter, listing, was_or_were
from analyst.datasets.dataset import Dataset
from analyst.datasets.namesakes import full_name, repeated_names
from analyst.engines.base import Record
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import Period
from analyst.semantic.query import as_member


class Narrator:
    def __init__(self, figures: Figures, dataset: Dataset) -> None:
        self.figures, self.dataset = figures, dataset
        self.query, self.model = figures.query, dataset.model
        self.format = Formatter(self.model.currency)
        self.keys = reading.visible_keys(self.query, self.model)

    @cached_property
    def records(self) -> list[Record]:
        return self.figures.result.records()

    @cached_property
    def incomplete(self) -> list[Period]:
        """The buckets of a series that must not be read as a fall."""
        query = self.query
        if not query.grain:
            return []
        calendar = self.dataset.calendar()
        cutoffs = [stop.last_day for stop in self._stops]
        buckets = {calendar.containing(record[PERIOD], query.grain) for record in self.records} if cutoffs else set()
        return sorted({*partial_buckets(query, self.dataset), *(b for b in buckets if b.end > min(cutoffs))})

    @property
    def scope(self) -> str:
        """The filters, less those that the rows name themselves."""
        filters = [item for item in self.query.filters if item.exclude or item.dimension not in self.query.splits]
        return reading.scope(filters, self.model)

    @property
    def setting(self) -> str:
        return self.scope + reading.when(self.query.period)

    @property
    def among(self) -> str:
        """Says so where the rows are only some of the members, so that "highest" is not taken for highest of all."""
        is_subset = any(item.dimension in self.query.splits and not item.exclude for item in self.query.filters)
        return " of these" if is_subset else ""

    def label(self, column: str) -> str:
        return reading.value_label(column, self.query, self.model)

    def was(self, column: str) -> str:
        return "was" if self.query.per else was_or_were(self.label(column))

    def short(self, record: Record, column: str) -> str:
        return self.format.short(record[column], reading.value_unit(column, self.model))

    def exact(self, record: Record, column: str) -> str:
        return self.format.exact(record[column], reading.value_unit(column, self.model))

    def name(self, record: Record, keys: list[str] | None = None) -> str:
        """A row in words, such as "Bikes in Q3 2023"."""
        keys = self.keys if keys is None else keys
        members = " / ".join(self._member(record, key) for key in keys if key != PERIOD)
        if PERIOD not in keys or not self.query.grain:
            return members
        bucket = self.dataset.calendar().containing(record[PERIOD], self.query.grain)
        return f"{members} in {bucket.label}" if members else bucket.label

    def at(self, record: Record) -> str:
        return f"{'on' if self.query.grain == 'day' else 'in'} {self.name(record)}"

    def named(self, records: list[Record], column: str, keys: list[str] | None = None) -> str:
        return listing(f"{self.name(record, keys)} ({self.short(record, column)})" for record in records)

    def noun(self, count: int, keys: list[str] | None = None) -> str:
        """What the rows are: "territories", or "category and channel pairs"."""
        keys = self.keys if keys is None else keys
        if len(keys) == 1:
            return reading.key_label(keys[0], self.query, self.model, plural=count != 1)
        labels = listing(reading.key_label(key, self.query, self.model) for key in keys)
        noun = f"{labels} {'pair' if len(keys) == 2 else 'combination'}"
        return noun if count == 1 else f"{noun}s"

    def ranked(self, column: str, descending: bool = True, records: list[Record] | None = None) -> list[Record]:
        present = (record for record in (self.records if records is None else records) if record[column] is not None)
        return sorted(present, key=lambda record: record[column], reverse=descending)

    def movement(self, record: Record, metric: str, dated: bool = False) -> str:
        """Such as "rose by $12.1M (+38.2%), from $31.6M in 2023 to $43.7M in 2024"."""
        before, after = record[f"{metric}_before"], record[metric]
        earlier, later = self.short(record, f"{metric}_before"), self.short(record, metric)
        if dated and isinstance(self.query.compare, Period) and self.query.period:
            earlier, later = f"{earlier} {_during(self.query.compare)}", f"{later} {_during(self.query.period)}"
        if before is None or after is None:
            return f"cannot be compared: it was {earlier}, and then {later}"
        if is_level(before, after):
            return f"did not change: {earlier}, and {later}"
        unit = reading.value_unit(f"{metric}_change", self.model)
        growth = None if unit == "points" else percent_change(before, after)
        size = self.format.short(abs(after - before), unit)
        size += "" if growth is None else f" ({self.format.signed(growth, 'percent')})"
        if after > before:
            return f"rose by {size}, from {earlier} to {later}"
        return f"fell by {size}, from {earlier} to {later}{self.caution(record) if dated or self.query.grain else ''}"

    def caution(self, record: Record) -> str:
        """The words that keep an incomplete period's figure from passing for a fall."""
        if self.query.grain and PERIOD in record:
            which, is_incomplete = f"that {self.noun(1, [PERIOD])}", not self.is_complete(record)
        else:
            which, is_incomplete = "the later period", bool(self.query.compare and self._stops)
        return f", but the data for {which} is incomplete" if is_incomplete else ""

    def is_complete(self, record: Record) -> bool:
        """For a row of a series."""
        return record[PERIOD] not in self._incomplete_starts

    @cached_property
    def _incomplete_starts(self) -> set[date]:
        return {bucket.start for bucket in self.incomplete}

    @cached_property
    def _stops(self) -> tuple[Stop, ...]:
        return stops_affecting(self.query, self.dataset)

    def _member(self, record: Record, key: str) -> str:
        member, told_by = as_member(record[key]), self.model.key_of(key)
        if told_by and told_by in record and member in repeated_names(self.dataset, key):
            return full_name(member, as_member(record[told_by]), self.model.dimensions[told_by].label)
        return reading.member_text(member, reading.dimension_label(key, self.model))


def _during(period: Period) -> str:
    return f"({period.label})" if " to " in period.label else reading.when(period).strip()
