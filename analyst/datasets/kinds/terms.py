"""Find a kind's terms in a table: its columns, and the formulas over them."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from analyst.datasets.files.headers import core_of, has_words, is_code, numbered, rank, vocabulary
from analyst.datasets.files.sql import is_number, literal, quoted, rewrite
from analyst.datasets.files.wording import cited
from analyst.datasets.kinds import Kind, Way
from analyst.datasets.proposing.amounts import summed
from analyst.datasets.proposing.pricing import Pricing
from analyst.datasets.proposing.revenue import find_revenue
from analyst.datasets.proposing.survey import Column, Survey

_PLACEHOLDER = re.compile(r"\{([a-z]\w*)(?:\|([^}]*))?\}")


class Term(NamedTuple):
    sql: str
    sources: tuple[Column, ...] = ()  # the table's own columns behind it
    name: str | None = None  # where it is one column as it stands


def _term_of(column: Column | None) -> Term | None:
    return column and Term(column.sql, (column,), column.name)


class Terms:
    """With `may_store`, terms are added to the table as columns where the kind says so."""

    def __init__(self, survey: Survey, kind: Kind, may_store: bool = False) -> None:
        self.survey, self.kind, self.may_store = survey, kind, may_store
        self._found: dict[str, Term | None] = {}

    def __getitem__(self, name: str) -> Term | None:
        if name not in self._found:
            ways = self.kind.terms.get(name)
            found = (term for way in ways for term in self._by(way)) if ways else iter([self._usual(name)])
            self._found[name] = next(found, None)
        return self._found[name]

    def has(self, given: tuple[str, ...], unless: tuple[str, ...] = ()) -> bool:
        return all(self[name] for name in given) and not any(self[name] for name in unless)

    def fill(self, text: str, it: Term | None = None, is_prose: bool = False) -> Term | None:
        """SQL, or prose, with its terms written in. None if one that it cannot do without is not found."""
        asked = [
            (it if found[1] == "it" else self[found[1]], found[2], found[0]) for found in _PLACEHOLDER.finditer(text)
        ]
        if any(term is None and otherwise is None for term, otherwise, _ in asked):
            return None
        if len(asked) == 1 and asked[0][0] and asked[0][2] == text:
            return asked[0][0]
        pieces = iter((term.sql if is_prose else _operand(term)) if term else otherwise for term, otherwise, _ in asked)
        sources = (column for term, _, _ in asked if term for column in term.sources)
        return Term(_PLACEHOLDER.sub(lambda _: next(pieces), text), tuple(dict.fromkeys(sources)))

    def stored(self, term: Term, name: str) -> Term:
        if term.name or not self.may_store:
            return term
        table, run = self.survey.table, self.survey.connection.execute
        taken = {known.casefold() for known in self.survey.types}
        name = next(free for free in numbered(name, " ") if free.casefold() not in taken)
        worked_out = f"SELECT rowid AS place, {term.sql} AS result FROM {table}"
        self.survey.types[name] = run(f"DESCRIBE {worked_out}").fetchall()[1][1]
        run(f"ALTER TABLE {table} ADD {quoted(name)} {self.survey.types[name]}")
        if " OVER " in term.sql:
            same_row = f"{table}.rowid = new.place"
            run(f"UPDATE {table} SET {quoted(name)} = new.result FROM ({worked_out}) AS new WHERE {same_row}")
        else:
            rewrite(self.survey.connection, table, quoted(name), term.sql)
        return Term(quoted(name), term.sources, name)

    def next_date(self, things: Term) -> Term | None:
        """The date of the same thing's next row. A file that lists its newest rows first does so within a day too."""
        if (day := self["date"]) and things.sql not in self._found:
            is_newest_first = self.survey.value(f"corr(rowid, epoch({day.sql})) < 0") if self.may_store else False
            sequence = f"PARTITION BY {things.sql} ORDER BY {day.sql}, rowid {'DESC' if is_newest_first else 'ASC'}"
            self._found[things.sql] = self.stored(Term(f"lead({day.sql}::date) OVER ({sequence})"), "Stands until")
        return self._found.get(things.sql)

    def _usual(self, name: str) -> Term | None:
        """The terms that every kind may use without saying how to find them."""
        survey = self.survey
        if name == "rows":
            return Term(survey.table, name=survey.table)
        if name == "revenue":
            found = find_revenue(Pricing(survey))
            sources = tuple(column for column in survey.numbers if found and cited(column.name) in found.source)
            return Term(found.formula, sources) if found else None
        if name in ("date", "order", "customer"):
            return _term_of(getattr(survey, name))
        return _term_of(survey.number(name) if name in vocabulary()["numbers"] else survey.label(name))

    def _by(self, way: Way) -> Iterator[Term]:
        if way.title and not has_words(self.survey.title, way.title):
            return
        if not self.has(way.given, way.unless):
            return
        for it in self._subjects(way):
            check = self.fill(way.check, it)
            if way.check and not (check and self.survey.value(check.sql)):
                continue
            term = self.fill(way.sql or way.value, it) if way.sql or way.value else it
            if term and way.value:
                term = _constant(self.survey.value(term.sql))
            if term:
                yield self.stored(term, way.keep) if way.keep else term

    def _subjects(self, way: Way) -> Iterator[Term]:
        """What {it} may be."""
        survey = self.survey
        if way.regular:
            things = self[way.regular]
            yield from [Term("TRUE")] if things and survey.is_regular(things.sql) else []
            return
        if not (patterns := way.number or way.label or way.date or way.flag or way.duration) and not way.of:
            yield Term("TRUE")
            return
        named = self[way.of] if way.of else None
        columns = list(named.sources) if named else self._headed(patterns, way)
        if way.every and columns:
            yield Term(" + ".join(f"coalesce({column.sql}, 0)" for column in columns), tuple(columns))
            return
        for column in columns:
            if way.members or way.flag:
                sql = survey.among(column, way.members or vocabulary()["affirmative"])
            elif way.number and self.kind.sells and not way.whole_order:
                sql = summed(survey, column).formula
            else:
                sql = _seconds(column) if way.duration else column.sql
            if sql:
                yield Term(sql, (column,), column.name if sql == column.sql else None)

    def _headed(self, patterns: tuple[str, ...], way: Way) -> list[Column]:
        survey = self.survey
        places = {column: _place(column.name, patterns) for column in (survey.dates if way.date else survey.columns)}
        columns = sorted((column for column in places if places[column] is not None), key=lambda c: places[c] or 0)
        if way.number:  # one from another table would be added up once for each row that looks it up
            columns = [c for c in columns if is_number(c.kind) and (way.whole_order or way.sql or survey.is_own(c))]
        if way.label:  # a code may be a number, but words come first
            columns.sort(key=lambda column: is_number(column.kind) and not is_code(column.name))
        if way.whole_order:
            columns = [column for column in columns if survey.is_for_whole_order(column)]
        return [column for column in columns if way.date or column not in survey.dates]


def _place(header: str, patterns: tuple[str, ...]) -> int | None:
    """Any whole header comes before one that fits only by its core."""
    whole, core = rank(header, patterns), core_of(header)
    if whole is not None or core == header:
        return whole
    place = rank(core, patterns)
    return None if place is None else len(patterns) + place


def _operand(term: Term) -> str:
    return term.sql if term.name or re.fullmatch(r"\w+", term.sql) else f"({term.sql})"


def _constant(found: object) -> Term | None:
    if found is None:
        return None
    if isinstance(found, list):
        return Term(", ".join(literal(str(one)) for one in sorted(found, key=str)))
    return Term(f"CAST({literal(found.isoformat()[:10])} AS date)" if isinstance(found, date) else repr(found))


def _seconds(column: Column) -> str | None:
    """None where nothing says what the unit is."""
    units = vocabulary()["seconds_in"].items()
    size = next((size for words, size in units if has_words(column.name, words)), None)
    return f"{column.sql} * {size}".removesuffix(" * 1") if size and is_number(column.kind) else None
