"""Make source tables of the tables in some files: stack the parts of each, link them, and choose the main one."""

from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path

from analyst.datasets.files.assembling.calendars import repeat_dates, supply_dates, supply_year
from analyst.datasets.files.assembling.joins import sheet_name, source_tables, with_main, working
from analyst.datasets.files.assembling.measures import spread_measures
from analyst.datasets.files.assembling.one_currency import mark_currencies
from analyst.datasets.files.assembling.orders import complete_orders
from analyst.datasets.files.assembling.overlaps import SOURCE
from analyst.datasets.files.assembling.scenarios import with_plans_apart
from analyst.datasets.files.assembling.stacking import SHARED_COLUMNS, respell_headers, same_shape, stack
from analyst.datasets.files.choices import Choices, Question, sole
from analyst.datasets.files.headers import is_code, match_key, slug
from analyst.datasets.files.parsing.tables import FileTable, shown_by
from analyst.datasets.files.sql import Connection, add_constant, column_types, is_date, listed, value
from analyst.datasets.files.wording import all_cited, cited, counted
from analyst.datasets.proposing.pricing import Pricing
from analyst.datasets.proposing.proposal import no_dates
from analyst.datasets.proposing.revenue import find_revenue
from analyst.datasets.proposing.survey import Survey
from analyst.datasets.related.facts import Schema, Source
from analyst.datasets.related.links import find_links
from analyst.datasets.related.words import family_of, mentions, nouns_of
from analyst.datasets.side.headers import plan_in
from analyst.datasets.storing.store import MAIN_TABLE, Contents, Join
from analyst.errors import BadData

MENDS = (supply_dates, complete_orders, repeat_dates, spread_measures)  # each says how it changed a table
FEWEST_HEADERS = 2  # with no more, as with an id and a name, they do not tell one table from another

Parts = list[FileTable]  # of one source table, such as the months of a year


def assemble(
    connection: Connection, tables: Sequence[FileTable], choices: Choices, earlier: Contents | None = None
) -> Contents:
    """Leaves the source tables as working tables under their final names, which `earlier` may have given them."""
    if choices.rows != "all":
        tables = list(with_plans_apart(connection, tables))
    for table in (table for table in tables if plan_in(table.title)):
        supply_year(connection, table.table, table.title)
    mended = {table: [note for mend in MENDS for note in mend(connection, table.table)] for table in tables}
    groups = _named(connection, _grouped(connection, tables, choices.sheet), earlier)
    if choices.unreadable is None:
        for table in tables if len(groups) == 1 else (table for table in tables if _is_export(connection, table)):
            _require_readable_revenue(connection, table)
    stacked = {name: _stack_parts(connection, name, parts, choices) for name, parts in groups.items()}
    titles = {name: parts[0].title for name, parts in groups.items()}
    sources, run = (
        source_tables(titles, lambda name: column_types(connection, name), choices.sheet),
        working(connection),
    )
    found = find_links(run, sources, _declared(connection, groups))
    main = _main(Schema(run, sources, found.certain), groups, choices.sheet, earlier)
    notes = [
        note if name == main and len(parts) == 1 else f"{table.title}: {note}"
        for name, parts in sorted(groups.items(), key=lambda group: group[0] != main)
        for table in parts
        for note in (*table.notes, *mended[table])
    ]
    notes += [note for name in groups for note in stacked[name]]
    notes += [link.refusal for link in found.doubtful if link.refusal and link.target.is_own_key(link.join.key)]
    related = {main} | {name for link in found.certain for name in (link.source.name, link.target.name)}
    used = [table for name in groups if name in related for table in groups[name]]
    own = groups.get(main) or list(tables)  # an update may bring new lists alone
    title = " ".join(Path(own[0].file).stem.replace("_", " ").split()) or "My data"
    contents = Contents(
        name=slug(title, fallback="data"),
        title=title,
        files=tuple(dict.fromkeys(table.file for table in tables)),
        columns=(),
        sheets=titles,
        joins=tuple(link.join for link in found.certain),
        notes=tuple(notes),
        currency=sole(table.currency for table in own) or sole(table.currency for table in used),
        signs={name: code for table in (*used, *own) for name, code in table.signs.items()},
        percentages=tuple(dict.fromkeys(name for table in tables for name in table.percentages)),
        choices=shown_by(own).over(choices.lasting()),
    )
    return with_main(connection, contents, main) if main in groups else contents


