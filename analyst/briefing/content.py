"""A finished briefing. All its text is plain text: each format escapes it."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from analyst.answers.answer import Finding, Step, Suggestion, Usage
from analyst.answers.links import call_params
from analyst.answers.tables import Chart
from analyst.briefing import formats
from analyst.briefing.figures.edition import Edition
from analyst.briefing.figures.kpis import KpiRow, Kpis
from analyst.datasets.saving import save_as
from analyst.errors import Status
from analyst.semantic.periods import Period

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Site:
    """Where the links lead."""

    url: str  # of the app
    data: str  # what the app calls the data set


@dataclass(frozen=True, kw_only=True)
class Briefing:
    edition: Edition
    headline: str
    kpis: Kpis
    asides: tuple[str, ...]  # under the KPIs
    changes: tuple[str, ...]
    chart: Chart | None
    watch: tuple[str, ...]
    follow_ups: tuple[Suggestion, ...]
    caveats: tuple[str, ...]
    grounds: tuple[Finding, ...]  # each statement as code wrote it, with the tables that hold its figures
    steps: tuple[Step, ...]  # one a section, with its queries
    site: Site
    long_names: tuple[str, ...]  # members that a page must shorten, longest first
    usage: Usage
    by_model: bool = False  # a model chose which line leads

    @property
    def status(self) -> Status:
        return "answered" if self.edition.is_covered else "not_in_data"

    def link(self, follow_up: Suggestion) -> str:
        params = {"data": [self.site.data], **call_params([follow_up.call] if follow_up.call else [])}
        return f"{self.site.url.rstrip('/')}/Ask?{urlencode(params, doseq=True)}"

    def render(self, ending: str) -> bytes:
        """As "pdf", "html", "md" or "json"."""
        return formats.format_for(ending).write(self)

    def save(self, path: str | Path) -> None:
        """In the format that the file's ending names."""
        save_as(Path(path), self.render(Path(path).suffix))

    def to_dict(self) -> dict[str, Any]:
        edition = self.edition
        tables = {id(table): table for line in self.grounds for table in line.tables}
        return {
            "version": FORMAT_VERSION,
            "status": self.status,
            "data": edition.model.name,
            "currency": edition.model.currency,
            "grain": edition.grain,
            "period": _days(edition.whole),
            "covered": _days(edition.period) if edition.is_covered else None,
            "filters": edition.query().to_json().get("filters", {}),
            "headline": self.headline,
            "kpis": [_kpi(row) for row in self.kpis.rows],
            "kpi_notes": list(self.asides),
            "changes": list(self.changes),
            "chart": self.chart and {"kind": self.chart.kind, "title": self.chart.title, **self.chart.table.to_dict()},
            "watch_list": list(self.watch),
            "follow_ups": [{"text": item.text, "url": self.link(item)} for item in self.follow_ups],
            "caveats": list(self.caveats),
            "tables": [{"title": table.title, **table.to_dict()} for table in tables.values()],
            "queries": [{"tool": step.call.tool, "text": ran.text} for step in self.steps for ran in step.queries],
            "usage": asdict(self.usage),
            "by_model": self.by_model,
        }


def _days(period: Period) -> dict[str, str]:
    return {"start": period.start.isoformat(), "end": period.end.isoformat()}


def _kpi(row: KpiRow) -> dict[str, Any]:
    against = {
        kind: {
            "periods": [_days(period) for period in comparison.periods],
            "value": comparison.base,
            "change": comparison.change,
            "change_unit": comparison.unit,
            "like_for_like": comparison.is_like_for_like,
            "tone": row.tone(kind),
        }
        for kind, comparison in row.against.items()
    }
    trend = [{**_days(period), "value": value} for period, value in row.trend]
    about = {"metric": row.name, "label": row.metric.label, "unit": row.metric.unit, "good": row.metric.good}
    return {**about, "value": row.value, "against": against, "trend": trend}
