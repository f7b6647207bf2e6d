"""Replay: a recorded conversation, a step at a time. It reads no data set."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from analyst.answers.answer import Answer
from analyst.errors import AnalystError
from analyst.planners import replay
from analyst.settings import app_root
from analyst.ui.navigation import go_to
from analyst.ui.parts.charts import draw_kpis
from analyst.ui.parts.figures import draw_figures
from analyst.ui.parts.text import aside, plain, shortened, show_error
from analyst.ui.parts.widgets import bound
from analyst.ui.parts.words import draw_notes, draw_words
from analyst.ui.parts.workings import draw_queries
from analyst.ui.visit import Visit

PLAYER, FILE = "replay player", "replay file"  # under PLAYER is a Player, or why the chosen file gave none


@dataclass
class Player:
    recording: replay.Recording
    is_example: bool = False
    place: int = 0
    frames: list[replay.Frame] = field(init=False)

    def __post_init__(self) -> None:
        self.frames = list(self.recording.frames())

    def move(self, steps: int) -> None:
        self.place = min(max(self.place + steps, 0), len(self.frames) - 1)

    def show_answer(self, number: int) -> None:
        self.place = max(place for place, frame in enumerate(self.frames) if frame.number == number)


def offer_recording(answers: Sequence[Answer], visit: Visit) -> None:
    """Made on request, and not by a download button, which could not say that a conversation is too long."""
    menu = st.popover("Record", icon=":material/fiber_manual_record:", key="record", on_change="rerun")
    if not menu.open:
        return
    with menu:
        make = partial(replay.record, answers, visit.dataset.model, visit.models.keys.values())
        try:
            content = visit.remember("recording", answers, make)
        except AnalystError as error:
            show_error(error)
            return
        aside("The file holds this conversation's questions, answers, tables and queries, and no key.")
        st.download_button("Download the recording", content, "recording.json", "application/json", on_click="ignore")
        if st.button("Play it back"):
            st.session_state[PLAYER] = Player(replay.read_recording(content))
            go_to("Replay")


def draw(visit: Visit) -> None:
    with st.expander("Open a recording", icon=":material/folder_open:"):
        label = "A file from Record on the Ask screen, or from the command line"
        st.file_uploader(label, "json", key=FILE, on_change=_open, max_upload_size=replay.MAX_MEGABYTES)
    if isinstance(failure := st.session_state.get(PLAYER), AnalystError):
        if st.session_state.get(FILE):
            show_error(failure)
            return
        del st.session_state[PLAYER]  # the visitor left and came back, and the file has gone
    if PLAYER not in st.session_state:
        example = min((app_root() / "data").glob("*/recording.json"))
        st.session_state[PLAYER] = Player(replay.open_recording(example), is_example=True)
    player: Player = st.session_state[PLAYER]
    label = player.recording.label + (" This one is an example." if player.is_example else "")
    st.warning(plain(label), icon=":material/history:")
    _draw_controls(player)
    _draw_frame(player.frames[player.place], visit.is_developer)
    if player.recording.credit:
        aside(player.recording.credit)


def _open() -> None:
    st.session_state.pop(PLAYER, None)
    if chosen := st.session_state[FILE]:
        try:
            st.session_state[PLAYER] = Player(replay.read_recording(chosen.getvalue()))
        except AnalystError as error:
            st.session_state[PLAYER] = error.with_traceback(None)


def _draw_controls(player: Player) -> None:
    last = len(player.frames) - 1
    questions = {frame.number: f"{frame.number}. {shortened(frame.answer.question, 80)}" for frame in player.frames}
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Back", icon=":material/arrow_back:", on_click=player.move, args=[-1], disabled=not player.place)
        step = partial(st.button, type="primary", icon=":material/play_arrow:", on_click=player.move, args=[1])
        step("Next step", disabled=player.place == last)
        chosen = bound("replay question", player.frames[player.place].number, player.show_answer)
        jump = partial(st.selectbox, format_func=questions.__getitem__, label_visibility="collapsed", width=420)
        jump("Go to an answer", list(questions), **chosen)
    st.progress(player.place / last, f"Question {player.frames[player.place].number} of {len(questions)}")


def _draw_frame(frame: replay.Frame, is_developer: bool) -> None:
    answer, key = frame.answer, f"replayed {frame.number}"
    with st.chat_message("user", avatar=":material/person:"):
        st.markdown(plain(answer.question))
    for number, step in enumerate(frame.steps, 1):
        st.markdown(f":gray[:material/check: **Step {number}.**] {plain(step.summary)}")
        if is_developer and step.call.arguments:
            st.json({step.call.tool: step.call.arguments}, expanded=not frame.is_answered)
    if not frame.is_answered:
        for ran in frame.steps[-1].queries[:1] if frame.steps else ():
            st.code(ran.text, ran.language, wrap_lines=True)
        return
    with st.container(border=True):
        aside(f"Replayed answer, from {replay.planner_label(answer.usage)}.")
        draw_words(answer)
        draw_notes(answer)
        if answer.kpis:
            draw_kpis(answer.kpis, answer.currency)
        draw_figures(answer, key, lambda *_: None)
        draw_queries(answer, key)
