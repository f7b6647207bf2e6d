"""Put one table's rows under another's."""

from collections.abc import Iterable

from analyst.datasets.files.assembling.overlaps import IS_NEW, SOURCE, Overlap
from analyst.datasets.files.choices import Choices
from analyst.datasets.files.currency_signs import CURRENCY
from analyst.datasets.files.headers import has_role, match_key, says
from analyst.datasets.files.parsing.census import Census
from analyst.datasets.files.parsing.members import merge_spellings
from analyst.datasets.files.sql import Connection, column_types, is_date, is_number, quoted, row
from analyst.datasets.files.wording import all_cited, cited
from analyst.datasets.proposing.survey import Survey
from analyst.errors import BadData

SHARED_COLUMNS = 0.8


def same_shape(connection: Connection, one: str, other: str) -> bool:
    keys = [
        {match_key(name) for name in column_types(connection, table) if name not in (SOURCE, CURRENCY)}
        for table in (one, other)
    ]
    return len(keys[0] & keys[1]) >= SHARED_COLUMNS * max(map(len, keys))


def respell_headers(connection: Connection, table: str, headers: Iterable[str]) -> None:
    """Give a table's columns the spelling that they have in `headers`."""
    spelled = {match_key(name): name for name in headers}
    for name in column_types(connection, table):
        if (wanted := spelled.get(match_key(name), name)) != name:
            connection.execute(f"ALTER TABLE {table} RENAME {quoted(name)} TO {quoted(wanted)}")


def stack(connection: Connection, table: str, new: str, source: str, choices: Choices, is_update: bool) -> list[str]:
    """Add `new`'s rows to `table`, counting once those that both have. An update may also correct earlier rows."""
    respell_headers(connection, new, column_types(connection, table))
    notes = _unite(connection, table, new, source)
    texts = {name: name for name, kind in column_types(connection, table).items() if kind == "VARCHAR"}
    with Census(connection, table, texts) as census:
        notes += merge_spellings(census, table, texts)
    survey = Survey(connection, table)
    if survey.date:
        notes += Overlap(survey, survey.date, source, is_update).remove(choices)
    connection.execute(f"ALTER TABLE {table} DROP {IS_NEW}")
    return notes


def _unite(connection: Connection, table: str, new: str, source: str) -> list[str]:
    ours, theirs = _filled_types(connection, table), _filled_types(connection, new)
    if needed := [name for name, kind in ours.items() if name not in theirs and kind not in (None, "VARCHAR")]:
        raise BadData(
            f"{source} has no column {all_cited(needed)}, which the other rows have.",
            "Files of one data set need the same columns.",
        )
    for name in (name for name in ours | theirs if has_role(name, "order")):
        if name in ours and name in theirs and (ours[name] is None) != (theirs[name] is None):
            raise BadData(
                f"Either {source} or the other rows have no usable {cited(name)}, so orders could not be counted.",
                "It is empty there, or a spreadsheet rounded it. Export that file again.",
            )
    kinds = {name: _common_type(name, {ours.get(name), theirs.get(name)}, source) for name in ours | theirs}
    earlier, later = (
        ", ".join(f"{quoted(name)}::{kinds[name]} AS {quoted(name)}" for name in side) for side in (ours, theirs)
    )
    connection.execute(
        f"CREATE OR REPLACE TEMP TABLE {table} AS SELECT {earlier}, false AS {IS_NEW} FROM {table}"
        f" UNION ALL BY NAME SELECT {later}, true AS {IS_NEW} FROM {new}"
    )
    if odd := sorted((ours.keys() ^ theirs.keys()) - {SOURCE}):
        return [f"{source} differs in the columns {all_cited(odd)}, which are blank for the rows that lack them."]
    return []


def _filled_types(connection: Connection, table: str) -> dict[str, str | None]:
    """An empty column has no type of its own."""
    types = column_types(connection, table)
    counts = row(connection, f"SELECT {', '.join(f'count({quoted(name)})' for name in types)} FROM {table}")
    return {name: kind if count else None for (name, kind), count in zip(types.items(), counts, strict=True)}


def _common_type(name: str, found: set[str | None], source: str) -> str:
    kinds = [kind for kind in found if kind]
    if len(kinds) < 2:
        return kinds[0] if kinds else "VARCHAR"
    if all(map(is_number, kinds)):
        return "DOUBLE"
    if all(map(is_date, kinds)):
        return "TIMESTAMP"
    if says(name, "amount", "count", "date"):
        raise BadData(f"The column {cited(name)} of {source} holds a different kind of value than in the other rows.")
    return "VARCHAR"
