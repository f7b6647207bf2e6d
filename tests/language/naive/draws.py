"""Random queries that have a meaning: each names only what its tables hold."""

import random
from dataclasses import dataclass, replace

from tests.language.naive.days import GRAINS
from tests.language.naive.tree import AMONG_ROWS, COMPARISONS, PERIODS, TO_DATE, Query, key_name

MEMBERS = {
    "region": ["East", "North", "West", None],
    "channel": ["Shop", "Web"],
    "category": ["Tools", "Toys", None],
    "product": ["Axe", "Saw 50%", "Kite", "Top", "Baker's Tin", "Drill", None],
    "customer": ["Bo", "Cy", "O'Neil", "Zed", None],
}
WORDS = [("product", "SAW"), ("product", "%"), ("product", "_"), ("product", "'"), ("region", "t"), ("customer", "an")]
# Each with a word that its label must hold.
LABELLED = {
    ("is", "region", "East"): "east",
    ("is", "channel", "Web"): "web",
    ("in", "category", "Toys", None): "toys",
    ("among", "customer", Query(("revenue",), ("customer",), then=(("top", 3, "revenue", ("within",)),))): "top",
}
SALES = ("region", "channel", "category", "product", "customer", "order")
SHARED = ("region", "category", "product")
SUMS = ("revenue", "cost", "units", "spend", "rows", ("rows", "purchasing"))
WITH_PARTS = (*SUMS, "orders", "customers", "stock", "mrr", "subscribers")
PERCENTAGES = ("cost_pct",)
# Metrics, the dimensions that all of them have, and how often they are drawn.
SUBJECTS = [
    (("revenue", "revenue", "cost", "units", "orders", "customers", "avg_order_value", "cost_pct", "rows"), SALES, 14),
    (("revenue", "orders", "spend", "spend", ("rows", "purchasing")), SHARED, 3),
    (("stock", "stock", "units"), SHARED, 2),
    (("mrr", "subscribers", "mrr", "revenue"), ("region", "customer"), 2),
    (("list_price", "list_price", "revenue"), ("category", "product"), 1),
]
SHORT = [name for name, stretch in PERIODS.items() if stretch.size < 100]
NAMED = [name for name in PERIODS if name != "all"]
EARLIER = {"2024": "2023", "2024-Q2": "2023-Q4", "2024-Q4": "2024-Q1", "2024-04": "2024-01", "2024-03": "2024-02"}
YEARS_EARLIER = {"2024": "2023", "2024-Q4": "2023-Q4", "2025-02": "2024-02"}


@dataclass(frozen=True)
class Place:
    """Where in a query a part is being drawn."""

    chance: random.Random
    metrics: tuple
    dimensions: tuple
    depth: int
    keys: tuple = ()  # of the nearest query
    split: tuple = ()  # the names of its keys, and of those of the queries around it
    period: str | None = None
    grains: int = 0  # how many time keys it and the queries around it have

    def pick(self, *choices):
        return self.chance.choice(choices)

    def happens(self, odds):
        return self.chance.random() < odds

    def one_of(self, *options):
        """Each is how often, whether it may stand here, and how to make it."""
        weights, makers = zip(*((weight, make) for weight, is_allowed, make in options if is_allowed), strict=True)
        return self.chance.choices(makers, weights)[0]()

    @property
    def deeper(self):
        return replace(self, depth=self.depth - 1)

    @property
    def is_sales(self):
        return self.dimensions == SALES

    @property
    def has_attributes(self):
        return "list_price" in self.metrics

    @property
    def has_days(self):
        return not self.has_attributes and (self.grains or self.period not in (None, "all"))

    @property
    def has_time_key(self):
        return any(key_name(key) in GRAINS for key in self.keys)


def draw(seed):
    chance = random.Random(seed)
    [(metrics, dimensions, _)] = chance.choices(SUBJECTS, [weight for *_, weight in SUBJECTS])
    place = Place(chance, metrics, dimensions, depth=chance.choice([1, 2, 2, 3]))
    place = replace(place, period=place.pick(*NAMED) if place.happens(0.65) else None)
    place = _with_keys(place, place.pick(0, 1, 1, 1, 2, 2, 3))
    columns = tuple(dict.fromkeys(_column(place) for _ in range(place.pick(1, 1, 2, 3))))
    against = tuple(dict.fromkeys(_shift(place) for _ in range(place.pick(0, 0, 0, 0, 1, 1, 2) * place.has_days)))
    where = _condition(place.deeper) if place.happens(0.45) else None
    then = _stages(place, place.pick(0, 0, 1, 1, 2)) if place.keys else ()
    return Query(columns, place.keys, where, place.period, against, then, bool(place.keys) and place.happens(0.2))


