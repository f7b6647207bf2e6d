"""Give each measure a column, where a table lists them down its rows as a profit and loss statement does."""

from analyst.datasets.files.headers import match_key, rank, vocabulary
from analyst.datasets.files.kinds.reading import fitting_kinds
from analyst.datasets.files.proposing.survey import Survey
from analyst.datasets.files.sql import (
    Connection,
    column_types,
    is_date,
    is_number,
    listed,
    literal,
    quoted,
    value,
    values,
)
from analyst.datasets.files.wording import all_cited, cited

MAX_MEASURES = 60
REVENUE = "Revenue"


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
            turned = f"Turned {cited(name)} and {cited(figures[0])} into the columns {all_cited(members)}."
            return [turned, *_add_revenue(connection, table, members)]
    return []


def _are_measures(members: list[str]) -> bool:
    kinds = {rank(member, vocabulary()["measure_names"]) for member in members}
    return 1 in kinds and (0 in kinds or bool(_streams(members)))


def _streams(members: list[str]) -> list[str]:
    kinds = {member: rank(member, vocabulary()["revenue_streams"]) for member in members}
    others = (member for member in members if kinds[member] is None)
    lists_expenses = any(rank(member, vocabulary()["measure_names"]) is None for member in others)
    return [member for member in members if kinds[member] == 0 or (kinds[member] == 1 and not lists_expenses)]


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


def _add_revenue(connection: Connection, table: str, members: list[str]) -> list[str]:
    """Where "Sales" stands beside "Services" and no member is their total, either alone would be too little."""
    streams = _streams(members)
    if len(streams) < 2 or any(rank(one, vocabulary()["measure_names"]) == 0 for one in {*members} - {*streams}):
        return []
    added = " + ".join(f"coalesce({quoted(one)}, 0)" for one in streams)
    is_a_total = " OR ".join(f"abs(2 * sum({quoted(one)}) - sum({added})) < 0.01" for one in streams)
    if len(streams) > 2 and value(connection, f"SELECT {is_a_total} FROM {table}"):
        return []
    connection.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS SELECT *, {added} AS {quoted(REVENUE)} FROM {table}")
    return [f"Added up {all_cited(streams)} as {cited(REVENUE)}."]
