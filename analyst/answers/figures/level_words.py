"""Sentences about figures at one time: a single figure, a breakdown, a ranking, a threshold or a series.

Each function gives the headline first, then its bullets.
"""

from itertools import groupby

from analyst.analysis.changes import is_level
from analyst.answers.figures.narration import Narrator
from analyst.answers.formatting import listing
from analyst.answers.reading import scope, threshold_text
from analyst.engines.base import Record
from analyst.semantic.compiler import facts_of
from analyst.semantic.model import PERIOD

ROWS_NAMED = 6


def level_sentences(say: Narrator) -> list[str]:
    query = say.query
    if say.figures.is_empty:
        rows = listing(say.model.facts[fact].label for fact in facts_of(query, say.model))
        return [f"There are no {rows}{scope(query.filters, say.model)}{say.setting.removeprefix(say.scope)}."]
    if not query.keys:
        return _slice(say) if query.share_of else _single(say)
    if query.thresholds and not (query.limit and say.records):
        return threshold_sentences(say)
    if query.limit and query.within:
        return within_sentences(say)
    if say.keys == [PERIOD] and not query.is_selection:
        return _series(say)
    is_summable = say.model.metrics[query.metrics[0]].is_additive and not (query.per or query.share or query.share_of)
    if query.grain and not query.is_selection and is_summable:
        return _members_over_time(say)
    return _ranking(say)


def main_column(say: Narrator) -> str:
    """The column that the words and the chart are about."""
    query = say.query
    if query.ranked_by and query.ranked_by not in query.keys:
        return query.ranked_by
    return query.metrics[0] + ("_share" if query.share_of else "")


def _single(say: Narrator) -> list[str]:
    record, (first, *others) = say.records[0], say.query.metrics
    headline = f"{say.label(first)}{say.setting} {say.was(first)} {say.exact(record, first)}."
    return [headline, *_other_metrics(say, record, others)]


def _other_metrics(say: Narrator, record: Record, metrics: list[str]) -> list[str]:
    clauses = [f"{say.label(name)} {say.was(name)} {say.exact(record, name)}" for name in metrics]
    return [f"{clause}." for clause in clauses] if len(clauses) <= 4 else ["; ".join(clauses) + "."]


def _slice(say: Narrator) -> list[str]:
    record, part = say.records[0], scope(say.query.share_of, say.model)
    whole = f"the total{say.setting}"
    return [
        f"{say.label(name)}{part} {say.was(name)} {say.short(record, f'{name}_share')} of {whole}: "
        f"{say.short(record, f'{name}_slice')} out of {say.short(record, name)}."
        for name in say.query.metrics
    ]


def threshold_sentences(say: Narrator) -> list[str]:
    query, count = say.query, say.figures.count
    tests = listing(threshold_text(item, query, say.model) for item in query.thresholds)
    if not count:
        return [f"No {say.noun(1)} had {tests}{say.setting}."]
    column = main_column(say) if query.order else query.thresholds[0].column
    is_cut = query.limit and count >= query.limit
    counted = f"{count:,} {say.noun(count)}{say.among}"
    headline = f"{f'These are the first {counted} with' if is_cut else f'{counted} had'} {tests}{say.setting}"
    is_ordered = query.order or (query.grain and count <= ROWS_NAMED)
    rows = say.records if is_ordered else say.ranked(column, not query.thresholds[0].operator.startswith("<"))
    if count <= 3:
        sentences = [f"{headline}: {say.named(rows, column)}."]
    elif count <= ROWS_NAMED:
        sentences = [f"{headline}.", f"They are {say.named(rows, column)}."]
    else:
        sentences = [f"{headline}.", f"They include {say.named(rows[:3], column)}."]
    averages = [item.column for item in query.thresholds if item.value == "average" and not query.within]
    mean = {name: say.records[0][f"average_{name}"] for name in averages}
    return sentences + [f"The average over all the {say.noun(2)} was {say.short(mean, name)}." for name in mean]


def within_sentences(say: Narrator) -> list[str]:
    query, column = say.query, main_column(say)
    outer = [key for key in say.keys if key in query.within]
    inner = [key for key in say.keys if key not in query.within]
    limit, end = query.limit or 1, "highest" if query.is_descending else "lowest"
    which = f"This is the {say.noun(1, inner)}" if limit == 1 else f"These are the {limit} {say.noun(limit, inner)}"
    groups = groupby(say.records, key=lambda record: say.name(record, outer))
    return [
        f"{which} with the {end} {say.label(column)} in each {say.noun(1, outer)}{say.setting}.",
        *(f"{group}: {say.named(list(rows)[:3], column, inner)}." for group, rows in groups),
    ][:5]


def _ranking(say: Narrator) -> list[str]:
    query, column = say.query, main_column(say)
    descending = query.is_descending or query.ranked_by in query.keys
    named = [record for record in say.records if all(record[key] is not None for key in query.splits)]
    rows = say.ranked(column, descending, named or say.records)
    if not rows:
        return [_undefined(say, column)]
    first, label = rows[0], _ranked_label(say, column)
    if len(say.records) == 1 and not query.is_selection:
        return [f"{label} for {say.name(first)}{say.setting} {say.was(column)} {say.exact(first, column)}."]
    if len(rows) == 2 and say.figures.count == 2 and not query.limit:
        return [_pair(say, rows, column), *_overall(say)]
    is_shared = len(rows) > 1 and is_level(rows[1][column], first[column])
    end = ("joint " if is_shared else "") + ("highest" if descending else "lowest")
    lead = f"{say.name(first)} had the {end} {label}{say.among}{_passing(say)}{say.setting}: {say.short(first, column)}"
    caution = "" if descending else say.caution(first)
    sentences = [f"{lead}{_share_of_total(say, first, column)}{caution}."]
    if runners := rows[1:4] if len(rows) <= 4 else rows[1:3]:
        sentences.append(f"Next {'was' if len(runners) == 1 else 'were'} {say.named(runners, column)}.")
    if len(rows) > 4 and not query.limit and not query.grain and not say.figures.result.truncated:
        sentences.append(f"The {'lowest' if descending else 'highest'} was {say.named(rows[-1:], column)}.")
    if others := [name for name in query.metrics if name != column and not query.share_of]:
        figures = listing(f"{say.label(name)} {say.was(name)} {say.short(first, name)}" for name in others[:4])
        sentences.append(f"For {say.name(first)}, {figures}.")
    return sentences + _overall(say)


