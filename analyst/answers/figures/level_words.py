"""Sentences about figures at one time: a single figure, a breakdown, a ranking, a threshold or a series.

Each function gives the headline first, then its bullets.
"""

from itertools import groupby

from analyst.analysis.changes import is_level
from analyst.answers.figures.group_words import group_sentences
from analyst.answers.figures.narration import Narrator
from analyst.answers.figures.notes import own_numbers
from analyst.engines.base import Record
from analyst.language.phrases import when
from analyst.language.tree import Compare, Constant, Function, Keep, Name, Node, Query, Scoped, Top, tested
from analyst.semantic.formatting import listing
from analyst.semantic.model import PERIOD

ROWS_NAMED = 6
_ALONG_TIME = ("moving", "running", "trailing", "ytd", "qtd", "mtd", "fytd", "fqtd")


def level_sentences(say: Narrator) -> list[str]:
    if say.figures.is_empty:
        rows = listing(dict.fromkeys(say.model.facts[read.fact].label for read in say.figures.reads)) or "members"
        period = when(say.query.period) if say.query.period else ""
        return [f"There are no {rows}{say.wording.scope(say.query.where)}{period}."]
    if not say.keys:
        return _single(say)
    if picked := selection_sentences(say):
        return picked
    if not say.query.then and (grouped := group_sentences(say)):
        return [*grouped, *_overall(say)]
    if not say.splits and not say.is_selection:
        return _series(say)
    if say.grain and not say.is_selection and len(say.asked) == 1 and say.shape.adds_up(say.measure(say.lead)):
        return _members_over_time(say)
    return _ranking(say)


def selection_sentences(say: Narrator) -> list[str]:
    """For a query that picks rows by a test, by a percentage or inside groups. Empty for any other."""
    if say.ranking and say.ranking.counts != "rows":
        return _counted(say)
    if say.tests and not (say.limit and say.records and say.query.then[-1] is say.ranking):
        return _counted(say)
    return _within(say) if say.limit and say.within else []


def _single(say: Narrator) -> list[str]:
    record, (first, *others) = say.records[0], sorted(say.asked, key=lambda name: not own_numbers(say.measure(name)))
    # Beside a figure with a condition of its own, a plain one must not seem to share it.
    is_narrow = isinstance(lead := say.measure(first), Scoped) and lead.where is not None
    clauses = [
        ("overall, " if is_narrow and isinstance(say.measure(name), Name) else "") + _statement(say, record, name, "")
        for name in others
    ]
    rest = [f"{clause}." for clause in clauses] if len(clauses) <= 4 else ["; ".join(clauses) + "."]
    return [f"{_statement(say, record, first, say.setting)}.", *rest]


def _statement(say: Narrator, record: Record, column: str, setting: str) -> str:
    label, value = say.noun_phrase(column), record[column]
    if value is None:
        return f"{label}{setting} has no value, because there is nothing to work it out from"
    if say.counted and value != 1:
        return f"there were {say.exact(record, column)} {label.removeprefix('the ')}{setting}"
    if own_numbers(say.measure(column)):
        return f"{label}{setting} would be {say.exact(record, column)}"
    match say.measure(column):
        case Function("share_of", (whole, where)) if Scoped(whole, where) in say.shape.names:
            total = say.shape.names[whole]
            part = say.shape.names[Scoped(whole, where)]
            figures = f"{say.short(record, part)} out of {say.short(record, total)}"
            made = f"{say.wording.subject(where)} accounted for {say.short(record, column)}"
            return f"{made} of {say.label(total)}{setting}: {figures}"
        case Function("count", (Query() as query,)):
            return _how_many(say, query, int(value), setting)
        case Function("cagr", (measure, shift)):
            was, now = say.shape.names[Function("earlier", (measure, shift))], say.shape.names[measure]
            ends = f"from {say.short(record, was)}{say.dated(shift)} to {say.short(record, now)}"
            rate = f"{'grew' if value >= 0 else 'shrank'} by {say.format.short(abs(value), 'percent')} a year"
            return f"{say.label(now)}{say.scope} {rate}, compounded, {ends}{say.dated(say.query.period)}"
        case Name(name) if name in say.model.attributes and not _is_one_member(say, name):
            label = f"the average {label}"
    return f"{label}{setting} {say.was(column)} {say.exact(record, column)}"


