"""Turn an expanded query into one SELECT, for any engine. Each module builds on those before it.

work, timeframes, scopes   what a compilation shares, and where a measure stands
rows, scans                one row's keys and conditions, and one pass over a table
lengths, filling, windows  the calendar's figures, rows with no data, and figures from a result's rows
blocks, figures, queries   how SELECTs are put together, a query's measures, and then its stages
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlglot import exp

from analyst.language.compiler.queries import PLACE, Table, alone
from analyst.language.compiler.windows import ordered, over
from analyst.language.compiler.work import Read, Source, Work, select_from, unused
from analyst.language.tree import Measure, Query
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import column


@dataclass(frozen=True)
class Compiled:
    select: exp.Select
    reads: tuple[Read, ...]


def compile_query(query: Query, names: Sequence[str], lead: str, source: Source) -> Compiled:
    """The query's keys, then its columns under `names`. Unless it ranks, members run from the largest of `lead`."""
    work = Work(source, alone)
    select = _shown(work, query, names).select(lead)
    return Compiled(work.finished(select), tuple(work.reads))


def compile_with_total(
    query: Query, names: Sequence[str], lead: str, source: Source, totals: Mapping[str, Measure], label: str
) -> Compiled:
    """With a last row that has `label` as its first key, and `totals` for the whole. The first key comes as text."""
    work = Work(source, alone)
    table = _shown(work, query, names)
    rows = work.step("result", table.select(lead))
    whole = work.step(
        "whole", Table(work, replace(query, columns=(*totals.values(),), by=(), then=()), totals).select()
    )
    first, *others = table.keys.values()
    place = unused(PLACE, {first, *others, *names})
    body = [sql.named(exp.cast(column(first), "text"), first), *map(column, (*others, *names))]
    foot = [exp.Literal.string(label), *(column(name) if name in totals else exp.Null() for name in (*others, *names))]
    numbered = select_from(rows, [*body, sql.named(over(exp.RowNumber(), (), table.order(lead)), place)])
    both = exp.union(numbered, select_from(whole, [*foot, exp.Null()]), distinct=False, copy=False)
    select = work.over("with_total", both, map(column, (first, *others, *names)))
    return Compiled(work.finished(select.order_by(ordered(column(place)), copy=False)), tuple(work.reads))


def compile_as_rows(
    query: Query, names: Sequence[str], source: Source, columns: Sequence[str], rows: Mapping[str, Sequence[str | None]]
) -> Compiled:
    """A query with no keys, its one row laid out as several. Each has its label, then the figures that it names."""
    work = Work(source, alone)
    step = work.step("result", _shown(work, query, names).select())
    selects = []
    for place, (label, figures) in enumerate(rows.items()):
        cells = [exp.Literal.string(label), *(column(name) if name else sql.no_number() for name in figures)]
        named = [*map(sql.named, cells, columns), *([sql.named(exp.convert(place), PLACE)] if len(rows) > 1 else [])]
        selects.append(select_from(step, named))
    if len(rows) > 1:
        laid_out = work.over("laid_out", exp.union(*selects, distinct=False, copy=False), map(column, columns))
        selects = [laid_out.order_by(column(PLACE), copy=False)]
    return Compiled(work.finished(selects[0]), tuple(work.reads))


def compile_count(select: exp.Select) -> exp.Select:
    """How many rows a compiled query has."""
    steps = select.args.pop("with_", None)
    select.set("order", select.args.get("order") if select.args.get("limit") else None)
    counted = exp.select(sql.named(exp.Count(this=exp.Star()), "count")).from_(select.subquery("counted", copy=False))
    counted.set("with_", steps)
    return counted


def _shown(work: Work, query: Query, names: Sequence[str]) -> Table:
    return Table(work, query, dict(zip(names, query.columns, strict=True)), is_shown=True)
