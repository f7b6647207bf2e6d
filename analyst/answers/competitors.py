"""Our average selling prices against an attached list of competitors' prices."""

from statistics import median
from typing import NamedTuple

from analyst.answers.answer import Call, Finding
from analyst.answers.caveats import caveats
from analyst.answers.formatting import Formatter, capitalised
from analyst.answers.reading import period_text, scope, when
from analyst.answers.tables import Chart, Column, Table
from analyst.datasets.reader import Reader
from analyst.datasets.side.attaching import match_note
from analyst.datasets.side.tables import Entry
from analyst.errors import NotInData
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
    if prices is None or prices.dimension is None:
        raise NotInData("competitors or their prices", "Attach a price list with product, competitor and price.")
    query = query.bare(metrics=(prices.metric,))
    ours = {str(row[0]): row[1] for row in reader.query(query.but(splits=(prices.dimension,))).rows if row[1]}
    rows = [
        _compared(entry, ours[entry.member]) for entry in prices.entries if entry.member in ours and entry.amount > 0
    ]
    dimension, setting = model.dimensions[prices.dimension], scope(query.filters, model) + when(query.period)
    if not rows:
        raise NotInData(f"a competitor's price for any {dimension.label} that sold{setting}")
    columns = (
        Column(prices.dimension, capitalised(dimension.label), dimension=prices.dimension),
        Column("competitor", "Competitor"),
        Column("our_price", "Our average price", "money", prices.metric),
        Column("their_price", "Their price", "money"),
        Column("gap", "Gap", "money", is_change=True),
        Column("gap_pct", "Gap %", "percent", is_change=True),
    )
    rows.sort(key=lambda row: -row.percent)
    table = Table(columns, list(map(tuple, rows)))
    days = period_text(query.period) if query.period else "all the data"
    reading = f"Average price against competitors' prices{scope(query.filters, model)}, {days}"
    headline, *bullets = _sentences(rows, setting, Formatter(model.currency))
    unsold = len(prices.entries) - len(rows)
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
        charts=(Chart("bar", table, prices.dimension, ("gap_pct",), reading, series="competitor"),),
        call=Call("compare_competitors", query.to_json()),
    )


def _compared(entry: Entry, our_price: float) -> _Prices:
    gap = our_price - entry.amount
    return _Prices(entry.member, entry.competitor, our_price, entry.amount, gap, 100 * gap / entry.amount)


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
