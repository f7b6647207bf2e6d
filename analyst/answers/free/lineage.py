"""What each column of a free query is made of: its expression over stored columns, with every alias looked through."""

from dataclasses import dataclass

from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import Scope, build_scope

from analyst.engines.base import Tables
from analyst.engines.guard import table_name

MAX_NODES = 300  # a chain of aliases that each use the last twice would double at every step
PER = "per"  # in an aggregate's `meta`: the keys of its groups
COUNTED = "counted"  # in the `meta` of count(*): what one row is, as a table's name or the keys of a grouped subquery
_PLAIN_LINK = (exp.EQ, exp.And, exp.Paren, exp.Column, exp.Identifier)


@dataclass(frozen=True)
class Lineage:
    """A stored column has its table's and its own exact name. What cannot be traced is an `exp.Placeholder`."""

    columns: list[exp.Expr]
    conditions: list[exp.Expr]  # those that hold for every column


def trace(tree: exp.Expr, dialect: str, tables: Tables) -> Lineage:
    """Both lists are empty where sqlglot cannot follow the query at all."""
    schema: dict[str, object] = {name: dict.fromkeys(columns, "text") for name, columns in tables.items()}
    try:
        root = build_scope(qualify(tree.copy(), dialect=dialect, schema=schema, validate_qualify_columns=False))
        if root is None or tree.find(exp.Pivot):
            return Lineage([], [])
        tracer = _Tracer(tables)
        return Lineage(tracer.columns(root), tracer.conditions(root))
    except (SqlglotError, RecursionError):
        return Lineage([], [])


def unwrapped(value: exp.Expr) -> exp.Expr:
    """Without the brackets, casts, rounding and guards against blanks that leave a value what it was."""
    while True:
        rest = [other for other in value.iter_expressions() if other is not value.this]
        is_zero = all(isinstance(other, exp.Literal) and other.name in ("0", "0.0") for other in rest)
        is_rounded = isinstance(value, exp.Round) and all(other.is_int and int(other.to_py()) >= 0 for other in rest)
        is_guarded = isinstance(value, (exp.Coalesce, exp.Nullif)) and is_zero
        if not (is_rounded or is_guarded or isinstance(value, (exp.Paren, exp.Cast, exp.Alias, exp.IgnoreNulls))):
            return value
        value = value.this


