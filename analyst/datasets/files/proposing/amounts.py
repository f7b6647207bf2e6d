"""Work out revenue, cost, margin and discount. A header suggests a column's role, and arithmetic checks it."""

from dataclasses import dataclass
from itertools import permutations

from analyst.datasets.files.headers import plain, rank, says, vocabulary
from analyst.datasets.files.proposing.survey import ORDER_SHARE, Column, Survey
from analyst.datasets.files.wording import cited


@dataclass(frozen=True)
class Amount:
    formula: str
    source: str  # in words, to follow "Revenue is"
    column: Column | None = None  # when it is one column as it stands
    remark: str = ""


def summed(survey: Survey, column: Column, remark: str = "") -> Amount:
    source = f"the sum of the column {cited(column.name)}"
    if column not in survey.per_order:
        return Amount(column.sql, source, column, remark)
    once = "It is repeated on each line of an order, so it counts once, shared equally over the lines."
    return Amount(f"{column.sql} * {ORDER_SHARE}", source, column, f"{once} {remark}".strip())


class Amounts:
    """Each attribute named for a role is None where the table has nothing to fill it."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.doubts: dict[Column, str] = {}  # columns that are not what their headers say
        self.own = [column for column in survey.numbers if column.name not in survey.joined]
        self.tax, self.freight = (self._own(role) for role in ("tax", "freight"))
        self.price = survey.number("price")
        self.units = self._own("units") or self._units_in_disguise() or self._measure()
        if not (self.price or self.units or self._named_revenues()):
            self.units, self.price = self._factors()
        self.discount_column = survey.number("discount")
        self.gross = f"{self.units.sql} * {self.price.sql}" if self.units and self.price else None
        self.revenue = self._revenue()
        for column in () if self.revenue else survey.ranked(survey.labels, vocabulary()["numbers"]["revenue"]):
            self.doubts[column] = f"The column {cited(column.name)} holds text such as {cited(column.low)}."
        self.cost = self._cost() if self.revenue else None
        self.margin = self._margin()
        self.discount = self._discount()

    def _own(self, role: str) -> Column | None:
        return next(iter(self.survey.ranked(self.own, vocabulary()["numbers"][role])), None)

    def _measure(self) -> Column | None:
        return self._own("measures") if self.price and says(self.price.name, "per_unit") else None

    def _units_in_disguise(self) -> Column | None:
        """Beside a price, small whole numbers headed "Amount" or "Sales" are a quantity."""
        named = self._named_revenues()
        if not (self.price and named and named[-1].is_whole):
            return None
        is_multiple = self.survey.equal(
            f"{named[-1].sql} / {self.price.sql}", f"round({named[-1].sql} / {self.price.sql})"
        )
        is_small = self.survey.value(f"avg((abs({named[-1].sql}) < {self.price.sql} / 2)::int)") or 0
        return named[-1] if is_small > 0.5 or (not is_multiple and self._is_factor(named[-1], named[:-1])) else None

    def _factors(self) -> tuple[Column | None, Column | None]:
        """Under headers that we cannot read, quantity and price are the two columns that multiply to a third."""
        for units, price, total in permutations(self.own[:7], 3):
            is_quantity = units.is_whole and (not price.is_whole or units.high <= price.high)
            if is_quantity and self.survey.equal(total.sql, f"{units.sql} * {price.sql}"):
                return units, price
        return None, None

    def _is_factor(self, column: Column, totals: list[Column]) -> bool:
        return any(self.price and self.survey.equal(total.sql, f"{column.sql} * {self.price.sql}") for total in totals)

    def _named_revenues(self) -> list[Column]:
        exact = self.survey.ranked(self.own, vocabulary()["numbers"]["revenue"])
        loose = [
            column
            for column in self.own
            if says(column.name, "takings") and not says(column.name, "not_takings") and not says(column.name, "rate")
        ]
        loose.sort(key=lambda column: -abs(self.survey.value(f"sum({column.sql})")))
        return list(dict.fromkeys([*exact, *loose]))

    def _revenue(self) -> Amount | None:
        survey = self.survey
        named = [column for column in self._named_revenues() if column not in (self.units, self.price)]
        named = [column for column in named if not self._totals_something_else(column)]
        by_line = [column for column in named if not self._is_for_whole_order(column)]
        if chosen := self._net_of(by_line) if by_line else self._unnamed_total():
            return summed(survey, chosen, self._what_it_includes(chosen))
        if self.price and self._price_is_total():
            return summed(survey, self.price, "It grows with the quantity, so it is taken as each row's total.")
        if self.units and self.price:
            net, less = self._discounted()
            return Amount(net, f"{cited(self.units.name)} times {cited(self.price.name)}{less}")
        if named:
            return summed(survey, named[0])
        if self.price and " per " in plain(self.price.name):
            self.doubts[self.price] = f"No column says how many were sold at {cited(self.price.name)}."
            return None
        if self.price:
            return summed(survey, self.price, "There is no quantity, so each row counts as one sale.")
        if survey.label("payment") and (paid := survey.ranked(self.own, ["total cost"])):
            return summed(survey, paid[0], "With a payment method and no price, it is taken as what was paid.")
        unknown = [
            c for c in self.own if c != self.units and not says(c.name, "rate") and not says(c.name, "not_takings")
        ]
        return summed(survey, unknown[0], "It is the only column of amounts.") if len(unknown) == 1 else None

    def _totals_something_else(self, column: Column) -> bool:
        """A header such as "Total Bags" names revenue only if the column is near quantity times price."""
        if not (self.gross and says(column.name, "vague")):
            return False
        return not self.survey.value(f"median({column.sql} / nullif({self.gross}, 0)) BETWEEN 0.6 AND 1.5")

    def _is_for_whole_order(self, column: Column) -> bool:
        """Repeated on an order's lines or given on its first alone, so that it cannot be split by product."""
        order = self.survey.order
        if column in self.survey.per_order:
            return True
        if not (order and self.price and column.filled < self.price.filled):
            return False
        orders = self.survey.value(f"count(DISTINCT {order.sql})")
        return self.survey.is_once_an_order(column) and orders == column.filled

    def _net_of(self, named: list[Column]) -> Column:
        """The best-named column, unless another is the same after discount or before tax and freight."""
        best, *others = named[:6]
        extras = [f"coalesce({column.sql}, 0)" for column in (self.tax, self.freight) if column]
        lesser = [f"{best.sql} - {extra}" for extra in {*extras, " - ".join(extras)} if extra]
        for other in (other for other in others if not self.survey.equal(best.sql, other.sql)):
            if any(self.survey.equal(other.sql, net) for net in (*lesser, *self._after_discount(best.sql))):
                return self._net_of([other, *(column for column in others if column != other)])
        return best

    def _unnamed_total(self) -> Column | None:
        """A column that is quantity times price, whatever it is called."""
        others = [c for c in self.own if c not in (self.units, self.price) and not says(c.name, "not_takings")]
        formulas = [*self._after_discount(self.gross), self.gross] if self.gross else []
        return next(
            (c for formula in formulas[:-1] or formulas for c in others if self.survey.equal(c.sql, formula)), None
        )

    def _price_is_total(self) -> bool:
        """Whether price over quantity, and not price itself, is what stays the same for a product."""
        kind = self.survey.label("product") or self.survey.label("category")
        if not (self.units and self.price and kind):
            return False
        prices, per_unit = self.survey.row(
            f"count(DISTINCT ({kind.sql}, {self.price.sql})), count(DISTINCT ({kind.sql}, round({self.price.sql} /"
            f" {self.units.sql}, 2)))"
        )
        return bool(per_unit <= prices / 2)

    def _what_it_includes(self, column: Column) -> str:
        if not self.gross or self.survey.equal(column.sql, self._discounted()[0]):
            return ""
        if self.tax and any(
            self.survey.equal(column.sql, f"{net} + {self.tax.sql}")
            for net in (self.gross, *self._after_discount(self.gross))
        ):
            return f"It includes {cited(self.tax.name)}."
        if self.discount_column and self.survey.equal(column.sql, self.gross):
            return f"It is before {cited(self.discount_column.name)}."
        return ""

    def _after_discount(self, gross: str) -> list[str]:
        """Each way that the discount column might apply: as a fraction, a percentage or an amount."""
        if not self.discount_column:
            return []
        off = f"coalesce({self.discount_column.sql}, 0)"
        off = f"abs({off})" if self.discount_column.high <= 0 else off
        return [f"{gross} * (1 - {off})", f"{gross} * (1 - {off} / 100)", f"{gross} - {off}"]

    @property
    def discount_scale(self) -> int | None:
        """What the discount column holds for 100% off, or None if it holds amounts."""
        column = self.discount_column
        if not column:
            return None
        totals = self._named_revenues()[:3] if self.gross else []
        for scale, net in zip((1, 100, None), self._after_discount(self.gross or "0"), strict=True):
            if any(self.survey.equal(total.sql, net) for total in totals) and column.high > 0:
                return scale
        if (
            column.low < 0
            or column.high > 100
            or rank(column.name, [r".*\b(amount|amt|value|discounts|line ?item)\b.*"]) == 0
        ):
            return None
        if column.high <= 1:
            return 1
        return 100 if says(column.name, "percent") or (column.is_whole and column.distinct <= 20) else None

    def _discounted(self) -> tuple[str, str]:
        """Quantity times price less any discount, and the words for that last step."""
        if not (self.gross and self.discount_column) or self.discount_column in self.survey.per_order:
            return self.gross or "", ""
        way = (1, 100, None).index(self.discount_scale)
        read_as = ("a rate", "a percentage", "an amount")[way]
        return self._after_discount(self.gross)[way], f", less {cited(self.discount_column.name)} as {read_as}"

    def _discount(self) -> Amount | None:
        column = self.discount_column
        if not (column and self.revenue):
            return None
        if self.discount_scale is None:
            amount = summed(self.survey, column)
            return Amount(f"-{amount.formula}", amount.source, column) if column.high <= 0 else amount
        if self.gross and self.survey.equal(self.revenue.formula, self._discounted()[0]):
            scale = "" if self.discount_scale == 1 else " / 100"
            return Amount(f"{self.gross} * {column.sql}{scale}", f"quantity times price times {cited(column.name)}")
        return None

    def _cost(self) -> Amount | None:
        total, each = self.survey.number("cost"), self.survey.number("unit_cost")
        if self.revenue and total == self.revenue.column:
            total = None
        if total and self.gross and self.survey.equal(total.sql, self.gross):
            self.doubts[total] = f"The column {cited(total.name)} equals quantity times price, so it is not a cost."
            total = None
        if total and not self._is_per_unit(total):
            return summed(self.survey, total)
        each = total or each
        if each and self.units:
            return Amount(f"{self.units.sql} * {each.sql}", f"{cited(self.units.name)} times {cited(each.name)}")
        return (
            summed(self.survey, each)
            if each and self.revenue and self.price and self.revenue.column == self.price
            else None
        )

    def _is_per_unit(self, cost: Column) -> bool:
        """A bare "Cost" may be for one unit or for the row. The right reading keeps the steadier ratio to revenue."""
        if cost.name in self.survey.joined:
            return True
        if not (self.units and self.revenue) or rank(cost.name, vocabulary()["numbers"]["cost"]) == 0:
            return False
        revenue, profit = f"({self.revenue.formula})", self._own("margin")
        for is_per_unit, formula in ((False, cost.sql), (True, f"{self.units.sql} * {cost.sql}")):
            if profit and self.survey.equal(profit.sql, f"{revenue} - {formula}"):
                return is_per_unit
        spread = "stddev_pop(ln(nullif(abs({} / nullif({}, 0)), 0)))"
        as_total, as_each, excess = self.survey.row(
            f"{spread.format(cost.sql, revenue)}, {spread.format(f'{self.units.sql} * {cost.sql}', revenue)},"
            f" sum({self.units.sql} * {cost.sql}) / sum({revenue})"
        )
        return bool((as_each or 0) < (as_total or 0) - 1e-9 and excess < 2)

    def _margin(self) -> Amount | None:
        column = self._own("margin")
        if column and self.tax and self.survey.equal(column.sql, self.tax.sql):
            self.doubts[column] = (
                f"The column {cited(column.name)} equals {cited(self.tax.name)}, so it is not a profit."
            )
        elif column and not self._is_percentage(column):
            return summed(self.survey, column)
        if self.revenue and self.cost:
            gaps = self.survey.value(
                f"count(*) FILTER (({self.cost.formula}) IS NULL AND ({self.revenue.formula}) <> 0)"
            )
            remark = "Rows with no cost are left out of it." if gaps else ""
            return Amount(
                f"{self.revenue.formula} - {self.cost.formula}",
                f"revenue less cost, which is {self.cost.source}",
                None,
                remark,
            )
        return None

    def _is_percentage(self, column: Column) -> bool:
        """A "Margin" that does not grow with revenue is a rate."""
        if not self.revenue or column.high > 100:
            return False
        if self.cost and self.survey.equal(column.sql, f"{self.revenue.formula} - {self.cost.formula}"):
            return False
        grows = self.survey.value(
            f"corr(abs({column.sql}), {self.revenue.formula}) > 0.5"
            f" AND isfinite(corr(abs({column.sql}), {self.revenue.formula}))"
        )
        if is_rate := column.high <= 1 or (says(column.name, "margin") and not grows):
            self.doubts[column] = f"The column {cited(column.name)} holds a rate."
        return bool(is_rate)
