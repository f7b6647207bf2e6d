"""How well the values of a link agree. A link may add columns to a table, but never rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from analyst.datasets.files.sql import is_date, listed, quoted
from analyst.datasets.files.wording import all_cited, cited, counted
from analyst.datasets.related.tables import Run, Table
from analyst.datasets.storing.store import Join


@dataclass(frozen=True)
class Link:
    """A join, measured. Each row of `source` looks for one row of `target`."""

    join: Join
    source: Table
    target: Table
    rows: int = 0  # of the source, that have a key
    rows_found: int = 0
    keys: int = 0  # of the target
    keys_used: int = 0
    is_one_to_one: bool = False
    has_copies: bool = False  # the target has some rows more than once
    repeated: str | None = None  # a key for which the target has rows that differ
    is_loose: bool = False  # keys are matched whatever their case or their leading zeros

    @property
    def rows_matched(self) -> float:
        return self.rows_found / (self.rows or 1)

    @property
    def keys_matched(self) -> float:
        return self.keys_used / (self.keys or 1)

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return self.join.pairs

    @property
    def title(self) -> str:
        return f"{self.source.title} to {self.target.title}"

    @property
    def match(self) -> str:
        ours, theirs = (all_cited(side) for side in zip(*self.pairs, strict=True))
        return (
            f"{share(self.rows_matched)} of the rows of {self.source.title} find their {ours} in {self.target.title},"
            f" and {share(self.keys_matched)} of its {theirs} values are used."
        )

    @property
    def refusal(self) -> str:
        if self.repeated is None:
            return ""
        return (
            f"{self.target.title} cannot be joined: it has several different rows whose {cited(self.join.key)} is"
            f" {cited(self.repeated)}, so rows of {self.source.title} would be counted more than once."
        )

    @property
    def misses(self) -> str:
        if not (missed := self.rows - self.rows_found):
            return ""
        rows = f"{counted(missed, 'row')} of {self.source.title}"
        return f"{self.target.title} lacks the {cited(self.join.main_key)} of {rows}."

    def keys_of(self, source: str, target: str) -> list[tuple[str, str]]:
        """SQL for both sides of each pair, given the tables' aliases."""
        found = []
        for ours, theirs in self.pairs:
            kinds = {self.source.types[ours], self.target.types[theirs]}
            written = (
                "{}" if len(kinds) == 1 else "CAST({} AS date)" if all(map(is_date, kinds)) else "CAST({} AS text)"
            )
            if self.is_loose and "VARCHAR" in kinds:
                written = f"ltrim(lower({written}), '0')"
            found.append((written.format(f"{source}.{quoted(ours)}"), written.format(f"{target}.{quoted(theirs)}")))
        return found

    def condition(self, source: str, target: str) -> str:
        return " AND ".join(f"{ours} = {theirs}" for ours, theirs in self.keys_of(source, target))

    @property
    def target_rows(self) -> str:
        return (
            f"(SELECT DISTINCT {listed(self.target.types)} FROM {self.target.sql})"
            if self.has_copies
            else self.target.sql
        )

    def turned(self) -> "Link":
        """A link of one row to one, from its other end."""
        join = Join.between(self.target.name, self.source.name, [(theirs, ours) for ours, theirs in self.pairs])
        counts = self.keys, self.keys_used, self.rows, self.rows_found
        return Link(join, self.target, self.source, *counts, is_one_to_one=True, is_loose=self.is_loose)


def share(fraction: float) -> str:
    """Never rounded up to the whole.

    >>> share(0.99999), share(1), share(0.5)
    ('99.9%', '100%', '50%')
    """
    return f"{int(fraction * 1000) / 10:g}%"


def measured(run: Run, tables: Mapping[str, Table], join: Join) -> Link:
    """Keys are matched as they are written, unless more match loosely and no two of the target's become one."""
    exact = _counted(run, Link(join, tables[join.source], tables[join.table]))
    if exact.rows_found == exact.rows:
        return exact
    loose = _counted(run, replace(exact, is_loose=True))
    return loose if loose.rows_found > exact.rows_found and loose.keys == exact.keys else exact


def _counted(run: Run, link: Link) -> Link:
    sides = list(zip(*link.keys_of("t", "t"), strict=True))
    ours, theirs = _by_key(link.source.sql, sides[0]), _by_key(link.target.sql, sides[1])
    same = " AND ".join(f"s.k{n} = t.k{n}" for n in range(len(link.pairs)))
    [(rows, found, keys, used, most_ours, most_theirs)] = run(
        "SELECT sum(s.n), sum(CASE WHEN t.n > 0 THEN s.n END), count(t.n), count(s.n + t.n), max(s.n), max(t.n)"
        f" FROM ({ours}) AS s FULL JOIN ({theirs}) AS t ON {same}"
    )
    counts = {"rows": int(rows or 0), "rows_found": int(found or 0), "keys": keys, "keys_used": used}
    link = replace(link, **counts, is_one_to_one=most_ours == 1, has_copies=(most_theirs or 0) > 1)
    if not (link.has_copies and used):
        return link
    [(repeated,)] = run(
        f"SELECT min(t.k0) FROM ({_by_key(link.target_rows, sides[1])}) AS t JOIN ({ours}) AS s ON {same} WHERE t.n > 1"
    )
    return replace(link, repeated=None if repeated is None else str(repeated))


def _by_key(rows: str, keys: tuple[str, ...]) -> str:
    named = ", ".join(f"{key} AS k{n}" for n, key in enumerate(keys))
    present = " AND ".join(f"{key} IS NOT NULL" for key in keys)
    return f"SELECT {named}, count(*) AS n FROM {rows} AS t WHERE {present} GROUP BY {', '.join(keys)}"
