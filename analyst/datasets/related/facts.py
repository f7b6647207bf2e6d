"""Tell the tables of things that happened from those that only describe them, and find the main one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from analyst.datasets.files.headers import is_code, says
from analyst.datasets.related.matching import Link
from analyst.datasets.related.tables import Run, Table
from analyst.datasets.related.words import is_a, mentions, says_nothing, stem_of, words

MOST_FACTS = 12
ITEMISED = 0.9  # the share of orders that must have lines, for the lines to stand in for the orders' own totals


@dataclass(frozen=True)
class Source:
    """The rows of one fact."""

    table: Table
    header: Link | None = None  # to the table whose dates they take
    is_itemising: bool = False  # they are that table's lines, and stand in for it

    @property
    def document(self) -> Table:
        """What a user would count: an order, and not its lines."""
        return self.header.target if self.header and self.is_itemising else self.table

    @property
    def noun(self) -> str:
        """What people call one. Among orders, an order payment is a payment."""
        first, _, rest = self.document.noun.partition(" ")
        return rest if rest and first == "order" and self.document.subject != "line" else self.document.noun

    @property
    def may_be_sales(self) -> bool:
        return self.table.may_be_sales and self.document.may_be_sales


class Schema:
    def __init__(self, run: Run, tables: Mapping[str, Table], links: Sequence[Link]) -> None:
        # A sheet that is called Sheet2 and is looked up by "Customer ID" holds customers.
        stems = {link.target: stem for link in links if (stem := stem_of(link.join.key) or stem_of(link.join.main_key))}
        named = {table: replace(table, noun=stem) for table, stem in stems.items() if says_nothing(table.noun)}
        self.run, self.tables = run, {name: named.get(table, table) for name, table in tables.items()}
        self.links = [
            replace(link, source=self.tables[link.source.name], target=self.tables[link.target.name]) for link in links
        ]

    def links_from(self, table: Table) -> list[Link]:
        return [link for link in self.links if link.source == table]

    def links_to(self, table: Table) -> list[Link]:
        return [link for link in self.links if link.target == table != link.source]

    def is_calendar(self, table: Table) -> bool:
        return table.subject == "calendar" and bool(table.dates) and not table.amounts

    def is_list(self, table: Table) -> bool:
        """Of customers, products and the like. Such a table is no fact, even if it has a date."""
        if not self.links_to(table):
            return self.is_calendar(table)
        parts = (link.source for link in self._undated(table))
        has_events = table.event_dates and (table.has_takings or any(map(self._may_be_lines, parts)))
        is_named = table.subject is None and bool(table.name_columns) and not has_events
        return table.subject in (*words()["members"], "calendar") or is_named

    def _may_be_lines(self, table: Table) -> bool:
        """Unlike an event's kinds of ticket, which have only a price, and which bookings look up."""
        return bool(table.amounts) and not (self.links_to(table) and table.amounts == [table.number("price")])

    def _undated(self, table: Table) -> list[Link]:
        """The links from tables that have no date, and could find one nowhere else."""
        links = [link for link in self.links_to(table) if not link.source.event_dates]
        return [
            link
            for link in links
            if all(one == link or not one.target.event_dates for one in self.links_from(link.source))
        ]

    def is_dated(self, table: Table) -> bool:
        by_calendar = any(self.is_calendar(link.target) for link in self.links_from(table))
        is_document = table.has_takings or table.subject in ("sale", "payment")
        return not self.is_list(table) and bool(table.event_dates or by_calendar or (table.dates and is_document))

    def stands_alone(self, table: Table) -> bool:
        """Unlike a list of cities or statuses, which only spells out a code."""
        return table.subject in (*words()["members"], "line") or self.is_dated(table)

    def has_money(self, source: Source) -> bool:
        return self._has_money(source.table) or source.document.has_takings

    def measures(self, table: Table) -> list[str]:
        keys = {column for link in self.links_from(table) for column, _ in link.pairs}
        return [
            name for name in table.numbers if not (name in keys or says(name, "calendar") or is_a("not_figures", name))
        ]

    def priced_by(self, table: Table, depth: int = 2) -> Table | None:
        """The list that has the price of what each row is for."""
        closest = sorted(self.links_from(table), key=lambda link: -len(link.pairs))  # a shop's price before the list's
        lists = [link.target for link in closest if not self.is_dated(link.target)]
        further = (self.priced_by(other, depth - 1) for other in lists if depth > 1)
        return next((other for other in lists if other.number("price")), None) or next(filter(None, further), None)

    def rows(self, table: Table) -> int:
        return int(self.run(f"SELECT count(*) FROM {table.sql}")[0][0])

    def facts(self, main: Table | None = None) -> list[Source]:
        """The main one first: by default, the likeliest to be the sales."""
        headers = {table: link for table in self.tables.values() if (link := self._header(table))}
        found = [Source(table, link, self._itemises(link, list(headers.values()))) for table, link in headers.items()]
        covered = {source.document for source in found} | headers.keys()
        found += [Source(table) for table in self.tables.values() if table not in covered and self._is_fact(table)]
        if main and all(source.table != main for source in found):
            found = [
                Source(main),
                *(replace(one, is_itemising=one.is_itemising and one.document != main) for one in found),
            ]
        last_resort = [Source(table) for table in self.tables.values() if table.dates]
        ranked = sorted(
            found or last_resort, key=lambda source: (source.table == main, self._fitness(source)), reverse=True
        )
        return ranked[: MOST_FACTS if found else 1]

    def _is_fact(self, table: Table) -> bool:
        is_related = bool(self.links_from(table) or self.links_to(table))
        has_substance = is_related or bool(table.amounts) or table.subject in ("sale", "payment", "deal")
        return self.is_dated(table) and has_substance and not mentions("digests", table.noun)

    def _header(self, table: Table) -> Link | None:
        """The link to the table from which its rows take their date."""
        is_line = table.subject == "line"
        if (self.is_dated(table) and not is_line) or not (self.measures(table) or self.priced_by(table)):
            return None
        dated = [
            link for link in self.links_from(table) if self.is_dated(link.target) and link.target.subject != "line"
        ]
        return max(dated, key=lambda link: (table.noun.startswith(link.target.noun), link.rows_found), default=None)

    def _itemises(self, link: Link, all_headers: Sequence[Link]) -> bool:
        """An order's payments or taxes take its date too, but only one table is its lines."""
        best = max((other for other in all_headers if other.target == link.target), key=self._likeness_to_lines)
        if best != link or link.source.may_be_sales < link.target.may_be_sales:
            return False
        is_worth = self._has_money(link.source)
        is_whole = any(self._likeness_to_lines(link)[1:3]) and link.keys_matched >= ITEMISED
        return not link.target.has_takings or (is_worth and is_whole)

    def _likeness_to_lines(self, link: Link) -> tuple[bool, bool, bool, bool, int]:
        table = link.source
        is_of_things = bool(table.number("units") or self.priced_by(table))
        return table.may_be_sales, table.subject == "line", is_of_things, self._has_money(table), link.rows

    def _has_money(self, table: Table) -> bool:
        is_counted = table.number("units") or table.subject == "line" or not table.dates
        return bool(table.has_takings or table.number("price") or (is_counted and self.priced_by(table)))

    def _fitness(self, source: Source) -> tuple[int, ...]:
        table, subject = source.table, source.document.subject
        has_money = self.has_money(source)
        is_whole = source.is_itemising or not source.header
        return (
            has_money and source.may_be_sales,
            source.may_be_sales,
            bool(table.amounts) or has_money,
            is_whole,
            subject != "payment",
            has_money and (subject == "sale" or source.is_itemising),
            not has_money and subject is not None,  # the tickets, and not the comments on them
            self.rows(table),
        )

    def own_key(self, table: Table) -> str | None:
        """The code that tells its rows apart, going by the links to it, or else by its headers."""
        linked = (link.join.key for link in self.links_to(table))
        return next(linked, None) or next(
            (name for name in table.types if is_code(name) and table.is_own_key(name)), None
        )
