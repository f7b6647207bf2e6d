"""Find a row's quantity, price and discount. A header suggests a column's role, and arithmetic checks it."""

from functools import cached_property
from itertools import permutations, product
from typing import Literal

from analyst.datasets.files.headers import plain, says
from analyst.datasets.files.wording import cited
from analyst.datasets.proposing.amounts import Amount, summed_as_positive
from analyst.datasets.proposing.survey import Column, Survey

DiscountKind = Literal["a rate", "a percentage", "an amount"]
FULL_DISCOUNT: dict[DiscountKind, int] = {"a rate": 1, "a percentage": 100}  # what the column holds for 100% off
MAX_MULTIPLIED = 7  # columns that are tried as factors of one another


class Pricing:
    """Each attribute named for a role is None where the table has nothing to fill it."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.price, self.discount = survey.number("price"), survey.number("discount", survey.numbers)
        self.units = survey.own_number("units") or self._units_in_disguise() or self._measure()
        if not (self.price or self.units or self.totals):
            self.units, self.price = self._factors()
        self.price = self.price or self._price_in_disguise()
        self.gross = f"{self.units.sql} * {self.price.sql}" if self.units and self.price else None

    @cached_property
    def totals(self) -> list[Column]:
        """The columns whose headers could mean revenue, the likeliest first."""
        survey = self.survey
        own = [column for column in survey.summable if column.low or column.high]
        loose = [c for c in own if _may_be_takings(c.name)]
        loose.sort(key=lambda column: -abs(survey.value(f"sum({column.sql})")))
        return list(dict.fromkeys([*survey.ranked(own, "numbers", "revenue"), *loose]))

    def discounted(self, gross: str) -> dict[DiscountKind, str]:
        """Each way that the discount column might apply to an amount."""
        if not self.discount:
            return {}
        off = f"coalesce({self.discount.sql}, 0)"
        off = f"abs({off})" if self.discount.high <= 0 else off
        return {
            "a rate": f"{gross} * (1 - {off})",
            "a percentage": f"{gross} * (1 - {off} / 100)",
            "an amount": f"{gross} - {off}",
        }

    @cached_property
    def discount_kind(self) -> DiscountKind:
        column = self.discount
        if not column:
            return "an amount"
        if self.gross and column.high > 0:
            for kind, net in self.discounted(self.gross).items():
                if any(self.survey.equal(total.sql, net) for total in self.totals[:3]):
                    return kind
        if column in self.survey.rates:
            return "a rate"
        if column.low < 0 or column.high > 100 or says(column.name, "discount_amount"):
            return "an amount"
        if column.high <= 1:
            return "a rate"
        is_percentage = says(column.name, "percent") or (column.is_whole and column.distinct <= 20)
        return "a percentage" if is_percentage else "an amount"

    @cached_property
    def net(self) -> Amount | None:
        """Quantity times price, less any discount."""
        if not (self.gross and self.units and self.price):
            return None
        source = f"{cited(self.units.name)} times {cited(self.price.name)}"
        net, kind = self.gross, self.discount_kind
        if self.discount and self.discount not in self.survey.per_order:
            net, source = self.discounted(net)[kind], f"{source}, less {cited(self.discount.name)} as {kind}"
        if rate := self._order_rate:
            kind = "a rate" if rate.high <= 1 else "a percentage"
            net = f"({net}) * (1 - coalesce({rate.sql}, 0) / {FULL_DISCOUNT[kind]})"
            source = f"{source}, less the order's {cited(rate.name)} as {kind}"
        return Amount(net, source)

    @cached_property
    def _order_rate(self) -> Column | None:
        """A share off a whole order comes off each of its lines."""
        own = self.discount if self.discount in self.survey.per_order else None
        is_share = own and (says(own.name, "percent") or own.high <= 1)
        column = own if is_share else self.survey.number("order_discount", self.survey.numbers)
        return column if column and 0 <= column.low <= column.high <= 100 else None

    def discount_given(self, revenue: Amount) -> Amount | None:
        """In money. A rate gives that only where revenue is known to be after it."""
        if self._order_rate and self.net and revenue.formula == self.net.formula:
            return Amount(f"{self.gross} - {self.net.formula}", "quantity times price, less revenue")
        if not self.discount:
            return None
        if self.discount_kind == "an amount":
            return summed_as_positive(self.survey, self.discount)
        if not (self.net and self.survey.equal(revenue.formula, self.net.formula)):
            return None
        share = self.discount.sql if self.discount_kind == "a rate" else f"{self.discount.sql} / 100"
        return Amount(f"{self.gross} * {share}", f"quantity times price times {cited(self.discount.name)}")

    def _measure(self) -> Column | None:
        return self.survey.own_number("measures") if self.price and says(self.price.name, "per_unit") else None

    def _units_in_disguise(self) -> Column | None:
        """Beside a price, small whole numbers headed "Amount" or "Sales" are a quantity."""
        if not (self.price and self.totals and self.totals[-1].is_whole):
            return None
        survey, price, (*others, column) = self.survey, self.price.sql, self.totals
        if (survey.value(f"avg((abs({column.sql}) < {price} / 2)::int)") or 0) > 0.5:
            return column
        is_multiple = survey.equal(f"{column.sql} / {price}", f"round({column.sql} / {price})")
        is_factor = any(survey.equal(total.sql, f"{column.sql} * {price}") for total in others)
        return column if is_factor and not is_multiple else None

    def _price_in_disguise(self) -> Column | None:
        """A shop may head its price "Item Cost". Times the quantity, it adds up to an amount of the whole order."""
        survey, units = self.survey, self.units
        if not (units and survey.order):
            return None
        costs = [c for c in survey.summable if says(c.name, "cost") and c not in survey.per_order]
        for cost, total in product(costs, [column for column in self.totals if column in survey.per_order]):
            if survey.equal(total.sql, f"sum({units.sql} * {cost.sql}) OVER (PARTITION BY {survey.order.sql})"):
                return cost
        return None

    def _factors(self) -> tuple[Column | None, Column | None]:
        """Under headers that we cannot read, quantity and price are the two columns that multiply to a third."""
        for units, price, total in permutations(self.survey.summable[:MAX_MULTIPLIED], 3):
            is_quantity = units.is_whole and (not price.is_whole or units.high <= price.high)
            if is_quantity and self.survey.equal(total.sql, f"{units.sql} * {price.sql}"):
                return units, price
        return None, None


def _may_be_takings(header: str) -> bool:
    """What a header measures is its last noun, and a total or an amount is of whatever the other words say.

    >>> [_may_be_takings(header) for header in ("Web Sales", "Sales Calls", "Final Line Amount", "Claim Amount")]
    [True, False, True, False]
    """
    words = plain(header).split()
    last_named = max((place for place, word in enumerate(words) if says(word, "revenue")), default=0)
    is_unspecific = all(says(word, "takings", "of_takings") for word in words[last_named:])
    return is_unspecific and says(header, "takings") and not says(header, "not_takings", "rate")