def _undefined(say: Narrator, column: str) -> str:
    return f"{say.label(column)}{say.setting} cannot be worked out, because it would divide by zero."


def _passing(say: Narrator) -> str:
    tests = listing(threshold_text(item, say.query, say.model) for item in say.query.thresholds)
    return f" of the {say.noun(2)} with {tests}" if tests else ""


def _ranked_label(say: Narrator, column: str) -> str:
    return say.label(column) + (scope(say.query.share_of, say.model) if column.endswith("_share") else "")


def _pair(say: Narrator, rows: list[Record], column: str) -> str:
    one, other = rows
    label = _ranked_label(say, column)
    if is_level(one[column], other[column]):
        return f"{say.name(one)} and {say.name(other)} had the same {label}{say.setting}: {say.short(one, column)}."
    than = f"{'higher' if one[column] > other[column] else 'lower'} {label} than {say.name(other)}"
    figures = [say.short(row, column) + (_share_of_total(say, row, column) if say.query.share else "") for row in rows]
    return f"{say.name(one)} had {than}{say.setting}: {' against '.join(figures)}."


def _share_of_total(say: Narrator, record: Record, column: str) -> str:
    if say.query.share and record.get(f"{column}_share") is not None:
        groups = [key for key in say.keys if key in say.query.within]
        whole = f"its {say.noun(1, groups)}" if groups else "the total"
        return f" ({say.short(record, f'{column}_share')} of {whole})"
    metric, total = say.model.metrics.get(column), say.figures.total.get(column)
    # A share means nothing among averages, or where losses offset gains.
    adds_up = metric and metric.is_additive and not say.query.per
    if not adds_up or not total or any((row[column] or 0) < 0 for row in say.records):
        return ""
    return f" ({say.format.short(100 * record[column] / total, 'percent')} of the total)"


def _overall(say: Narrator) -> list[str]:
    total, count = say.figures.total, say.figures.count
    if not total or count == 1:
        return []
    column = main_column(say)
    over = (
        "Overall" if say.query.is_selection else f"Over {'both' if count == 2 else f'all {count:,}'} {say.noun(count)}"
    )
    return [f"{over}, {_ranked_label(say, column)} {say.was(column)} {say.exact(total, column)}."]


def _series(say: Narrator) -> list[str]:
    query, column = say.query, main_column(say)
    whole = [record for record in say.records if say.is_complete(record)]
    rows, latest = say.ranked(column), say.records[-1]
    if not rows:
        return [_undefined(say, column)]
    label = _ranked_label(say, column)
    sentences = [f"{label}{say.setting} {say.was(column)} highest {say.at(rows[0])}, at {say.short(rows[0], column)}."]
    if len(say.records) == 1:
        return [f"{label}{say.scope} {say.at(latest)} {say.was(column)} {say.exact(latest, column)}."]
    for kind in ("moving_average", "running_total"):
        if latest.get(smoothed := f"{query.metrics[0]}_{kind}") is not None:
            sentences.insert(
                0, f"The {say.label(smoothed)}{say.scope} was {say.short(latest, smoothed)} {say.at(latest)}."
            )
    if (low := say.ranked(column, False, whole)[:1]) and low[0] is not rows[0]:
        sentences.append(f"The lowest{' complete one' if say.incomplete else ''} was {say.named(low, column)}.")
    if latest is not rows[0] and [latest] != low:
        sentences.append(f"The latest was {say.named([latest], column)}{say.caution(latest)}.")
    return sentences + _overall(say)


def _members_over_time(say: Narrator) -> list[str]:
    """Who led over the whole period, then the peak and the latest complete standing."""
    column, members = say.query.metrics[0], [key for key in say.keys if key != PERIOD]
    sums: dict[tuple[object, ...], Record] = {}
    for record in say.records:
        summed = sums.setdefault(tuple(record[key] for key in say.query.splits), {**record, column: 0})
        summed[column] += record[column] or 0
    named = [record for key, record in sums.items() if None not in key]
    first, *others = say.ranked(column, records=named or list(sums.values()))
    lead = f"{say.name(first, members)} had the highest {say.label(column)}{say.among}{say.setting}"
    behind = f", ahead of {say.named(others[:2], column, members)}" if others else ""
    sentences = [
        f"{lead}: {say.short(first, column)}{behind}.",
        f"The highest single {say.noun(1, [PERIOD])} was {say.named(say.ranked(column)[:1], column)}.",
    ]
    if latest := max((record[PERIOD] for record in say.records if say.is_complete(record)), default=None):
        rows = say.ranked(column, records=[record for record in say.records if record[PERIOD] == latest])[:3]
        which = f"the latest {'complete ' if say.incomplete else ''}{say.noun(1, [PERIOD])}"
        sentences += [f"{say.name(row, [PERIOD])}, {which}: {say.named(rows, column, members)}." for row in rows[:1]]
    return sentences
