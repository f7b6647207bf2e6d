"""Tool calls for the fuzzer: arguments that are each valid, in the mixtures that a model or a link may send."""

import random
from typing import Any

from analyst.datasets.dataset import Dataset
from analyst.semantic.periods import GRAINS
from analyst.semantic.query import BLANK, WEEKDAY

# Each tool's own arguments, beside those of a query.
TOOLS = {
    "query_metric": (),
    "compare_periods": (),
    "explain_change": ("between",),
    "detect_anomalies": ("sensitivity",),
    "forecast": (),
    "find_inactive": ("active_in",),
    "find_slipping": ("only",),
}
PERIODS = ("2024", "2025", "2025-Q1", "2024-03", "last week", "last month", "2024-02-29", "2024-11..2025-02", "2027")


def call(rng: random.Random, dataset: Dataset) -> dict[str, Any]:
    model, tool = dataset.model, rng.choice(list(TOOLS))
    fact = rng.choice([model.main_fact, *model.facts])
    dimensions = [*model.dimensions_of(fact), WEEKDAY]
    metrics = rng.choices(list(model.metrics_of(fact)), k=rng.choice([1, 1, 2]))
    splits = rng.sample(dimensions, min(len(dimensions), rng.choice([1, 1, 2])))

    def some_members(count: int, prefix: str = "") -> dict[str, list[str]]:
        name = rng.choice([*dimensions, *splits])
        return {prefix + name: rng.choices([*dataset.members(name), BLANK], k=count)}

    column = metrics[0] + rng.choice(["", "", "", "_change", "_change_pct", "_share"])
    usual = {
        "metrics": metrics,
        "splits": splits,
        "period": rng.choice(PERIODS),
        "filters": some_members(rng.choice([1, 1, 3]), rng.choice(["", "", "not "])),
    }
    rare = {
        "grain": rng.choice(GRAINS),
        "compare": rng.choice(["previous", "year_earlier", *PERIODS[:3]]),
        "thresholds": f"{column} {rng.choice('<>')} {rng.choice(['average', '0', '1000'])}",
        "order": rng.choice(["", "-"]) + column,
        "limit": rng.choice([1, 3]),
        "within": splits[:1],
        "share_of": some_members(1),
        "per": rng.choice([*GRAINS, *dimensions]),
        "moving_average": 3,
        "assumes": rng.choice(["rise", "fall", "highest", "lowest", "loss", "profit"]),
        "about": rng.choice([*dataset.members(splits[0]), BLANK]),
    } | dict.fromkeys(("share", "running_total", "total"), True)
    own = {"between": some_members(2), "sensitivity": "high", "active_in": rng.choice(PERIODS), "only": "stopped"}
    usual |= {name: own[name] for name in TOOLS[tool]}
    arguments = {name: value for name, value in usual.items() if rng.random() < 0.6}
    return {"tool": tool, "arguments": arguments | {name: rare[name] for name in rare if rng.random() < 0.1}}
