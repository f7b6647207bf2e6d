"""A data set in one sentence, to check against its source before asking anything."""

from sqlglot import exp

from analyst.datasets.dataset import Dataset, per_dataset
from analyst.datasets.files.wording import counted
from analyst.semantic import expressions as sql
from analyst.semantic.formatting import capitalised
from analyst.semantic.periods import day_label
from analyst.semantic.query import Query


@per_dataset
def summary(dataset: Dataset, fact: str | None = None) -> str:
    model, fact = dataset.model, fact or dataset.model.main_fact
    name, span = model.default_metric(fact), dataset.span(fact)
    [(rows,)] = dataset.profile(exp.select(exp.Count(this=exp.Star())).from_(sql.table(model, fact))).rows
    [(total,)] = dataset.profile(dataset.compile(Query(metrics=(name,)))).rows
    metric = model.metrics[name]
    amount = f"{total or 0:,.2f} {model.currency or ''}".strip() if metric.unit == "money" else f"{total or 0:,.0f}"
    figure = capitalised(
        f"{metric.label} at the end" if metric.is_balance else f"{'' if metric.ratio else 'total '}{metric.label}"
    )
    return f"{counted(rows, 'row')} from {day_label(span.start)} to {day_label(span.end)}. {figure}: {amount}."
