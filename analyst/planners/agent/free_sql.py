"""A model's SQL result, as a reader gets it: named by what each column is made of, with none of the model's words."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sqlglot import exp

from analyst.answers.free.lineage import Lineage, trace, unwrapped
from analyst.answers.free.naming import UNTRACED, Namer, branches, spaced
from analyst.answers.tables import Table
from analyst.datasets.free_sql import readable_tables, run_free_sql
from analyst.engines.fan_out import check_fan_out
from analyst.engines.guard import check_sql, stored_tables, table_name
from analyst.errors import AnalystError
from analyst.planners.agent.asked import Asked
from analyst.planners.agent.renaming import calculated, renamed
from analyst.planners.agent.typed import Typed
from analyst.planners.builtin.words.members import member_index, name_words
from analyst.semantic.formatting import capitalised, listing
from analyst.semantic.formulas import formula
from analyst.semantic.model import Metric

LONGEST_LABEL = 80
LONGEST_SCOPE = 160
AGREEMENT = 1e-6  # of a metric's total
NO_MEMBER = ("none", "(none)", "unknown", "other")  # labels that claim nothing
TAKE_OUT_TEXT = "Select text only from columns, or with one plain CASE. Give each figure its own column, not a label."

_DATE = re.compile(r"\d{4}(?:-Q?\d\d?){0,2}(?:[ T][\d:]+)?|\d{1,3}(?: (?:day|week|month|year)s?)?")
_FORMAT = re.compile(r"(?:%-?\w|[\W_Q])*")
_PICK_A_CELL = (exp.Max, exp.Min, exp.First, exp.Last, exp.AnyValue, exp.Mode, exp.ArgMax, exp.ArgMin, exp.Window)
_KEEP_A_CELL = (exp.Lag, exp.Lead, exp.FirstValue, exp.LastValue, exp.Filter, exp.Order, exp.Distinct, exp.Upper)
_CUT_A_CELL = (exp.Lower, exp.Trim, exp.Left, exp.SplitPart)
_JOIN_CELLS = (exp.Coalesce, exp.Concat, exp.ConcatWs, exp.DPipe, exp.GroupConcat, exp.Least, exp.Greatest)
_OF_A_DATE = (exp.Year, exp.Quarter, exp.Month, exp.Day, exp.Extract, exp.Dayname, exp.Monthname, exp.TimeToStr)
_ROUND_A_DATE = (exp.DateTrunc, exp.TimestampTrunc, exp.TsOrDsToDate, exp.LastDay)


@dataclass(frozen=True)
class FreeSql:
    sql: str
    table: Table  # as it came back
    asked: Asked

    def relabelled(self) -> Table:
        """Raises Typed where a cell could hold the model's own words."""
        self._require_real_constants()
        table, labels = self.table, []
        for position, (column, value) in enumerate(zip(table.columns, self._values, strict=True)):
            has_text = any(isinstance(cell, str) for cell in table.values(column.name))
            if has_text and _is_labels(value):
                table, words = self._with_conditions_as_cells(table, position, value), "group"
            elif has_text and not _is_stored_text(value) and not (column.unit == "period" and _is_worked_out(value)):
                raise Typed(TAKE_OUT_TEXT)
            else:
                words = self._name(value)
            is_said = UNTRACED not in words and len(words) <= LONGEST_LABEL
            labels.append(words if is_said else calculated(column.name, self.asked))
            if column.unit == "period" and not branches(value) and not _is_stored_text(value):
                # A year that was worked out, as year + 1 is, must not pass for the year of the rows.
                cells = {cell: f"{cell} ({labels[-1]})" for cell in table.values(column.name) if cell is not None}
                table = _with_cells(table, position, cells)
        return renamed(table, labels)

    @property
    def sums(self) -> list[int]:
        """The positions of the columns that add up."""
        if self._tree.find(exp.Rollup, exp.Cube, exp.GroupingSets):
            return []
        values = (value.this if isinstance(value, exp.Filter) else value for value in self._values)
        return [
            n for n, v in enumerate(values) if isinstance(v, (exp.Sum, exp.Count)) and not v.find(exp.Distinct, exp.Div)
        ]

    @property
    def scope(self) -> str:
        """Which rows it counted, and how it names them. Empty where there is nothing to say."""
        conditions = [self._name(condition, True) for condition in self._lineage.conditions]
        said = " and ".join(f"({words})" if " or " in words and conditions[1:] else words for words in conditions)
        is_said = UNTRACED not in said and len(said) <= LONGEST_SCOPE and self._lineage.columns
        parts = [(said and f"where {said}") if is_said else "under the query's own conditions"]
        # A member that was picked from another row, as by lag(), must not pass for the row's own.
        moved = [value for column, value in zip(self.table.columns, self._values, strict=True) if column.unit == "text"]
        if self.table.rows[1:] and any(
            value.find(exp.AggFunc, exp.Window) or _mixes_columns(value) for value in moved if not _is_labels(value)
        ):
            parts.append("with rows named as the query works out")
        return ", ".join(filter(None, parts))

    @property
    def reading(self) -> str:
        tables = dict.fromkeys(table_name(table, self._tables) or "" for table in stored_tables(self._tree))
        return ", ".join(filter(None, [f"Free SQL over {listing(tables)}", self.scope]))

    def require_no_repeats(self) -> None:
        """Raises FanOut where a join would add up a metric's rows more than once."""
        dataset, model = self.asked.dataset, self.asked.dataset.model
        amounts: dict[str, tuple[str, ...]] = {}
        for metric in model.metrics.values():
            if metric.sum and isinstance(column := formula(metric.sum), exp.Column):
                table = model.facts[metric.fact].table
                amounts[table] = (*amounts.get(table, ()), column.name)
        dialect = dataset.engine.dialect
        check_fan_out(
            self._tree,
            dialect,
            self._tables,
            amounts,
            lambda probe: run_free_sql(probe.sql(dialect), dataset, 1).result,
        )

    def misnamed(self) -> Iterator[str]:
        """The governed metrics after which it names a column that is something else."""
        for column, value in zip(self.table.columns, self._values, strict=True):
            alias = re.sub(r"^(?:total|sum) | (?:total|\d{4})$", "", spaced(column.name))
            for name, metric in self.asked.dataset.model.metrics.items():
                is_named = alias in map(spaced, (name, metric.label, *metric.synonyms))
                if is_named and not self._agrees(_without_conditions(value), name, metric):
                    yield name

    @property
    def aliases(self) -> list[str]:
        """The names that the model made up, for columns and subqueries."""
        return [node.alias for node in self._tree.find_all(exp.Alias, exp.CTE)]

    @cached_property
    def _tables(self) -> dict[str, dict[str, str]]:
        return {name: dict(columns) for name, columns in readable_tables(self.asked.dataset).items()}

    @cached_property
    def _tree(self) -> exp.Expr:
        return check_sql(self.sql, self.asked.dataset.engine.dialect, self._tables)

    @cached_property
    def _lineage(self) -> Lineage:
        return trace(self._tree, self.asked.dataset.engine.dialect, self._tables)

    @cached_property
    def _values(self) -> list[exp.Expr]:
        traced, count = self._lineage.columns, len(self.table.columns)
        return list(map(unwrapped, traced)) if len(traced) == count else [exp.Placeholder()] * count

    @cached_property
    def _name(self) -> Namer:
        members = member_index(self.asked.dataset)
        return Namer(
            self.asked.dataset.model,
            lambda text: bool(_DATE.fullmatch(text) or members.whole(name_words(text)) or self.asked.quoted(text)),
        )

    def _require_real_constants(self) -> None:
        """A constant may stand for the column that WHERE holds equal to it, but with no rows it could be anything."""
        span = self.asked.dataset.calendar().span
        values = (unwrapped(value) for select in self._tree.find_all(exp.Select) for value in select.selects)
        for value in (value for value in values if isinstance(value, exp.Literal)):
            if year := re.match(r"\d{4}", value.name):
                is_real = span.start.year <= int(year[0]) <= span.end.year
            else:
                is_real = value.is_number or _is_stored_text(value) or self._name.may_quote(value.name)
            if not is_real:
                raise Typed(TAKE_OUT_TEXT)

    def _with_conditions_as_cells(self, table: Table, position: int, case: exp.Expr) -> Table:
        """In place of each label of a CASE, the condition under which it is given."""
        arms, meanings = branches(case), dict[str, str]()
        is_mixed = any(unwrapped(result).find(exp.Column) for _, result in arms)
        for number, (condition, result) in enumerate(arms):
            if _is_stored_text(result) and (is_mixed or not result.is_string):
                continue
            if is_mixed or not result.is_string:
                raise Typed(TAKE_OUT_TEXT)
            words = "all others" if condition is None else "else " * bool(number) + self._name(condition, True)
            words = f"group {number + 1}" if UNTRACED in words or len(words) > LONGEST_LABEL else capitalised(words)
            meanings[result.name] = f"{meanings[result.name]}, or {words}" if result.name in meanings else words
        if not {*table.values(table.names[position])} <= {*meanings, None}:  # as a cast could make them
            raise Typed(TAKE_OUT_TEXT)
        return _with_cells(table, position, meanings)

    def _agrees(self, value: exp.Expr, name: str, metric: Metric) -> bool:
        """Whether, over the whole of its table, it comes to the metric's own total. What cannot be told passes."""
        dataset = self.asked.dataset
        tables = {column.table for column in value.find_all(exp.Column)} or {dataset.model.facts[metric.fact].table}
        if len(tables) > 1 or metric.is_balance or value.find(exp.Placeholder, exp.Window):
            return True
        is_nested = any(inner.find_ancestor(exp.AggFunc) for inner in value.find_all(exp.AggFunc))
        if is_nested or (not value.find(exp.AggFunc) and not metric.sum):
            return True
        own = dataset.model.facts[metric.fact].table
        whole = value if value.find(exp.AggFunc) else exp.Sum(this=value)
        try:
            found, due = self._total(whole, tables.pop()), self._total(self._definition(name), own)
        except AnalystError:
            return False  # such as a sum of text
        scales = (1, 100) if metric.unit == "percent" else (1,)
        return any(abs(found * scale - due) <= AGREEMENT * abs(due) for scale in scales)

    def _definition(self, name: str) -> exp.Expr:
        metric = self.asked.dataset.model.metrics[name]
        if metric.ratio:
            above, below = map(self._definition, metric.ratio)
            return exp.Literal.number(100.0 if metric.unit == "percent" else 1.0) * above / below
        rows = formula(metric.sum or metric.distinct or "").copy()
        return exp.Sum(this=rows) if metric.sum else exp.Count(this=exp.Distinct(expressions=[rows]))

    def _total(self, value: exp.Expr, table: str) -> float:
        bare = value.transform(
            lambda node: exp.column(node.name, quoted=True) if isinstance(node, exp.Column) else node
        )
        source = exp.to_table(table, quoted=True)
        dataset = self.asked.dataset
        [(total,)] = run_free_sql(exp.select(bare).from_(source).sql(dataset.engine.dialect), dataset, 1).rows
        return float(total) if isinstance(total, (int, float)) else 0.0