def _is_dated(connection: Connection, table: FileTable) -> bool:
    return any(map(is_date, column_types(connection, table.table).values()))


def _is_export(connection: Connection, table: FileTable) -> bool:
    """Of events or their lines, and not a list such as the products."""
    return _is_dated(connection, table) or "line" in family_of(nouns_of([table.title])[table.title])


def _grouped(connection: Connection, tables: Sequence[FileTable], sheet: str | None) -> list[Parts]:
    """Lists of categories and of shippers have one shape too, and so have sales and refunds. Their names differ."""
    nouns, groups = nouns_of(table.title for table in tables), list[Parts]()

    def belong_together(one: FileTable, other: FileTable) -> bool:
        if _is_called(one, sheet) != _is_called(other, sheet) or not same_shape(connection, one.table, other.table):
            return False
        ours, theirs = nouns[one.title], nouns[other.title]
        are_exports = one.references is None and (_is_dated(connection, one) or "line" in family_of(ours))
        return ours == theirs or (are_exports and family_of(ours) == family_of(theirs))

    for table in tables:
        if group := next((group for group in groups if belong_together(group[0], table)), None):
            group.append(table)
        else:
            groups.append([table])
    return groups


def _is_called(table: FileTable, sheet: str | None) -> bool:
    return table.title.casefold() == (sheet or "").casefold()


def _named(connection: Connection, groups: Sequence[Parts], earlier: Contents | None) -> dict[str, Parts]:
    """A later export's orders_june.csv is the table that orders_may.csv was, and so is one that has its headers."""
    titles = ({MAIN_TABLE: earlier.sheet} if earlier.joins else {}) | earlier.sheets if earlier else {}
    headers = {MAIN_TABLE: earlier.columns} | earlier.headers if earlier else {}
    before, now = nouns_of(titles.values()), nouns_of(parts[0].title for parts in groups)
    likeness = {}
    for (place, (table, *_)), name in product(enumerate(groups), titles):
        ours, theirs = (
            {*map(match_key, side)} - {match_key(SOURCE)}
            for side in (column_types(connection, table.table), headers.get(name, ()))
        )
        is_alike = len(ours & theirs) >= SHARED_COLUMNS * len(theirs) and family_of(before[titles[name]]) <= family_of(
            now[table.title]
        )
        is_telling = len(theirs) > FEWEST_HEADERS and is_alike and not mentions("not_sales", now[table.title])
        likeness[place, name] = (
            titles[name] == table.title,
            before[titles[name]] == now[table.title] and (is_alike or name != MAIN_TABLE),
            is_telling,
        )
    names: dict[int, str] = {}
    for (place, name), signs in sorted(likeness.items(), key=lambda pair: pair[1], reverse=True):
        if any(signs) and place not in names and name not in names.values():
            names[place] = name
    for place, parts in enumerate(groups):
        names.setdefault(place, sheet_name(parts[0].title, {*titles, *names.values()}))
    return {names[place]: parts for place, parts in enumerate(groups)}


def _main(schema: Schema, groups: Mapping[str, Parts], sheet: str | None, earlier: Contents | None) -> str:
    if earlier and earlier.joins and (MAIN_TABLE in groups or groups.keys() <= earlier.sheets.keys()):
        return MAIN_TABLE
    if earlier and not sheet and (same := [name for name in groups if _is_called(groups[name][0], earlier.sheet)]):
        return same[0]  # whatever its tables could be linked to, a data set with no links keeps its main one
    facts = schema.facts()
    if called := [name for name, parts in groups.items() if _is_called(parts[0], sheet)]:
        return next((fact.table.name for fact in facts if fact.document.name in called), called[0])
    if sheet and any(parts[0].sheet for parts in groups.values()):
        titles = all_cited(table.title for parts in groups.values() for table in parts)
        raise BadData(f"There is no sheet called {cited(sheet)}.", f"There are {titles}.")
    if not facts:
        largest = max((table for parts in groups.values() for table in parts), key=lambda table: table.rows)
        name = next(name for name, parts in groups.items() if largest in parts)
        raise no_dates(largest.file, schema.tables[name].types if name in schema.tables else ())
    _refuse_other_layouts(schema, facts, groups)
    return facts[0].table.name


