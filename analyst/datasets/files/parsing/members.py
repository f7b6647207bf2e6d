"""Make one member of the spellings that differ only in case, spaces or lookalike characters."""

from analyst.datasets.files.headers import says, vocabulary
from analyst.datasets.files.parsing.census import Census
from analyst.datasets.files.sql import literal, looked_up, quoted, rewrite
from analyst.datasets.files.wording import cited, counted

_WIDE = "".join(map(chr, range(0xFF01, 0xFF5F)))
_NARROW = "".join(map(chr, range(0x21, 0x7F)))
_ODD, _PLAIN = literal("‘’“”–—" + _WIDE), literal("''\"\"--" + _NARROW)


def merge_spellings(census: Census, table: str, headers: dict[str, str]) -> list[str]:
    """Change each spelling to the commonest, then plainest one, and say so. `headers` are those of the text columns."""
    connection, notes = census.connection, []
    changes = {name: rest for name, *rest in connection.execute(_changes(census, headers)).fetchall()}
    for name in filter(changes.__contains__, headers):
        column, header, (blanked, merged, pairs) = quoted(name), cited(headers[name]), changes[name]
        chosen = dict(pairs or ())
        respelled = f"coalesce({looked_up(connection, column, chosen, 'text')}, {_shown(column)})"
        rewrite(connection, table, column, respelled)
        if blanked:
            blanks = counted(blanked, "value")
            notes.append(f"In {header}, left blank {blanks} such as NULL or #N/A, which stand for none.")
        if merged:
            such_as = f"such as {' as '.join(map(cited, min(pairs)))}"
            notes.append(f"In {header}, respelled {counted(merged, 'value')} to match the rest, {such_as}.")
    return notes


def _changes(census: Census, headers: dict[str, str]) -> str:
    """For each column that changes: how many cells are blanked and merged, and each merged text with its member."""
    with_case = [name for name, header in headers.items() if says(header, "case_sensitive")]
    plain = f"CASE WHEN strlen(shown) = length(shown) THEN shown ELSE translate(shown, {_ODD}, {_PLAIN}) END"
    key = f"rtrim(CASE WHEN {census.among(with_case)} THEN {plain} ELSE lower({plain}) END, '.')"
    return f"""
        WITH keyed AS (SELECT *, {key} AS key FROM (SELECT *, {_shown("text")} AS shown FROM {census.of(headers)})),
        shared AS (
            SELECT name, key, arg_max(shown, (cells, -strlen(shown), -place)) AS chosen FROM keyed
            WHERE hash(name, key) IN (SELECT hash(name, key) FROM keyed GROUP BY 1 HAVING count(*) > 1) GROUP BY ALL)
        SELECT name, sum(cells) FILTER ({_is_stand_in("text")}), sum(cells) FILTER (shown <> chosen),
            list((text, chosen)) FILTER (shown <> chosen)
        FROM keyed LEFT JOIN shared USING (name, key) WHERE text IS DISTINCT FROM coalesce(chosen, shown) GROUP BY name
    """


def _shown(cell: str) -> str:
    """SQL for a text as it is shown: one line, single spaces, and 12 for a code that a spreadsheet made 12.0."""
    was_number = f"suffix({cell}, '.0') OR suffix({cell}, 'e0')"
    is_tidy = f"regexp_full_match({cell}, '[!-<>-~]+( [!-~]+)*') AND NOT ({was_number})"
    visible = rf"regexp_replace(nfc_normalize({cell}), '\x1b\[[\d;]*m|[\x00-\x08\x{{200b}}\x{{feff}}]', '', 'g')"
    spaced = rf"trim(regexp_replace({visible}, '[\s\p{{Zs}}]+', ' ', 'g'))"
    tidied = rf"""nullif(regexp_replace({spaced}, '^(\d+)\.0$|^(-?\d+\.\d+)e0$|^="(.*)"$', '\1\2\3'), '')"""
    return f"CASE WHEN {_is_stand_in(cell)} THEN NULL WHEN {is_tidy} THEN {cell} ELSE {tidied} END"


def _is_stand_in(cell: str) -> str:
    """Only what programs write for no value. NA may be North America, and None a discount band."""
    return f"list_contains([{', '.join(map(literal, vocabulary()['stands_for_blank']))}], {cell})"
