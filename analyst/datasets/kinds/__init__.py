"""Kinds of business data. Each is one YAML file in this folder, in the form that docs/kinds-of-data.md describes."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BeforeValidator, ConfigDict, Field

from analyst.semantic.model import Part
from analyst.semantic.query import as_list

Texts = Annotated[tuple[str, ...], BeforeValidator(as_list)]


class Way(Part):
    """One way to find a term in a table. In SQL, {name} is another term, and {name|0} is 0 where there is none."""

    # A column of that sort, by the first of these patterns that is its whole header. SQL calls it {it}.
    number: Texts = ()
    label: Texts = ()
    date: Texts = ()
    flag: Texts = ()  # true where the column says yes
    duration: Texts = ()  # in seconds, by the unit in its header
    every: bool = False  # the sum of all the numbers that match
    whole_order: bool = False  # only a number that is given once for all the lines of an order
    of: str = ""  # the column that another term found
    members: str = ""  # true where the column holds a member that matches
    title: str = ""  # found if the table's title has these words
    regular: str = ""  # found if the table lists that term's members again at each date
    sql: str = ""
    value: str = ""  # an aggregate, worked out once
    given: Texts = ()  # terms that must be found
    unless: Texts = ()  # terms that must not be
    check: str = ""  # an aggregate that must be true
    keep: str = ""  # store it as a column of this name, for SQL that a model's formula may not hold


def _as_ways(written: Any) -> list[Any]:
    return [{"sql": way} if isinstance(way, str) else way for way in as_list(written)]


class FactRecipe(Part):
    label: str
    date: Texts = ("date",)  # terms, of which the first that dates any of its rows is used
    where: str = ""
    select: str = ""  # makes a table of its own from {rows}
    synonyms: tuple[str, ...] = ()


class MetricRecipe(Part):
    """Its other keys are those of a semantic model's metric."""

    model_config = ConfigDict(extra="allow")

    fact: str = ""  # by default the first
    sum: str = ""
    distinct: str = ""
    average: str = ""
    ratio: tuple[str, ...] = ()
    until: str = ""  # a term
    level: str = ""  # it is a balance, of the things that this term names
    latest: str = ""  # the same, where only each thing's latest row counts, even within a day
    caveat: str = ""  # it may name terms; by default its description
    parts: dict[str, int] = Field(default_factory=dict)
    given: Texts = ()
    unless: Texts = ()


class Kind(Part):
    name: str
    title: str  # such as "A sales pipeline"
    row: str  # to follow "Each row is"
    terms: dict[str, Annotated[tuple[Way, ...], BeforeValidator(_as_ways)]]
    needs: Texts  # the terms without which it cannot be worked out
    given: Texts = ()  # further terms that show a table to be of this kind
    unless: Texts = ()  # and terms that show it not to be
    yields_to: Texts = ()  # kinds that it gives way to, where both fit
    sells: bool = False  # its rows are sales, so they get the usual metrics of sales too
    sorts_rows: bool = False  # its formulas put each type of row in its place, so none is left out
    facts: dict[str, FactRecipe]
    metrics: dict[str, Annotated[tuple[MetricRecipe, ...], BeforeValidator(as_list)]]
    kpis: tuple[str, ...] = ()
    splits: dict[str, str] = Field(default_factory=dict)  # the term behind each dimension that it names
    replaces: Texts = ()  # the headers of columns that its own metrics stand for
    others_like: str = ""  # a balance, whose way with time the table's other sums share


@cache
def kinds() -> dict[str, Kind]:
    files = sorted(Path(__file__).parent.glob("*.yaml"))
    return {file.stem: Kind(name=file.stem, **yaml.load(file.read_bytes(), yaml.CSafeLoader)) for file in files}
