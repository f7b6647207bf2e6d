"""A semantic model as plain values, in which parts can be renamed or dropped with all that refers to them."""

from collections.abc import Iterable, Mapping
from typing import Any

from analyst.semantic.model import PERIOD

Content = dict[str, Any]  # a model, or a part of one

# Where a model refers to the names of each group: the parts that do, and their key. No parts means the model itself.
_REFERENCES = {
    "facts": [("metrics", "fact"), ("dimensions", "facts")],
    "metrics": [("facts", "default_metric"), ("metrics", "ratio"), ("metrics", "parts"), ("", "kpis")],
    "dimensions": [("dimensions", "parent"), ("dimensions", "key"), ("", "overview"), ("", "drill")],
}


def names_in(content: Content) -> set[str]:
    return {PERIOD, *content["metrics"], *content["dimensions"]}


def words_in(content: Content) -> set[str]:
    parts = [*content["metrics"].values(), *content["dimensions"].values()]
    return {word.casefold() for part in parts for word in (part["label"], *part["synonyms"])}


def rename(content: Content, group: str, names: Mapping[str, str]) -> None:
    for holders, key in [("", group), *_REFERENCES[group]]:
        for holder in content[holders].values() if holders else [content]:
            match holder[key]:
                case dict() as parts:
                    holder[key] = {names.get(name, name): part for name, part in parts.items()}
                case list() as listed:
                    holder[key] = [names.get(name, name) for name in listed]
                case str() as name:
                    holder[key] = names.get(name, name)


def drop_metrics(content: Content, names: Iterable[str]) -> None:
    metrics, gone = content["metrics"], set(names)
    gone |= {name for name, metric in metrics.items() if gone & {*(metric["ratio"] or ())}}
    content["metrics"] = metrics = {name: metric for name, metric in metrics.items() if name not in gone}
    content["kpis"] = [name for name in content["kpis"] if name not in gone]
    for metric in metrics.values():
        metric["parts"] = {} if gone & metric["parts"].keys() else metric["parts"]
    content["facts"] = {
        name: fact for name, fact in content["facts"].items() if any(m["fact"] == name for m in metrics.values())
    }
    for dimension in content["dimensions"].values():
        dimension["facts"] = [name for name in dimension["facts"] if name in content["facts"]]
