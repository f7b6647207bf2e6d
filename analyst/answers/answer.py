"""An answer, and the log that it is built from. All text here is plain text, never Markdown or HTML."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Literal

from analyst.answers.tables import Chart, Table
from analyst.datasets.dataset import PLANTED_LABEL
from analyst.datasets.reader import Ran
from analyst.errors import AnalystError, Status
from analyst.semantic.formatting import CellUnit

ESTIMATE_LABEL = "ESTIMATE, not a fact"
MAX_BULLETS = 4
Tier = Literal["governed", "open"]


@dataclass(frozen=True)
class Call:
    tool: str
    arguments: Mapping[str, Any] = field(default_factory=dict)  # JSON values


@dataclass(frozen=True)
class Suggestion:
    """A next question. With a call, a click runs exactly that; without one, it asks the text."""

    text: str
    call: Call | None = None


@dataclass(frozen=True)
class Kpi:
    label: str
    value: float | None
    unit: CellUnit
    before: float | None = None
    good: Literal["up", "down", "neither"] = "neither"


@dataclass(frozen=True, kw_only=True)
class Finding:
    """What one tool call found, in words written by code."""

    status: Status = "answered"
    headline: str  # one sentence
    bullets: tuple[str, ...] = ()  # at most MAX_BULLETS
    reading: str = ""
    notes: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()
    charts: tuple[Chart, ...] = ()
    kpis: tuple[Kpi, ...] = ()
    suggestions: tuple[Suggestion, ...] = ()
    call: Call | None = None  # the call as it was resolved, for follow-ups, links and drilling
    basis: Call | None = None  # what a follow-up builds on instead, where the call drew a whole report
    leaders: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by dimension: what "it" or "them" means

    @property
    def text(self) -> str:
        return "\n".join([self.headline, *(f"- {bullet}" for bullet in self.bullets)])

    @property
    def warning(self) -> str:
        """What every file or picture of its figures must say, because those travel without its words."""
        labels = {ESTIMATE_LABEL: self.status == "estimate", PLANTED_LABEL: PLANTED_LABEL in self.notes}
        return ". ".join(label for label, applies in labels.items() if applies)

    @staticmethod
    def of_error(error: AnalystError) -> "Finding":
        return Finding(status=error.status, headline=error.message, bullets=(error.hint,) if error.hint else ())


@dataclass(frozen=True, kw_only=True)
class Step:
    """One record of the log: a tool call or, with no tier, a round with a model or a guardrail stepping in."""

    call: Call
    summary: str  # what it did, in plain English
    tier: Tier | None = None
    finding: Finding | None = None
    result_id: str = ""  # names its main table for make_chart and run_python
    queries: tuple[Ran, ...] = ()
    error: AnalystError | None = None
    seconds: float = 0.0
    tokens: int = 0


@dataclass(frozen=True)
class Usage:
    planner: str  # builtin, llm or replay; "none" for a direct call
    model: str | None = None
    tokens: int = 0
    rounds: int = 0
    seconds: float = 0.0


@dataclass(frozen=True)
class Source:
    """Where a figure in a model's words came from."""

    figure: str  # as it was written, such as "$9.1M"
    origin: str  # such as "revenue for Southwest, 2024"


@dataclass(frozen=True, kw_only=True)
class Answer(Finding):
    question: str = ""
    steps: tuple[Step, ...] = ()
    usage: Usage = Usage("none")
    currency: str | None = None
    findings: tuple[Step, ...] = ()  # an investigation's, most important first, each with its own queries
    # Only in older recordings, where a model wrote the words and their figures were traced.
    by_model: bool = False
    sources: tuple[Source, ...] = ()

    @staticmethod
    def of(finding: Finding, **details: Any) -> "Answer":
        return Answer(**{part.name: getattr(finding, part.name) for part in fields(Finding)}, **details)

    @property
    def tier(self) -> Tier | None:
        """Whether its figures came from governed metrics alone, or from free SQL or code."""
        tiers = {step.tier for step in self.steps if step.queries and not step.error}
        return "open" if "open" in tiers else "governed" if "governed" in tiers else None

    def to_dict(self) -> dict[str, Any]:
        offered = () if self.status in ("answered", "estimate") else self.suggestions
        return {
            "status": self.status,
            "text": self.text,
            "reading": self.reading,
            "notes": list(self.notes),
            "tables": [table.to_dict() for table in self.tables],
            "queries": [{"tool": step.call.tool, "text": ran.text} for step in self.steps for ran in step.queries],
            "options": [{"text": one.text, **asdict(one.call)} for one in offered if one.call],
            "usage": asdict(self.usage),
        }
