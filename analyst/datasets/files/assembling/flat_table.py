"""Take one flat table for what it is: settle which rows count, store it, and propose its model."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from analyst.datasets.files.assembling.entries import keep_sales
from analyst.datasets.files.assembling.one_currency import keep_one_currency
from analyst.datasets.files.assembling.orders import derived_columns
from analyst.datasets.files.choices import CONVERTED, Choices, Decision
from analyst.datasets.files.sql import Connection, column_types, quoted, store_table
from analyst.datasets.files.wording import counted
from analyst.datasets.kinds.reading import recognise
from analyst.datasets.proposing.proposal import no_dates, propose_model
from analyst.datasets.proposing.rows import any_of, marked_cancelled, marked_draft
from analyst.datasets.proposing.survey import Survey
from analyst.datasets.storing.store import MAIN_TABLE, Contents
from analyst.semantic.model import RawTable, SemanticModel


@dataclass(frozen=True)
class Flat:
    """A working table that has every column of one fact, and what is known of them beyond their values."""

    table: str
    title: str  # of the file, sheet or database table whose rows these are
    joined: tuple[str, ...] = ()  # looked up in another table, so never summed
    aside: tuple[str, ...] = ()  # kept for formulas, but nothing is proposed from them
    order: str | None = None  # where the rows are the lines of another table's: the key of that one
    per_order: tuple[str, ...] | None = None  # that table's numbers, repeated on each line, if they are known
    kind: str | None = None  # of data, where the links tell
    percentages: tuple[str, ...] = ()
    signs: Mapping[str, str] = field(default_factory=dict)
    currency: str | None = None
    others: Mapping[str, RawTable] = field(default_factory=dict)  # the tables beside it


@dataclass(frozen=True)
class Described:
    model: SemanticModel
    notes: tuple[str, ...]  # on the rows that were deleted
    remarks: tuple[str, ...]  # on the rows that are left
    dates: tuple[str, ...]  # the columns that could date a row
    decisions: tuple[Decision, ...] = ()


def describe(connection: Connection, flat: Flat, contents: Contents) -> Described:
    survey, choices = _survey(connection, flat, contents), contents.choices
    if survey.date is None:
        raise no_dates(contents.title, contents.columns)
    notes = (*keep_one_currency(survey, choices.currency), *keep_sales(survey, recognise(survey)[0]))
    unsold = "" if choices.cancelled == "keep" else any_of([*marked_cancelled(survey), *marked_draft(survey)])
    store_table(connection, flat.table, derived_columns(survey, survey.date, unsold or "FALSE"))
    survey = _survey(connection, flat, contents) if notes else survey  # there are notes where rows went
    survey.types = column_types(connection, flat.table)
    model = propose_model(
        survey,
        flat.table,
        contents.name,
        contents.title,
        others=flat.others,
        currency=flat.currency,
        signs=flat.signs,
        is_converted=choices.currency == CONVERTED,
    )
    remarks, dates = (*survey.remarks, *_undated(survey, model)), tuple(column.name for column in survey.dates)
    return Described(model, notes, remarks, dates, tuple(survey.decisions))


def _survey(connection: Connection, flat: Flat, contents: Contents) -> Survey:
    is_alone = flat.table == MAIN_TABLE and not contents.joins  # so that the file's name speaks of this table
    titled = replace(flat, title=f"{flat.title} {contents.title}") if is_alone else flat
    of_main_alone = {} if flat.table == MAIN_TABLE else {"kind": flat.kind, "revenue": None}
    return surveyed(connection, titled, contents.choices.model_copy(update=of_main_alone))


def surveyed(connection: Connection, flat: Flat, choices: Choices) -> Survey:
    survey = Survey(connection, flat.table, flat.joined, flat.percentages)
    survey.title, survey.choices = flat.title, choices
    survey.columns = [column for column in survey.columns if column.name not in flat.aside]
    if flat.per_order is not None:  # known from the links, so not left to the headers
        survey.order = next((column for column in survey.columns if column.name == flat.order), None)
        survey.per_order = [column for column in survey.numbers if column.name in flat.per_order]
    return survey


def _undated(survey: Survey, model: SemanticModel) -> tuple[str, ...]:
    fact = model.facts[model.main_fact]
    if not (undated := survey.value(f"count(*) FILTER ({quoted(fact.date)} IS NULL AND ({fact.where or 'TRUE'}))")):
        return ()
    rows = f"{counted(undated, 'row')} {'has' if undated == 1 else 'have'}"
    return (f"{rows} no date: counted in all-time totals, but in no period.",)
