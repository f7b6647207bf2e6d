"""Tiles from an answer: its calls, and which days each should cover when the report moves."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from analyst.analysis.comparisons import with_aligned_periods
from analyst.analysis.slipping import RECENT_MONTHS
from analyst.answers.answer import Answer, Call, Step
from analyst.answers.links import CHART_TOOL, chart_calls
from analyst.answers.parts import answer_parts
from analyst.datasets.binding import bind
from analyst.datasets.dataset import Dataset
from analyst.datasets.query_binding import bind_query
from analyst.errors import BadCall
from analyst.language import tree
from analyst.language.flat import nested
from analyst.language.measures import metrics_in
from analyst.language.parser import parse
from analyst.language.printer import text_of
from analyst.reports.moving import period_of, span_days
from analyst.reports.report import ALL_TO_DATE, OWN_PERIOD, QUERY_TOOL, Report, Tile, call_fields
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import Period, months_between
from analyst.semantic.query import Query

WHOLE_REPORTS = ("report", "profile")  # tools whose answer is a report already
_FLAT_QUERIES = ("query_metric", "compare_periods")
_LOOKING_AHEAD = ("forecast", "compare_targets")
_UNDATED = {"find_slipping": f"last {RECENT_MONTHS} months", "find_inactive": "", "compare_competitors": ""}
_YEAR_SO_FAR = re.compile(r"\b(f?ytd|year[ -]to[ -]date|this (fiscal )?year|so far)\b", re.IGNORECASE)
_QUARTER_SO_FAR = re.compile(r"\b(f?qtd|quarter[ -]to[ -]date|this quarter)\b", re.IGNORECASE)
_COUNTED = re.compile(r"\b(months|ttm|ltm)\b", re.IGNORECASE)


def can_pin(answer: Answer) -> bool:
    return answer.status in ("answered", "estimate") and bool(_parts(answer))


def pinned(report: Report, answer: Answer, dataset: Dataset, across: str = "") -> Report:
    """With a tile for each part of the answer. A report with no period takes that of its first dated tile.

    `across` is for an explored pivot: the key of its columns.
    """
    if not can_pin(answer):
        raise BadCall("Only an answer with figures can be pinned to a report.")
    for step in _parts(answer)[-1:] if across else _parts(answer):
        if step.tier == "open":
            tile = Tile.model_validate(call_fields(step.call) | {"inputs": _inputs(step, answer), "allowed": True})
        else:
            report, tile = _following(step.call, answer.question, report, dataset)
        chart = next((call.arguments for call in chart_calls(step, answer)), {})
        report = report.but(tiles=(*report.tiles, tile.but(chart=chart, across=across)))
    return report


def _parts(answer: Answer) -> list[Step]:
    parts = answer_parts(answer) or [step for step in answer.steps if step.queries and not step.error]
    return [step for step in parts if step.call.tool not in (CHART_TOOL, *WHOLE_REPORTS)]


def _inputs(step: Step, answer: Answer) -> dict[str, Call]:
    earlier = answer.steps[: answer.steps.index(step)] if step.call.tool == "run_python" else ()
    return {one.result_id: one.call for one in earlier if one.result_id and one.call.tool != CHART_TOOL}


def _following(call: Call, question: str, report: Report, dataset: Dataset) -> tuple[Report, Tile]:
    call, days, span = _unresolved(call, dataset)
    calendar, period = dataset.calendar(), period_of(report, dataset)
    if days and days.start > calendar.span.end:
        return report, Tile.model_validate(call_fields(_ahead(call, days, dataset)))
    if days and call.tool not in _LOOKING_AHEAD and days.start < calendar.span.end < days.end:
        days = Period(days.start, calendar.span.end)  # "in 2025" is the year so far
    # A whole year stands beside the report's period. Any other days end with it.
    if days and days not in (calendar.containing(days.end, "year"), calendar.containing(days.end, "fiscal_year")):
        is_own_unit = report.period and calendar.whole(days).grain == report.period.grain
        period = calendar.whole(days) if is_own_unit else Period.containing(min(days.end, calendar.span.end), "month")
        report = report if report.period else report.but(period=period)
    if days:
        spans = _spans(days, question)
        span = next((span for span in spans if _covers(span_days(span, period, dataset), days, dataset)), "")
    return report, Tile.model_validate(call_fields(call) | {"span": span, "as_of": period})


def _ahead(call: Call, days: Period, dataset: Dataset) -> Call:
    """A forecast starts where the data ends, so it moves with the data and not with the report."""
    spans = ("next month", "next quarter", "next year", "rest of the year", f"next {days.months or 1} months")
    words = next((span for span in spans if parse_period(span, dataset.calendar()) == days), None)
    return Call(call.tool, {**call.arguments, "period": words}) if words and "period" in call.arguments else call


def _unresolved(call: Call, dataset: Dataset) -> tuple[Call, Period | None, str]:
    """A call whose earlier period is named by its relation, its own period, and its span if it has none."""
    calendar, model = dataset.calendar(), dataset.model
    if call.tool in _FLAT_QUERIES:
        query = nested(bind(Query.model_validate(call.arguments), dataset), model, calendar)
    elif call.tool == QUERY_TOOL:
        query = parse(call.arguments["text"], calendar)
    else:
        arguments = dict(call.arguments)
        days = parse_period(arguments["period"], calendar) if arguments.get("period") else None
        if days and arguments.get("compare") not in (None, "previous", "year_earlier"):
            shift = _relative(parse_period(arguments["compare"], calendar), days, dataset)
            arguments["compare"] = shift if isinstance(shift, str) else shift.code
        return Call(call.tool, arguments), days, _UNDATED.get(call.tool, ALL_TO_DATE)
    bound = bind_query(query, dataset)
    days = query.period or with_aligned_periods(bound, dataset).period
    against = tuple(_relative(shift, days, dataset) if days else shift for shift in query.against)
    text = text_of(_with_relative_shifts(replace(query, period=days, against=against), query.against, against))
    is_dated = metrics_in(bound, model) and not any(getattr(node, "period", None) for node in query.walk())
    return Call(QUERY_TOOL, {"text": text}), days, ALL_TO_DATE if is_dated else ""


def _with_relative_shifts(node: Any, named: tuple[tree.Shift, ...], relative: tuple[tree.Shift, ...]) -> Any:
    """A ranking by change names the same earlier period as its query."""
    node = tree.rebuilt(node, lambda child: _with_relative_shifts(child, named, relative))
    if isinstance(node, tree.Function):
        same: dict[Any, tree.Shift] = dict(zip(named, relative, strict=True))
        return replace(node, arguments=tuple(same.get(value, value) for value in node.arguments))
    return node


def _relative(shift: tree.Shift, days: Period, dataset: Dataset) -> tree.Shift:
    if isinstance(shift, Period):
        calendar = dataset.calendar()
        relations: tuple[tree.Shift, ...] = ("year_earlier", "previous")
        for relation in relations:
            earlier = calendar.earlier(days, str(relation))
            if shift in (earlier, calendar.same_days(days, days, earlier)):
                return relation
    return shift


def _spans(days: Period, question: str) -> Iterator[str]:
    """The likeliest first. January to March is a year to date, a quarter and three months, so the question decides."""
    years = ("year to date", "fytd")
    quarters = ("quarter to date", "fqtd")
    months = f"last {months_between(days.start, days.end) + 1} months"
    yield from years if _YEAR_SO_FAR.search(question) else ()
    yield from quarters if _QUARTER_SO_FAR.search(question) else ()
    yield from [f"since {days.start}"] if "since" in question.lower() else ()
    yield from [months] if _COUNTED.search(question) else ()
    yield from (OWN_PERIOD, "last year", "last fiscal year", "last week", *quarters, *years, ALL_TO_DATE, months)
    yield from [f"last {days.days // 7} weeks"] if days.days >= 7 else ()
    yield f"last {days.days} days"


def _covers(spanned: Period, days: Period, dataset: Dataset) -> bool:
    """Days that the data lacks make no difference."""
    span = dataset.calendar().span
    is_inside = days.end <= Period.containing(span.end, "month").end
    return spanned == days or (is_inside and spanned.overlap(span) == (days.overlap(span) or days))
