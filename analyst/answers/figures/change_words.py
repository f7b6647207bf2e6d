"""Sentences about figures compared between periods. Each function gives the headline first, then its bullets."""

from analyst.answers.figures.level_words import selection_sentences
from analyst.answers.figures.narration import Narrator
from analyst.engines.base import Record
from analyst.language.functions import call
from analyst.language.shapes import Subject
from analyst.language.tree import Compare, Constant
from analyst.semantic.formatting import listing
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import Period

SMALL_BASE = 0.25  # of the mean member's


def change_sentences(say: Narrator, subject: Subject) -> list[str]:
    if say.figures.is_empty:
        return [f"There is nothing to compare{say.scope}: neither period has any rows."]
    if not say.keys:
        return _overall(say, say.records[0])
    if picked := selection_sentences(say):
        return picked
    if say.ranking and not isinstance(say.ranking.by, str):
        return _ranking(say, subject)
    if say.grain:
        return _series(say, subject)
    total = say.figures.total
    shifts = len({one.shift for one in say.shape.subjects if one.measure == subject.measure})
    overall = _overall(say, total)[:shifts] if total.keys() >= {*say.sides(subject)} else []
    return [*overall, *_movers(say, subject, say.records, is_dated=shifts > 1)] or [
        f"No {say.noun(1)} changed{say.scope}."
    ]


def _overall(say: Narrator, record: Record) -> list[str]:
    together = f" of {say.among.removeprefix('Among ').rstrip(', ')} together" if say.among else ""
    is_dated, sentences = len({subject.shift for subject in say.shape.subjects}) > 1, list[str]()
    for subject in say.shape.subjects:
        label, column = say.label_of(subject.measure), say.shape.names[subject.measure]
        if column not in record:
            continue
        if not subject.shift:
            sentences.append(f"{label} {say.was(column)} {say.exact(record, column)}.")
        elif sentences:
            sentences.append(f"{label} {say.movement(record, subject, is_dated)}.")
        else:
            sentences.append(f"{label}{together}{say.scope} {say.movement(record, subject, dated=True)}.")
    return sentences


def _ranking(say: Narrator, subject: Subject) -> list[str]:
    column, label = say.lead, say.label_of(subject.measure)
    rows = [record for record in say.records if record[column] is not None]
    if not rows:
        return [f"No {say.noun(1)} can be ranked by {say.label(column)}{say.scope}: none has a figure in both periods."]
    first, (before, _) = rows[0], say.sides(subject)
    # Whatever grew most is among those that grew.
    implied = Compare(call("change", subject.measure, subject.shift), ">" if say.is_descending else "<", Constant(0))
    tests = [test for test in say.tests if test != implied or say.function(column) not in ("change", "growth")]
    field = f" of those with {listing(map(say.wording.test, tests))}" if tests else ""
    moved = say.movement(first, subject, dated=not say.grain)
    sentences = [f"{say.among}{_standing(say, first)}{field}{say.scope}: {label} {moved}."]
    if abs(first[before] or 0) < SMALL_BASE * abs(say.figures.usual_base):
        sentences.append(f"That is from a small base of {say.short(first, before)}.")
    others = (other for other in say.shape.subjects if other.shift and other.measure != subject.measure)
    sentences += [f"Its {say.wording.label(other.measure)} {say.movement(first, other)}." for other in others][:1]
    sentences += [f"Next was {say.name(row)}, which {say.movement(row, subject)}." for row in rows[1:2]]
    return sentences + [f"Then came {say.name(row)}, which {say.movement(row, subject)}." for row in rows[2:3]]


def _standing(say: Narrator, record: Record) -> str:
    """Never "grew fastest" for what only shrank least."""
    name, descending, change, kind = say.name(record), say.is_descending, record[say.lead], say.function(say.lead)
    if kind not in ("change", "growth"):
        return f"{name} had the {say.extreme(say.lead, descending)}"
    if descending and change <= 0:
        return f"no {say.noun(1)} grew, and {name} held up best"
    if not descending and change >= 0:
        return f"no {say.noun(1)} fell, and {name} grew least"
    return f"{name} {'grew' if descending else 'fell'} {'fastest' if kind == 'growth' else 'most'}"


def _movers(say: Narrator, subject: Subject, records: list[Record], is_dated: bool = False) -> list[str]:
    change = say.column("change", subject.measure, subject.shift) or ""
    rows = say.ranked(change, records=records)
    rises, falls = [row for row in rows if row[change] > 0], [row for row in reversed(rows) if row[change] < 0]
    if say.figures.result.truncated:
        return []
    sentences = [
        f"The largest {direction} was {say.name(found[0])}, which {say.movement(found[0], subject, is_dated)}."
        for direction, found in (("rise", rises), ("fall", falls))
        if found
    ]
    if len(rows) > 2:
        moved = [(verb, len(found)) for verb, found in (("rose", rises), ("fell", falls)) if found]
        counts = listing(f"{'all' if count == len(rows) else f'{count:,}'} {verb}" for verb, count in moved)
        sentences.append(f"Of the {len(rows):,} {say.noun(2)} compared, {counts or 'none changed'}.")
    elif len(rows) == 2 and len(sentences) == 1 and (len(rises) == 2 or len(falls) == 2):
        other = (rises or falls)[1]
        sentences.append(f"{say.name(other)} {say.movement(other, subject)}.")
    return sentences


def _series(say: Narrator, subject: Subject) -> list[str]:
    label, unit = say.label_of(subject.measure), say.noun(1, [PERIOD])
    compared = [record for record in say.records if all(record[side] is not None for side in say.sides(subject))]
    whole = [record for record in compared if say.is_complete(record)]
    if not compared:
        return [f"The data has no earlier {unit} to compare {label} with{say.setting}."]
    against = f"the {unit} before" if subject.shift == "previous" else "a year earlier"
    if isinstance(subject.shift, Period):
        against = f"the matching {unit} of {subject.shift.label}"
    latest = max(whole or compared, key=lambda record: record[PERIOD])
    is_last = latest[PERIOD] == max(record[PERIOD] for record in say.records)
    which = " (incomplete)" if not whole else "" if is_last else f" (the latest complete {unit})"
    lead = f"For {say.name(latest)}{which} against {against}, {label}{say.scope} {say.movement(latest, subject)}."
    return [lead, *(_movers(say, subject, whole) if len(whole) > 1 else ())]
