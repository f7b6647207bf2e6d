"""The last step of every change to a data set: make a flat table of each fact, store all, and propose the model."""

from collections.abc import Iterator, Mapping, Sequence

from analyst.datasets.files.assembling.flat_table import Described, Flat, describe
from analyst.datasets.files.assembling.joins import sheet_name, working_schema
from analyst.datasets.files.assembling.plans import with_plans
from analyst.datasets.files.choices import Decision, Question
from analyst.datasets.files.headers import says, spoken, vocabulary
from analyst.datasets.files.sql import Connection, column_types, store_table
from analyst.datasets.files.storing.store import MAIN_TABLE, Contents
from analyst.datasets.files.wording import all_cited, cited, counted
from analyst.datasets.related.entities import add_entities
from analyst.datasets.related.facts import Schema, Source
from analyst.datasets.related.flattening import Flattening
from analyst.datasets.related.merging import Proposal, merged
from analyst.datasets.related.words import plural
from analyst.errors import BadData
from analyst.semantic.model import RawTable, SemanticModel

VAGUE_HEADERS = {"name", "description", "type"}
ANSWERED_BY_ANY_TABLE = {"date", "day", "week", "month", "quarter", "year", "period", "total"}


def finish(connection: Connection, contents: Contents) -> tuple[Contents, SemanticModel]:
    """Turns the working tables into stored ones."""
    contents = _with_source_apart(connection, contents)
    schema = working_schema(connection, contents)
    if refusal := next((link.refusal for link in schema.links if link.refusal), None):
        raise BadData(refusal)
    facts = schema.facts(schema.tables[MAIN_TABLE])
    names = [MAIN_TABLE, *(sheet_name(f"{fact.table.name} facts", contents.sheets) for fact in facts[1:])]
    flattenings = {name: Flattening(schema, fact, facts) for name, fact in zip(names, facts, strict=True)}
    raw_tables = _raw_tables(connection, contents, schema, list(flattenings.values()))
    main = _described(connection, MAIN_TABLE, flattenings[MAIN_TABLE], contents, raw_tables)
    proposals = [Proposal(flattenings[MAIN_TABLE], main.model)]
    remarks = [
        *(main.notes if contents.source else ()),
        *main.remarks,
        *_gaps(flattenings[MAIN_TABLE]),
        *_rivals(schema, facts),
    ]
    decisions = {decision.setting: decision for decision in (*_main_decision(facts), *main.decisions)}
    for name in names[1:]:
        try:
            other = _described(connection, name, flattenings[name], contents, {})
        except Question as question:  # about a side matter, so it need not hold up the sales
            remarks.append(f"{flattenings.pop(name).source.table.title} is not used. {question.message}")
        else:
            proposals.append(
                Proposal(flattenings[name], other.model, (*other.notes, *other.remarks, *_gaps(flattenings[name])))
            )
    content = merged(proposals)
    for name, select in add_entities(content, flattenings, {contents.source, *contents.sheets}).items():
        connection.execute(f"CREATE TABLE {name} AS {select}")
    for name in filter(None, (contents.source, *contents.sheets)):
        store_table(connection, name)
    notes = (*contents.notes, *(() if contents.source else main.notes))
    model, unused = with_plans(connection, SemanticModel.checked(content), contents)
    changes = {
        "notes": notes,
        "remarks": (*remarks, *unused),
        "dates": main.dates,
        "decisions": tuple(decisions.values()),
    }
    return contents.model_copy(update=changes), model


def _with_source_apart(connection: Connection, contents: Contents) -> Contents:
    """A main table that has links is kept as it was read, beside its flat table."""
    if all(MAIN_TABLE not in (join.source, join.table) for join in contents.joins):
        return contents.model_copy(update={"source": ""})
    source = sheet_name(contents.sheet, contents.sheets)
    connection.execute(f"ALTER TABLE {MAIN_TABLE} RENAME TO {source}")
    return contents.model_copy(update={"source": source})


