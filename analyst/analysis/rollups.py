"""Add up the same rows by many splits, in one query."""

from collections.abc import Iterable, Sequence

from sqlglot import exp

from analyst.datasets.dataset import Dataset
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import group_by_first
from analyst.semantic.formulas import column

Split = tuple[str, ...]  # the columns that rows are grouped by; none for the total

SPLIT = "_split"  # no dimension's name starts with an underscore
MAX_ROWS_TO_REPEAT = 250_000


class Rollup:
    """Each row of its result holds a split's number, then the `keys` (blank outside that split), then the totals."""

    def __init__(self, splits: Iterable[Split], dataset: Dataset, fact: str) -> None:
        self.splits = list(dict.fromkeys(splits))
        self.keys = list(dict.fromkeys(key for split in self.splits for key in split))
        # DuckDB takes about 5 MB for each grouping set, however few its rows. Repeating the rows for each split
        # takes one hash table in all, but is slower on a large table, and for distinct counts.
        self._can_repeat = dataset.engine.dialect == "duckdb" and dataset.row_count(fact) <= MAX_ROWS_TO_REPEAT

    def number(self, split: Split) -> int:
        """What GROUPING(*keys) gives: a bit for each key that is added up."""
        return sum(1 << bit for bit, key in enumerate(reversed(self.keys)) if key not in split)

    def select(self, source: str, totals: Sequence[exp.Expr]) -> exp.Select:
        """Where `source` has no rows, even the total may have none."""
        repeats = self._can_repeat and not any(total.find(exp.Distinct) for total in totals)
        select = self._repeated(totals) if repeats else self._grouping_sets(totals)
        return select.from_(source, copy=False)

    def _grouping_sets(self, totals: Sequence[exp.Expr]) -> exp.Select:
        number = exp.Grouping(expressions=list(map(column, self.keys)))
        sets = [exp.Tuple(expressions=list(map(column, split))) for split in self.splits]
        return exp.Select(
            expressions=[sql.named(number, SPLIT), *map(column, self.keys), *totals],
            group=exp.Group(expressions=[exp.GroupingSets(expressions=sets)]),
        )

    def _repeated(self, totals: Sequence[exp.Expr]) -> exp.Select:
        numbers = exp.values([(self.number(split),) for split in self.splits], "splits", [SPLIT])
        keys = [sql.named(self._only_in_its_splits(key), key) for key in self.keys]
        select = exp.Select(expressions=[column(SPLIT), *keys, *totals], joins=[exp.Join(this=numbers, kind="CROSS")])
        return group_by_first(select, 1 + len(keys))

    def _only_in_its_splits(self, key: str) -> exp.Expr:
        bit = self.number(tuple(other for other in self.keys if other != key))
        is_added_up = exp.BitwiseAnd(this=column(SPLIT), expression=exp.Literal.number(bit))
        return exp.Case(ifs=[exp.If(this=is_added_up.eq(0), true=column(key))])
