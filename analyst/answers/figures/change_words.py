"""Sentences about figures compared between two periods. Each function gives the headline first, then its bullets."""

from analyst.analysis.figures import PLACES_BESIDE_WINNER
from analyst.answers.figures.level_words import threshold_sentences, within_sentences
from analyst.answers.figures.narration import Narrator
from analyst.answers.formatting import listing
from analyst.engines.base import Record
from analyst.semantic.compiler import metric_of
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import Period

SMALL_BASE = 0.25  # of the mean member's


def change_sentences(say: Narrator) -> list[str]:
    query = say.query
    if query.thresholds:
        return threshold_sentences(say)
    if say.figures.is_empty:
        return [f"There is nothing to compare{say.scope}: neither period has any rows."]
    if not query.keys:
        return _overall(say, say.records[0])
    if query.limit and query.within:
        return within_sentences(say)
    if query.ranked_by and query.ranked_by not in query.keys:
        return _ranking(say, query.ranked_by)
    metric = query.metrics[0]
    if query.grain:
        return _series(say, metric)
    return [*_overall(say, say.figures.total)[:1], *_movers(say, metric, say.records)]


def change_notes(say: Narrator) -> list[str]:
    query, notes = say.query, []
    metric = metric_of(query.ranked_by or query.metrics[0], say.model)
    if query.grain and query.compare:
        notes.append(
            "A change is left blank where the data does not cover the earlier period. "
            "A part period is compared with the same days of the earlier one."
        )
    if query.ranked_by == f"{metric}_change_pct" and not query.grain:
        may_hide_new = query.limit and say.figures.count >= PLACES_BESIDE_WINNER
        if may_hide_new or any(record[query.ranked_by] is None for record in say.records):
            notes.append(
                f"A {say.noun(1)} with no {say.label(metric)} in the earlier period has no growth rate to rank."
            )
    return notes


def _overall(say: Narrator, record: Record) -> list[str]:
    first, *others = say.query.metrics
    together = f" of these {say.noun(2)} together" if say.among else ""
    lead = f"{say.label(first)}{together}{say.scope} {say.movement(record, first, dated=True)}."
    return [lead, *(f"{say.label(name)} {say.movement(record, name)}." for name in others)]


def _ranking(say: Narrator, column: str) -> list[str]:
    query, metric = say.query, metric_of(column, say.model)
    rows = [record for record in say.records if record[column] is not None]
    if not rows:
        return [f"No {say.noun(1)} can be ranked by {say.label(column)}{say.scope}: none has a figure in both periods."]
    first = rows[0]
    figure = f"{say.label(metric)} {say.movement(first, metric, dated=not query.grain)}"
    sentences = [f"{_standing(say, first, column)}{say.among}{say.scope}: {figure}."]
    if abs(first[f"{metric}_before"] or 0) < SMALL_BASE * abs(say.figures.usual_base):
        sentences.append(f"That is from a small base of {say.short(first, f'{metric}_before')}.")
    sentences += [f"Its {say.label(name)} {say.movement(first, name)}." for name in query.metrics if name != metric][:1]
    sentences += [f"Next was {say.name(row)}, which {say.movement(row, metric)}." for row in rows[1:2]]
    return sentences + [f"Then came {say.name(row)}, which {say.movement(row, metric)}." for row in rows[2:3]]


def _standing(say: Narrator, record: Record, column: str) -> str:
    """Never "grew fastest" for what only shrank least."""
    name, descending, change = say.name(record), say.query.is_descending, record[column]
    if "_change" not in column.removeprefix(metric_of(column, say.model)):
        return f"{name} was {'highest' if descending else 'lowest'}"
    if descending and change <= 0:
        return f"No {say.noun(1)} grew, and {name} held up best"
    if not descending and change >= 0:
        return f"No {say.noun(1)} fell, and {name} grew least"
    verb = "grew" if descending else "fell"
    return f"{name} {verb} {'fastest' if column.endswith('_pct') else 'most'}"


def _movers(say: Narrator, metric: str, records: list[Record]) -> list[str]:
    change = f"{metric}_change"
    rows = say.ranked(change, records=records)
    rises, falls = [row for row in rows if row[change] > 0], [row for row in reversed(rows) if row[change] < 0]
    sentences = [
        f"The largest {direction} was {say.name(found[0])}, which {say.movement(found[0], metric)}."
        for direction, found in (("rise", rises), ("fall", falls))
        if found
    ]
    if len(rows) > 2 and not say.figures.result.truncated:
        moved = [(verb, len(found)) for verb, found in (("rose", rises), ("fell", falls)) if found]
        counts = listing(f"{'all' if count == len(rows) else f'{count:,}'} {verb}" for verb, count in moved)
        sentences.append(f"Of the {len(rows):,} {say.noun(2)} compared, {counts or 'none changed'}.")
    elif len(rows) == 2 and len(sentences) == 1 and (len(rises) == 2 or len(falls) == 2):
        other = (rises or falls)[1]
        sentences.append(f"{say.name(other)} {say.movement(other, metric)}.")
    return sentences


def _series(say: Narrator, metric: str) -> list[str]:
    compared = [record for record in say.records if record[f"{metric}_change"] is not None]
    whole = [record for record in compared if say.is_complete(record)]
    if not compared:
        return [f"The data has no earlier {say.noun(1, [PERIOD])} to compare {say.label(metric)} with{say.setting}."]
    compare = say.query.compare
    against = f"the {say.noun(1, [PERIOD])} before" if compare == "previous" else "a year earlier"
    if isinstance(compare, Period):
        against = f"the matching {say.noun(1, [PERIOD])} of {compare.label}"
    latest = max(whole or compared, key=lambda record: record[PERIOD])
    which = f"the latest complete {say.noun(1, [PERIOD])}" if whole else "incomplete"
    moved = f"{say.label(metric)}{say.scope} {say.movement(latest, metric)}"
    lead = f"For {say.name(latest)} ({which}) against {against}, {moved}."
    return [lead, *(_movers(say, metric, whole) if len(whole) > 1 else ())]
