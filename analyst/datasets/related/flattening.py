"""Write the SELECT that gives a fact every column of the tables that it leads to. No lookup adds a row."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from sqlglot import exp

from analyst.datasets.files.headers import has_role, is_code, match_key, numbered, plain, says, spoken
from analyst.datasets.files.sql import quoted
from analyst.datasets.proposing.survey import ORDER_SHARE
from analyst.datasets.related.facts import Schema, Source
from analyst.datasets.related.matching import Link
from analyst.datasets.related.routes import NAME, Origin, Step, parts_played, steps_from
from analyst.datasets.related.tables import Table, is_like, is_same_word
from analyst.datasets.related.words import is_a, stem_of, subject_of, words
from analyst.semantic.formulas import formula

IS_LINE = "is_line"  # 0 on the row that stands for an order with no lines
QUANTITY = "quantity"
PLAYED = {"employee": "salesperson"}  # the role of a part, where it has another name

# An `own` column is the row's or its order's. A `per_order` one is repeated on each line. A `joined` one describes
# something else, so is never summed. One set `aside` is there for formulas, and nothing is proposed from it.
Use = Literal["own", "per_order", "joined", "aside"]


@dataclass(frozen=True)
class Cell:
    """A column of the flat table."""

    name: str
    sql: str
    use: Use
    step: Step  # whose table has it
    origin: Origin  # for a key, the column that it leads to


class Flattening:
    def __init__(self, schema: Schema, source: Source, facts: Sequence[Source]) -> None:
        self.schema, self.source = schema, source
        self.steps = steps_from(schema, source, {fact.table for fact in facts})
        self.root = self.steps[0]
        self.header = next((step for step in self.steps if source.header and step.link == source.header), None)
        self.parts = parts_played(schema, source, self.steps)
        self.cells = _named_apart([*(cell for step in self.steps for cell in self._cells(step)), *self._worked_out()])

    @property
    def is_plain(self) -> bool:
        return len(self.steps) == 1

    @property
    def lineless(self) -> int:
        """The orders that have no lines. Each is kept as one row, or its freight and the order itself would be lost."""
        link = self.source.header
        return link.keys - link.keys_used if link and self.source.is_itemising else 0

    def names(self, use: Use) -> tuple[str, ...]:
        return tuple(cell.name for cell in self.cells if cell.use == use)

    def cell_from(self, origin: Origin) -> Cell | None:
        return next((cell for cell in self.cells if cell.origin == origin and cell.use != "aside"), None)

    def cell_of(self, written: str) -> Cell | None:
        """The one column that a formula reads."""
        read = {column.name for column in formula(written).find_all(exp.Column)}
        return next((cell for cell in self.cells if {cell.name} == read), None)

    def origin_of(self, written: str) -> Origin:
        cell = self.cell_of(written)
        return cell.origin if cell else self.root.origin(written)

    def is_extension(self, step: Step) -> bool:
        """Whether it is reached against the direction of its link."""
        return step.link is not None and step.link not in self.schema.links

    @property
    def knows_its_rows(self) -> bool:
        """Whether the links show which amounts repeat, so that two equal instalments are not taken for one."""
        links = self.schema.links_from(self.source.table)
        follows = any(self.schema.is_dated(link.target) and link.target.is_own_key(link.join.key) for link in links)
        return self.source.is_itemising or follows

    @property
    def order(self) -> str | None:
        """The column that counts its orders, invoices or payments, where the links tell."""
        document = self.source.document
        key = (
            self.source.header.join.key
            if self.source.header and self.source.is_itemising
            else self.schema.own_key(document)
        )
        cell = self.cell_from(Origin(document.name, key or ""))
        return cell.name if cell and self.knows_its_rows and document.subject != "line" else None

    def select(self) -> str:
        rows = f"(SELECT *, 1 AS {IS_LINE} FROM {self.root.table.sql})" if self.lineless else self.root.table.sql
        return self._select(rows, self.steps, self.cells)

    def list_select(self, step: Step, link: Link) -> tuple[str, list[str]]:
        """For a row to each member of a list, with what the fact has of it: the SELECT, and its columns."""
        steps = [other for other in self.steps if step in other.path]
        key = self.cell_from(step.origin(link.join.key))
        cells = [replace(key, sql=step.text(link.join.key))] if key else []
        cells += [cell for cell in self.cells if cell.step in steps and cell != key]
        return self._select(link.target_rows, steps, cells), [cell.name for cell in cells]

    def _select(self, rows: str, steps: Sequence[Step], cells: Sequence[Cell]) -> str:
        joins = [
            f"{'FULL' if step == self.header and self.lineless else 'LEFT'} JOIN {step.link.target_rows}"
            f" AS {step.alias} ON {step.link.condition(step.before.alias, step.alias)}"
            for step in steps[1:]
            if step.link and step.before
        ]
        named = ", ".join(f"{cell.sql} AS {quoted(cell.name)}" for cell in cells)
        return " ".join([f"SELECT {named} FROM {rows} AS {steps[0].alias}", *joins])

    def _is_row(self, step: Step) -> bool:
        """Whether a table's columns count as the fact's own."""
        return step == self.root or (step == self.header and self.source.is_itemising)

    def _cells(self, step: Step) -> Iterator[Cell]:
        table, link = step.table, step.link
        if not link:
            yield from (self._cell(step, column) for column in table.types)
        elif self.schema.is_calendar(table):
            yield from self._calendar_cells(step, link)
        elif step.is_superior:
            yield from [self._name_cell(step)] if table.name_columns else []
        elif len(table.types) == len(link.pairs):  # a list of keys says only whether a row is among them
            sql = f"CASE WHEN {step.cell(link.join.key)} IS NULL THEN 'No' ELSE 'Yes' END"
            yield Cell(f"In {table.title}", sql, "joined", step, step.origin(""))
        else:
            passed = {key for _, key in link.pairs}
            if table.name_columns and passed.isdisjoint(table.name_columns) and not self.schema.is_dated(table):
                yield self._name_cell(step)
                passed.update(table.name_columns)
            kept = (column for column in table.types if column not in passed and not is_a("private", column))
            yield from (self._cell(step, column) for column in kept)

    def _cell(self, step: Step, column: str) -> Cell:
        table = step.table
        for onward in self.steps:
            is_onward = onward.before == step and onward.link and onward.link.join.main_key == column
            if is_onward and onward.link and column not in table.dates and column != self._own_key(step, onward):
                return self._key_cell(step, onward, onward.link)
        is_bare_key = is_code(column) and not stem_of(column) and not self.is_plain
        is_unclear = is_a("vague", column) or step.role or table.subject in words()["sidelines"]
        is_total = step.link and plain(column) == "total"
        name = (
            _prefixed(step.noun, column)
            if is_bare_key or is_total or (is_unclear and not self._is_row(step))
            else column
        )
        sql = f"coalesce({step.cell(column)}, 'No')" if self._only_says_yes(step, column) else step.cell(column)
        use = self._use(step, column)
        name = "unit cost" if use == "joined" and column == _other_cost(table) else name
        return Cell(name, sql, use, step, step.origin(column))

    def _own_key(self, step: Step, onward: Step) -> str | None:
        """Which stays the table's own, though it also finds more columns in another."""
        is_extension = onward != self.header and not self.schema.stands_alone(onward.table)
        key = self.schema.own_key(step.table)
        return key if is_extension and key and step.table.is_own_key(key) else None

    def _name_cell(self, step: Step) -> Cell:
        columns, part = step.table.name_columns, self.parts.get(step)
        is_clear = len(columns) == 1 and (
            has_role(columns[0], PLAYED.get(part, part)) if part else is_same_word(stem_of(columns[0]), step.noun)
        )
        is_clear = is_clear or (not step.table.subject and has_role(columns[0], "product"))
        is_state = any(has_role(step.noun, role) for role in ("status", "entry", "payment"))  # known by a header's end
        name = (
            step.noun if is_state else columns[0] if is_clear and stem_of(columns[0]) else f"{part or step.noun} name"
        )
        sql = (
            step.cell(columns[0])
            if len(columns) == 1
            else f"nullif(concat_ws(' ', {', '.join(map(step.cell, columns))}), '')"
        )
        return Cell(name, sql, self._use(step, columns[0]), step, Origin(step.table.name, NAME, step.role))

    def _key_cell(self, step: Step, onward: Step, link: Link) -> Cell:
        """A key is a label, however it is headed, and is called after the table that it leads to."""
        column, target, part = link.join.main_key, onward.table, self.parts.get(onward)
        noun = part if part == "customer" or (part and not target.name_columns) else onward.noun
        sql = step.cell(column) if is_code(column) else step.text(column)
        if link.is_loose or (onward == self.header and (self.lineless or link.join.also)):
            pairs = link.pairs if onward == self.header else link.pairs[:1]
            sql = " || ' / ' || ".join(f"coalesce({onward.text(theirs)}, {step.text(ours)})" for ours, theirs in pairs)
        is_clear = is_code(column) and (stem_of(column).endswith(noun) or is_like(stem_of(column), noun))
        is_clear = has_role(column, "customer_id") if part == "customer" else is_clear and plain(column) != noun
        is_id = target.is_own_key(link.join.key) and (link.join.key,) != target.name_columns
        name = f"{noun} id" if is_id and not is_clear else column
        # Some shops make a new customer for each order, and tell the person by a second id.
        has_better = link.is_one_to_one and any(
            has_role(other, "customer_id") for other in target.types.keys() - {link.join.key}
        )
        is_idle = self.schema.is_calendar(target) or (has_better and target.subject == "customer")
        use: Use = "aside" if is_idle else "own" if self._is_row(step) else "joined"
        return Cell(name, sql, use, step, onward.origin(link.join.key))

    def _use(self, step: Step, column: str) -> Use:
        if column in step.table.dates:
            return "own" if step == self._dated_by else "aside"
        if self._is_idle(step, column):
            return "aside"
        if self._is_row(step):
            return "per_order" if step != self.root and column in step.table.numbers else "own"
        if column in step.table.numbers:
            return "joined" if self._is_wanted(step, column) else "aside"
        # A status or a currency is the row's own, though its name is kept in a list.
        is_remote = any(self.schema.stands_alone(on.table) and not self._is_row(on) for on in step.path)
        return "joined" if is_remote or not step.table.name_columns else "own"

    def _is_idle(self, step: Step, column: str) -> bool:
        """A line's number, an order's second number, another table's id, or a key to a table reached already."""
        table = step.table
        if table.subject == "line" and is_code(column) and self.header:
            return not stem_of(column) or subject_of(stem_of(column)) == "line"
        if table.subject == "sale" and plain(column) == "name" and self.knows_its_rows:
            return True
        is_key = any(link.join.main_key == column for link in self.schema.links_from(table))
        return not self._is_row(step) and (is_key or plain(column) == "id")

    @property
    def _dated_by(self) -> Step:
        return self.header or self.root

    def _is_wanted(self, step: Step, column: str) -> bool:
        """A list's price or cost, where the row has none of its own."""
        own, table = self.source.table, step.table
        is_priced_here = table == self.schema.priced_by(own)
        if any(self.schema.is_dated(on.table) for on in step.path[1:]):
            return False
        if own.subject == "deal" and not any(says(name, "amount") for name in own.numbers):  # a plan's monthly fee
            is_plain = not own.number("measures") or says(column, "per_unit")  # it may be for each seat, or for all
            return step.before == self.root and table.subject != "customer" and says(column, "amount") and is_plain
        if not (own.number("units") or self._is_one_a_row):
            return False
        if column == table.number("price"):
            return is_priced_here and not (own.number("price") or own.has_takings)
        is_cost = column == (table.number("unit_cost") or table.number("cost") or _other_cost(table))
        has_cost = own.number("unit_cost") or own.number("cost")
        return is_cost and (is_priced_here or table.subject == "product") and self.source.may_be_sales and not has_cost

    @cached_property
    def _is_one_a_row(self) -> bool:
        """Rows with a price, and no column that could be a quantity."""
        table = self.source.table
        could_count = [name for name in self.schema.measures(table) if name not in table.amounts or says(name, "count")]
        is_priced = (self.source.is_itemising and table.number("price")) or (
            not table.number("price") and self.schema.priced_by(table)
        )
        is_sold = self.source.document.subject == "sale" or table.subject == "line"
        return bool(is_priced and is_sold and not (could_count or table.has_takings))

    def _only_says_yes(self, step: Step, column: str) -> bool:
        """A list of returned orders says Yes for each, and so means No for the rest."""
        if not (step.link and step.link.rows_matched < 1 and step.table.types[column] == "VARCHAR"):
            return False
        return self.schema.run(f"SELECT min({quoted(column)}), max({quoted(column)}) FROM {step.table.sql}") == [
            ("Yes", "Yes")
        ]

    def _calendar_cells(self, step: Step, link: Link) -> Iterator[Cell]:
        """Its day, and its fiscal year. Months and weekdays follow from the day."""
        stem, table = stem_of(link.join.main_key), step.table
        use: Use = "own" if step.before == self._dated_by else "aside"
        if link.join.main_key not in link.source.dates:
            day = next((name for name in table.dates if name != link.join.key), table.dates[0])
            name = stem if stem.endswith("date") else f"{stem} date"
            yield Cell(name, step.cell(day), use, step, step.origin(day))
        if step == next(other for other in self.steps if other.table == table):
            fiscal = (name for name in table.types if "fiscal" in plain(name))
            yield from (Cell(name, step.cell(name), use, step, step.origin(name)) for name in fiscal)

    def _worked_out(self) -> Iterator[Cell]:
        root, header, found = self.root, self.header, dict[str, tuple[str, Use]]()
        if self._is_one_a_row:
            found[QUANTITY] = root.cell(IS_LINE) if self.lineless else "1", "own"
        if self.lineless:
            found[IS_LINE] = f"coalesce({root.cell(IS_LINE)}, 0)", "aside"
        if header and header.link and self.source.is_itemising and self.schema.measures(header.table):
            lines = f"OVER (PARTITION BY {', '.join(header.cell(key) for _, key in header.link.pairs)})"
            worth = f"abs(coalesce({self._line_value()}, 0))"
            found[ORDER_SHARE] = f"coalesce({worth} / nullif(sum({worth}) {lines}, 0), 1 / count(*) {lines})", "own"
        return (Cell(name, sql, use, root, root.origin(name)) for name, (sql, use) in found.items())

    def _line_value(self) -> str:
        """By which an order's amounts are shared over its lines."""
        root, priced_by = self.root, self.schema.priced_by(self.source.table)
        if total := root.table.number("revenue"):
            return root.cell(total)
        priced = (step for step in self.steps if step.table in (root.table, priced_by))
        price = next((step.cell(name) for step in priced if (name := step.table.number("price"))), "1")
        return f"{price} * {root.cell(units)}" if (units := root.table.number("units")) else price


def _other_cost(table: Table) -> str | None:
    """A header that could be a total's among sales, but not in a list."""
    return next((name for name in table.numbers if is_a("unit_costs", name)), None)


def _prefixed(owner: str, name: str) -> str:
    return name if spoken(name).startswith(owner) else f"{owner} {spoken(name)}"


def _named_apart(cells: list[Cell]) -> list[Cell]:
    """Of columns with one header, the row's own keeps it, and each of the others says whose it is."""
    kept: dict[Origin, Cell] = {}
    for cell in cells:
        if cell.origin not in kept or cell.step.alias == "t0":
            kept[cell.origin if cell.origin not in kept else cell.step.origin(cell.name)] = cell
    uses, named = Counter(match_key(cell.name) for cell in kept.values()), dict[str, Cell]()
    for cell in kept.values():
        key = match_key(cell.name)
        is_free = uses[key] == 1 or not cell.step.link or (cell.use in ("own", "per_order") and key not in named)
        wanted = cell.name if is_free else _prefixed(cell.step.noun, cell.name)
        name = next(name for name in numbered(wanted, " ") if match_key(name) not in named)
        named[match_key(name)] = replace(cell, name=name)
    return list(named.values())
