"""The answer that a model's results and claims make. The model says which and in what order; code says the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from analyst.answers.answer import MAX_BULLETS, Finding, Step
from analyst.answers.free.claims import Claim, sentence_for
from analyst.datasets.dataset import Dataset
from analyst.errors import BadCall, describe_invalid
from analyst.planners.agent.spelling import ANALYSES
from analyst.semantic.period_text import parse_period
from analyst.semantic.query import as_list

MOST_FINDINGS = MAX_BULLETS + 1


@dataclass(frozen=True)
class Result:
    """A call that worked, in words written by code."""

    step: Step
    finding: Finding
    sums: frozenset[str] = frozenset()  # the columns that add up
    scope: str = ""  # for free SQL: the rows that it counted
    aliases: tuple[str, ...] = ()  # the model's own names for its columns

    @property
    def summary(self) -> str:
        """A scan gives its first alert in its second sentence, and an explanation its cause."""
        finding, tool = self.finding, self.step.call.tool
        if tool == "detect_anomalies" and finding.bullets and finding.tables[0].rows:
            return finding.bullets[0]
        return " ".join([finding.headline, *finding.bullets[: tool == "explain_change"]])


def scoped(sentence: str, scope: str) -> str:
    return f"{sentence.removesuffix('.')} ({scope})." if scope else sentence


def claimed(arguments: Mapping[str, Any], results: Mapping[str, Result], dataset: Dataset) -> list[Result]:
    """The results that an `answer` call names, in its order, each worded by its claims. Raises BadCall."""
    given = [{"result": item} if isinstance(item, str) else item for item in as_list(arguments.get("claims") or [{}])]
    sentences: dict[str, list[str]] = {}
    for claim in map(_read_claim, given[:MOST_FINDINGS]):
        name = claim.result or [*results][-1]
        if name not in results:
            raise BadCall(f"There is no result called {name!r}.", f"There are {', '.join(results)}.")
        sentences.setdefault(name, []).append(_sentence(claim, results[name], dataset))
    return [_worded(results[name], list(dict.fromkeys(said))) for name, said in sentences.items()]


def together(results: Sequence[Result]) -> Finding:
    """One answer of several results, the most important first. Each has its first chart, and all its tables."""
    first, *others = results
    if not others:
        return first.finding
    findings = [result.finding for result in results]
    mains = [table for found in findings for table in found.tables[:1]]
    return replace(
        first.finding,
        headline=first.summary,
        bullets=tuple(result.summary for result in others),
        reading=". Then: ".join(dict.fromkeys(found.reading for found in findings if found.reading)),
        notes=tuple(dict.fromkeys(note for found in findings for note in found.notes)),
        tables=(*mains, *(table for found in findings for table in found.tables[1:])),
        charts=tuple(chart for found in findings for chart in found.charts[:1]),
        kpis=(),
    )


def _read_claim(item: Any) -> Claim:
    try:
        return Claim.model_validate(
            {k: v for k, v in item.items() if v not in (None, "")} if isinstance(item, dict) else item
        )
    except ValidationError as error:
        raise BadCall(f"A claim cannot be read: {describe_invalid(error)}.") from None


def _sentence(claim: Claim, result: Result, dataset: Dataset) -> str:
    finding = result.finding
    # The table of an analysis mixes figures of several kinds.
    if claim.kind == "summary" or result.step.call.tool in ANALYSES or not finding.tables:
        return finding.headline
    table = finding.tables[0]
    if claim.column in result.aliases:
        claim = claim.but(column=table.names[result.aliases.index(claim.column)])
    incomplete = {x for chart in finding.charts for x in chart.incomplete} | _unfinished(result, dataset)
    sentence = sentence_for(claim, table, dataset.model.currency, result.sums, incomplete)
    return scoped(sentence, result.scope) if result.step.tier == "open" else f"{finding.reading}. {sentence}"


def _unfinished(result: Result, dataset: Dataset) -> set[Any]:
    """The periods of a free result that the data covers only in part."""
    table, calendar = result.finding.tables[0], dataset.calendar()
    found: set[Any] = set()
    for column in table.columns if result.step.tier == "open" else ():
        for cell in set(table.values(column.name)) - {None} if column.unit == "period" else ():
            try:
                period = parse_period(str(cell), calendar)
            except ValueError:
                continue
            if period.overlap(calendar.span) and not calendar.is_finished(period):
                found.add(cell)
    return found


def _worded(result: Result, sentences: list[str]) -> Result:
    if sentences == [result.finding.headline]:
        return result
    headline, *bullets = sentences
    return replace(result, finding=replace(result.finding, headline=headline, bullets=tuple(bullets)))
