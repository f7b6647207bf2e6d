"""The tables that a fact leads to, link by link, and what each is called there."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from analyst.datasets.files.headers import has_role, says
from analyst.datasets.files.sql import quoted
from analyst.datasets.related.facts import Schema, Source
from analyst.datasets.related.matching import Link
from analyst.datasets.related.tables import Table, is_same_word
from analyst.datasets.related.words import is_a, part_of, stem_of, words

MOST_STEPS = 40
NAME = "(name)"  # stands for the columns that name a table's rows


class Origin(NamedTuple):
    """Columns of two facts that have one origin are one dimension."""

    table: str
    column: str
    role: str = ""


@dataclass(frozen=True)
class Step:
    table: Table
    alias: str
    link: Link | None = None  # by which it is reached from the step before
    before: "Step | None" = None
    role: str = ""  # where a table is reached in several ways: "billing", "supplier"

    @property
    def path(self) -> list["Step"]:
        return [*(self.before.path if self.before else ()), self]

    @property
    def noun(self) -> str:
        is_person = self.table.subject in words()["parts"]
        return self.role if is_person and part_of(self.role) else f"{self.role} {self.table.noun}".strip()

    @property
    def is_superior(self) -> bool:
        """Reached from a row of its own table, as a manager is. Only its name is wanted."""
        return bool(self.before and self.before.table == self.table)

    def cell(self, column: str) -> str:
        return f"{self.alias}.{quoted(column)}"

    def text(self, column: str) -> str:
        return self.cell(column) if self.table.types[column] == "VARCHAR" else f"CAST({self.cell(column)} AS text)"

    def origin(self, column: str) -> Origin:
        return Origin(self.table.name, NAME if (column,) == self.table.name_columns else column, self.role)


def steps_from(schema: Schema, source: Source, facts: set[Table]) -> list[Step]:
    """Nearest first. A customer or an order is reached once, but a list of cities from each table that has one."""
    steps = [Step(source.table, "t0")]
    for step in steps:
        links = _links_on(schema, step, facts)
        for link in sorted(links, key=lambda link: (link != source.header, *_remoteness(link))):
            earlier = [other for other in steps if other.table == link.target]
            is_reusable = not schema.stands_alone(link.target) and all(on.table != link.target for on in step.path)
            further = Step(link.target, f"t{len(steps)}", link, step)
            further = replace(further, role=_role(schema, further, link, links, is_reached=bool(earlier)))
            is_again = is_reusable or further.is_superior
            is_new = all(other.role != further.role and (is_again or other.before == step) for other in earlier)
            if is_new and len(steps) < MOST_STEPS:
                steps.append(further)
    return steps


def _links_on(schema: Schema, step: Step, facts: set[Table]) -> list[Link]:
    """A table with at most one row for each of this one's only has more columns for it, whichever holds the key."""
    if schema.is_calendar(step.table) or step.is_superior:
        return []
    extensions = [
        link.turned()
        for link in schema.links_to(step.table)
        if link.is_one_to_one and link.source not in facts and not _has_own_rows(schema, link)
    ]
    return [*schema.links_from(step.table), *extensions]


def _has_own_rows(schema: Schema, link: Link) -> bool:
    """Two products may happen to have a category each, and are still not more columns of the categories."""
    table = link.source
    return schema.stands_alone(table) or (bool(table.name_columns) and link.join.main_key != next(iter(table.types)))


def _remoteness(link: Link) -> tuple[bool, bool]:
    is_side_date = link.target.subject == "calendar" and says(link.join.main_key, "side_date")
    return link.target.subject != "customer", is_side_date or bool(_role_in(link))


def _role(schema: Schema, step: Step, link: Link, siblings: list[Link], is_reached: bool) -> str:
    role, beside = _role_in(link), [other for other in siblings if other.target == link.target]
    if link.source == link.target:
        return part_of(stem_of(link.join.main_key), "superiors") or role or "parent"
    first = min(beside, key=lambda other: (bool(_role_in(other)), not is_a("principals", _role_in(other))))
    is_usual = len(beside) == 1 or (link == first and is_a("principals", role))
    if role and (not is_usual or part_of(role) not in (None, link.target.subject)):
        return role
    if schema.stands_alone(link.target):
        return ""
    *_, before, _ = step.path
    owner = next((on.table for on in reversed(before.path[1:]) if on.table.subject in words()["members"]), None)
    is_told_apart = owner and (is_reached or owner.subject in words()["sidelines"])
    if part_of(before.role) == "customer" and not is_reached:  # a requester's organisation is the ticket's
        return ""
    return before.role or (owner.noun if owner and is_told_apart else "")


def _role_in(link: Link) -> str:
    """What a key's header says besides the name of its table."""
    stem = stem_of(link.join.main_key)
    return "" if is_same_word(stem, link.target.noun) else stem.removesuffix(link.target.noun).strip()


def parts_played(schema: Schema, source: Source, steps: list[Step]) -> dict[Step, str]:
    """Which list holds a sale's customers, staff and products, be they called guests or tracks."""
    if not (source.may_be_sales and schema.has_money(source)) or source.document.subject not in (
        "sale",
        "payment",
        "line",
    ):
        return {}
    priced_by = schema.priced_by(source.table)
    kinds = [
        step
        for step in steps[1:]
        if priced_by and step.noun.startswith(priced_by.noun) and not has_role(step.noun, "category")
    ]
    found = {}
    for part, others in (("customer", []), ("employee", []), ("product", kinds)):
        fitting = [step for step in steps[1:] if step.table.subject == part and not step.role] + others
        if best := min(fitting, key=lambda step: (not step.table.name_columns, step.noun != part), default=None):
            found[best] = part
    return found
