"""A question that assumes what the figures contradict is corrected before anything else is said."""

from analyst.analysis.changes import is_level
from analyst.answers.figures.level_words import main_column
from analyst.answers.figures.narration import Narrator


def correction(say: Narrator) -> str:
    """The sentence that corrects the query's premise, or nothing if it holds."""
    assumes = say.query.assumes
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


def _place(say: Narrator, assumes: str) -> str:
    about, column = (say.query.about or "").casefold(), main_column(say)
    rows = say.ranked(column, descending=assumes == "highest")
    places = [n for n, row in enumerate(rows) if about in (str(row[key]).casefold() for key in say.query.splits)]
    places = places or [n for n, row in enumerate(rows) if about == say.name(row).casefold()]
    if not places or is_level(rows[places[0]][column], rows[0][column]):
        return ""
    assumed, label = rows[places[0]], say.label(column)
    figures = f"{say.short(assumed, column)}, against {say.short(rows[0], column)} for {say.name(rows[0])}"
    return f"{say.name(assumed)} did not have the {assumes} {label}{say.among}{say.setting}: it had {figures}."
