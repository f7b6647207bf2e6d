"""Read a query's text form. It needs no data set: names are made exact later, by binding."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from analyst.errors import BadCall, Refused, no_such
from analyst.language.functions import FORMS, call
from analyst.language.short_forms import REST
from analyst.language.tokens import Cursor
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
    Not,
    Or,
    Query,
    Scoped,
    Shift,
    Stage,
    Time,
    Top,
    all_of,
)
from analyst.semantic.calendar import Calendar
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import GRAINS, Period

T = TypeVar("T")

MAX_TERMS = 40  # of one chain of arithmetic, each of which deepens the tree
MAX_LIMIT = 1_000_000
MAX_COUNT = 1200  # of the periods in a trailing or moving figure
COMPARISONS = {">": ">", ">=": ">=", "<": "<", "<=": "<=", "=": "=", "==": "=", "!=": "!=", "<>": "!="}
SHIFTS = ("previous", "year_earlier")
CLAUSES = ("by", "where", "during", "against", "keep", "top", "bottom", "sort", "with")
_AFTER_PERIOD = (*CLAUSES, "and", "or", "within", "per", ",", ")")
_SIGNS_AFTER_MEASURE = (*COMPARISONS, "+", "-", "*", "/", "in", "per")


def parse(text: str, calendar: Calendar | None = None) -> Query:
    """Relative periods need a calendar.

    >>> parse("revenue by year").by
    (Time(grain='year', every=False),)
    """
    return _whole(text, calendar, _Parser.query)


def parse_measure(text: str, calendar: Calendar | None = None) -> Measure:
    return _whole(text, calendar, _Parser.scoped)


def parse_condition(text: str, calendar: Calendar | None = None) -> Condition:
    return _whole(text, calendar, _Parser.condition)


def _whole(text: str, calendar: Calendar | None, rule: Callable[["_Parser"], T]) -> T:
    parser = _Parser(text, calendar)
    found = rule(parser)
    if parser.peek().kind != "end":
        raise parser.expected("a comma or a clause", f"The clauses are {', '.join(CLAUSES)} total.")
    return found


class _Parser(Cursor):
    def __init__(self, text: str, calendar: Calendar | None) -> None:
        super().__init__(text)
        self.calendar, self.terms = calendar, 0

    def query(self) -> Query:
        is_bare = self.at(*CLAUSES, ")") or self.peek().kind == "end"
        query = Query(() if is_bare else self.listed(self.measure))
        while word := self.take(*CLAUSES):
            query = self.clause(word, query)
        return query

    def clause(self, word: str, query: Query) -> Query:
        if word == "by":
            return replace(query, by=(*query.by, *self.listed(self.key)))
        if word == "where":
            return replace(query, where=all_of(query.where, self.condition()))
        if word == "during":
            if query.period:
                raise BadCall("A query has one period.", "Give a measure its own: (revenue during 2023).")
            return replace(query, period=self.period())
        if word == "against":
            return replace(query, against=(*query.against, *self.listed(self.shift)))
        if word == "with":
            self.expect("total")
            return replace(query, has_total=True)
        return replace(query, then=(*query.then, self.stage(word)))

    def stage(self, word: str) -> Stage:
        if word == "keep":
            return Keep(self.condition())
        if word == "sort":
            self.take("by")
            by, order = self.measure(), self.take("ascending", "descending")
            return Top(by, order == "descending" if order else None, within=self.within())
        limit, is_percent = self.number(), bool(self.take("%"))
        if not (0 < limit <= 100 if is_percent else 0 < limit <= MAX_LIMIT and limit == int(limit)):
            raise BadCall(f"{word} takes a whole number from 1 to {MAX_LIMIT:,}, or a percentage.")
        link = self.take("by", "of") if is_percent else self.take("by")
        counts: Any = "rows" if not is_percent else "percent_of_total" if link == "of" else "percent_of_rows"
        return Top(self.measure() if link else None, word == "top", limit, counts, self.within())

    def key(self) -> Key:
        every = bool(self.take("every"))
        if self.peek(1).word == "(" and not every:
            return self.function("key")
        return self.plain_key(every)

    def plain_key(self, every: bool = False) -> Dimension | Time:
        if self.at(*GRAINS):
            return Time(self.grain(), every)
        return Dimension(self.name("a dimension or a grain"), every)

    def scoped(self) -> Measure:
        measure, where, period = self.measure(), None, None
        while word := self.take("where") or (period is None and self.take("during")):
            if word == "where":
                where = all_of(where, self.condition())
            else:
                period = self.period()
        return Scoped(measure, where, period) if where or period else measure

    def measure(self) -> Measure:
        measure = self.chain(("+", "-"), lambda: self.chain(("*", "/"), self.term))
        while self.take("per"):
            self.count_term()
            measure = call("per", measure, self.plain_key())
        return measure

    def chain(self, operators: tuple[str, ...], operand: Callable[[], Measure]) -> Measure:
        measure = operand()
        while operator := self.take(*operators):
            self.count_term()
            measure = Arithmetic(measure, operator, operand())
        return measure

    def term(self) -> Measure:
        if self.peek().kind == "day":
            return Constant(self.day())
        if self.peek().kind == "number" or self.at("-"):
            return Constant(self.number())
        if self.at("("):
            with self.brackets():
                return self.scoped()
        return self.function("measure") if self.peek(1).word == "(" else Name(self.name("a measure"))

    def function(self, gives: str) -> Function:
        name = self.advance().text.lower()
        if name in SHIFTS and gives == "measure":
            with self.brackets():
                return call("earlier", self.scoped(), name)
        if name not in FORMS or FORMS[name].gives != gives:
            raise no_such(f"function for a {gives}", name, (n for n, form in FORMS.items() if form.gives == gives))
        with self.brackets():
            return call(name, *self.arguments(name))

    def arguments(self, name: str) -> list[Any]:
        form, found = FORMS[name], list[Any]()
        for place, kind in enumerate(form.kinds):
            if self.at(")") and place >= len(form.kinds) - len(form.defaults):
                break
            if kind == "per":
                found[-1:] = self.unpacked(found[-1], name)
                continue
            if place and not self.take(",") and kind not in ("within", "grain"):
                raise self.expected("a comma", f"{name} takes: {', '.join(form.kinds)}.")
            found.append(_ARGUMENTS[kind](self))
        return found

    def unpacked(self, measure: Measure, name: str) -> list[Any]:
        match measure:
            case Function("per", (inner, Dimension(dimension))):
                return [inner, dimension]
        raise BadCall(f"{name} needs a figure for each member of a dimension.", f"Write {name}(revenue per customer).")

    def condition(self) -> Condition:
        parts = self.listed(self.conjunction, "or")
        flat = tuple(one for part in parts for one in (part.parts if isinstance(part, Or) else (part,)))
        return Or(flat) if len(flat) > 1 else flat[0]

    def conjunction(self) -> Condition:
        parts = self.listed(self.test, "and")
        flat = tuple(one for part in parts for one in (part.parts if isinstance(part, And) else (part,)))
        return And(flat) if len(flat) > 1 else flat[0]

    def test(self) -> Condition:
        if self.take("not"):
            with self.deeper():
                return Not(self.test())
        if self.at("(") and self.after_brackets() not in _SIGNS_AFTER_MEASURE:
            with self.brackets():
                return self.condition()
        first, second, third = self.peek(), self.peek(1), self.peek(2)
        if second.word == "(" and first.word in FORMS and FORMS[first.word].gives == "condition":
            return self.function("condition")
        is_about_members = second.word in COMPARISONS and third.kind == "text"
        is_listed = second.word == "not" or (second.word, third.word) == ("in", "(")
        if first.is_name and (is_about_members or is_listed or second.word in ("has", "contains")):
            return self.membership()
        return self.comparison()

    def comparison(self) -> Condition:
        if self.at("date") and self.peek(1).word == "in":
            self.place += 2
            return Dates(self.period())
        left = self.measure()
        if self.take("in"):
            period = self.period()
            return And((Compare(left, ">=", Constant(period.start)), Compare(left, "<=", Constant(period.end))))
        if not self.at(*COMPARISONS):
            raise self.expected("a comparison", "Write country = 'France', or keep revenue > 1000.")
        return Compare(left, COMPARISONS[self.advance().word], self.measure())

    def membership(self) -> Condition:
        key, is_negated = self.plain_key(), bool(self.take("not"))
        name = key.name if isinstance(key, Dimension) else key.grain
        found: Condition
        if self.take("has"):
            found = self.having(name)
        elif self.take("contains"):
            found = Contains(name, self.member())
        elif sign := COMPARISONS.get(self.take("=", "==", "!=", "<>")):
            found, is_negated = Members(name, (self.member(),)), is_negated != (sign == "!=")
        elif not self.take("in"):
            raise self.expected("=, !=, in, has or contains")
        elif name == "date" and not self.at("("):
            found = Dates(self.period())
        else:
            with self.brackets():
                is_list = self.peek().kind in ("text", "number") and self.peek(1).word in (",", ")")
                found = Members(name, self.listed(self.member)) if is_list else In(key, self.query())
        return Not(found) if is_negated else found

    def having(self, dimension: str) -> Has:
        if not self.at("("):
            with self.deeper():
                return Has(dimension, self.test())
        with self.brackets():
            return Has(dimension, self.condition(), self.period() if self.take("during") else None)

    def period(self) -> Period:
        first = self.peek()
        if first.kind == "text":
            words = self.advance().text
        else:
            while not (self.peek().kind == "end" or self.at(*_AFTER_PERIOD)):
                self.advance()
            words = self.text[first.start : self.peek().start].strip()
        try:
            return ALL_TIME if words.lower() in ("all", "all time") else parse_period(words, self.calendar)
        except ValueError as error:
            raise BadCall(f"The query's period cannot be read: {error}.") from None

    def shift(self) -> Shift:
        if self.peek(1).kind == "end" or self.peek(1).word in _AFTER_PERIOD:
            if self.take("previous"):
                return "previous"
            if self.take("year_earlier"):
                return "year_earlier"
        if (period := self.period()) == ALL_TIME:
            raise BadCall("A figure cannot be compared with all time.", "Name an earlier period.")
        return period

    def within(self) -> tuple[str, ...]:
        return self.listed(lambda: self.name("a key")) if self.take("within") else ()

    def count_term(self) -> None:
        self.terms += 1
        if self.terms > MAX_TERMS:
            raise Refused(f"A query may have at most {MAX_TERMS} steps of arithmetic.")


_ARGUMENTS: dict[str, Callable[[_Parser], Any]] = {
    "measure": _Parser.scoped,
    "condition": _Parser.condition,
    "conditions": lambda parser: parser.listed(lambda: parser.take(REST) or parser.condition()),
    "query": _Parser.query,
    "key": _Parser.plain_key,
    "dimension": _Parser.name,
    "fact": lambda parser: parser.name("a table"),
    "grain": _Parser.grain,
    "shift": _Parser.shift,
    "since": _Parser.shift,
    "period": _Parser.period,
    "within": _Parser.within,
    "numbers": lambda parser: parser.listed(parser.number),
    "count": lambda parser: parser.number_within(1, MAX_COUNT, is_whole=True),
    "percentage": lambda parser: parser.number_within(0, 100, is_whole=False),
}
