"""An answer as a recording stores it. Every part is checked when it is read, since a file may come from anyone."""

from dataclasses import replace
from datetime import date
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, JsonValue, model_validator

from analyst.answers.answer import Answer, Call, Kpi, Source, Step, Tier, Usage
from analyst.answers.charts.vega import chart_spec
from analyst.answers.tables import Chart, Table
from analyst.answers.terminal import as_text
from analyst.datasets.reader import Ran
from analyst.errors import BadCall, Status
from analyst.llm import scripted

Name = Annotated[str, Field(max_length=200)]


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", from_attributes=True, allow_inf_nan=False)


class StoredCall(Stored):
    tool: Name
    arguments: dict[str, JsonValue]


class StoredStep(Stored):
    call: StoredCall
    summary: str
    tier: Tier | None
    queries: tuple[Ran, ...] = Field(max_length=500)
    failure: str = ""
    seconds: float
    tokens: int

    def restored(self) -> Step:
        queries = tuple(ran if ran.language == "python" else replace(ran, language="sql") for ran in self.queries)
        parts: dict[str, Any] = {name: getattr(self, name) for name in ("summary", "tier", "seconds", "tokens")}
        error = BadCall(self.failure) if self.failure else None
        return Step(call=Call(self.call.tool, self.call.arguments), queries=queries, error=error, **parts)


class StoredAnswer(Stored):
    question: str
    status: Status
    headline: str
    bullets: tuple[str, ...]
    reading: str
    notes: tuple[str, ...]
    tables: tuple[Table, ...] = Field(max_length=100)
    charts: tuple[Chart, ...] = Field(max_length=20)
    kpis: tuple[Kpi, ...] = Field(max_length=100)
    steps: tuple[StoredStep, ...] = Field(max_length=100)
    usage: Usage
    currency: str | None = Field(pattern="^[A-Za-z]{3}$")
    by_model: bool
    sources: tuple[Source, ...]

    @classmethod
    def of(cls, answer: Answer) -> Self:
        failures = (step.error.message if step.error else "" for step in answer.steps)
        steps = [{**vars(step), "failure": failure} for step, failure in zip(answer.steps, failures, strict=True)]
        return cls.model_validate({**vars(answer), "steps": steps}, extra="ignore")

    def restored(self) -> Answer:
        steps = tuple(step.restored() for step in self.steps)
        return Answer(**{**dict(self), "steps": steps, "by_model": self.by_model and is_real_model(self.usage)})

    @model_validator(mode="after")
    def _can_be_shown(self) -> Self:
        """Lay it out once now, so that a damaged file is refused whole and never fails before an audience."""
        try:
            for table in (*self.tables, *(chart.table for chart in self.charts)):
                _check_cells(table)
            as_text(self.restored())
            for chart in self.charts:
                chart_spec(chart, self.currency)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            raise ValueError("a table or chart does not fit its columns") from None
        return self


def _check_cells(table: Table) -> None:
    if not table.columns:
        raise ValueError
    for number, row in enumerate(table.rows_with_total):
        for column, cell in zip(table.columns, row, strict=True):
            is_figure = table.unit(column, number) not in ("text", "period")
            if isinstance(cell, int | float):
                float(cell)  # JSON's whole numbers have no limit
            elif not isinstance(cell, str | None) and (is_figure or not isinstance(cell, date)):
                raise TypeError


def is_real_model(usage: Usage) -> bool:
    return usage.planner == "llm" and usage.rounds > 0 and usage.model not in (None, "", scripted.NAME)
