"""A view as nested boxes, down its drill path. Each level is a query, so no figure is added up here."""

from dataclasses import dataclass, replace

from analyst.answers.answer import Step
from analyst.answers.drill.clicks import crumbs_of
from analyst.answers.drill.links import with_a_period_to_compare
from analyst.answers.drill.views import ROWS, Crumb, View
from analyst.answers.tables import Table
from analyst.datasets.dataset import Dataset
from analyst.errors import BadCall
from analyst.semantic.formatting import capitalised
from analyst.tools.exploring import explore, figures_by
from analyst.tools.toolbox import Turn

MAX_LEVELS = 3
MAX_BOXES = 600


@dataclass(frozen=True)
class Box:
    crumbs: tuple[Crumb, ...]  # the clicks that lead to it from the view
    parent: tuple[Crumb, ...]
    value: float
    before: float | None


@dataclass(frozen=True)
class Treemap:
    metric: str
    reading: str
    boxes: tuple[Box, ...]
    left_out: int  # those at or below zero, which no box can show
    steps: tuple[Step, ...]


def can_map(view: View) -> bool:
    return view.by != ROWS and not (view.grain or view.across)


def compared(view: View, dataset: Dataset) -> View:
    """With a change to colour by, where the data has an earlier period."""
    options = [] if view.compare else [replace(view, compare="year_earlier"), replace(view, compare="previous")]
    dated = (with_a_period_to_compare(option, dataset) for option in options)
    return next((option for option in dated if explore(option, dataset).tables), view)


def map_of(view: View, dataset: Dataset) -> Treemap:
    metric = dataset.model.metrics[view.metric]
    if metric.sum is None:
        raise BadCall(f"{capitalised(metric.label)} does not add up from its parts, so it cannot size a treemap.")
    path = view.open_path(dataset.model)
    above = dataset.model.ancestors(view.by) if view.by in dataset.model.dimensions else ()
    below = path[path.index(view.by) + 1 :] if view.by in path else [name for name in path if name not in above]
    levels, turn, reading, left_out = [view.by, *below][:MAX_LEVELS], Turn(), "", 0
    boxes: list[Box] = []
    for depth, level in enumerate(levels, 1):
        finding = figures_by(view, levels[:depth], dataset, turn)
        found = _boxes(finding.tables[0], view.metric, level, dataset)
        if finding.tables[0].is_cut or len(boxes) + len(found) > MAX_BOXES:
            turn.steps.pop()
            break
        parents = {(), *(box.crumbs for box in boxes)}
        boxes += [box for box in found if box.value > 0 and box.parent in parents]
        reading, left_out = finding.reading, left_out + sum(box.value < 0 for box in found)
    if not reading:
        raise BadCall(f"A treemap can have {MAX_BOXES} boxes.", "Break down by something broader, or filter.")
    if not boxes:
        raise BadCall("A treemap can show only figures above zero, and there are none here.")
    return Treemap(view.metric, reading, tuple(boxes), left_out, tuple(turn.steps))


def _boxes(table: Table, metric: str, level: str, dataset: Dataset) -> list[Box]:
    earlier = next((column.name for column in table.columns if column.is_earlier), None)
    befores = table.values(earlier) if earlier else [None] * len(table.rows)
    own = (level, dataset.model.key_of(level))
    boxes = []
    for row, (value, before) in enumerate(zip(table.values(metric), befores, strict=True)):
        if crumbs := crumbs_of(table, row, None, dataset):
            boxes.append(Box(crumbs, tuple(crumb for crumb in crumbs if crumb.level not in own), value or 0, before))
    return boxes
