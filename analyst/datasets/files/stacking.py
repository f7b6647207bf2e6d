"""Put one table's rows under another's, counting once the rows that both have."""

from analyst.datasets.files.choices import Choices, Question
from analyst.datasets.files.headers import match_key, plain, says
from analyst.datasets.files.sql import Connection, column_types, is_date, is_number, quoted, row, value
from analyst.datasets.files.survey import Survey
from analyst.datasets.files.wording import all_cited, cited, counted
from analyst.errors import BadData

SOURCE = "Source file"  # added where several files or sheets make one table, since their names may be all that differs
_IS_NEW = "_is_new"


def same_shape(connection: Connection, one: str, other: str) -> bool:
    keys = [{match_key(name) for name in column_types(connection, table) if name != SOURCE} for table in (one, other)]
    return len(keys[0] & keys[1]) >= 0.8 * max(map(len, keys))


def stack(connection: Connection, table: str, new: str, source: str, choices: Choices, is_update: bool) -> list[str]:
    """Add `new`'s rows to `table`. An update is a later export, whose rows may correct earlier ones."""
    notes = _unite(connection, table, new, source)
    survey = Survey(connection, table)
    if survey.date:
        notes += _drop_overlap(survey, survey.date.sql, source, choices, is_update)
    connection.execute(f"ALTER TABLE {table} DROP {_IS_NEW}")
    return notes


def _unite(connection: Connection, table: str, new: str, source: str) -> list[str]:
    ours, theirs = column_types(connection, table), column_types(connection, new)
    spelled = {match_key(name): name for name in ours}
    renamed = {spelled.get(match_key(name), name): name for name in theirs}
    missing = [name for name in ours if name not in renamed and name != SOURCE]
    if needed := [
        name
        for name in missing
        if ours[name] != "VARCHAR" and value(connection, f"SELECT count({quoted(name)}) FROM {table}")
    ]:
        raise BadData(
            f"{source} has no column {all_cited(needed)}, which the other rows have.",
            "Files of one data set need the same columns.",
        )
    kinds = {
        name: _common_type(
            connection, name, (table, name, ours[name]), (new, renamed[name], theirs[renamed[name]]), source
        )
        for name in ours.keys() & renamed.keys()
    }

    def selected(columns: dict[str, str]) -> str:
        return ", ".join(
            f"{quoted(old)}{f'::{kinds[name]}' if name in kinds else ''} AS {quoted(name)}"
            for name, old in columns.items()
        )

    connection.execute(
        f"CREATE OR REPLACE TEMP TABLE {table} AS SELECT {selected({name: name for name in ours})}, false AS {_IS_NEW} FROM {table}"
        f" UNION ALL BY NAME SELECT {selected(renamed)}, true AS {_IS_NEW} FROM {new}"
    )
    odd = [*missing, *(name for name in renamed if name not in ours and name != SOURCE)]
    return (
        [f"{source} differs in the columns {all_cited(odd)}, which are blank for the rows that lack them."]
        if odd
        else []
    )


def _common_type(
    connection: Connection, name: str, ours: tuple[str, str, str], theirs: tuple[str, str, str], source: str
) -> str:
    kinds = {
        kind
        for table, column, kind in (ours, theirs)
        if value(connection, f"SELECT count({quoted(column)}) FROM {table}")
    }
    if len(kinds) < 2:
        return kinds.pop() if kinds else "VARCHAR"
    if all(map(is_number, kinds)) or all(map(is_date, kinds)):
        return "DOUBLE" if is_number(ours[2]) else "TIMESTAMP"
    if any(says(name, kind) for kind in ("amount", "count", "date")):
        raise BadData(f"The column {cited(name)} of {source} holds a different kind of value than in the other rows.")
    return "VARCHAR"


def _drop_overlap(survey: Survey, date: str, source: str, choices: Choices, is_update: bool) -> list[str]:
    day = f"{date}::date"
    first, last = survey.row(
        f"greatest(min({day}) FILTER ({_IS_NEW}), min({day}) FILTER (NOT {_IS_NEW})),"
        f" least(max({day}) FILTER ({_IS_NEW}), max({day}) FILTER (NOT {_IS_NEW}))"
    )
    if first is None or first > last:
        return []
    window, days = f"coalesce({day} BETWEEN '{first}' AND '{last}', true)", f"{first} to {last}"
    shared = [
        column
        for column in survey.columns
        if column.name not in (SOURCE, _IS_NEW)
        and plain(column.name) not in ("row id", "index", "row", "column 1", "unnamed 0")
        and survey.value(f"count(DISTINCT {_IS_NEW}) FILTER ({column.sql} IS NOT NULL)") == 2
    ]
    whole = [f"round({column.sql}, 4)" if column.kind == "DOUBLE" else column.sql for column in shared]
    labels = [column.sql for column in shared if column in survey.labels and not says(column.name, "changing")]
    ids = [column for column in shared if column == survey.order or plain(column.name) == "id"]
    product = survey.label("product")
    identity = [day, *(column.sql for column in (*ids, product) if column)] if ids and is_update else [date, *labels]
    smaller = survey.value(
        f"least(count(*) FILTER ({window} AND {_IS_NEW}), count(*) FILTER ({window} AND NOT {_IS_NEW}))"
    )
    same, alike = (_pair_count(survey, keys, window) for keys in (whole, identity))
    is_repeat = bool(ids) or same * 2 >= smaller
    if not is_repeat and is_update and alike and choices.overlap is None:
        raise _overlap_question(source, alike, days)
    if not alike or choices.overlap == "add" or not (is_repeat or choices.overlap == "replace"):
        return (
            [
                f"{source} covers days that other rows do ({days}). Its rows were all added, {same:,} of them identical to another."
            ]
            if same
            else []
        )
    connection = survey.connection
    connection.execute(f"CREATE OR REPLACE TEMP TABLE replaced AS {_pairs(survey, whole, window)}")
    if ids or is_update or choices.overlap:
        rest = f"{window} AND rowid NOT IN (SELECT unnest([earlier, later]) FROM replaced)"
        connection.execute(f"INSERT INTO replaced {_pairs(survey, identity, rest)}")
    [count] = row(connection, f"DELETE FROM {survey.table} WHERE rowid IN (SELECT earlier FROM replaced)")
    changed = f" {count - same:,} of them had changed, and the later version is kept." if count > same else ""
    return [f"{source} repeats {counted(count, 'row')} from {days}, which count once.{changed}"] if count else []


def _pair_count(survey: Survey, keys: list[str], where: str) -> int:
    return int(value(survey.connection, f"SELECT count(*) FROM ({_pairs(survey, keys, where)})"))


def _pairs(survey: Survey, keys: list[str], where: str) -> str:
    """Each earlier row with a later one of the same keys. A line that is twice in one file needs two partners."""
    return f"""
        SELECT max(id) FILTER (NOT {_IS_NEW}) AS earlier, max(id) FILTER ({_IS_NEW}) AS later
        FROM (SELECT *, row_number() OVER (PARTITION BY key, {_IS_NEW} ORDER BY id) AS copy
              FROM (SELECT rowid AS id, {_IS_NEW}, row({", ".join(keys)}) AS key FROM {survey.table} WHERE {where}))
        GROUP BY key, copy HAVING count(*) = 2
    """


def _overlap_question(source: str, count: int, days: str) -> Question:
    return Question(
        f"{source} has {counted(count, 'row')} from {days} that match earlier ones in all but their figures. With no order"
        " number, they could be corrections or other sales.",
        "overlap",
        {"replace": "They are corrections: replace the earlier rows", "add": "They are other sales: keep both"},
    )
