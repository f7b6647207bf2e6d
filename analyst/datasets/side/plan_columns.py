"""Budgets and targets that stand in a column of the main table, beside the actual figures."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import log

from sqlglot import exp

from analyst.datasets.files.sql import Connection, column_types, is_number, literal, quoted, row, value
from analyst.datasets.files.wording import all_cited
from analyst.datasets.side.headers import plan_in, says_actual, subject_of
from analyst.datasets.side.matching import can_have_targets, main_amount, metric_named
from analyst.datasets.side.plans import Plan, Target, with_plan
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import column, formula
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import GRAINS, Grain

REPEATED_BY: tuple[Grain, ...] = ("day", "month", "quarter", "year")
MAX_SPLITS_TRIED = 8
MAX_MISS = 4  # a column whose total is more times than this from the actual total is a plan for something else


class ColumnPlans:
    """Each such column is added up row by row, unless it gives the target of a whole month or member on every row."""

    def __init__(self, connection: Connection, model: SemanticModel, own_columns: Sequence[str]) -> None:
        self.connection, self.model, self.fact = connection, model, model.facts[model.main_fact]
        types = column_types(connection, self.fact.table)
        self.numbers = {name for name, kind in types.items() if is_number(kind)}
        self.row_by_row: dict[str, str] = {}  # by header, the metric that it is a plan for
        self.repeated: dict[str, str] = {}  # by header, a SELECT with one row for each of its targets
        for header in (
            name for name in own_columns if name in self.numbers and plan_in(name) and not says_actual(name)
        ):
            if (metric := self._metric_of(header)) and (reading := self._best_reading(header, metric)) is not None:
                if reading:
                    self.repeated[header] = reading
                else:
                    self.row_by_row[header] = metric

    def without_plain_sums(self) -> SemanticModel:
        """The model without what was proposed from these columns as if they were any others."""
        used, content = {*self.row_by_row, *self.repeated}, self.model.model_dump()
        gone = {name for name, metric in self.model.metrics.items() if metric.sum and self._reads(metric.sum) & used}
        gone |= {name for name, metric in self.model.metrics.items() if gone & {*(metric.ratio or ()), *metric.parts}}
        content["metrics"] = {name: metric for name, metric in content["metrics"].items() if name not in gone}
        content["kpis"] = [name for name in content["kpis"] if name not in gone]
        content["facts"][self.model.main_fact]["where"] = self._up_to_last_actual()
        return SemanticModel.checked(content)

    def with_twins(self, model: SemanticModel) -> SemanticModel:
        """Each metric that reads the actual column gets a twin that reads the plan's, as a P&L's many lines need."""
        for plan in dict.fromkeys(filter(None, map(plan_in, self.row_by_row))):
            headers = {header: metric for header, metric in self.row_by_row.items() if plan_in(header) == plan}
            formulas: dict[Target, str] = {(plan, metric): quoted(header) for header, metric in headers.items()}
            swaps = {actual: header for header, name in headers.items() if (actual := self._sole_column(name))}
            for name, metric in model.metrics.items():
                is_own = metric.fact == model.main_fact and metric.is_additive
                if is_own and (read := self._reads(metric.sum or "")) and read <= swaps.keys():
                    formulas[plan, name] = _swapped(metric.sum or "", swaps)
            fact = self.fact.model_copy(update={"label": f"{plan} rows", "synonyms": (), "default_metric": None})
            splits = [name for name, dimension in model.dimensions.items() if model.main_fact in dimension.facts]
            model = with_plan(model, Plan(fact, formulas, splits, f"The {plan} comes from {all_cited(headers)}."))
        return model

    def _reads(self, text: str) -> set[str]:
        return {found.name for found in formula(text).find_all(exp.Column)} & self.numbers

    def _sole_column(self, metric: str) -> str | None:
        read = self._reads(self.model.metrics[metric].sum or "0")
        return read.pop() if len(read) == 1 else None

    def _metric_of(self, header: str) -> str | None:
        model, subject = self.model, subject_of(header)
        own = [
            name
            for name in model.metrics_of(model.main_fact)
            if header not in self._reads(model.metrics[name].sum or "0")
        ]
        beside = (name for name in own if (read := self._sole_column(name)) and subject_of(read) == subject)
        others = model.model_copy(update={"metrics": {name: model.metrics[name] for name in own}})
        found = next(beside, None) or (metric_named(subject, others) if subject else main_amount(model))
        return found if found in own and can_have_targets(found, model) and not model.metrics[found].until else None

    def _best_reading(self, header: str, metric: str) -> str | None:
        """Of the ways to add a column up, the one whose total is nearest the actual one. Empty for row by row."""
        cell, rows = quoted(header), sql.table(self.model, self.model.main_fact).sql("duckdb")
        actual = sql.measure(self.model, metric).sql("duckdb")
        if read := self._sole_column(metric):
            actual = f"sum(abs({quoted(read)}))"  # a ledger's column holds more than the one metric
        last = f"(SELECT max({quoted(self.fact.date)}) FROM {rows} WHERE {quoted(read or header)} <> 0)"
        past = f"{rows} WHERE {quoted(self.fact.date)} <= {last} AND {cell} IS NOT NULL"
        known, plain_total = row(self.connection, f"SELECT {actual}, sum(abs({cell})) FROM {past}")
        if not (known and plain_total):
            return None
        totals = {"": plain_total}
        for keys in self._groupings():
            groups = f"SELECT min({cell}) AS low, max({cell}) AS high, {keys} FROM {past} GROUP BY ALL"
            if total := value(
                self.connection, f"SELECT CASE WHEN bool_and(low = high) THEN sum(abs(low)) END FROM ({groups})"
            ):
                totals[f"SELECT {keys}, max({cell}) AS {cell} FROM {rows} WHERE {cell} IS NOT NULL GROUP BY ALL"] = (
                    total
                )
        misses = {reading: round(abs(log(float(total) / abs(float(known)))), 6) for reading, total in totals.items()}
        best = min(misses, key=misses.__getitem__)
        return best if misses[best] <= log(MAX_MISS) else None

    def _groupings(self) -> Iterator[str]:
        model, fact = self.model, self.model.main_fact
        names = list(dict.fromkeys([*model.overview, *model.dimensions_of(fact)]))[:MAX_SPLITS_TRIED]
        splits = [
            f", {sql.member(model, fact, n).sql('duckdb')} AS {quoted(n)}"
            for n in names
            if fact in model.dimensions[n].facts
        ]
        grains = (grain for grain in REPEATED_BY if GRAINS.index(grain) >= GRAINS.index(self.fact.resolution))
        for grain, split in product(grains, ["", *splits]):
            yield f"{sql.bucket(model, fact, grain).sql('duckdb')} AS {quoted(grain.capitalize())}{split}"

    def _up_to_last_actual(self) -> str | None:
        """Rows for the months ahead hold only a plan, and must not pass for months with no sales."""
        actuals = [quoted(read) for metric in self.row_by_row.values() if (read := self._sole_column(metric))]
        if not actuals:
            return self.fact.where
        day, has_actual = f"CAST({quoted(self.fact.date)} AS date)", " OR ".join(f"{cell} <> 0" for cell in actuals)
        last, end = row(self.connection, f"SELECT max({day}) FILTER ({has_actual}), max({day}) FROM {self.fact.table}")
        if last == end:
            return self.fact.where
        so_far = f"coalesce({day} <= CAST({literal(str(last))} AS date), true)"
        return f"({self.fact.where}) AND {so_far}" if self.fact.where else so_far


def _swapped(text: str, swaps: dict[str, str]) -> str:
    def swap(node: exp.Expr) -> exp.Expr:
        return column(swaps[node.name]) if isinstance(node, exp.Column) and node.name in swaps else node

    return formula(text).transform(swap).sql("duckdb")
