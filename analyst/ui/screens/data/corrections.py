"""Forms that correct an imported data set's semantic model. Each change is checked against the data first."""

import calendar
from typing import Any

import streamlit as st

from analyst.datasets.files.headers import slug, vocabulary
from analyst.datasets.files.importing import correct
from analyst.datasets.files.sql import as_text, is_number, listed, quoted
from analyst.datasets.storing.column_uses import file_columns
from analyst.datasets.storing.store import StoredDataset
from analyst.errors import AnalystError, BadCall
from analyst.semantic.model import Metric, SemanticModel
from analyst.ui.parts.text import aside, show_error
from analyst.ui.screens.data.upkeep import confirmed_if_corrected
from analyst.ui.screens.data.uploads import show_changed
from analyst.ui.visit import Visit

NEW = ""  # in a list of metrics or splits, the entry that adds one
UNITS = {"money": "Money", "count": "A count", "number": "A number"}


def draw(visit: Visit, dataset: StoredDataset) -> None:
    for form in (_metric, _split, _yaml):
        with st.container(border=True):
            try:
                apply(visit, dataset, form(dataset))
            except AnalystError as error:
                show_error(error)


def draw_basics(visit: Visit, dataset: StoredDataset) -> None:
    apply(visit, dataset, _basics(dataset))


def apply(visit: Visit, dataset: StoredDataset, model: SemanticModel | None) -> None:
    if model:
        correct(dataset.folder, model)
        show_changed(visit, dataset, "The model is corrected. Every screen now uses it.")


def _form(dataset: StoredDataset, *about: str) -> Any:
    """Keyed by the model, so that its fields start again from the model after any change."""
    return st.form(f"{about} {hash(dataset.own_model.model_dump_json())}", border=False)


def _basics(dataset: StoredDataset) -> SemanticModel | None:
    model, content = dataset.own_model, dataset.own_model.model_dump()
    fact, dates = content["facts"][model.main_fact], list(dataset.manifest.contents.dates)
    with _form(dataset, "basics"):
        left, right = st.columns(2)
        content["title"] = left.text_input("Title", model.title, max_chars=80).strip() or model.title
        fact["date"] = right.selectbox("Each row is dated by", list(dict.fromkeys([fact["date"], *dates])))
        currency = left.text_input("Currency", model.currency or "", max_chars=3, placeholder="USD, EUR, GBP")
        content["currency"] = currency.strip().upper() or None
        content["fiscal_year_start"] = right.selectbox(
            "Fiscal year starts in",
            range(1, 13),
            model.fiscal_year_start - 1,
            format_func=calendar.month_name.__getitem__,
        )
        is_sent = st.form_submit_button("Apply")
    if is_sent and content["currency"] and not (len(currency) == 3 and currency.isalpha()):
        raise BadCall("Give the currency as three letters, such as USD.")
    return SemanticModel.checked(content) if is_sent else None


def _metric(dataset: StoredDataset) -> SemanticModel | None:
    model, content = dataset.own_model, dataset.own_model.model_dump()
    labels = {name: metric.label for name, metric in model.metrics.items() if not metric.hidden} | {NEW: "Add a metric"}
    name = st.selectbox("Metric", list(labels), format_func=labels.__getitem__)
    old = model.metrics.get(name) or Metric(label="", fact=model.main_fact, sum="0", unit="money")
    metric = old.model_dump()
    with _form(dataset, "metric", name):
        metric |= _names("Metric name", old.label, old.synonyms)
        if old.ratio:
            parts = " over ".join(model.metrics[part].label for part in old.ratio)
            aside(f"It is {parts}, and follows their formulas.")
        else:
            metric |= _formula(old, file_columns(dataset, old.fact), is_new=name == NEW)
        if not name:
            metric["unit"] = st.selectbox("It is", list(UNITS), format_func=UNITS.__getitem__)
        if not st.form_submit_button("Apply to the metric"):
            return None
    name = name or _name_for(metric["label"], model)
    metric["synonyms"] = metric["synonyms"] or ([] if name in model.metrics else vocabulary()["synonyms"].get(name, []))
    content["metrics"][name] = metric
    return SemanticModel.checked(content)


def _formula(metric: Metric, columns: dict[str, str], is_new: bool) -> dict[str, str]:
    label = "Formula, summed over rows" if metric.sum else "Column whose values are counted"
    current = "" if is_new else metric.sum or metric.distinct or ""
    written = st.text_input(label, current, placeholder='"Quantity" * "Unit Price"').strip()
    aside(f"Columns of numbers: {listed(name for name, kind in columns.items() if is_number(kind))}")
    return {"sum" if metric.sum else "distinct": quoted(written) if written in columns else written}


def _split(dataset: StoredDataset) -> SemanticModel | None:
    model, content = dataset.own_model, dataset.own_model.model_dump()
    labels = {name: part.label for name, part in model.dimensions.items() if not part.hidden} | {NEW: "Add a split"}
    name = st.selectbox("Split", list(labels), format_func=labels.__getitem__)
    split = content["dimensions"].get(name) or {"label": "", "synonyms": (), "facts": [model.main_fact]}
    formulas = {as_text(key, kind): key for key, kind in file_columns(dataset, split["facts"][0]).items()}
    with _form(dataset, "split", name):
        names = _names("Split name", split["label"], split["synonyms"])
        options = list(dict.fromkeys(filter(None, [split.get("column"), *formulas])))
        written = st.selectbox("Column", options, format_func=lambda text: formulas.get(text, text))
        if not st.form_submit_button("Apply to the split"):
            return None
    if names["label"] != split["label"]:
        split["plural"] = ""
    if written != split.get("column"):
        split |= {"description": "", "column": written}
    content["dimensions"][name or _name_for(names["label"], model)] = split | names
    return SemanticModel.checked(content)


def _names(label: str, name: str, synonyms: tuple[str, ...]) -> dict[str, Any]:
    left, right = st.columns(2)
    written = left.text_input(label, name, max_chars=60).strip() or name
    others = right.text_input(
        f"{label.split()[0]} also called", ", ".join(synonyms), placeholder="Separate with commas"
    )
    return {"label": written, "synonyms": [word.strip() for word in others.split(",") if word.strip()]}


def _name_for(label: str, model: SemanticModel) -> str:
    if not label:
        raise BadCall("Give it a name.")
    return slug(label, {*model.metrics, *model.dimensions})


def _yaml(dataset: StoredDataset) -> SemanticModel | None:
    with _form(dataset, "yaml"):
        upload = st.file_uploader(
            "A semantic model as YAML, such as one exported from the Model tab", ["yaml", "yml"], max_upload_size=1
        )
        is_sent = st.form_submit_button("Import")
    if confirmed_if_corrected(dataset, "Undo all corrections", "reset model"):
        return dataset.manifest.proposed
    return SemanticModel.from_yaml(upload.getvalue().decode("utf-8-sig", "replace")) if is_sent and upload else None
