"""What a data set holds, what its words mean, and what it lacks."""

from collections.abc import Sequence

from pydantic import Field

from analyst.answers.answer import Finding, Suggestion
from analyst.answers.tables import Column, Table
from analyst.datasets.dataset import Dataset
from analyst.errors import no_such
from analyst.semantic.formatting import capitalised, listing
from analyst.semantic.model import SemanticModel
from analyst.semantic.query import Arguments, Names
from analyst.tools.toolbox import Tool, Workspace

MEMBERS_SHOWN = 6


class SchemaArguments(Arguments):
    tables: Names = Field((), description="Only these tables; by default all.")


def get_schema(arguments: SchemaArguments, workspace: Workspace) -> Finding:
    dataset, model = workspace.dataset, workspace.dataset.model
    spans = [f"{fact.label} from {dataset.span(name).label}" for name, fact in model.facts.items()]
    metrics = [metric.label for metric in model.metrics.values() if not metric.hidden]
    dimensions = [dimension.label for dimension in model.dimensions.values() if not dimension.hidden]
    bullets = [
        f"Metrics: {listing(metrics)}.",
        f"They split by {listing([*dimensions, 'time'])}.",
        f"The data does not include {'; '.join(model.lacks)}." if model.lacks else "",
        model.description,
    ]
    return Finding(
        headline=f"{model.title} holds {listing(spans)}.",
        bullets=tuple(filter(None, bullets)),
        reading=f"What {model.title} holds",
        notes=model.caveats,
        tables=(_tables(dataset, arguments.tables), _metrics(model), _dimensions(dataset), *_lacks(model)),
        suggestions=tuple(map(Suggestion, model.examples[:3])),
    )


def _tables(dataset: Dataset, wanted: tuple[str, ...]) -> Table:
    model, tables = dataset.model, dataset.engine.tables()
    by_case = {name.casefold(): name for name in tables}
    for name in wanted:
        if name.casefold() not in by_case:
            raise no_such("table", name, tables)
    about = {fact.table: f"{capitalised(fact.label)}, {dataset.span(name).code}." for name, fact in model.facts.items()}
    about |= {name: raw.description for name, raw in model.raw_tables.items()}
    names = [by_case[name.casefold()] for name in wanted] or [name for name in {**about, **tables} if name in tables]
    rows = [
        (name, about.get(name, ""), ", ".join(f"{column} {kind}" for column, kind in tables[name].items()))
        for name in names
    ]
    return _text_table(f"Tables (SQL dialect: {dataset.engine.dialect})", ("table", "holds", "columns"), rows)


def _metrics(model: SemanticModel) -> Table:
    rows = [
        (name, metric.description or capitalised(metric.label), model.definition(name), model.facts[metric.fact].table)
        for name, metric in model.metrics.items()
        if not metric.hidden
    ]
    for own, entity in model.entities.items():
        about = f"of each {model.dimensions[own].label}, with rows or not"
        rows += [
            (name, f"{capitalised(a.label)} {about}", a.column, entity.table) for name, a in entity.attributes.items()
        ]
    return _text_table("Metrics", ("metric", "meaning", "formula", "table"), rows)


def _dimensions(dataset: Dataset) -> Table:
    rows, described = [], {name for entity in dataset.model.entities.values() for name in entity.dimensions}
    for name, dimension in dataset.model.dimensions.items():
        if not dimension.hidden or name in described:
            members = dataset.members(name)
            more = f" and {len(members) - MEMBERS_SHOWN:,} more" if len(members) > MEMBERS_SHOWN else ""
            rows.append(
                (name, dimension.description or capitalised(dimension.label), "; ".join(members[:MEMBERS_SHOWN]) + more)
            )
    return _text_table("Dimensions", ("dimension", "meaning", "members"), rows)


def _lacks(model: SemanticModel) -> list[Table]:
    rows = [(topic, lacking.needs) for topic, lacking in model.lacks.items()]
    return [_text_table("Not in the data", ("topic", "would_need"), rows)] if rows else []


def _text_table(title: str, names: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> Table:
    return Table(tuple(Column(name, capitalised(name.replace("_", " "))) for name in names), list(rows), title)


TOOL = Tool(
    description="The tables, columns, dates and dictionary of the data, and what it does not include.",
    arguments=SchemaArguments,
    run=get_schema,
    doing="Looked at the data's layout",
)
