"""What befalls a file between the export and the import. What is certain is mended and said, and the rest is asked."""

import re
from bisect import bisect_left, bisect_right
from datetime import date, timedelta
from itertools import accumulate, pairwise

from analyst.datasets.files.choices import Choices, Question
from analyst.datasets.files.grids.grid import FEW_FIELDS
from analyst.datasets.files.headers import has_role, is_code, plain, says
from analyst.datasets.files.parsing.columns import Plan
from analyst.datasets.files.parsing.dates import spelled
from analyst.datasets.files.parsing.layout import Layout
from analyst.datasets.files.parsing.repeats import Repeats
from analyst.datasets.files.sql import Connection, all_blank, rewrite, row, value
from analyst.datasets.files.wording import cited, counted, first_line

SHEET_ROWS = (65_536, 1_048_576)  # what an old and a new spreadsheet can hold
HABIT = 0.05  # past this share of the lines, short ones come from a program that omits the blanks at a line's end
REMARK_FIELDS = 2  # as in "Printed by,Ann"
FEWEST_ROWS = 20  # before what nearly all of them do is a rule
STRAY_SHARE = 0.02
MOST_STRAY_DAYS = 10  # at either end; more are a thin start or tail
STRAY_GAPS = 10  # how many times the longest pause among the other dates
SHORTEST_GAP, YEAR = timedelta(90), timedelta(366)
YEARS_AWAY_IN_A_SHORT_FILE = 5

# Fewer digits than its exponent needs, as in 5.76E+17. A sheet also keeps only the first 15 digits of a longer number.
_ROUNDED = (
    r"regexp_full_match(text, '\d([.,]\d+)?[eE]\+[1-9]\d')"
    r" AND length(regexp_extract(text, '[.,](\d+)', 1)) < try_cast(right(text, 2) AS int)"
)
_LONG, _CUT = r"regexp_full_match(text, '\d{16,}')", r"regexp_full_match(text, '\d{15}0+')"
_COUNTED_ROLES = ("order", "customer", "customer_id")
_LONG_RUNNING = re.compile(r"\b(start\w*|since|hired?|founded|launch\w*|renew\w*|effective|valid|until|release\w*)\b")


