"""Take files from the browser into this session's private folder, asking about what they leave open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st

from analyst.datasets.building import Progress
from analyst.datasets.files.choices import Choices, Question
from analyst.datasets.files.library import EXTENSIONS, chosen
from analyst.datasets.storing.store import StoredDataset, open_stored
from analyst.datasets.storing.workspaces import Workspace
from analyst.errors import AnalystError
from analyst.ui.parts.text import plain, show_error
from analyst.ui.visit import OWN, Visit, current_visit

MAX_UPLOAD_MB = 200
MAX_UPLOADS = 10  # data sets in one session

T = TypeVar("T")


@dataclass
class _Attempt:
    """What has become of the files that are in an uploader, over the reruns that its questions take."""

    inputs: object  # the files, and whatever else the result depends on
    answers: dict[str, str] = field(default_factory=dict)
    failure: AnalystError | None = None
    result: Any = None

    def start_again(self) -> None:
        self.answers, self.result = {}, None

    def answer(self, setting: str, option: str) -> None:
        self.answers[setting], self.failure = option, None


def workspace() -> Workspace:
    return current_visit().workspace


def take_files(
    label: str,
    key: str,
    run: Callable[[Sequence[Path], Choices, Progress], T],
    review: Callable[[T], bool] | None = None,
    inputs: object = None,
) -> bool:
    """Draw an uploader and `run` on its files. True when that has worked.

    With `review`, the files stay until it has drawn what `run` gave and returned True. New `inputs` run them again.
    """
    turn = st.session_state.setdefault(f"{key} turn", 0)
    uploads = st.file_uploader(
        label, list(EXTENSIONS), accept_multiple_files=True, max_upload_size=MAX_UPLOAD_MB, key=f"{key} {turn}"
    )
    inputs = ([upload.file_id for upload in uploads], inputs)
    attempt: _Attempt | None = st.session_state.get(f"{key} attempt")
    if attempt is None or attempt.inputs != inputs:
        attempt = st.session_state[f"{key} attempt"] = _Attempt(inputs)
    if uploads and not attempt.failure:
        try:
            if attempt.result is None:
                place, files = st.empty(), [(upload.name, upload.getvalue()) for upload in uploads]
                with workspace().files(files) as paths, place.container():
                    attempt.result = with_progress(partial(run, paths, chosen(**attempt.answers)))
                if review:  # nothing is stored yet, so it does no harm if this is interrupted
                    place.empty()
            if review is None or review(attempt.result):
                st.session_state[f"{key} turn"] += 1  # a new uploader, so that the old one lets go of its files
                return True
        except AnalystError as error:
            attempt.failure = error.with_traceback(None)
    if isinstance(attempt.failure, Question):
        _ask(attempt.failure, attempt, key)
    elif attempt.failure:
        show_error(attempt.failure)
    elif attempt.answers:
        st.button("Change my answer", key=f"{key} again", type="tertiary", on_click=attempt.start_again)
    return False


def confirmed(label: str, warning: str, key: str) -> bool:
    """A button for a step that loses work. Its first click only says what would be lost."""
    asked = f"{key} asked"
    if not st.session_state.get(asked):
        st.button(plain(label), key=key, on_click=st.session_state.__setitem__, args=(asked, True))
        return False
    st.warning(plain(warning), icon=":material/warning:")
    with st.container(horizontal=True):
        is_sure = st.button("Yes, go on", key=f"{key} yes", type="primary")
        st.button("Cancel", key=f"{key} no", on_click=st.session_state.__setitem__, args=(asked, False))
    st.session_state[asked] = not is_sure
    return is_sure


def _ask(question: Question, attempt: _Attempt, key: str) -> None:
    st.warning(plain(question.message), icon=":material/help:")
    with st.container(horizontal=True):
        for option, meaning in question.options.items():
            answer = partial(attempt.answer, question.setting, option)
            st.button(plain(meaning), key=f"{key} {question.setting} {option}", on_click=answer)


def with_progress(work: Callable[[Progress], T]) -> T:
    place = st.empty()

    def progress(fraction: float, doing: str) -> None:
        if fraction < 1:  # drawing can interrupt a run, which must not happen once the work is stored
            place.progress(fraction, plain(doing))

    try:
        return work(progress)
    except AnalystError:
        place.empty()
        raise


def is_upload(visit: Visit, dataset: StoredDataset) -> bool:
    return visit.data_key == OWN + dataset.model.name


def show_changed(visit: Visit, dataset: StoredDataset, message: str) -> None:
    """Move every screen to the data set as it is now stored. This ends the run."""
    if is_upload(visit, dataset):
        visit.add_dataset(open_stored(dataset.folder))
    else:
        visit.memory.clear()
    visit.memory["data message"] = message
    st.rerun()
