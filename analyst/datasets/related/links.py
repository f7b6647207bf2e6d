"""Find how tables are related, from declared keys, headers and values together. Two columns headed id prove nothing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import permutations

from analyst.datasets.files.headers import is_code, match_key, says
from analyst.datasets.files.sql import is_date, is_number, literal, quoted
from analyst.datasets.related.matching import Link, measured
from analyst.datasets.related.tables import Run, Table, is_like, is_same_word
from analyst.datasets.related.words import is_a, mentions, part_of, stem_of, subject_of, words
from analyst.datasets.storing.store import Join

MOST = 0.5  # the match that a header which names its table needs, of the rows or of the keys
NEARLY_ALL = 0.95  # the match of rows that any other needs
SAMPLE_ROWS = 2000
FEWEST_VALUES = 2  # that must agree where the headers do not
COUNTER_DIGITS = 4  # a shorter number could be a key of any table


class Evidence(IntEnum):
    """What the headers say, weakest first."""

    NONE = 0
    SIMILAR = 1  # user_id and customers
    SHARED = 2  # one header in both tables, which names neither
    ROLE = 3  # billing_address_id and addresses; approved_by and staff
    NAMED = 4  # customer_id and customers
    FAMILY = 5  # order_id of purchase_order_lines and purchase_orders
    DECLARED = 6


@dataclass(frozen=True)
class Found:
    certain: list[Link]
    doubtful: list[Link]  # worth offering, or refused with a reason


def find_links(run: Run, tables: Mapping[str, Table], declared: Sequence[Join] = (), by_values: bool = True) -> Found:
    """At most one table for each column, but for lists that only share its header."""
    proposed = {join: Evidence.ROLE for table in tables.values() for join in _to_superiors(table)}
    proposed |= {
        join: Evidence.DECLARED for join in declared if join.source != join.table or _is_named_list(tables[join.table])
    }
    settled = {(join.source, join.main_key) for join in declared}
    for source, target in permutations(tables.values(), 2):
        proposed |= {
            join: why for join, why in _by_headers(source, target) if (join.source, join.main_key) not in settled
        }
    if by_values and len(tables) > 1:
        proposed = (
            dict.fromkeys(_by_values(run, tables, {(j.source, j.main_key) for j in proposed}), Evidence.NONE) | proposed
        )
    found, chosen = Found([], []), dict[Join, Evidence]()
    for evidence in sorted(Evidence, reverse=True):
        open_ = [join for join, why in proposed.items() if why == evidence and not _is_answered(join, why, chosen)]
        links = [with_shared_columns(run, tables, measured(run, tables, join)) for join in open_]
        for link in sorted(links, key=_preference, reverse=True):
            if _is_answered(link.join, evidence, chosen) or not (link.rows_found or evidence == Evidence.DECLARED):
                continue
            if _is_certain(link, evidence, links, chosen):
                chosen[link.join] = evidence
                found.certain.append(link)
            elif evidence >= Evidence.SHARED or not link.refusal:
                found.doubtful.append(link)
    doubtful = [link for link in found.doubtful if not _is_answered(link.join, Evidence.NONE, chosen)]
    return Found([*found.certain, *_to_price_lists(run, tables, found.certain)], doubtful)


def _is_named_list(table: Table) -> bool:
    return bool(table.name_columns) and (table.subject in words()["members"] or not table.has_takings)


def _to_superiors(table: Table) -> Iterator[Join]:
    """From an employee to their manager, or from a category to the one that it is part of."""
    keys = [key for key in table.types if _may_be_key(table, key)] if _is_named_list(table) else []
    above = [key for key in keys if part_of(stem_of(key), "superiors")]
    own = [key for key in keys if key not in above and is_code(key) and table.is_own_key(key)]
    return (Join(source=table.name, main_key=column, table=table.name, key=key) for column in above for key in own)


def _to_price_lists(run: Run, tables: Mapping[str, Table], links: Sequence[Link]) -> Iterator[Link]:
    """A price for each shop and product is found by a row's own shop and product."""
    keys = {
        table: {link.target: link.join.main_key for link in links if link.source == table} for table in tables.values()
    }
    for source, target in permutations(keys, 2):
        is_price_list = target.number("price") and not (target.event_dates or target.number("units"))
        is_needed = not (source.number("price") or source.has_takings or target in keys[source])
        if is_price_list and is_needed and len(keys[target]) > 1 and keys[target].keys() <= keys[source].keys():
            pairs = [(keys[source][shared], key) for shared, key in keys[target].items()]
            link = measured(run, tables, Join.between(source.name, target.name, pairs))
            if not link.refusal and link.rows_matched >= NEARLY_ALL:
                yield link


