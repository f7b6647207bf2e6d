"""Find the total and subtotal rows of a typed table, which would count every sale twice."""

from analyst.datasets.files.grids.grid import SUM, Grid
from analyst.datasets.files.headers import vocabulary
from analyst.datasets.files.parsing.columns import Plan
from analyst.datasets.files.sql import Connection, all_blank, line_in, literal, row, value, values
from analyst.errors import BadData

MOST_LEVELS = 4  # of groups within groups


class Totals:
    """A word alone does not make a total, as a customer may be called Total: the row must lack a date, or add up.

    The attributes in the second group are SQL that is true of a row.
    """

    def __init__(self, connection: Connection, grid: Grid, plan: Plan) -> None:
        self.connection, self.grid, self.table, self.kinds = connection, grid, grid.table, plan.kinds
        self.numbers, self.days, self.texts = plan.cells_of("number"), plan.cells_of("date"), plan.cells_of("text")
        words = {cell: cell for cell in self.texts} | {cell: f"{cell}_unread" for cell in plan.irregular}
        self.words = list(words.values())
        # Searching every row's words is slow, and few columns have such a word anywhere.
        any_total = "|".join(f"({vocabulary()[name]})" for name in ("total_alone", "total_within", "total_plainly"))
        self.labels = [words[cell] for cell in plan.census.matching(f"(?m){any_total}", words)]

        self.is_last = f"line = (SELECT max(line) FROM {self.table})"
        self.is_undated = all_blank(self.days) if self.days else "false"
        self.has_gaps = _any_blank(self.texts)
        self.mentions_total = self._says("total_within")
        self.is_labelled = f"({self._says('total_alone')} OR ({self.has_gaps} AND {self.mentions_total}))"
        self.is_plainly_labelled = f"({self._says('total_alone')} OR {self._says('total_plainly')})"

    def lines(self) -> list[int]:
        if not self.numbers:
            return []
        is_odd = f"{self._is_sum_formula()} OR {self.is_undated} OR {self.is_last} OR {self.mentions_total}"
        first = value(self.connection, f"SELECT min(line) FROM {self.table} WHERE {is_odd}")  # reads few columns
        is_suspect = f"line >= {first or 0} AND {self._is_suspect()}"
        if not (lines := values(self.connection, f"SELECT line FROM {self.table} WHERE {is_suspect}")):
            return []
        suspects = f"SELECT line, {self._is_certain()} FROM {self.table} WHERE {line_in(lines)}"
        is_certain = dict(self.connection.execute(suspects).fetchall())
        found = {line for line in is_certain if is_certain[line]}
        if len(found) < len(is_certain):
            found.update(self._adding_up(list(is_certain), list(found)))
        return sorted(found)

    def name_groups(self, totals: list[int]) -> None:
        """Where the first column names each subtotalled group on its first row alone, name its other rows too."""
        table, cell = self.table, next(iter(self.kinds))
        if len(totals) < 2 or cell in self.numbers:
            return
        groups = f"""
            SELECT min(line) AS top, max(line) AS bottom, max({cell}) AS name,
                count({cell}) = 1 AND min(line) = min(line) FILTER ({cell} IS NOT NULL) AS is_named_once
            FROM (SELECT *, sum(is_total::int) OVER (ORDER BY line) AS block
                  FROM (SELECT line, {cell}, {line_in(totals)} AS is_total FROM {table}))
            WHERE NOT is_total GROUP BY block
        """
        if value(self.connection, f"SELECT bool_and(is_named_once) FROM ({groups})"):
            self.connection.execute(
                f"UPDATE {table} SET {cell} = name FROM ({groups}) WHERE line BETWEEN top AND bottom"
            )

    def refuse_unmarked(self, total: int) -> None:
        """Each level of subtotals that look like other rows, as a pivot table's do, adds the grand total once more."""
        ratios = ", ".join(
            f"sum({cell}) FILTER (line < {total}) / nullif(sum({cell}) FILTER (line = {total}), 0)"
            for cell in self.numbers
        )
        rows, *found = row(self.connection, f"SELECT count(*) FILTER (line < {total}), {ratios} FROM {self.table}")
        multiples = {round(ratio, 4) for ratio in found if ratio is not None}
        if rows > MOST_LEVELS and 1 not in multiples and (levels := multiples & {*range(2, MOST_LEVELS + 1)}):
            raise BadData(
                f"The rows of {self.grid.source} add up to {min(levels):g} times its total on line {total}, so some of"
                " them are subtotals that look like the rest.",
                "Export the rows behind it, or set the pivot table to tabular form with no subtotals.",
            )

    def footer_start(self) -> int | None:
        """The first blank or total line after the last dated row, unless what follows is filled in as sales are."""
        if not self.days:
            return None
        last = f"SELECT max(line) FROM {self.table} WHERE NOT {self.is_undated}"
        tail = set(values(self.connection, f"SELECT line FROM {self.table} WHERE line >= ({last})"))
        start = min((line + 1 for line in tail if line + 1 not in tail), default=None)
        is_sale = f"{self._is_filled_in()} AND NOT {_any_blank(self.numbers)}"
        are_sales = start and value(
            self.connection, f"SELECT bool_and({is_sale}) FROM {self.table} WHERE line > {start}"
        )
        return None if are_sales else start

    def _says(self, pattern: str, function: str = "regexp_matches") -> str:
        labels = f"concat_ws(chr(10), {', '.join(self.labels) or 'NULL'})"
        return f"{function}({labels}, {literal('(?m)' + vocabulary()[pattern])})"

    def _is_sum_formula(self) -> str:
        marks = [self.grid.marks[cell] for cell in self.numbers if cell in self.grid.marks]
        return f"coalesce('{SUM}' IN ({', '.join(marks)}), false)" if marks else "false"

    def _is_suspect(self) -> str:
        return f"""CASE
            WHEN {self._is_sum_formula()} THEN true
            WHEN {self.is_undated} THEN {self.mentions_total} OR {self.has_gaps} OR {self.is_last}
            WHEN {not self.days} AND {self.is_last} AND {self.mentions_total} THEN true
            WHEN {self.is_last} AND {all_blank(self.words)} THEN {bool(self.texts)}
            ELSE {self.is_labelled} END"""

    def _is_certain(self) -> str:
        """Of a suspect, whatever its figures."""
        if not self.days:
            is_total = f"{self.is_plainly_labelled} OR {self.mentions_total} AND {self._lacks_what_most_have()}"
            return f"{self._is_sum_formula()} OR {self.is_last} AND ({is_total})"
        signs = [
            f"{self._is_sum_formula()} AND ({self.is_undated} OR {all_blank(self.texts)})",
            f"{self.is_undated} AND {self.mentions_total} AND NOT {self._is_filled_in()}",
        ]
        if len(self.texts) > 1:  # figures alone, below the last row that has a date or more than a row number
            is_sale = rf"NOT {self.is_undated} OR NOT regexp_full_match(concat_ws(' ', {', '.join(self.words)}), '\d*')"
            signs.append(f"line > (SELECT max(line) FROM {self.table} WHERE {is_sale})")
        return " OR ".join(signs)

    def _lacks_what_most_have(self) -> str:
        gaps = (f"{cell} IS NULL AND (SELECT 2 * count({cell}) > count(*) FROM {self.table})" for cell in self.texts)
        return f"({' OR '.join(gaps) or 'true'})"

    def _is_filled_in(self) -> str:
        """As a sale is, whose date alone is missing."""
        if len(self.texts) < 2:
            return "false"
        has_no_remark = all_blank([f"{cell}_unread" for cell in self.days])
        return f"(NOT {self.has_gaps} AND {has_no_remark} AND NOT {self.is_plainly_labelled})"

    def _adding_up(self, suspects: list[int], certain: list[int]) -> list[int]:
        """The suspects that equal the sum of the rows above or below them up to the next, or of the whole table."""
        agreeing = " + ".join(f"coalesce({_agrees(cell)}, false)::int" for cell in self.numbers)
        present = " + ".join(f"coalesce({cell} <> 0, false)::int" for cell in self.numbers)
        # The name of a group, in place of a date, with nothing else but figures.
        is_heading = "false"
        if self.days and self.texts:
            is_heading = f"{self.days[0]}_unread IS NOT NULL AND {all_blank(self.texts)}"
        is_dated = f"NOT {self.is_undated}" if self.days else "false"
        label = self._says("total_within", "regexp_extract")
        return values(
            self.connection,
            f"""
            WITH marked AS (
                SELECT *, {line_in(suspects)} AS suspect, {line_in(certain)} AS certain,
                    {self.is_undated if self.days else "true"} AND {all_blank(self.texts[1:])} AS may_lead
                FROM {self.table}),
            blocks AS (SELECT *, sum(suspect::int) OVER (ORDER BY line) AS block FROM marked),
            summed AS (
                SELECT *, count(*) OVER above - 1 AS rows_above, count(*) OVER below - 1 AS rows_below,
                    {", ".join(map(_sums, self.numbers))}
                FROM blocks WINDOW above AS (PARTITION BY block - suspect::int), below AS (PARTITION BY block)),
            judged AS (
                SELECT line, {is_dated} AS is_dated, {label} AS label, {agreeing} > 0 AND CASE
                    WHEN {self.is_plainly_labelled} OR {is_heading} THEN true
                    WHEN {self.mentions_total} THEN NOT ({is_dated}) OR rows_above > 2 OR 2 * ({agreeing}) > {present}
                    WHEN {self.is_last} AND NOT ({is_dated} AND {self._is_sum_formula()})
                        THEN rows_above <> 1 AND 2 * ({agreeing}) >= {present}
                    ELSE {agreeing} = {present} AND (rows_above > 1 OR rows_above = 0 AND rows_below > 1) END AS adds_up
                FROM summed WHERE suspect)
            -- Among many sales of "Total Care", a few will equal their neighbours by chance.
            SELECT line FROM judged
            QUALIFY adds_up AND (NOT is_dated OR avg(adds_up::int) OVER (PARTITION BY is_dated, label) >= 0.5)
            """,
        )


def _any_blank(cells: list[str]) -> str:
    return f"({' OR '.join(f'{cell} IS NULL' for cell in cells) or 'true'})"


def _sums(cell: str) -> str:
    """What a total in this column might equal."""
    return (
        f"sum({cell}) FILTER (NOT suspect) OVER above AS {cell}_above,"
        f" CASE WHEN may_lead THEN sum({cell}) FILTER (NOT suspect) OVER below END AS {cell}_below,"
        f" sum({cell}) FILTER (NOT suspect) OVER () AS {cell}_sure,"
        f" sum({cell}) FILTER (NOT certain) OVER () - {cell} AS {cell}_others"
    )


def _agrees(cell: str) -> str:
    gaps = ", ".join(f"abs({cell} - {cell}_{rows})" for rows in ("above", "below", "sure", "others"))
    return f"{cell} <> 0 AND least({gaps}) <= 0.011 + abs({cell}) * 1e-5"
