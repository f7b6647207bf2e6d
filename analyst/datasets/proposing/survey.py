"""The facts about a table from which its semantic model is proposed: what its columns hold, and how they relate."""

from collections.abc import Collection
from functools import cached_property
from typing import Any, Literal, NamedTuple

from analyst.datasets.files import sql
from analyst.datasets.files.choices import Choices, Decision
from analyst.datasets.files.headers import (
    fits,
    has_role,
    has_words,
    is_code,
    is_part_of_date,
    plain,
    rank,
    says,
    vocabulary,
)
from analyst.datasets.files.sql import Connection, literal, quoted
from analyst.datasets.files.wording import cited

# Columns that an import works out and adds.
ORDER_NUMBER = "customer_order_number"
ORDER_SHARE = "share_of_order"
DERIVED = (ORDER_NUMBER, ORDER_SHARE)

AGREEMENT = 0.95  # the share of rows on which a relation between columns must hold
CHECKED_ROWS = 50_000
MAX_MEMBERS = 2000  # of a column whose members are read for what they say
CELLS_AT_ONCE = 200_000
CARRIED_ON = 0.6  # the share of one date's things that snapshots list again at the next date


class Column(NamedTuple):
    name: str
    kind: str  # its SQL type
    filled: int
    distinct: int  # approximate, so not for tests of equality
    low: Any
    high: Any

    @property
    def sql(self) -> str:
        return quoted(self.name)

    @property
    def is_whole(self) -> bool:
        return "INT" in self.kind


