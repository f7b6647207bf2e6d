"""Choose which of a model's targets a question is about."""

from analyst.analysis.targets import Comparison
from analyst.datasets.reader import Reader
from analyst.datasets.side.headers import plan_in
from analyst.datasets.side.plans import OTHER_WORDS
from analyst.errors import NotInData
from analyst.semantic.model import SemanticModel
from analyst.semantic.query import Query


def comparisons(query: Query, plan: str | None, reader: Reader) -> list[Comparison]:
    """One for each metric that is named, as an actual figure or as its target. With none, for the first plan that fits.

    `query` is bound, but has no metric unless one was named.
    """
    model = reader.model
    if not model.targets:
        raise NotInData("budgets or targets", "Attach a table of targets with period, member and amount.")
    named = [model.metrics[name] for name in query.metrics if name in model.targets]
    actuals: list[str | None] = [name for name in query.metrics if name not in model.targets]
    actuals = actuals or [metric.target_of for metric in named]
    targets = _of_plan(plan or next((metric.plan for metric in named), None), model)
    # Targets are set by name, and have no ids.
    query = query.but(splits=tuple(name for name in query.splits if name not in model.key_dimensions))
    if actuals:
        return [_first_fitting(targets, actual, query, reader) for actual in dict.fromkeys(actuals)]
    first = _first_fitting(targets, None, query, reader)
    others = (Comparison(name, query, reader) for name in targets if _goes_with(name, first.target, model))
    return [first, *(comparison for comparison in others if comparison.stretches)]


def _goes_with(target: str, first: str, model: SemanticModel) -> bool:
    """A P&L's budget is for its costs as much as for its revenue. Totals and rates of those only repeat them."""
    metric, other = model.metrics[target], model.metrics[first]
    actual = model.metrics[metric.target_of or target]
    is_key = any(metric.target_of in (name, *model.metrics[name].parts) for name in model.kpis)
    is_same_plan = target != first and (metric.fact, metric.plan) == (other.fact, other.plan)
    return is_same_plan and is_key and not (actual.parts or actual.ratio)


def _of_plan(word: str | None, model: SemanticModel) -> list[str]:
    """A quota is a target too, but it is no budget."""
    shown = [name for name in model.targets if not model.metrics[name].hidden]
    if word is None:
        return shown
    plan = plan_in(word) or word
    own = [name for name in shown if model.metrics[name].plan == plan]
    if found := own or [name for name in shown if plan in OTHER_WORDS.get(model.metrics[name].plan, ())]:
        return found
    raise NotInData(f"a {plan}", _held(shown, model))


def _first_fitting(targets: list[str], actual: str | None, query: Query, reader: Reader) -> Comparison:
    model = reader.model
    hint, plan = _held(targets, model), model.metrics[targets[0]].plan
    fitting = [name for name in targets if actual in (None, model.metrics[name].target_of)]
    if actual and not fitting:
        raise NotInData(f"{plan}s for {model.metrics[actual].label}", hint)
    for name in query.dimensions:
        dimension = model.dimensions.get(name)
        if not (fitting := [one for one in fitting if dimension and model.metrics[one].fact in dimension.facts]):
            raise NotInData(f"{plan}s by {dimension.label if dimension else name}", hint)
    for name in fitting:
        if (comparison := Comparison(name, query, reader)).stretches:
            return comparison
    raise NotInData(f"a {plan} for that {next((model.dimensions[f.dimension].label for f in query.filters), 'metric')}")


def _held(targets: list[str], model: SemanticModel) -> str:
    """Such as "It has a budget for revenue and cost, by region and category."."""
    by_fact: dict[tuple[str, str], list[str]] = {}
    for metric in (model.metrics[name] for name in targets):
        by_fact.setdefault((metric.plan, metric.fact), []).append(model.metrics[metric.target_of or ""].label)
    parts = []
    for (plan, fact), labels in by_fact.items():
        splits = ", ".join(model.dimensions[name].label for name in model.dimensions_of(fact))
        parts.append(f"a {plan} for {', '.join(labels)} {f'by {splits}' if splits else 'as a whole'}")
    return f"It has {'; and '.join(parts)}."
