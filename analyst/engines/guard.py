"""The syntax-tree check on free SQL: one query, over the data set's own tables, with functions that only compute."""

import re
from collections.abc import Collection, Iterator

from sqlglot import Dialect, exp
from sqlglot.errors import ParseError, SqlglotError
from sqlglot.tokens import Token, TokenType

from analyst.engines.functions import check_function, is_reach, reach_refused
from analyst.errors import AnalystError, BadCall, Refused, nearest

MAX_SQL_LENGTH = 50_000
MAX_NODES = 30_000  # counts the parser's abandoned tries too, so it bounds the time that parsing takes
READ_ONLY = "The data is read-only, so only a SELECT can run."

_OPENERS = {"SELECT", "WITH", "FROM", "VALUES", "TABLE", "PIVOT", "UNPIVOT", "("}
_WRITE_WORDS = {"INSERT", "UPDATE", "DELETE", "MERGE", "COPY", "CREATE", "DROP", "ALTER", "TRUNCATE", "INTO"}
_QUERIES = (exp.Query, exp.Values, exp.Pivot)
_NOT_READS = (exp.DML, exp.DDL, exp.Drop, exp.Alter, exp.TruncateTable, exp.Command, exp.Into, exp.Lock)
_ROW_MAKERS = (exp.GenerateSeries, exp.ExplodingGenerateSeries, exp.Unnest, exp.Explode)
_FILE_OR_ADDRESS = re.compile(r"[/\\:*~]|\.(csv|tsv|txt|json\w*|ndjson|parquet|xlsx?|\w*db|sqlite\d?|gz|zst|env)$")
_SYSTEM_TABLE = re.compile(r"(^|\.)(duckdb_|pg_|sqlite_|pragma_|information_schema\.|system\.)")


def check_sql(sql: str, dialect: str, tables: Collection[str]) -> exp.Expr:
    """The tree of `sql`, if it may run. Raises Refused for a write or a reach, and BadCall for a mistake.

    >>> check_sql("select 'update' from sales; -- fine", "duckdb", ["sales"]).key
    'select'
    """
    tree = _parse(sql, Dialect.get_or_raise(dialect))
    if not isinstance(tree, _QUERIES) or tree.find(*_NOT_READS):
        raise Refused(READ_ONLY)
    if tree.find(exp.Describe, exp.Summarize, exp.Show):
        raise _not_a_select()
    for node in tree.walk():
        _check_node(node, dialect)
    for table in stored_tables(tree):
        if table_name(table, tables) is None:
            raise _unknown_table(_dotted(table), tables)
    return tree


def stored_tables(tree: exp.Expr) -> Iterator[exp.Table]:
    """The tables that a query reads from the database, as against its own CTEs and functions."""
    named = (table for table in tree.find_all(exp.Table) if not isinstance(table.this, (exp.Func, exp.Table)))
    return (table for table in named if cte_behind(table) is None)


def table_name(table: exp.Table, tables: Collection[str]) -> str | None:
    """The data set's own spelling of a table's name."""
    wanted = _dotted(table).lower()
    spellings = {name.lower(): name for name in tables}
    return spellings.get(wanted) or spellings.get(wanted.removeprefix("main.") if table.db else wanted)


def cte_behind(table: exp.Table) -> exp.CTE | None:
    """The CTE that a name refers to. Inside a CTE, only the earlier ones are in sight, unless it is recursive."""
    inside: exp.Expr = table
    while not table.db and (outer := inside.parent):
        ctes = outer if isinstance(outer, exp.With) else outer.args.get("with_")
        if isinstance(ctes, exp.With) and ctes is not inside:
            seen = ctes.expressions if ctes is not outer else ctes.expressions[: inside.index]
            if ctes is outer and ctes.recursive and _is_in_second_arm(table, inside.this):
                seen = [*seen, inside]
            if found := next((cte for cte in seen if cte.alias.lower() == table.name.lower()), None):
                assert isinstance(found, exp.CTE)
                return found
        inside = outer
    return None


def _is_in_second_arm(table: exp.Table, query: exp.Expr) -> bool:
    return isinstance(query, exp.Union) and any(node is table for node in query.expression.walk())


