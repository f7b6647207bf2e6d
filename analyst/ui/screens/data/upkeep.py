"""Join an imported data set's sheets, bring it up to date, and save or remove it."""

import shutil
from functools import partial

import streamlit as st

from analyst.datasets.files import importing, library, updating
from analyst.datasets.files.assembling.joins import Offer, offers
from analyst.datasets.files.assembling.main_table import has_sales
from analyst.datasets.files.storing.store import Join, StoredDataset, copy_stored, is_stored
from analyst.errors import BadCall
from analyst.ui.parts.text import aside, plain
from analyst.ui.screens.data.uploads import is_upload, show_changed, take_files, with_progress
from analyst.ui.visit import Visit, is_local

UPDATES = {
    "Extend: add its rows, counting any overlap once": updating.extend,
    "Replace: use only its rows": updating.replace,
}


def draw_joins(visit: Visit, dataset: StoredDataset) -> None:
    contents = dataset.manifest.contents
    offered = {offer.join.table: offer for offer in visit.remember("offers", contents, lambda: offers(dataset))}
    for table, title in contents.sheets.items():
        with st.container(border=True):
            st.markdown(f"**{plain(title)}**")
            _draw_join(visit, dataset, table, offered.get(table))
            could_be_main = has_sales(dataset.engine.tables()[table])
            if could_be_main and st.button(plain(f"Analyse {title} instead"), key=f"use {table}"):
                with_progress(partial(importing.use_sheet, dataset.folder, table))
                show_changed(visit, dataset, f"The figures now come from {title}, with a newly proposed model.")


def _draw_join(visit: Visit, dataset: StoredDataset, table: str, offer: Offer | None) -> None:
    joins, title = dataset.manifest.contents.joins, dataset.manifest.contents.sheets[table]

    def change(wanted: list[Join], message: str) -> None:
        with_progress(partial(importing.set_joins, dataset.folder, wanted))
        show_changed(visit, dataset, message)

    if made := next((join for join in joins if join.table == table), None):
        aside(f"Joined on {made.main_key}.")
        if st.button(plain(f"Undo the join of {title}"), key=f"unjoin {table}"):
            change([join for join in joins if join != made], f"{title} is no longer joined.")
    elif offer is None:
        aside("None of its columns matches one of the sales. SQL can still read it.")
    elif offer.refusal:
        st.warning(plain(f"{offer.refusal} {offer.match}"), icon=":material/block:")
    else:
        st.markdown(plain(offer.match))
        if st.button(plain(f"Join {title}"), icon=":material/link:", key=f"join {table}"):
            change([*joins, offer.join], f"{title} is joined. No row was added or lost.")


def draw_update(visit: Visit, dataset: StoredDataset) -> None:
    aside(f"Made from {', '.join(dataset.manifest.contents.files)}. Your corrections and joins are kept.")
    update = UPDATES[st.radio("With a later export", list(UPDATES))]
    if take_files("The later export", f"update {visit.data_key}", partial(update, dataset.folder), button="Update"):
        show_changed(visit, dataset, "The data set is up to date.")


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
        name = st.text_input("Save on this machine as", dataset.model.name).strip().lower()
        if not st.form_submit_button("Save", type="primary", icon=":material/save:"):
            return
    if is_stored(folder := library.saved_folder(name)):
        raise BadCall(f"There is a saved data set called {name!r} already.", "Choose another name, or update that one.")
    copy_stored(dataset.folder, folder)
    _remove_upload(visit, dataset)
    visit.choose(name)
    visit.memory["data message"] = f"Saved. It is in the list of data sets, and in a terminal it is --data {name}."
    st.rerun()


def _remove_upload(visit: Visit, dataset: StoredDataset) -> None:
    visit.remove_dataset(dataset.model.name)
    dataset.engine.close()
    shutil.rmtree(dataset.folder, ignore_errors=True)


def _draw_deleting(visit: Visit, dataset: StoredDataset) -> None:
    aside(f"Saved on this machine as {dataset.folder.name}. Deleting it loses its corrections. Your own files stay.")
    is_sure = st.checkbox("I want to delete it", key=f"sure {visit.data_key}")
    if st.button("Delete", icon=":material/delete:", disabled=not is_sure):
        dataset.engine.close()
        library.delete_saved(dataset.folder.name)
        visit.memory.clear()
        visit.choose("")
        st.rerun()
