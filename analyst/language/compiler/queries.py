"""One query as a SELECT: its figures, then its stages in order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from sqlglot import exp

from analyst.errors import BadCall
from analyst.language.compiler.figures import Figures
from analyst.language.compiler.filling import Filler
from analyst.language.compiler.scopes import Scope, is_cycle, key_column, key_name, natural_order
from analyst.language.compiler.timeframes import Timeframe
from analyst.language.compiler.windows import by_key, ordered, over
from analyst.language.compiler.work import VALUE, Work, unused
from analyst.language.measures import DATE, facts_in, is_exact, main_fact, ranks_or_picks, unit_of
from analyst.language.tree import (
    ALL_TIME,
    And,
    Cohort,
    Compare,
    Condition,
    Constant,
    Dimension,
    Keep,
    Key,
    Measure,
    Not,
    Or,
    Query,
    Time,
    Top,
    conjuncts,
    measures_of,
    plain,
)
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import column
from analyst.semantic.model import PERIOD

PLACE = "place"


class Table:
    def __init__(
        self,
        work: Work,
        query: Query,
        columns: Mapping[str, Measure],
        around: Scope | None = None,
        is_shown: bool = False,
    ) -> None:
        """`around` is the row that an inner query is asked inside. Only the table that is shown keeps blank members."""
        self.columns, self.is_shown = list(columns), is_shown
        self.work, self.query, model = work, query, work.model
        outer = around.keys if around else ()
        own = [plain(key) for key in query.by if plain(key) not in outer]
        keys, period = (*outer, *own), None if query.period == ALL_TIME else query.period
        if len(set(map(key_column, keys))) < len(keys):
            raise BadCall("A query can have one key of each kind: one set of bands, one cohort and so on.")
        named = [key for key in map(plain, query.by) if isinstance(key, Dimension) and not is_cycle(key, model)]
        ids = {model.key_of(key.name) for key in named}
        named = [key for key in named if key.name not in ids and (ranks_or_picks(query) or not is_shown)]
        scope = around or Scope("", (), conjuncts(query.where), Timeframe(period, whole=query.whole))
        fact = main_fact(query, model, scope.fact)
        self.scope = replace(scope, fact=fact, keys=keys, named_only=scope.named_only | {*named}, makes_rows=True)
        facts = facts_in(query, model, fact)
        self.keys = shown_names(keys) if is_shown else {key: key_column(key) for key in keys}
        measures = dict(columns)
        for stage_measure in measures_of(replace(query, columns=())):
            if stage_measure not in measures.values():
                measures[unused("tested", measures)] = stage_measure
        for measure in measures.values():
            unit_of(measure, model)  # rejects what has none, such as a sum of dates
        self.names = {measure: name for name, measure in reversed(measures.items())}
        self.figures = Figures(Filler(work, self.scope, query.by, outer, facts, is_shown), measures, inside)

    def select(self, lead: str | None = None, around: str = "") -> exp.Select:
        """With `lead`, the rows are in order: that of the last ranking, or else from the largest of that column.

        An inner query that fills gaps needs `around`, the step with the rows that it is asked inside.
        """
        select = self.figures.select(self.keys, around)
        shown, last = [*self.keys.values(), *self.columns], self.query.then[-1] if self.query.then else None
        is_limit = self.is_shown and isinstance(last, Top) and last.counts == "rows" and not last.within
        for stage in self.query.then[: -1 if is_limit else None]:
            select = self._kept(select, stage) if isinstance(stage, Keep) else self._ranked(select, stage)
        limit = last.limit if is_limit and isinstance(last, Top) else None
        order = self.order(lead) if (lead is not None or limit) and self.keys else []
        if select.named_selects != shown or any(not isinstance(item.this, exp.Column) for item in order):
            select = self.work.over("result", select, map(column, shown))
        select.set("order", exp.Order(expressions=order) if order else None)
        return select.limit(int(limit), copy=False) if limit else select

    def order(self, lead: str | None) -> list[exp.Ordered]:
        """Time runs forward and members run from the largest, unless the query ranks. Ties break by name."""
        ranking = next((stage for stage in reversed(self.query.then) if isinstance(stage, Top)), None)
        if ranking:
            return [*self._by_keys(self.figures.groups(ranking.within, self.scope)), *self._ranking(ranking)]
        in_order = [key for key in self.keys if isinstance(key, (Time, Cohort)) or natural_order(key, self.work.model)]
        largest = [ordered(column(lead), is_descending=True)] if lead else []
        return [*self._by_keys(in_order), *largest, *self._by_keys(key for key in self.keys if key not in in_order)]

    def _ranking(self, stage: Top) -> list[exp.Ordered]:
        if isinstance(stage.by, str):
            first = self._by_keys((key for key in self.keys if key_name(key) == stage.by), bool(stage.is_descending))
        else:
            measure = stage.by or self.query.columns[0]
            value = column(self.names[measure])
            is_plain = stage.limit is None or is_exact(measure, self.work.model)
            first = [ordered(value if is_plain else sql.without_speck(value), bool(stage.is_descending))]
        return [*first, *self._by_keys(key for key in self.keys if key_name(key) not in (stage.by, *stage.within))]

    def _by_keys(self, keys: Iterable[Key], is_descending: bool = False) -> list[exp.Ordered]:
        return [by_key(key, self.keys[key], self.work.model, is_descending) for key in keys]

    def _kept(self, select: exp.Select, stage: Keep) -> exp.Select:
        kept = self.work.over("candidates", select, map(column, select.named_selects))
        return kept.where(self._passes(stage.test), copy=False)

    def _passes(self, test: Condition) -> exp.Expr:
        match test:
            case Compare(left, operator, right):
                units = [unit_of(side, self.work.model) for side in (left, right)]
                if units.count(DATE) == 1:
                    raise BadCall("A date can be compared only with a date.", "Write it as 2024-03-15.")
                are_exact = is_exact(left, self.work.model) and is_exact(right, self.work.model)
                return sql.compared(self._side(left), operator, self._side(right), are_exact)
            case Not(part):
                return sql.fails(self._passes(part))
            case And(parts) | Or(parts):
                both = exp.and_ if isinstance(test, And) else exp.or_
                return both(*map(self._passes, parts), copy=False)
        raise BadCall("keep tests figures, and cannot test members.", "Test members with where.")

    def _side(self, measure: Measure) -> exp.Expr:
        return self.figures.value(measure, self.scope) if isinstance(measure, Constant) else column(self.names[measure])

    def _ranked(self, select: exp.Select, stage: Top) -> exp.Select:
        if stage.limit is None:
            return select
        groups = [self.keys[key] for key in self.figures.groups(stage.within, self.scope)]
        order, names, limit = self._ranking(stage), select.named_selects, exp.convert(stage.limit)
        value = None if isinstance(stage.by, str) else column(self.names[stage.by or self.query.columns[0]])
        # The row that crosses a percentage is in, so each is placed by what comes before it.
        place: exp.Expr = over(exp.RowNumber(), groups, order)
        if stage.counts == "percent_of_rows":
            place = sql.divide(
                exp.Sub(this=place, expression=exp.convert(1)), over(exp.Count(this=exp.Star()), groups), 100
            )
        elif value and stage.counts == "percent_of_total":
            before = exp.Sub(this=over(exp.Sum(this=value.copy()), groups, order, "UNBOUNDED"), expression=value.copy())
            place = sql.divide(before, over(exp.Sum(this=value.copy()), groups), 100, is_exact=False)
        name = unused(PLACE, names)
        ranked = self.work.over("candidates", select, [exp.Star(), sql.named(place, name)])
        if value and not (self.is_shown and stage.counts == "rows"):  # a blank figure is not among the best
            ranked.where(sql.is_present(value.copy()), copy=False)
        is_in = sql.compared(column(name), "<=" if stage.counts == "rows" else "<", limit, stage.counts == "rows")
        return self.work.over("ranked", ranked, map(column, names)).where(is_in, copy=False)


def inside(work: Work, query: Query, around: Scope | None = None) -> Table:
    """A query's keys, after those of the row that it is asked inside, and its first figure."""
    return Table(work, query, dict(zip([VALUE], query.columns, strict=False)), around)


def alone(work: Work, query: Query) -> exp.Select:
    return inside(work, query).select()


def shown_names(keys: Sequence[Key]) -> dict[Key, str]:
    """The columns of a result's keys. Its finest time key is always called `period`."""
    finest = Scope("", tuple(keys)).grain
    return {key: PERIOD if isinstance(key, Time) and key.grain == finest else key_name(key) for key in keys}
