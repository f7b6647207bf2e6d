"""Bind a nested query to a data set: make its names exact, fill in its defaults, and reject what has no meaning."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from analyst.datasets.arithmetic import check_arithmetic
from analyst.datasets.binding import dimension_name, measure_name, member_name
from analyst.datasets.dataset import Dataset
from analyst.datasets.namesakes import Namesakes, require_told_apart
from analyst.errors import AnalystError, BadCall, NotInData, no_such
from analyst.language.flat import filters_of
from analyst.language.functions import FORMS, TALLIES
from analyst.language.measures import main_fact
from analyst.language.printer import text_of
from analyst.language.shapes import PLACINGS, Shape
from analyst.language.tree import (
    ALL_TIME,
    And,
    Compare,
    Condition,
    Contains,
    Dates,
    Dimension,
    Function,
    Has,
    In,
    Keep,
    Key,
    Measure,
    Members,
    Name,
    Node,
    Not,
    Query,
    Scoped,
    Shift,
    Stage,
    Time,
    Top,
    all_of,
    conjuncts,
    plain,
    rebuilt,
)
from analyst.semantic import query as flat
from analyst.semantic.model import PERIOD, SemanticModel
from analyst.semantic.periods import GRAINS, shortest_first

MAX_KEYS = 5
_MOVED_IN_TIME = ("earlier", "change", "growth", "cagr", "ytd", "qtd", "mtd", "fytd", "fqtd", "trailing", "run_rate")
_NEEDS_ROWS = (*PLACINGS, "share", "overall")


def bind_query(
    query: Query, dataset: Dataset, arguments_for: Callable[[Query], dict[str, Any]] = lambda q: {"text": text_of(q)}
) -> Query:
    """`arguments_for` says how the tool that was called would ask for a changed query."""
    model = dataset.model
    query = _Binder(dataset).query(query)
    if not query.columns:
        query = replace(query, columns=(_default_measure(query, model),))
    query = _with_dates_as_period(query)
    _check_columns(query, model)
    if query.against:
        _require_against_is_used(query, model)
    _require_no_namesakes(query, dataset, arguments_for)
    check_arithmetic(query, dataset)
    return query


@dataclass(frozen=True)
class _Binder:
    dataset: Dataset
    against: Shift = "previous"  # for a change that does not say
    keys: tuple[Key, ...] = ()  # of the query that is being bound

    def query(self, query: Query) -> Query:
        keys = tuple(map(self.node, query.by))
        keys = tuple(dict.fromkeys((*replace(self, keys=keys)._implied_keys(query), *keys)))
        if len([key for key in keys if not _is_id(key, self.dataset.model)]) > MAX_KEYS:
            raise BadCall(f"A query can have at most {MAX_KEYS} keys.")
        if query.then and not keys:
            raise BadCall("A ranking or threshold needs a split or a grain.", "Say what its rows are, with by.")
        binders = [replace(self, keys=keys, against=shift) for shift in query.against or (self.against,)]
        inside = binders[0]
        query = replace(
            query,
            columns=tuple(dict.fromkeys(binder.node(column) for column in query.columns for binder in binders)),
            by=keys,
            where=query.where and inside.node(query.where),
            against=tuple(dict.fromkeys(query.against)),
        )
        return replace(query, then=tuple(inside.stage(stage, query) for stage in query.then))

    def stage(self, stage: Stage, query: Query) -> Stage:
        if isinstance(stage, Keep):
            return Keep(self.test(stage.test))
        within, named = (
            tuple(map(self.key_name, stage.within)),
            stage.by.name if isinstance(stage.by, Name) else stage.by,
        )
        if isinstance(named, str) and (key := self._key_called(named)):
            if stage.counts == "percent_of_total":
                raise BadCall(f"{key} is a key, so it has no total to take a share of.")
            return replace(stage, by=key, is_descending=bool(stage.is_descending), within=within)
        by = self.node(stage.by) if stage.by else next(iter(query.columns), _default_measure(query, self.dataset.model))
        return replace(stage, by=by, is_descending=stage.is_descending is not False, within=within)

    def test(self, test: Condition) -> Condition:
        """Of a stage, which compares figures."""
        if isinstance(test, Compare):
            return Compare(self.node(test.left), test.operator, self.node(test.right))
        if not any(isinstance(part, Compare) for part in test.walk()) or isinstance(test, (In, Has)):
            raise BadCall("keep tests figures, and cannot test members.", "Test members with where.")
        return rebuilt(test, self.test)

    def node(self, node: Any) -> Any:
        dataset, model = self.dataset, self.dataset.model
        match node:
            case Name(name):
                return node if name in TALLIES else Name(measure_name(name, model))
            case Dimension(name):
                return replace(node, name=self.dimension(name))
            case Members(name, members):
                name = self.dimension(name)
                return Members(name, tuple(dict.fromkeys(member_name(member, name, dataset) for member in members)))
            case Contains(name) | Has(name):
                return replace(rebuilt(node, self.node), dimension=self.dimension(name))
            case In():
                return self._set(node)
            case Compare(Name(name)) if name in model.dimensions and name not in {*model.metrics, *model.attributes}:
                raise BadCall(f"{name} has members, which are named in single quotes.", f"Write {name} = 'its name'.")
            case Compare():
                return self._attribute_test(rebuilt(node, self.node))
            case Function():
                return self._function(node)
        return rebuilt(node, self.node)

    def dimension(self, name: str) -> str:
        if name in GRAINS and name not in self.dataset.model.dimensions:
            raise BadCall(f"{name} is a grain, and has no members to name.", "Name a period, with during.")
        name = dimension_name(name, self.dataset.model)
        if name == flat.HOUR and name not in self.dataset.model.dimensions and not self.dataset.has_times():
            raise NotInData("times of day", "Its rows have a date only.")
        return name

    def key_name(self, name: str) -> str:
        if found := self._key_called(name):
            return found
        raise BadCall(f"within names {name}, which is not one of the query's keys.", "Add it after by.")

    def _implied_keys(self, query: Query) -> Iterator[Key]:
        """The top products within a category are split by category too."""
        made_by_forms = {PERIOD, *(form.column for form in FORMS.values() if form.gives == "key")}
        for name in _within_names(*query.columns, *query.then):
            if name in self.dataset.model.dimensions or name not in made_by_forms:
                grain = next((grain for grain in GRAINS if grain == name), None)
                if not self._key_called(name):
                    yield Time(grain) if grain else Dimension(self.dimension(name))

    def _key_called(self, name: str) -> str | None:
        grains = shortest_first(key.grain for key in self.keys if isinstance(key, Time))
        if name == PERIOD or name in grains:
            return next(iter(grains), None) if name == PERIOD else name
        if name in (FORMS[key.name].column for key in self.keys if isinstance(key, Function)):
            return name
        model = self.dataset.model
        if name in model.metrics:
            return None
        with suppress(AnalystError):
            dimension = dimension_name(name, model)
            return dimension if Dimension(dimension) in map(plain, self.keys) else None
        return None

    def _set(self, node: In) -> In:
        key = self.node(node.key)
        query = self._inner(replace(node.query, by=node.query.by or (key,)), is_counted=True)
        if key not in map(plain, query.by):
            raise BadCall(f"The query after '{text_of(key)} in' must be by {text_of(key)}.")
        return In(key, query)

    def _inner(self, query: Query, is_counted: bool) -> Query:
        """It gives one figure, or none where only its rows matter."""
        if not query.by or len(query.columns) > 1 or query.has_total:
            raise BadCall("A query inside another has one measure and some keys.", "Write median(revenue by order).")
        query = self.query(query)
        needs_figure = not (query.columns or is_counted)
        return replace(
            query, columns=(_default_measure(query, self.dataset.model),) if needs_figure else query.columns, against=()
        )

    def _attribute_test(self, test: Compare) -> Condition:
        """Among conditions on rows, a comparison picks an entity's members by their attributes."""
        model = self.dataset.model
        names = [node.name for node in test.walk() if isinstance(node, Name)]
        entities = {model.entity_of(name) if name in model.attributes else None for name in names}
        if len(entities) != 1 or not (entity := entities.pop()):
            raise BadCall("where tests rows, and cannot test a total.", "Test a total with keep: keep revenue > 1000.")
        return In(Dimension(entity), Query(by=(Dimension(entity),), then=(Keep(test),)))

    def _function(self, node: Function) -> Measure:
        kinds = FORMS[node.name].kinds
        if node.name in _NEEDS_ROWS and not self.keys:
            hint = "For a slice's share, write share_of(revenue, channel = 'Online')." if node.name == "share" else ""
            raise BadCall(f"{node.name} needs a split or a grain.", hint)
        arguments = [self._argument(kind, value, node) for kind, value in zip(kinds, node.arguments, strict=True)]
        first = arguments[0]
        if node.name in _MOVED_IN_TIME and isinstance(first, Scoped) and first.period not in (None, ALL_TIME):
            # The period is that of the whole figure, so that the earlier one can be brought into line with it.
            inner = Scoped(first.measure, first.where) if first.where else first.measure
            return Scoped(Function(node.name, (inner, *arguments[1:])), period=first.period)
        return Function(node.name, tuple(arguments))

    def _argument(self, kind: str, value: Any, node: Function) -> Any:
        facts = self.dataset.model.facts
        match kind:
            case "query":
                return self._inner(value, is_counted=node.name == "count")
            case "dimension" | "per":
                return self.dimension(value)
            case "within":
                return tuple(map(self.key_name, value))
            case "shift":
                return value or self.against
            case "fact" if value and value not in facts:
                raise no_such("table", value, facts)
            case "conditions":
                return tuple(self.node(part) if isinstance(part, Node) else part for part in value)
        return self.node(value) if isinstance(value, Node) else value


