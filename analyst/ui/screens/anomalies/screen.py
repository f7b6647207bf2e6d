"""The Anomalies screen: a scan's alerts as ranked cards, each with its chart and its explanation."""

from typing import Any

import streamlit as st

from analyst.analysis.anomalies.alerts import Alert, Scan
from analyst.answers.anomalies import words
from analyst.answers.anomalies.finding import ScanFinding
from analyst.answers.anomalies.tables import alert_chart, scope_chart
from analyst.answers.answer import Answer, Suggestion
from analyst.answers.charts.images import labelled
from analyst.datasets.dataset import Dataset
from analyst.errors import AnalystError
from analyst.semantic.formatting import Formatter, capitalised
from analyst.ui.navigation import address, choices, show
from analyst.ui.parts.answer import draw_answer, draw_workings
from analyst.ui.parts.charts import draw_chart
from analyst.ui.parts.downloads import draw_exports
from analyst.ui.parts.text import aside, plain, show_error
from analyst.ui.parts.words import draw_notes, draw_words
from analyst.ui.screens.anomalies import controls, marks, planting
from analyst.ui.visit import Visit

CARDS = 10  # more are drawn on request, since each has a chart
KIND_BADGES = {
    "outlier": ":red-badge[:material/warning: Outlier]",
    "shift": ":blue-badge[:material/stairs: New level]",
    "launch": ":blue-badge[:material/rocket_launch: Launch]",
    "growth": ":blue-badge[:material/timeline: Steady trend]",
    "stopped": ":orange-badge[:material/link_off: Data stops]",
}
PLANTED_BADGE = ":violet-badge[:material/science: The planted fault]"


def draw(visit: Visit) -> None:
    try:
        arguments = controls.draw(visit.dataset)
    except AnalystError as error:
        show_error(error)
        st.button("Start afresh", on_click=show, args=[{}])
        return
    plant = planting.draw(visit)
    dataset = plant.dataset if plant else visit.dataset
    with st.spinner("Scanning"):
        inputs = (arguments, dataset, visit.shelf.explained)
        answer = visit.remember("scan", inputs, lambda: _scan(visit, dataset, arguments))
    finding = answer.steps[0].finding
    if not isinstance(finding, ScanFinding):
        draw_words(answer)
        return
    scan = finding.scan
    planted_ranks = planting.draw_outcome(visit, plant, scan, arguments) if plant else []
    st.subheader(plain(answer.headline), anchor=False)
    _draw_cards(visit, scan, dataset, planted_ranks, answer.warning)
    for number, series in enumerate(scan.series):
        with st.container(border=True):
            chart = labelled(scope_chart(series, scan, dataset.model), answer.warning)
            draw_chart(chart, answer.currency, f"scope {number}")
    marks.draw_list(visit)
    draw_notes(answer)
    draw_exports(answer, "scan", "" if plant else address("Anomalies", choices()))
    draw_workings(answer, "scan", dataset)


def _scan(visit: Visit, dataset: Dataset, arguments: dict[str, Any]) -> Answer:
    visit.memory.update({"cards shown": CARDS, "explained": {}})
    return visit.new_analyst(dataset).call("detect_anomalies", **arguments)


def _draw_cards(visit: Visit, scan: Scan, dataset: Dataset, planted_ranks: list[int], warning: str) -> None:
    shown = visit.memory["cards shown"]
    for rank, alert in enumerate(scan.alerts[:shown], start=1):
        with st.container(border=True):
            left, right = st.columns([2, 3], gap="medium")
            with left:
                _draw_alert(rank, alert, dataset, is_planted=rank in planted_ranks)
                with st.container(horizontal=True, vertical_alignment="center"):
                    _draw_explain_button(visit, rank, words.explanation(alert, scan, dataset), dataset)
                    if dataset is visit.dataset:  # a planted fault needs no explaining
                        marks.draw_button(alert, scan, visit)
            with right:
                chart = labelled(alert_chart(alert, scan, dataset.model), warning)
                draw_chart(chart, dataset.model.currency, f"alert {rank}")
            if explained := visit.memory["explained"].get(rank):
                st.divider()
                draw_answer(explained, f"explained {rank}", dataset)
    if (left_out := len(scan.alerts) - shown) > 0:
        label, more = f"Show more ({left_out:,} left)", {"cards shown": shown + CARDS}
        st.button(label, "more alerts", icon=":material/expand_more:", on_click=visit.memory.update, args=[more])


def _draw_alert(rank: int, alert: Alert, dataset: Dataset, is_planted: bool) -> None:
    model = dataset.model
    place = words.where_text(alert.where, model)
    st.markdown(f"#### {plain(f'{rank}. {capitalised(place)}')}", anchors=False)
    when = capitalised(words.during(alert.period).partition(" ")[2])
    badges = [KIND_BADGES[alert.kind], f":gray-badge[{plain(when)}]"]
    if alert.worth is not None:
        badges.append(f":gray-badge[Worth {plain(Formatter(model.currency).short(alert.worth, 'money'))}]")
    if is_planted:
        badges.append(PLANTED_BADGE)
    st.markdown(" ".join(badges))
    st.markdown(plain(capitalised(words.alert_sentence(alert, dataset))))
    if alert.kind == "outlier":
        peers = "the same items elsewhere in the same period, and its own history"
        aside(f"Judged against {peers if alert.against_peers else 'its own history'}.")


def _draw_explain_button(visit: Visit, rank: int, suggestion: Suggestion, dataset: Dataset) -> None:
    def toggle() -> None:
        if not visit.memory["explained"].pop(rank, None):
            visit.memory["explained"][rank] = visit.new_analyst(dataset).follow(suggestion)

    is_open = rank in visit.memory["explained"]
    label, icon = ("Hide", ":material/expand_less:") if is_open else ("Explain", ":material/search_insights:")
    st.button(label, f"explain {rank}", icon=icon, on_click=toggle)
