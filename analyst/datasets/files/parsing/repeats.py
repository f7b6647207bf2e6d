"""Tell rows that were pasted twice from rows that are alike by right, such as two coffees sold on one day."""

import math

from analyst.datasets.files.sql import Connection, row

TWINS = "twin_rows"
BY_CHANCE = 0.01  # how likely it may be that a file has such a run by chance
SHIFTS_TRIED = 4
DOUBLED_SHARE = 0.9  # of all the repeated rows, for those on days that are wholly repeated


class Repeats:
    """The rows that equal another in every column. The methods give SQL for the lines that are one too many."""

    def __init__(
        self, connection: Connection, table: str, cells: list[str], day: str | None, order: str | None
    ) -> None:
        self.table, self.day, self.has_orders = table, f"{day or 'NULL'}::date", bool(order)
        connection.execute(f"""
            CREATE OR REPLACE TEMP TABLE {TWINS} AS
            SELECT line, hash({", ".join(cells)}) AS key, {self.day} AS day, hash({order or day or "line"}) AS event
            FROM {table};
            CREATE OR REPLACE TEMP TABLE {TWINS} AS
            SELECT *, rowid AS place, row_number() OVER (same ORDER BY rowid) AS copy, count(*) OVER same AS copies,
                rowid - min(rowid) OVER same AS shift
            FROM {TWINS} WHERE key IN (SELECT key FROM {TWINS} GROUP BY key HAVING count(*) > 1)
            WINDOW same AS (PARTITION BY key)
        """)
        self.every = f"SELECT line FROM {TWINS} WHERE copy > 1"
        self.rows, self.count = row(connection, f"SELECT count(*), (SELECT count(*) FROM ({self.every})) FROM {table}")

    def in_runs(self) -> str:
        """Rows that repeat earlier ones in the same sequence, across several orders or days."""
        log_chance = f"sum(ln((copies - 1) / {self.rows})) OVER run + {2 * math.log(self.rows)}"
        return f"""
            WITH shifts AS (
                SELECT shift AS tried FROM {TWINS}
                WHERE copy > 1 AND (shift, place + 1) IN (SELECT shift, place FROM {TWINS})
                GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT {SHIFTS_TRIED}),
            matched AS (
                SELECT *, place - row_number() OVER (PARTITION BY tried ORDER BY place) AS start FROM {TWINS}, shifts
                WHERE (place - tried, key) IN (SELECT place, key FROM {TWINS}))
            SELECT DISTINCT line FROM matched WINDOW run AS (PARTITION BY tried, start)
            QUALIFY min(event) OVER run < max(event) OVER run AND count(*) OVER run > 2
                AND ({self.has_orders} OR {log_chance} < {math.log(BY_CHANCE)})
        """

    def in_whole_days(self) -> str:
        """As when the rows were sorted afterwards: every row of some days is repeated, and hardly any other is."""
        return f"""
            WITH days AS (SELECT {self.day} AS day, count(*) AS rows FROM {self.table} GROUP BY 1),
            twins AS (SELECT day, count(*) AS rows, list(DISTINCT copies) AS counts FROM {TWINS} GROUP BY 1),
            doubled AS (
                SELECT twins.day, list_reduce(counts, lambda one, other: gcd(one, other)) AS times
                FROM twins JOIN days ON twins.day IS NOT DISTINCT FROM days.day AND twins.rows = days.rows)
            SELECT line FROM {TWINS} JOIN doubled ON {TWINS}.day IS NOT DISTINCT FROM doubled.day AND times > 1
            QUALIFY copy > copies // times AND count(*) FILTER (copy > 1) OVER () >= {DOUBLED_SHARE * self.count}
                AND count(*) FILTER (copy = 1) OVER () > CASE WHEN count(*) OVER () = {self.rows} THEN 1 ELSE 2 END
        """