def _with_keys(place, count):
    keys = {}
    for _ in range(count):
        key = _key(place)
        is_pinned = key[0] == "every" and key[1] in place.split  # it has one member there, so none to add
        keys.setdefault(key_name(key), key[1] if is_pinned else key)
    place = replace(place, keys=tuple(keys.values()), split=(*place.split, *keys))
    return replace(place, grains=place.grains + sum(key_name(key) in GRAINS for key in place.keys))


def _key(place):
    grains = GRAINS if place.period in SHORT else GRAINS[2:]
    is_dated, is_deep = not place.has_attributes, place.is_sales and place.depth > 0
    return place.one_of(
        (10, True, lambda: place.pick(*place.dimensions)),
        (6, is_dated, lambda: place.pick(*grains)),
        (1, is_dated, lambda: ("every", place.pick(*grains))),
        (1, True, lambda: ("every", place.pick(*(name for name in place.dimensions if name != "order")))),
        (1, place.is_sales, lambda: place.pick("weekday", "month_of_year", "hour")),
        (1, is_deep, lambda: ("bands", "revenue", place.pick("order", "customer", "product"), 0, 30.3, 100)),
        (1, is_deep, lambda: ("bands", place.pick("orders", "units"), place.pick("customer", "product"), 2, 3, 6)),
        (1, is_deep, lambda: ("abc", place.pick("cost", "revenue"), place.pick("product", "customer"))),
        (1, is_deep, lambda: ("rfm", "customer")),
        (1, is_deep, lambda: ("labels", *place.chance.sample(list(LABELLED), 2), *place.pick((), ("else",)))),
        (1, is_deep, lambda: ("new_or_returning", place.pick("customer", "product"))),
        (2, is_deep, lambda: (place.pick("cohort", "age"), "customer", place.pick(*GRAINS[1:]))),
    )


def _within(place):
    names = [key_name(key) for key in place.keys]
    return ("within", *place.chance.sample(names, place.chance.randrange(len(names))))


def _shift(place):
    return place.pick("previous", "year_earlier", EARLIER.get(place.period, "previous"))


def _column(place):
    return place.one_of(
        (20, True, lambda: _measure(place)),
        (1, place.is_sales, lambda: place.pick("first_date", "last_date")),
        (3, place.keys, lambda: (place.pick(*AMONG_ROWS), _amount(place.deeper), _within(place))),
    )


def _metric(place, among=None):
    return place.pick(*([name for name in place.metrics if among is None or name in among] or ["revenue"]))


def _amount(place, among=None):
    """A figure that is no percentage, and so has a growth and a share."""
    metric = _metric(place, among or set(place.metrics) - {*PERCENTAGES})
    return ("where", metric, _condition(place.deeper)) if place.depth > 0 and place.happens(0.25) else metric


def _measure(place):
    if place.depth <= 0:
        return _metric(place)
    inner, has_days, is_sales = place.deeper, place.has_days, place.is_sales
    return place.one_of(
        (12, True, lambda: _metric(place)),
        (4, True, lambda: ("where", _measure(inner), _condition(inner))),
        (1 if place.grains else 3, not place.has_attributes, lambda: _over_own_period(inner)),
        (3, True, lambda: (place.pick("+", "-", "*", "/", "percent"), _measure(inner), _measure(inner))),
        (1, True, lambda: (place.pick("*", "/", "-"), _measure(inner), place.pick(1.05, 2, 0))),
        (2, True, lambda: ("per", _amount(inner), place.pick(*place.dimensions))),
        (2, not place.has_attributes, lambda: ("per", _amount(inner), place.pick("day", "week", "month", "quarter"))),
        (2, has_days, lambda: (place.pick("previous", "year_earlier"), _measure(inner))),
        (2, has_days, lambda: ("change", _measure(inner), _shift(place))),
        (2, has_days, lambda: ("growth", _amount(inner), _shift(place))),
        (2, has_days and place.period in YEARS_EARLIER, lambda: ("cagr", _amount(inner), YEARS_EARLIER[place.period])),
        (2, place.keys, lambda: ("overall", _measure(inner), _within(place))),
        (3, place.keys, lambda: ("share", _amount(inner, WITH_PARTS), _within(place))),
        (2, True, lambda: ("share_of", _amount(inner, WITH_PARTS), _condition(inner))),
        (3, has_days, lambda: (place.pick(*TO_DATE), _amount(inner))),
        (2, has_days, lambda: ("trailing", _amount(inner), place.pick(1, 3, 12), place.pick(*GRAINS[:4]))),
        (3, place.has_time_key, lambda: ("running", _amount(inner))),
        (3, place.grains == 1 and place.has_time_key, lambda: ("moving", _amount(inner), place.pick(2, 3))),
        (1, has_days, lambda: ("run_rate", _amount(inner, SUMS))),
        (8, True, lambda: _aggregate(inner)),
        (1, is_sales, lambda: ("-", "last_date", "first_date")),
        (2, is_sales and has_days, lambda: (place.pick("retention", "churn"), "customer", _shift(place))),
        (1, is_sales and has_days, lambda: ("nrr", "revenue", "customer", _shift(place))),
        (1, is_sales, lambda: ("lifetime_value", "revenue", "customer")),
        (1, is_sales, lambda: ("days_between", "customer")),
        (1, is_sales, lambda: ("attach", _about_members(place), _about_members(place))),
    )


