"""Keep each list as an entity, so that a product which never sold is still known, with its price and its stock."""

from collections.abc import Container, Iterator, Mapping, Sequence

from analyst.datasets.files.headers import says, slug, spoken
from analyst.datasets.files.sql import quoted
from analyst.datasets.related.content import Content, names_in, words_in
from analyst.datasets.related.flattening import Flattening
from analyst.datasets.related.routes import NAME, Origin, Step


def add_entities(content: Content, flattenings: Mapping[str, Flattening], taken: Container[str]) -> dict[str, str]:
    """`flattenings` are by their tables' names. Gives the SELECT for each table that the entities need."""
    selects = {}
    for table, flattening in flattenings.items():
        own = (
            item for item in content["dimensions"].items() if content["facts"][item[1]["facts"][0]]["table"] == table
        )
        cells = {name: cell for name, dimension in own if (cell := flattening.cell_of(dimension["column"]))}
        by_origin = {cell.origin: name for name, cell in cells.items()}
        for step in flattening.steps:
            if not (step.link and _is_worth_listing(flattening, step)):
                continue
            holders = [step, *(one for one in flattening.steps if one.before == step and flattening.is_extension(one))]
            origins = [*(Origin(one.table.name, NAME, one.role) for one in holders), step.origin(step.link.join.key)]
            dimension = next(filter(None, map(by_origin.get, origins)), None)
            if dimension and dimension not in content["entities"]:
                name = slug(f"{dimension} list", taken)
                selects[name], columns = flattening.list_select(step, step.link)
                content["entities"][dimension] = {
                    "table": name,
                    "dimensions": [
                        other for other, cell in cells.items() if other != dimension and cell.name in columns
                    ],
                    "attributes": dict(_attributes(content, flattening, holders)),
                }
    return selects


def _is_worth_listing(flattening: Flattening, step: Step) -> bool:
    schema, table = flattening.schema, step.table
    is_list = schema.is_list(table) or (schema.measures(table) and not schema.is_dated(table))
    has_one_key = step.link and not step.link.join.also
    is_part = flattening.is_extension(step) or step.is_superior  # most employees are nobody's manager
    return bool(is_list and has_one_key and not (is_part or schema.is_calendar(table)))


def _attributes(content: Content, flattening: Flattening, holders: Sequence[Step]) -> Iterator[tuple[str, Content]]:
    """A list's own numbers, and those of a table that extends it, as one of stock levels does."""
    taken = names_in(content) | {name for entity in content["entities"].values() for name in entity["attributes"]}
    figures = {step.origin(column) for step in holders for column in flattening.schema.measures(step.table)}
    for cell in (cell for cell in flattening.cells if cell.origin in figures):
        words = spoken(cell.origin.column)
        owner = "listed" if words.startswith(holders[0].noun) else holders[0].noun
        label = words if words not in words_in(content) and slug(words) not in taken else f"{owner} {words}"
        taken.add(name := slug(label, taken))
        is_money = says(words, "amount") and not says(words, "count", "percent")
        yield name, {"label": label, "column": quoted(cell.name), "unit": "money" if is_money else "number"}
