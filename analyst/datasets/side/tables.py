"""What a side table holds, as it was read and as it is stored."""

from typing import Literal

from pydantic import Field

from analyst.semantic.model import Part
from analyst.semantic.query import PeriodText

Kind = Literal["competitors", "targets"]
TITLES: dict[Kind, str] = {"competitors": "Competitors' prices", "targets": "Targets"}


class Entry(Part):
    member: str = ""  # as the file spells it; empty for a target of the whole business
    amount: float
    period: PeriodText | None = None
    competitor: str = ""


class SideTable(Part):
    version: Literal[1] = 1
    kind: Kind
    file: str
    member_header: str = ""
    amount_header: str
    currency: str | None = None
    entries: tuple[Entry, ...]
    notes: tuple[str, ...] = ()  # what was left out, with counts and reasons

    @property
    def key(self) -> str:
        """A table that is attached takes the place of the one with its key."""
        return self.kind


class Matched(Part):
    """A side table, with its members found in one data set."""

    table: SideTable
    metric: str  # the one that its amounts are set against
    dimension: str | None = None
    members: dict[str, str] = Field(default_factory=dict)  # the data set's spelling, by the file's
    unmatched: tuple[str, ...] = ()

    @property
    def entries(self) -> list[Entry]:
        """Those that matched, in the data set's spelling."""
        if self.dimension is None:
            return list(self.table.entries)
        found = (entry for entry in self.table.entries if entry.member in self.members)
        return [entry.model_copy(update={"member": self.members[entry.member]}) for entry in found]