class Damage:
    """Looks over a grid whose values have been read, and whose total rows are gone."""

    def __init__(self, connection: Connection, layout: Layout, plan: Plan, choices: Choices) -> None:
        self.connection, self.layout, self.plan, self.choices = connection, layout, plan, choices
        self.table, self.source, self.names = layout.grid.table, layout.grid.source, layout.names
        self.days, self.numbers = plan.cells_of("date"), plan.cells_of("number")

    def mend(self) -> None:
        if not (last := value(self.connection, f"SELECT max(line) FROM {self.table}")):
            return
        if last in SHEET_ROWS and not self.layout.grid.names:
            self.layout.notes.append(f"It ends on line {last:,}, a spreadsheet's last, so later rows may be cut off.")
        if self.layout.grid.fields and value(self.connection, f"SELECT count({FEW_FIELDS}) FROM {self.table}"):
            self._short_lines(last)
        rounded = self._rounded_ids()
        if self.choices.repeats != "all" and (self.days or self.numbers):
            self._repeated_rows([cell for cell in self.names if is_code(self.names[cell]) and cell not in rounded])
        for cell in self.days:
            name = self.names[cell]
            if self.choices.strays != "keep" and not (says(name, "side_date") or _LONG_RUNNING.search(plain(name))):
                self._stray_dates(cell)

    def _short_lines(self, last: int) -> None:
        """A field that is missing from the middle of a line moves each later value into the wrong column."""
        cells = self.layout.grid.cells
        needed = max(place for place, cell in enumerate(cells, 1) if cell in self.names)
        is_shifted = f"NOT {all_blank(f'{cell}_unread' for cell in self.plan.irregular)}"
        # One that stops after a blank, well before its end, only has nothing more to say.
        blanks = ", ".join(f"{cell} IS NULL" if cell in self.names else "true" for cell in cells)
        trails_off = (
            f"line < {last} AND {FEW_FIELDS} < {needed - 1} AND [{blanks}][{FEW_FIELDS}] AND NOT ({is_shifted})"
        )
        is_remark = f"{FEW_FIELDS} <= {REMARK_FIELDS} AND {all_blank([*self.days, *self.numbers])}"
        is_short = f"{FEW_FIELDS} < {needed} AND NOT ({is_remark} OR {trails_off})"
        count, first, shifted = row(
            self.connection,
            f"SELECT count(*), min(line), min(line) FILTER ({is_shifted}) FROM {self.table} WHERE {is_short}",
        )
        if count > max(2, HABIT * last):
            if not shifted:
                return
            is_short, first = f"{is_short} AND {is_shifted}", shifted
        if count and not self.choices.short:
            raise Question(
                f"Line {first} of {self.source} has fewer fields than the others, so it is cut off, or its values"
                " would land in the wrong columns. Mend it, or choose how to go on.",
                "short",
                {"skip": "Leave such lines out", "keep": "Keep them: only their last columns are missing"},
            )
        if self.choices.short == "skip":
            self.layout.leave_out(self.connection, is_short, "line", " with too few fields")

    def _rounded_ids(self) -> list[str]:
        """Rounding gives many orders one number. The columns in which it did."""
        counted_by = {cell for cell, name in self.names.items() if any(has_role(name, role) for role in _COUNTED_ROLES)}
        codes = {*counted_by, *(cell for cell, name in self.names.items() if is_code(name))} - {*self.days}
        found = self.connection.execute(f"""
            SELECT name, min(text), sum(cells) FROM (
                FROM {self.plan.census.of(codes)} WHERE strlen(text) > 15 OR contains(text, '+')
                WINDOW alike AS (PARTITION BY name, {_LONG})
                QUALIFY {_ROUNDED} OR bool_and({_CUT}) OVER alike AND count(*) OVER alike > 1)
            GROUP BY name HAVING max(cells) > 1 ORDER BY name
        """).fetchall()
        for cell, example, count in found:
            # With some of its numbers blank, a count of orders or customers would still be wrong.
            is_lost = "true" if cell in counted_by else re.sub(r"\btext\b", f"{cell}::text", f"{_ROUNDED} OR {_CUT}")
            rewrite(self.connection, self.table, cell, f"CASE WHEN NOT ({is_lost}) THEN {cell}::text END")
            self.plan.kinds[cell] = "text"
            outcome = "the column is not used" if cell in counted_by else "they are left blank"
            self.layout.notes.append(
                f"A spreadsheet rounded {counted(count, 'value')} of {cited(self.names[cell])}, such as"
                f" {cited(example)}, so {outcome}. Export it as text."
            )
        return [cell for cell, _, _ in found]

    def _repeated_rows(self, codes: list[str]) -> None:
        order = next((cell for cell in codes if has_role(self.names[cell], "order")), None)
        repeats = Repeats(self.connection, self.table, list(self.names), next(iter(self.days), None), order)
        if not repeats.count:
            return
        distinct = repeats.rows - repeats.count
        has_ids = any(
            value(self.connection, f"SELECT count(DISTINCT {cell}) FROM {self.table}") == distinct for cell in codes
        )
        suspects = [(repeats.in_runs(), bool(order) or has_ids), (repeats.in_whole_days(), bool(order) and has_ids)]
        if has_ids and distinct >= FEWEST_ROWS:  # no order has two different lines, so none has the same line twice
            suspects.append((repeats.every, False))
        sizes = [row(self.connection, f"SELECT count(*), min(line) FROM ({lines})") for lines, _ in suspects]
        (count, first), (lines, is_certain) = max(zip(sizes, suspects, strict=True), key=lambda found: found[0][0])
        if count and not (is_certain or self.choices.repeats):
            raise Question(
                f"{self.source} has {counted(count, 'row')} identical to an earlier one ({first_line(count, first)}),"
                " as if pasted twice.",
                "repeats",
                {"once": "Count them once", "all": "They are all real: count every row"},
            )
        if count:
            self.layout.leave_out(self.connection, f"line IN ({lines})", "row", " pasted twice")
        elif order:
            alike = counted(repeats.count, "row")
            self.layout.notes.append(f"Counted {alike} identical to another of the same {cited(self.names[order])}.")

    def _stray_dates(self, cell: str) -> None:
        """One row in a mistyped year would stretch the calendar, and with it every average and forecast."""
        select = f"SELECT {cell}::date, count(*) FROM {self.table} WHERE {cell} IS NOT NULL GROUP BY 1 ORDER BY 1"
        counts = dict(self.connection.execute(select).fetchall())
        first, last = _main_stretch(counts) if counts else (date.min, date.max)
        if not (strays := [day for day in counts if not first <= day <= last]):
            return
        is_stray = f"{cell}::date NOT BETWEEN '{first}' AND '{last}'"
        count, line, day = row(
            self.connection,
            f"SELECT count(*), min(line), arg_min({cell}::date, line) FROM {self.table} WHERE {is_stray}",
        )
        said = (
            f"{counted(count, 'date')} far from all the others, which run from {spelled(first)} to {spelled(last)}:"
            f" {spelled(day)} on line {line}"
        )
        if not self.choices.strays and min(strays) < date.today() + YEAR:
            raise Question(
                f"The column {cited(self.names[cell])} of {self.source} has {said}. A mistyped year would stretch every"
                " average and forecast. Mend it, or choose how to go on.",
                "strays",
                {"blank": "It is mistyped: count the row in totals, but in no period", "keep": "It is right"},
            )
        self.connection.execute(f"UPDATE {self.table} SET {cell} = NULL WHERE {is_stray}")
        self.layout.notes.append(f"In {cited(self.names[cell])}, left blank {said}.")


def _main_stretch(counts: dict[date, int]) -> tuple[date, date]:
    """The first and last day, but for a few rows that a long gap parts from the rest. `counts` are in order of day."""
    days, so_far = list(counts), list(accumulate(counts.values()))
    rows = so_far[-1]
    few = max(1, int(STRAY_SHARE * rows))
    start = min(bisect_right(so_far, few), MOST_STRAY_DAYS)
    end = max(bisect_left(so_far, rows - few), len(days) - 1 - MOST_STRAY_DAYS)
    if start >= end:
        return days[0], days[-1]
    usual = max(later - earlier for earlier, later in pairwise(days[start : end + 1]))
    longest = max(STRAY_GAPS * usual, SHORTEST_GAP if rows >= FEWEST_ROWS else YEARS_AWAY_IN_A_SHORT_FILE * YEAR)
    while start > 0 and days[start] - days[start - 1] <= longest:
        start -= 1
    while end + 1 < len(days) and days[end + 1] - days[end] <= longest:
        end += 1
    return days[start], days[end]
