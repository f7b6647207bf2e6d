"""The Data screen: bring a file, see how it was read, and correct that."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st

from analyst.answers.answer import Suggestion
from analyst.datasets.building import Progress
from analyst.datasets.dataset import Dataset
from analyst.datasets.files.choices import Choices
from analyst.datasets.files.headers import slug
from analyst.datasets.files.importing import create
from analyst.datasets.files.limits import LIMITS
from analyst.datasets.storing.store import StoredDataset, open_stored
from analyst.errors import AnalystError, BadData
from analyst.ui.navigation import open_in_ask
from analyst.ui.parts.text import aside, plain, show_error
from analyst.ui.screens.data import corrections, side_tables, suggestions, tables, understanding, upkeep
from analyst.ui.screens.data.model import draw_model, draw_preview
from analyst.ui.screens.data.uploads import MAX_UPLOAD_MB, MAX_UPLOADS, take_files, workspace
from analyst.ui.visit import Visit, is_local

EXAMPLES_SHOWN = 4


@dataclass(frozen=True)
class Section:
    title: str
    draw: Callable[[Visit, Any], None]  # given the data set
    suits: Callable[[Dataset], bool] = lambda dataset: True


def _is_imported(dataset: Dataset) -> bool:
    return isinstance(dataset, StoredDataset)


def _has_tables(dataset: Dataset) -> bool:
    return isinstance(dataset, StoredDataset) and bool(dataset.manifest.contents.sheets)


SECTIONS = (
    Section("Preview", draw_preview),
    Section("Model", draw_model),
    Section("Correct", corrections.draw, _is_imported),
    Section("Tables", tables.draw, _has_tables),
    Section("Side tables", side_tables.draw),
    Section("Update", upkeep.draw_update, _is_imported),
    Section("Keep or remove", upkeep.draw_keeping, _is_imported),
)


def draw_upload(visit: Visit) -> None:
    def add(paths: Sequence[Path], choices: Choices, progress: Progress) -> None:
        if len(visit.own) >= MAX_UPLOADS:
            raise BadData(f"A session can hold {MAX_UPLOADS} uploaded data sets.", "Remove one first.")
        folder = workspace().new_folder()
        create(folder, paths, choices, progress, slug(paths[0].stem, visit.own, fallback="data"))
        visit.add_dataset(open_stored(folder))

    if take_files(
        "Drop your data here: one file or all its tables, as CSV, Excel, Parquet, SQLite or DuckDB", "upload", add
    ):
        st.rerun()
    unless = " unless you save it" if is_local() else ""
    aside(
        f"Only this browser session can see an upload, and it is removed afterwards{unless}."
        f" Up to {MAX_UPLOAD_MB} MB a file ({LIMITS['bytes once unpacked'] // 10**6:,} MB unpacked),"
        f" {LIMITS['rows']:,} rows and {LIMITS['columns']} columns."
    )
    upkeep.draw_deleted(visit)


def draw_overview(visit: Visit) -> None:
    dataset, model = visit.dataset, visit.dataset.model
    st.header(plain(model.title), anchor=False)
    with st.container():  # one element, whatever it holds, so that what is open below keeps its place
        if message := visit.memory.pop("data message", None):
            st.success(plain(message), icon=":material/check:")
        if isinstance(dataset, StoredDataset):
            upkeep.draw_undo(visit, dataset)
    understanding.draw_lines(dataset)
    with st.container():
        if isinstance(dataset, StoredDataset):
            understanding.draw_choices(visit, dataset)
            suggestions.draw(visit, dataset)
            _draw_examples(dataset)


def _draw_examples(dataset: StoredDataset) -> None:
    with st.container(horizontal=True):
        for place, question in enumerate(dict.fromkeys(dataset.model.examples[:EXAMPLES_SHOWN])):
            if st.button(plain(question), icon=":material/chat:", type="secondary" if place else "primary"):
                open_in_ask(Suggestion(question))


def draw_sections(visit: Visit) -> None:
    sections = [section for section in SECTIONS if section.suits(visit.dataset)]
    tabs = st.tabs([section.title for section in sections], key=f"sections {visit.data_key}")
    for section, tab in zip(sections, tabs, strict=True):
        with tab:
            try:
                section.draw(visit, visit.dataset)
            except AnalystError as error:
                show_error(error)
