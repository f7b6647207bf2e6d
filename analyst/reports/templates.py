"""Reports to start from, fitted to a data set. `templates.yaml` holds them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from sqlglot import exp

from analyst.analysis.coverage import last_complete, stops_affecting
from analyst.datasets.binding import bind, dimension_name, member_name
from analyst.datasets.dataset import Dataset
from analyst.datasets.namesakes import full_name
from analyst.errors import BadCall, NotInData, no_such
from analyst.language.flat import condition_of
from analyst.language.phrases import member_text
from analyst.language.printer import text_of
from analyst.language.tree import Dimension, Name
from analyst.reports.moving import latest_period, span_days
from analyst.reports.report import MAX_TITLE_LENGTH, OWN_PERIOD, Report, Tile
from analyst.semantic import expressions as sql
from analyst.semantic.compiler import select_from
from analyst.semantic.formatting import capitalised
from analyst.semantic.periods import Period
from analyst.semantic.query import Filter, Query
from analyst.semantic.yaml_text import read_yaml

PROFILE = "profile"
MAX_KPIS, MAX_AREAS = 5, 3
MAX_AREA_MEMBERS = 25  # a longer list is ranked, and not shown whole
_ROLE = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class _Role:
    name: str  # in a tool's arguments
    text: str  # in a query
    label: str = ""
    plural: str = ""


def templates(dataset: Dataset) -> dict[str, str]:
    """The titles of those that fit the data set, by name."""
    fitting = {name: spec for name, spec in _specs().items() if name != PROFILE}
    known = [None, *dataset.model.dimensions_of(dataset.model.main_fact)]
    return {name: spec["title"] for name, spec in fitting.items() if spec.get("needs") in known}


def template_names() -> dict[str, str]:
    """Each template's name, under all that people call it."""
    return {words: name for name, spec in _specs().items() for words in spec.get("called", ())}


def from_template(name: str, dataset: Dataset, period: Period | None = None, only: tuple[Filter, ...] = ()) -> Report:
    """With no period, it follows the latest finished month. `only` is bound."""
    if name not in template_names().values():
        raise no_such("template", name, templates(dataset))
    spec = _specs()[name]
    if name not in templates(dataset):
        raise NotInData(f"{spec['needs']}s", f"A {spec['title'].lower()} needs the {spec['needs']} on each row.")
    roles = _roles(dataset, dataset.model.main_fact, period or latest_period(dataset), only)
    return Report(title=spec["title"], period=period, filters=only, tiles=tuple(_tiles(spec, roles)))


def profile(dimension: str, member: str, dataset: Dataset, period: Period | None = None) -> Report:
    """By default for the last twelve complete months. `dimension` may be the key that tells namesakes apart."""
    model, dimension = dataset.model, dimension_name(dimension, dataset.model)
    if dimension not in model.dimensions:
        raise BadCall("A profile is of one member of a dimension, such as a customer or a product.")
    member, fact = member_name(member, dimension, dataset), model.fact_with([dimension])
    own = Query(metrics=(model.default_metric(fact),), filters=(Filter(dimension, (member,)),))
    only = bind(own, dataset).filters
    peer = next((name for name in model.dimensions if model.key_of(name) == dimension), dimension)
    title = member_text(member, model.dimensions[peer].label)
    if peer != dimension:
        names = dataset.profile(dataset.compile(own.but(splits=(peer,)))).rows
        title = full_name(str(names[0][0]), member, model.dimensions[dimension].label) if names else title
    latest = last_complete(dataset, "month") if stops_affecting(own, dataset) else latest_period(dataset)
    period = period or span_days("last 12 months", latest, dataset)
    condition = condition_of(only)
    assert condition
    roles = _roles(dataset, fact, period, only)
    roles |= {"member": [_Role("", text_of(condition))], "peer": [_dimension(peer, dataset)]}
    tiles = tuple(_tiles(_specs()[PROFILE], roles))
    return Report(title=title[:MAX_TITLE_LENGTH].strip() or "Profile", period=period, filters=only, tiles=tiles)


@cache
def _specs() -> dict[str, Any]:
    specs = read_yaml(Path(__file__).with_suffix(".yaml").read_bytes())
    assert isinstance(specs, dict)
    return specs


def _roles(dataset: Dataset, fact: str, period: Period, only: tuple[Filter, ...]) -> dict[str, list[_Role]]:
    """What may stand for each role. A tile is repeated for each."""
    return _metric_roles(dataset, fact) | _dimension_roles(dataset, fact, only) | _time_roles(dataset, fact, period)


