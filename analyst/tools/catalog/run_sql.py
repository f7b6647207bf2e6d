"""One SELECT, for what the governed tools cannot express."""

from dataclasses import replace

from sqlglot import exp

from analyst.answers.answer import Call, Finding
from analyst.answers.free.tables import free_finding, free_table
from analyst.datasets.free_sql import run_free_sql
from analyst.engines.limits import MAX_ROWS
from analyst.semantic.formatting import CellUnit
from analyst.semantic.formulas import formula
from analyst.semantic.model import SemanticModel
from analyst.semantic.query import Arguments
from analyst.tools.toolbox import Tool, Workspace

_KEEP_THE_UNIT = (
    *(exp.Alias, exp.Paren, exp.Round, exp.Coalesce, exp.Filter, exp.Window, exp.Abs),
    *(exp.Sum, exp.Avg, exp.Min, exp.Max, exp.Median),
)


class RunSql(Arguments):
    query: str


def run_sql(arguments: RunSql, workspace: Workspace) -> Finding:
    model = workspace.dataset.model
    ran = workspace.reader.logged(arguments.query, lambda: run_free_sql(arguments.query, workspace.dataset))
    finding = free_finding(free_table(ran.result, _money_columns(ran.tree, model)), model.currency)
    return replace(
        finding,
        reading="Free SQL, outside the governed metrics",
        notes=(*finding.notes, *ran.notes),
        call=Call("run_sql", arguments.to_json()),
    )


def _money_columns(tree: exp.Expr, model: SemanticModel) -> dict[int, CellUnit]:
    """Judged by what a column is made of, since an alias can say anything."""
    if not isinstance(tree, exp.Select) or any(value.is_star or value.find(exp.Columns) for value in tree.selects):
        return {}
    sums = [formula(metric.sum) for metric in model.metrics.values() if metric.sum and metric.unit == "money"]
    money = {column.name.lower() for column in sums if isinstance(column, exp.Column)}
    money |= {name.lower() for table in model.raw_tables.values() for name in table.totals}
    inner = [alias for alias in tree.find_all(exp.Alias) if alias.parent is not tree]
    for alias in reversed(inner):
        (money.add if _is_money(alias, money) else money.discard)(alias.alias.lower())
    return {position: "money" for position, value in enumerate(tree.selects) if _is_money(value, money)}


def _is_money(value: exp.Expr, money: set[str]) -> bool:
    if isinstance(value, (exp.Add, exp.Sub)):
        return _is_money(value.left, money) and _is_money(value.right, money)
    if isinstance(value, _KEEP_THE_UNIT):
        return _is_money(value.this, money)
    return isinstance(value, exp.Column) and value.name.lower() in money


TOOL = Tool(
    description=f"Run one read-only SELECT. Aggregate in SQL: at most {MAX_ROWS:,} rows come back.",
    arguments=RunSql,
    run=run_sql,
    doing="Ran a read-only SQL query",
    tier="open",
)
