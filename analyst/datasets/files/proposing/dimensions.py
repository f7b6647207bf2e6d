"""Propose what a table can be split by, and how those splits nest."""

import re

from analyst.datasets.files.headers import is_row_counter, plain, rank, says, slug, spoken, vocabulary
from analyst.datasets.files.proposing.metrics import FACT, Drafts
from analyst.datasets.files.proposing.survey import Column, Survey
from analyst.datasets.files.sql import as_text
from analyst.datasets.files.wording import cited
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import GRAINS
from analyst.semantic.query import WEEKDAY

ROLES = ("product", "customer", "salesperson", "channel", "category", "region", "country")
MAX_MEMBERS = 20_000  # past this, a column with no role is free text
OVERVIEW_MEMBERS = 60
NESTING = 0.9  # the share of members that must have one parent, since two states may each have a Springfield

_AFFIXES = re.compile(r" (id|code|name|no|number|key|method)$|^(product|customer|order|ship(ping)?|billing) (?=\w{4})")


def propose_dimensions(survey: Survey, metrics: Drafts) -> tuple[Drafts, dict[str, Column]]:
    columns = _with_roles(survey)
    key = survey.label("customer_id")
    for column in survey.labels:
        if column not in (*columns.values(), key) and _is_worth_splitting_by(survey, column):
            taken = {*metrics, *columns, *ROLES, *GRAINS, PERIOD, WEEKDAY, "customer_id"}
            columns[slug(column.name, taken)] = column
    drafts = {name: _dimension(name, column) for name, column in columns.items()}
    if key and columns["customer"] != key:
        drafts["customer_id"] = _dimension("customer_id", key)
        if not survey.decides(columns["customer"], key):
            drafts["customer_id"]["hidden"], drafts["customer"]["key"] = True, "customer_id"
    if "country" in columns:
        drafts["country"]["member_synonyms"] = _other_country_names(survey, columns["country"])
    _add_parents(survey, drafts, columns)
    _add_short_names(drafts)
    return drafts, columns


def _with_roles(survey: Survey) -> dict[str, Column]:
    found = {role: survey.label(role) for role in ROLES}
    found["customer"] = found["customer"] or survey.label("customer_id")
    described = next((column for column in survey.labels if plain(column.name) == "description"), None)
    code = found["product"]
    # Beside a stock code, a description is the product's name. Alone, it may be anything.
    if described and code and says(code.name, "code") and survey.decides(described, code, NESTING):
        found["product"] = described
    return {role: column for role, column in found.items() if column}


def _is_worth_splitting_by(survey: Survey, column: Column) -> bool:
    if column == survey.order or re.fullmatch(r"\d\d?:\d\d.*", str(column.low)):
        return False
    is_row_id = survey.rows > 50 and column.distinct > 0.8 * column.filled > 0.4 * survey.rows
    return not (
        _is_part_of_date(column)
        or is_row_id
        or is_row_counter(column.name)
        or says(column.name, "private")
        or column.distinct > MAX_MEMBERS
    )


def _is_part_of_date(column: Column) -> bool:
    """Such as "Month Name", for which a question uses the date itself."""
    words = plain(column.name).split()
    is_calendar = all(says(word, "calendar") or word in ("id", "name", "number", "no", "of", "order") for word in words)
    return is_calendar and says(column.name, "calendar") and not says(column.name, "time_of_day")


def _dimension(name: str, column: Column) -> dict[str, object]:
    words = spoken(column.name)
    is_plain_role = name in ("product", "customer") or (
        name in ROLES and not re.search(r"line|type|group|family|territory", words)
    )
    label = name if is_plain_role else words
    return {
        "label": label,
        "plural": _plural(label),
        "column": as_text(column.name, column.kind),
        "facts": [FACT],
        "synonyms": [words, column.name, *([name] if name in ROLES else []), *vocabulary()["synonyms"].get(name, ())],
        "description": f"The column {cited(column.name)}.",
    }


def _other_country_names(survey: Survey, column: Column) -> dict[str, list[str]]:
    members = survey.value(f"list(DISTINCT {column.sql})")
    return {
        name: [other for other in names if other not in members]
        for names in vocabulary()["countries"]
        for name in names
        if name in members
    }


def _plural(label: str) -> str:
    """
    >>> [_plural(label) for label in ("city", "status", "salesperson", "day", "sales")]
    ['cities', 'statuses', 'salespeople', 'days', 'sales']
    """
    for ending, plural in (
        (r"person$", "people"),
        (r"(?<=[^aeiou])y$", "ies"),
        (r"(ss|us|x|ch|sh)$", r"\1es"),
        (r"(s|ed)$", r"\1"),
    ):
        if re.search(ending, label):
            return re.sub(ending, plural, label)
    return f"{label}s"


def _matching(pattern: str, columns: dict[str, Column]) -> str | None:
    return next((name for name in columns if rank(name, [pattern]) is not None), None)


def _add_parents(survey: Survey, drafts: Drafts, columns: dict[str, Column]) -> None:
    for levels in vocabulary()["hierarchies"]:
        present = list(dict.fromkeys(name for pattern in levels if (name := _matching(pattern, columns))))
        present.sort(key=lambda name: columns[name].distinct)
        for place, name in enumerate(present):
            broader = (
                other for other in reversed(present[:place]) if 1 < columns[other].distinct < columns[name].distinct
            )
            drafts[name]["parent"] = next(
                (other for other in broader if survey.decides(columns[name], columns[other], NESTING)), None
            )


def _add_short_names(drafts: Drafts) -> None:
    """People say "store" for a column headed Store ID, where nothing else is called that."""
    for draft in drafts.values():
        short = _AFFIXES.sub("", draft["label"])
        if short not in ("name", "code", "type", "line", "group", "number"):
            draft["synonyms"].append(short)


def overview_of(columns: dict[str, Column], drafts: Drafts) -> list[str]:
    """Up to three splits that are small enough to read, and that do not repeat one another."""
    small = {
        name: column
        for name, column in columns.items()
        if column.low != column.high and column.distinct <= OVERVIEW_MEMBERS
    }
    preferred = [name for pattern in vocabulary()["overview"] if (name := _matching(pattern, small))]
    chosen = list(dict.fromkeys([*preferred, *sorted(small, key=lambda name: says(name, "code"))]))
    return [name for name in chosen if drafts[name].get("parent") not in chosen[:3]][:3] or list(columns)[:1]