def _with_cells(table: Table, position: int, cells: Mapping[Any, str]) -> Table:
    rows = [(*row[:position], cells.get(row[position]), *row[position + 1 :]) for row in table.rows]
    columns = [replace(column, unit="text") if n == position else column for n, column in enumerate(table.columns)]
    return replace(table, columns=tuple(columns), rows=rows)


def _without_conditions(value: exp.Expr) -> exp.Expr:
    """A figure for some rows is still its metric: a FILTER, or a CASE with one arm, only picks the rows."""
    value = unwrapped(value).copy()
    if isinstance(value, exp.Filter):
        return _without_conditions(value.this)
    if len(arms := branches(value)) == 2 and not arms[1][1].find(exp.Column):
        return _without_conditions(arms[0][1])
    if isinstance(value, exp.Sum) and isinstance(inner := _without_conditions(value.this), exp.Sum):
        return inner
    for child in list(value.iter_expressions()):
        inner = _without_conditions(child)
        child.replace(exp.paren(inner) if isinstance(inner, exp.Binary) else inner)
    return value


def _is_labels(value: exp.Expr) -> bool:
    return bool(branches(value)) and not _is_stored_text(value)


def _mixes_columns(value: exp.Expr) -> bool:
    return len({found for _, result in branches(value) for found in result.find_all(exp.Column)}) > 1


