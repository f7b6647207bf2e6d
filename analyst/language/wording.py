"""A bound query in plain English, so that a reader can see how the question was read.

Two queries that could give different figures never get the same words.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from babel.numbers import format_decimal

from analyst.language.functions import FORMS, TALLIES, call
from analyst.language.phrases import dimension_label, member_text, period_text, when
from analyst.language.printer import binds_loosely
from analyst.language.short_forms import REST
from analyst.language.tree import (
    ALL_TIME,
    And,
    Arithmetic,
    Compare,
    Condition,
    Constant,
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
    Or,
    Query,
    Scoped,
    Shift,
    Time,
    Top,
    all_of,
    conjuncts,
    plain,
)
from analyst.semantic.formatting import CellUnit, Formatter, capitalised, listing
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Period, day_label, shortest_first
from analyst.semantic.query import BLANK

MEMBERS_NAMED = 12
_COMPARISONS = {">": "over", ">=": "at least", "<": "under", "<=": "at most", "=": "exactly", "!=": "other than"}
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "/"}
_RELATIVE = {"previous": "the one before", "year_earlier": "a year earlier"}


class Words(str):
    """An argument's words, with the other forms that a function's template may ask for."""

    def __new__(cls, text: str, **forms: str) -> "Words":
        words = super().__new__(cls, text)
        vars(words).update(forms)
        return words


@dataclass(frozen=True)
class Wording:
    model: SemanticModel
    query: Query = Query()  # the one that the words are about  # noqa: RUF009 (it is immutable)
    unit: Callable[[Measure], CellUnit] = lambda _: "number"
    is_ambiguous: Callable[[str, str], bool] = lambda dimension, member: False  # another dimension has that name too

    def reading(self, all_time: Period | None) -> str:
        """Such as "Revenue by territory for Bikes, 2024; the 3 highest by revenue"."""
        query = self.query
        by = listing(self.key(key) for key in self.visible(query.by))
        when = period_text(query.period) if query.period else all_time and f"all the data ({all_time.label})"
        against = listing(period_text(one) if isinstance(one, Period) else _RELATIVE[one] for one in query.against)
        counted, rest = self.counted(query.where)
        head = capitalised(counted or listing(map(self.label, query.columns))) + (by and f" by {by}") + self.scope(rest)
        head += (f", {when}" if when else "") + (against and f" against {against}")
        return "; ".join([head, *(self.stage(stage) for stage in query.then)])

    def label(self, measure: Node) -> str:
        match measure:
            case Name(name):
                is_tally = name in TALLIES and name not in self.model.metrics
                return self.label(call(name)) if is_tally else self.model.measure(name).label
            case Constant(value):
                return Formatter().plain(value, "number") if isinstance(value, (int, float)) else day_label(value)
            case Scoped():
                return self._scoped(measure)
            case Arithmetic(Name() as left, "/", Name() as right) if one := self._one_of(right):
                return f"{self.label(left)} per {one}"
            case Arithmetic(left, operator, right):
                sides = (
                    f"({self.label(side)})"
                    if binds_loosely(side, operator, bool(place)) or _is_long(side)
                    else self.label(side)
                    for place, side in enumerate((left, right))
                )
                return f" {_SIGNS[operator]} ".join(sides)
        assert isinstance(measure, Function)
        form = FORMS[measure.name]
        grain = next(iter(shortest_first(key.grain for key in self.query.by if isinstance(key, Time))), "period")
        arguments = (self._argument(kind, value) for kind, value in zip(form.kinds, measure.arguments, strict=True))
        return form.words.format(*arguments, period=dimension_label(grain, self.model))

    def key(self, key: Key, plural: bool = False) -> str:
        """With `plural`, what several of its rows are called."""
        if isinstance(key, Function):
            if plural:
                return dimension_label(FORMS[key.name].column, self.model, plural=True)
            edges = listing(self.label(Constant(edge)) for edge in key.arguments[-1]) if key.name == "bands" else ""
            return f"band of {self.label(key)} (at {edges})" if edges else self.label(key)
        assert isinstance(key, (Dimension, Time))
        label = dimension_label(key.name if isinstance(key, Dimension) else key.grain, self.model, plural)
        if not key.every:
            return label
        return f"{label} (with rows or not)"

    def visible(self, keys: Iterable[Key]) -> list[Key]:
        """Less those that only tell repeated names apart."""
        ids = {self.model.key_of(key.name) for key in keys if isinstance(key, Dimension)}
        return [key for key in keys if not (isinstance(key, Dimension) and key.name in ids)]

    def scope(self, condition: Condition | None) -> str:
        """Such as " for Bikes, Canada excluding Online". Empty with no condition."""
        parts = conjuncts(condition)
        named = [part for part in self._without_ids(parts) if not _set_of(part)]
        kept = [self._part(part) for part in named if not isinstance(part, Not)]
        dropped = [self._part(part.part) for part in named if isinstance(part, Not)]
        phrases = {"for": ", ".join(kept), "excluding": listing(dropped), "among": self._sets(parts)}
        return "".join(f" {word} {phrase}" for word, phrase in phrases.items() if phrase)

    def counted(self, condition: Condition | None) -> tuple[str, Condition | None]:
        """Where the query only counts the members of a set, its name ("new customers"), and the other conditions."""
        parts = conjuncts(condition)
        nouns = {dimension_label(name, self.model, plural=True) for name in map(_set_of, parts) if name}
        if len(nouns) != 1 or {*map(self.label, self.query.columns)} != nouns:
            return "", condition
        return self._sets(parts), all_of(*(part for part in parts if not _set_of(part)))

    def _without_ids(self, parts: Sequence[Condition]) -> list[Condition]:
        """Those that only tell apart the members of another condition add nothing to its words."""
        ids = {self.model.key_of(part.dimension) for part in parts if isinstance(part, Members)}
        return [part for part in parts if not (isinstance(part, Members) and part.dimension in ids)]

    def _sets(self, parts: Sequence[Condition]) -> str:
        """Such as "customers with Bikes and no Helmets"."""
        others, held = list[str](), dict[str, list[str]]()
        for part in filter(_set_of, parts):
            match part:
                case Has(dimension, where, period) | Not(Has(dimension, where, period)):
                    words = self._part(where, True) + (when(period) if period else "")
                    held.setdefault(dimension, []).append(f"no {words}" if isinstance(part, Not) else words)
                case _:
                    others.append(self.subject(part))
        holders = (f"{dimension_label(name, self.model, True)} with {listing(held[name])}" for name in held)
        return ", and among ".join([*others, *holders])

    def _one_of(self, count: Name) -> str:
        """What a count counts, if that is a dimension's members or units."""
        label, dimensions = self.label(count), self.model.dimensions.values()
        return next((one.label for one in dimensions if one.label_plural == label), "unit" if label == "units" else "")

    def subject(self, condition: Node) -> str:
        """The rows that pass, as a noun: "Bikes", "the top 10 customers by revenue"."""
        match condition:
            case Members(dimension, members):
                return self._members(dimension, members)
            case Contains(dimension, text):
                return f"{dimension_label(dimension, self.model, plural=True)} with “{text}” in their name"
            case Dates(period):
                return f"dates{when(period)}"
            case In(key, query):
                is_own = len(self.visible(query.by)) == 1
                return self.rows(query) if is_own else f"the {self.key(key, plural=True)} of {self.rows(query)}"
            case Has(dimension, where, period):
                own_days = when(period) if period else ""
                return f"{dimension_label(dimension, self.model, plural=True)} with {self._part(where, True)}{own_days}"
            case Not(part):
                return f"all but {self._part(part, True)}"
            case And(parts):
                return ", ".join(map(self._part, self._without_ids(parts)))
            case Or(parts):
                return "either " + " or ".join(self._part(part, True) for part in parts)
        return self.label(condition)

    def rows(self, query: Query, count: int | None = None) -> str:
        """What a query's rows are: "the top 10 customers by revenue in 2024"."""
        is_winner = [(stage.limit, stage.counts) for stage in query.then if isinstance(stage, Top)] == [(1, "rows")]
        text = self.noun(query.by, 1 if is_winner and len(query.then) == 1 else count)
        # Without a stage, the figure says which members there are: those with spend are not those with sales.
        if not query.then and query.columns not in ((), (Name(self.model.default_metric()),)):
            text += f" with any {self._inner(query.columns[0])}"
        scope = self.scope(query.where)
        text += f" ({scope.strip()})" if any(map(_set_of, conjuncts(query.where))) else scope
        text += when(query.period) if query.period else ""
        for place, stage in enumerate(query.then):
            if isinstance(stage, Keep):
                text += f"{', of those the ones' if place else ''} with {self.test(stage.test)}"
            elif stage.limit:
                text = self._top(stage, text, is_first=not place)
        return text

    def noun(self, keys: Iterable[Key], count: int | None = None, is_brief: bool = False) -> str:
        """Such as "territories", or "category and channel pairs". A brief one leaves out how its rows were made."""
        keys = self.visible(list(keys))
        if is_brief:
            keys = [Dimension(FORMS[key.name].column) if isinstance(key, Function) else plain(key) for key in keys]
        if len(keys) == 1 and (count == 1 or not isinstance(keys[0], Function)):
            return self.key(keys[0], plural=count != 1)
        if len(keys) == 1:
            return f"{self.key(keys[0], plural=True)} by {self.key(keys[0])}"
        noun = f"{listing(map(self.key, keys))} {'pair' if len(keys) == 2 else 'combination'}"
        return noun if count == 1 else f"{noun}s"

    def test(self, condition: Node) -> str:
        match condition:
            case And(parts) | Or(parts):
                words = (f"({self.test(part)})" if isinstance(part, (And, Or)) else self.test(part) for part in parts)
                return listing(words, type(condition).__name__.lower())
            case Not(part):
                return f"anything but ({self.test(part)})"
        assert isinstance(condition, Compare)
        return self._comparison(condition)

    def stage(self, stage: Keep | Top) -> str:
        if isinstance(stage, Keep):
            return f"only those with {self.test(stage.test)}"
        each, end = self.in_each(stage.within), "highest" if stage.is_descending else "lowest"
        if isinstance(stage.by, str):
            order = f"{dimension_label(stage.by, self.model)}{', reversed' if stage.is_descending else ''}{each}"
            return f"the first {stage.limit} by {order}" if stage.limit else f"in order of {order}"
        label = self.label(stage.by) if stage.by else ""
        if stage.counts == "percent_of_total":
            return f"the {end} that make {stage.limit}% of {label}{each}"
        places = (
            f"{end} {stage.limit}%" if stage.counts != "rows" else end if stage.limit == 1 else f"{stage.limit} {end}"
        )
        return f"the {places} by {label}{each}" if stage.limit else f"{end} {label} first{each}"

    def in_each(self, within: Iterable[str]) -> str:
        names = [name for name in within if name not in set(map(self.model.key_of, within))]
        return f" in each {listing(dimension_label(name, self.model) for name in names)}" if names else ""

    def _top(self, stage: Top, rows: str, is_first: bool) -> str:
        by = (
            dimension_label(stage.by, self.model) if isinstance(stage.by, str) else self.label(stage.by or Name("rows"))
        )
        end, each = "top" if stage.is_descending else "bottom", self.in_each(stage.within)
        if stage.counts == "percent_of_total":
            return f"the {end} {rows} that make {stage.limit}% of {by}{each}"
        if stage.counts == "percent_of_rows":
            size = f" {stage.limit}% of"
        else:
            size = f" {stage.limit} of" if not is_first else "" if stage.limit == 1 else f" {stage.limit}"
        return f"the {end}{size} {rows} by {by}{each}"

    def _comparison(self, test: Compare) -> str:
        label, sign = self.label(test.left), _COMPARISONS[test.operator]
        match test:
            case Compare(Function("change", (inner, shift)), "<" | ">", Constant(0)):
                return f"a {'fall' if test.operator == '<' else 'rise'} in {self._inner(inner)}{self.against(shift)}"
            case Compare(_, "<" | ">", Constant(0)):
                return f"{'negative' if test.operator == '<' else 'positive'} {label}"
            case Compare(Name("rows"), "=", Constant(0)):
                return f"no {label}"
            case Compare(left, _, Function("average", (inner, within))) if inner == left:
                return f"{label} {sign} the average{self.in_each(within)}"
            case Compare(left, _, Constant(int() | float() as value)):
                size = Formatter(self.model.currency).plain(value, self.unit(left))
                if isinstance(left, Name) and (one := self._one_of(left)):
                    return f"{sign} {size} {one if value == 1 else label}"
                return f"{label} {sign} {size}"
            case Compare(_, "<" | ">" | "<=" | ">=", Constant()):
                sign = {"<": "before", ">": "after", "<=": "up to", ">=": "from"}[test.operator]
        return f"{label} {sign} {self.label(test.right)}"

    def _scoped(self, node: Scoped) -> str:
        label, where, period = self._inner(node.measure), node.where, node.period
        if isinstance(node.measure, Name) and where is None and period:
            if period == ALL_TIME or period.grain in ("year", "quarter", "month"):
                return f"{'all-time' if period == ALL_TIME else period.label} {label}"
        elif isinstance(node.measure, Name) and isinstance(where, Members) and len(where.members) == 1 and not period:
            return (
                f"{self.subject(where)} {label}"
                if BLANK not in where.members
                else f"{label} with {self.subject(where)}"
            )
        return f"{label} ({(self.scope(where) + (when(period) if period else '')).strip()})"

    def _members(self, dimension: str, members: tuple[str, ...]) -> str:
        label = dimension_label(dimension, self.model)
        named = [
            f"{label} {member}" if self.is_ambiguous(dimension, member) else member_text(member, label)
            for member in members[:MEMBERS_NAMED]
        ]
        others = len(members) - len(named)
        return listing([*named, f"{others:,} more {dimension_label(dimension, self.model, True)}"] if others else named)

    def _part(self, condition: Node, is_operand: bool = False) -> str:
        """In brackets, where its words could run into those beside it."""
        needs_brackets = isinstance(condition, (And, Or)) or (is_operand and isinstance(condition, (Not, Has, In)))
        needs_brackets |= isinstance(condition, In) and condition.query.where is not None
        return f"({self.subject(condition)})" if needs_brackets else self.subject(condition)

    def _inner(self, measure: Node) -> str:
        needs_brackets = isinstance(measure, Arithmetic) or _is_long(measure)
        return f"({self.label(measure)})" if needs_brackets else self.label(measure)

    def against(self, shift: Shift | None) -> str:
        if shift is None or self.query.against == (shift,):
            return ""
        return f" against {shift.label if isinstance(shift, Period) else _RELATIVE[shift].replace('one', 'period')}"

    def _argument(self, kind: str, value: Any) -> str:
        model = self.model
        match kind:
            case "measure":
                return self._inner(value)
            case "condition":
                return self._part(value)
            case "conditions":
                return "; ".join("the rest" if part == REST else self.subject(part) for part in value)
            case "query":
                return self._inner_query(value)
            case "dimension" | "per" | "grain":
                return Words(dimension_label(value, model), plural=dimension_label(value, model, plural=True))
            case "shift" | "since":
                then = when(value).strip() if isinstance(value, Period) else _RELATIVE.get(value, "")
                is_usual = kind == "since" and value == "previous"
                text = "" if is_usual else self.against(value) if kind == "shift" else f" from {_name_of(value)}"
                return Words(text, then=then.replace("the one", "in the period"))
            case "fact":
                label = model.facts[value].label if value else self._rows_label()
                return Words(label, of=f" of {label}" if value else "")
        return self._plain_argument(kind, value)

    def _plain_argument(self, kind: str, value: Any) -> str:
        if kind == "percentage":
            suffix = (
                "th" if value != int(value) or 10 < value < 14 else {1: "st", 2: "nd", 3: "rd"}.get(value % 10, "th")
            )
            return Words(str(value), ordinal=format_decimal(value, locale="en") + suffix)
        if kind in ("key", "within"):
            return self.key(value) if kind == "key" else self.in_each(value)
        return when(value) if kind == "period" and value else str(value or "")

    def _inner_query(self, query: Query) -> Words:
        figure = self._inner(query.columns[0]) if query.columns else ""
        setting = self.scope(query.where) + (when(query.period) if query.period else "")
        per = f"{figure} per {self.noun(query.by, 1)}{setting}"
        each = f"{figure} of {self.rows(replace(query, columns=()))}"
        return Words(self.rows(query), each=each if query.then else per, summed=each)

    def _rows_label(self) -> str:
        metrics = (node.name for part in self.query.columns for node in part.walk() if isinstance(node, Name))
        facts = (self.model.metrics[name].fact for name in metrics if name in self.model.metrics)
        dimensions = (key.name for key in self.query.by if isinstance(key, Dimension))
        return self.model.facts[next(facts, None) or self.model.fact_with(dimensions)].label


def _set_of(condition: Node) -> str:
    """The dimension whose members a condition picks by what they did. Empty for one that tests each row alone."""
    match condition:
        case Has(dimension) | Not(Has(dimension)) | In(Dimension(dimension)) | Function("new", (dimension, _)):
            return str(dimension)
    return ""


def _name_of(shift: Shift) -> str:
    return shift.label if isinstance(shift, Period) else _RELATIVE[shift]


def _is_long(measure: Node) -> bool:
    """Whether its words go on after the figure's name, so that those which follow could be taken for part of them."""
    if not isinstance(measure, Function) or measure.name in TALLIES:
        return False
    return any(isinstance(child, Query) or _is_long(child) for child in measure.children()) or measure.name in (
        "earlier",
        "share_of",
        "percent",
    )
