"""Will we hit the target? The forecast for a plan's period, set against the plan."""

from dataclasses import replace
from datetime import date

from analyst.analysis.targets import Comparison, Stretch, are_alike, spanning
from analyst.answers.answer import ESTIMATE_LABEL, Finding
from analyst.answers.forecasts import forecast_finding
from analyst.answers.tables import Column, Table
from analyst.answers.targets import NAMED, Wording, targets_finding
from analyst.engines.base import Row
from analyst.errors import NotInData, Refused
from analyst.language.phrases import period_text, when
from analyst.semantic.formatting import capitalised, listing
from analyst.semantic.periods import DAY, Period
from analyst.semantic.query import Filter, as_member

LIKELY, UNLIKELY = "likely to be met", "unlikely to be met"


def outlook_finding(comparison: Comparison) -> Finding:
    """With no period named, it is about the targets of the year that is under way."""
    say, query, dataset = Wording(comparison), comparison.query, comparison.reader.dataset
    stretches = _stretches(comparison)
    period, calendar = spanning(stretches), dataset.calendar(comparison.actual_fact)
    if period.end <= calendar.span.end:
        known = targets_finding(Comparison(comparison.target, query.but(period=period), comparison.reader))
        note = f"{capitalised(period.label)} is in the data, so these are actual figures."
        return replace(known, notes=(note, *known.notes))
    if not are_alike(stretches) or len(query.splits) > 1:
        raise Refused(
            f"An outlook needs the same members to have {say.plan}s throughout, and takes one split at most.",
            "Ask about one member, or a shorter period.",
        )
    uncounted = comparison.uncounted(stretches, date.max)
    # Members with no target are left out of the history too, unless that changes nothing.
    members = [
        Filter(name, names) for name, names in stretches[0].members if {*dataset.members(name)} - {*names} or uncounted
    ]
    wanted = query.bare(
        metrics=(comparison.actual,), splits=query.splits, period=period, filters=(*query.filters, *members)
    )
    forecast = forecast_finding(wanted, period, comparison.reader)
    [(_, target, *_)] = comparison.figures(stretches, date.max)
    estimated = next(table for table in forecast.tables if table.columns[0].dimension is None)
    whole = _against(estimated, estimated.rows_with_total[-1], target, say)
    table = Table(_columns(say), [whole], estimated.title)
    bullets = [bullet for bullet in forecast.bullets if not bullet.startswith("By ")]
    if forecast.tables[0].columns[0].dimension:
        table = _by_member(forecast.tables[0], whole, stretches, say)
        at_risk = [row[0] for row in table.rows if say.is_worse(row[-2])]
        more = [f"{len(at_risk) - NAMED:,} more"] if len(at_risk) > NAMED else []
        bullets.insert(0, f"On these estimates, it would be missed by {listing([*at_risk[:NAMED], *more]) or 'none'}.")
    _, value, low, high, _, gap, verdict = whole
    subject = say.subject(is_partial=bool(members))
    odds = f"the {say.plan} of {say.short(target)} is {verdict}"
    figures = f"{say.short(value)} ({say.distance(gap)}), with a likely range of {say.short(low)} to {say.short(high)}"
    return replace(
        forecast,
        headline=f"{ESTIMATE_LABEL}: {odds}, as {subject}{when(period)} would be about {figures}.",
        bullets=tuple(bullets),
        reading=f"Forecast of {subject} against {say.plan}, {period_text(period)}",
        notes=tuple(dict.fromkeys((*forecast.notes, *say.notes(period, uncounted)))),
        tables=(table, *forecast.tables),
        call=say.call(show="outlook"),
    )


def _stretches(comparison: Comparison) -> list[Stretch]:
    calendar, asked = comparison.reader.dataset.calendar(comparison.actual_fact), comparison.query.period
    planned = spanning(comparison.stretches)
    day = min(max(calendar.span.end + DAY, planned.start), planned.end)
    window = (
        calendar.whole(asked) if asked else Period.containing(day, "fiscal_year", comparison.model.fiscal_year_start)
    )
    if found := [stretch for stretch in comparison.stretches if stretch.period.overlap(window)]:
        return found
    plan = comparison.model.metrics[comparison.target].plan
    raise NotInData(f"a {plan} for {window.label}", f"The {plan}s cover {planned.label}.")


def _against(table: Table, row: Row, target: float, say: Wording) -> Row:
    """A row of a forecast's table, under `_columns`."""
    actual, value, low, high = (row[table.names.index(name)] for name in ("actual", "estimate", "low", "high"))
    misses = [say.is_worse(figure - target) for figure in (low, value, high)]
    near = f"too close to call, and more likely {'missed than met' if misses[1] else 'met than missed'}"
    return (
        actual,
        value,
        low,
        high,
        target,
        value - target,
        UNLIKELY if all(misses) else near if any(misses) else LIKELY,
    )


def _by_member(estimated: Table, whole: Row, stretches: list[Stretch], say: Wording) -> Table:
    [split] = say.query.splits
    targets = {as_member(row[0]): row[2] for row in say.comparison.figures(stretches, date.max, [split])}
    rows = [(row[0], *_against(estimated, row, targets[row[0]], say)) for row in estimated.rows if row[0] in targets]
    return Table((say.key_column(split), *_columns(say)), rows, estimated.title, ("Total", *whole))


def _columns(say: Wording) -> tuple[Column, ...]:
    labels = {"actual": "Actual so far", "estimate": "Estimate", "low": "Low", "high": "High"}
    return (
        *(Column(name, label, say.metric.unit, say.comparison.actual) for name, label in labels.items()),
        Column("target", capitalised(say.plan), say.metric.unit),
        Column("gap", f"Estimated {say.gap_label.lower()}", say.gap_unit, is_change=True),
        Column("outlook", "Outlook"),
    )
