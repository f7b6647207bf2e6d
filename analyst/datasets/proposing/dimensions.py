"""Propose what a table can be split by, and how those splits nest."""

import re
from collections.abc import Collection

from analyst.datasets.files.headers import is_part_of_date, is_row_counter, plain, rank, says, slug, spoken, vocabulary
from analyst.datasets.files.sql import as_text
from analyst.datasets.files.wording import cited
from analyst.datasets.proposing.drafts import Drafts
from analyst.datasets.proposing.survey import Column, Survey
from analyst.semantic.model import PERIOD
from analyst.semantic.periods import GRAINS
from analyst.semantic.query import WEEKDAY

ROLES = ("product", "customer", "salesperson", "channel", "category", "region", "country")
MAX_MEMBERS = 20_000  # past this, a column with no role is free text
OVERVIEW_MEMBERS = 60
MOST_NAMESAKES = 2  # places to a name, on average
NESTING = 0.9  # the share of members that must have one parent, since two states may each have a Springfield

_AFFIXES = re.compile(
    r" (id|code|name|title|no|number|key|method)$"
    r"|^(product|customer|order|ship(ping)?|billing|deal|opportunity|ticket|case|call|subscription) (?=\w{4})"
)


def propose_dimensions(
    survey: Survey, taken: Collection[str], named: dict[str, Column], unwanted: Collection[Column]
) -> tuple[Drafts, dict[str, Column]]:
    """`named` are those that the table's kind gives a name, and `taken` the names of the metrics."""
    columns = {name: c for name, c in _with_roles(survey).items() if c not in named.values()} | named
    columns = {name: column for name, column in columns.items() if name not in taken}
    roles = set(columns)
    if "customer" in columns and survey.customer and survey.customer not in columns.values():
        columns["customer_id"] = survey.customer
    for column in survey.labels:
        if column not in (*columns.values(), *unwanted) and _is_worth_splitting_by(survey, column):
            columns[slug(column.name, {*taken, *columns, *ROLES, *GRAINS, PERIOD, WEEKDAY, "customer_id"})] = column
    drafts = {name: _dimension(name, column, name in roles) for name, column in columns.items()}
    if "country" in columns:
        drafts["country"]["member_synonyms"] = _other_country_names(survey, columns["country"])
    _add_parents(survey, drafts, columns)
    _add_short_names(drafts)
    for name in columns:
        _tell_apart(survey, name, drafts, columns, taken)
    if "customer_id" in drafts and says(columns["customer_id"].name, "private"):
        drafts["customer_id"]["hidden"] = True
    return drafts, columns


def _tell_apart(survey: Survey, name: str, drafts: Drafts, columns: dict[str, Column], taken: Collection[str]) -> None:
    """Give a key to a dimension of people, firms or places in which one name stands for several."""
    column, label = columns[name], drafts[name]["label"]
    if key := _own_id(survey, name, column):
        if survey.decides(column, key) or (name != "customer" and not survey.decides(key, column)):
            return
        known = next((other for other in columns if columns[other] == key), None)
        drafts[name]["key"] = known = known or slug(key.name, {*taken, *drafts})
        drafts.setdefault(known, _dimension(known, key, False) | {"hidden": True})
    elif wider := _wider_place(survey, column):
        drafts[name]["key"] = known = slug(f"{label} and {spoken(wider.name)}", {*taken, *drafts})
        whole = f"{column.sql} || coalesce(', ' || {as_text(wider.name, wider.kind)}, '')"
        drafts[known] = {"label": known.replace("_", " "), "column": whole, "synonyms": [], "hidden": True}


def _own_id(survey: Survey, name: str, column: Column) -> Column | None:
    """A product's name may stand over several codes, for its sizes, and is still one product."""
    if name == "customer":
        return survey.customer if survey.customer != column else None
    thing = re.sub(r"( full)? name$", "", plain(column.name))
    if not says(thing, "party") or says(thing, "code"):
        return None
    patterns = [rf"{re.escape(thing)} (id|no|number|code|key)"]
    return next((other for other in survey.labels if rank(other.name, patterns) is not None), None)


def _wider_place(survey: Survey, column: Column) -> Column | None:
    """Not one in which most of the names repeat many times: that is some other state or country than their own."""
    for narrow, wide in vocabulary()["places"]:
        if found := re.fullmatch(rf"(.* )?({narrow})( name)?", plain(column.name)):
            patterns = [rf"{re.escape(found[1] or '')}({wide})( name| code)?"]
            for other in (other for other in survey.labels if rank(other.name, patterns) is not None):
                pairs = f"count(DISTINCT ({column.sql}, {other.sql})) / count(DISTINCT {column.sql})"
                if not survey.decides(column, other) and survey.value(pairs) <= MOST_NAMESAKES:
                    return other
    return None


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
        (is_part_of_date(column.name) and not says(column.name, "time_of_day"))
        or is_row_id
        or is_row_counter(column.name)
        or says(column.name, "private")
        or column.distinct > MAX_MEMBERS
    )


def _dimension(name: str, column: Column, has_role: bool) -> dict[str, object]:
    words, role = spoken(column.name), name.replace("_", " ")
    is_plain_role = name in ("product", "customer") or (
        name in ROLES and not re.search(r"line|type|group|family|territory|owner|agent|employee", words)
    )
    label = role if is_plain_role or (has_role and column.name.startswith("Column ")) else words
    return {
        "label": label,
        "plural": plural(label),
        "column": as_text(column.name, column.kind),
        "synonyms": [words, column.name, *([role] if has_role else []), *vocabulary()["synonyms"].get(name, ())],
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


def plural(label: str) -> str:
    """
    >>> [plural(label) for label in ("city", "status", "salesperson", "day", "sales")]
    ['cities', 'statuses', 'salespeople', 'days', 'sales']
    """
    for ending, changed in (
        (r"person$", "people"),
        (r"(?<=[^aeiou])y$", "ies"),
        (r"(ss|us|x|ch|sh)$", r"\1es"),
        (r"(s|ed|staff)$", r"\1"),
    ):
        if re.search(ending, label):
            return re.sub(ending, changed, label)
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
