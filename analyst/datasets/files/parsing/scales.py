"""Amounts that a header or title says are in thousands, millions or cents."""

import re

from analyst.datasets.files.headers import says
from analyst.datasets.files.parsing.columns import Plan
from analyst.datasets.files.parsing.dates import could_be_day
from analyst.datasets.files.parsing.layout import Layout
from analyst.datasets.files.wording import cited

_SCALES: dict[float, str] = {
    1_000: r"\b(in )?thousands\b|(\bin |(?<=[($€£]))['’]?000['’]?s?\b|(?<=[$€£])k\b",
    0.01: r"(\b(in )?|_)(cents|pence)$|\((in )?(cents|pence)\)",
    1_000_000: r"\b(in )?millions\b|(?<=[$€£])m[mn]?\b",
}


def apply_scales(layout: Layout, plan: Plan) -> None:
    """Read such amounts in full, and take the scale out of their headers."""
    for cell in plan.cells_of("number"):
        name = layout.names[cell]
        is_money = could_be_day(name) or (says(name, "amount") and not says(name, "rate", "count"))
        for factor, words in _SCALES.items():
            bare = re.sub(rf"(?i)\s*\((?:{words})\)|{words}", "", name).strip(" ,_")
            if bare != name or (
                is_money and cell not in plan.percentages and re.search(words, layout.title, re.IGNORECASE)
            ):
                plan.readings[cell] = f"({plan.readings[cell]}) * {factor}"
                layout.names[cell] = name if bare in ("", *layout.names.values()) else bare
                layout.notes.append(f"Multiplied {cited(name)} by {factor:,}, as the file's heading says.")
                break