def _is_one_member(say: Narrator, attribute: str) -> bool:
    entity = say.model.entity_of(attribute)
    return any(one.dimension == entity and len(one.members) == 1 and not one.exclude for one in say.outline.filters)


def _how_many(say: Narrator, query: Query, count: int, setting: str) -> str:
    wording = say.wording
    noun = (
        f"{count:,} {wording.noun(query.by, count, is_brief=True)}"
        if count
        else f"no {wording.noun(query.by, 1, True)}"
    )
    own = wording.scope(query.where) + (when(query.period) if query.period else "")
    setting = say.scope if query.period and setting else setting
    match query.then:
        case (Keep(test),):
            return (
                f"{noun} {'had' if say.when or own or say.figures.reads else 'have'} {wording.test(test)}{own}{setting}"
            )
        case (Top(Node() as by, True, limit, "percent_of_total", ()),):
            return f"it took {noun} to make {limit}% of {wording.label(by)}{own}{setting}"
    return f"the number of {wording.rows(query)}{setting} was {count:,}"


def _counted(say: Narrator) -> list[str]:
    count, tests = say.figures.count, listing(map(say.wording.test, say.tests))
    if len(say.query.then) > len(say.tests) and say.limit:
        headline = f"{say.wording.rows(Query(by=say.query.by, then=say.query.then))}{say.setting} number {count:,}"
    elif count:
        headline = f"{say.among}{count:,} {say.noun(count)} had {tests}{say.setting}"
    else:
        headline = f"{say.among}no {say.noun(1)} had {tests}{say.setting}"
    if not count:
        return [f"{headline}."]
    column, is_low = _tested_column(say)
    is_ordered = say.ranking or (say.grain and count <= ROWS_NAMED)
    rows = say.records if is_ordered else say.ranked(column, not is_low) or say.records
    is_telling = any(record[column] for record in rows[:ROWS_NAMED])
    named = (
        say.named(rows[:3] if count > ROWS_NAMED else rows, column)
        if is_telling
        else listing(map(say.name, rows[: 3 if count > ROWS_NAMED else count]))
    )
    sentences = (
        [f"{headline}: {named}."]
        if count <= 3
        else [f"{headline}.", f"They {'include' if count > ROWS_NAMED else 'are'} {named}."]
    )
    averages = (name for name in say.shape.columns if say.function(name) == "average" and not say.arguments(name)[1])
    return sentences + [
        f"The average over all the {say.noun(2)} was {say.short(say.records[0], name)}." for name in averages
    ]


def _tested_column(say: Narrator) -> tuple[str, bool]:
    """The column whose figures go beside the names, and whether its lowest come first."""
    if say.ranking:
        return say.lead, False
    first = next(node for node in say.tests[0].walk() if isinstance(node, Compare))
    if first.left == Name("rows") or isinstance(first.left, Constant):
        return say.lead, False
    return say.shape.names[tested(Keep(first))[0]], first.operator.startswith("<")


def _within(say: Narrator) -> list[str]:
    outer, inner = [key for key in say.keys if key in say.within], [key for key in say.keys if key not in say.within]
    limit, extreme = int(say.limit or 1), say.extreme(say.lead, say.is_descending)
    groups = [(group, list(rows)) for group, rows in groupby(say.records, key=lambda row: say.name(row, outer))]
    each = f"with the {extreme} in each {say.noun(1, outer)}{say.scope}{say.when if say.query.period else ''}"
    if limit == 1 and len(groups) <= ROWS_NAMED:
        is_dated = not set(outer) & set(say.splits) and PERIOD in inner  # a month's name holds its year
        winners = (say.named(rows, say.lead, inner) + ("" if is_dated else f" in {group}") for group, rows in groups)
        return [f"The {say.noun(1, inner)} {each} was {listing(winners)}."]
    which = f"This is the {say.noun(1, inner)}" if limit == 1 else f"These are the {limit} {say.noun(limit, inner)}"
    return [f"{which} {each}.", *(f"{group}: {say.named(rows[:3], say.lead, inner)}." for group, rows in groups[:4])]


