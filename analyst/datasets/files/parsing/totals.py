"""Find the total and subtotal rows of a typed table, which would count every sale twice."""

from analyst.datasets.files.headers import vocabulary
from analyst.datasets.files.parsing.columns import Kind
from analyst.datasets.files.sql import Connection, literal, value, values


def total_lines(connection: Connection, table: str, kinds: dict[str, Kind]) -> list[int]:
    """A word alone does not make a total, as a customer may be called Total: the row must lack a date, or add up."""
    numbers, days, texts = ([cell for cell in kinds if kinds[cell] == kind] for kind in ("number", "date", "text"))
    if not numbers:
        return []
    words = [*texts, *(f"{cell}_unread" for cell in (*days, *numbers))]
    mentions, alone = (_any_matches(words, vocabulary()[name]) for name in ("total_within", "total_alone"))
    undated = f"coalesce({', '.join(days)}) IS NULL" if days else "false"
    is_last = f"line = (SELECT max(line) FROM {table})"
    gaps = f"({' OR '.join(f'{cell} IS NULL' for cell in texts) or 'true'})"
    labelled = f"({alone} OR ({gaps} AND {mentions}))"
    certain = f"{undated} AND {mentions}" if days else f"{is_last} AND {labelled}"
    if days and len(texts) > 1:  # figures alone, below the last row that has a date or more than a row number
        is_sale = rf"NOT {undated} OR NOT regexp_full_match(concat_ws(' ', {', '.join(words)}), '\d*')"
        certain += f" OR line > (SELECT max(line) FROM {table} WHERE {is_sale})"
    doubtful = (
        f"CASE WHEN {undated} THEN {mentions} OR {gaps} OR {is_last}"
        f" WHEN {is_last} AND coalesce({', '.join(words)}) IS NULL THEN {bool(texts)} ELSE {labelled} END"
    )
    rows = connection.execute(f"SELECT line, {certain} FROM {table} WHERE {doubtful}").fetchall()
    found = {line for line, is_certain in rows if is_certain}
    if len(found) < len(rows):
        found.update(_adding_up(connection, table, numbers, [line for line, _ in rows], sorted(found), labelled))
    return sorted(found)


def name_the_groups(connection: Connection, table: str, kinds: dict[str, Kind], totals: list[int]) -> None:
    """Where the first column names each subtotalled group on its first row alone, give that name to its other rows."""
    cell = next(iter(kinds))
    if len(totals) < 2 or kinds[cell] == "number":
        return
    groups = f"""
        SELECT min(line) AS top, max(line) AS bottom, max({cell}) AS name,
            count({cell}) = 1 AND min(line) = min(line) FILTER ({cell} IS NOT NULL) AS is_named_once
        FROM (SELECT *, sum(is_total::int) OVER (ORDER BY line) AS block
              FROM (SELECT line, {cell}, line IN (SELECT unnest({totals})) AS is_total FROM {table}))
        WHERE NOT is_total GROUP BY block
    """
    if value(connection, f"SELECT bool_and(is_named_once) FROM ({groups})"):
        connection.execute(f"UPDATE {table} SET {cell} = name FROM ({groups}) WHERE line BETWEEN top AND bottom")


def footer_start(connection: Connection, table: str, kinds: dict[str, Kind]) -> int | None:
    """The first blank or total line after the last dated row. Whatever follows is a summary, not more sales."""
    if not (days := [cell for cell in kinds if kinds[cell] == "date"]):
        return None
    last = f"SELECT max(line) FROM {table} WHERE coalesce({', '.join(days)}) IS NOT NULL"
    tail = set(values(connection, f"SELECT line FROM {table} WHERE line >= ({last})"))
    return min((line + 1 for line in tail if line + 1 not in tail), default=None)


def _any_matches(cells: list[str], pattern: str) -> str:
    return f"regexp_matches(concat_ws(chr(10), {', '.join(cells)}), {literal('(?m)' + pattern)})"


def _adding_up(
    connection: Connection, table: str, numbers: list[str], doubted: list[int], certain: list[int], labelled: str
) -> list[int]:
    """The doubted lines that equal the sum of the rows since the last such line, or of the whole table."""
    sums = ", ".join(
        f"sum({cell}) FILTER (NOT doubted) OVER (PARTITION BY block) AS {cell}_block,"
        f" sum({cell}) FILTER (NOT doubted) OVER () AS {cell}_sure,"
        f" sum({cell}) FILTER (NOT certain) OVER () - {cell} AS {cell}_others"
        for cell in numbers
    )
    gap = "least(abs({0} - {0}_block), abs({0} - {0}_sure), abs({0} - {0}_others))"
    agreeing = " + ".join(
        f"coalesce({cell} <> 0 AND {gap.format(cell)} <= 0.011 + abs({cell}) * 1e-5, false)::int" for cell in numbers
    )
    present = " + ".join(f"coalesce({cell} <> 0, false)::int" for cell in numbers)
    return values(
        connection,
        f"""
        WITH marked AS (
            SELECT *, line IN (SELECT unnest({doubted})) AS doubted,
                line IN (SELECT unnest({certain}::int[])) AS certain
            FROM {table}),
        blocks AS (SELECT *, sum(doubted::int) OVER (ORDER BY line) - doubted::int AS block FROM marked),
        summed AS (SELECT *, count(*) OVER (PARTITION BY block) - 1 AS above, {sums} FROM blocks)
        SELECT line FROM summed
        WHERE doubted AND {agreeing} > 0 AND CASE
            WHEN {labelled} THEN true
            WHEN line = (SELECT max(line) FROM {table}) THEN above <> 1 AND 2 * ({agreeing}) >= {present}
            ELSE above > 1 AND {agreeing} = {present} END
        """,
    )
