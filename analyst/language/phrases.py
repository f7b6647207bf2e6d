"""What a dimension, a member and a period are called in a sentence."""

from analyst.language.tree import ALL_TIME
from analyst.semantic.model import SemanticModel
from analyst.semantic.periods import Period
from analyst.semantic.query import BLANK, MONTH_OF_YEAR


def dimension_label(name: str, model: SemanticModel, plural: bool = False) -> str:
    """Also names a grain, or a key such as the weekday."""
    if dimension := model.dimensions.get(name):
        return dimension.label_plural if plural else dimension.label
    if name == MONTH_OF_YEAR:
        return f"month{'s' if plural else ''} of the year"
    return name.replace("_", " ") + ("" if not plural else "es" if name.endswith("s") else "s")


def member_text(member: str, label: str) -> str:
    """A member that does not speak for itself, such as "42" or "Yes", gets its dimension's name."""
    if member == BLANK:
        return f"no {label}"
    is_bare = (
        len(member) < 2 or not any(map(str.isalpha, member)) or member.casefold() in ("yes", "no", "true", "false")
    )
    return f"{label} {member}" if is_bare else member


def period_text(period: Period) -> str:
    """A name where the period has one, else its dates."""
    if period.months:
        return period.label
    return str(period.start) if period.days == 1 else f"{period.start} to {period.end}"


def when(period: Period | None) -> str:
    """The words that place a sentence in time: " in 2024", " on 3 March 2025", " from ... to ..."."""
    if period is None or period == ALL_TIME:
        return " over all time"
    return f" {'on' if period.days == 1 else 'from' if ' to ' in period.label else 'in'} {period.label}"
