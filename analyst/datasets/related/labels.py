"""Call the parts of one fact's model after the tables that they come from: vets, clinics, the amount of payments."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from analyst.datasets.files.headers import slug, spoken, vocabulary
from analyst.datasets.files.sql import quoted
from analyst.datasets.proposing.dimensions import plural
from analyst.datasets.related.content import Content, drop_metrics, names_in, rename, words_in
from analyst.datasets.related.flattening import IS_LINE, Cell, Flattening
from analyst.datasets.related.routes import NAME, Origin, Step
from analyst.datasets.related.words import is_a, singular, words
from analyst.semantic.model import Metric

KEPT_LABELS = ("customer", "category")  # which people say whatever the table is called
ASKED_BY_NUMBER = ("customer", "product")


def call_after_lists(content: Content, flattening: Flattening) -> None:
    """A number that only leads to a name is no split, but it tells namesakes apart."""
    dimensions = content["dimensions"]
    by_origin = {flattening.origin_of(dimension["column"]): name for name, dimension in dimensions.items()}
    for step in flattening.steps:
        key = flattening.cell_from(step.origin(step.link.join.key)) if step.link else None
        name = by_origin.get(Origin(step.table.name, NAME, step.role))
        key_name = by_origin.get(key.origin) if key else None
        if flattening.schema.is_dated(step.table):
            if key_name and step.table.subject == "sale":
                dimensions[key_name]["hidden"] = True
        elif name and step.link:
            _call_after(content, name, step, flattening)
            if key and key.origin.column != NAME:
                _settle_key(content, name, key_name, key, step, flattening)
    staff = [f"{step.noun} " for step in flattening.steps if step.table.subject == "employee" and not step.role]
    for dimension, prefix in product(dimensions.values(), staff):  # with no other region, a rep's is the one meant
        if is_a("patches", short := dimension["label"].removeprefix(prefix)) and short not in words_in(content):
            dimension["synonyms"].append(short)
    for path in ("overview", "drill"):
        content[path] = [name for name in content[path] if not dimensions[name]["hidden"]]
    named = (name for origin, name in by_origin.items() if origin.column == NAME and name.endswith("_name"))
    rename(content, "dimensions", {name: slug(dimensions[name]["label"], names_in(content)) for name in named})


def _call_after(content: Content, name: str, step: Step, flattening: Flattening) -> None:
    named = content["dimensions"][name]
    noun = step.before.noun if step.before and flattening.is_extension(step) else step.noun
    is_kept = (
        name in KEPT_LABELS
        or noun.endswith(("item", named["label"]))
        or (name == "product" and step not in flattening.parts)
    )
    label, other = (named["label"], noun) if is_kept else (noun, named["label"])
    claimed = (label, plural(label), other, plural(other))
    for dimension in content["dimensions"].values():
        dimension["synonyms"] = [word for word in dimension["synonyms"] if word.casefold() not in claimed]
    if not is_kept:
        for old, new in ((plural(other), plural(label)), (other, label)):
            content["examples"] = [_reworded(text, old, new) for text in content["examples"]]
    named |= {"label": label, "plural": plural(label)}
    named["synonyms"] += [other] if other not in words_in(content) else []


def _settle_key(
    content: Content, name: str, key_name: str | None, key: Cell, step: Step, flattening: Flattening
) -> None:
    dimensions, table, own = content["dimensions"], step.table, step.text(key.origin.column)
    names = f"concat_ws(' ', {', '.join(map(step.cell, table.name_columns))})"
    [(have_namesakes, are_numbers)] = flattening.schema.run(
        f"SELECT count(DISTINCT {names}) < count(DISTINCT {own}), bool_and(regexp_matches({own}, '^[0-9]+$'))"
        f" FROM {table.sql} AS {step.alias} WHERE {step.cell(table.name_columns[-1])} IS NOT NULL"
    )
    if have_namesakes and not dimensions[name]["key"]:
        key_name = dimensions[name]["key"] = key_name or slug(key.name, names_in(content))
        blank = {"key": None, "parent": None, "synonyms": [], "facts": list(dimensions[name]["facts"]), "hidden": True}
        dimensions.setdefault(
            key_name, {"label": spoken(key.name), "column": f"CAST({quoted(key.name)} AS text)", **blank}
        )
    if key_name and are_numbers and name not in ASKED_BY_NUMBER:
        dimensions[key_name]["hidden"] = True


def call_after_rows(content: Content, flattening: Flattening) -> None:
    source, metrics, fact = flattening.source, content["metrics"], next(iter(content["facts"].values()))
    rows, documents = plural(source.table.noun), plural(source.noun)
    is_guessed = fact["label"] in ("rows", *(plural(step.table.noun) for step in flattening.steps[1:]))
    is_guessed = is_guessed or (fact["label"] != documents and documents.startswith(singular(fact["label"])))
    for metric in (metric for metric in metrics.values() if metric["sum"] == "1"):
        metric["label"] = documents if is_guessed and metric["label"] == fact["label"] != "rows" else metric["label"]
        if source.is_itemising and flattening.order and metric["label"] == documents:
            metric |= {"sum": None, "distinct": quoted(flattening.order)}
        elif flattening.lineless:
            metric["sum"] = IS_LINE
    fact["label"] = rows if is_guessed else fact["label"]
    if source.document.subject != "sale" or not source.may_be_sales:
        fact["synonyms"] = list(dict.fromkeys([*fact["synonyms"], documents]))
    if source.table.subject == "line":
        _add_words(content, "rows", [rows])
    if source.is_itemising and flattening.order and not ("orders" in metrics or documents in words_in(content)):
        count = {"label": documents, "distinct": quoted(flattening.order), "unit": "count", "good": "neither"}
        metrics[slug(documents, names_in(content))] = Metric(fact=next(iter(content["facts"])), **count).model_dump(
            mode="json"
        )


def call_sales(content: Content, flattening: Flattening) -> None:
    """Revenue from a table of invoices is also what was invoiced, and its orders are invoices."""
    source = flattening.source
    for noun in (source.noun, source.table.noun):
        _add_words(content, "revenue", words()["revenue_words"].get(noun.rpartition(" ")[2], ()))
    if "revenue" not in content["metrics"] and (amount := _vague_amount(content)):
        _relabel(content, {amount: words()["renamed_metrics"]["revenue"]}, source.noun)
    if source.noun == "invoice" and (count := content["metrics"].get("orders")):
        count |= {
            "label": "invoices",
            "synonyms": ["orders"],
            "caveat": _reworded(count["caveat"], "orders", "invoices"),
        }
    elif source.document.subject == "sale" and source.noun != "sale":
        _add_words(content, "orders", [plural(source.noun)])
    elif source.document.subject == "payment" and "orders" in content["metrics"] and flattening.order:
        _relabel(content, {"orders": words()["count_of_money"]}, source.noun)


def _add_words(content: Content, metric: str, synonyms: Iterable[str]) -> None:
    if metric in content["metrics"]:
        content["metrics"][metric]["synonyms"] += [word for word in synonyms if word not in words_in(content)]
        for dimension in content["dimensions"].values():
            dimension["synonyms"] = [word for word in dimension["synonyms"] if plural(word) not in synonyms]


def call_no_sales(content: Content, noun: str) -> None:
    """What would be revenue in a table of sales is here the amount of payments, purchases or refunds."""
    has_revenue = "revenue" in content["metrics"] and content["metrics"]["revenue"]["label"] == "revenue"
    counts = [
        name for name, metric in content["metrics"].items() if name == "orders" or metric["label"] == plural(noun)
    ]
    drop_metrics(content, [*(words()["of_sales_alone"] if has_revenue else ()), *(["rows"] if counts else [])])
    wordings = {name: wording for name, wording in words()["renamed_metrics"].items() if name in content["metrics"]}
    first, metric = next(iter(content["metrics"].items()))
    if _vague_amount(content):
        wordings[first] = words()["renamed_metrics"]["revenue"]
    if metric["unit"] == "money" and first in wordings:  # "total payments" then means their amount
        wordings |= dict.fromkeys((counts or ["rows"])[:1], words()["count_of_money"])
    _relabel(content, wordings, noun)
    if has_revenue:
        content["description"] = f"The rows are {plural(noun)}, so none of their amounts is revenue."
        content["lacks"]["revenue"] = {"words": vocabulary()["topics"]["revenue"]["words"], "needs": "a table of sales"}


def _vague_amount(content: Content) -> str | None:
    """The main metric, if it is called no more than "amount"."""
    name, metric = next(iter(content["metrics"].items()))
    return name if metric["unit"] == "money" and is_a("vague_amounts", metric["label"]) else None


def _relabel(content: Content, wordings: Mapping[str, Sequence[str]], noun: str) -> None:
    """Each wording is a label and then synonyms, by the metric's present name."""
    renamed: dict[str, str] = {}
    for name, wording in wordings.items():
        metric = content["metrics"][name]
        label, *synonyms = (text.format(noun=noun, nouns=plural(noun)) for text in wording)
        for part in content["metrics"].values() if name == "revenue" else [metric]:
            part["caveat"] = _reworded(part["caveat"], metric["label"], label)
        content["examples"] = [_reworded(text, metric["label"], label) for text in content["examples"]]
        metric |= {"label": label, "synonyms": synonyms, "good": "neither"}
        renamed[name] = slug(label, {*names_in(content), *renamed.values()})
    rename(content, "metrics", renamed)


def _reworded(text: str, old: str, new: str) -> str:
    """But for where it is a column's header."""
    pattern = rf'(?i)(?<!["\w]){re.escape(old)}(?!["\w])'
    return re.sub(pattern, lambda found: new.capitalize() if found[0][0].isupper() else new, text)
