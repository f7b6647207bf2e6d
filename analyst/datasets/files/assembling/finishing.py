"""The last step of every change to a data set: make a flat table of each fact, store all, and propose the model."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from analyst.datasets.files.assembling.flat_table import Described, Flat, describe
from analyst.datasets.files.assembling.joins import sheet_name, working_schema
from analyst.datasets.files.choices import PLAIN, Decision, Question
from analyst.datasets.files.sql import Connection, column_types, store_table
from analyst.datasets.files.wording import all_cited, cited, counted
from analyst.datasets.proposing.dimensions import plural
from analyst.datasets.related.entities import add_entities
from analyst.datasets.related.facts import Schema, Source
from analyst.datasets.related.flattening import Flattening
from analyst.datasets.related.merging import Proposal, merged
from analyst.datasets.related.raw_tables import raw_tables_of, unjoined
from analyst.datasets.related.words import subject_of
from analyst.datasets.side.found_plans import with_plans
from analyst.datasets.storing.store import MAIN_TABLE, Contents
from analyst.errors import BadData
from analyst.semantic.model import RawTable, SemanticModel


def finish(connection: Connection, contents: Contents) -> tuple[Contents, SemanticModel]:
    """Turns the working tables into stored ones."""
    contents = _with_source_apart(connection, contents)
    schema = working_schema(connection, contents)
    if refusal := next((link.refusal for link in schema.links if link.refusal), None):
        raise BadData(
            refusal,
            "If the numbers are used again, give both tables a column that tells them apart, such as the shop.",
        )
    facts = schema.facts(schema.tables[MAIN_TABLE])
    names = [MAIN_TABLE, *(sheet_name(f"{fact.table.name} facts", contents.sheets) for fact in facts[1:])]
    flattenings = {name: Flattening(schema, fact, facts) for name, fact in zip(names, facts, strict=True)}
    headers = {name: tuple(column_types(connection, name)) for name in contents.sheets}
    others = _raw_tables(contents, headers, schema, list(flattenings.values()))
    main = _described(connection, MAIN_TABLE, flattenings[MAIN_TABLE], contents, others)
    proposals, unused = _other_facts(connection, flattenings, contents)
    content = merged([Proposal(flattenings[MAIN_TABLE], main.model), *proposals])
    for name, select in add_entities(content, flattenings, {contents.source, *contents.sheets}).items():
        connection.execute(f"CREATE TABLE {name} AS {select}")
    for name in filter(None, (contents.source, *contents.sheets)):
        store_table(connection, name)
    model, unused_plans = with_plans(connection, SemanticModel.checked(content), contents)
    # Rows that are deleted from a flat table alone are left out again, and said again, at each change.
    once, each_time = ((), main.notes) if contents.source else (main.notes, ())
    changes = {
        "notes": (*contents.notes, *once),
        "remarks": (
            *each_time,
            *main.remarks,
            *_gaps(flattenings[MAIN_TABLE]),
            *_rivals(schema, facts),
            *unused,
            *unused_plans,
        ),
        "dates": main.dates,
        "decisions": (*_main_decision(facts), *main.decisions),
        "headers": headers,
    }
    return contents.model_copy(update=changes), model


def _with_source_apart(connection: Connection, contents: Contents) -> Contents:
    """A main table that has links is kept as it was read, beside its flat table."""
    if all(MAIN_TABLE not in (join.source, join.table) for join in contents.joins):
        return contents.model_copy(update={"source": ""})
    source = sheet_name(contents.sheet, contents.sheets)
    connection.execute(f"ALTER TABLE {MAIN_TABLE} RENAME TO {source}")
    return contents.model_copy(update={"source": source})


def _raw_tables(
    contents: Contents, headers: Mapping[str, Sequence[str]], schema: Schema, flattenings: Sequence[Flattening]
) -> dict[str, RawTable]:
    found = raw_tables_of(schema, flattenings)
    if (main := found.pop(MAIN_TABLE, None)) and contents.source:
        found[contents.source] = main
    apart = (name for name in contents.sheets if name not in schema.tables)
    return found | {name: unjoined(contents.sheets[name], headers[name], flattenings[0]) for name in apart}


def _other_facts(
    connection: Connection, flattenings: Mapping[str, Flattening], contents: Contents
) -> tuple[list[Proposal], list[str]]:
    """Also gives why any is not used. A question about a side matter does not hold up the main figures."""
    proposals, unused = [], []
    for name, flattening in list(flattenings.items())[1:]:
        try:
            other = _described(connection, name, flattening, contents, {})
        except Question as question:
            unused.append(f"{flattening.source.table.title} is not used. {question.message}")
        else:
            proposals.append(Proposal(flattening, other.model, (*other.notes, *other.remarks, *_gaps(flattening))))
    return proposals, unused


def flat_of(name: str, flattening: Flattening) -> Flat:
    # A ticket's comments have all its columns, and are still no tickets.
    follows_deal = any(step.table.subject == "deal" for step in flattening.steps[1:])
    return Flat(
        name,
        flattening.source.document.title,
        joined=flattening.names("joined"),
        aside=flattening.names("aside"),
        order=flattening.order,
        per_order=flattening.names("per_order") if flattening.knows_its_rows else None,
        kind=PLAIN if follows_deal and flattening.source.table.subject is None else None,
    )


def _described(
    connection: Connection, name: str, flattening: Flattening, contents: Contents, others: Mapping[str, RawTable]
) -> Described:
    if flattening.source.table.sql != name:
        connection.execute(f"CREATE TEMP TABLE {name} AS {flattening.select()}")
    called = {cell.origin.column: cell.name for cell in reversed(flattening.cells) if cell.use != "aside"}
    flat = replace(
        flat_of(name, flattening),
        percentages=tuple(called.get(column, column) for column in contents.percentages),
        signs={called.get(column, column): code for column, code in contents.signs.items()},
        currency=contents.currency,
        others=others,
    )
    return describe(connection, flat, contents)


def _gaps(flattening: Flattening) -> Iterator[str]:
    """A list of returns lacks most orders, but a list of products should lack no product."""
    for step in flattening.steps:
        link = None if flattening.is_extension(step) else step.link
        if link and link.misses and (step.table.is_own_key(link.join.key) or link.join.also) and not step.is_superior:
            yield link.misses
    if count := flattening.lineless:
        source = flattening.source
        yield f"{source.table.title} has nothing for {counted(count, 'row')} of {source.document.title}."


def _rivals(schema: Schema, facts: Sequence[Source]) -> list[str]:
    """Other tables that might have been the sales."""
    main, *others = facts
    alike = (fact for fact in others if fact.may_be_sales and fact.table.subject in (None, "sale", "line"))
    alike = (fact for fact in alike if subject_of(fact.noun.split()[0]) != "payment")
    rivals = [fact.document.title for fact in alike if schema.has_money(fact) and fact.document != main.document]
    return [f"The figures come from {cited(main.document.title)}, and not from {all_cited(rivals)}."] if rivals else []


def _main_decision(facts: Sequence[Source]) -> list[Decision]:
    if len(facts) < 2:
        return []
    options = {fact.table.title: plural(fact.document.noun).capitalize() for fact in facts}
    if len(set(options.values())) < len(options) or any(fact.document.subject is None for fact in facts):
        options = {title: title for title in options}
    return [Decision(setting="sheet", label="The main figures come from", options=options, chosen=facts[0].table.title)]
