"""The one order or line, if there is one, that accounts for most of a change."""

from dataclasses import dataclass

from analyst.analysis.records import Record, largest_records
from analyst.analysis.sums import read_periods, scale_of, sums_of
from analyst.analysis.why.contrast import Contrast
from analyst.datasets.reader import Reader
from analyst.semantic.query import Query

LEAST_SHARE = 0.5  # of the change
RIVALS = 5  # the largest records of each side, among which it must stand out
TIMES_THE_RIVALS = 3


@dataclass(frozen=True)
class Outsized:
    record: Record
    metric: str  # the sum that its amount is of: for a ratio, the numerator
    effect: float  # on the change
    share: float  # of the change, as a percentage


def outsized_record(reader: Reader, contrast: Contrast, change: float) -> Outsized | None:
    """Any large order is more than a small change, so it must also dwarf the last of its rivals on both sides."""
    model, (top, *bottom) = reader.model, sums_of(contrast.metric, reader.model)
    if not model.metrics[top].is_additive or any(model.metrics[name].is_balance for name in bottom):
        return None
    sides = [(side, sign) for side, sign in ((contrast.after, 1), (contrast.before, -1)) if side]
    queries = [Query(metrics=(top,), filters=(*contrast.filters, *s.filters), period=s.period) for s, _ in sides]
    largest = [largest_records(reader, query, RIVALS) for query in queries]
    usual = max((abs(records[-1].amount) for records in largest if len(records) == RIVALS), default=None)
    found = []
    for (side, sign), query, records in zip(sides, queries, largest, strict=True):
        if usual is None or not records or abs(records[0].amount) < TIMES_THE_RIVALS * usual:
            continue
        per = read_periods(reader, query.but(metrics=bottom), [side.period])[side.period][bottom[0]] if bottom else 1
        for record in records:
            effect = sign * record.amount * scale_of(contrast.metric, model) / per if per else 0
            is_undone = any(other.amount == -record.amount for other in records)
            if abs(record.amount) >= TIMES_THE_RIVALS * usual and effect / change >= LEAST_SHARE and not is_undone:
                found.append(Outsized(record, top, effect, 100 * effect / change))
    return max(found, key=lambda one: one.share, default=None)
