"""What a side table holds, as it was read and as it is stored."""

from typing import Any, Literal

from pydantic import model_validator

from analyst.semantic.model import Name, Part
from analyst.semantic.query import PeriodText

Kind = Literal["competitors", "targets"]
TARGET = "target"  # the name of a plan that has no other


class Entry(Part):
    members: tuple[str, ...] = ()  # one for each of the table's member headers, as the file spells it
    amounts: tuple[float | None, ...]  # one for each of its amount headers
    period: PeriodText | None = None
    competitor: str = ""


class SideTable(Part):
    version: Literal[2] = 2
    kind: Kind
    plan: Name = TARGET  # what its targets are called where a header does not say, such as "budget"
    file: str
    member_headers: tuple[str, ...] = ()  # none, for targets of the whole business
    amount_headers: tuple[str, ...]
    currency: str | None = None
    entries: tuple[Entry, ...]
    notes: tuple[str, ...] = ()  # what was left out, with counts and reasons

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, content: Any) -> Any:
        """That had at most one column of members, and one of amounts."""
        if not isinstance(content, dict) or content.get("version") != 1:
            return content
        content = dict(content, version=2)
        header = content.pop("member_header", "")
        entries = [dict(entry) for entry in content.get("entries", ())]
        for entry in entries:
            member = entry.pop("member", "")
            entry.update(members=[member] if header else [], amounts=[entry.pop("amount", None)])
        headers = {"member_headers": [header] if header else [], "amount_headers": [content.pop("amount_header", None)]}
        return content | headers | {"entries": entries}

    @property
    def key(self) -> str:
        """A table that is attached takes the place of the one with its key."""
        return self.kind if self.plan == TARGET else self.plan

    @property
    def title(self) -> str:
        return "Competitors' prices" if self.kind == "competitors" else f"{self.plan.capitalize()}s"


class Split(Part):
    """A side table's column of members, found in one data set."""

    place: int  # among the member headers
    dimension: str
    members: dict[str, str]  # the data set's spelling, by the file's
    unmatched: tuple[str, ...] = ()  # names that the data lacks


class Matched(Part):
    """A side table, with its members found in one data set."""

    table: SideTable
    metrics: dict[int, str]  # what each column of amounts is set against, by its place among the amount headers
    splits: tuple[Split, ...] = ()
    notes: tuple[str, ...] = ()  # on the columns that are not used

    @property
    def entries(self) -> list[Entry]:
        """Those that matched, with one member for each split, in the data set's spelling."""
        found = []
        for entry in self.table.entries:
            members = tuple(split.members.get(entry.members[split.place]) for split in self.splits)
            if None not in members:
                found.append(entry.model_copy(update={"members": members}))
        return found