def _over_own_period(place):
    period = place.pick("all", *NAMED)
    return ("during", _measure(replace(place, period=period, grains=0, keys=())), period)


def _aggregate(place):
    place = _with_keys(place, place.pick(1, 1, 1, 2))
    where = _condition(place.deeper) if place.happens(0.2) else None
    query = Query((_measure(place),), place.keys, where, then=_stages(place, place.pick(0, 0, 1)))
    kind = place.pick("sum", "count", "mean", "median", "percentile", "min", "max")
    return (kind, place.pick(0, 25, 90, 100), query) if kind == "percentile" else (kind, query)


def _about_members(place):
    dimension = place.pick(*(name for name in place.dimensions if name in MEMBERS))
    one, other = place.chance.sample(MEMBERS[dimension], 2)
    return place.one_of(
        (4, True, lambda: (place.pick("is", "is not"), dimension, one)),
        (3, True, lambda: (place.pick("in", "not in"), dimension, one, other)),
        (1, True, lambda: ("contains", *place.pick(*(pair for pair in WORDS if pair[0] in place.dimensions)))),
        (1, "product" in place.dimensions, lambda: (place.pick(*COMPARISONS), "list_price", place.pick(10.1, 25))),
    )


def _condition(place):
    inner, is_deep = place.deeper, place.depth >= 0
    holder = place.pick("order", "customer", "customer", "product")
    return place.one_of(
        (10, True, lambda: _about_members(place)),
        (1, not place.has_attributes, lambda: ("date in", place.pick("2024", "2023..2024", "2023-11..2024-04"))),
        (3, is_deep, lambda: (place.pick("and", "or"), _condition(inner), _condition(inner))),
        (2, is_deep, lambda: ("not", _condition(inner))),
        (3, is_deep, lambda: _set(inner)),
        (2, is_deep and place.is_sales, lambda: ("has", holder, _condition(inner))),
        (1, is_deep and place.is_sales, lambda: ("has during", holder, _about_members(place), place.pick(*NAMED))),
        (2, place.is_sales, lambda: ("new", "customer", *place.pick((), (), ("2023",), ("2024-Q1",)))),
    )


def _set(place):
    key = place.pick(*place.dimensions, *(() if place.has_attributes else ("month", "quarter")))
    period = place.pick(None, None, "all", "2023", "2024")
    sales = Place(place.chance, *SUBJECTS[0][:2], place.depth, (key,), (key,), period or place.period)
    sales = replace(sales, grains=int(key in GRAINS))
    where = _condition(sales.deeper) if place.happens(0.3) else None
    return ("among", key, Query((_metric(sales),), (key,), where, period, then=_stages(sales, place.pick(0, 1, 1, 1))))


def _stages(place, count):
    return tuple(_stage(place) for _ in range(count))


def _stage(place):
    inner = place.deeper
    return place.one_of(
        (4, True, lambda: ("keep", _test(inner))),
        (5, True, lambda: (place.pick("top", "bottom"), place.pick(1, 2, 3), _measure(inner), _within(place))),
        (1, True, lambda: ("top %", place.pick(10, 50), _measure(inner), _within(place))),
        (1, True, lambda: ("top % of", place.pick(50, 80), _metric(place, SUMS), _within(place))),
        (1, True, lambda: ("sort", _measure(inner), place.pick("ascending", "descending"))),
    )


def _test(place):
    return place.one_of(
        (8, True, lambda: (place.pick(*COMPARISONS), _measure(place), place.pick(0, 1, 2, 30.3, 50))),
        (2, True, lambda: (place.pick(*COMPARISONS), _measure(place), _measure(place))),
        (1, True, lambda: (">", metric := _metric(place), ("average", metric, ("within",)))),
        (1, place.is_sales, lambda: ("falls in", place.pick("first_date", "last_date"), place.pick("2023", "2024"))),
        (2, place.depth >= 0, lambda: (place.pick("and", "or"), _test(place.deeper), _test(place.deeper))),
        (1, place.depth >= 0, lambda: ("not", _test(place.deeper))),
    )
