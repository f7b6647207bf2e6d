"""The guided tour. Each stop runs live, once, when it is first reached."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from analyst.answers.anomalies.finding import ScanFinding
from analyst.answers.answer import Answer, Suggestion
from analyst.answers.reading import scope
from analyst.datasets.planting import FAULTS, default_plant, planted
from analyst.help.guides import guides
from analyst.scorecard.traps import GUARDRAILS, traps_for
from analyst.ui.navigation import SCREENS, choice, show
from analyst.ui.parts.answer import draw_answer
from analyst.ui.parts.speech import draw_spoken
from analyst.ui.parts.text import plain
from analyst.ui.screens import traps
from analyst.ui.screens.anomalies.planting import Planted, draw_outcome
from analyst.ui.screens.ask.screen import examples
from analyst.ui.screens.briefing import screen as briefing
from analyst.ui.visit import Visit

STOP = "stop"


@dataclass(frozen=True)
class Stop:
    title: str
    narration: str
    draw: Callable[[Visit], None]


def draw(visit: Visit) -> None:
    stops = _stops(visit)
    numbers = {str(number): number for number in range(1, len(stops) + 1)}
    number = numbers.get(choice(STOP), 1)
    stop = stops[number - 1]
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**Stop {number} of {len(stops)}: {stop.title}**", width="stretch")
            with st.container(horizontal=True, width="content"):
                st.button("Back", icon=":material/arrow_back:", on_click=_go, args=[number - 1], disabled=number == 1)
                label, following = ("Next", number + 1) if number < len(stops) else ("Start again", 1)
                st.button(label, "tour next", type="primary", on_click=_go, args=[following])
        st.progress(number / len(stops))
        draw_spoken([stop.narration], "narration")
    with st.container():
        stop.draw(visit)


def _go(number: int) -> None:
    show({STOP: [str(number)]})


def _stops(visit: Visit) -> list[Stop]:
    said = guides().tour
    asked = zip(examples(visit.dataset.model), said.questions, strict=False)
    return [
        *(Stop("A question", narration, partial(_draw_question, example)) for example, narration in asked),
        Stop("The traps", said.traps, _draw_traps),
        Stop("A planted anomaly", said.anomaly, _draw_planted),
        Stop("The briefing", said.briefing, briefing.draw),
    ]


def _draw_question(example: Suggestion, visit: Visit) -> None:
    with st.chat_message("user", avatar=":material/person:"):
        st.markdown(plain(example.text))
    name = f"tour {example.text}"
    with st.spinner("Working it out"):
        answer = visit.remember(name, (visit.dataset, visit.planner), lambda: visit.new_analyst().follow(example))
    with st.container(border=True):
        draw_answer(answer, name)


def _draw_traps(visit: Visit) -> None:
    """All are run. One for each guardrail is shown, and so is any that failed."""
    listed, sprung = traps_for(visit.dataset), traps.sprung_traps(visit)
    traps.run_all([trap for trap in listed if trap.title not in sprung], visit)
    st.subheader(f"{sum(not sprung[trap.title].failures for trap in listed)} of {len(listed)} traps held", anchor=False)
    for guardrail, promise in GUARDRAILS.items():
        own = [trap for trap in listed if trap.guardrail == guardrail]
        st.markdown(f"**{promise}** :gray[({len(own)} traps)]")
        for trap in [trap for trap in own if sprung[trap.title].failures] or own[:1]:
            traps.draw_trap(trap, visit, is_open=True)
    st.page_link(SCREENS["Guardrail traps"].page(), label="See every trap")


def _draw_planted(visit: Visit) -> None:
    with st.spinner("Planting it, and scanning"):
        fault, answer = visit.remember("tour plant", visit.dataset, lambda: _plant_and_scan(visit))
    if isinstance(finding := answer.steps[0].finding, ScanFinding):
        draw_outcome(visit, fault, finding.scan, {"period": fault.plant.period.code})
    else:
        st.warning(plain(f"{fault.effect} The scan did not find it."), icon=":material/science:")
    with st.container(border=True):
        draw_answer(answer, "tour scan", fault.dataset)


def _plant_and_scan(visit: Visit) -> tuple[Planted, Answer]:
    plant = default_plant(visit.dataset)
    copy = planted(visit.dataset, plant)
    fault = f"{FAULTS[plant.kind].label.lower()}{scope(plant.filters, copy.model)} in {plant.period.label}"
    answer = visit.new_analyst(copy).call("detect_anomalies", period=plant.period.code)
    return Planted(plant, copy, f"Planted on a private copy: {fault}."), answer