def _with_dates_as_period(query: Query) -> Query:
    """Dates that every row must pass narrow the period itself, which comparisons, sets and averages then follow."""
    period, rest = query.period or ALL_TIME, []
    for part in conjuncts(query.where):
        if isinstance(part, Dates) and (narrower := period.overlap(part.period)):
            period = narrower
        else:
            rest.append(part)
    return replace(query, where=all_of(*rest), period=None if period == ALL_TIME else period)


def _within_names(*nodes: Node) -> Iterator[str]:
    """But for those of inner queries, which have keys of their own."""
    for node in nodes:
        if isinstance(node, Top):
            yield from node.within
        elif isinstance(node, Function) and FORMS[node.name].kinds[-1] == "within":
            yield from node.arguments[-1]
        if not isinstance(node, Query):
            yield from _within_names(*node.children())


def _require_against_is_used(query: Query, model: SemanticModel) -> None:
    functions = (node for node in query.walk() if isinstance(node, Function))
    used = {argument for node in functions for argument in node.arguments}
    used |= {subject.shift for subject in Shape(query, model).subjects}
    if set(query.against) - used:
        raise BadCall("against has no figure to apply to: each is a date or a comparison already.", "Leave it out.")


def _is_id(key: Key, model: SemanticModel) -> bool:
    return isinstance(key, Dimension) and key.name in model.key_dimensions


