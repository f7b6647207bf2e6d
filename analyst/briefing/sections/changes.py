"""What changed and why: the driver analysis in two or three bullets, and its chart."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from analyst.analysis.batches import SHORTEST_MONTH
from analyst.analysis.why.bridges import LOST, NEW, RATE, Bridge
from analyst.analysis.why.contrast import Contrast
from analyst.analysis.why.explanation import Explanation, explain
from analyst.analysis.why.framing import Frame
from analyst.analysis.why.slices import Slice
from analyst.answers.answer import Call, Finding, Suggestion
from analyst.answers.tables import Chart
from analyst.answers.why.tables import WhyTables
from analyst.answers.why.words import bridge_sentence, slice_name
from analyst.briefing.figures.edition import Edition
from analyst.briefing.figures.kpis import Against, Kpis
from analyst.briefing.figures.outline import driver_splits
from analyst.briefing.sections.basis import kpi_figures
from analyst.briefing.sections.headline import leading_metric, second_line
from analyst.briefing.sections.passage import Passage, Words, opening
from analyst.datasets.reader import Reader
from analyst.semantic.formatting import capitalised, change_unit, listing

NEW_AND_LOST = "New and lost products are those that sold in only one of the two periods."
BULLETS = 3
LEAST_EFFECT = 0.005  # a smaller one would be written as zero
WORTH_A_BULLET = {"points": 1, "percent": 5}


class Change:
    """One metric against one earlier period, less any stopped feeds."""

    def __init__(self, metric: str, against: Against, kpis: Kpis, edition: Edition, reader: Reader) -> None:
        self.say, self.row, self.against = Words(edition), kpis[metric], against
        self.comparison = self.row.against[against]
        self.subject = ("like-for-like " if edition.stops else "") + self.row.metric.label
        self.moved, self.move = ("rose", "rise") if self.comparison.difference > 0 else ("fell", "fall")
        earlier = self.comparison.periods[0]
        self.query = edition.query(metric).but(filters=edition.continuing, compare=earlier)
        frame = Frame(Contrast.of_periods(metric, edition.continuing, earlier, edition.period))
        found = explain(self.query.but(splits=driver_splits(edition.dataset)), frame, reader)
        self.found: Explanation = replace(found, bridge=found.bridge and _plainly(found.bridge, edition))
        self.tables = WhyTables(self.found, edition.model)
        self.leader = next(iter(found.drivers.slices), None) if self.comparison.direction else None

    def where(self) -> Finding:
        drivers, say = self.found.drivers, self.say
        if self.comparison.direction:
            size = say.format.short(abs(drivers.change), change_unit(self.row.metric.unit))
            moved = f"{self.moved} by {size} on"
        else:
            moved = f"{say.was(self.row.name)} level with"
        text = f"{self.subject} {moved} {say.against(self.against)}. {opening(self._slices())}"
        return say.line(text.strip(), kpi_figures(say.edition, self.row), self.tables.breakdown())

    def why(self) -> Finding | None:
        bridge, table = self.found.bridge, self.tables.bridge()
        if bridge is None or table is None or not self.comparison.direction or len(bridge.steps) < 2:
            return None
        sentence = bridge_sentence(bridge, self.row.metric.unit, self.say.format)
        return self.say.line(sentence.replace("The change", "That change", 1), table)

    def chart(self) -> Chart | None:
        chart = next((chart for chart in self.tables.charts() if chart.kind == "waterfall"), None)
        if chart is None or len(chart.table.rows) < 4 or not self.comparison.direction:
            return None
        first, *steps, last = chart.table.rows
        earlier, later = map(self.say.briefly, (self.comparison.periods[0], self.say.edition.period))
        rows = [(earlier, first[1]), *steps, (later, last[1])]
        title = f"What moved {self.subject}, by {chart.title.rpartition(', by ')[2]}"
        return replace(chart, table=replace(chart.table, rows=rows), title=title)

    def follow_up(self) -> Suggestion:
        say, query, metric = self.say, self.query, self.row.metric
        if (top := self.leader) is None:
            text = f"{capitalised(self.subject)}: do the moves on {say.against(self.against)} match what the team saw?"
            return Suggestion(text, Call("explain_change", query.to_json()))
        for dimension, member in top.members.items():
            query = query.narrowed(dimension, member)
        name = opening(slice_name(replace(top, coincides={}), say.model))
        then = "can it be repeated" if self.row.tone(self.against) == "good" else "does it need action"
        what = f"how did it move {self.subject}" if metric.ratio else f"why did {self.subject} {self.move}"
        text = f"{name}: {what} on {say.against(self.against)}, and {then}?"
        return Suggestion(text, Call("explain_change", query.to_json()))

    def _slices(self) -> str:
        drivers = self.found.drivers
        if self.leader:
            offset = f", while {self._named(drivers.offsets[:1])} went the other way" if drivers.offsets else ""
            return f"{self._named(drivers.slices[:2])} drove that{offset}."
        visible = (item for item in self.tables.shown if abs(item.effect) >= LEAST_EFFECT)
        ranked = sorted(visible, key=lambda item: -abs(item.effect))
        if len(ranked) < 2:
            return ""
        lead_in = "No one slice stands out: the" if self.comparison.direction else "Within it, the"
        return f"{lead_in} main moves were in {self._named(ranked[:2])}."

    def _named(self, items: Iterable[Slice]) -> str:
        say, unit = self.say, change_unit(self.row.metric.unit)
        bare = (replace(item, coincides={}) for item in items)
        return listing(f"{slice_name(item, say.model)} ({say.format.signed(item.effect, unit)})" for item in bare)


def what_changed(kpis: Kpis, edition: Edition, reader: Reader) -> tuple[Passage, Chart | None] | None:
    """`kpis` were read without any stopped feeds. None where there is nothing to compare."""
    subjects = iter(_subjects(kpis, edition) if edition.period in kpis.active else ())
    if (first := next(subjects, None)) is None:
        return None
    changes = [Change(*first, kpis, edition, reader)]
    lines = [line for line in (changes[0].where(), changes[0].why()) if line]
    for subject in islice(subjects, BULLETS - len(lines)):
        changes.append(Change(*subject, kpis, edition, reader))
        lines.append(changes[-1].where())
    asked = sorted(changes, key=lambda change: change.leader is None)
    steps = changes[0].found.bridge.steps if changes[0].found.bridge else {}
    notes = (NEW_AND_LOST,) if NEW in steps or LOST in steps else ()
    return Passage(tuple(lines), tuple(change.follow_up() for change in asked), notes), changes[0].chart()


def _subjects(kpis: Kpis, edition: Edition) -> list[tuple[str, Against]]:
    """The headline's metric; then the other of the top line and margin, if it moved; then the longer view."""
    lead = leading_metric(kpis, edition)
    other = second_line(kpis, edition) if lead == edition.metric else edition.metric
    moved = other and kpis[other].against.get("before")
    rest: list[tuple[str | None, Against]] = [(other, "before"), (lead, "year_earlier")]
    if not (moved and abs(moved.change) >= WORTH_A_BULLET.get(moved.unit, 0)):
        rest.reverse()
    wanted: list[tuple[str | None, Against]] = [(lead, "before"), *rest]
    wanted += [(row.name, "before") for row in kpis.rows if row.metric.fact == edition.model.main_fact]
    found = [(name, kind) for name, kind in dict.fromkeys(wanted) if name and kind in kpis[name].against]
    return found[:1] + sorted(found[1:], key=lambda subject: not kpis[subject[0]].against[subject[1]].direction)


def _plainly(bridge: Bridge, edition: Edition) -> Bridge:
    """A product that sold in only one of two weeks is seldom new or lost."""
    steps: dict[str, float] = {}
    for label, amount in bridge.steps.items():
        if label in (NEW, LOST) and edition.period.days < SHORTEST_MONTH:
            label = "products not sold both times"
        label = label.removeprefix(f"{RATE} effect of ")
        steps[label] = steps.get(label, 0) + amount
    return replace(bridge, steps={label: amount for label, amount in steps.items() if abs(amount) >= LEAST_EFFECT})
