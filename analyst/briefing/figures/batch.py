"""Whether a monthly batch bends one slice's weeks, and whose batch it is."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from analyst.analysis.batches import batch_days, main_sum
from analyst.datasets.reader import Reader
from analyst.semantic.periods import DAY, Period
from analyst.semantic.query import Filter, Query

WINDOW_DAYS = 182  # on each side
TIMES_A_USUAL_DAY = 3
NEARLY_ALL = 0.9
MOST = 0.6
MONTH_END_FROM = 25


@dataclass(frozen=True)
class Batch:
    days: frozenset[date]
    is_everything: bool  # hardly a row of the slice falls on another day
    owner: Filter | None = None  # the member that books it, and little else

    @property
    def is_month_end(self) -> bool:
        return sum(day.day >= MONTH_END_FROM for day in self.days) > len(self.days) / 2


def find_batch(period: Period, filters: tuple[Filter, ...], reader: Reader) -> Batch | None:
    model = reader.model
    days, metric = batch_days(reader.dataset, model.main_fact), main_sum(model, model.main_fact)
    window = Period(period.start - WINDOW_DAYS * DAY, period.end + WINDOW_DAYS * DAY)
    inside = sum(day in window for day in days)
    if not inside or metric is None:
        return None
    daily = Query(metrics=(metric,), filters=filters, period=window, grain="day")
    on_batch, total = _sizes(daily, days, reader).get((), (0, 0))
    covered = window.overlap(reader.dataset.calendar().span) or window
    if on_batch / inside <= TIMES_A_USUAL_DAY * (total - on_batch) / max(covered.days - inside, 1):
        return None
    if on_batch >= NEARLY_ALL * total:
        return Batch(days, is_everything=True)
    sliced_by = {item.dimension for item in filters}
    for name in (n for n in model.overview if n in model.dimensions_of(model.main_fact) and n not in sliced_by):
        for (member,), (booked, own) in _sizes(daily.but(splits=(name,)), days, reader).items():
            if member and booked >= NEARLY_ALL * own and booked >= MOST * on_batch:
                return Batch(days, is_everything=False, owner=Filter(name, (str(member),)))
    return Batch(days, is_everything=False)


def _sizes(daily: Query, days: frozenset[date], reader: Reader) -> dict[tuple[object, ...], tuple[float, float]]:
    """For each member, its amount on the batch's days and on all days."""
    sizes: defaultdict[tuple[object, ...], tuple[float, float]] = defaultdict(lambda: (0, 0))
    for day, *members, value in reader.query(daily).rows:
        (booked, total), size = sizes[tuple(members)], abs(value or 0)
        sizes[tuple(members)] = (booked + size if day in days else booked, total + size)
    return sizes
