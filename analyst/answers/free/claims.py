"""A typed claim about a result: a value, the top few, a comparison, a share or a trend.

A claim only points at a column and rows. Its figures, and which way they run, are worked out here.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Literal, get_args

from pydantic import ConfigDict, Field

from analyst.answers.free.charts import column_named, figures_of, labels_of
from analyst.answers.free.tables import figure_text, row_name
from analyst.answers.tables import Column, Table
from analyst.engines.base import Row
from analyst.errors import BadCall, nearest
from analyst.semantic.formatting import CellUnit, Formatter, capitalised, change_unit, listing, was_or_were
from analyst.semantic.query import Arguments, Names, as_member

Kind = Literal["summary", "value", "top", "bottom", "compare", "share", "trend"]
KINDS: tuple[Kind, ...] = get_args(Kind)
MOST_NAMED = 5


class Claim(Arguments):
    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)

    result: str = ""  # by default the latest
    kind: Kind = "summary"  # the result's own words
    column: str = ""  # by default its first figure
    rows: Names = ()  # by their members or periods
    n: int = Field(1, ge=1)


def sentence_for(
    claim: Claim, table: Table, currency: str | None, sums: Collection[str] = (), incomplete: Collection[str] = ()
) -> str:
    """`sums` are the columns that add up, and `incomplete` the periods that the data covers in part."""
    figures = figures_of(table)
    if not figures or table.row_units:
        raise BadCall("That result has no column of figures.", "Use the kind summary.")
    column = column_named(table, claim.column) if claim.column else figures[0]
    if column not in figures:
        raise BadCall(f"{column.name} holds no figures.", f"Use {listing((other.name for other in figures), 'or')}.")
    if table.is_cut and claim.kind in ("top", "bottom", "share", "trend"):
        raise BadCall("That result was cut at the row limit.", "Aggregate it further.")
    if claim.kind == "share" and column.name not in sums:
        raise BadCall(f"{column.name} does not add up, so it has no shares.")
    writer = _Writer(table, column, Formatter(currency), frozenset(incomplete))
    kinds: dict[Kind, Callable[[Claim], str]] = {
        "top": writer.ranking,
        "bottom": writer.ranking,
        "compare": writer.comparison,
        "share": writer.share,
        "trend": writer.trend,
    }
    return capitalised(kinds.get(claim.kind, writer.values)(claim))


@dataclass(frozen=True)
class _Writer:
    table: Table
    column: Column
    formatter: Formatter
    incomplete: frozenset[str]

    def values(self, claim: Claim) -> str:
        rows = self._named(claim) or self.table.rows
        if len(rows) > MOST_NAMED:
            raise BadCall(f"A value claim names at most {MOST_NAMED} rows.")
        return f"{self._subject} {listing(map(self._figure_for, rows))}."

    def ranking(self, claim: Claim) -> str:
        rows = sorted(self._filled, key=self._value, reverse=claim.kind == "top")
        if len(rows) < 2 or not labels_of(self.table):
            raise BadCall("A ranking needs two or more named rows.")
        last = self._value(rows[min(claim.n, MOST_NAMED, len(rows)) - 1])
        kept = rows[: max(place for place, row in enumerate(rows, 1) if self._value(row) == last)]  # with its ties
        named = [self._figure_for(row) for row in kept[:MOST_NAMED]]
        named += [f"the same for {len(kept) - MOST_NAMED:,} more"] if len(kept) > MOST_NAMED else []
        end = "highest" if claim.kind == "top" else "lowest"
        return f"of these {len(rows):,}, the {end} {self._subject} {listing(named)}."

    def comparison(self, claim: Claim) -> str:
        rows = self._named(claim) or self._filled
        if len(rows) != 2:
            raise BadCall("A comparison names two rows.")
        one, other = rows
        gap = self._value(one) - self._value(other)
        if not gap:
            return self.values(claim)
        size = self._gap(self._value(other), gap)
        side = "above" if gap > 0 else "below"
        return f"{self._subject} {self._figure_for(one)}, {size} {side} the {self._figure_for(other)}."

    def share(self, claim: Claim) -> str:
        rows, every = self._named(claim), list(map(self._value, self._filled))
        if not 0 < len(rows) <= MOST_NAMED or min(every) < 0 or not sum(every):
            raise BadCall(f"A share names 1 to {MOST_NAMED} rows, of a column with no negative values.")
        part = self.formatter.short(100 * sum(map(self._value, rows)) / sum(every), "percent")
        names = listing(row_name(self.table, row) for row in rows)
        return f"{names} made up {part} of the {self._label} of these {len(every):,} rows."

    def trend(self, claim: Claim) -> str:
        periods = [self.table.names.index(label.name) for label in labels_of(self.table) if label.unit == "period"]
        rows = [row for row in self._filled if all(self._is_called(row, name) for name in claim.rows)]
        rows = [
            row for row in rows if periods and row[periods[0]] is not None and row[periods[0]] not in self.incomplete
        ]
        if len(rows) < 2 or len({row[periods[0]] for row in rows}) < len(rows):
            raise BadCall("A trend needs one row for each of two or more whole periods.", "Name its member in rows.")
        first, *_, last = rows = sorted(rows, key=lambda row: row[periods[0]])
        gap = self._value(last) - self._value(first)
        move = f"{'rose' if gap > 0 else 'fell'} by {self._gap(self._value(first), gap)}," if gap else "went"
        ends = (("high", max(rows, key=self._value)), ("low", min(rows, key=self._value)))
        turns = [f"a {end} of {self._figure_for(row)}" for end, row in ends if row not in (first, last)]
        by_way_of = f", with {listing(turns)}" if turns else ""
        return f"{self._label} {move} from {self._figure_for(first)} to {self._figure_for(last)}{by_way_of}."

    @property
    def _label(self) -> str:
        label = self.column.label
        return label[:1].lower() + label[1:] if label[1:2].islower() else label

    @property
    def _subject(self) -> str:
        return f"{self._label} {was_or_were(self._label)}"

    @property
    def _unit(self) -> CellUnit:
        return self.table.unit(self.column, 0)

    @property
    def _filled(self) -> list[Row]:
        position = self.table.names.index(self.column.name)
        return [row for row in self.table.rows if row[position] is not None]

    def _value(self, row: Row) -> float:
        return float(row[self.table.names.index(self.column.name)])

    def _figure_for(self, row: Row) -> str:
        figure = figure_text(row[self.table.names.index(self.column.name)], self._unit, self.formatter)
        name = row_name(self.table, row)
        is_part = any(cell in self.incomplete for cell in row)
        return f"{figure} for {'part of ' * is_part}{name}" if name else figure

    def _gap(self, base: float, gap: float) -> str:
        size = figure_text(abs(gap), change_unit(self._unit), self.formatter)
        is_amount = base > 0 and self._unit not in ("percent", "points") and not self.column.is_change
        return f"{size} ({self.formatter.short(100 * abs(gap) / base, 'percent')})" if is_amount else size

    def _is_called(self, row: Row, name: str) -> bool:
        cells = [as_member(row[self.table.names.index(label.name)]) for label in labels_of(self.table)]
        known = {cell.casefold() for cell in cells}
        return name.casefold() in known or {*name.casefold().split(" / ")} <= known

    def _named(self, claim: Claim) -> list[Row]:
        found: list[Row] = []
        for name in dict.fromkeys(claim.rows):
            rows = [row for row in self._filled if self._is_called(row, name)]
            if len(rows) != 1:
                close = nearest(name, (row_name(self.table, row) for row in rows or self._filled))
                raise BadCall(
                    f"{name!r} names {len(rows)} rows with a figure.", f"Name one, such as {'; '.join(close)}."
                )
            found += [row for row in rows if not any(row is other for other in found)]
        return found
