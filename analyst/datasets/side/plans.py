"""Make a budget, a quota or other targets one more fact of a semantic model, wherever its rows come from."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlglot import exp

from analyst.datasets.dataset import Dataset
from analyst.datasets.files.headers import is_code, slug
from analyst.datasets.side.headers import plan_in
from analyst.datasets.side.matching import main_amount, match_note
from analyst.datasets.side.tables import Matched, Split
from analyst.semantic import expressions as sql
from analyst.semantic.formulas import formula
from analyst.semantic.model import Fact, Metric, SemanticModel
from analyst.semantic.periods import GRAINS, Period

START, END = "period_start", "period_end"
# A question may use any of a plan's other words for it, unless another plan has that name.
OTHER_WORDS = {
    "target": ("goal", "budget", "plan"),
    "budget": ("target", "goal", "plan"),
    "plan": ("target", "goal", "budget"),
    "quota": ("target", "goal"),
}

Target = tuple[str, str]  # the name of a plan, and the metric of actual figures that it is for


@dataclass(frozen=True)
class Plan:
    fact: Fact
    formulas: Mapping[Target, str]  # over the fact's rows
    dimensions: Sequence[str]
    caveat: str  # where its figures come from


@dataclass(frozen=True)
class Rows:
    columns: Sequence[str]
    cells: Sequence[tuple[Any, ...]]


def plan_of(matched: Matched, dataset: Dataset, table: str) -> tuple[Plan, Rows]:
    """The fact for a table of targets, and the rows that `table` must hold."""
    model, entries = dataset.model, matched.entries
    periods = [entry.period for entry in entries if entry.period]
    names = {split.dimension: [entry.members[n] for entry in entries] for n, split in enumerate(matched.splits)}
    amounts = {
        (plan_in(matched.table.amount_headers[place]) or matched.table.plan, metric): [
            e.amounts[place] for e in entries
        ]
        for place, metric in matched.metrics.items()
    }
    amounts = _by_account(amounts, names, dataset)
    actual = model.metrics[next(iter(matched.metrics.values()))].fact
    levels: dict[str, Sequence[str | None]] = dict(names)
    for split in matched.splits:
        for name, members in _implied(split, names[split.dimension], actual, dataset).items():
            levels.setdefault(name, members)
    columns = {target: "_".join(target[::-1]) if len(amounts) > 1 else "target" for target in amounts}
    fact = Fact(
        table=table,
        date=START,
        end=END,
        label=f"{matched.table.plan} rows",
        resolution=max(map(_resolution, set(periods)), key=GRAINS.index),
        columns={name: name for name in levels},
    )
    caveat = " ".join([match_note(matched, model), *matched.notes, *matched.table.notes])
    days = ([period.start for period in periods], [period.end for period in periods])
    cells = list(zip(*levels.values(), *days, *amounts.values(), strict=True))
    return Plan(fact, columns, list(levels), caveat), Rows([*levels, START, END, *columns.values()], cells)


def _resolution(period: Period) -> Any:
    """Of a fiscal year too, which no unit of the calendar is."""
    months = period.months or 0
    return (
        "year"
        if months > 3
        else "quarter"
        if months > 1
        else "month"
        if months
        else "week"
        if period.days > 1
        else "day"
    )


def _implied(split: Split, members: Sequence[str], fact: str, dataset: Dataset) -> dict[str, list[str | None]]:
    """A budget by product is one by category too, and by the key that tells products of one name apart."""
    model, own = dataset.model, split.dimension
    named = [name for name in model.dimensions if own in (model.key_of(name), f"{name}_id", f"{name}_code")]
    broader = [level for name in (own, *named) for level in (name, *model.ancestors(name))]
    keys = filter(None, (key for name in broader for key in (name, model.key_of(name))))
    tables: dict[str, exp.Expr] = dict.fromkeys(keys, sql.table(model, fact))
    # A list also knows the name and the region of someone who has sold nothing yet.
    for name, entity in model.entities.items():
        if own == name or (own in entity.dimensions and is_code(own)):
            tables |= dict.fromkeys((name, *entity.dimensions), sql.named_table(entity.table))
    found = {}
    for other, table in tables.items():
        if other != own and fact in model.dimensions[other].facts:
            pairs = exp.select(*(sql.member(model, fact, name) for name in (own, other))).distinct()
            rows = [row for row in dataset.profile(pairs.from_(table.copy())).rows if None not in row]
            wanted, known = set(members), {str(member): str(value) for member, value in rows}
            if sum(str(member) in wanted for member, _ in rows) == len(wanted & known.keys()):  # one each
                found[other] = [known.get(member) for member in members]
    return found


def _by_account(
    amounts: dict[Target, list[float | None]], names: Mapping[str, Sequence[str]], dataset: Dataset
) -> dict[Target, list[float | None]]:
    """A ledger's budget has one column for income and costs alike. Each account's goes to the metrics that it is in."""
    model, main = dataset.model, main_amount(dataset.model)
    fact = model.metrics[main].fact
    sums = [n for n in model.metrics_of(fact) if model.metrics[n].is_additive and model.metrics[n].unit == "money"]
    sums = [name for name in sums if not model.metrics[name].parts]
    if (
        main not in sums
        or len({metric for _, metric in amounts}) > 1
        or not formula(model.metrics[main].sum or "").find(exp.Case)
    ):
        return amounts
    for dimension, members in names.items():
        select = exp.select(sql.member(model, fact, dimension), *(sql.measure(model, name) for name in sums))
        rows = dataset.profile(select.from_(sql.table(model, fact)).group_by("1")).rows
        accounts = {name: {str(row[0]) for row in rows if row[place]} for place, name in enumerate(sums, start=1)}
        apart = [name for name in sums if name == main or accounts[name].isdisjoint(accounts[main])]
        if any(accounts[name] & {*members} for name in apart if name != main):
            return {
                (plan, name): _of_accounts(column, members, accounts[name])
                for (plan, _), column in amounts.items()
                for name in apart
                if accounts[name] & {*members}
            }
    return amounts


def _of_accounts(column: Sequence[float | None], members: Sequence[str], accounts: set[str]) -> list[float | None]:
    """Costs and income are both above zero as metrics, whichever of them the budget writes below it."""
    own = [amount if member in accounts else None for amount, member in zip(column, members, strict=True)]
    sign = -1 if sum(filter(None, own)) < 0 else 1
    return [amount and sign * amount for amount in own]


def with_plan(model: SemanticModel, plan: Plan) -> SemanticModel:
    formulas = _with_totals(plan.formulas, model)
    plans, metrics = dict.fromkeys(name for name, _ in formulas), dict(model.metrics)
    fact = slug(next(iter(plans)), model.facts)
    taken = {*metrics, *model.dimensions}
    for name in plans:
        metrics |= _target_metrics(
            name, {of: text for (own, of), text in formulas.items() if own == name}, fact, plan.caveat, model, taken
        )
    dimensions = {
        name: part.model_copy(update={"facts": (*part.facts, fact)}) if name in plan.dimensions else part
        for name, part in model.dimensions.items()
    }
    metrics = _with_words(metrics, model)
    said = {word for metric in metrics.values() if metric.target_of for word in (metric.plan, *metric.synonyms)}
    lacks = {topic: gap for topic, gap in model.lacks.items() if said.isdisjoint(gap.words)}
    changes = {"facts": model.facts | {fact: plan.fact}, "metrics": metrics, "dimensions": dimensions, "lacks": lacks}
    return model.model_copy(update=changes)


def without_targets(model: SemanticModel, targets: Collection[Target]) -> SemanticModel:
    """Without the facts that hold any of these, so that a revised plan can take their place."""
    gone = {metric.fact for metric in model.metrics.values() if (metric.plan, metric.target_of) in targets}
    gone -= {*model.actual_facts}
    changes = {
        "facts": {name: fact for name, fact in model.facts.items() if name not in gone},
        "metrics": {name: metric for name, metric in model.metrics.items() if metric.fact not in gone},
        "dimensions": {
            name: part.model_copy(update={"facts": tuple(fact for fact in part.facts if fact not in gone)})
            for name, part in model.dimensions.items()
        },
    }
    return model.model_copy(update=changes)


def _with_totals(formulas: Mapping[Target, str], model: SemanticModel) -> dict[Target, str]:
    """With budgets for revenue and for cost, there is one for margin."""
    found = dict(formulas)
    for plan in {plan for plan, _ in formulas}:
        for name, metric in [*model.metrics.items()] * 2:  # twice, for a total of totals
            if metric.parts and (plan, name) not in found and all((plan, part) in found for part in metric.parts):
                terms = (
                    f"{'+' if sign > 0 else '-'} coalesce({found[plan, part]}, 0)"
                    for part, sign in metric.parts.items()
                )
                found[plan, name] = " ".join(terms).removeprefix("+ ")
    return found


def _target_metrics(
    plan: str, formulas: Mapping[str, str], fact: str, caveat: str, model: SemanticModel, taken: set[str]
) -> dict[str, Metric]:
    """The one for the main metric is called after the plan alone. A rate has one where both its parts do."""
    main = main_amount(model)
    rates = [name for name, metric in model.metrics.items() if metric.ratio and {*metric.ratio} <= formulas.keys()]
    names: dict[str, str] = {}
    for of in sorted([*formulas, *rates], key=lambda of: of != main):
        names[of] = slug(plan if of == main and plan not in taken else f"{of} {plan}", taken)
        taken.add(names[of])
    found = {}
    for of, name in names.items():
        actual = model.metrics[of]
        is_second = any((other.plan, other.target_of) == (plan, of) for other in model.metrics.values())
        found[name] = Metric(
            label=f"{'second ' if is_second else ''}{actual.label} {plan}",
            fact=fact,
            sum=formulas.get(of),
            ratio=None if of in formulas or not actual.ratio else (names[actual.ratio[0]], names[actual.ratio[1]]),
            balance=actual.is_balance,
            unit=actual.unit,
            good="neither",
            caveat=caveat,
            hidden=actual.hidden,
            target_of=of,
            plan=plan,
        )
    return found


def _with_words(metrics: Mapping[str, Metric], model: SemanticModel) -> dict[str, Metric]:
    """Gives each target its other names. A plan's bare words go to its first target."""
    plans = list(dict.fromkeys(metric.plan for metric in metrics.values() if metric.target_of))
    claimed = {word for part in model.dimensions.values() for word in (part.label, *part.synonyms)}
    found = dict(metrics)
    for name, metric in metrics.items():
        if metric.target_of and not metric.hidden:
            words = [metric.plan, *(word for word in OTHER_WORDS.get(metric.plan, ()) if word not in plans)]
            actual = metrics[metric.target_of]
            called = _unclaimed(_phrases(words, [actual.label, *actual.synonyms]), claimed | {metric.label})
            claimed.update(called)
            found[name] = metric.model_copy(update={"synonyms": called})
    return found


def _phrases(words: Sequence[str], subjects: Sequence[str]) -> Iterable[str]:
    yield from words
    yield from (f"{subject} {word}" for word in words for subject in subjects)
    yield from (f"{'budgeted' if word == 'budget' else word} {subject}" for word in words[:1] for subject in subjects)


def _unclaimed(phrases: Iterable[str], claimed: Collection[str]) -> tuple[str, ...]:
    return tuple(phrase for phrase in dict.fromkeys(phrases) if phrase not in claimed)
