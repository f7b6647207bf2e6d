"""Our average selling prices against an attached list of competitors' prices."""

from statistics import median
from typing import NamedTuple

from analyst.answers.answer import Call, Finding
from analyst.answers.caveats import caveats
from analyst.answers.reading import scope
from analyst.answers.tables import Chart, Column, Table
from analyst.datasets.reader import Reader
from analyst.datasets.side.matching import match_note
from analyst.errors import NotInData
from analyst.language.phrases import period_text, when
from analyst.semantic.formatting import Formatter, capitalised
from analyst.semantic.query import Query

HALF_A_CENT = 0.005


class _Prices(NamedTuple):
    member: str
    competitor: str
    ours: float
    theirs: float
    gap: float
    percent: float


def competitors_finding(query: Query, reader: Reader) -> Finding:
    dataset, model = reader.dataset, reader.model
    prices = dataset.side_tables.get("competitors")
    if prices is None:
        raise NotInData("competitors or their prices", "Attach a price list with product, competitor and price.")
    metric, by = prices.metrics[0], prices.splits[0].dimension
    query = query.bare(metrics=(metric,))
    ours = {str(row[0]): row[1] for row in reader.query(query.but(splits=(by,))).rows if row[1]}
    listed = [(entry.members[0], entry.competitor, entry.amounts[0] or 0) for entry in prices.entries]
    rows = [
        _compared(member, rival, ours[member], price) for member, rival, price in listed if member in ours and price > 0
    ]
    dimension, setting = model.dimensions[by], scope(query.filters, model) + when(query.period)
    if not rows:
        raise NotInData(f"a competitor's price for any {dimension.label} that sold{setting}")
    columns = (
        Column(by, capitalised(dimension.label), dimension=by),
        Column("competitor", "Competitor"),
        Column("our_price", "Our average price", "money", metric),
        Column("their_price", "Their price", "money"),
        Column("gap", "Gap", "money", is_change=True),
        Column("gap_pct", "Gap %", "percent", is_change=True),
    )
    rows.sort(key=lambda row: -row.percent)
    table = Table(columns, list(map(tuple, rows)))
    days = period_text(query.period) if query.period else "all the data"
    reading = f"Average price against competitors' prices{scope(query.filters, model)}, {days}"
    headline, *bullets = _sentences(rows, setting, Formatter(model.currency))
    unsold = len(listed) - len(rows)
    left_out = f"{unsold:,} of the listed prices are left out: we sold none{setting}, or the price is zero."
    notes = [
        "Our price is revenue per unit sold, after discounts. Theirs is the price on the list, which has no date.",
        left_out if unsold else "",
        match_note(prices, model),
        *prices.table.notes,
        *caveats(query, dataset),
    ]
    return Finding(
        headline=headline,
        bullets=tuple(bullets),
        reading=reading,
        notes=tuple(filter(None, notes)),
        tables=(table,),
        charts=(Chart("bar", table, by, ("gap_pct",), reading, series="competitor"),),
        call=Call("compare_competitors", query.to_json()),
    )


def _compared(member: str, competitor: str, ours: float, theirs: float) -> _Prices:
    return _Prices(member, competitor, ours, theirs, ours - theirs, 100 * (ours - theirs) / theirs)


def _sentences(rows: list[_Prices], setting: str, say: Formatter) -> list[str]:
    """`rows` run from where we are dearest."""
    dearer, cheaper = [row for row in rows if row.gap > HALF_A_CENT], [row for row in rows if row.gap < -HALF_A_CENT]
    counts = f"higher in {len(dearer):,} and lower in {len(cheaper):,} of {len(rows):,} comparisons with competitors"
    middle = say.signed(median(row.percent for row in rows), "percent")
    sentences = [f"Our average price{setting} was {counts}; the median gap was {middle}."]
    for end, found in (("dearest", dearer[:1]), ("cheapest", cheaper[-1:])):
        for member, competitor, ours, theirs, _, percent in found:
            prices = f"{say.exact(ours, 'money')} against {say.exact(theirs, 'money')} at {competitor}"
            sentences.append(f"We were {end} on {member}: {prices} ({say.signed(percent, 'percent')}).")
    return sentences
