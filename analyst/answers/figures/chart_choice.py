"""Pick the chart that fits a query's table."""

from dataclasses import replace

from analyst.answers.figures.narration import Narrator
from analyst.answers.reading import reading_of
from analyst.answers.tables import Chart, Column, Table
from analyst.language.measures import DATE
from analyst.language.shapes import PLACINGS, Shape
from analyst.language.tree import Function, Scoped, Top
from analyst.semantic.formatting import capitalised
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import Period, bucket_code

MAX_CHARTS = 3
MAX_PARTS = 8
MIN_LINE_POINTS = 5  # fewer periods read better as bars
_ACCUMULATES = ("running", "ytd", "qtd", "mtd", "fytd", "fqtd")


def fitting_charts(say: Narrator, table: Table) -> tuple[Chart, ...]:
    """One chart for each figure, since two units on one axis mislead. None for a single figure."""
    if not say.keys:
        return _single_row_charts(say)
    keys = [key for key in say.keys if key in say.splits or key == PERIOD]  # a coarser grain adds nothing to see
    if len(table.rows) < 2 or len(keys) > 2:
        return ()
    lead = say.subject_of(say.lead)
    drawn = {say.lead, *_companions(say, say.lead), *([say.shape.names[lead.measure]] if lead else [])}
    others = [name for name in say.asked if name not in drawn and say.function(name) not in ("share", *PLACINGS)]
    others = [name for name in others if not any(name in _companions(say, other) for other in others if other != name)]
    columns = [name for name in (say.lead, *others) if say.unit(name) != DATE and any(table.values(name))]
    return tuple(_chart(say, table, name, keys) for name in columns[:MAX_CHARTS])


def _chart(say: Narrator, table: Table, column: str, keys: list[str]) -> Chart:
    (x, series), title = _axes(say, keys), _title(say, column)
    curve = next((name for name in say.asked if say.function(name) == "pareto"), None)
    if set(keys) == {"cohort", "age"}:
        return Chart("heatmap", table, "cohort", (column,), title, "age")
    if curve and column == say.lead and not (series or say.limit):
        return Chart("pareto", table, x, (curve,), _title(say, curve))
    chart = Chart("bar", table, x, _drawn_columns(say, column, series), title, series)
    share = say.share_beside(column)
    if x == "band" and not (series or say.ranking) and len(chart.y) == 1:
        return replace(chart, kind="histogram")
    if x == PERIOD and not (say.is_selection or share) and len(set(table.values(x))) >= MIN_LINE_POINTS:
        chart = replace(chart, kind="line")
    elif share and _are_parts(say, table, column):
        chart = _as_parts(chart, [say.key_called(name) for name in say.arguments(share)[1]])
    if say.grain and chart.x == PERIOD:
        return replace(chart, incomplete=tuple(bucket_code(bucket.start, say.grain) for bucket in say.incomplete))
    return chart


def _title(say: Narrator, column: str) -> str:
    subject, then = say.subject_of(column), say.query.then
    if say.limit == 1 and len(say.records) > 1 and isinstance(then[-1], Top) and not say.within:
        then = (*then[:-1], replace(then[-1], limit=len(say.records)))
    measure = subject.measure if subject and say.query.against else say.measure(column)
    return reading_of(Shape(replace(say.query, columns=(measure,), then=then), say.model), say.dataset)


def _axes(say: Narrator, keys: list[str]) -> tuple[str, str | None]:
    """The key along the axis, and any that makes the series. Time leads, unless it is ranked."""
    if say.grain and not say.limit:
        x, *rest = sorted(keys, key=lambda key: key != PERIOD)
    else:
        x, *rest = sorted(keys, key=lambda key: key in say.within)
    return x, rest[0] if rest else None


def _companions(say: Narrator, column: str) -> list[str]:
    """The columns that are the same figure, seen along time."""
    along = (name for name in say.shape.columns if say.function(name) in (*_ACCUMULATES, "moving"))
    return [name for name in along if say.arguments(name)[0] == say.measure(column)]


def _drawn_columns(say: Narrator, column: str, series: str | None) -> tuple[str, ...]:
    companions = _companions(say, column)
    if accumulated := [name for name in companions if say.function(name) in _ACCUMULATES]:
        return (accumulated[0],)
    subject = say.subject_of(column)
    earlier = say.sides(subject)[:1] if subject and say.measure(column) == subject.measure else ()
    return (column,) if series else (*earlier, column, *companions)


def _as_parts(chart: Chart, within: list[str]) -> Chart:
    """One whole, or one for each group that the shares are taken within. Anything else stays as bars."""
    if chart.series is None:
        return replace(chart, kind="parts") if len(chart.table.rows) <= MAX_PARTS else chart
    if within == [chart.series]:
        return replace(chart, kind="parts", x=chart.series, series=chart.x)
    return replace(chart, kind="parts") if within == [chart.x] else chart


def _are_parts(say: Narrator, table: Table, column: str) -> bool:
    is_whole = not say.is_selection and not say.figures.result.truncated and "group" not in say.keys
    return is_whole and say.shape.adds_up(say.measure(column)) and all((v or 0) >= 0 for v in table.values(column))


def _single_row_charts(say: Narrator) -> tuple[Chart, ...]:
    subject, record = say.shape.subjects[0], say.records[0]
    name, title = say.shape.names[subject.measure], _title(say, say.lead)
    if isinstance(subject.shift, Period) and say.query.period:
        sides = zip((subject.shift, say.query.period), say.sides(subject), strict=True)
        rows = [(capitalised(period.label), record[side]) for period, side in sides]
        return (Chart("bar", Table((Column("when", "Period"), _figure(say, name)), rows), "when", (name,), title),)
    match subject.measure:
        case Function("share_of", (whole, where)) if say.shape.adds_up(whole) and 0 < (record[name] or 0) < 100:
            total, part = say.shape.names[whole], record[say.shape.names[Scoped(whole, where)]]
            rows = [(capitalised(say.wording.subject(where)), part), ("The rest", record[total] - part)]
            return (
                Chart("parts", Table((Column("part", "Part"), _figure(say, total)), rows), "part", (total,), title),
            )
    return ()


def _figure(say: Narrator, column: str) -> Column:
    return Column(
        column, capitalised(say.label(column)), say.unit(column), column if column in say.model.metrics else None
    )
