"""What a header or a sheet's title says about a plan: a budget, a quota or other targets."""

import re
from collections.abc import Collection, Mapping

from analyst.datasets.files.headers import is_code, plain, says
from analyst.datasets.files.sql import is_date, is_number
from analyst.datasets.side.tables import TARGET
from analyst.semantic.periods import Grain

PLANS = {
    "budget": r"budget(s|ed)?|presupuesto|orcamento|begroting",
    "quota": r"quotas?",
    TARGET: r"targets?|goals?|objectifs?|objetivos?|ziele?",
    "plan": r"plan|planned",
}
YEAR = r"\b(?:19|20)\d\d\b"
MOST_SCENARIOS = 6
# A plan that names no period may still say how often it comes round.
RECURRING: dict[Grain, str] = {
    "year": r"\b(annual|yearly|per year)\b",
    "quarter": r"\b(quarterly|per quarter)\b",
    "month": r"\b(monthly|per month)\b",
}
# Words that leave a header about the main metric, unlike the one in "Marketing budget".
_VAGUE = (
    r"actuals?|ist|amounts?|amt|value|total|net|sum|figure|the|for|of|per|by|in|fy|\d+|annual|yearly|quarterly|monthly"
    r"|weekly|daily|year|quarter|month|week|day"
)


def plan_in(header: str) -> str | None:
    """
    >>> plan_in("Budgeted Sales (EUR)"), plan_in("Unit Goal"), plan_in("Plant")
    ('budget', 'target', None)
    """
    return next((plan for plan, words in PLANS.items() if re.search(rf"\b({words})\b", plain(header))), None)


def is_plan(title: str, types: Mapping[str, str]) -> bool:
    """Whether a table with these columns holds nothing but a plan, or a forecast.

    >>> month = {"Month": "DATE"}
    >>> is_plan("Sheet2", month | {"Quota": "DOUBLE"}), is_plan("Budget", month | {"Actual": "DOUBLE"})
    (True, False)
    """
    numbers = [name for name, kind in types.items() if is_number(kind)]
    if any(map(says_actual, (title, *numbers))):
        return False
    is_dated = any(is_date(kind) or says(name, "calendar") for name, kind in types.items())
    if (plan := plan_in(title)) or "forecast" in plain(title):
        return is_dated or plan != "plan"  # a price plan has no dates
    amounts = [name for name in numbers if plan_in(name) or says(name, "amount", "count")]
    # A project's budget, beside its key and its start date, is for no period.
    is_list = is_code(next(iter(types), "")) and not any(says(name, "calendar") for name in types)
    is_list = is_list and any(re.search(r"\b(start|end|due|launch|created)", plain(name)) for name in types)
    return is_dated and not is_list and bool(amounts) and all(map(plan_in, amounts))


def plans_among(members: Collection[str]) -> list[str]:
    """Those that name a plan, if all of them are scenarios. Beside "Premium", "Budget" is a range of products.

    >>> plans_among(["Forecast", "Budget", "Actuals"]), plans_among(["Budget", "Premium"])
    (['Budget'], [])
    """
    are_scenarios = all(plan_in(one) or says_actual(one) or "forecast" in plain(one).split() for one in members)
    are_scenarios = are_scenarios and {*map(subject_of, members)} <= {"", "forecast"}
    return sorted(filter(plan_in, members)) if are_scenarios and len(members) <= MOST_SCENARIOS else []


def recurrence_in(header: str) -> Grain | None:
    return next((grain for grain, words in RECURRING.items() if re.search(words, plain(header))), None)


def says_actual(header: str) -> bool:
    return bool(re.search(r"\b(actuals?|ist|vs|versus)\b", plain(header)))


def subject_of(header: str) -> str:
    """What a column's figures are of, whether they are planned or actual.

    >>> subject_of("Monthly Units Target"), subject_of("Actual Units"), subject_of("2025 Budget Amount")
    ('units', 'units', '')
    """
    return " ".join(
        word for word in plain(header).split() if not re.fullmatch("|".join([*PLANS.values(), _VAGUE]), word)
    )