def _is_answered(join: Join, evidence: Evidence, chosen: Mapping[Join, Evidence]) -> bool:
    """Whether its column leads somewhere already, or its two tables are linked by as much."""
    for other, why in chosen.items():
        is_same_column = (other.source, other.main_key) == (join.source, join.main_key)
        if is_same_column and (other.table == join.table or not why == evidence == Evidence.SHARED):
            return True
        is_same_pair = {other.source, other.table} == {join.source, join.table}
        if is_same_pair and evidence in (Evidence.NONE, Evidence.SHARED) and not _is_beside(join, other):
            return True
    return False


def _is_beside(join: Join, other: Join) -> bool:
    """As a flight's origin is beside its destination: two columns that hold the same keys."""
    return (join.source, join.table, join.key) == (other.source, other.table, other.key) and not other.also


def _preference(link: Link) -> tuple[bool, int, float, bool, float]:
    """Of two ways round, a row looks up its order, and otherwise the dated table looks up the other."""
    shared = set(link.source.title.casefold().split("_")) & set(link.target.title.casefold().split("_"))
    is_right_way = bool(link.target.event_dates) == (
        subject_of(stem_of(link.join.key)) == "sale" and bool(link.source.amounts)
    )
    return (
        not link.refusal,
        len(shared),
        link.rows_matched if not link.is_one_to_one else 1,
        is_right_way,
        link.keys_matched,
    )


def _is_certain(link: Link, evidence: Evidence, peers: Sequence[Link], chosen: Mapping[Join, Evidence]) -> bool:
    if link.refusal:
        return False
    if evidence >= Evidence.NAMED or evidence == Evidence.SHARED:
        return evidence == Evidence.DECLARED or max(link.rows_matched, link.keys_matched) >= MOST
    join = link.join
    is_second = any((other.source, other.table) == (join.source, join.table) for other in chosen)
    if any(_is_rival(peer, link) for peer in peers) or (is_second and evidence == Evidence.SIMILAR):
        return False
    return link.rows_matched >= NEARLY_ALL


def _is_rival(peer: Link, link: Link) -> bool:
    is_same_column = (peer.source, peer.join.main_key) == (link.source, link.join.main_key)
    fits_as_well = (
        not peer.refusal and peer.rows_matched >= link.rows_matched and peer.keys_matched >= link.keys_matched
    )
    return is_same_column and peer.target != link.target and fits_as_well


def _by_headers(source: Table, target: Table) -> Iterator[tuple[Join, Evidence]]:
    keys = [key for key in target.types if _may_be_key(target, key)]
    own = [key for key in keys if target.is_own_key(key) and not (is_a("vague", key) and stem_of(key))]
    for column in (column for column in source.types if _may_be_key(source, column) and stem_of(column)):
        evidence = _naming(source, column, target)
        same = [key for key in keys if match_key(key) == match_key(column)]
        if evidence > Evidence.NONE and _is_about_itself(source, column, target):
            continue
        if evidence > Evidence.NONE and own:
            evidence = Evidence.NAMED if evidence < Evidence.NAMED and set(same) & set(own) else evidence
            tried = dict.fromkeys(own, evidence)
        else:
            tried = {key: Evidence.SHARED for key in same if _may_be_listed_by(target, key, own)}
        for key, why in tried.items():
            if is_date(source.types[column]) == is_date(target.types[key]):
                yield Join(source=source.name, main_key=column, table=target.name, key=key), why


def _may_be_key(table: Table, column: str) -> bool:
    if column in table.dates:
        return table.subject == "calendar" or is_code(column)
    kind = table.types[column]
    is_whole = "INT" in kind and column not in table.amounts
    return is_whole or kind == "VARCHAR" or (is_number(kind) and is_code(column))


