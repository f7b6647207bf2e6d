"""Draft a semantic model for a warehouse's tables, from their keys and a sample of their rows.

Nothing can be built in a warehouse, so the flat table of each fact is a SELECT that the model holds as a view.
"""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from itertools import groupby

import duckdb
import pyarrow
import sqlglot
from sqlglot import exp

from analyst.datasets.files.assembling.finishing import flat_of
from analyst.datasets.files.assembling.flat_table import Flat, surveyed
from analyst.datasets.files.choices import Choices
from analyst.datasets.files.headers import slug
from analyst.datasets.files.sql import literal, quoted
from analyst.datasets.proposing.proposal import no_dates, propose_model
from analyst.datasets.related.entities import add_entities
from analyst.datasets.related.facts import Schema
from analyst.datasets.related.flattening import Flattening
from analyst.datasets.related.links import find_links
from analyst.datasets.related.matching import Link
from analyst.datasets.related.merging import Proposal, merged
from analyst.datasets.related.raw_tables import raw_tables_of
from analyst.datasets.related.tables import Table
from analyst.datasets.related.words import nouns_of
from analyst.datasets.storing.store import Join
from analyst.datasets.warehouses import MONEY, connect, rows_of
from analyst.engines.base import Engine, Result
from analyst.engines.limits import OverLimit
from analyst.errors import BadData
from analyst.semantic.expressions import named
from analyst.semantic.formulas import column
from analyst.semantic.model import SemanticModel

SAMPLE_ROWS = 50_000
# What the start of a warehouse's type says, in DuckDB's terms.
KINDS = {
    "BIGINT": ("tinyint", "smallint", "integer", "bigint"),
    "DOUBLE": ("real", "double", "numeric", "decimal", MONEY),
    "TIMESTAMP": ("date", "timestamp"),
    "VARCHAR": ("text", "char", "varchar"),
}
UNREAD = ("json", "bytea", "varbinary", "array", "map", "row", "tsvector", "xml")
# PostgreSQL's information_schema hides foreign keys from a user who can only read.
FOREIGN_KEYS = """
    SELECT link.oid::bigint, link.conrelid::bigint, link.confrelid::bigint, ours.attname::text, theirs.attname::text
    FROM pg_constraint AS link
    CROSS JOIN unnest(link.conkey, link.confkey) WITH ORDINALITY AS pair (our, their, place)
    JOIN pg_attribute AS ours ON (ours.attrelid, ours.attnum) = (link.conrelid, pair.our)
    JOIN pg_attribute AS theirs ON (theirs.attrelid, theirs.attnum) = (link.confrelid, pair.their)
    WHERE link.contype = 'f' ORDER BY 1, pair.place
"""


def draft_model(warehouse: str, names: Sequence[str]) -> tuple[SemanticModel, Sequence[Link]]:
    """Each name is a table's or a whole schema's."""
    with closing(connect(warehouse, [])) as engine:
        places = list(dict.fromkeys(place for name in names for place in _tables_in(engine, name) or [name]))
    with closing(connect(warehouse, places)) as engine:
        nouns = nouns_of(place.rpartition(".")[2] for place in places)
        tables = {place: _table(engine, place, nouns) for place in places}

        def run(select: str) -> list[tuple[object, ...]]:
            return engine.run(_translated(select, engine)).rows

        schema = Schema(run, tables, find_links(run, tables, _declared(engine, tables), by_values=False).certain)
        return _model(engine, schema, warehouse, names[0].rpartition(".")[2]), schema.links


def _tables_in(engine: Engine, name: str) -> list[str]:
    catalog, _, schema = name.rpartition(".")
    if catalog and (engine.dialect != "trino" or (catalog,) not in engine.run("SHOW CATALOGS").rows):
        return []
    listing = exp.select("table_name").from_(exp.table_("tables", "information_schema", catalog or None))
    found = engine.run(listing.where(column("table_schema").eq(schema)).order_by("1").sql(engine.dialect)).rows
    return [f"{name}.{table}" for (table,) in found]