def _is_worked_out(value: exp.Expr) -> bool:
    """Whether it is reckoned from a column, and not pieced together as text."""
    return bool(value.find(exp.Column)) and not value.find(exp.TimeToStr, exp.Replace, exp.RegexpReplace, *_JOIN_CELLS)


def _is_stored_text(value: exp.Expr) -> bool:
    """Whether its text is all from stored cells or from stored dates."""
    value = unwrapped(value)
    if isinstance(value, exp.Literal):
        return value.name.casefold() in NO_MEMBER or bool(_FORMAT.fullmatch(value.name))
    if isinstance(value, _OF_A_DATE):
        day = value.expression if isinstance(value, exp.Extract) else value.this
        return _is_stored_text(day) and _is_stored_text(value.args.get("format") or exp.Null())
    if isinstance(value, (*_PICK_A_CELL, *_KEEP_A_CELL, *_CUT_A_CELL, *_ROUND_A_DATE)):
        cells = [value.this or value.expressions[0], value.args.get("default")]
        return all(map(_is_stored_text, filter(None, cells)))
    if isinstance(value, _JOIN_CELLS):
        return all(map(_is_stored_text, value.iter_expressions()))
    if arms := branches(value):
        return any(result.find(exp.Column) for _, result in arms) and all(_is_stored_text(r) for _, r in arms)
    return isinstance(value, (exp.Column, exp.Null))
