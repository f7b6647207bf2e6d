"""A sum over a table's rows, with the words that say where it comes from."""

from dataclasses import dataclass, replace

from analyst.datasets.files.wording import cited
from analyst.datasets.proposing.survey import ORDER_SHARE, Column, Survey


@dataclass(frozen=True)
class Amount:
    formula: str
    source: str  # in words, to follow "Revenue is"
    column: Column | None = None  # when it comes from one column alone
    remark: str = ""
    rivals: tuple[Column, ...] = ()  # as well named as its column, and with other totals


def summed(survey: Survey, column: Column, remark: str = "") -> Amount:
    source = f"the sum of the column {cited(column.name)}"
    if ORDER_SHARE not in survey.types or column not in survey.per_order:
        return Amount(column.sql, source, column, remark)
    once = "It is an order's, so it counts once, and is shared over the order's lines."
    return Amount(f"{column.sql} * {ORDER_SHARE}", source, column, f"{once} {remark}".strip())


def summed_as_positive(survey: Survey, column: Column) -> Amount:
    """Ledgers write a discount, a cost or the units that left the stock with a minus sign."""
    amount = summed(survey, column)
    if column.low >= 0 or survey.value(f"sum({column.sql})") >= 0:
        return amount
    return replace(amount, formula=f"-{amount.formula}", source=f"{amount.source}, with its sign turned")
