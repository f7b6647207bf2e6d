"""Make one member of the spellings that differ only in case, spaces or lookalike characters."""

from analyst.datasets.files.headers import says, vocabulary
from analyst.datasets.files.sql import Connection, literal, quoted, row
from analyst.datasets.files.wording import cited, counted

_WIDE = "".join(map(chr, range(0xFF01, 0xFF5F)))
_NARROW = "".join(map(chr, range(0x21, 0x7F)))
_ODD, _PLAIN = literal("‘’“”–—" + _WIDE), literal("''\"\"--" + _NARROW)


def tidy(cell: str) -> str:
    """SQL for a text as it is shown: one line, single spaces, and 12 for a code that a spreadsheet made 12.0."""
    visible = rf"regexp_replace(nfc_normalize({cell}), '\x1b\[[\d;]*m|[\x00-\x08\x{{200b}}\x{{feff}}]', '', 'g')"
    spaced = rf"trim(regexp_replace({visible}, '[\s\p{{Zs}}]+', ' ', 'g'))"
    return rf"""nullif(regexp_replace({spaced}, '^(\d+)\.0$|^(-?\d+\.\d+)e0$|^="(.*)"$', '\1\2\3'), '')"""


def merge_spellings(connection: Connection, table: str, name: str) -> list[str]:
    """Change each spelling to the commonest one, and say what was merged."""
    column, notes = quoted(name), _blank_stand_ins(connection, table, name)
    is_ordinary = (
        r"regexp_full_match(written, '[!-<>-~]+( [!-~]+)*') AND NOT suffix(written, '.0') AND NOT suffix(written, 'e0')"
    )
    key = f"rtrim(CASE WHEN strlen(shown) = length(shown) THEN shown ELSE translate(shown, {_ODD}, {_PLAIN}) END, '.')"
    key = key if says(name, "case_sensitive") else f"lower({key})"
    connection.execute(
        f"""
        CREATE OR REPLACE TEMP TABLE respelled AS
        WITH spellings AS (
            SELECT *, CASE WHEN {is_ordinary} THEN written ELSE {tidy("written")} END AS shown
            FROM (SELECT {column} AS written, count(*) AS cells, min(rowid) AS place FROM {table} GROUP BY 1)),
        keyed AS MATERIALIZED (SELECT *, {key} AS key FROM spellings),
        shared AS (
            SELECT key, arg_max(shown, (cells, -place)) AS chosen FROM keyed
            WHERE key IN (SELECT key FROM keyed GROUP BY 1 HAVING count(*) > 1) GROUP BY 1)
        SELECT written, shown, cells, coalesce(chosen, shown) AS chosen FROM keyed LEFT JOIN shared USING (key)
        WHERE written IS DISTINCT FROM coalesce(chosen, shown)
        """
    )
    changed, merged, example = row(
        connection,
        "SELECT count(*), sum(cells) FILTER (shown <> chosen), min((shown, chosen)) FILTER (shown <> chosen)"
        " FROM respelled",
    )
    if changed:
        connection.execute(
            f"UPDATE {table} SET {column} = new.chosen FROM respelled AS new WHERE {table}.{column} = new.written"
        )
    if not merged:
        return notes
    return [
        *notes,
        f"In {cited(name)}, respelled {counted(merged, 'value')} to match the rest, such as {cited(example[0])} as"
        f" {cited(example[1])}.",
    ]


def _blank_stand_ins(connection: Connection, table: str, name: str) -> list[str]:
    """Only what programs write for no value. NA may be North America, and None a discount band."""
    stand_ins = ", ".join(map(literal, vocabulary()["stands_for_blank"]))
    [count] = row(connection, f"UPDATE {table} SET {quoted(name)} = NULL WHERE {quoted(name)} IN ({stand_ins})")
    return (
        [f"In {cited(name)}, left blank {counted(count, 'value')} such as NULL or #N/A, which stand for none."]
        if count
        else []
    )