class Survey:
    """`joined` columns came from another table, and `percentages` showed a percent sign. Neither is ever summed."""

    def __init__(
        self, connection: Connection, table: str, joined: Collection[str] = (), percentages: Collection[str] = ()
    ) -> None:
        self.connection, self.table, self.joined = connection, quoted(table), joined
        self.types = sql.column_types(connection, table)
        kinds = {name: kind for name, kind in self.types.items() if name not in DERIVED and _is_scalar(kind)}
        facts = (_facts(quoted(name), kind) for name, kind in kinds.items())
        self.rows, *found = self.row(f"count(*), {', '.join(facts)}")
        columns = (Column(name, kind, *found[4 * n : 4 * n + 4]) for n, (name, kind) in enumerate(kinds.items()))
        # By name, so that the order of a file's columns decides nothing.
        self.columns = sorted((column for column in columns if column.filled), key=lambda column: plain(column.name))
        self.percentages = {column for column in self.columns if column.name in percentages}
        self.rates = set(self.percentages)  # and any that arithmetic shows to be one
        self.doubts: dict[Column, str] = {}  # why a column is not what its header says
        self.title, self.choices = "", Choices()  # what the table is called, and what its owner has said of it
        self.decisions: list[Decision] = []  # the judgements made of it that its owner may change
        self.remarks: list[str] = []  # on its rows, for every answer
        self._members: dict[Column, list[str]] = {}
        self._regular: dict[str, bool] = {}

    def row(self, aggregates: str) -> tuple[Any, ...]:
        return sql.row(self.connection, f"SELECT {aggregates} FROM {self.table}")

    def value(self, aggregate: str) -> Any:
        return self.row(aggregate)[0]

    def delete(self, condition: str) -> int:
        """How many rows went. The facts about the columns stay as they were."""
        return int(sql.value(self.connection, f"DELETE FROM {self.table} WHERE {condition}"))

    @cached_property
    def dates(self) -> list[Column]:
        return [column for column in self.columns if sql.is_date(column.kind)]

    @cached_property
    def numbers(self) -> list[Column]:
        """The columns that measure something."""
        return [c for c in self.columns if sql.is_number(c.kind) and not is_code(c.name) and not self._names_things(c)]

    @cached_property
    def labels(self) -> list[Column]:
        others = {*self.dates, *self.numbers}
        return [column for column in self.columns if column not in others]

    @property
    def summable(self) -> list[Column]:
        return [column for column in self.numbers if self.is_own(column) and column not in self.rates]

    def is_own(self, column: Column) -> bool:
        return column.name not in self.joined

    def members(self, column: Column) -> list[str]:
        """None are given of a column that has too many to read."""
        if column.distinct <= MAX_MEMBERS and column not in self._members:
            # A query for each column would take long in a wide table, and one for all of them in a long table.
            waiting = [c for c in self.labels if c.distinct <= MAX_MEMBERS and c not in self._members and c != column]
            batch = [column, *waiting[: CELLS_AT_ONCE // self.rows]]
            cells = ", ".join(f"{one.sql}::text" for one in batch)
            select = f"SELECT DISTINCT unnest(range({len(batch)})), unnest([{cells}]) FROM {self.table} ORDER BY 2"
            select = select if batch[1:] else f"SELECT DISTINCT 0, {cells} FROM {self.table} ORDER BY 2"
            self._members |= {one: [] for one in batch}
            for place, member in self.connection.execute(select).fetchall():
                self._members[batch[place]] += [] if member is None else [member]
        return self._members.get(column, [])

    def among(self, column: Column, pattern: str) -> str | None:
        """SQL that is true where a column's member fits a pattern, and never blank. None if no member does."""
        if not (named := [literal(member) for member in self.members(column) if fits(member, pattern)]):
            return None
        test = f"{sql.as_text(column.name, column.kind)} IN ({', '.join(named)})"
        return test if column.filled == self.rows else f"coalesce({test}, FALSE)"

    def set_aside(self, amounts: Collection[Column], why: str) -> None:
        """Propose nothing from amounts whose sum would be wrong."""
        self.columns = [column for column in self.columns if column not in amounts]
        self.numbers = [column for column in self.numbers if column not in amounts]
        self.doubts |= {column: f"The column {cited(column.name)} {why}, so it is not summed." for column in amounts}

    def _names_things(self, column: Column) -> bool:
        name, is_whole = column.name, column.is_whole or column.low > 1e9
        measures = [patterns for role, patterns in vocabulary()["numbers"].items() if role != "year"]
        if not is_whole or says(name, "amount", "count") or any(rank(name, one) is not None for one in measures):
            return False
        is_label = any(has_role(name, role) for role in vocabulary()["labels"])
        is_flag = column.low >= 0 and column.high <= 1
        is_serial = column.low >= 10_000 and len(f"{column.low:.0f}") == len(f"{column.high:.0f}") and self.rows > 20
        if says(name, "measured"):
            return is_label
        return is_label or is_flag or is_serial or is_part_of_date(name) or name.startswith("Column ")

    @cached_property
    def date(self) -> Column | None:
        """The day of the sale, and not of shipping or of the customer's birth."""

        def preference(column: Column) -> tuple[bool, bool, int, int, Any]:
            place = rank(column.name, vocabulary()["dates"])
            is_sparse = column.filled < self.rows / 2
            return is_sparse, says(column.name, "side_date"), 9 if place is None else place, -column.filled, column.low

        return min((column for column in self.dates if column.name not in self.joined), key=preference, default=None)

    @property
    def is_snapshots(self) -> bool:
        """Whether its title or its date says that each row is how something stood on a day."""
        return says(self.title, "as_of") or bool(self.date and says(self.date.name, "as_of"))

    def number(self, role: str, among: list[Column] | None = None) -> Column | None:
        among = [column for column in self.numbers if column not in self.rates] if among is None else among
        return next(iter(self.ranked(among, "numbers", role)), None)

    def own_number(self, role: str) -> Column | None:
        return self.number(role, self.summable)

    def label(self, role: str, among: list[Column] | None = None) -> Column | None:
        return next(iter(self.ranked(self.labels if among is None else among, "labels", role)), None)

    def ranked(self, columns: list[Column], group: Literal["numbers", "labels"], role: str) -> list[Column]:
        """Those whose headers fit a role of the vocabulary, the best first. One that is nearly empty comes last."""
        patterns = vocabulary()[group][role]
        places = {column: place for column in columns if (place := rank(column.name, patterns)) is not None}
        return sorted(places, key=lambda column: (column.filled < self.rows / 10, places[column]))

    @cached_property
    def order(self) -> Column | None:
        return self.label("order") or next(filter(self._numbers_orders, self.labels), None)

    def _numbers_orders(self, column: Column) -> bool:
        """A shop may call its order numbers "Name", as in #1001, or "ID" where each row has an order's total."""
        if plain(column.name) == "name":
            return bool(self.value(f"bool_and({column.sql}::text LIKE '#%')"))
        has_totals = any(plain(other.name) in ("grand total", "order total") for other in self.numbers)
        return plain(column.name) == "id" and has_totals and self.value(f"count(DISTINCT {column.sql})") == self.rows

    @cached_property
    def customer(self) -> Column | None:
        """What tells one customer from another. Two of one name have two addresses."""
        name, address = self.label("customer"), self.label("customer_email")
        return self.label("customer_id") or (address if name and address and address.filled >= name.filled else name)

    def equal(self, one: str, other: str) -> bool:
        """Whether two formulas agree, to within rounding, on nearly every row where they are not both zero."""
        share = sql.value(
            self.connection,
            "SELECT avg((abs(a - b) <= 0.011 + 0.002 * abs(a) OR (a = round(a)"
            " AND abs(a - b) <= least(0.5, 0.05 * abs(a))))::int)"
            f" FROM (SELECT ({one})::double AS a, ({other})::double AS b FROM {self.table} LIMIT {CHECKED_ROWS})"
            " WHERE a <> 0 OR b <> 0",
        )
        return bool(share and share >= AGREEMENT)

    def decides(self, narrow: Column, broad: Column, share: float = 1) -> bool:
        """Whether each value of `narrow` goes with one value of `broad`."""
        groups = (
            f"SELECT min({broad.sql}) = max({broad.sql}) AS single FROM {self.table} WHERE {narrow.sql} IS NOT NULL"
            f" GROUP BY {narrow.sql}"
        )
        return bool((sql.value(self.connection, f"SELECT avg(single::int) FROM ({groups})") or 0) >= share)

    def is_once_an_order(self, column: Column) -> bool:
        """Whether no order has it on more than one line."""
        orders = self.order and self.value(f"count(DISTINCT {self.order.sql}) FILTER ({column.sql} IS NOT NULL)")
        return orders == column.filled

    def is_for_whole_order(self, column: Column) -> bool:
        """Repeated on an order's lines or given on its first alone, so that it cannot be split by product."""
        if column in self.per_order:
            return True
        if not (self.order and column.filled < self.order.filled and self.is_once_an_order(column)):
            return False
        return bool(self.value(f"count(DISTINCT {self.order.sql})") == column.filled)

    def is_regular(self, things: str) -> bool:
        """Whether the table lists the same things again at each of its dates, as snapshots do."""
        if self.date and things not in self._regular:
            listed = f"SELECT DISTINCT {things} AS thing, {self.date.sql}::date AS day FROM {self.table}"
            placed = f"SELECT thing, dense_rank() OVER (ORDER BY day) AS place FROM ({listed}) WHERE day IS NOT NULL"
            steps = (
                "SELECT place < max(place) OVER () AS has_next,"
                f" lead(place) OVER (PARTITION BY thing ORDER BY place) - place AS step FROM ({placed})"
            )
            carried = f"SELECT avg(coalesce(step = 1, false)::int) FROM ({steps}) WHERE has_next"
            self._regular[things] = (share := sql.value(self.connection, carried)) is None or share >= CARRIED_ON
        return self._regular.get(things, False)

    @cached_property
    def per_order(self) -> list[Column]:
        """Amounts that belong to a whole order and are repeated on each of its lines."""
        amounts = [column for column in self.numbers if says(column.name, "amount")]
        amounts = [column for column in amounts if has_words(column.name, "total") or not says(column.name, "rate")]
        if not (self.order and amounts):
            return []
        # For each order with several different lines, whether an amount is the same on all of them.
        differing = ", ".join(column.sql for column in (*self.labels, *self.numbers))
        repeats = ", ".join(
            f"CASE WHEN count({c.sql}) > 1 AND max(abs({c.sql})) > 0 THEN min({c.sql}) = max({c.sql}) END AS same_{n}"
            for n, c in enumerate(amounts)
        )
        by_order = (
            f"SELECT {repeats} FROM (FROM {self.table} LIMIT {CHECKED_ROWS}) WHERE {self.order.sql} IS NOT NULL"
            f" GROUP BY {self.order.sql} HAVING count(DISTINCT hash({differing})) > 1"
        )
        verdicts = ", ".join(f"count(same_{n}), bool_and(same_{n})" for n in range(len(amounts)))
        found = sql.row(self.connection, f"SELECT {verdicts} FROM ({by_order})")
        return [
            column
            for column, orders, is_same in zip(amounts, found[::2], found[1::2], strict=True)
            if is_same and column.distinct > 1 and orders >= (1 if says(column.name, "whole_order") else 5)
        ]


def _is_scalar(kind: str) -> bool:
    return sql.is_number(kind) or not kind.endswith(("]", ")", "BLOB"))


def _facts(column: str, kind: str) -> str:
    value = f"{column}::{'double' if sql.is_number(kind) else 'date' if sql.is_date(kind) else 'text'}"
    return f"count({column}), approx_count_distinct({column}), min({value}), max({value})"
