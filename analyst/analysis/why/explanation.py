"""Everything that a "why" answer is made of."""

from dataclasses import dataclass
from datetime import date

from analyst.analysis.batches import SHORTEST_MONTH, batch_days
from analyst.analysis.coverage import Stop, stops_affecting
from analyst.analysis.sums import sums_of, value_of
from analyst.analysis.why.bridges import Bridge, build_bridge
from analyst.analysis.why.contrast import Contrast, read_cells
from analyst.analysis.why.dimensions import is_principal
from analyst.analysis.why.drivers import Drivers, find_drivers
from analyst.analysis.why.framing import Frame
from analyst.analysis.why.outsized import Outsized, outsized_record
from analyst.analysis.why.slices import Slice
from analyst.datasets.reader import Reader
from analyst.semantic.model import SemanticModel
from analyst.semantic.query import BLANK, Query


@dataclass(frozen=True)
class Explanation:
    query: Query  # as it was asked: its `assumes` and `splits` count, and its periods are the frame's
    frame: Frame
    drivers: Drivers
    bridge: Bridge | None
    stops: tuple[Stop, ...]  # the stopped feeds that bend a comparison of periods
    batches: tuple[date, ...] = ()  # days of monthly batches, where only one of two short periods holds any
    losses: tuple[Slice, ...] = ()  # where a loss that was asked about sits
    other_reading: float | None = None  # the metric's `if_negative`, where that turns a loss into a gain
    outsized: Outsized | None = None

    @property
    def contrast(self) -> Contrast:
        return self.frame.contrast


def explain(query: Query, frame: Frame, reader: Reader) -> Explanation:
    contrast = frame.contrast
    later = query.bare(metrics=(contrast.metric,), period=contrast.after.period)
    stops = stops_affecting(later, reader.dataset) if contrast.before and not contrast.between else ()
    known = {(stop.dimension, stop.member) for stop in stops}
    drivers = find_drivers(reader, contrast, query.splits, known)
    mix_of = next((item.split[0] for item in drivers.breakdown if item.split[0] in drivers.by_dimension), None)
    bridge = build_bridge(reader, contrast, mix_of) if drivers.change else None
    is_loss = (drivers.after or 0) < 0
    losses = _losses(drivers, reader.model) if is_loss and query.assumes == "loss" and contrast.before else ()
    other_reading = _other_reading(contrast, reader) if is_loss else None
    outsized = outsized_record(reader, contrast, drivers.change) if drivers.change else None
    batches = _uneven_batches(contrast, reader)
    return Explanation(query, frame, drivers, bridge, stops, batches, losses, other_reading, outsized)


def _uneven_batches(contrast: Contrast, reader: Reader) -> tuple[date, ...]:
    if contrast.before is None or contrast.after.period.days >= SHORTEST_MONTH:
        return ()
    days = batch_days(reader.dataset, reader.model.metrics[contrast.metric].fact)
    earlier, later = ([day for day in days if day in side.period] for side in (contrast.before, contrast.after))
    return tuple(sorted(earlier + later)) if bool(earlier) != bool(later) else ()


def _losses(drivers: Drivers, model: SemanticModel) -> tuple[Slice, ...]:
    """The worst member of each main dimension."""
    splits = (members for name, members in drivers.by_dimension.items() if is_principal(name, model) and members[1:])
    worst = (min(members, key=lambda item: item.after or 0) for members in splits)
    losing = [item for item in worst if (item.after or 0) < 0 and BLANK not in item.members.values()]
    return tuple(sorted(losing, key=lambda item: item.after or 0)[:4])


def _other_reading(contrast: Contrast, reader: Reader) -> float | None:
    if not (other := reader.model.metrics[contrast.metric].if_negative):
        return None
    later = Contrast(other, contrast.filters, None, contrast.after)
    [cell] = read_cells(reader, later, sums_of(other, reader.model), ())
    value = value_of(other, cell.after, reader.model)
    return value if value and value > 0 else None
