"""The "plant an anomaly" control. The altered copy belongs to one browser session."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from analyst.analysis.anomalies.alerts import Scan
from analyst.analysis.anomalies.planted import Trial
from analyst.answers.anomalies.finding import ScanFinding
from analyst.answers.reading import scope
from analyst.datasets.dataset import Dataset
from analyst.datasets.planting import FAULTS, Plant, default_plant, plantable_dimensions, plantable_kinds, planted
from analyst.datasets.reader import Reader
from analyst.errors import AnalystError
from analyst.semantic.formatting import Formatter, capitalised
from analyst.semantic.query import Filter, Query
from analyst.ui.parts.text import aside, plain, show_error
from analyst.ui.screens.anomalies.controls import MEMBERS_LISTED, show_period
from analyst.ui.visit import Visit

PLANTED, FAILURE = "planted", "planting failed"


@dataclass(frozen=True)
class Planted:
    plant: Plant
    dataset: Dataset
    effect: str


def draw(visit: Visit) -> Planted | None:
    with st.expander("Plant an anomaly", icon=":material/science:"):
        aside("Alter a private copy of the data, and see whether the scan finds it. The real data is never changed.")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            plant = _draw_form(visit)
            st.button("Plant and scan", type="primary", on_click=_plant, args=[visit, plant])
        if failure := visit.memory.pop(FAILURE, None):
            show_error(failure)
    current: Planted | None = visit.memory.get(PLANTED)
    return current


def draw_outcome(visit: Visit, current: Planted, scan: Scan, arguments: dict[str, Any]) -> list[int]:
    """`arguments` are those that gave `scan`. Returns the ranks of the alerts that the fault raised."""
    ranks, enlarged = visit.remember("trial", (current, arguments), lambda: _judge(visit, current, scan, arguments))
    if ranks:
        st.success(plain(f"{current.effect} The scan found it: alert {ranks[0]}."), icon=":material/science:")
    elif enlarged:
        already = f"It makes alert {enlarged[0]} larger, but the real data raises that alert too."
        st.info(plain(f"{current.effect} {already} For a fair trial, plant it elsewhere."), icon=":material/science:")
    else:
        advice = "Try a larger size or a higher sensitivity, and check that the period and filters include it."
        st.warning(plain(f"{current.effect} The scan did not find it. {advice}"), icon=":material/science:")
    if visit.memory.get(PLANTED) is current:  # the tour plants a copy of its own
        st.button("Back to the real data", icon=":material/undo:", on_click=visit.memory.pop, args=[PLANTED, None])
    return ranks


def _judge(visit: Visit, current: Planted, scan: Scan, arguments: dict[str, Any]) -> tuple[list[int], list[int]]:
    real = visit.new_analyst().call("detect_anomalies", **arguments).steps[0].finding
    earlier = real.scan.alerts if isinstance(real, ScanFinding) else ()
    trial = Trial(visit.dataset, current.dataset, current.plant.period, earlier, scan)
    return trial.raised(), trial.enlarged()


def _draw_form(visit: Visit) -> Plant:
    dataset, model, calendar = visit.dataset, visit.dataset.model, visit.dataset.calendar()
    usual = visit.remember("default plant", dataset, lambda: default_plant(dataset))
    usual_members = {item.dimension: item.members[0] for item in usual.filters}
    chosen = {name: _draw_member(visit, name, usual_members.get(name)) for name in plantable_dimensions(model)}
    filters = [Filter(name, (member,)) for name, member in chosen.items() if member is not None]
    months, kinds = calendar.buckets(calendar.span, "month")[::-1], plantable_kinds(dataset)
    month = st.selectbox("Month", months, months.index(usual.period), format_func=lambda one: one.label, width=170)
    kind = st.selectbox("Kind", kinds, kinds.index(usual.kind), format_func=lambda one: FAULTS[one].label, width=200)
    least, size, most = FAULTS[kind].sizes
    explained = f"The {FAULTS[kind].size_means}."
    size = st.number_input(
        "Size", least, most, usual.size if kind == usual.kind else size, 0.05, help=explained, width=140
    )
    return Plant.model_validate({"filters": filters, "period": month, "kind": kind, "size": size})


def _draw_member(visit: Visit, dimension: str, usual: str | None) -> str | None:
    """None for all of them."""
    members = list(dict.fromkeys([None, *visit.dataset.members(dimension)[:MEMBERS_LISTED], usual]))
    names = ["All" if member is None else member for member in members]
    label = plain(capitalised(visit.dataset.model.dimensions[dimension].label))
    key = f"plant {visit.data_key} {dimension}"
    return members[st.selectbox(label, range(len(members)), members.index(usual), names.__getitem__, key, width=170)]


def _plant(visit: Visit, plant: Plant) -> None:
    try:
        copy = planted(visit.dataset, plant)
    except AnalystError as error:
        visit.memory[FAILURE] = error.with_traceback(None)
        return
    visit.memory[PLANTED] = Planted(plant, copy, _effect(visit, plant, copy))
    show_period(plant.period)


def _effect(visit: Visit, plant: Plant, copy: Dataset) -> str:
    """What the fault does to the month of the first member that it names."""
    model = copy.model
    name = "margin" if "margin" in model.metrics_of(model.main_fact) else model.default_metric()
    query = Query(metrics=(name,), filters=plant.filters[:1], period=plant.period)
    values = (Reader(dataset).query(query).rows[0][0] for dataset in (visit.dataset, copy))
    before, after = (Formatter(model.currency).exact(value, model.metrics[name].unit) for value in values)
    fault = f"{FAULTS[plant.kind].label.lower()} ({plant.size:g}){scope(plant.filters, model)} in {plant.period.label}"
    subject = f"{model.metrics[name].label}{scope(plant.filters[:1], model)}"
    return f"Planted on a private copy: {fault}. That takes the month's {subject} from {before} to {after}."
