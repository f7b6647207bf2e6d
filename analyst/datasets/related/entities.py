"""Keep each list as an entity, so that a product which never sold is still known, with its price and its stock."""

from collections.abc import Container, Iterator

from analyst.datasets.files.headers import says, slug, spoken
from analyst.datasets.related.flattening import Flattening
from analyst.datasets.related.merging import Content, cell_of, labels_in
from analyst.datasets.related.routes import NAME, Origin, Step
from analyst.semantic.formulas import identifier
from analyst.semantic.model import PERIOD


def add_entities(content: Content, flattenings: dict[str, Flattening], taken: Container[str]) -> dict[str, str]:
    """`flattenings` are by their tables' names. Gives the SELECT for each table that the entities need."""
    selects = {}
    for table, flattening in flattenings.items():
        cells = {
            name: cell
            for name, dimension in content["dimensions"].items()
            if content["facts"][dimension["facts"][0]]["table"] == table
            and (cell := cell_of(flattening, dimension["column"]))
        }
        by_origin = {cell.origin: name for name, cell in cells.items()}
        for step in flattening.steps:
            if not (step.link and _is_worth_listing(flattening, step)):
                continue
            own = by_origin.get(Origin(step.table.name, NAME, step.role)) or by_origin.get(
                step.origin(step.link.join.key)
            )
            if own and own not in content["entities"]:
                name = slug(f"{own} list", taken)
                selects[name], columns = flattening.list_select(step, step.link)
                others = [other for other, cell in cells.items() if other != own and cell.name in columns]
                content["entities"][own] = {
                    "table": name,
                    "dimensions": others,
                    "attributes": dict(_attributes(content, flattening, step)),
                }
    return selects


def _is_worth_listing(flattening: Flattening, step: Step) -> bool:
    schema, table, link = flattening.schema, step.table, step.link
    is_list = schema.is_list(table) or (schema.measures(table) and not schema.is_dated(table))
    is_extension = link not in schema.links and not table.name_columns
    return bool(link and is_list and not (link.join.also or is_extension or schema.is_calendar(table)))


def _attributes(content: Content, flattening: Flattening, step: Step) -> Iterator[tuple[str, Content]]:
    """Its own numbers, and those of a table that extends it, as one of stock levels does."""
    taken = {PERIOD, *content["metrics"], *content["dimensions"]}
    taken.update(name for entity in content["entities"].values() for name in entity["attributes"])
    for cell in flattening.cells:
        holder = cell.step
        is_extension = (
            holder.before == step and holder.link and holder.link.is_one_to_one and not holder.table.name_columns
        )
        if (
            (holder == step or is_extension)
            and cell.origin == holder.origin(cell.origin.column)
            and cell.origin.column in flattening.schema.measures(holder.table)
        ):
            words = spoken(cell.origin.column)
            label = words if words not in labels_in(content) and slug(words) not in taken else f"{step.noun} {words}"
            taken.add(name := slug(label, taken))
            unit = "money" if says(words, "amount") and not says(words, "count", "percent") else "number"
            yield name, {"label": label, "column": identifier(cell.name).sql("duckdb"), "unit": unit}
