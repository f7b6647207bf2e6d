"""A tool's flat arguments. `language.flat` turns them into the query that they are short for."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, PlainValidator, ValidationInfo

from analyst.semantic.model import PERIOD
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import GRAINS, Grain, Period

BLANK = "(none)"  # the member that stands for a missing value
WEEKDAY = "weekday"  # a split and filter that every data set has
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTH_OF_YEAR, HOUR = "month_of_year", "hour"
MONTH_NAMES = tuple(f"{date(2000, month, 1):%B}" for month in range(1, 13))
CYCLES = {WEEKDAY: WEEKDAYS, MONTH_OF_YEAR: MONTH_NAMES, HOUR: tuple(f"{hour:02}:00" for hour in range(24))}
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
Relative = Literal["previous", "year_earlier"]
Assumption = Literal["rise", "fall", "highest", "lowest", "loss", "profit"]


@dataclass(frozen=True)
class Filter:
    dimension: str
    members: tuple[str, ...]
    exclude: bool = False


@dataclass(frozen=True)
class Threshold:
    """Keeps the rows whose `column` passes a number, or the mean of all the rows."""

    column: str
    operator: str
    value: float | Literal["average"]

    @property
    def is_direction(self) -> bool:
        """Whether it keeps all that rose, or all that fell."""
        return self.column.endswith("_change") and self.value == 0

    def __str__(self) -> str:
        return f"{self.column} {self.operator} {str(self.value).removesuffix('.0')}"


def cycle_member(cycle: str, day: date) -> str:
    return WEEKDAYS[day.weekday()] if cycle == WEEKDAY else MONTH_NAMES[day.month - 1]


def merged(filters: Iterable[Filter]) -> tuple[Filter, ...]:
    """One filter for each dimension's kept members, and one for those left out."""
    members: dict[tuple[str, bool], dict[str, None]] = defaultdict(dict)
    for item in filters:
        members[item.dimension, item.exclude] |= dict.fromkeys(item.members)
    return tuple(Filter(dimension, tuple(names), exclude) for (dimension, exclude), names in members.items())


def order_by(column: str, descending: bool) -> str:
    """The value of a Query's `order`."""
    return f"-{column}" if descending else column


def _read_filters(value: Any) -> tuple[Filter, ...]:
    """`{"country": ["France"], "not category": "Bikes"}`, or Filter values."""
    if isinstance(value, Mapping):
        value = [_read_filter(str(name), members) for name, members in value.items()]
    if not isinstance(value, (list, tuple)) or not all(isinstance(item, Filter) and item.members for item in value):
        raise ValueError('write filters as {"dimension": ["member"], "not dimension": ["member"]}')
    return merged(value)


def _read_filter(name: str, members: Any) -> Filter:
    return Filter(name.removeprefix("not "), tuple(map(as_member, as_list(members))), name.startswith("not "))


def _write_filters(filters: tuple[Filter, ...]) -> dict[str, list[str]]:
    return {("not " if item.exclude else "") + item.dimension: list(item.members) for item in filters}


def as_member(value: object) -> str:
    """The name of the member that a cell holds."""
    return BLANK if value is None else str(value)


def _read_threshold(value: Any) -> Threshold:
    found = re.fullmatch(r"(\w+) ?(>=|<=|>|<|=) ?(average|-?\d{1,20}(?:\.\d+)?(?:e[-+]?\d\d?)?)", str(value).strip())
    if not found:
        raise ValueError('write a threshold as "revenue > 1000" or "revenue < average"')
    name, sign, limit = found.groups()
    return Threshold(name, sign, "average" if limit == "average" else float(limit))


def _read_period(value: Any, info: ValidationInfo) -> Period:
    return value if isinstance(value, Period) else parse_period(str(value), (info.context or {}).get("calendar"))


def _read_comparison(value: Any, info: ValidationInfo) -> Any:
    return value if value in ("previous", "year_earlier") else _read_period(value, info)


def _write_period(value: Period | str) -> str:
    return value if isinstance(value, str) else value.code


def as_list(value: Any) -> Any:
    return value if isinstance(value, (list, tuple)) else [value]


