"""What a data set holds and what its words mean, for bundled and imported ones alike."""

from collections.abc import Sequence

import streamlit as st
from sqlglot import exp

from analyst.datasets.dataset import Dataset
from analyst.datasets.storing.column_uses import column_uses
from analyst.datasets.storing.store import StoredDataset
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import column
from analyst.ui.parts.text import aside, plain
from analyst.ui.visit import Visit

PREVIEW_ROWS = 50
ROWS_IN_VIEW = 8


def draw_preview(visit: Visit, dataset: Dataset) -> None:
    model, fact = dataset.model, dataset.model.facts[dataset.model.main_fact]
    shown = map(column, fact.detail) if fact.detail else [exp.Star()]
    select = exp.select(*shown).from_(sql.table(model, model.main_fact))
    result = visit.remember("preview", model, lambda: dataset.profile(select.limit(PREVIEW_ROWS)))
    cells = {str(place): [row[place] for row in result.rows] for place in range(len(result.columns))}
    st.dataframe(
        cells,
        column_config=dict(zip(cells, result.columns, strict=True)),
        height=320 if len(result.rows) > ROWS_IN_VIEW else "content",
        key=f"preview {visit.data_key} {len(cells)}",
        placeholder="",
        alt="The first rows",
    )
    aside(f"The first {len(result.rows)} {fact.label}, as they were read.")
    if isinstance(dataset, StoredDataset):
        _table(["Column", "Read as", "Used for"], column_uses(dataset))


def draw_model(visit: Visit, dataset: Dataset) -> None:
    model = dataset.model
    st.subheader("Metrics", anchor=False)
    for name, metric in model.metrics.items():
        if not metric.hidden:
            with st.container(gap="xxsmall"):
                st.markdown(f"**{plain(metric.label)}**{_also(metric.synonyms)}")
                st.code(model.definition(name), language="sql", wrap_lines=True)
                if words := f"{metric.description} {metric.caveat}".strip():
                    aside(words)
    st.subheader("Splits", anchor=False)
    splits = [
        (part.label, part.column, model.dimensions[part.parent].label if part.parent else "", ", ".join(part.synonyms))
        for part in model.dimensions.values()
        if not part.hidden
    ]
    _table(["Split", "Column", "Within", "Also called"], splits)
    if model.caveats:
        st.subheader("Caveats", anchor=False)
        st.markdown("\n".join(f"- {plain(caveat)}" for caveat in model.caveats))
    st.subheader("Not in this data", anchor=False)
    _table(["Topic", "It would need"], [(topic, lacking.needs) for topic, lacking in model.lacks.items()])
    st.download_button(
        "Export as YAML",
        dataset.own_model.to_yaml,
        f"{model.name}.yaml",
        "application/yaml",
        icon=":material/download:",
        on_click="ignore",
    )


def _also(synonyms: Sequence[str]) -> str:
    return f" :gray[also {plain(', '.join(synonyms))}]" if synonyms else ""


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if rows:
        st.table({heading: [plain(row[n]) for row in rows] for n, heading in enumerate(headings)}, border="horizontal")
    else:
        aside("None.")
