"""Look up another sheet's columns for each row of the main table. A join may never add rows."""

from dataclasses import dataclass
from itertools import product

from analyst.datasets.dataset import Dataset
from analyst.datasets.files.headers import match_key, says, spoken
from analyst.datasets.files.sql import Connection, column_types, quoted, row, value
from analyst.datasets.files.storing.store import MAIN_TABLE, Join, StoredDataset
from analyst.datasets.files.wording import cited, counted
from analyst.errors import BadData

MIN_MATCH = 0.5  # of a sheet's keys, for columns whose headers differ
MAX_TRIED = 8  # of a sheet's columns


@dataclass(frozen=True)
class Offer:
    join: Join
    title: str
    rows_matched: float  # the share of the main table's rows that find a partner
    keys_matched: float  # the share of the sheet's keys that the main table has
    refusal: str  # why it cannot be joined, if it cannot

    @property
    def fits(self) -> bool:
        return self.keys_matched > 0 if _has_one_header(self.join) else self.keys_matched >= MIN_MATCH

    @property
    def match(self) -> str:
        return (
            f"{self.keys_matched:.1%} of its {cited(self.join.key)} values are found in {cited(self.join.main_key)},"
            f" and {self.rows_matched:.1%} of the sales rows have a match."
        )


def offers(dataset: StoredDataset) -> list[Offer]:
    """The best way to join each sheet that is not joined yet, where it has one."""
    contents = dataset.manifest.contents
    tables, joined = dataset.engine.tables(), {join.table for join in contents.joins}
    found = []
    for table in (table for table in contents.sheets if table not in joined):
        tried = (_offer(dataset, join, contents.sheets[table]) for join in _candidates(table, tables))
        if fitting := [offer for offer in tried if offer.fits]:
            found.append(max(fitting, key=lambda offer: (not offer.refusal, offer.keys_matched, offer.rows_matched)))
    return found


def _candidates(table: str, tables: dict[str, dict[str, str]]) -> list[Join]:
    """Columns with the same header, or failing those, the sheet's first few against each column of text."""
    keys, main_keys = (
        [name for name, kind in tables[part].items() if kind in ("VARCHAR", "BIGINT")] for part in (table, MAIN_TABLE)
    )
    joins = [
        Join(table=table, key=key, main_key=main_key)
        for key, main_key in product(keys, main_keys)
        if not says(key, "amount", "count")
    ]
    texts = [join for join in joins if join.key in keys[:MAX_TRIED] and tables[MAIN_TABLE][join.main_key] == "VARCHAR"]
    return list(filter(_has_one_header, joins)) or texts


def _has_one_header(join: Join) -> bool:
    return match_key(join.key) == match_key(join.main_key)


def _offer(dataset: Dataset, join: Join, title: str) -> Offer:
    ours, theirs = _key(MAIN_TABLE, join.main_key), _key(join.table, join.key)
    [(rows_matched, keys_matched)] = dataset.engine.run(
        f"SELECT (SELECT avg(coalesce({ours} IN (SELECT {theirs} FROM {join.table}), false)::int) FROM {MAIN_TABLE}),"
        f" (SELECT avg(coalesce(key IN (SELECT {ours} FROM {MAIN_TABLE}), false)::int)"
        f" FROM (SELECT DISTINCT {theirs} AS key FROM {join.table}) WHERE key IS NOT NULL)"
    ).rows
    [repeats] = dataset.engine.run(_repeats(join)).rows
    return Offer(join, title, rows_matched, keys_matched or 0, _refusal(join, title, *repeats))


def _key(table: str, column: str) -> str:
    return f"lower({table}.{quoted(column)}::text)"


def _repeats(join: Join) -> str:
    return (
        f"SELECT count(*), min(example) FROM (SELECT min({quoted(join.key)}) AS example FROM (SELECT DISTINCT *"
        f" FROM {join.table}) AS {join.table}"
        f" WHERE {_key(join.table, join.key)} IN (SELECT {_key(MAIN_TABLE, join.main_key)} FROM {MAIN_TABLE})"
        f" GROUP BY {_key(join.table, join.key)} HAVING count(*) > 1)"
    )


def _refusal(join: Join, title: str, repeated: int, example: object) -> str:
    if not repeated:
        return ""
    return (
        f"{title} cannot be joined: it has several different rows for {counted(repeated, 'value')} of"
        f" {cited(join.key)}, such as {cited(example)}, so their sales would be counted more than once."
    )


def apply_join(connection: Connection, join: Join, title: str) -> list[str]:
    """Add the sheet's columns to the temporary main table, and name them."""
    if refusal := _refusal(join, title, *row(connection, _repeats(join))):
        raise BadData(refusal)
    added = _added_columns(connection, join, title)
    cells = ", ".join(f"{cell} AS {quoted(name)}" for name, cell in added.items())
    connection.execute(
        f"CREATE OR REPLACE TEMP TABLE {MAIN_TABLE} AS SELECT {MAIN_TABLE}.*, {cells}"
        f" FROM {MAIN_TABLE} LEFT JOIN (SELECT DISTINCT * FROM {join.table}) AS {join.table}"
        f" ON {_key(MAIN_TABLE, join.main_key)} = {_key(join.table, join.key)} ORDER BY {MAIN_TABLE}.rowid"
    )
    return list(added)


def _added_columns(connection: Connection, join: Join, title: str) -> dict[str, str]:
    """SQL for each, by its name. A sheet that holds only keys adds whether a row is among them."""
    taken = {match_key(name) for name in column_types(connection, MAIN_TABLE)}
    added = {}
    for name in (name for name in column_types(connection, join.table) if name != join.key):
        cell = f"{join.table}.{quoted(name)}"
        # A list of returned orders says Yes for each, and so means No for the rest.
        if value(connection, f"SELECT bool_and({cell}::text = 'Yes') FROM {join.table}"):
            cell = f"coalesce({cell}, 'No')"
        is_vague = match_key(name) in taken or spoken(name) in ("name", "type", "date", "description")
        added[f"{title.removesuffix('s')} {name}" if is_vague else name] = cell
    return added or {f"In {title}": f"CASE WHEN {_key(join.table, join.key)} IS NULL THEN 'No' ELSE 'Yes' END"}