def _described(
    connection: Connection, name: str, flattening: Flattening, contents: Contents, others: Mapping[str, RawTable]
) -> Described:
    source = flattening.source
    if source.table.sql != name:
        connection.execute(f"CREATE TEMP TABLE {name} AS {flattening.select()}")
    shown = {cell.origin.column: cell.name for cell in reversed(flattening.cells) if cell.use != "aside"}
    flat = Flat(
        name,
        source.document.title,
        joined=flattening.names("joined"),
        aside=flattening.names("aside"),
        order=flattening.order,
        per_order=flattening.names("per_order") if flattening.knows_its_rows else None,
        percentages=tuple(shown.get(column, column) for column in contents.percentages),
        signs={shown.get(column, column): code for column, code in contents.signs.items()},
        currency=contents.currency,
        others=others,
    )
    return describe(connection, flat, contents)


def _gaps(flattening: Flattening) -> Iterator[str]:
    """A list of returns lacks most orders, but a list of products should lack no product."""
    for step in flattening.steps:
        if step.link and step.link.misses and step.table.is_own_key(step.link.join.key):
            yield step.link.misses
    if count := flattening.lineless:
        source = flattening.source
        yield f"{source.table.title} has nothing for {counted(count, 'row')} of {source.document.title}."


def _rivals(schema: Schema, facts: Sequence[Source]) -> list[str]:
    main, *others = facts
    rivals = [
        fact.document.title
        for fact in others
        if fact.may_be_sales
        and schema.has_money(fact)
        and fact.table.subject in (None, "sale", "line")
        and fact.document != main.document
    ]
    return [f"The figures come from {cited(main.document.title)}, and not from {all_cited(rivals)}."] if rivals else []


def _main_decision(facts: Sequence[Source]) -> list[Decision]:
    options = {fact.table.title: plural(fact.document.noun).capitalize() for fact in facts}
    if len(set(options.values())) < len(options) or any(fact.table.subject is None for fact in facts):
        options = {title: title for title in options}
    return (
        [Decision(setting="sheet", label="The main figures come from", options=options, chosen=facts[0].table.title)]
        if len(facts) > 1
        else []
    )


def _raw_tables(
    connection: Connection, contents: Contents, schema: Schema, flattenings: Sequence[Flattening]
) -> dict[str, RawTable]:
    """What a table holds is never called missing, even where no fact reaches it."""
    main = flattenings[0]
    own = {*(spoken(cell.name) for cell in main.cells if cell.use != "aside"), *ANSWERED_BY_ANY_TABLE}
    reached = {step.table.name for flattening in flattenings for step in flattening.steps}
    used = {cell.origin[:2] for flattening in flattenings for cell in flattening.cells if cell.use != "aside"}
    found = {contents.source: RawTable(description=f"{contents.sheet}, as it was read.")} if contents.source else {}
    for name, title in contents.sheets.items():
        table = schema.tables.get(name)
        if table and name in reached:
            unused = [spoken(column) for column in (*table.numbers, *table.dates) if (name, column) not in used]
            totals = [column for column in table.amounts if schema.is_dated(table) and not says(column, "rate")]
            subjects = tuple(words for words in unused if words not in own)
            found[name] = RawTable(description=f"{title}, as it was read.", subjects=subjects, totals=tuple(totals))
        else:
            subjects = _subjects([title, *column_types(connection, name)], own)
            found[name] = RawTable(
                description=f"{title}, which is not joined. Join it on the Data screen.", subjects=subjects
            )
    return found


def _subjects(headers: Sequence[str], own: set[str]) -> tuple[str, ...]:
    subjects = [words for words in map(spoken, headers) if words not in own]
    for topic in vocabulary()["topics"].values():  # a sheet of Returns answers a question about refunds
        clues = {*topic["words"], *topic.get("unless", ())} - VAGUE_HEADERS
        if clues.intersection(subjects) and own.isdisjoint(topic["words"]):
            subjects += topic["words"]
    return tuple(dict.fromkeys(subjects))
