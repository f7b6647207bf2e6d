"""Drilling: a view of one metric, the clicks that led to it, and where the next one leads."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from analyst.answers.answer import Call
from analyst.answers.drill.counterparts import counterpart, shifted
from analyst.errors import NotInData
from analyst.language.phrases import dimension_label, member_text
from analyst.semantic.calendar import Calendar
from analyst.semantic.formatting import capitalised
from analyst.semantic.model import SemanticModel
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import GRAINS, Grain, Period
from analyst.semantic.query import WEEKDAY, Filter, Query, Relative

ROWS = "_rows"  # the last level: the fact table's own rows. No dimension can have this name.
FINER: dict[str, Grain] = {
    "year": "quarter",
    "fiscal_year": "fiscal_quarter",
    "quarter": "month",
    "fiscal_quarter": "month",
    "month": "week",
}


@dataclass(frozen=True)
class Crumb:
    """One click: a member of a dimension, or a period of a grain."""

    level: str
    member: str  # for a grain, a `Period.code`

    @property
    def period(self) -> Period | None:
        return parse_period(self.member) if self.level in GRAINS else None

    def label(self, model: SemanticModel) -> str:
        name = self.period.label if self.period else member_text(self.member, dimension_label(self.level, model))
        return capitalised(name) if name != self.member else name


@dataclass(frozen=True)
class View:
    metric: str
    by: str  # a dimension, a grain or ROWS
    period: Period | None = None
    compare: Period | Relative | None = None
    filters: tuple[Filter, ...] = ()
    path: tuple[Crumb, ...] = ()
    across: str | None = None  # the columns of a pivot

    @classmethod
    def start(cls, model: SemanticModel, metric: str | None = None) -> "View":
        view = cls(metric or model.default_metric(), ROWS)
        return replace(view, by=next(iter(view.open_path(model)), "month"))

    @property
    def grain(self) -> str | None:
        """The unit of time that it is split by, down the side or across."""
        return next((level for level in (self.by, self.across) if level in GRAINS), None)

    def query(self, calendar: Calendar | None = None) -> Query:
        """The figure that the view breaks down: its metric, under its filters and every click.

        With its table's calendar, a clicked bar is compared only over the days that it was on the chart.
        """
        query = Query(metrics=(self.metric,), filters=self.filters).but(period=self.period, compare=self.compare)
        for crumb in self.path:
            query = _during(query, crumb, calendar) if crumb.period else query.narrowed(crumb.level, crumb.member)
        return query

    def split(self, *levels: str, calendar: Calendar | None = None) -> Query:
        grain = next((level for level in levels if level in GRAINS), None)
        return self.query(calendar).but(splits=tuple(level for level in levels if level not in GRAINS), grain=grain)

    def into(self, crumbs: Iterable[Crumb], model: SemanticModel) -> "View":
        """After a click. A pivot's columns stay, unless the click has used them up."""
        view = replace(self, path=(*self.path, *crumbs), compare=None if self.across else self.compare)
        clicked = [crumb.level for crumb in view.path[len(self.path) :]]
        by = view._level_after(self.by, model) if self.by in clicked else self.by
        return replace(view, by=by, across=None if self.across in clicked else self.across).tidied(model)

    def broken_down_by(self, level: str, calendar: Calendar) -> "View":
        """Under a click, a split by time divides the clicked figure's earlier period too, so that its parts add up."""
        query, view = self.query(), replace(self, by=level)
        if not (level in GRAINS and self.path and query.period and isinstance(query.compare, str)):
            return view
        is_previous = query.compare == "previous"
        earlier = calendar.previous(query.period) if is_previous else calendar.whole(query.period).year_earlier()
        return replace(view, compare=earlier)

    def back_to(self, depth: int, model: SemanticModel) -> "View":
        """As it was before the click at `depth`."""
        return replace(self, path=self.path[:depth], by=self.path[depth].level).tidied(model)

    def tidied(self, model: SemanticModel) -> "View":
        """Without whatever its metric cannot be split by, as after a move to a metric of another table."""
        known = linkable_levels(model, self.metric)
        view = replace(
            self,
            filters=tuple(item for item in self.filters if item.dimension in known),
            path=tuple(crumb for crumb in self.path if crumb.level in known or crumb.period),
        )
        if view.by not in (*known, ROWS):
            view = replace(view, by=next(iter(view.open_path(model)), "month"))
        return view if view.across in view.pivots(model) else replace(view, across=None)

    def pivots(self, model: SemanticModel) -> list[str]:
        others = (level for level in levels(model, self.metric) if level != self.by and self.by != ROWS)
        return [level for level in others if not (level in GRAINS and self.by in GRAINS)]

    def open_path(self, model: SemanticModel) -> list[str]:
        """The default path's dimensions that still have more than one member to show."""
        known = model.dimensions_of(model.metrics[self.metric].fact)
        usual = [name for name in model.drill or model.overview if name in known] or known[:3]
        return [name for name in usual if name not in self._settled(model)]

    def why(self) -> Call:
        """Explains the change on show. With no comparison, that is the change from the period before."""
        return Call("explain_change", self.query().to_json())

    def _settled(self, model: SemanticModel) -> set[str]:
        single = [item.dimension for item in self.query().filters if len(item.members) == 1 and not item.exclude]
        return {name for one in single if one in model.dimensions for name in (one, *model.ancestors(one))}

    def _level_after(self, level: str, model: SemanticModel) -> str:
        known, usual = levels(model, self.metric), self.open_path(model)
        if level in GRAINS:
            return FINER[level] if FINER.get(level) in known else ROWS
        if level not in known:  # a hidden dimension, such as one order, has nothing under it but its rows
            return ROWS
        if level in model.drill:
            return next((name for name in usual if name in model.drill[model.drill.index(level) :]), ROWS)
        below = [name for name in (*usual, *known) if name in model.dimensions and level in model.ancestors(name)]
        return next((name for name in (*below, *usual) if name not in self._settled(model)), ROWS)