def _ranking(say: Narrator) -> list[str]:
    column, is_by_key = say.lead, bool(say.ranking and isinstance(say.ranking.by, str))
    descending = say.is_descending or is_by_key
    named = [record for record in say.records if all(record[key] is not None for key in say.keys)]
    rows = say.ranked(column, descending, named or say.records)
    if not rows:
        return [_undefined(say, column)]
    first = rows[0]
    if len(say.records) == 1 and not say.is_selection:
        figure = f"{say.was(column)} {say.exact(first, column)}"
        if say.scope.startswith(" for ") and not say.among:
            return [f"{say.name(first)} was the only {say.noun(1)}{say.setting}: {say.label(column)} {figure}."]
        return [f"{say.label(column)} for {say.name(first)}{say.setting} {figure}."]
    if len(rows) == 2 and say.figures.count == 2 and not say.limit and say.unit(column) != "period":
        return [_pair(say, rows, column), *_other_figures(say, first), *_overall(say)]
    is_shared = len(rows) > 1 and _is_same(rows[1][column], first[column])
    field = f" of the {say.noun(2)} with {listing(map(say.wording.test, say.tests))}" if say.tests else ""
    field += " of those shown" if is_by_key and say.limit else ""
    has = "has" if say.was(column) == "is" else "had"
    extreme = ("joint " if is_shared else "") + say.extreme(column, descending)
    lead = f"{say.among}{say.name(first)} {has} the {extreme}{field}{say.setting}: {say.short(first, column)}"
    sentences = [f"{lead}{share_of_total(say, first, column)}{'' if descending else say.caution(first)}."]
    if runners := rows[1:4] if len(rows) <= 4 else rows[1:3]:
        sentences.append(f"Next {'was' if len(runners) == 1 else 'were'} {say.named(runners, column)}.")
    if len(rows) > 4 and not say.limit and not say.grain and not say.figures.result.truncated:
        sentences.append(f"The {'lowest' if descending else 'highest'} was {say.named(rows[-1:], column)}.")
    return sentences + _other_figures(say, first) + _overall(say)


def _is_same(one: object, other: object) -> bool:
    return is_level(one, other) if isinstance(one, float) and isinstance(other, float) else one == other


def _other_figures(say: Narrator, record: Record) -> list[str]:
    others = [name for name in say.asked if name not in (say.lead, say.share_beside(say.lead))][:4]
    figures = listing(f"{say.label(name)} {say.was(name)} {say.short(record, name)}" for name in others)
    return [f"For {say.name(record)}, {figures}."] if others else []


def _undefined(say: Narrator, column: str) -> str:
    cause = "it would divide by zero, or needs days that the data lacks"
    return f"{say.label(column)}{say.setting} cannot be worked out: {cause}."


def _pair(say: Narrator, rows: list[Record], column: str) -> str:
    (one, other), label = rows, say.label(column)
    if is_level(one[column], other[column]):
        return f"{say.name(one)} and {say.name(other)} had the same {label}{say.setting}: {say.short(one, column)}."
    most, _, _ = say.extreme(column, one[column] > other[column]).partition(" ")
    than = {"most": "more", "fewest": "fewer", "highest": "higher", "lowest": "lower"}[most]
    has_shares = say.share_beside(column)
    figures = [say.short(row, column) + (share_of_total(say, row, column) if has_shares else "") for row in rows]
    article = "a " if say.function(column) in ("share", "share_of") else ""
    return (
        f"{say.name(one)} had {article}{than} {label} than {say.name(other)}{say.setting}: {' against '.join(figures)}."
    )