def _metric_roles(dataset: Dataset, fact: str) -> dict[str, list[_Role]]:
    model, main = dataset.model, dataset.model.default_metric(fact)
    own = model.metrics_of(fact)
    kpis = list(dict.fromkeys([main, *([name for name in model.kpis if name in own] or own)]))[:MAX_KPIS]
    flows = [name for name in kpis if not model.metrics[name].is_balance]

    def role(*names: str) -> list[_Role]:
        text = ", ".join(text_of(Name(name)) for name in names)
        return [_Role(names[0], text, model.metrics[names[0]].label)] if names else []

    plans = [model.metrics[name].plan for name in model.targets][:1]
    return {
        "metric": role(main),
        "kpis": role(*kpis),
        "flow": role(*[name for name in flows if model.metrics[name].is_additive][:1]),
        "flows": role(*flows),
        "sum": role(*[name for name in kpis if not model.metrics[name].ratio][:1]),
        "margin": role(*[name for name in own if name == "margin" != main]),
        "plan": [_Role(plan, plan, plan) for plan in plans],
    }


def _dimension_roles(dataset: Dataset, fact: str, only: tuple[Filter, ...]) -> dict[str, list[_Role]]:
    model = dataset.model
    known = _still_varying(model.dimensions_of(fact), dataset, fact, only)
    usual = [name for name in model.overview if name in known] or known
    areas = [name for name in usual if dataset.member_count(name) <= MAX_AREA_MEMBERS][:MAX_AREAS]
    longest = sorted((name for name in (*usual, *model.drill) if name in known), key=dataset.member_count)[-1:]
    families = model.ancestors("product") if "product" in known else []
    found = {
        "area": areas,
        "customer": [name for name in known if name == "customer"],
        "product": [name for name in known if name == "product"],
        "item": ["product"] if "product" in known else [name for name in longest if name not in areas],
        "family": [name for name in families if name in known][-1:],
    }
    return {role: [_dimension(name, dataset) for name in names] for role, names in found.items()}


def _still_varying(names: list[str], dataset: Dataset, fact: str, only: tuple[Filter, ...]) -> list[str]:
    """A salesperson has one territory, and a split by it would say nothing."""
    if not names:
        return []
    ends: list[exp.Expr] = [
        end(this=sql.member(dataset.model, fact, name)) for name in names for end in (exp.Min, exp.Max)
    ]
    own = bind(Query(metrics=(dataset.model.default_metric(fact),), filters=only), dataset)
    [row] = dataset.profile(select_from(dataset.model, fact, ends, own)).rows
    return [name for name, first, last in zip(names, row[::2], row[1::2], strict=True) if first != last]


def _dimension(name: str, dataset: Dataset) -> _Role:
    part = dataset.model.dimensions[name]
    return _Role(name, text_of(Dimension(name)), part.label, part.label_plural)


def _time_roles(dataset: Dataset, fact: str, period: Period) -> dict[str, list[_Role]]:
    calendar, fiscal = dataset.calendar(fact), "f" * (dataset.model.fiscal_year_start != 1)
    shifts = [shift for shift in ("year_earlier", "previous") if calendar.is_finished(calendar.earlier(period, shift))]
    compared = [_Role(shift, f"against {shift}") for shift in shifts[:1]]
    words = {"ytd": f"{fiscal}ytd", "qtd": f"{fiscal}qtd", "unit": latest_period(dataset).grain or "month"}
    return {role: [_Role(word, word)] for role, word in words.items()} | {
        "compared": compared,
        "earlier": compared,
        "last": compared or [_Role("", "")],
        "last_year": compared if "year_earlier" in shifts else [_Role("", "")],
    }


def _tiles(spec: Mapping[str, Any], roles: Mapping[str, list[_Role]]) -> Iterator[Tile]:
    for written in spec["tiles"]:
        used = {_role_named(word, roles) for word in _ROLE.findall(repr(written))}
        counts = [len(roles[name]) for name in used]
        for number in range(max(counts, default=1) if all(counts) else 0):
            chosen = {name: roles[name][min(number, len(roles[name]) - 1)] for name in used}
            fields = {key: _filled(value, key, chosen) for key, value in written.items()}
            yield Tile.model_validate({"span": OWN_PERIOD} | fields)


def _role_named(word: str, roles: Mapping[str, object]) -> str:
    return word.lower() if word.lower() in roles else word.lower().removesuffix("s")


def _filled(value: Any, key: str, chosen: Mapping[str, _Role]) -> Any:
    if isinstance(value, dict):
        return {name: _filled(part, key, chosen) for name, part in value.items()}
    if isinstance(value, list):
        return [_filled(part, key, chosen) for part in value]

    def written(found: re.Match[str]) -> str:
        word, role = found[1], chosen[_role_named(found[1], chosen)]
        label = role.label if word.lower() in chosen else role.plural
        return {"title": label if word.islower() else capitalised(label), "query": role.text}.get(key, role.name)

    if not isinstance(value, str):
        return value
    text = _ROLE.sub(written, value).strip()
    return text[:MAX_TITLE_LENGTH] if key == "title" else text