def _default_measure(query: Query, model: SemanticModel) -> Measure:
    """What a stage looks at, if that is an attribute; otherwise the main metric of the query's table."""
    names = [node.name for stage in query.then for node in stage.walk() if isinstance(node, Name)]
    if names and all(name in model.attributes for name in names):
        return Name(names[0])
    return Name(model.default_metric(main_fact(replace(query, then=()), model)))


def _check_columns(query: Query, model: SemanticModel) -> None:
    has_series = any(isinstance(key, Time) for key in query.by)
    for column in query.columns:
        if not any(isinstance(node, (Name, Function)) for node in column.walk()):
            raise BadCall("A column must be worked out from the data, and not be a number alone.")
        if has_series and isinstance(column, Scoped) and column.period not in (None, ALL_TIME):
            hint = "Set the series against an earlier period with against, or split by month_of_year."
            raise BadCall("A figure with its own period would be the same in every row of a series.", hint)
    parts = [*query.walk()]
    names = [node.name for node in parts if isinstance(node, Name)]
    is_timeless = all(name in model.attributes for name in names) and not any(isinstance(n, (In, Has)) for n in parts)
    if names and is_timeless and (query.period or query.against):
        raise NotInData(f"{model.measure(names[0]).label} by date", "It has one value for each member.")


def _require_no_namesakes(query: Query, dataset: Dataset, arguments_for: Callable[[Query], dict[str, Any]]) -> None:
    """A name that several members share is asked about, wherever in the query it stands."""
    model = dataset.model
    shared = {node: None for node in _kept_members(query) if model.key_of(node.dimension)}
    splits = tuple(key.name for key in query.by if isinstance(key, Dimension))
    for node in shared:
        beside = (part for part in query.walk() if isinstance(part, And) and node in part.parts)
        others = [item for condition in (query.where, *beside) for item in filters_of(condition)]
        own = flat.Filter(node.dimension, node.members)
        filters = (own, *dict.fromkeys(item for item in others if item.dimension != node.dimension))
        try:
            require_told_apart(flat.Query.model_construct(filters=filters, splits=splits), dataset)
        except Namesakes as error:
            key = model.key_of(node.dimension) or ""
            told = {text: Members(key, tuple(one["filters"][key])) for text, one in error.readings.items()}
            readings = {text: arguments_for(_replaced(query, node, other)) for text, other in told.items()}
            raise Namesakes(error.message, readings) from None


def _kept_members(node: Node) -> list[Members]:
    """Leaving a name out leaves out all who have it, which needs no question."""
    if isinstance(node, Not):
        return []
    return [node] if isinstance(node, Members) else [one for child in node.children() for one in _kept_members(child)]


def _replaced(node: Any, old: Node, new: Node) -> Any:
    return new if node == old else rebuilt(node, lambda child: _replaced(child, old, new))
