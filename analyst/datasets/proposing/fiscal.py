"""When a table's own fiscal years start."""

from analyst.datasets.proposing.survey import Survey

LIKELIEST = (1, 4, 7, 10, 2, 3, 5, 6, 8, 9, 11, 12)  # first months, for dates that fit several


def fiscal_year_start(survey: Survey) -> int:
    """The month from which each twelve months go with one of the column's years, and each year with twelve months."""
    column, date = survey.label("fiscal_year", survey.columns), survey.date
    if not (column and date):
        return 1
    # By each month's commonest year, since a year of whole weeks starts a few days off the first.
    years = survey.connection.execute(
        f"SELECT 12 * year({date.sql}) + month({date.sql}), mode({column.sql}) FROM {survey.table}"
        f" WHERE {date.sql} IS NOT NULL AND {column.sql} IS NOT NULL GROUP BY 1"
    ).fetchall()

    def fits(start: int) -> bool:
        pairs = {((month - start) // 12, year) for month, year in years}
        return len(pairs) == len({counted for counted, _ in pairs}) == len({year for _, year in pairs})

    return next(filter(fits, LIKELIEST), 1)
