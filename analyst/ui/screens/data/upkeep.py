"""Bring an imported data set up to date, and save or remove it."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from analyst.datasets import saved
from analyst.datasets.building import Progress
from analyst.datasets.files import updating
from analyst.datasets.files.choices import Choices
from analyst.datasets.side import keeping
from analyst.datasets.storing.previews import Preview
from analyst.datasets.storing.store import StoredDataset, copy_stored
from analyst.errors import AnalystError
from analyst.reports.shelf import Shelf
from analyst.ui.parts.text import aside, plain, show_error
from analyst.ui.screens.data.uploads import confirmed, is_upload, show_changed, take_files, workspace
from analyst.ui.visit import Visit, is_local

UPDATES: dict[str, updating.Update] = {
    "Extend: add its rows": updating.extend,
    "Replace: use only its rows": updating.replace,
}


def confirmed_if_corrected(dataset: StoredDataset, label: str, key: str) -> bool:
    """A button whose step drops the model's corrections. Where there are any, it asks first."""
    if dataset.manifest.model == dataset.manifest.proposed:
        return st.button(plain(label), key=key)
    warning = "This drops all your corrections to the model. You can undo it until the next change."
    return confirmed(label, warning, f"{key} {dataset.folder.name}")


def draw_update(visit: Visit, dataset: StoredDataset) -> None:
    aside(f"Made from {', '.join(dataset.manifest.contents.files)}. Your corrections and joins are kept.")
    # Keyed by the rows too, so that Replace is never left chosen for another data set or for the next update.
    key = f"update {visit.data_key} {dataset.manifest.database}"
    mode = st.radio("With a later export", list(UPDATES), key=f"{key} mode")

    def prepare(paths: Sequence[Path], choices: Choices, progress: Progress) -> Preview:
        shutil.rmtree(draft := workspace().folder / "update", ignore_errors=True)
        return updating.preview(UPDATES[mode], dataset.folder, draft, paths, choices, progress)

    if take_files("The later export", key, prepare, _review, inputs=(mode, dataset.manifest)):
        show_changed(visit, dataset, "The data set is up to date.")


def _review(preview: Preview) -> bool:
    """True once the update has been applied."""
    if preview.changes_nothing:
        st.info("The data set has these very rows already, so there is nothing to update.", icon=":material/check:")
        return False
    st.markdown("**Nothing has changed yet.** The update would do this:")
    for heading, *body in (table.cells() for table in preview.tables):
        lines = [heading, ["---", *["---:"] * (len(heading) - 2), "---"], *body]
        cells = [line if place == 1 else map(plain, line) for place, line in enumerate(lines)]
        st.markdown("\n".join(f"| {' | '.join(line)} |" for line in cells))
    for warning in preview.warnings:
        st.warning(plain(warning), icon=":material/warning:")
    if not st.button("Update", type="primary"):
        return False
    preview.apply()
    shutil.rmtree(preview.draft, ignore_errors=True)
    return True


def draw_undo(visit: Visit, dataset: StoredDataset) -> None:
    if (last := dataset.manifest.undo) and st.button(plain(f"Undo {last.change}"), icon=":material/undo:"):
        try:
            show_changed(visit, dataset, f"Undid {saved.undo(dataset.folder)}.")
        except AnalystError as error:
            show_error(error)


def draw_deleted(visit: Visit) -> None:
    for name in saved.deleted_names() if is_local() else ():
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button(plain(f"Undo the deletion of {name}"), icon=":material/undo:"):
                saved.restore_deleted(name)
                visit.choose(name)
                st.rerun()
            st.button("Erase it for good", type="tertiary", on_click=saved.erase_deleted, args=[name])


def draw_keeping(visit: Visit, dataset: StoredDataset) -> None:
    if not is_upload(visit, dataset):
        _draw_deleting(visit, dataset)
        return
    if is_local():
        _draw_saving(visit, dataset)
    else:
        aside("This is a shared server, so nothing is saved. Export the model as YAML to keep your corrections.")
    if st.button("Remove this upload now", icon=":material/delete:"):
        _remove_upload(visit, dataset)
        st.rerun()


def _draw_saving(visit: Visit, dataset: StoredDataset) -> None:
    with st.form(f"save {visit.data_key}", border=False):
        given = st.text_input("Save on this machine as", dataset.model.name).strip()
        if not st.form_submit_button("Save", type="primary", icon=":material/save:"):
            return
    with saved.claiming(given, "Choose another name, or update that one.") as folder:
        keeping.keep(visit.side_tables.values(), name := folder.name)
        copy_stored(dataset.folder, folder, saved.title_for(given))
    for report in map(visit.shelf.get, reversed(visit.shelf.names())):
        Shelf.saved(name).add(report)
    if marks := visit.shelf.explained:
        Shelf.saved(name).set_explained(marks)
    _remove_upload(visit, dataset)
    visit.choose(name)
    visit.memory["data message"] = f"Saved. It is in the list of data sets, and in a terminal it is --data {name}."
    st.rerun()


def _remove_upload(visit: Visit, dataset: StoredDataset) -> None:
    visit.remove_dataset(dataset.model.name)
    dataset.engine.close()
    shutil.rmtree(dataset.folder, ignore_errors=True)


def _draw_deleting(visit: Visit, dataset: StoredDataset) -> None:
    aside(f"Saved on this machine as {dataset.folder.name}. Deleting it leaves your own files as they are.")
    is_sure = st.checkbox("I want to delete it", key=f"sure {visit.data_key}")
    if st.button("Delete", icon=":material/delete:", disabled=not is_sure):
        saved.delete(dataset.folder.name)
        visit.set_side_tables({})
        visit.choose("")
        st.rerun()
