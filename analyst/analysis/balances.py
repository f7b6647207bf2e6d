"""Lay balances out as plain sums, for an analysis that adds up rows by week or by month."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from sqlglot import exp

from analyst.analysis.coverage import stopped_feeds
from analyst.analysis.sums import is_balance, sums_of
from analyst.datasets.dataset import Dataset
from analyst.language.compiler.rows import is_open
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import column
from analyst.semantic.model import Metric
from analyst.semantic.periods import GRAINS, Grain

STANDS_FOR, READ_ON = "_stands_for", "_read_on"


def at_period_ends(dataset: Dataset, metrics: Iterable[str], grain: Grain) -> Dataset:
    """The balances among `metrics` become sums of new facts, which list each period's closing rows under its date.

    One period's sum is then the balance. Over several it is not, and a mean of them must be taken.
    """
    model = dataset.model
    facts, moved, overlays = dict(model.facts), dict(model.metrics), dict(dataset.overlays)
    homes: dict[tuple[str, str | None], str] = {}
    for name in (name for name in metrics if is_balance(name, model)):
        metric = model.metrics[sums_of(name, model)[0]]
        home = homes.setdefault((metric.fact, metric.until), f"{metric.fact}_at_end_{len(homes)}")
        if home not in facts:
            own = model.facts[metric.fact]
            resolution = max(grain, own.resolution, key=GRAINS.index)
            changes = {"table": home, "date": STANDS_FOR, "where": None, "default_metric": None}
            facts[home] = own.model_copy(update=changes | {"resolution": resolution})
            overlays[home] = dataset.overlaid(_closing_rows(metric, resolution, dataset))
            facts[metric.fact] = own.model_copy(update={"default_metric": model.default_metric(metric.fact)})
        for part in (name, *sums_of(name, model)):
            moved[part] = model.metrics[part].model_copy(update={"fact": home, "balance": False, "until": None})
    if not homes:
        return dataset
    dimensions = {}
    for name, dimension in model.dimensions.items():
        added = (home for (fact, _), home in homes.items() if fact in dimension.facts)
        dimensions[name] = dimension.model_copy(update={"facts": (*dimension.facts, *added)})
    laid_out = model.model_copy(update={"facts": facts, "metrics": moved, "dimensions": dimensions})
    found = replace(dataset, model=laid_out, overlays=overlays)
    stopped_feeds(dataset)  # which goes by the main metric as it was
    found.memory.update(dataset.memory)
    return found


def _closing_rows(metric: Metric, grain: Grain, dataset: Dataset) -> exp.Select:
    """A period with no snapshot of its own keeps the one before."""
    calendar, day = dataset.calendar(metric.fact), sql.bucket(dataset.model, metric.fact, "day")

    def read_on(end: date) -> date:
        return min(end, calendar.span.end) if metric.until else max(d for d in dataset.days(metric.fact) if d <= end)

    ends = [(sql.day(one.start), sql.day(read_on(one.end))) for one in calendar.buckets(calendar.span, grain)]
    until = metric.until and sql.start_of(column(metric.until), "day")
    counts = is_open(day, until, column(READ_ON)) if until else day.eq(column(READ_ON))
    rows = exp.select("*").from_(sql.table(dataset.model, metric.fact))
    return rows.join(exp.values(ends, "ends", [STANDS_FOR, READ_ON]), on=counts)
