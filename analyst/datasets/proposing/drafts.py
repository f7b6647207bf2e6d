"""The parts of a semantic model while it is being proposed."""

from typing import Any

FACT = "sales"  # the name of a table's main fact, whatever its rows are
Drafts = dict[str, dict[str, Any]]


def average(name: str, formula: str, details: dict[str, Any], over_time: dict[str, Any], weight: str = "") -> Drafts:
    """A mean over the rows that have a value, with the hidden sum and count that it is made of."""
    shared = {"fact": details["fact"], "hidden": True, **over_time}
    label, counted = details["label"], f"CASE WHEN ({formula}) IS NULL THEN 0 ELSE {weight or 1} END"
    return {
        f"{name}_total": {"label": f"{label} total", "sum": f"({formula}) * {weight}" if weight else formula, **shared},
        f"{name}_rows": {"label": f"{label} rows", "sum": counted, **shared},
        name: details | {"ratio": [f"{name}_total", f"{name}_rows"]},
    }
