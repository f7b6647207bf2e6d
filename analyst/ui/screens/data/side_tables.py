"""The Data screen's side tables: attach targets or competitors' prices, and see which members matched."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from analyst.answers.tables import Column, Table
from analyst.datasets.building import Progress
from analyst.datasets.dataset import Dataset
from analyst.datasets.files.choices import Choices
from analyst.datasets.side import keeping
from analyst.datasets.side.attaching import attached
from analyst.datasets.side.matching import match_note
from analyst.datasets.side.reading import MAX_ENTRIES, SHAPES, read_side_table
from analyst.datasets.side.tables import Matched
from analyst.semantic.formatting import listing
from analyst.ui.parts.tables import draw_table
from analyst.ui.parts.text import aside, plain
from analyst.ui.screens.data.uploads import take_files
from analyst.ui.visit import OWN, Visit, is_local


def draw(visit: Visit, dataset: Dataset) -> None:
    def attach(paths: Sequence[Path], choices: Choices, _: Progress) -> None:
        tables = [read_side_table(path, choices) for path in paths]
        for table in tables:
            attached(dataset, table)  # refuses one that does not fit, before any is taken
        visit.set_side_tables({**visit.side_tables, **{table.key: table for table in tables}})

    if take_files("Attach targets, or competitors' prices", "side table", attach):
        st.rerun()
    aside(f"{SHAPES} Up to {MAX_ENTRIES:,} rows. Only this browser session sees them.")
    for matched in dataset.side_tables.values():
        with st.container(border=True):
            _draw_attached(matched, dataset)
            _draw_buttons(matched.table.key, visit)
    for key, why in dataset.set_aside.items():
        with st.container(border=True):
            st.warning(plain(why), icon=":material/link_off:")
            _draw_buttons(key, visit)


def _draw_attached(matched: Matched, dataset: Dataset) -> None:
    table = matched.table
    metrics = listing(dict.fromkeys(dataset.model.metrics[name].label for name in matched.metrics.values()))
    st.markdown(f"**{table.title}**, set against {plain(metrics)}")
    st.markdown(plain(" ".join([match_note(matched, dataset.model), *matched.notes, *table.notes])))
    missed = [(name, "No match") for split in matched.splits for name in split.unmatched]
    if rows := [*missed, *(pair for split in matched.splits for pair in split.members.items())]:
        columns = (Column("file", "In the file"), Column("data", "In the data"))
        draw_table(Table(columns, list(rows)), None, f"{table.key} matches")


def _draw_buttons(key: str, visit: Visit) -> None:
    others = {other: own for other, own in visit.side_tables.items() if other != key}
    is_in_session = key in visit.side_tables
    with st.container(horizontal=True):
        can_keep = is_in_session and is_local() and not visit.data_key.startswith(OWN)
        if can_keep and st.button("Keep on this machine", f"keep {key}", icon=":material/save:"):
            keeping.keep([visit.side_tables[key]], visit.data_key)
            visit.set_side_tables(others)
            st.rerun()
        if st.button("Detach", f"detach {key}", icon=":material/link_off:"):
            if not is_in_session and is_local():
                keeping.forget(key, visit.data_key)
            visit.set_side_tables(others)
            st.rerun()
