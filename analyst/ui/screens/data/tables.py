"""A data set's tables and the links between them, with how well each matches. The user may make or remove any."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st

from analyst.datasets.files.assembling.joins import offers, stored_schema
from analyst.datasets.files.importing import set_joins, with_join
from analyst.datasets.files.wording import counted
from analyst.datasets.related.facts import Schema
from analyst.datasets.related.links import with_shared_columns
from analyst.datasets.related.matching import Link, measured, share
from analyst.datasets.related.tables import Table
from analyst.datasets.storing.store import MAIN_TABLE, Join, StoredDataset
from analyst.ui.parts.text import aside, plain, shortened
from analyst.ui.screens.data.uploads import show_changed, with_progress
from analyst.ui.visit import Visit

LONGEST_NAME = 28  # in the drawing
INK, PAPER, FACT_PAPER, LINE = "#1f2933", "#f1f3f5", "#cfe3f7", "#7b8794"  # legible on a light page and a dark one


@dataclass(frozen=True)
class _Layout:
    schema: Schema
    offers: list[Link]
    rows: dict[Table, int]
    facts: set[Table]


def _layout(dataset: StoredDataset) -> _Layout:
    schema = stored_schema(dataset)
    facts = {table for fact in schema.facts(schema.tables[MAIN_TABLE]) for table in (fact.table, fact.document)}
    return _Layout(schema, offers(schema), {table: schema.rows(table) for table in schema.tables.values()}, facts)


def draw(visit: Visit, dataset: StoredDataset) -> None:
    layout = visit.remember("tables", dataset.manifest.database, lambda: _layout(dataset))
    joins = dataset.manifest.contents.joins

    def change(wanted: Sequence[Join], message: str) -> None:
        with_progress(partial(set_joins, dataset.folder, wanted))
        show_changed(visit, dataset, message)

    st.graphviz_chart(_drawing(layout))
    aside(
        "Blue tables hold what happened, and grey ones describe it. An arrow gives the share of rows that find their"
        " match. A dashed one is a link that may be right, and is not made. Budgets are matched by name, and not drawn."
    )
    for link in layout.schema.links:
        if _row(link, link.match, "Remove", ":material/link_off:"):
            change([join for join in joins if join != link.join], f"The link from {link.title} is removed.")
    for link in layout.offers:
        if link.refusal:
            st.warning(plain(f"{link.refusal} {link.match}"), icon=":material/block:")
        elif _row(link, f"Not linked. {link.match}", "Link", ":material/link:"):
            change(with_join(joins, link.join), f"Linked {link.title}. No row was added or lost.")
    if made := _new_link(layout.schema, dataset.manifest.database):
        change(with_join(joins, made.join), f"Linked {made.title}. No row was added or lost.")


def _row(link: Link, words: str, action: str, icon: str) -> bool:
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap="xxsmall"):
            st.markdown(f"**{plain(link.title)}**")
            aside(words)
        return st.button(
            action, icon=icon, key=f"{action} {link.join.source} {link.join.main_key} {link.join.table} {link.join.key}"
        )


def _new_link(schema: Schema, key: str) -> Link | None:
    with st.expander("Make or change a link"):
        left, right = st.columns(2)
        with left:
            source, main_key = _column(schema, list(schema.tables), "Each row of", "by its column", key)
        with right:
            others = [name for name in schema.tables if name != source]
            target, target_key = _column(schema, others, "finds one row of", "by that table's column", key)
        if not (main_key and target_key):
            return None
        join = Join.between(source, target, [(main_key, target_key)])
        link = with_shared_columns(schema.run, schema.tables, measured(schema.run, schema.tables, join))
        st.markdown(plain(link.refusal or link.match))
        return (
            link
            if st.button("Make this link", type="primary", disabled=bool(link.refusal) or not link.rows_found)
            else None
        )


def _column(schema: Schema, names: list[str], table_label: str, column_label: str, key: str) -> tuple[str, str | None]:
    name = st.selectbox(
        table_label, names, format_func=lambda name: schema.tables[name].title, key=f"{table_label} {key}"
    )
    columns = list(schema.tables[name].types)
    return name, st.selectbox(
        column_label, columns, None, placeholder="Choose a column", key=f"{column_label} {name} {key}"
    )


def _drawing(layout: _Layout) -> str:
    """In Graphviz's language."""
    style = 'fontname="sans-serif" fontsize=11'
    lines = [
        "rankdir=LR bgcolor=transparent nodesep=0.25 ranksep=0.3",
        f'node [shape=box style="filled,rounded" penwidth=0 fontcolor="{INK}" margin="0.18,0.08" {style}]',
        f'edge [color="{LINE}" fontcolor="{LINE}" arrowsize=0.7 {style}]',
    ]
    for table, rows in layout.rows.items():
        paper = FACT_PAPER if table in layout.facts else PAPER
        lines.append(f'"{table.name}" [label={_label(table.title, counted(rows, "row"))} fillcolor="{paper}"]')
    for link in (*layout.schema.links, *(offer for offer in layout.offers if not offer.refusal)):
        stroke = "solid" if link in layout.schema.links else "dashed"
        label = _label(link.join.main_key, share(link.rows_matched))
        lines.append(f'"{link.source.name}" -> "{link.target.name}" [label={label} style={stroke}]')
    return "digraph {\n" + "\n".join(lines) + "\n}"


def _label(*lines: str) -> str:
    """Titles and headers come from the user's files, and stay text."""
    shown = ("".join(filter(str.isprintable, shortened(line, LONGEST_NAME))) for line in lines)
    return (
        '"' + r"\n".join(line.replace("\\", "\\\\").replace('"', r"\"").replace("&", "&amp;") for line in shown) + '"'
    )
