"""Figures that are worked out from the rows of a result: places among them, and aggregates of them."""

from collections.abc import Iterable, Sequence

from sqlglot import exp

from analyst.language.compiler.scopes import Scope, key_column, natural_order
from analyst.language.compiler.work import VALUE, Work, select_from
from analyst.language.tree import Aggregate, Key, Time
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import column
from analyst.semantic.model import SemanticModel

SCORES = 5


def over(
    function: exp.Expr, groups: Iterable[str], order: Iterable[exp.Ordered] = (), rows_back: int | str | None = None
) -> exp.Window:
    ordered = list(order)
    start = rows_back if isinstance(rows_back, str) else exp.convert(rows_back)
    spec = exp.WindowSpec(kind="ROWS", start=start, start_side="PRECEDING", end="CURRENT ROW")
    return exp.Window(
        this=function,
        partition_by=[*map(column, groups)],
        order=exp.Order(expressions=ordered) if ordered else None,
        spec=None if rows_back is None else spec,
    )


def ordered(value: exp.Expr, is_descending: bool = False) -> exp.Ordered:
    return exp.Ordered(this=value, desc=is_descending or None, nulls_first=False)


def by_key(key: Key, name: str, model: SemanticModel, is_descending: bool = False) -> exp.Ordered:
    """`name` is its column."""
    members = enumerate(natural_order(key, model))
    places = [exp.If(this=exp.Literal.string(member), true=exp.convert(place)) for place, member in members]
    return ordered(exp.Case(this=column(name), ifs=places) if places else column(name), is_descending)


def among_rows(
    kind: str, value: exp.Expr, is_exact: bool, groups: Sequence[str], keys: Iterable[exp.Ordered]
) -> exp.Expr:
    """A blank figure has no place. `keys` break ties."""
    place = value if is_exact else sql.without_speck(value.copy())
    total, largest_first = over(exp.Sum(this=value.copy()), groups), ordered(place.copy(), is_descending=True)
    if kind in ("total", "average"):
        return total if kind == "total" else over(sql.mean(value), groups)
    found: exp.Expr
    if kind == "rank":
        found = over(exp.Rank(), groups, [largest_first])
    elif kind == "pareto":
        order = [largest_first, *keys]
        found = sql.divide(over(exp.Sum(this=value.copy()), groups, order, "UNBOUNDED"), total, 100, is_exact)
    else:
        lower = exp.Sub(this=over(exp.Rank(), groups, [ordered(place.copy())]), expression=exp.convert(1))
        fifths = sql.divide(lower, over(exp.Count(this=value.copy()), groups), SCORES)
        found = exp.cast(exp.Add(this=exp.Floor(this=fifths), expression=exp.convert(1)), "int")
    return exp.Case(ifs=[exp.If(this=sql.is_present(sql.operand(value)), true=found)])


def aggregated(node: Aggregate, rows: str, groups: Sequence[str], name: str, work: Work) -> exp.Select:
    value = column(VALUE)
    if node.kind == "percentile":
        rows, found = _percentile(rows, groups, node.percentile, work)
    elif node.kind in ("count", "mean"):
        found = exp.Count(this=exp.Star()) if node.kind == "count" else sql.mean(value)
    else:
        found = {"sum": exp.Sum, "min": exp.Min, "max": exp.Max}[node.kind](this=value)
    return sql.group_by_first(select_from(rows, [*map(column, groups), sql.named(found, name)]), len(groups))


def moving_average(rows: str, scope: Scope, count: int, name: str) -> exp.Select:
    """Blank until there are `count` figures to take the mean of."""
    keys, times = [key_column(key) for key in scope.keys], [key_column(Time(grain)) for grain in scope.grains]

    def recent(function: exp.Expr) -> exp.Window:
        order = (ordered(column(time)) for time in times)
        return over(function, (key for key in keys if key not in times), order, count - 1)

    is_full = exp.EQ(this=recent(exp.Count(this=column(VALUE))), expression=exp.convert(count))
    mean = exp.Case(ifs=[exp.If(this=is_full, true=recent(sql.mean(column(VALUE))))])
    return select_from(rows, [*map(column, keys), sql.named(mean, name)])


def _percentile(rows: str, groups: Sequence[str], percentile: float, work: Work) -> tuple[str, exp.Expr]:
    """Weighs the two figures either side of the place. Trino's own function is only approximate."""
    last = exp.Sub(this=over(exp.Count(this=column(VALUE)), groups), expression=exp.convert(1))
    place = sql.arithmetic(
        sql.arithmetic(exp.cast(last, "double"), "*", exp.convert(percentile)), "/", exp.convert(100)
    )
    own = exp.Sub(this=over(exp.RowNumber(), groups, [ordered(column(VALUE))]), expression=exp.convert(1))
    distance = sql.named(exp.Abs(this=sql.arithmetic(own, "-", place)), "distance")
    step = work.step("placed", select_from(rows, [*map(column, groups), column(VALUE), distance]))
    weighed = sql.arithmetic(column(VALUE), "*", exp.Sub(this=exp.convert(1), expression=column("distance")))
    return step, sql.only(exp.Sum(this=weighed), exp.LT(this=column("distance"), expression=exp.convert(1)))
