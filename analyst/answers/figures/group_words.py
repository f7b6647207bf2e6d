"""Sentences about rows that the query itself made: bands, classes, cohorts, new against returning, a Pareto curve."""

from analyst.answers.figures.narration import Narrator
from analyst.engines.base import Record
from analyst.language.measures import DATE
from analyst.language.phrases import dimension_label
from analyst.language.tree import Function
from analyst.semantic.formatting import listing
from analyst.semantic.model import PERIOD

PARETO_MARKS = (80, 50)
GROUPS_LISTED = 6


def group_sentences(say: Narrator) -> list[str]:
    """The headline, then its bullets. Empty for a query of no such kind."""
    keys = {key.name: name for name, key in say.shape.keys.items() if isinstance(key, Function)}
    if not say.ranked(say.lead):
        return []
    if {"cohort", "age"} == set(say.keys):
        return _cohorts(say)
    if "new_or_returning" in keys and set(say.keys) <= {keys["new_or_returning"], PERIOD}:
        return _new_and_returning(say, keys["new_or_returning"])
    if len(say.keys) == 1 and keys.keys() & {"bands", "abc", "rfm"}:
        return _distribution(say)
    curve = next((name for name in say.asked if say.function(name) == "pareto"), None)
    return _pareto(say, curve) if curve and len(say.keys) == 1 and not say.figures.result.truncated else []


def _distribution(say: Narrator) -> list[str]:
    column, key = say.lead, say.shape.keys[say.keys[0]]
    largest = say.ranked(column)[0]

    def figures(record: Record) -> str:
        beside = (f", with {say.amount(record, name)}" for name in say.asked[:2] if name != column)
        return say.short(record, column) + _share(say, record, say.records) + "".join(beside)

    made_by = f"By {say.wording.label(key)}, " if say.keys == ["band"] else ""
    headline = f"{made_by}the {say.keys[0]} with the {say.extreme(column, True)}{say.setting} was"
    others = [record for record in say.records if record is not largest][:GROUPS_LISTED]
    rest = "; ".join(f"{say.name(record)}: {figures(record)}" for record in others)
    name = largest[say.keys[0]]
    return [f"{headline} “{name}”: {figures(largest)}.", *([f"{rest}."] if others else [])]


def _share(say: Narrator, record: Record, rows: list[Record]) -> str:
    """Of the rows together, where they make up a known whole."""
    if say.unit(say.lead) == DATE or record[say.lead] is None:
        return ""
    values = [row[say.lead] or 0 for row in rows]
    is_whole = say.shape.adds_up(say.measure(say.lead)) or say.figures.total.get(say.lead) == sum(values)
    if not is_whole or min(values) < 0 or not sum(values):
        return ""
    return f" ({say.format.short(100 * record[say.lead] / sum(values), 'percent')})"


def _new_and_returning(say: Narrator, group: str) -> list[str]:
    column, rows, setting = say.lead, say.records, say.setting
    if say.grain:
        whole = [record for record in rows if say.is_complete(record)] or rows
        latest = max(whole, key=lambda record: record[PERIOD])
        rows = [record for record in rows if record[PERIOD] == latest[PERIOD]]
        setting = f"{say.scope} in {say.name(latest, [PERIOD])}"
    who = dimension_label(say.arguments(group)[0], say.model, plural=True)
    parts = (f"{say.short(row, column)}{_share(say, row, rows)} for {row[group].lower()} {who}" for row in rows)
    return [f"{say.label(column)}{setting} {say.was(column)} {listing(parts)}."]


def _cohorts(say: Narrator) -> list[str]:
    column, (dimension, grain) = say.lead, say.arguments("age")
    who, unit = dimension_label(dimension, say.model, plural=True), dimension_label(grain, say.model)
    calendar = say.dataset.calendar()

    def is_over(record: Record) -> bool:
        return calendar.is_finished(calendar.containing(record["cohort"], grain).shift(1, grain))

    rows = say.ranked(column, records=[record for record in say.records if record["age"] == 1 and is_over(record)])
    count = len({record["cohort"] for record in say.records})
    cohorts = f"{count:,} {'cohort' if count == 1 else 'cohorts'}"
    sentences = [f"The table follows {cohorts} of {who}{say.scope} from their first {unit}."]
    if rows:
        extreme = say.extreme(column, True).replace(" in each cohort", "")
        lead = f"In the {unit} after its first, {say.name(rows[0], ['cohort'])} had the {extreme}{say.scope}"
        sentences.insert(0, f"{lead}: {say.short(rows[0], column)}.")
    if len(rows) > 1:
        sentences.insert(1, f"The lowest with any was {say.named(rows[-1:], column, ['cohort'])}.")
    return sentences


def _pareto(say: Narrator, curve: str) -> list[str]:
    rows, sentences = say.ranked(say.lead), list[str]()
    for mark in PARETO_MARKS:
        if needed := next((place for place, row in enumerate(rows, start=1) if (row[curve] or 0) >= mark), None):
            share = say.format.short(100 * needed / len(rows), "percent")
            part = f"{needed:,} of {len(rows):,} {say.noun(len(rows))} ({share})"
            sentences.append(
                f"It took {part} to make {mark}% of {say.label(say.lead)}{'' if sentences else say.setting}."
            )
    return [*sentences, f"The largest was {say.named(rows[:1], say.lead)}."]