def share_of_total(say: Narrator, record: Record, column: str) -> str:
    if (share := say.share_beside(column)) and record[share] is not None:
        groups = [key for key in say.keys if key in map(say.key_called, say.arguments(share)[1])]
        return f" ({say.short(record, share)} of {f'its {say.noun(1, groups)}' if groups else 'the total'})"
    total = say.figures.total.get(column)
    # A share means nothing among averages, or where losses offset gains.
    if not total or not say.shape.adds_up(say.measure(column)) or any((row[column] or 0) < 0 for row in say.records):
        return ""
    return f" ({say.format.short(100 * record[column] / total, 'percent')} of the total)"


def _overall(say: Narrator) -> list[str]:
    total, count, column = say.figures.total, say.figures.count, say.lead
    if say.function(column) == "share":
        column = say.shape.names.get(say.arguments(column)[0], column)
    if total.get(column) is None or count == 1:
        return []
    if say.grain and say.day_of_balance:  # it is the latest figure again, and no total of the periods
        return []
    is_part = say.is_selection or "group" in say.keys
    over = "Overall" if is_part else f"Over {'both' if count == 2 else f'all {count:,}'} {say.noun(count)}"
    label = f"the average {say.label(column)}" if say.was(column) == "is" else say.noun_phrase(column)
    return [f"{over}, {label} {say.was(column)} {say.exact(total, column)}."]


def _series(say: Narrator) -> list[str]:
    column, latest = say.lead, max(say.records, key=lambda record: record[PERIOD])
    rows, label = say.ranked(column), say.label(column)
    if not rows:
        return [_undefined(say, column)]
    if len(say.records) == 1:
        return [f"{label}{say.scope} {say.at(latest)} {say.was(column)} {say.exact(latest, column)}."]
    along = [name for name in say.asked if say.function(name) in _ALONG_TIME and latest[name] is not None]
    sentences = [f"The {say.label(name)}{say.scope} was {say.short(latest, name)} {say.at(latest)}." for name in along]
    if column in along and say.function(column) not in ("moving", "trailing"):
        return sentences  # a figure that only accumulates has no peak
    sentences.append(f"{label}{say.setting} peaked {say.at(rows[0])}, at {say.short(rows[0], column)}.")
    whole = [record for record in say.records if say.is_complete(record)]
    if (low := say.ranked(column, False, whole)[:1]) and low[0] is not rows[0]:
        sentences.append(f"The lowest{' complete one' if say.incomplete else ''} was {say.named(low, column)}.")
    if latest is not rows[0] and [latest] != low and column not in along:
        sentences.append(f"The latest was {say.named([latest], column)}{say.caution(latest)}.")
    return sentences + _overall(say)


def _members_over_time(say: Narrator) -> list[str]:
    """Who led over the whole period, then the peak and the latest complete standing."""
    column, members = say.lead, [key for key in say.keys if key in say.splits]
    sums: dict[tuple[object, ...], Record] = {}
    for record in say.records:
        summed = sums.setdefault(tuple(record[key] for key in say.splits), {**record, column: 0})
        summed[column] += record[column] or 0
    named = [record for key, record in sums.items() if None not in key]
    first, *others = say.ranked(column, records=named or list(sums.values()))
    lead = f"{say.among}{say.name(first, members)} had the {say.extreme(column, True)}{say.setting}"
    behind = f", ahead of {say.named(others[:2], column, members)}" if others else ""
    sentences = [] if say.figures.result.truncated else [f"{lead}: {say.short(first, column)}{behind}."]
    sentences.append(f"The highest single {say.noun(1, [PERIOD])} was {say.named(say.ranked(column)[:1], column)}.")
    if latest := max((record[PERIOD] for record in say.records if say.is_complete(record)), default=None):
        rows = say.ranked(column, records=[record for record in say.records if record[PERIOD] == latest])[:3]
        which = f"the latest {'complete ' if say.incomplete else ''}{say.noun(1, [PERIOD])}"
        sentences += [f"{say.name(row, [PERIOD])}, {which}: {say.named(rows, column, members)}." for row in rows[:1]]
    return sentences
