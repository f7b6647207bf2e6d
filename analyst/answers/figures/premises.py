"""What comes before anything else: that the figures contradict the question, or where its member stands."""

from analyst.analysis.changes import is_level
from analyst.answers.figures.narration import Narrator
from analyst.datasets.binding import spellings
from analyst.engines.base import Record
from analyst.language.tree import Dimension, Keep, tested
from analyst.semantic.formatting import listing


def opening(say: Narrator) -> str:
    """The sentence that corrects the query's premise or places its member. Nothing, if the premise holds."""
    assumes, about = say.premise.assumes, say.premise.about
    if about and not (assumes or say.figures.result.truncated):
        return _passes(say, about) if say.tests else _standing(say)
    if not assumes or not say.records or say.unit(say.lead) == "period":
        return ""
    if assumes in ("highest", "lowest"):
        return _place(say, assumes)
    record, subject = say.figures.total if say.keys else say.records[0], say.shape.subjects[0]
    column = say.shape.names[subject.measure]
    if (value := record.get(column)) is None:
        return ""
    if assumes in ("loss", "profit"):
        holds = value < 0 if assumes == "loss" else value > 0
        figure = f"{say.label(column)}{say.setting} {say.was(column)} {say.short(record, column)}"
        return "" if holds else f"There was no {assumes}: {figure}."
    before = record.get(say.sides(subject)[0]) if subject.shift else None
    if before is None or (not is_level(before, value) and (value > before) == (assumes == "rise")):
        return ""
    return f"{say.label(column)}{say.scope} did not {assumes}: it {say.movement(record, subject, dated=True)}."


def _passes(say: Narrator, named: str) -> str:
    """Asked whether Canada is above the average, it says so before it lists all those that are."""
    is_by_member = len(say.keys) == 1 and isinstance(say.shape.keys[say.keys[0]], Dimension) and not say.limit
    about = spellings(say.dataset, say.keys[0]).get(named.casefold()) if is_by_member else None
    if not about:  # its absence from the rows would then prove nothing
        return ""
    tests = listing(map(say.wording.test, say.tests))
    if row := _row_about(about, say.records, say):
        column = say.shape.names[tested(Keep(say.tests[0]))[0]]
        return f"{say.name(row)} had {tests}{say.setting}: {say.short(row, column)}."
    return f"{about} did not have {tests}{say.setting}."


def _standing(say: Narrator) -> str:
    """Asked where Germany ranks, it says that before it says who leads."""
    if not say.ranking or len(say.keys) != 1:
        return ""
    column = say.lead
    rows = say.ranked(column, say.is_descending)
    if not (row := _row_about(say.premise.about or "", rows, say)):
        return ""
    place = 1 + [other[column] for other in rows].index(row[column])
    field = f"{len(rows):,} {say.noun(len(rows))}{'' if say.is_descending else ', from the lowest,'}"
    basis = f"{say.label(column)}{say.setting}: {say.short(row, column)}"
    return f"{say.name(row)} ranked number {place} of {field} by {basis}."


def _row_about(about: str, rows: list[Record], say: Narrator) -> Record | None:
    """The first row of the member that the question is about."""
    for row in rows:
        if about.casefold() in map(str.casefold, (say.name(row), *(str(row[key]) for key in say.splits))):
            return row
    return None


def _place(say: Narrator, assumes: str) -> str:
    column = say.lead
    rows = say.ranked(column, descending=assumes == "highest")
    assumed = _row_about(say.premise.about or "", rows, say)
    if not assumed or is_level(assumed[column], rows[0][column]):
        return ""
    extreme = say.extreme(column, assumes == "highest")
    figures = f"{say.short(assumed, column)}, against {say.short(rows[0], column)} for {say.name(rows[0])}"
    return f"{say.among}{say.name(assumed)} did not have the {extreme}{say.setting}: it had {figures}."
