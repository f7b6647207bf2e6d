"""Why a figure changed, in words. They say where and by how much, and claim no cause that the figures do not show."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from analyst.analysis.changes import percent_change
from analyst.analysis.records import Record
from analyst.analysis.why.bridges import LOST, NEW, Bridge
from analyst.analysis.why.contrast import Contrast, Side
from analyst.analysis.why.dimensions import is_principal
from analyst.analysis.why.explanation import Explanation
from analyst.analysis.why.framing import SIGNS, Move
from analyst.analysis.why.slices import Slice
from analyst.answers.caveats import stop_note
from analyst.answers.reading import scope
from analyst.datasets.dataset import Dataset
from analyst.language.phrases import dimension_label, member_text, period_text, when
from analyst.semantic.formatting import CellUnit, Formatter, capitalised, change_unit, listing, was_or_were
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import day_label
from analyst.semantic.query import BLANK

MINOR_STEP = 0.05  # of a bridge's largest


def slice_name(item: Slice, model: SemanticModel, labelled: bool = True) -> str:
    """Such as "Electronics / Online", or "the promotion Spring Sale (Online, Garden)"."""
    shown = item.shown(model)
    name = " / ".join(_member_name(dimension, member, model, labelled) for dimension, member in shown.items())
    beside = ", ".join(member_text(member, dimension_label(d, model)) for d, member in item.coincides.items())
    return f"{name} ({beside})" if beside else name


def record_name(record: Record, model: SemanticModel) -> str:
    """Such as "invoice 581483 on 9 December 2011 (France, Kettle)"."""
    order, members = model.order_dimension or "", dict(record.members)
    name = f"{dimension_label(order, model)} {members.pop(order)}" if order in members else "one line"
    others = ", ".join(_member_name(d, member, model, True).removeprefix("the ") for d, member in members.items())
    return f"{name} on {day_label(record.day)}" + (f" ({others})" if others else "")


def bridge_sentence(bridge: Bridge, unit: CellUnit, formatter: Formatter) -> str:
    """Such as "The change comes from discount (-£47,684) and freight (-£20,470), offset by volume (+£20,620)"."""
    return f"The change comes from {_causes(bridge, unit, formatter)}."


def worded(bridge: Bridge, contrast: Contrast) -> Bridge:
    """Between two members, no product is new or lost: each has some that the other lacks."""
    if not contrast.between or not contrast.before:
        return bridge
    labels = {NEW: f"products only in {contrast.after.label}", LOST: f"products only in {contrast.before.label}"}
    return bridge.relabelled(labels)


def _member_name(dimension: str, member: str, model: SemanticModel, labelled: bool) -> str:
    label = dimension_label(dimension, model)
    if not labelled or member == BLANK or is_principal(dimension, model) or label in member.casefold():
        return member_text(member, label)
    return f"the {label} {member}"


def _causes(bridge: Bridge, unit: CellUnit, formatter: Formatter) -> str:
    least = MINOR_STEP * max(map(abs, bridge.steps.values()), default=0)
    opposite = Bridge(bridge.after, bridge.before, bridge.steps)
    along, against = (
        listing(f"{label} ({formatter.signed(step, change_unit(unit))})" for label, step in steps if abs(step) >= least)
        for steps in (bridge.largest(4).items(), opposite.largest(2).items())
    )
    return f"{along or 'several small steps'}, offset by {against}" if against else along


class WhyWriter:
    def __init__(self, found: Explanation, dataset: Dataset) -> None:
        model = dataset.model
        self.found, self.dataset, self.model, self.format = found, dataset, model, Formatter(model.currency)
        self.contrast, self.drivers, self.assumes = found.contrast, found.drivers, found.query.assumes
        self.metric = model.metrics[self.contrast.metric]
        self.subject = self.metric.label + scope(self.contrast.filters, model)
        self.was = was_or_were(self.metric.label)
        self.whole = "gap" if self.contrast.between else "change" if self.contrast.before else "total"

    def sentences(self) -> list[str]:
        """The headline, then the rest with the most important first."""
        correction, cause, statement = self._correction(), self._cause(), f"{self.subject} {self._figures()}"
        if correction:
            lead = [correction, statement if self.assumes in ("loss", "profit") and self.contrast.before else "", cause]
        else:
            lead = [f"{statement}; {cause}" if cause else statement]
        rest = [
            stop_note(self.found.stops, self.dataset).removesuffix("."),
            self._batch(),
            self._choice(),
            self._losses(),
            self._bridge(),
            self._detail(),
            self._views(),
        ]
        return [f"{capitalised(sentence)}." for sentence in (*lead, *rest) if sentence]

    def reading(self) -> str:
        before, after = self.contrast.before, self.contrast.after
        period = period_text(after.period)
        if before is None:
            sides = period
        elif self.contrast.between:
            sides = f"{after.label} against {before.label}, {period}"
        else:
            sides = f"{period} against {period_text(before.period)}"
        searched = self.drivers.searched if self.found.query.splits else ()
        only = listing(dimension_label(name, self.model) for name in searched)
        what = f"the {self.whole} in {self.subject}" if before else self.subject
        return f"What makes up {what}, {sides}" + (f"; by {only}" if only else "")

    def _short(self, value: float | None) -> str:
        return self.format.short(value, self.metric.unit)

    def _signed(self, value: float) -> str:
        return self.format.signed(value, change_unit(self.metric.unit))

    def _at(self, value: float | None, side: Side) -> str:
        if self.contrast.between:
            member = member_text(side.label, dimension_label(self.contrast.between, self.model))
            return f"{self._short(value)} for {member}"
        where = f" ({side.label})" if " to " in side.label else when(side.period)
        return self._short(value) + where

    def _movement(self, before: float, after: float, change: float, sides: tuple[Side, Side]) -> str:
        earlier, later = self._at(before, sides[0]), self._at(after, sides[1])
        if not change:
            return f"did not change: {earlier}, and {later}"
        size = self.format.short(abs(change), change_unit(self.metric.unit))
        if self.metric.unit != "percent" and before > 0 and after >= 0:
            size += f" ({self.format.signed(percent_change(before, after), 'percent')})"
        return f"{'rose' if change > 0 else 'fell'} by {size}, from {earlier} to {later}"

    def _figures(self) -> str:
        """What the metric did, without its name."""
        before, after, drivers = self.contrast.before, self.contrast.after, self.drivers
        if before is None:
            return f"{self.was} {self._short(drivers.after)}{self._when()}"
        both = f"{self._at(drivers.after, after)} against {self._at(drivers.before, before)}"
        if drivers.before is None or drivers.after is None:
            return f"cannot be compared, as one side has no rows to work it out from: {both}"
        if self.contrast.between:
            gap = f", a gap of {self._signed(drivers.change)}" if drivers.change else ""
            return f"{self.was} {both}{self._when()}{gap}"
        return self._movement(drivers.before, drivers.after, drivers.change, (before, after))

    def _when(self) -> str:
        is_whole = self.found.query.period is None and (self.contrast.between or self.contrast.before is None)
        return when(None if is_whole else self.contrast.after.period)

    def _correction(self) -> str:
        assumes, drivers, after = self.assumes, self.drivers, self.contrast.after
        if assumes is None or drivers.after is None or drivers.before is None:
            return ""
        if assumes in ("loss", "profit"):
            figure = f"{self.subject} {self.was} {self._short(drivers.after)}{self._when()}"
            return "" if SIGNS[assumes] * drivers.after > 0 else f"there was no {assumes}: {figure}"
        if SIGNS[assumes] * drivers.change > 0:
            return ""
        it = "they" if self.was == "were" else "it"
        if not self.contrast.between:
            return f"{self.subject} did not {assumes}: {it} {self._figures()}" if assumes in ("rise", "fall") else ""
        if self.found.frame.choice == "ranking":
            return f"{after.label} did not have the {assumes} {self.subject}: {it} {self._figures()}"
        comparative = "higher" if SIGNS[assumes] > 0 else "lower"
        return f"{after.label} did not have {comparative} {self.subject}: {it} {self._figures()}"

    def _cause(self) -> str:
        drivers, bridge = self.drivers, self.found.bridge
        if not drivers.change:
            return ""
        if (outsized := self.found.outsized) and not self.found.stops:
            return self._accounts_for(record_name(outsized.record, self.model), outsized.effect, outsized.share)
        if drivers.slices:
            top = drivers.slices[0]
            is_stop = any(top.members == {stop.dimension: stop.member} for stop in self.found.stops)
            return self._account(top) + (", and its rows stop in this extract" if is_stop else self._mix(top))
        if not drivers.searched:
            return "the data has nothing more to split it by"
        what = dimension_label(drivers.searched[0], self.model) if len(drivers.searched) == 1 else "slice"
        if bridge is None or self.contrast.before is None:
            return f"no one {what} stands out"
        causes = _causes(worded(bridge, self.contrast), self.metric.unit, self.format)
        return f"no one {what} stands out, and the {self.whole} comes from {causes}"

    def _account(self, item: Slice) -> str:
        name = slice_name(item, self.model)
        if item.share is None:
            return f"the move that stands out is in {name}: {self._own_figures(item)}"
        return self._accounts_for(name, item.effect, item.share)

    def _accounts_for(self, name: str, effect: float, share: float) -> str:
        if share > 100.5:
            return f"{name} alone accounts for {self._signed(effect)}, more than the net {self.whole}"
        return f"{name} accounts for {self._signed(effect)}, or {share:.0f}% of the {self.whole}"

    def _mix(self, item: Slice) -> str:
        """A slice can move a ratio by its weight alone, while its own figure stands still or goes the other way."""
        if not self.metric.ratio or item.before is None or item.after is None or item.share is None:
            return ""
        by_own_figure = item.weight * (item.after - item.before) / item.effect
        return ", mostly as a mix effect: its weight moved, more than its own figure" if by_own_figure < 0.5 else ""

    def _own_figures(self, item: Slice) -> str:
        return f"{self._short(item.after)} against {self._short(item.before)}"

    def _named(self, items: Iterable[Slice], labelled: bool = False) -> str:
        return listing(f"{slice_name(item, self.model, labelled)} ({self._signed(item.effect)})" for item in items)

    def _batch(self) -> str:
        days = listing(map(day_label, self.found.batches))
        return f"only one of the periods holds a day on which a monthly batch was booked ({days})" if days else ""

    def _choice(self) -> str:
        frame = self.found.frame
        if frame.choice == "largest_quarter":
            move = frame.others[0]
            sides = (Side(move.earlier.label, move.earlier), Side(move.later.label, move.later))
            overall = self._movement(move.before, move.after, move.change, sides)
            which = f"the recent quarter with the largest {self.assumes}"
            return f"no period was named, so this is {which}; over a longer span it {overall}"
        if frame.choice in ("largest_year", "latest_year") and frame.others:
            which = (
                f"with the largest {self.assumes}" if frame.choice == "largest_year" else "most recently in the data"
            )
            return f"no year was named, so this is the one {which}; the others were {self._moves(frame.others)}"
        return ""

    def _moves(self, moves: Sequence[Move]) -> str:
        is_level = self.assumes in ("loss", "profit")
        figures = (self._short(move.after) if is_level else self._signed(move.change) for move in moves[-3:])
        return listing(f"{move.later.label} ({figure})" for move, figure in zip(moves[-3:], figures, strict=True))

    def _losses(self) -> str:
        named = listing(f"{slice_name(item, self.model)} ({self._short(item.after)})" for item in self.found.losses)
        return f"the largest losses{when(self.contrast.after.period)}, which overlap, were in {named}" if named else ""

    def _bridge(self) -> str:
        bridge = self.found.bridge
        is_told = self.drivers.searched and not self.drivers.slices and self.contrast.before
        if bridge is None or (is_told and not self.found.outsized):
            return ""
        if self.contrast.before is None:
            return f"it is made of {listing(f'{label} ({self._signed(step)})' for label, step in bridge.steps.items())}"
        return f"the {self.whole} comes from {_causes(worded(bridge, self.contrast), self.metric.unit, self.format)}"

    def _detail(self) -> str:
        drivers = self.drivers
        top = drivers.slices[0] if drivers.slices else None
        clauses = [self._account(top)] if top and self.found.outsized and not self.found.stops else []
        if top and self.metric.ratio and top.before is not None and top.after is not None:
            name = slice_name(replace(top, coincides={}), self.model, labelled=False)
            clauses.append(f"for {name} itself it {self.was} {self._own_figures(top)}")
        if drivers.inside:
            clauses.append(f"most of that slice's move is in {self._named([drivers.inside], labelled=True)}")
        if drivers.slices[1:]:
            clauses.append(f"{self._named(drivers.slices[1:])} added to the {self.whole}")
        if drivers.offsets:
            clauses.append(f"{self._named(drivers.offsets)} went the other way")
        return "; ".join(clauses)

    def _views(self) -> str:
        drivers = self.drivers
        if not drivers.slices and len(drivers.views) < 2:
            moved = [item for item in drivers.breakdown[:3] if item.effect * drivers.change > 0]
            return f"the largest parts of the {self.whole} are {self._named(moved)}" if moved else ""
        views = listing(
            f"{member} by {dimension_label(name, self.model)} ({self._signed(item.effect)})"
            for item in drivers.views
            for name, member in item.members.items()
        )
        if len(drivers.views) < 2:
            return f"seen another way, the largest part is {views}" if views else ""
        return f"seen other ways, the largest parts are {views}" if drivers.slices else f"the largest parts are {views}"