def _parse(sql: str, dialect: Dialect) -> exp.Expr:
    if len(sql) > MAX_SQL_LENGTH:
        raise BadCall(f"A query may have at most {MAX_SQL_LENGTH:,} characters.")
    if re.search("[\0\ud800-\udfff]", sql):
        raise BadCall("The query holds a character that is not text.")
    try:
        tokens = _one_statement(dialect.tokenize(sql))
    except SqlglotError:
        raise BadCall("The SQL cannot be read.", "Look for a quote or a comment that is never closed.") from None
    try:
        [tree] = dialect.parser(max_nodes=MAX_NODES).parse(tokens, sql)
    except Exception as error:  # on broken input the parser raises more than its own errors
        raise _unreadable(error, tokens) from None
    if tree is None:
        raise _not_a_select()
    return tree


def _one_statement(tokens: list[Token]) -> list[Token]:
    while tokens and tokens[-1].token_type == TokenType.SEMICOLON:
        tokens.pop()
    if not tokens:
        raise BadCall("The query is empty.", "Give one SELECT.")
    if any(token.token_type == TokenType.SEMICOLON for token in tokens):
        raise Refused("Only one statement can run at a time, and the data is read-only.", "Give one SELECT.")
    first = tokens[0].text.upper()
    if first in ("DESCRIBE", "DESC", "SHOW", "SUMMARIZE", "EXPLAIN"):
        raise _not_a_select()
    if first not in _OPENERS:
        raise Refused(READ_ONLY, f"This starts with {first[:30]}.")
    return tokens


def _unreadable(error: Exception, tokens: list[Token]) -> AnalystError:
    if any(token.token_type.name in _WRITE_WORDS for token in tokens):
        return Refused(READ_ONLY)
    if isinstance(error, RecursionError) or "AST nodes" in str(error):
        return BadCall("The query is too deeply nested to check.", "Break it into CTEs.")
    if not isinstance(error, ParseError) or not error.errors:
        return BadCall("The SQL cannot be read.", "Check each function's arguments.")
    problem = error.errors[0]
    what = re.sub(r" but got <.*| for <class.*", "", problem["description"], flags=re.DOTALL)
    near = f"{problem['start_context'][-30:]}{problem['highlight']}"
    return BadCall(f"The SQL cannot be read at line {problem['line']}, near {near!r}: {what}.")


def _check_node(node: exp.Expr, dialect: str) -> None:
    if isinstance(node, exp.Func):
        check_function(node, dialect)
        gives_rows = isinstance(node.parent, (exp.Table, exp.Lateral)) and node.arg_key == "this"
        if gives_rows and not isinstance(node, _ROW_MAKERS):
            raise Refused("In FROM, the only functions allowed are range, generate_series and unnest.")
    elif isinstance(node, (exp.Placeholder, exp.Parameter, exp.SessionParameter)):
        raise BadCall("The query has a parameter with no value.", "Write the value in its place.")
    elif dialect == "postgres" and _is_qualified(node) and is_reach(node.name):
        raise reach_refused(node.name)  # PostgreSQL reads x.f as f(x)


def _is_qualified(node: exp.Expr) -> bool:
    return isinstance(node, exp.Dot) or (isinstance(node, exp.Column) and bool(node.table))


def _dotted(table: exp.Table) -> str:
    return ".".join(part.name for part in table.parts)


def _not_a_select() -> Refused:
    return Refused("Only a SELECT over the data set's tables can run.", "get_schema lists the tables and columns.")


def _unknown_table(name: str, tables: Collection[str]) -> AnalystError:
    hint = f"The nearest tables are {', '.join(nearest(name, tables))}."
    if _FILE_OR_ADDRESS.search(name.lower()):
        return Refused(f"SQL cannot read files or addresses, such as {name!r}.", hint)
    if _SYSTEM_TABLE.search(name.lower()):
        return Refused(f"SQL cannot read the database's own tables, such as {name}.", "get_schema lists the data's.")
    return BadCall(f"There is no table called {name!r}.", hint)
