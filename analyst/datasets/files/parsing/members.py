"""Make one member of the spellings that differ only in case, spaces or lookalike characters."""

from analyst.datasets.files.headers import says, vocabulary
from analyst.datasets.files.sql import Connection, literal, quoted, row, value
from analyst.datasets.files.wording import cited, counted

_WIDE = "".join(map(chr, range(0xFF01, 0xFF5F)))
_NARROW = "".join(map(chr, range(0x21, 0x7F)))
_ODD, _PLAIN = literal("‘’“”–—" + _WIDE), literal("''\"\"--" + _NARROW)


def merge_spellings(connection: Connection, table: str, name: str) -> list[str]:
    """Change each spelling to the commonest one, and say what was merged."""
    notes = _blank_stand_ins(connection, table, name)
    connection.execute(f"CREATE OR REPLACE TEMP TABLE respelled AS {_respellings(table, name)}")
    changed, merged, example = row(
        connection,
        "SELECT count(*), sum(cells) FILTER (shown <> chosen), min((shown, chosen)) FILTER (shown <> chosen)"
        " FROM respelled",
    )
    if changed:
        column = quoted(name)
        connection.execute(
            f"UPDATE {table} SET {column} = new.chosen FROM respelled AS new WHERE {table}.{column} = new.written"
        )
    if merged:
        such_as = f"such as {cited(example[0])} as {cited(example[1])}"
        notes.append(f"In {cited(name)}, respelled {counted(merged, 'value')} to match the rest, {such_as}.")
    return notes


def _respellings(table: str, name: str) -> str:
    """Each text that changes: as it is `written`, as it is `shown` once tidied, and the member `chosen` for it."""
    was_number = "suffix(written, '.0') OR suffix(written, 'e0')"
    is_tidy = f"regexp_full_match(written, '[!-<>-~]+( [!-~]+)*') AND NOT ({was_number})"
    key = f"rtrim(CASE WHEN strlen(shown) = length(shown) THEN shown ELSE translate(shown, {_ODD}, {_PLAIN}) END, '.')"
    key = key if says(name, "case_sensitive") else f"lower({key})"
    return f"""
        WITH spellings AS (
            SELECT *, CASE WHEN {is_tidy} THEN written ELSE {_tidied("written")} END AS shown
            FROM (SELECT {quoted(name)} AS written, count(*) AS cells, min(rowid) AS place FROM {table} GROUP BY 1)),
        keyed AS MATERIALIZED (SELECT *, {key} AS key FROM spellings),
        shared AS (
            SELECT key, arg_max(shown, (cells, -place)) AS chosen FROM keyed
            WHERE key IN (SELECT key FROM keyed GROUP BY 1 HAVING count(*) > 1) GROUP BY 1)
        SELECT written, shown, cells, coalesce(chosen, shown) AS chosen FROM keyed LEFT JOIN shared USING (key)
        WHERE written IS DISTINCT FROM coalesce(chosen, shown)
    """


def _tidied(cell: str) -> str:
    """SQL for a text as it is shown: one line, single spaces, and 12 for a code that a spreadsheet made 12.0."""
    visible = rf"regexp_replace(nfc_normalize({cell}), '\x1b\[[\d;]*m|[\x00-\x08\x{{200b}}\x{{feff}}]', '', 'g')"
    spaced = rf"trim(regexp_replace({visible}, '[\s\p{{Zs}}]+', ' ', 'g'))"
    return rf"""nullif(regexp_replace({spaced}, '^(\d+)\.0$|^(-?\d+\.\d+)e0$|^="(.*)"$', '\1\2\3'), '')"""


def _blank_stand_ins(connection: Connection, table: str, name: str) -> list[str]:
    """Only what programs write for no value. NA may be North America, and None a discount band."""
    stand_ins = ", ".join(map(literal, vocabulary()["stands_for_blank"]))
    count = value(connection, f"UPDATE {table} SET {quoted(name)} = NULL WHERE {quoted(name)} IN ({stand_ins})")
    note = f"In {cited(name)}, left blank {counted(count, 'value')} such as NULL or #N/A, which stand for none."
    return [note] if count else []