Names = Annotated[tuple[str, ...], BeforeValidator(as_list), Field(max_length=20)]
Filters = Annotated[
    tuple[Filter, ...],
    PlainValidator(_read_filters, json_schema_input_type=dict[str, list[str]]),
    PlainSerializer(_write_filters),
]
PeriodText = Annotated[Period, PlainValidator(_read_period, json_schema_input_type=str), PlainSerializer(_write_period)]
ComparisonText = Annotated[
    Period | Relative, PlainValidator(_read_comparison, json_schema_input_type=str), PlainSerializer(_write_period)
]
ThresholdText = Annotated[Threshold, PlainValidator(_read_threshold, json_schema_input_type=str), PlainSerializer(str)]


class Arguments(BaseModel):
    """The arguments of a tool."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. The values are taken as they are, so pass them in their parsed form."""
        return self.model_copy(update=changes)


class Query(Arguments):
    """
    >>> Query.model_validate({"metrics": "revenue", "filters": {"not category": "Bikes"}, "period": 2024}).to_json()
    {'metrics': ['revenue'], 'filters': {'not category': ['Bikes']}, 'period': '2024'}
    """

    metrics: Names = Field((), description="Metric names; by default the data set's main one.")
    splits: Names = Field((), description="Dimensions to split by, or 'weekday'.")
    grain: Grain | None = Field(None, description="Also split by time.")
    filters: Filters = Field((), description='{"country": ["France"], "not category": ["Bikes"]}')
    where: str | None = Field(None, description="A further condition, in the query language.")
    period: PeriodText | None = Field(None, description="2024, 2024-Q1, 2024-03..2024-05, last month; default all.")
    compare: ComparisonText | None = Field(None, description="The earlier period, 'previous' or 'year_earlier'.")
    thresholds: Annotated[tuple[ThresholdText, ...], BeforeValidator(as_list)] = Field(
        (), description='"revenue > 1000", "margin < average"; in a comparison also "revenue_change_pct > 10".'
    )
    order: str | None = Field(
        None, description="Rank by a metric, lowest first; '-revenue' for highest first. Also <metric>_change[_pct]."
    )
    limit: int | None = Field(None, ge=1, le=1_000_000, description="Keep the first N of the ranking.")
    within: Names = Field((), description="The splits (or 'period') inside which limit and share apply.")
    share: bool = Field(False, description="Add each row's percentage of the total.")
    share_of: Filters = Field((), description="A slice; adds its percentage of each row.")
    per: str | None = Field(None, description="Average per day, month and so on, or per member of a dimension.")
    running_total: bool = False
    moving_average: int | None = Field(None, ge=2, le=366, description="Over this many periods.")
    total: bool = Field(False, description="End the table with a total row.")
    assumes: Assumption | None = Field(
        None, description="What the question takes for granted, so that it can be corrected."
    )
    about: str | None = Field(None, description="The member assumed to be highest or lowest.")

    @property
    def keys(self) -> tuple[str, ...]:
        """The columns that name a row of the result."""
        return (PERIOD, *self.splits) if self.grain else self.splits

    @property
    def dimensions(self) -> tuple[str, ...]:
        """Those that it splits or filters by."""
        return (*self.splits, *(item.dimension for item in self.filters))

    @property
    def per_grain(self) -> Grain | None:
        """The unit of time that it averages over, if it is not a dimension."""
        return next((grain for grain in GRAINS if grain == self.per), None)

    @property
    def ranked_by(self) -> str | None:
        return self.order.removeprefix("-") if self.order else None

    @property
    def is_descending(self) -> bool:
        return self.order is None or self.order.startswith("-")

    @property
    def is_selection(self) -> bool:
        """Whether it ranks or picks rows. The blank member takes no part in that."""
        return bool(self.limit or self.thresholds or (self.order and self.ranked_by not in self.keys))

    @property
    def without_blanks(self) -> tuple[Filter, ...]:
        return tuple(Filter(name, (BLANK,), exclude=True) for name in self.splits)

    def bare(self, **changes: Any) -> "Query":
        """Only its metrics, conditions and period, plus any changes."""
        kept: dict[str, Any] = {
            "metrics": self.metrics,
            "filters": self.filters,
            "where": self.where,
            "period": self.period,
        }
        return Query.model_construct(**(kept | changes))

    def narrowed(self, dimension: str, *members: str) -> Self:
        """With a filter on `dimension` in place of any that it had."""
        others = (item for item in self.filters if item.dimension != dimension)
        return self.but(filters=(*others, Filter(dimension, members)))
