"""What an answer about revenue should say of the rows behind it."""

from analyst.datasets.files.headers import vocabulary
from analyst.datasets.files.sql import literal, values
from analyst.datasets.files.wording import cited, counted
from analyst.datasets.proposing.amounts import Amount
from analyst.datasets.proposing.pricing import Pricing
from analyst.datasets.proposing.rows import any_of, marked_cancelled, marked_draft
from analyst.datasets.proposing.survey import Survey


def revenue_caveats(pricing: Pricing, revenue: Amount, is_sample: bool) -> list[str]:
    """A sample's counts and sums are not the table's, so it gets none."""
    blanks = [] if is_sample else _blanks(pricing, revenue)
    return [*blanks, *_not_sold(pricing.survey, revenue, is_sample)]


def _blanks(pricing: Pricing, revenue: Amount) -> list[str]:
    is_blank = f"({revenue.formula}) IS NULL"
    rows, worth = pricing.survey.row(f"count(*) FILTER ({is_blank}), sum({pricing.gross or 0}) FILTER ({is_blank})")
    caveats = [f"It is blank on {counted(rows, 'row')}."] if rows else []
    if worth:
        caveats.append(f"On those, quantity times price comes to {worth:,.2f}, which is not counted.")
    return caveats


def _not_sold(survey: Survey, revenue: Amount, is_sample: bool) -> list[str]:
    for column in (*survey.ranked(survey.labels, "labels", "status"), *survey.ranked(survey.labels, "labels", "entry")):
        is_doubtful = f"regexp_matches({column.sql}::text, {literal(vocabulary()['not_sold'])}, 'i')"
        if unsold := [*marked_cancelled(survey), *marked_draft(survey)]:  # those have a remark of their own
            is_doubtful += f" AND NOT ({any_of(unsold)})"
        if column.sql in revenue.formula:  # its refunds are subtracted, as revenue's own remark says
            is_doubtful += f" AND ({revenue.formula}) > 0"
        select = f"SELECT DISTINCT {column.sql} FROM {survey.table} WHERE {is_doubtful} ORDER BY 1 LIMIT 6"
        if members := " or ".join(map(cited, values(survey.connection, select))):
            rows, total = survey.row(f"count(*) FILTER ({is_doubtful}), sum({revenue.formula}) FILTER ({is_doubtful})")
            size = "" if is_sample else f" ({counted(rows, 'row')}, {total or 0:,.2f} in all)"
            return [f"Rows whose {cited(column.name)} is {members} count too{size}, unless filtered out."]
    return []