def _is_about_itself(source: Table, column: str, target: Table) -> bool:
    """A table's own key does not point away, though another table may have a name much like its own."""
    stem = stem_of(column)
    if source.subject == "line" or (is_same_word(stem, target.noun) and not is_same_word(stem, source.noun)):
        return False
    return is_same_word(stem, source.noun) or (source.noun.endswith(f" {stem}") and column == next(iter(source.types)))


def _naming(source: Table, column: str, target: Table) -> Evidence:
    stem, noun = stem_of(column), target.noun
    if source.noun.startswith(f"{noun} ") and (stem in ("header", "parent") or noun.endswith(f" {stem}")):
        return Evidence.FAMILY
    if is_same_word(stem, noun):
        return Evidence.NAMED
    if mentions("not_sales", stem) - mentions("not_sales", noun) and target.subject not in words()["members"]:
        return Evidence.NONE  # a purchase order is not one of the orders
    if stem.endswith(f" {noun}") or ((part := part_of(stem)) and (part == target.subject or noun == "user")):
        return Evidence.ROLE
    return Evidence.SIMILAR if noun.endswith(f" {stem}") or is_like(stem, noun) else Evidence.NONE


def _may_be_listed_by(target: Table, key: str, own: Sequence[str]) -> bool:
    """In a short table any column may happen to have no value twice."""
    if is_a("vague", key) or key in target.dates:
        return False
    if key == next(iter(target.types)) or (is_code(key) and subject_of(stem_of(key)) == "sale"):
        return True
    return not (target.event_dates or any(map(is_code, own))) and not says(key, "calendar")


def with_shared_columns(run: Run, tables: Mapping[str, Table], link: Link) -> Link:
    """Where a key repeats, it may be one with the other codes that both tables have, as a receipt is with its store."""
    if not link.refusal or link.join.also:
        return link
    theirs = {
        match_key(key): key for key in link.target.types if key != link.join.key and _may_be_key(link.target, key)
    }
    shared = [
        (column, theirs[match_key(column)])
        for column in link.source.types
        if match_key(column) in theirs
        and stem_of(column)
        and column != link.join.main_key
        and not is_a("vague", column)
    ]
    for also in (*([pair] for pair in shared), *([shared] if len(shared) > 1 else [])):
        wider = measured(run, tables, link.join.model_copy(update={"also": tuple(also)}))
        if not wider.refusal and wider.rows_found >= NEARLY_ALL * link.rows_found:
            return wider
    return link


def _by_values(run: Run, tables: Mapping[str, Table], named: set[tuple[str, str]]) -> list[Join]:
    """Columns whose headers point nowhere, and whose first values are all keys of another table."""
    columns, keys = [], []
    for table in tables.values():
        texts = [name for name, kind in table.types.items() if kind == "VARCHAR"]
        own = [name for name in texts if name == next(iter(table.types)) or (is_code(name) and table.is_own_key(name))]
        keys += [_values(table, name, table.sql) for name in own if not table.event_dates or is_code(name)]
        first_rows = f"(FROM {table.sql} LIMIT {SAMPLE_ROWS})"
        columns += [
            _values(table, name, first_rows)
            for name in texts
            if (stem_of(name) or name != next(iter(table.types))) and (table.name, name) not in named
        ]
    if not (columns and keys):
        return []
    found = run(
        f"WITH seen AS (SELECT *, count(*) OVER (PARTITION BY place, header) AS size FROM ({' UNION '.join(columns)}))"
        " SELECT seen.place, seen.header, known.place, known.header"
        f" FROM seen JOIN ({' UNION ALL '.join(keys)}) AS known"
        " ON seen.cell = known.cell AND seen.place <> known.place GROUP BY ALL"
        f" HAVING count(DISTINCT seen.cell) >= greatest({FEWEST_VALUES}, {NEARLY_ALL} * max(size)) ORDER BY ALL"
    )
    return [Join(source=source, main_key=column, table=table, key=key) for source, column, table, key in found]


def _values(table: Table, column: str, rows: str) -> str:
    """Those that could not agree by chance: not a small number, a letter, or a yes or no."""
    is_common = f"regexp_full_match(cell, '\\d{{1,{COUNTER_DIGITS}}}|.|yes|no|true|false')"
    return (
        f"SELECT DISTINCT {literal(table.name)} AS place, {literal(column)} AS header, cell"
        f" FROM (SELECT lower({quoted(column)}) AS cell FROM {rows}) WHERE NOT {is_common}"
    )