def _table(engine: Engine, place: str, nouns: dict[str, str]) -> Table:
    """Whatever is neither a number nor a date, such as a UUID, is read as text."""
    given = {name: kind.lower() for name, kind in engine.tables()[place].items()}
    given = {name: kind for name, kind in given.items() if not (kind.startswith(UNREAD) or kind.endswith("[]"))}
    known = {name: ours for name, kind in given.items() for ours, starts in KINDS.items() if kind.startswith(starts)}
    rows, title = rows_of(place, engine), place.rpartition(".")[2]
    cells = [
        cell if cell.output_name in known else named(exp.cast(cell, "text"), cell.output_name)
        for cell in rows.selects
        if cell.output_name in given
    ]
    is_plain = known.keys() == given.keys() and MONEY not in given.values()
    source = rows.args["from_"].this if is_plain else rows.select(*cells, append=False).subquery()
    return Table(place, title, nouns[title], {name: known.get(name, "VARCHAR") for name in given}, source.sql("duckdb"))


def _declared(engine: Engine, tables: dict[str, Table]) -> list[Join]:
    if engine.dialect != "postgres" or len(tables) < 2:
        return []
    written = (rows_of(place, engine).args["from_"].this.sql("postgres") for place in tables)
    [numbers] = engine.run(f"SELECT {', '.join(f'to_regclass({literal(one)})::oid::bigint' for one in written)}").rows
    places = dict(zip(numbers, tables, strict=True))
    keys = groupby(engine.run(FOREIGN_KEYS).rows, key=lambda row: row[:3])
    return [
        Join.between(places[source], places[target], [row[3:] for row in rows])
        for (_, source, target), rows in keys
        if source in places and target in places
    ]


def _model(engine: Engine, schema: Schema, warehouse: str, title: str) -> SemanticModel:
    if not (facts := schema.facts()):
        raise no_dates(title, [name for table in schema.tables.values() for name in table.types])
    all_ = [Flattening(schema, fact, facts) for fact in facts]
    flattenings = {
        one.source.table.name if one.is_plain else slug(f"{one.source.table.title} facts"): one for one in all_
    }
    others, proposals = raw_tables_of(schema, all_), []
    for name, flattening in flattenings.items():
        sample = _sample(engine, flattening.select())
        if sample.rows:
            flat = replace(flat_of(name, flattening), others=others)
            proposals.append(Proposal(flattening, _proposed(sample, flat, warehouse, title)))
    if not proposals:
        raise BadData(f"{title} has no rows to draft a model from.")
    content = merged(proposals)
    selects = {name: one.select() for name, one in flattenings.items() if not one.is_plain}
    selects |= add_entities(content, flattenings, schema.tables)
    views = {name: _translated(select, engine) for name, select in selects.items()}
    return SemanticModel.checked(content | {"views": views})


def _proposed(sample: Result, flat: Flat, warehouse: str, title: str) -> SemanticModel:
    with duckdb.connect() as connection:
        columns = pyarrow.table(list(map(list, zip(*sample.rows, strict=True))), names=list(sample.columns))
        connection.from_arrow(columns).create(quoted(flat.table))
        survey = surveyed(connection, flat, Choices())
        return propose_model(survey, flat.table, warehouse, title, is_sample=True, others=flat.others)


def _parsed(select: str) -> exp.Query:
    """PostgreSQL wants a name for each subquery that rows come from."""
    tree = sqlglot.parse_one(select, read="duckdb")
    for rows in tree.find_all(exp.From):
        if isinstance(rows.this, exp.Subquery) and not rows.this.alias:
            rows.this.set("alias", exp.TableAlias(this=exp.to_identifier("given")))
    return tree.assert_is(exp.Query)


def _translated(select: str, engine: Engine) -> str:
    return _parsed(select).sql(engine.dialect)


def _sample(engine: Engine, select: str) -> Result:
    """From all over the table, since its first rows may share one day or one region."""
    rows = exp.select("*").from_(_parsed(select).subquery("flat"))
    try:
        [(count,)] = engine.run(rows.select("count(*)", append=False).sql(engine.dialect)).rows
        spread = rows.where(exp.Rand() < SAMPLE_ROWS / count) if count > SAMPLE_ROWS else rows
        return engine.run(spread.sql(engine.dialect))
    except OverLimit:
        return engine.run(rows.limit(SAMPLE_ROWS).sql(engine.dialect))
