"""What became of each of a file's columns."""

from sqlglot import exp

from analyst.datasets.files.headers import is_code
from analyst.datasets.files.sql import is_date, is_number
from analyst.datasets.proposing.survey import DERIVED
from analyst.datasets.storing.store import MAIN_TABLE, StoredDataset
from analyst.semantic.formulas import formula
from analyst.semantic.model import SemanticModel


def file_columns(dataset: StoredDataset, fact: str | None = None) -> dict[str, str]:
    """The columns of a fact's table and their types, less those that the import worked out."""
    table = dataset.model.facts[fact].table if fact else MAIN_TABLE
    return {name: kind for name, kind in dataset.engine.tables()[table].items() if name not in DERIVED}


def column_uses(dataset: StoredDataset) -> list[tuple[str, str, str]]:
    """Each column's name, its kind, and the parts of the model that read it."""
    return [
        (name, _kind(name, kind), "; ".join(_uses(dataset.model, name)) or "detail rows only")
        for name, kind in file_columns(dataset).items()
    ]


def _kind(name: str, kind: str) -> str:
    return "date" if is_date(kind) else "number" if is_number(kind) else "id" if is_code(name) else "text"


def _uses(model: SemanticModel, name: str) -> list[str]:
    def reads(text: str | None) -> bool:
        return bool(text and any(found.name.lower() == name.lower() for found in formula(text).find_all(exp.Column)))

    inner = {key for key, metric in model.metrics.items() if metric.hidden and reads(metric.sum)}
    metrics = [
        metric.label
        for metric in model.metrics.values()
        if not metric.hidden and (reads(metric.sum or metric.distinct) or inner & {*(metric.ratio or ())})
    ]
    splits = [f"split by {part.label}" for part in model.dimensions.values() if reads(part.column) and not part.hidden]
    return [*(["the date of each row"] if model.facts[model.main_fact].date == name else []), *splits, *metrics]
