"""What comes before anything else: that the figures contradict the question, or where its member stands."""

from analyst.analysis.changes import is_level
from analyst.answers.figures.level_words import main_column
from analyst.answers.figures.narration import Narrator, Record
from analyst.answers.formatting import listing
from analyst.answers.reading import threshold_text
from analyst.datasets.binding import spellings


def opening(say: Narrator) -> str:
    """The sentence that corrects the query's premise or places its member. Nothing, if the premise holds."""
    assumes = say.query.assumes
    if say.query.about and not (assumes or say.figures.result.truncated):
        return _passes(say, say.query.about) if say.query.thresholds else _standing(say)
    if not assumes or not say.records:
        return ""
    if assumes in ("highest", "lowest"):
        return _place(say, assumes)
    record = say.figures.total if say.query.keys else say.records[0]
    metric = say.query.metrics[0]
    value, before = record.get(metric), record.get(f"{metric}_before")
    if value is None:
        return ""
    if assumes in ("loss", "profit"):
        holds = value < 0 if assumes == "loss" else value > 0
        figure = f"{say.label(metric)}{say.setting} {say.was(metric)} {say.short(record, metric)}"
        return "" if holds else f"There was no {assumes}: {figure}."
    if before is None or (not is_level(before, value) and (value > before) == (assumes == "rise")):
        return ""
    return f"{say.label(metric)}{say.scope} did not {assumes}: it {say.movement(record, metric, dated=True)}."


def _passes(say: Narrator, named: str) -> str:
    """Asked whether Canada is above the average, it says so before it lists all those that are."""
    is_by_member = len(say.keys) == len(say.query.splits[:1]) == 1
    about = spellings(say.dataset, say.query.splits[0]).get(named.casefold()) if is_by_member else None
    if not about:  # its absence from the rows would then prove nothing
        return ""
    tests = listing(threshold_text(item, say.query, say.model) for item in say.query.thresholds)
    if row := _row_about(about, say.records, say):
        return f"{say.name(row)} had {tests}{say.setting}: {say.short(row, say.query.thresholds[0].column)}."
    return f"{about} did not have {tests}{say.setting}."


def _standing(say: Narrator) -> str:
    """Asked where Germany ranks, it says that before it says who leads."""
    if not say.query.order or len(say.keys) != 1:
        return ""
    column = main_column(say)
    rows = say.ranked(column, say.query.is_descending)
    if not (row := _row_about(say.query.about or "", rows, say)):
        return ""
    place = 1 + [other[column] for other in rows].index(row[column])
    field = f"{len(rows):,} {say.noun(len(rows))}{'' if say.query.is_descending else ', from the lowest,'}"
    basis = f"{say.label(column)}{say.setting}: {say.short(row, column)}"
    return f"{say.name(row)} ranked number {place} of {field} by {basis}."


def _row_about(about: str, rows: list[Record], say: Narrator) -> Record | None:
    """The first row of the member that the question is about."""
    for row in rows:
        if about.casefold() in map(str.casefold, (say.name(row), *(str(row[key]) for key in say.query.splits))):
            return row
    return None


def _place(say: Narrator, assumes: str) -> str:
    column = main_column(say)
    rows = say.ranked(column, descending=assumes == "highest")
    assumed, label = _row_about(say.query.about or "", rows, say), say.label(column)
    if not assumed or is_level(assumed[column], rows[0][column]):
        return ""
    figures = f"{say.short(assumed, column)}, against {say.short(rows[0], column)} for {say.name(rows[0])}"
    return f"{say.name(assumed)} did not have the {assumes} {label}{say.among}{say.setting}: it had {figures}."
