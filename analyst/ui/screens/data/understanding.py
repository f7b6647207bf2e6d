"""What the data was taken to be, in a few plain lines, and the choices behind them."""

from collections.abc import Iterator
from functools import partial

import streamlit as st

from analyst.datasets.dataset import Dataset
from analyst.datasets.files.choices import Decision
from analyst.datasets.files.importing import rechoose
from analyst.datasets.files.library import chosen
from analyst.datasets.files.wording import all_cited
from analyst.datasets.side.headers import is_plan
from analyst.datasets.storing.store import MAIN_TABLE, Contents, StoredDataset
from analyst.datasets.storing.summary import summary
from analyst.errors import AnalystError
from analyst.semantic.formatting import listing
from analyst.ui.parts.text import plain, show_error
from analyst.ui.screens.data import corrections
from analyst.ui.screens.data.upkeep import confirmed_if_corrected
from analyst.ui.screens.data.uploads import show_changed, with_progress
from analyst.ui.visit import Visit

MOST_NAMED = 8  # tables in one line


def draw_lines(dataset: Dataset) -> None:
    model = dataset.model
    st.markdown(f"**{plain(summary(dataset))}**")
    about = (model.description, model.credit, model.metrics[model.default_metric()].caveat)
    if isinstance(dataset, StoredDataset):
        st.markdown("\n".join(f"- {plain(line)}" for line in (*about, *_on_tables(dataset), *dataset.notes) if line))
    else:
        st.markdown(plain(" ".join(filter(None, about))))


def _on_tables(dataset: StoredDataset) -> Iterator[str]:
    model, contents = dataset.manifest.model, dataset.manifest.contents
    if linked := _linked(contents):
        yield f"{contents.sheet} is read together with {all_cited(linked.values(), MOST_NAMED)}."
    tables = {fact.table: name for name, fact in reversed(model.facts.items()) if fact.table.endswith("_facts")}
    for name in reversed(tables.values()):
        yield f"Also {model.facts[name].label}: {summary(dataset, name)}"
    used = {*linked, *(table.removesuffix("_facts") for table in tables)}
    yield from _on_plans(dataset)
    types = dataset.engine.tables()
    apart = ((title, types[name]) for name, title in contents.sheets.items() if name not in used)
    if waiting := [title for title, columns in apart if not is_plan(title, columns)]:
        yield f"Not used yet: {all_cited(waiting, MOST_NAMED)}. See Tables, below."


def _on_plans(dataset: Dataset) -> Iterator[str]:
    model = dataset.model
    for fact in (name for name in model.facts if name not in model.actual_facts):
        labels = (metric.label for metric in model.metrics.values() if metric.fact == fact and metric.sum)
        yield f"Also the {listing(labels)}: {summary(dataset, fact)}"


def _linked(contents: Contents) -> dict[str, str]:
    """The titles, by name, of the tables that links tie to the main one."""
    names = {MAIN_TABLE}
    for _ in contents.joins:
        names |= {
            name for join in contents.joins if names & {join.source, join.table} for name in (join.source, join.table)
        }
    return {name: title for name, title in contents.sheets.items() if name in names}


def draw_choices(visit: Visit, dataset: StoredDataset) -> None:
    with st.expander("Not right? Change how it was read", icon=":material/tune:"):
        try:
            for decision in dataset.manifest.contents.decisions:
                _draw_decision(visit, dataset, decision)
            corrections.draw_basics(visit, dataset)
        except AnalystError as error:
            show_error(error)


def _draw_decision(visit: Visit, dataset: StoredDataset, decision: Decision) -> None:
    options, key = list(decision.options), f"{decision.setting} {dataset.manifest.database}"
    place = options.index(decision.chosen)
    wanted = st.selectbox(plain(decision.label), options, place, format_func=decision.options.__getitem__, key=key)
    if wanted == decision.chosen:
        return
    label = "Read it that way"
    if decision.setting == "sheet":
        is_sure = confirmed_if_corrected(dataset, label, f"{key} go")
    else:
        is_sure = st.button(label, key=f"{key} go")
    if is_sure:
        with_progress(partial(rechoose, dataset.folder, chosen(**{decision.setting: wanted})))
        show_changed(visit, dataset, f"{decision.label}: {decision.options[wanted]}.")
