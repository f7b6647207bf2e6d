"""An update is made on a private copy and compared with the data set, so that it can be seen before it is applied."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import duckdb

from analyst.datasets.building import write_database
from analyst.datasets.files.assembling.overlaps import SOURCE, fingerprint
from analyst.datasets.files.headers import is_row_counter
from analyst.datasets.files.sql import Connection, literal, quoted, row
from analyst.datasets.files.wording import all_cited
from analyst.datasets.proposing.survey import DERIVED
from analyst.datasets.storing import store
from analyst.datasets.storing.store import Manifest
from analyst.engines.duckdb_engine import is_damage
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import formula
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import day_label

# Each line of a preview: whose rows it counts, and how many it takes of each different row.
KEPT = "least(coalesce(earlier.copies, 0), coalesce(later.copies, 0))"
LINES = {
    "Now": ("earlier", "earlier.copies"),
    "Kept": ("earlier", KEPT),
    "Replaced or removed": ("earlier", f"earlier.copies - {KEPT}"),
    "Added": ("later", f"later.copies - {KEPT}"),
    "Afterwards": ("later", "later.copies"),
}


@dataclass(frozen=True)
class Rows:
    count: int
    total: float | None
    first: date | None
    last: date | None

    @property
    def days(self) -> str:
        return " to ".join(dict.fromkeys(day_label(day) for day in (self.first, self.last) if day))


@dataclass(frozen=True)
class TableChange:
    label: str  # what its rows are
    metric: str  # the label of the metric whose totals are given, if the table has one that adds up
    lines: dict[str, Rows]  # by the names in LINES

    @property
    def is_unchanged(self) -> bool:
        return not any(self.lines[line].count for line in ("Added", "Replaced or removed"))

    def cells(self) -> list[list[str]]:
        """A heading and a row for each line, for a terminal or a page."""
        body = [
            [name, f"{rows.count:,}", *([f"{rows.total or 0:,.2f}"] if self.metric else []), rows.days]
            for name, rows in self.lines.items()
        ]
        return [["", self.label.capitalize(), *filter(None, [self.metric.capitalize()]), "Dates"], *body]


@dataclass(frozen=True)
class Preview:
    folder: Path
    earlier: Manifest
    draft: Path
    tables: tuple[TableChange, ...]  # none, where the earlier rows are too damaged to read
    warnings: tuple[str, ...]
    changes_nothing: bool

    def apply(self) -> None:
        store.copy_stored(self.draft, self.folder, over=self.earlier)


def previewed(folder: Path, draft: Path, update: Callable[[Path], None]) -> Preview:
    """Run `update` on a copy of `folder` at `draft`, which is the caller's to remove."""
    with store.writing_to(draft), store.lock_of(folder):
        earlier = store.read_manifest(folder)
        is_whole = not store.is_damaged(folder, earlier)
        store.put_manifest(draft, earlier)
        if is_whole:
            shutil.copyfile(folder / earlier.database, draft / earlier.database)
    try:
        update(draft)
    except store.Damaged:  # the cure must name the data set, not its copy
        raise store.damaged(folder, earlier) from None
    later = store.read_manifest(draft)
    tables = _compared(draft, earlier, later) if is_whole else []
    # Other sheets are not compared, so with those it is never sure.
    is_same = bool(tables) and not later.contents.sheets and later.model == earlier.model
    is_same = is_same and all(table.is_unchanged for table in tables)
    tables[1:] = [table for table in tables[1:] if not table.is_unchanged]
    return Preview(folder, earlier, draft, tuple(tables), _warnings(earlier.model, later.model), is_same)


def _compared(draft: Path, earlier: Manifest, later: Manifest) -> list[TableChange]:
    changes: list[TableChange] = []
    models = {"earlier": earlier.model, "later": later.model}
    facts = {fact.table: name for name, fact in reversed(later.model.facts.items())}  # the first over each table

    def compare(connection: Connection) -> None:
        try:
            for side, manifest in (("earlier", earlier), ("later", later)):
                connection.execute(f"ATTACH {literal(str(draft / manifest.database))} AS {side}_data (READ_ONLY)")
            shared = (name for name in later.model.facts if name in facts.values() and name in earlier.model.facts)
            changes[:] = [_table_change(connection, name, models) for name in shared]
        except duckdb.Error as error:
            if not is_damage(type(error).__name__, str(error)):
                raise

    write_database(draft / "compared.duckdb", compare)
    return changes


def _table_change(connection: Connection, fact: str, models: dict[str, SemanticModel]) -> TableChange:
    tables = {side: f"{side}_data.{quoted(model.facts[fact].table)}" for side, model in models.items()}
    old, new = (dict(connection.execute(f"SELECT #1, #2 FROM (DESCRIBE FROM {t})").fetchall()) for t in tables.values())
    shared = (name for name in new if name in old and name not in (SOURCE, *DERIVED) and not is_row_counter(name))
    cells = fingerprint({name: new[name] for name in shared})
    name = models["later"].default_metric(fact)
    metrics = [model.metrics.get(name) for model in models.values()]
    adds_up = all(metric and metric.fact == fact and metric.is_additive for metric in metrics)

    def different_rows(side: str) -> str:
        counted = models[side].facts[fact].where
        amount = (
            sql.measure(models[side], name, formula(counted) if counted else None).sql("duckdb") if adds_up else "NULL"
        )
        return (
            f"(SELECT {cells} AS cells, count(*) AS copies, {amount} / count(*) AS amount,"
            f" min({quoted(models[side].facts[fact].date)})::date AS day FROM {tables[side]} GROUP BY 1) AS {side}"
        )

    figures = ", ".join(
        f"coalesce(sum({taken}), 0), sum(({taken}) * {side}.amount),"
        f" min({side}.day) FILTER ({taken} > 0), max({side}.day) FILTER ({taken} > 0)"
        for side, taken in LINES.values()
    )
    found = row(connection, f"SELECT {figures} FROM {' FULL JOIN '.join(map(different_rows, models))} USING (cells)")
    lines = {line: Rows(*found[4 * place : 4 * place + 4]) for place, line in enumerate(LINES)}
    return TableChange(models["later"].facts[fact].label, models["later"].metrics[name].label if adds_up else "", lines)


def _warnings(earlier: SemanticModel, later: SemanticModel) -> tuple[str, ...]:
    lost = [metric.label for name, metric in earlier.metrics.items() if name not in later.metrics and not metric.hidden]
    lost += [
        split.label for name, split in earlier.dimensions.items() if name not in later.dimensions and not split.hidden
    ]
    warnings = [f"The data set would no longer have {all_cited(lost)}."] if lost else []
    name = earlier.default_metric()
    if name in later.metrics and earlier.definition(name) != later.definition(name):
        label = later.metrics[name].label.capitalize()
        warnings.append(f"{label} would be {later.definition(name)}, and is now {earlier.definition(name)}.")
    if earlier.currency and earlier.currency != later.currency:
        warnings.append(f"Its amounts would be in {later.currency}, and are now in {earlier.currency}.")
    return tuple(warnings)
