"""Recognise a table's kind, and work out that kind's facts and metrics for it."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from analyst.datasets.files.choices import AS_FOUND, PLAIN, Decision, Question
from analyst.datasets.files.headers import rank, spoken
from analyst.datasets.files.sql import quoted, value
from analyst.datasets.files.wording import all_cited
from analyst.datasets.kinds import FactRecipe, Kind, MetricRecipe, kinds
from analyst.datasets.kinds.terms import Term, Terms
from analyst.datasets.proposing.drafts import FACT, Drafts, average
from analyst.datasets.proposing.survey import Column, Survey
from analyst.errors import BadCall
from analyst.semantic.formulas import formula

AS_IT_STANDS = "None of these: plain sales, or each column under its own name"


def fitting_kinds(survey: Survey) -> dict[str, int]:
    """Each with the number of columns that it accounts for."""
    found = {}
    for kind in kinds().values():
        terms = Terms(survey, kind)
        if terms.has((*kind.given, *kind.needs), kind.unless):
            found[kind.name] = len({column for name in kind.terms if (term := terms[name]) for column in term.sources})
    return found


def recognise(survey: Survey, may_ask: bool = True) -> tuple[Kind | None, list[Decision]]:
    wanted, found = survey.choices.kind, fitting_kinds(survey)
    if wanted not in (None, PLAIN, *kinds()):
        raise BadCall(f"There is no kind of data called {wanted!r}.", f"There are {', '.join([*kinds(), PLAIN])}.")
    options = {name: kinds()[name].title for name in found}
    if kind := kinds().get(wanted or PLAIN):
        if missing := [name for name in kind.needs if not Terms(survey, kind)[name]]:
            raise BadCall(f"This cannot be read as {kind.name}: it lacks a column that gives {missing[0]!r}.")
        options[kind.name] = kind.title
    if not options:
        return None, []
    claims = {name: size for name, size in found.items() if found.keys().isdisjoint(kinds()[name].yields_to)}
    best = [name for name in claims if claims[name] == max(claims.values())]
    options[PLAIN] = AS_IT_STANDS
    names_revenue = survey.choices.revenue not in (None, AS_FOUND)
    if wanted not in options and (survey.choices.rows or names_revenue):  # the owner has said what the sales are
        wanted = next((name for name in best if kinds()[name].sells and not names_revenue), PLAIN)
    if wanted not in options and len(best) > 1 and may_ask:
        rivals = " or ".join(options[name][0].lower() + options[name][1:] for name in best)
        raise Question(f"This could be {rivals}, and their totals differ.", "kind", options)
    chosen = wanted if wanted in options else best[0]
    return kinds().get(chosen), [Decision(setting="kind", label="What the rows are", options=options, chosen=chosen)]


@dataclass
class Reading:
    """What a kind makes of a table."""

    facts: Drafts = field(default_factory=dict)
    metrics: Drafts = field(default_factory=dict)
    splits: dict[str, Column] = field(default_factory=dict)
    used: set[Column] = field(default_factory=set)  # the columns that need no metric of their own
    unsplit: set[Column] = field(default_factory=set)  # and those that are no dimension: ids, durations, small figures


def read_as(kind: Kind, survey: Survey, table: str, may_store: bool) -> Reading:
    """What the table lacks the columns for is left out. So is what needs storing, where nothing can be stored."""
    terms, reading = Terms(survey, kind, may_store), Reading()
    facts = {name: rows for name, recipe in kind.facts.items() if (rows := _fact(name, recipe, terms, table))}
    for name, recipes in kind.metrics.items():
        for recipe in recipes:
            fact = recipe.fact or next(iter(kind.facts))
            if name not in reading.metrics and fact in facts and terms.has(recipe.given, recipe.unless):
                _add_metric(reading, name, recipe, fact, facts[fact], terms)
    needed = [name for name in facts if any(metric["fact"] == name for metric in reading.metrics.values())]
    names = {name: name if place else FACT for place, name in enumerate(needed)}
    reading.facts = {names[name]: facts[name] for name in needed}
    for metric in reading.metrics.values():
        metric["fact"] = names[metric["fact"]]
        metric["parts"] = {part: sign for part, sign in metric.get("parts", {}).items() if part in reading.metrics}
    reading.splits = {name: term.sources[0] for name, key in kind.splits.items() if (term := terms[key])}
    replaced = {column for column in survey.columns if rank(column.name, kind.replaces) is not None}
    figures = (terms[name] for name, ways in kind.terms.items() if any(way.number or way.duration for way in ways))
    reading.unsplit = replaced | (reading.used & {column for term in figures if term for column in term.sources[:1]})
    reading.used |= replaced
    return reading


def _fact(name: str, recipe: FactRecipe, terms: Terms, table: str) -> dict[str, Any] | None:
    connection, where = terms.survey.connection, terms.fill(recipe.where or "TRUE")
    if not (where and _is_formula(where)):
        return None
    if recipe.select:
        if not (terms.may_store and (select := terms.fill(recipe.select))):
            return None
        table = f"{table}_{name}"
        connection.execute(f"CREATE OR REPLACE TABLE {quoted(table)} AS {select.sql}")
    for day in filter(None, map(terms.__getitem__, recipe.date)):
        if day.name and _has_values(day, table, where.sql, terms):
            fact = {"table": table, "date": day.name, "label": recipe.label, "synonyms": recipe.synonyms}
            return fact | {"where": None if where.sql == "TRUE" else where.sql.removesuffix(" AND TRUE")}
    return None


def _add_metric(
    reading: Reading, name: str, recipe: MetricRecipe, fact: str, rows: dict[str, Any], terms: Terms
) -> None:
    details = {"fact": fact, "label": name.replace("_", " "), "parts": recipe.parts, **(recipe.model_extra or {})}
    if recipe.ratio:
        if all(part in reading.metrics for part in recipe.ratio):
            details["fact"] = reading.metrics[recipe.ratio[0]]["fact"]
            reading.metrics[name] = details | {"ratio": recipe.ratio, "caveat": details.get("description", "")}
        return
    term = terms.fill(recipe.sum or recipe.distinct or recipe.average)
    if not (term and _is_formula(term) and _has_values(term, rows["table"], rows["where"], terms)):
        return
    if (over_time := _over_time(recipe, terms)) is None:
        return
    columns = [column.name for column in term.sources]
    origin = f"It comes from the column{'s' * (len(columns) > 1)} {all_cited(columns)}." if columns else ""
    said = terms.fill(recipe.caveat or details.get("description", ""), is_prose=True)
    details["caveat"] = f"{said.sql if said else ''} {origin}".strip()
    if term.name and columns == [term.name]:  # the column as it stands, so its header names it too
        details["synonyms"] = [*details.get("synonyms", ()), spoken(term.name)]
    if recipe.average:
        reading.metrics |= average(name, term.sql, details, over_time)
    else:
        reading.metrics[name] = details | over_time | {"sum" if recipe.sum else "distinct": term.sql}
    reading.used |= {*term.sources}


def _over_time(recipe: MetricRecipe, terms: Terms) -> dict[str, Any] | None:
    """How a balance counts its rows. Things that are not all listed at each date keep their latest figure."""
    if not (recipe.until or recipe.level or recipe.latest):
        return {}
    end = terms[recipe.until] if recipe.until else None
    if not recipe.until:
        things = terms[recipe.level or recipe.latest] or Term("0 + 0")
        if recipe.level and terms.survey.is_regular(things.sql):
            return {"balance": True}
        end = terms.next_date(things)
    return {"until": end.name} if end and end.name else None


def _has_values(term: Term, table: str, where: str | None, terms: Terms) -> bool:
    select = f"SELECT true FROM {quoted(table)} WHERE ({where or 'TRUE'}) AND ({term.sql}) IS NOT NULL LIMIT 1"
    return bool(value(terms.survey.connection, select))


def _is_formula(term: Term) -> bool:
    with suppress(ValueError):
        return formula(term.sql) is not None
    return False
