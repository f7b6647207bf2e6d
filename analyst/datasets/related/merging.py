"""Make one semantic model of those proposed for each fact. What two facts have from one list is one dimension."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlglot import exp

from analyst.datasets.files.headers import slug, spoken, vocabulary
from analyst.datasets.files.sql import quoted
from analyst.datasets.related.flattening import IS_LINE, Cell, Flattening
from analyst.datasets.related.routes import NAME, Origin
from analyst.datasets.related.words import is_a, plural, words
from analyst.semantic.formulas import formula
from analyst.semantic.model import PERIOD, SemanticModel

Content = dict[str, Any]  # a model, or a part of one, as plain values


@dataclass(frozen=True)
class Proposal:
    flattening: Flattening
    model: SemanticModel
    remarks: Sequence[str] = ()  # on its rows, to be said with its own figures alone


def cell_of(flattening: Flattening, written: str) -> Cell | None:
    """The one column that a formula reads."""
    read = {column.name for column in formula(written).find_all(exp.Column)}
    return next((cell for cell in flattening.cells if {cell.name} == read), None)


def labels_in(content: Content) -> set[str]:
    parts = [*content["metrics"].values(), *content["dimensions"].values()]
    return {word.casefold() for part in parts for word in (part["label"], *part["synonyms"])}


def merged(proposals: Sequence[Proposal]) -> Content:
    """The first is the main fact, and no other has revenue."""
    (main, *others), origins = proposals, dict[Origin, str]()
    content = _tidied(main, is_main=True)
    for name, dimension in content["dimensions"].items():
        origins.setdefault(_origin(main.flattening, dimension), name)
    for proposal in others:
        _add(content, _tidied(proposal, is_main=False), proposal.flattening, origins)
    known = labels_in(content) | {plural(part["label"]) for part in content["dimensions"].values()}
    content["lacks"] = {
        name: topic for name, topic in content["lacks"].items() if known.isdisjoint(map(str.casefold, topic["words"]))
    }
    return content


def _tidied(proposal: Proposal, is_main: bool) -> Content:
    content, flattening = proposal.model.model_dump(mode="json"), proposal.flattening
    for metric in content["metrics"].values():
        metric["caveat"] = " ".join([metric["caveat"], *proposal.remarks]).strip()
    if not flattening.is_plain:
        _call_after_lists(content, flattening)
    if not (flattening.is_plain and is_main):
        _call_after_rows(content, flattening)
    if not is_main or (not flattening.source.may_be_sales and not flattening.is_plain):
        _call_no_sales(content, flattening.source.document.noun)
    return content


def _call_after_lists(content: Content, flattening: Flattening) -> None:
    """People say "vet" and "clinic". A number that only leads to a name is no split, but tells namesakes apart."""
    dimensions = content["dimensions"]
    by_origin = {_origin(flattening, dimension): name for name, dimension in dimensions.items()}
    for step in flattening.steps:
        if not (step.link and (name := by_origin.get(Origin(step.table.name, NAME, step.role)))):
            continue
        named, key = dimensions[name], flattening.cell_from(step.origin(step.link.join.key))
        is_role = name in ("customer", "salesperson", "category") or step.noun.endswith(("item", named["label"]))
        others = [step.noun, plural(step.noun)] if is_role else [named["label"], plural(named["label"])]
        if not is_role:
            named |= {"label": step.noun, "plural": plural(step.noun)}
        for other in dimensions.values():
            other["synonyms"] = [word for word in other["synonyms"] if word.casefold() not in (*others, step.noun)]
        named["synonyms"] += [word for word in others if word != named["label"] and word not in labels_in(content)]
        if not key or key.origin.column == NAME:
            continue
        names = ", ".join(map(quoted, step.table.name_columns))
        [(members, are_numbers)] = flattening.schema.run(
            f"SELECT (SELECT count(*) FROM (SELECT DISTINCT {names} FROM {step.table.sql}) AS names),"
            f" bool_and(regexp_matches({step.text(step.link.join.key)}, '^[0-9]+$'))"
            f" FROM {step.table.sql} AS {step.alias}"
        )
        key_name = by_origin.get(key.origin)
        if members < step.link.keys and not named["key"]:
            key_name = named["key"] = key_name or slug(key.name, _names_in(content))
            column = f"CAST({quoted(key.name)} AS text)"
            dimensions.setdefault(key_name, {**named, "label": spoken(key.name), "plural": "", "column": column})
            dimensions[key_name] |= {"key": None, "parent": None, "synonyms": [], "member_synonyms": {}, "hidden": True}
        elif key_name and are_numbers and name not in ("customer", "product"):
            dimensions[key_name]["hidden"] = True
    for path in ("overview", "drill"):
        content[path] = [name for name in content[path] if not dimensions[name]["hidden"]]
    names = (name for origin, name in by_origin.items() if origin.column == NAME and name.endswith("_name"))
    _rename(content, "dimensions", {name: slug(dimensions[name]["label"], _names_in(content)) for name in names})


def _call_after_rows(content: Content, flattening: Flattening) -> None:
    source, metrics = flattening.source, content["metrics"]
    rows, documents = plural(source.table.noun), plural(source.document.noun)
    fact = next(iter(content["facts"].values()))
    fact["label"] = rows if fact["label"] == "rows" else fact["label"]
    fact["synonyms"] = list(
        dict.fromkeys(
            [*fact["synonyms"], *([] if source.document.subject == "sale" and source.may_be_sales else [documents])]
        )
    )
    for metric in metrics.values():
        if metric["sum"] == "1" and flattening.lineless:
            metric["sum"] = IS_LINE
    counted = (
        metrics.get("orders")
        if source.document.subject != "line" and (flattening.order or not flattening.knows_its_rows)
        else None
    )
    if (
        counted
        and source.document.subject
        and documents not in (*labels_in(content), *vocabulary()["synonyms"]["revenue"])
    ):
        counted["synonyms"].append(documents)
    if "rows" in metrics and rows not in labels_in(content) and (not source.header or source.table.subject == "line"):
        metrics["rows"]["synonyms"].append(rows)


def _call_no_sales(content: Content, noun: str) -> None:
    """What would be revenue in a table of sales is here the amount of payments, purchases or refunds."""
    metrics = content["metrics"]
    if "revenue" in metrics:
        _drop(content, words()["of_sales_alone"])
    renamed = {}
    for name, wording in words()["renamed_metrics"].items():
        if name in metrics:
            label, *synonyms = (text.format(noun=noun, nouns=plural(noun)) for text in wording)
            renamed[name], metric = slug(label, _names_in(content)), metrics[name]
            metric["caveat"] = re.sub(
                rf"^{re.escape(metric['label'])}\b", label.capitalize(), metric["caveat"], flags=re.IGNORECASE
            )
            metric |= {"label": label, "synonyms": synonyms, "good": "neither"}
    for metric in metrics.values():
        metric["caveat"] = (
            re.sub(r"\b[Rr]evenue\b", "The amount", metric["caveat"]) if "revenue" in renamed else metric["caveat"]
        )
    if "revenue" in renamed:
        content["examples"] = [re.sub("(?i)revenue", metrics["revenue"]["label"], text) for text in content["examples"]]
        content["lacks"]["revenue"] = {"words": vocabulary()["topics"]["revenue"]["words"], "needs": "a table of sales"}
    _rename(content, "metrics", renamed)


def _drop(content: Content, names: Iterable[str]) -> None:
    metrics, gone = content["metrics"], set(names)
    gone |= {name for name, metric in metrics.items() if gone & {*(metric["ratio"] or ())}}
    content["metrics"] = metrics = {name: metric for name, metric in metrics.items() if name not in gone}
    content["kpis"] = [name for name in content["kpis"] if name not in gone]
    for metric in metrics.values():
        metric["parts"] = {} if gone & metric["parts"].keys() else metric["parts"]


def _add(content: Content, other: Content, flattening: Flattening, origins: dict[Origin, str]) -> None:
    noun, taken = flattening.source.document.noun, _names_in(content) | _names_in(other)
    facts = {
        name: slug(plural(noun) if place == 0 else f"{noun} {name}", {*content["facts"]})
        for place, name in enumerate(other["facts"])
    }
    _rename(other, "facts", facts)
    shared = {
        name: same
        for name, part in other["dimensions"].items()
        if (same := _same_dimension(content, part, flattening, origins))
    }
    for group in ("metrics", "dimensions"):
        own = {name: part for name, part in other[group].items() if group == "metrics" or name not in shared}
        names = {name: slug(f"{noun} {name}", taken) for name in own if name in _names_in(content)}
        known = labels_in(content)
        for part in own.values():
            if part["label"].casefold() in known:
                part |= {"label": f"{noun} {part['label']}"} | ({"plural": ""} if group == "dimensions" else {})
            part["synonyms"] = [word for word in part["synonyms"] if word.casefold() not in known]
        _rename(other, group, names | (shared if group == "dimensions" else {}))
    content["facts"] |= other["facts"]
    content["metrics"] |= other["metrics"]
    content["caveats"] += other["caveats"]
    content["raw_tables"] = other["raw_tables"] | content["raw_tables"]
    for name, dimension in other["dimensions"].items():
        origins.setdefault(_origin(flattening, dimension), name)
        if (known_as := content["dimensions"].setdefault(name, dimension)) is not dimension:
            known_as["facts"] += dimension["facts"]
            for fact in dimension["facts"] if dimension["column"] != known_as["column"] else ():
                content["facts"][fact]["columns"][name] = dimension["column"]


def _origin(flattening: Flattening, dimension: Content) -> Origin:
    cell = cell_of(flattening, dimension["column"])
    return cell.origin if cell else Origin(flattening.source.table.name, dimension["column"])


def _same_dimension(
    content: Content, dimension: Content, flattening: Flattening, origins: Mapping[Origin, str]
) -> str | None:
    """Tables that no list ties together may still each have a column of regions."""
    origin = _origin(flattening, dimension)
    if origin in origins or origin.column == NAME or is_a("vague", origin.column):
        return origins.get(origin)
    tables = flattening.schema.tables
    for other, name in origins.items():
        is_alike = content["dimensions"].get(name, {}).get("label") == dimension["label"] and other.role == origin.role
        columns = [
            (tables[one.table], tables[one.table].name_columns[0] if one.column == NAME else one.column)
            for one in (origin, other)
        ]
        if is_alike and all(column in table.types for table, column in columns):
            values = (
                f"SELECT CAST({quoted(column)} AS text) FROM {table.sql} WHERE {quoted(column)} IS NOT NULL"
                for table, column in columns
            )
            if flattening.schema.run(f"{' INTERSECT '.join(values)} LIMIT 1"):
                return name
    return None


def _names_in(content: Content) -> set[str]:
    return {PERIOD, *content["metrics"], *content["dimensions"]}


# Where a model refers to the names of each group: the part that does, and its key. No part means the model itself.
_REFERENCES = {
    "facts": [("metrics", "fact"), ("dimensions", "facts")],
    "metrics": [
        ("facts", "default_metric"),
        ("metrics", "ratio"),
        ("metrics", "parts"),
        ("metrics", "if_negative"),
        ("metrics", "target_of"),
        ("", "kpis"),
    ],
    "dimensions": [
        ("facts", "columns"),
        ("dimensions", "parent"),
        ("dimensions", "key"),
        ("", "overview"),
        ("", "drill"),
    ],
}


def _rename(content: Content, group: str, names: Mapping[str, str]) -> None:
    for holders, key in [("", group), *_REFERENCES[group]]:
        for holder in content[holders].values() if holders else [content]:
            match holder[key]:
                case dict() as parts:
                    holder[key] = {names.get(name, name): part for name, part in parts.items()}
                case list() as listed:
                    holder[key] = [names.get(name, name) for name in listed]
                case str() as name:
                    holder[key] = names.get(name, name)
