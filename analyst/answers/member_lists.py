"""The findings for members with no sales, and for accounts that are slipping."""

from collections import defaultdict
from collections.abc import Iterable

from analyst.analysis.coverage import stops_affecting
from analyst.analysis.figures import MAX_ROWS
from analyst.analysis.slipping import REGULAR_DAYS, SLIPPING_BELOW, Account, Slipping, has_salesperson
from analyst.answers.answer import Call, Finding, Suggestion
from analyst.answers.caveats import caveats, stop_note
from analyst.answers.figures.finding import MAX_LEADERS
from analyst.answers.reading import scope
from analyst.answers.tables import Chart, Column, Table
from analyst.datasets.dataset import Dataset
from analyst.engines.base import Result, Row
from analyst.language.compiler.filling import BUYERS
from analyst.language.phrases import dimension_label, period_text, when
from analyst.semantic.formatting import Formatter, capitalised, listing
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Period, day_label
from analyst.semantic.query import BLANK, Query

NAMED = 3
CHARTED = 15


def inactive_finding(query: Query, active_in: Period | None, result: Result, count: int, dataset: Dataset) -> Finding:
    model, name = dataset.model, query.metrics[0]
    noun, rows = dimension_label(query.splits[0], model, plural=True), model.facts[model.metrics[name].fact].label
    table = _inactive_table(query, active_in, result, model)
    setting = scope(query.filters, model) + when(query.period)
    earlier = f" with {rows}{when(active_in)}" if active_in else ""
    missing = f"{'none' if active_in else f'no {rows}'}{setting}"
    headline = f"{_counted(count, query, model)}{earlier} had {missing}."
    everyone = f"Every {dimension_label(query.splits[0], model)}{earlier} had {rows}{setting}."
    has_sold = all(last_day for *_, last_day in result.rows)
    universe = [] if active_in or not has_sold else [f"Only {noun} that appear in the {rows} at some time are counted."]
    return Finding(
        headline=headline if count else everyone,
        bullets=(_largest(table, name, model),) if count and has_sold else (),
        reading=f"{capitalised(noun)}{f'{earlier} and' if earlier else ' with'} {missing}",
        notes=(*caveats(query, dataset), *universe, *_shortened(table, count)),
        tables=(table, Table((Column("count", capitalised(noun), "count"),), [(count,)], "Overall")),
        charts=_chart(table, name, query) if has_sold else (),
        suggestions=_history(table.rows, query) if has_sold else (),
        call=Call("find_inactive", query.to_json()),
        leaders=_leaders(table.rows, query),
    )


def _inactive_table(query: Query, active_in: Period | None, result: Result, model: SemanticModel) -> Table:
    name = query.metrics[0]
    metric = model.metrics[name]
    columns = (
        *_key_columns(query, model),
        Column(name, capitalised(metric.label + when(active_in)), metric.unit, name, period=active_in),
        Column("last_day", "Last seen", "period"),
    )
    return Table(columns, [(*row[:-1], row[-1] and str(row[-1])) for row in result.rows])


def _largest(table: Table, name: str, model: SemanticModel) -> str:
    figures, label = Formatter(model.currency), table.column(name).label
    named = (f"{row[0]} ({figures.short(row[-2], model.metrics[name].unit)})" for row in table.rows[:NAMED])
    return f"The largest by {label[0].lower()}{label[1:]}: {listing(named)}."


def slipping_finding(query: Query, only: str | None, found: Slipping, dataset: Dataset) -> Finding:
    model = dataset.model
    table = _accounts_table(query, found, model)
    which = f"{capitalised(only or 'slipping and stopped')} {dimension_label(query.splits[0], model, plural=True)}"
    periods = f"{period_text(found.recent)} against {period_text(found.usual)}"
    headline, *bullets = _slipping_sentences(query, found, model)
    return Finding(
        headline=headline,
        bullets=tuple(bullets),
        reading=f"{which}{scope(query.filters, model)}, {periods}",
        notes=(*_method_notes(query, found, dataset), *_shortened(table, len(found.accounts))),
        tables=(table, _overall_table(query, found, model)),
        charts=_chart(table, "at_stake", query),
        suggestions=_history(table.rows, query),
        call=Call("find_slipping", query.to_json()),
        leaders=_leaders(table.rows, query),
    )


def _method_notes(query: Query, found: Slipping, dataset: Dataset) -> Iterable[str]:
    if stops := stops_affecting(query, dataset):
        cut = f"So that no account is blamed for that, orders after {day_label(found.recent.end)} are left out."
        yield f"{stop_note(stops, dataset)} {cut}"
    yield (
        f"A regular had ordered on at least {REGULAR_DAYS} days by {day_label(found.usual.end)}, and had not left "
        f"before {day_label(found.usual.start)}. It is slipping when its "
        f"{dataset.model.metrics[query.metrics[0]].label}{when(found.recent)} is under {SLIPPING_BELOW:.0%} of its "
        "usual rate, and has stopped when it placed no order then and is well overdue. What is at stake is the "
        "shortfall against that rate, with no allowance for seasons."
    )


