"""Make one semantic model of those proposed for each fact. What two facts have from one list is one dimension."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analyst.datasets.files.headers import slug
from analyst.datasets.files.sql import quoted
from analyst.datasets.files.wording import all_cited
from analyst.datasets.proposing.dimensions import plural
from analyst.datasets.related.content import Content, names_in, rename, words_in
from analyst.datasets.related.facts import Schema
from analyst.datasets.related.flattening import Flattening
from analyst.datasets.related.labels import call_after_lists, call_after_rows, call_no_sales, call_sales
from analyst.datasets.related.routes import NAME, Origin
from analyst.datasets.related.words import is_a
from analyst.semantic.model import SemanticModel


@dataclass(frozen=True)
class Proposal:
    flattening: Flattening
    model: SemanticModel
    remarks: Sequence[str] = ()  # on its rows, to be said with its own figures alone


def merged(proposals: Sequence[Proposal]) -> Content:
    """The first is the main fact, and no other has revenue."""
    main, *others = proposals
    content = _labelled(main, is_main=True)
    origins = {
        main.flattening.origin_of(part["column"]): name for name, part in reversed(content["dimensions"].items())
    }
    for proposal in others:
        _add(content, _labelled(proposal, is_main=False), proposal.flattening, origins)
    refunds = [one.flattening.source.document for one in others if is_a("refunds", one.flattening.source.noun)]
    if refunds and (revenue := content["metrics"].get("revenue")):
        revenue["caveat"] += f" What is in {all_cited(table.title for table in refunds)} is not taken off."
    if others or not main.flattening.is_plain:
        known = words_in(content) | {plural(part["label"]) for part in content["dimensions"].values()}
        known |= {word for fact in content["facts"].values() for word in fact["synonyms"]}
        lacks = content["lacks"].items()
        content["lacks"] = {name: topic for name, topic in lacks if known.isdisjoint(map(str.casefold, topic["words"]))}
    return content


def _labelled(proposal: Proposal, is_main: bool) -> Content:
    content, flattening = proposal.model.model_dump(mode="json"), proposal.flattening
    if is_main and flattening.is_plain:
        return content
    call_after_lists(content, flattening)
    call_after_rows(content, flattening)
    if is_main and flattening.source.may_be_sales:
        call_sales(content, flattening)
    else:
        call_no_sales(content, flattening.source.noun)
    for metric in content["metrics"].values():
        metric["caveat"] = " ".join([metric["caveat"], *proposal.remarks]).strip()
    return content


def _add(content: Content, other: Content, flattening: Flattening, origins: dict[Origin, str]) -> None:
    noun = flattening.source.noun
    titles = {name: f"{noun} {name}" if place else plural(noun) for place, name in enumerate(other["facts"])}
    rename(other, "facts", {name: slug(title, content["facts"]) for name, title in titles.items()})
    same = {name: _same_dimension(content, part, flattening, origins) for name, part in other["dimensions"].items()}
    shared = {name: known for name, known in same.items() if known}
    rename(other, "metrics", _set_apart(content, other, other["metrics"], noun))
    own = {name: part for name, part in other["dimensions"].items() if name not in shared}
    rename(other, "dimensions", _set_apart(content, other, own, noun) | shared)
    content["facts"] |= other["facts"]
    content["metrics"] |= other["metrics"]
    content["caveats"] += other["caveats"]
    content["raw_tables"] = other["raw_tables"] | content["raw_tables"]
    for name, dimension in other["dimensions"].items():
        origins.setdefault(flattening.origin_of(dimension["column"]), name)
        if (known := content["dimensions"].setdefault(name, dimension)) is not dimension:
            known["facts"] += dimension["facts"]
            for fact in dimension["facts"] if dimension["column"] != known["column"] else ():
                content["facts"][fact]["columns"][name] = dimension["column"]


def _set_apart(content: Content, other: Content, parts: Mapping[str, Content], noun: str) -> dict[str, str]:
    """A word that is taken keeps its meaning: the status of a payment is "payment status". Gives the new names."""
    known = words_in(content)
    for part in parts.values():
        if part["label"].casefold() in known:
            part |= {"label": f"{noun} {part['label']}"} | ({"plural": ""} if "plural" in part else {})
        part["synonyms"] = [word for word in part["synonyms"] if word.casefold() not in known]
    taken = names_in(content) | names_in(other)
    return {name: slug(f"{noun} {name}", taken) for name in parts if name in names_in(content)}


def _same_dimension(
    content: Content, dimension: Content, flattening: Flattening, origins: Mapping[Origin, str]
) -> str | None:
    """Tables that no list ties together may still each have a column of regions, with some members in common."""
    origin, schema = flattening.origin_of(dimension["column"]), flattening.schema
    if origin in origins or is_a("vague", origin.column) or dimension["label"].endswith("status"):
        return origins.get(origin)
    for other, name in origins.items():
        is_alike = content["dimensions"][name]["label"] == dimension["label"] and other.role == origin.role
        members = [_members(schema, one) for one in (origin, other)]
        if (
            is_alike
            and all(members)
            and not other.column == origin.column == NAME
            and schema.run(f"{' INTERSECT '.join(members)} LIMIT 1")
        ):
            return name
    return None


def _members(schema: Schema, origin: Origin) -> str:
    """A SELECT of them, where they are one column's values."""
    table = schema.tables[origin.table]
    column = table.name_columns[0] if origin.column == NAME else origin.column
    select = f"SELECT CAST({quoted(column)} AS text) FROM {table.sql} WHERE {quoted(column)} IS NOT NULL"
    return select if column in table.types else ""
