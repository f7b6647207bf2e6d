"""Honest measures for the columns that have no role. Each keeps its own name, and rows are counted by what they are."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from analyst.datasets.files.headers import is_code, is_row_counter, plain, says, slug, spoken, vocabulary
from analyst.datasets.files.wording import cited
from analyst.datasets.proposing.amounts import summed
from analyst.datasets.proposing.dimensions import plural
from analyst.datasets.proposing.drafts import Drafts, average
from analyst.datasets.proposing.metrics import RATIOS, sum_metric
from analyst.datasets.proposing.pricing import FULL_DISCOUNT, Pricing
from analyst.datasets.proposing.survey import ORDER_SHARE, Column, Survey
from analyst.semantic.model import PERIOD

# The names that mean a role, whether or not this table fills it.
RESERVED = ("revenue", "units", "price", "discount", "cost", "margin", "tax", "freight", "orders", "returns", "year")
_ID = re.compile(r"[a-z ]*[a-z]{3} (?:id|no|nr|num|number|ref|reference|key)")


@dataclass
class OtherMeasures:
    """Adds to `metrics`, on `fact`."""

    survey: Survey
    metrics: Drafts
    fact: str
    pricing: Pricing | None  # where the rows are sales
    like: dict[str, Any] | None  # a balance, where the rows are snapshots or run from a start to an end

    def add(self, column: Column) -> None:
        """An amount or a count is summed, a level is taken at a period's end, and anything else is averaged."""
        pricing, name = self.pricing, column.name
        over_time = {key: part for key, part in (self.like or {}).items() if key in ("balance", "until")}
        if pricing and column == pricing.discount and pricing.discount_kind in FULL_DISCOUNT:
            if "discount_pct" not in self.metrics:
                self._average("discount_pct", "discount %", column, FULL_DISCOUNT[pricing.discount_kind], {})
        elif not self.like and self._is_level(column):
            self._sum(column, {"balance": True})
        elif self._is_averaged(column):
            words = spoken(name)
            label = words if words.startswith(("avg", "average")) else f"average {words}"
            if not self._has_label(label):
                self._average(slug(f"avg {words}", self.metrics), label, column, self._whole(column), over_time)
        else:
            self._sum(column, {} if says(name, "flow") else over_time)

    def add_counts(self, fact: dict[str, Any], is_named: bool) -> Column | None:
        """The column that names the rows, as "Call ID" does, unless they have a name already."""
        survey, shared = self.survey, {"fact": self.fact, "unit": "count", "good": "neither"}
        ids = [] if is_named else [column for column in survey.labels if self._names_rows(column)]
        row_id = max(ids, key=lambda column: column.distinct, default=None)
        if row_id and not self._has_label(things := plural(plain(row_id.name).rpartition(" ")[0])):
            things = "sales records" if things == "sales" else things  # or "total sales" would be their number
            caveat = f"{things.capitalize()} are the distinct values of the column {cited(row_id.name)}."
            count = {"label": things, "distinct": row_id.sql, "caveat": caveat}
            if survey.value(f"count(DISTINCT {row_id.sql})") == survey.rows:
                fact["label"], count = things, {"label": things, "sum": "1"}
            self._put_after_money(slug(things, self.metrics), count | shared)
        if survey.customer and not is_named and not self._has_label("customers"):
            self.metrics["customers"] = {"label": "customers", "distinct": survey.customer.sql, **shared}
        rows = {"label": "rows", "sum": "1", "synonyms": ["lines", "records"]}
        self.metrics[slug("rows", self.metrics)] = rows | shared
        return row_id

    def _names_rows(self, column: Column) -> bool:
        survey = self.survey
        if not _ID.fullmatch(plain(column.name)) or is_row_counter(column.name) or not survey.is_own(column):
            return False
        is_unique = column.distinct > survey.rows / 2 and survey.value(f"count(DISTINCT {column.sql}) = count(*)")
        return column != survey.customer and (is_unique or column == survey.order)

    def _put_after_money(self, name: str, metric: dict[str, Any]) -> None:
        """The first metric is the one meant where a question names none."""
        later = [key for key, other in self.metrics.items() if other.get("unit") != "money" or "sum" not in other]
        self.metrics[name] = metric
        for key in later:
            self.metrics[key] = self.metrics.pop(key)

    def _is_level(self, column: Column) -> bool:
        """A stock or a count of followers, in a table that gives it again for the same things at each date."""
        survey = self.survey
        is_named = says(column.name, "level") or (survey.is_snapshots and not says(column.name, "rate"))
        if not is_named or says(column.name, "flow", "percent", "per_unit") or survey.order:
            return False
        things = survey.label("product") or survey.customer or next((c for c in survey.labels if is_code(c.name)), None)
        things = things or min(survey.labels, key=lambda label: label.distinct, default=None)
        return column in survey.summable and survey.is_regular(things.sql if things else "NULL")

    def _is_averaged(self, column: Column) -> bool:
        name = column.name
        is_summed = says(name, "owed") or (self.like and says(name, "level") and not says(name, "percent", "per_unit"))
        is_rate = says(name, "rate") or (says(name, "level") and not says(name, "flow"))
        return (is_rate and not is_summed) or _is_fraction(column) or column in self._never_summed

    @cached_property
    def _never_summed(self) -> set[Column | None]:
        survey = self.survey
        per_unit = {survey.number("unit_cost"), survey.number("cost") if "cost" in self.metrics else None}
        return per_unit | {*survey.numbers} - {*survey.summable}

    def _has_label(self, label: str) -> bool:
        return any(metric["label"].casefold() == label for metric in self.metrics.values())

    def _whole(self, column: Column) -> int | None:
        """What the column holds for 100%, if it is a percentage."""
        if column in self.survey.percentages:
            return 1
        if says(column.name, "percent") and column.high <= 100 and not says(column.name, "priced"):
            return 1 if _is_fraction(column) else 100
        return None

    def _sum(self, column: Column, over_time: dict[str, Any]) -> None:
        name, (words, *units) = column.name, _with_unit(column.name)
        label = f"{words} column" if words in vocabulary()["too_common"] or self._has_label(words) else words
        is_money = says(name, "amount") and not says(name, "count", "counted")
        unit = "money" if is_money else "count" if column.is_whole else "number"
        key = slug(label, {*self.metrics, *RATIOS, *(RESERVED if self.pricing else RESERVED[:1]), PERIOD})
        metric = sum_metric(label, summed(self.survey, column, self.survey.doubts.get(column, "")), unit)
        if over_time:
            metric["caveat"] = f"{label.capitalize()} is the column {cited(name)} as it stood at the period's end."
        synonyms = [other for other in dict.fromkeys((plain(name), spoken(name), *units)) if other != words]
        if units:
            metric["label"] = f"{label} ({units[0]})"
            synonyms.append(label)
        self.metrics[key] = metric | over_time | {"fact": self.fact, "good": "neither", "synonyms": synonyms}
        if not (self.pricing or over_time) and says(name, "measured", "amount"):
            self._average(slug(f"avg {words}", self.metrics), f"average {words}", column, None, {}, is_only=False)

    def _average(
        self, name: str, label: str, column: Column, whole: int | None, over_time: dict[str, Any], is_only: bool = True
    ) -> None:
        is_money = says(column.name, "amount") and not says(column.name, "percent", "counted")
        details = {
            "label": label,
            "fact": self.fact,
            "unit": "percent" if whole else "money" if is_money else "number",
            "good": "neither",
            "synonyms": [spoken(column.name), _with_unit(column.name)[0]] if is_only else [],
            "caveat": f"{label.capitalize()} is the plain average of the column {cited(column.name)} over rows."
            + " That column is never summed." * is_only,
        }
        weight = ORDER_SHARE if ORDER_SHARE in self.survey.types and column in self.survey.per_order else ""
        self.metrics |= average(name, f"{column.sql} / 100" if whole == 100 else column.sql, details, over_time, weight)


def _with_unit(header: str) -> list[str]:
    """
    >>> _with_unit("Consumption (kWh)"), _with_unit("Weight")
    (['consumption', 'kWh'], ['weight'])
    """
    found = re.fullmatch(r"(.*\w) ?[(\[]([^\W\d_]{1,6}\d?)[)\]]", header)
    return [spoken(found[1]), found[2]] if found else [spoken(header)]


def _is_fraction(column: Column) -> bool:
    return not column.is_whole and -1 <= column.low <= column.high <= 1
