"""Bring each of a data set's source tables up to date from its later version, as befits what it holds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from analyst.datasets.files.assembling.joins import working_schema
from analyst.datasets.files.assembling.overlaps import SOURCE, fingerprint, overlap_question
from analyst.datasets.files.assembling.stacking import respell_headers, stack
from analyst.datasets.files.choices import Choices
from analyst.datasets.files.headers import is_row_counter
from analyst.datasets.files.sql import Connection, column_types, is_date, quoted, row, value
from analyst.datasets.files.wording import cited, counted
from analyst.datasets.related.links import with_shared_columns
from analyst.datasets.related.matching import measured
from analyst.datasets.side.headers import is_plan
from analyst.datasets.storing.store import MAIN_TABLE, Contents, Join


def later(table: str) -> str:
    """The working name of a table's later version."""
    return f"later_{table}"


def with_wider_keys(connection: Connection, old: Contents, titles: Mapping[str, str]) -> Contents:
    """A receipt number that was a key in one shop is one only with its shop, once another's receipts are added."""
    schema = working_schema(connection, old.model_copy(update={"source": ""}))
    for name in titles:
        respell_headers(connection, later(name), column_types(connection, name))
    both = {
        name: replace(table, sql=f"(FROM {name} UNION ALL BY NAME FROM {later(name)})") if name in titles else table
        for name, table in schema.tables.items()
    }
    wider = {
        link.join: with_shared_columns(schema.run, both, measured(schema.run, both, link.join)).join
        for link in schema.links
        if link.target.name in titles and schema.is_dated(link.target)
    }
    return old.model_copy(update={"joins": tuple(wider.get(join, join) for join in old.joins)})


def add_later_rows(connection: Connection, old: Contents, titles: Mapping[str, str], choices: Choices) -> list[str]:
    """`titles` has the tables that have a later version, and what to call each."""
    schema = working_schema(connection, old.model_copy(update={"source": ""}))
    facts = schema.facts(schema.tables[MAIN_TABLE])
    lines = {fact.table.name: fact.header.join for fact in facts if fact.header and not fact.table.dates}
    dated = {table.name for fact in facts for table in (fact.table, fact.document)} | {j.table for j in lines.values()}
    for table, join in lines.items():
        connection.execute(f"CREATE TEMP TABLE _orders_of_{table} AS FROM {join.table}")
    notes = []
    for table in sorted(titles, key=lines.__contains__):  # lines follow their orders
        respell_headers(connection, later(table), types := column_types(connection, table))
        if table in lines:
            notes += _drop_covered_lines(connection, lines[table], titles[table], choices)
        if table in dated and value(connection, f"SELECT count(*) FROM {table}"):
            notes += stack(connection, table, later(table), titles[table], choices, is_update=True)
        elif table in dated:  # every earlier line was covered
            connection.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS FROM {later(table)}")
        elif is_plan(titles[table], types):
            _revise_plan(connection, table)
        else:
            _revise_list(connection, table, old.joins)
    return notes


def _key(columns: Sequence[str]) -> str:
    return " || ' / ' || ".join(f"{quoted(name)}::text" for name in columns)


def _drop_covered_lines(connection: Connection, join: Join, title: str, choices: Choices) -> list[str]:
    """Lines have no date, so a file covers the lines of the orders that it has, and of those that it has replaced."""
    table, (ours, keys) = join.source, zip(*join.pairs, strict=True)
    order, known = _key(ours), _key(keys)
    gone = f"SELECT {known} FROM _orders_of_{table} EXCEPT SELECT {known} FROM {join.table}"
    connection.execute(f"DELETE FROM {table} WHERE {order} IN ({gone})")
    theirs = column_types(connection, later(table))
    if choices.overlap == "add" or not theirs.keys() >= {*ours}:
        return []
    covered = f"FROM {table} WHERE {order} IN (SELECT {order} FROM {later(table)})"
    shared = (name for name in column_types(connection, table) if name in theirs and name != SOURCE)
    cells = fingerprint({name: theirs[name] for name in shared if not is_row_counter(name)})
    unmatched = f"SELECT {order} AS id, {cells} {covered} EXCEPT ALL SELECT {order}, {cells} FROM {later(table)}"
    differing, example = row(connection, f"SELECT count(*), min(id) FROM ({unmatched})")
    if differing and choices.overlap is None:
        count = value(connection, f"SELECT count(*) {covered}")
        raise overlap_question(title, count, differing, f"such as one of {cited(example)}", join.main_key)
    count = value(connection, f"DELETE {covered}")
    return [f"{title} took the place of {counted(count, 'earlier row')} of the same orders."] if count else []


def _revise_plan(connection: Connection, table: str) -> None:
    """A later plan holds for the periods that it has."""
    theirs = column_types(connection, later(table))
    day = next(
        (quoted(name) for name, kind in column_types(connection, table).items() if is_date(kind) and name in theirs),
        None,
    )
    covered = f"{day} BETWEEN (SELECT min({day}) FROM {later(table)}) AND (SELECT max({day}) FROM {later(table)})"
    rest = f"FROM {table} WHERE NOT ({covered}) UNION ALL BY NAME " if day else ""
    connection.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS {rest}FROM {later(table)}")


def _revise_list(connection: Connection, table: str, joins: Sequence[Join]) -> None:
    """Keep the rows of both versions. Where it is joined, the later row for a key wins."""
    for join in (join for join in joins if join.table == table):
        names = [key for _, key in join.pairs]
        if column_types(connection, later(table)).keys() >= {*names}:
            key = f"lower({_key(names)})"
            connection.execute(f"DELETE FROM {table} WHERE {key} IN (SELECT {key} FROM {later(table)})")
    connection.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS FROM {table} UNION BY NAME FROM {later(table)}")