def levels(model: SemanticModel, metric: str) -> list[str]:
    """Every dimension and grain that a metric can be broken down by."""
    fact = model.metrics[metric].fact
    fiscal = ["fiscal_year", "fiscal_quarter"] if model.fiscal_year_start != 1 else []
    grains = GRAINS[GRAINS.index(model.facts[fact].resolution) : GRAINS.index("year") + 1][::-1]
    weekday = [WEEKDAY] if "day" in grains else []
    return list(dict.fromkeys([*model.dimensions_of(fact), *fiscal, *grains, *weekday]))


def linkable_levels(model: SemanticModel, metric: str) -> set[str]:
    """With the hidden dimensions, which no list offers but a click on an answer can reach."""
    fact = model.metrics[metric].fact
    return {*levels(model, metric), *(name for name, dimension in model.dimensions.items() if fact in dimension.facts)}


def _during(query: Query, crumb: Crumb, calendar: Calendar | None) -> Query:
    """The clicked bar's own days, and the days that it was set against, which its parts must add up to."""
    bucket, whole, compare = parse_period(crumb.member), query.period, query.compare
    if calendar and whole and isinstance(compare, Period):
        whole, compare = calendar.like_for_like(whole, compare)
    period = bucket.overlap(whole or bucket)  # a week that straddles the month above it was cut to that month
    if period is None:
        raise NotInData(f"{bucket.label} within {whole.label if whole else ''}", "Go back a step.")
    if not isinstance(compare, str):
        return query.but(period=period, compare=compare and counterpart(period, whole or period, compare))
    earlier = shifted(period, next(grain for grain in GRAINS if grain == crumb.level), compare)
    was_compared = earlier and not (calendar and earlier.start < calendar.span.start)
    return query.but(period=period, compare=earlier if was_compared else None)