def _refuse_other_layouts(schema: Schema, facts: Sequence[Source], groups: Mapping[str, Parts]) -> None:
    """February's sales under other headers would be missing from revenue, with nothing to show it."""
    main, file = facts[0], groups[facts[0].table.name][0].file
    for fact in facts[1:]:
        other, is_apart = (
            groups[fact.table.name][0].file,
            not (schema.links_from(fact.table) or schema.links_to(fact.table)),
        )
        is_alike = (
            family_of(fact.table.noun) == family_of(main.table.noun)
            and fact.table.has_takings
            and main.table.has_takings
        )
        if other != file and is_alike and (is_apart or fact.table.noun == main.table.noun):
            raise BadData(
                f"{other} does not have the same columns as {file}.",
                "Give them the same headers, or a name that says what else it holds, such as expenses.csv.",
            )


def _declared(connection: Connection, groups: Mapping[str, Parts]) -> list[Join]:
    """The foreign keys of a database, but for those to or from an empty table."""
    names = {(table.file, table.sheet.casefold()): name for name, parts in groups.items() for table in parts}
    headers = {name: {match_key(column): column for column in column_types(connection, name)} for name in groups}
    joins = []
    for source, (table, *_) in groups.items():
        for reference in table.references or ():
            if target := names.get((table.file, reference.table.casefold())):
                pairs = [
                    (headers[source].get(match_key(ours), ""), headers[target].get(match_key(theirs), ""))
                    for ours, theirs in reference.pairs
                ]
                if all(map(all, pairs)):
                    joins.append(Join.between(source, target, pairs))
    return joins


def _require_readable_revenue(connection: Connection, table: FileTable) -> None:
    """A figure such as "12 grand" is a sale, and revenue would be short without it."""
    if not table.unread or not (revenue := find_revenue(Pricing(Survey(connection, table.table)))):
        return
    for name, example in table.unread.items():
        if cited(name) in revenue.source:
            raise Question(
                f"In the column {cited(name)}, {example} cannot be read as a number, and revenue would be wrong"
                " without it. Mend such cells, or go on without them.",
                "unreadable",
                {"blank": "Go on, and leave them blank"},
            )


def _stack_parts(connection: Connection, name: str, parts: Parts, choices: Choices) -> list[str]:
    is_dated = _is_dated(connection, parts[0])
    if len(parts) > 1 and is_dated:
        titles_differ = len({table.title for table in parts}) == len(parts)
        for table in parts:
            label = table.title if titles_differ else f"{table.file} {table.sheet}".strip()
            add_constant(connection, table.table, SOURCE, label)
    mark_currencies(connection, {table.table: table.currency for table in parts})
    connection.execute(f"ALTER TABLE {parts[0].table} RENAME TO {name}")
    notes = [f"Put together the rows of {all_cited(table.title for table in parts)}."] if len(parts) > 1 else []
    for table in parts[1:]:
        notes += [] if is_dated else _drop_repeats(connection, name, table)
        notes += stack(connection, name, table.table, table.sheet or table.file, choices, is_update=False)
    return notes


def _drop_repeats(connection: Connection, name: str, later: FileTable) -> list[str]:
    """With no dates to show an overlap, a row is a repeat if an earlier part has it whole, with the same keys."""
    respell_headers(connection, later.table, earlier := column_types(connection, name))
    shared = [column for column in column_types(connection, later.table) if column in earlier]
    if not any(map(is_code, shared)):
        return []
    row = f"row({listed(shared)})::text"
    count = value(connection, f"DELETE FROM {later.table} WHERE {row} IN (SELECT {row} FROM {name})")
    return [f"{later.title} repeats {counted(count, 'row')}, counted once."] if count else []
