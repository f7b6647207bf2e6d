"""Give each measure a column, where a table that is no ledger lists them down its rows."""

from analyst.datasets.files.headers import match_key, rank, vocabulary
from analyst.datasets.files.sql import (
    Connection,
    column_types,
    is_date,
    is_number,
    listed,
    literal,
    quoted,
    values,
)
from analyst.datasets.files.wording import all_cited, cited
from analyst.datasets.kinds.reading import fitting_kinds
from analyst.datasets.proposing.survey import Survey

MAX_MEASURES = 60


def spread_measures(connection: Connection, table: str) -> list[str]:
    """Only where one column holds all the figures, since their sum would then mix revenue with costs."""
    types = column_types(connection, table)
    figures = [name for name, kind in types.items() if is_number(kind)]
    if len(figures) != 1 or not any(map(is_date, types.values())):
        return []
    for name in (name for name, kind in types.items() if kind == "VARCHAR"):
        members = _members(connection, table, name)
        kept = [other for other in types if other not in (name, figures[0])]
        can_be_headers = len({*map(match_key, (*members, *kept))}) == len(members) + len(kept)
        if _are_measures(members) and can_be_headers and not fitting_kinds(Survey(connection, table)):
            _spread(connection, table, name, figures[0], members)
            return [f"Turned {cited(name)} and {cited(figures[0])} into the columns {all_cited(members)}."]
    return []


def _are_measures(members: list[str]) -> bool:
    return {0, 1} <= {rank(member, vocabulary()["measure_names"]) for member in members}


def _members(connection: Connection, table: str, name: str) -> list[str]:
    """Empty, if there are too many to be measures."""
    select = f"SELECT DISTINCT coalesce({quoted(name)}, 'Other') FROM {table} LIMIT {MAX_MEASURES + 1}"
    members = values(connection, select)
    return sorted(members) if len(members) <= MAX_MEASURES else []


def _spread(connection: Connection, table: str, names: str, figures: str, members: list[str]) -> None:
    kept = listed(name for name in column_types(connection, table) if name not in (names, figures))
    sums = ", ".join(
        f"sum({quoted(figures)}::double) FILTER (coalesce({quoted(names)}, 'Other') = {literal(one)}) AS {quoted(one)}"
        for one in members
    )
    select = f"SELECT {kept}, {sums} FROM {table} GROUP BY {kept} ORDER BY min(rowid)"
    connection.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS {select}")
