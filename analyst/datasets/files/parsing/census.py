"""Each distinct text of each column, counted. A question about all the columns is then one small query."""

import math
from collections.abc import Collection, Iterable

from analyst.datasets.files.sql import Connection, listed, literal, values

SAMPLE_CELLS = 2000  # of each column
MOST_PASSES = 16  # counting a column by itself is fastest, but each pass costs more to plan than a short table does


class Census:
    """A table of a column's `name`, a `text`, how many `cells` hold it, and the `place` of the first of them."""

    def __init__(self, connection: Connection, table: str, columns: Collection[str]) -> None:
        self.connection, self.table, names = connection, f"{table}_census", list(columns)
        connection.execute(
            f"CREATE OR REPLACE TEMP TABLE {self.table} (name text, text text, cells bigint, place bigint)"
        )
        step = math.ceil(len(names) / MOST_PASSES) or 1
        for some in (names[start : start + step] for start in range(0, len(names), step)):
            name, text = literal(some[0]), listed(some)
            if len(some) > 1:
                name, text = f"unnest([{', '.join(map(literal, some))}])", f"unnest([{text}])"
            connection.execute(
                f"INSERT INTO {self.table} SELECT name, text, count(*), min(place)"
                f" FROM (SELECT {name}, {text}, rowid FROM {table}) AS found(name, text, place)"
                " WHERE text IS NOT NULL GROUP BY ALL"
            )

    def __enter__(self) -> "Census":
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.execute(f"DROP TABLE {self.table}")

    def among(self, columns: Iterable[str]) -> str:
        return f"name IN (SELECT unnest([{', '.join(map(literal, columns))}]::text[]))"

    def of(self, columns: Iterable[str]) -> str:
        return f"(FROM {self.table} WHERE {self.among(columns)})"

    def matching(self, pattern: str, columns: Iterable[str]) -> list[str]:
        """Those of the columns in which some text matches."""
        select = f"SELECT DISTINCT name FROM {self.of(columns)} WHERE regexp_matches(text, {literal(pattern)})"
        return sorted(values(self.connection, select))

    def sample(self) -> str:
        """Every common text, and a share of the rare ones with `cells` raised to stand for the rest."""
        steps = f"SELECT name, sum(cells) // {SAMPLE_CELLS} + 1 AS step FROM {self.table} GROUP BY name"
        return (
            f"(SELECT name, text, greatest(cells, step) AS cells FROM {self.table} JOIN ({steps}) USING (name)"
            " WHERE hash(text) % step::ubigint < cells)"
        )
