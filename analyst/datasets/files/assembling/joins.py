"""Look up another sheet's columns for each row of the main table. A join may never add rows."""

from dataclasses import dataclass

from analyst.datasets.dataset import Dataset
from analyst.datasets.files.headers import match_key, says, spoken
from analyst.datasets.files.sql import Connection, column_types, quoted, row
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
    for table, title in contents.sheets.items():
        tried = [_offer(dataset, join, title) for join in _candidates(table, tables) if table not in joined]
        fitting = [
            offer
            for offer in tried
            if offer.keys_matched >= MIN_MATCH
            or (offer.keys_matched and match_key(offer.join.key) == match_key(offer.join.main_key))
        ]
        if fitting:
            found.append(max(fitting, key=lambda offer: (not offer.refusal, offer.keys_matched, offer.rows_matched)))
    return found


def _candidates(table: str, tables: dict[str, dict[str, str]]) -> list[Join]:
    keys, main_keys = (
        [name for name, kind in tables[part].items() if kind in ("VARCHAR", "BIGINT")] for part in (table, MAIN_TABLE)
    )
    pairs = [
        (key, main_key) for key in keys for main_key in main_keys if not says(key, "amount") and not says(key, "count")
    ]
    alike = [(key, main_key) for key, main_key in pairs if match_key(key) == match_key(main_key)]
    texts = [
        (key, main_key)
        for key, main_key in pairs
        if key in keys[:MAX_TRIED] and tables[MAIN_TABLE][main_key] == "VARCHAR"
    ]
    return [Join(table=table, key=key, main_key=main_key) for key, main_key in alike or texts]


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
        f" {cited(join.key)},"
        f" such as {cited(example)}, so their sales would be counted more than once."
    )


def apply_join(connection: Connection, join: Join, title: str) -> list[str]:
    """Add the sheet's columns to the temporary main table, and name them."""
    if refusal := _refusal(join, title, *row(connection, _repeats(join))):
        raise BadData(refusal)
    taken = {match_key(name) for name in column_types(connection, MAIN_TABLE)}
    added = {}
    for name in (name for name in column_types(connection, join.table) if name != join.key):
        cell = f"{join.table}.{quoted(name)}"
        # A list of returned orders says Yes for each, and so means No for the rest.
        [is_flag] = row(connection, f"SELECT bool_and({cell}::text = 'Yes') FROM {join.table}")
        is_vague = match_key(name) in taken or spoken(name) in ("name", "type", "date", "description")
        added[f"{title.removesuffix('s')} {name}" if is_vague else name] = (
            f"coalesce({cell}, 'No')" if is_flag else cell
        )
    added = added or {f"In {title}": f"CASE WHEN {_key(join.table, join.key)} IS NULL THEN 'No' ELSE 'Yes' END"}
    cells = ", ".join(f"{cell} AS {quoted(name)}" for name, cell in added.items())
    connection.execute(
        f"CREATE OR REPLACE TEMP TABLE {MAIN_TABLE} AS SELECT {MAIN_TABLE}.*, {cells}"
        f" FROM {MAIN_TABLE} LEFT JOIN (SELECT DISTINCT * FROM {join.table}) AS {join.table}"
        f" ON {_key(MAIN_TABLE, join.main_key)} = {_key(join.table, join.key)} ORDER BY {MAIN_TABLE}.rowid"
    )
    return list(added)
