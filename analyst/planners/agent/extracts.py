"""What a model is told about a tool's result: a bounded extract, which says when it is cut."""

import json
from collections.abc import Iterable
from typing import Any

from analyst.answers.answer import Finding, Step
from analyst.datasets.free_sql import readable_tables
from analyst.errors import AnalystError
from analyst.planners.agent.asked import Asked, stems
from analyst.planners.agent.prompt import compact, quote

RESULT_LENGTH = 1_100
SCAN_LENGTH = 1_900
SCHEMA_LENGTH = 1_700
COLUMNS_LENGTH = 700
NAMES_LENGTH = 500
MAX_COLUMNS = 12


def extract(step: Step, asked: Asked) -> str:
    if step.error or not step.finding:
        return complaint(step.error)
    if step.call.tool == "get_schema":
        wanted = step.call.arguments.get("tables") or []
        return _schema(asked, [wanted] if isinstance(wanted, str) else wanted)
    return _result(step, step.finding)


def complaint(error: AnalystError | None) -> str:
    return f"Error: {compact(quote(str(error), 500))}"


def _result(step: Step, finding: Finding) -> str:
    is_scan = step.call.tool == "detect_anomalies"  # its rows hold all that its words do, and more alerts
    lines = [f"Note: {compact(quote(note, 160))}" for note in finding.notes[is_scan:][:2]]
    if step.call.tool != "run_sql":
        lines.append(f"Says: {compact(quote(finding.headline if is_scan else finding.text, 500))}")
    if not finding.tables or step.call.tool == "make_chart":
        return "\n".join(lines)
    table = finding.tables[0]
    lines.append(compact([quote(name, 40) for name in table.names[:MAX_COLUMNS]]))
    room = (SCAN_LENGTH if is_scan else RESULT_LENGTH) - _length(lines)
    rows = _fitting((compact([*map(_cell, row[:MAX_COLUMNS])]) for row in table.rows), room)
    size = table.title if table.is_cut else f"{len(table.rows)} rows"
    cut = f", CUT: you see only the first {len(rows)}" if len(rows) < len(table.rows) else ""
    narrowed = f", only {MAX_COLUMNS} of {len(table.columns)} columns" if len(table.columns) > MAX_COLUMNS else ""
    return "\n".join([f"{step.result_id} (data): {size}{cut}{narrowed}", *lines, *rows])


def _schema(asked: Asked, wanted: Iterable[str]) -> str:
    """The columns of the tables that were asked for, or else of those that the question seems to need."""
    dataset, model = asked.dataset, asked.dataset.model
    tables = readable_tables(dataset)
    chosen = {name.casefold() for name in wanted}
    names = [name for name in tables if name.casefold() in chosen] or _likely_tables(asked, list(tables))
    about = {fact.table: f"{fact.label}, prefer this" for fact in model.facts.values()}
    about |= {name: raw.description for name, raw in model.raw_tables.items()}
    length = SCHEMA_LENGTH - 300 if chosen else COLUMNS_LENGTH
    described = (f"{name}({_columns(asked, tables[name], length)}) {quote(about.get(name, ''), 100)}" for name in names)
    formulas = [f"{name}={model.definition(name)}" for name in asked.named("metric")[:3]]
    lines = [f"Dialect: {dataset.engine.dialect}. {quote('; '.join(formulas), 200)}"]
    lines[0] += quote(f" Not in the data: {', '.join(model.lacks)}.", 200) if model.lacks and not chosen else ""
    lines += _fitting((line.strip() for line in described), SCHEMA_LENGTH if chosen else SCHEMA_LENGTH - NAMES_LENGTH)
    others = [name for name in tables if name not in names[: len(lines) - 1]]
    if others and not chosen:
        lines.append(quote(f"CUT; get_schema(tables) for: {' '.join(others)}", NAMES_LENGTH))
    return "\n".join(lines)


def _likely_tables(asked: Asked, tables: list[str]) -> list[str]:
    model, words = asked.dataset.model, stems(asked.text)
    facts = [model.metrics[name].fact for name in asked.named("metric")] + asked.named("fact")
    facts += [model.dimensions[name].facts[0] for name in asked.named("dimension") if name in model.dimensions]
    subjects = [table for table in tables if any(table in str(subject) for subject in asked.named("subject"))]
    linked = [table for table in tables if any(table.endswith(subject) for subject in subjects)]
    named = sorted((table for table in tables if len(stems(table) & words) > 1), key=len)
    first = [model.facts[fact].table for fact in facts or [model.main_fact]]
    return [table for table in dict.fromkeys([*first[:1], *subjects, *linked, *first, *named]) if table in tables]


def _columns(asked: Asked, columns: Iterable[str], length: int) -> str:
    """In a wide table, the columns that the question names come first."""
    written = [name if name.isidentifier() else compact(quote(name)) for name in columns]
    if _length(written) > length:
        written.sort(key=lambda name: not stems(name) & stems(asked.text))
    kept = _fitting(written, length)
    return ",".join([*kept, *([f"... {len(written) - len(kept)} more"] if len(kept) < len(written) else [])])


def _cell(cell: Any) -> Any:
    if isinstance(cell, float):
        return round(cell, 2) if abs(cell) >= 100 else float(f"{cell:.5g}")
    return quote(cell) if isinstance(cell, str) else cell


def _fitting(lines: Iterable[str], length: int) -> list[str]:
    kept = []
    for line in lines:
        if (length := length - _length([line])) < 0:
            break
        kept.append(line)
    return kept


def _length(lines: list[str]) -> int:
    """As sent, where a quote or an accent takes several characters."""
    return sum(len(json.dumps(line)) for line in lines)