class _Tracer:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._known: dict[int, list[exp.Expr]] = {}

    def columns(self, scope: Scope) -> list[exp.Expr]:
        if id(scope) not in self._known:
            self._known[id(scope)] = []  # a recursive query finds nothing in itself
            self._known[id(scope)] = self._columns(scope)
        return self._known[id(scope)]

    def conditions(self, scope: Scope) -> list[exp.Expr]:
        """A Placeholder among them stands for any other way of leaving rows out, such as a LIMIT in a subquery."""
        query = scope.expression
        if not isinstance(query, exp.Select):
            return [exp.Placeholder()] if _leaves_rows_out(query) else []
        clauses = [query.args[name].this for name in ("where", "having", "qualify") if query.args.get(name)]
        found = [self._expanded(part, scope) for clause in clauses for part in _conjuncts(clause)]
        sources = [source for _, source in scope.selected_sources.values()]
        inner = [source for source in sources if isinstance(source, Scope)]
        if len(sources) == len(inner) == 1:
            found += self.conditions(inner[0])
        elif any(_leaves_rows_out(source.expression) for source in inner):
            found.append(exp.Placeholder())
        is_cut = query.args.get("limit") and not scope.is_root
        links = (join.args["on"] for join in query.args.get("joins", ()) if join.args.get("on"))
        joins_by_value = any(not isinstance(node, _PLAIN_LINK) for link in links for node in link.walk())
        return [*found, exp.Placeholder()] if is_cut or joins_by_value or query.find(exp.TableSample) else found

    def _columns(self, scope: Scope) -> list[exp.Expr]:
        query = scope.expression
        if isinstance(query, exp.SetOperation):
            arms = zip(*map(self.columns, scope.set_operation_scopes), strict=False)
            # Its arms may overlap, so what is added up over a union is not what it seems.
            return [one if one == other and scope.is_root else exp.Placeholder() for one, other in arms]
        if not isinstance(query, exp.Select):
            return []
        return [self._expanded(_pinned(value.unalias(), query), scope) for value in query.selects]

    def _expanded(self, value: exp.Expr, scope: Scope) -> exp.Expr:
        def expand(node: exp.Expr) -> exp.Expr:
            if isinstance(node, exp.Column):
                return self._origin(node, scope)
            if isinstance(node, exp.Query):
                inner = next((s for s in scope.subquery_scopes if s.expression == node.unnest()), None)
                return self._apart(inner, 0) if inner else exp.Placeholder()
            if isinstance(node, exp.AggFunc):
                node.meta[PER] = self._keys(scope)
                node.meta[COUNTED] = self._row_of(scope)
            return node

        expanded = value.transform(expand)
        return expanded if sum(1 for _ in expanded.walk()) <= MAX_NODES else exp.Placeholder()

    def _origin(self, column: exp.Column, scope: Scope) -> exp.Expr:
        source = scope.sources.get(column.table)
        if isinstance(source, exp.Table) and (table := table_name(source, self._tables)):
            name = next((name for name in self._tables[table] if name.casefold() == column.name.casefold()), None)
            return exp.column(name, table) if name else exp.Placeholder()
        if isinstance(source, Scope) and isinstance(source.expression, exp.Query):
            names = source.expression.named_selects
            if names.count(column.name) == 1 and len(self.columns(source)) == len(names):
                position = names.index(column.name)
                is_alone = len(scope.selected_sources) == 1
                return self.columns(source)[position].copy() if is_alone else self._apart(source, position)
        return exp.Placeholder()

    def _apart(self, scope: Scope, position: int) -> exp.Expr:
        """A figure from one subquery among several, with the conditions that hold for it alone."""
        columns = self.columns(scope)
        value = columns[position].copy() if position < len(columns) else exp.Placeholder()
        if value.find(exp.AggFunc) and (conditions := self.conditions(scope)):
            return exp.Filter(this=value, expression=exp.Where(this=exp.and_(*conditions)))
        return value

    def _keys(self, scope: Scope) -> list[exp.Expr]:
        query = scope.expression
        if not isinstance(query, exp.Select) or not (group := query.args.get("group")):
            return []
        selected = [value.unalias() for value in query.selects if not value.find(exp.AggFunc)]
        keys = selected if group.args.get("all") else group.expressions
        return [self._expanded(key, scope) for key in keys if not key.find(exp.AggFunc)]

    def _row_of(self, scope: Scope) -> str | list[exp.Expr]:
        sources = [source for _, source in scope.selected_sources.values()]
        if len(sources) != 1:
            return ""
        if isinstance(source := sources[0], exp.Table):
            return table_name(source, self._tables) or ""
        if source.expression.args.get("distinct"):
            return self.columns(source)
        return self._keys(source) or ("" if source.expression.find(exp.AggFunc) else self._row_of(source))


def _conjuncts(condition: exp.Expr) -> list[exp.Expr]:
    condition = condition.unnest()
    return list(condition.flatten()) if isinstance(condition, exp.And) else [condition]


def _leaves_rows_out(query: exp.Expr) -> bool:
    return bool(query.find(exp.Where, exp.Having, exp.Qualify, exp.Limit, exp.TableSample, exp.Except, exp.Intersect))


def _pinned(value: exp.Expr, query: exp.Select) -> exp.Expr:
    """A constant that the query's WHERE holds a column equal to is that column, as in SELECT 2025 AS year."""
    where = query.args.get("where")
    tests = _conjuncts(where.this) if where and isinstance(value, exp.Literal) else []
    equal = (test.this for test in tests if isinstance(test, exp.EQ) and test.expression == value)
    return next((other for other in equal if other.find(exp.Column)), value)
