"""A data set in one sentence, to check against its source before asking anything."""

from sqlglot import exp

from analyst.datasets.dataset import Dataset, per_dataset
from analyst.datasets.files.wording import counted
from analyst.semantic import expressions as sql
from analyst.semantic.periods import day_label


@per_dataset
def summary(dataset: Dataset, fact: str | None = None) -> str:
    model, fact = dataset.model, fact or dataset.model.main_fact
    name, span = model.default_metric(fact), dataset.span(fact)
    figures = exp.select(exp.Count(this=exp.Star()), sql.measure(model, name)).from_(sql.table(model, fact))
    [(rows, total)] = dataset.profile(figures).rows
    metric = model.metrics[name]
    amount = f"{total or 0:,.2f} {model.currency or ''}".strip() if metric.unit == "money" else f"{total or 0:,.0f}"
    return (
        f"{counted(rows, 'row')} from {day_label(span.start)} to {day_label(span.end)}. Total {metric.label}: {amount}."
    )