def _slipping_sentences(query: Query, found: Slipping, model: SemanticModel) -> Iterable[str]:
    metric, accounts = model.metrics[query.metrics[0]], found.accounts
    regulars = f"{_counted(found.regulars, query, model, 'regular ')}{scope(query.filters, model)}"

    def short(value: float) -> str:
        return Formatter(model.currency).short(value, metric.unit)

    if not accounts:
        yield f"Of {regulars}, none has that pattern{when(found.recent)}."
        return
    stopped = sum(account.has_stopped for account in accounts)
    doing = "ordering" if query.splits[0] in BUYERS else "trading"
    counts = {f"stopped {doing}": stopped, "slipped": len(accounts) - stopped}
    states = (f"{count:,} {state}" for state, count in counts.items() if count)
    at_stake = short(_at_stake(accounts))
    yield f"Of {regulars}, {listing(states)}{when(found.recent)}, with {at_stake} of {metric.label} at stake."
    if back := sum(account.has_stopped and account.last_day > found.recent.end for account in accounts):
        yield f"{back:,} of those that stopped came back later."
    for account in accounts[:NAMED]:
        name = account.keys[0] + (f" ({account.salesperson})" if account.salesperson else "")
        last_order = f"last ordered on {day_label(account.last_day)}"
        now = last_order if account.has_stopped else f"is at {short(account.recent)}"
        yield f"{name} {now}; its usual rate is {short(account.usual)}."
    if owners := _by_salesperson(accounts):
        owner, theirs = owners[0]
        yield f"The salesperson with the most at stake is {owner}: {short(_at_stake(theirs))}."


def _by_salesperson(accounts: list[Account]) -> list[tuple[str, list[Account]]]:
    """The one with the most at stake first."""
    owned = defaultdict(list)
    for account in accounts:
        if account.salesperson:
            owned[account.salesperson].append(account)
    return sorted(owned.items(), key=lambda item: -_at_stake(item[1]))


def _at_stake(accounts: list[Account]) -> float:
    return sum(account.at_stake for account in accounts)


def _accounts_table(query: Query, found: Slipping, model: SemanticModel) -> Table:
    name = query.metrics[0]
    metric, is_owned = model.metrics[name], has_salesperson(query, model)
    columns = (
        *_key_columns(query, model),
        *([Column("salesperson", "Salesperson", dimension="salesperson")] if is_owned else []),
        Column("status", "Status"),
        Column("last_day", "Last order", "period"),
        Column("usual", f"Usual {metric.label}", metric.unit),
        Column(name, capitalised(metric.label + when(found.recent)), metric.unit, name, period=found.recent),
        Column("at_stake", "At stake", metric.unit),
    )
    rows = [
        (
            *account.keys,
            *([account.salesperson or BLANK] if is_owned else []),
            account.status.capitalize(),
            str(account.last_day),
            account.usual,
            account.recent,
            account.at_stake,
        )
        for account in found.accounts[: query.limit or MAX_ROWS]
    ]
    return Table(columns, rows)


def _overall_table(query: Query, found: Slipping, model: SemanticModel) -> Table:
    """In all, and then for each salesperson."""
    columns = (
        Column("accounts_of", "Accounts of"),
        Column("stopped", "Stopped", "count"),
        Column("slipping", "Slipping", "count"),
        Column("at_stake", "At stake", model.metrics[query.metrics[0]].unit),
        Column("regulars", "Regulars", "count"),
    )
    by_owner = [(owner, *_tally(accounts), None) for owner, accounts in _by_salesperson(found.accounts)]
    return Table(columns, [("All", *_tally(found.accounts), found.regulars), *by_owner], "Overall")


def _tally(accounts: list[Account]) -> Row:
    stopped = sum(account.has_stopped for account in accounts)
    return stopped, len(accounts) - stopped, _at_stake(accounts)


def _key_columns(query: Query, model: SemanticModel) -> list[Column]:
    return [Column(name, capitalised(dimension_label(name, model)), dimension=name) for name in query.splits]


def _counted(count: int, query: Query, model: SemanticModel, adjective: str = "") -> str:
    return f"{count:,} {adjective}{dimension_label(query.splits[0], model, plural=count != 1)}"


def _shortened(table: Table, count: int) -> list[str]:
    shown = len(table.rows)
    return [f"The table is shortened: it shows the first {shown:,} of {count:,} rows."] if shown < count else []


def _chart(table: Table, column: str, query: Query) -> tuple[Chart, ...]:
    largest = Table(table.columns, table.rows[:CHARTED])
    title = table.column(column).label + (f": the largest {CHARTED}" if len(table.rows) > CHARTED else "")
    return (Chart("bar", largest, query.splits[0], (column,), title),) if len(table.rows) > 1 else ()


def _history(rows: list[Row], query: Query) -> tuple[Suggestion, ...]:
    if not rows:
        return ()
    history = Query(metrics=query.metrics, grain="quarter")
    for name, member in zip(query.splits, rows[0], strict=False):
        history = history.narrowed(name, str(member))
    return (Suggestion(f"Show {rows[0][0]} by quarter", Call("query_metric", history.to_json())),)


def _leaders(rows: list[Row], query: Query) -> dict[str, tuple[str, ...]]:
    return {name: tuple(str(row[n]) for row in rows[:MAX_LEADERS]) for n, name in enumerate(query.splits)}
