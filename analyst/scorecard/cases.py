"""Scorecard cases: a question, and SQL that gives its answer without the compiler under test."""

from functools import lru_cache
from typing import Annotated, Literal, Self

import sqlglot
import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from analyst.datasets.dataset import Dataset
from analyst.datasets.free_sql import run_free_sql
from analyst.engines.base import Row
from analyst.engines.limits import MAX_ROWS
from analyst.errors import BadCall, BadData, Status, describe_invalid
from analyst.semantic.query import Names, PeriodText, as_list
from analyst.semantic.yaml_text import read_yaml
from analyst.settings import app_root

FORMAT_VERSION = 1
MAX_CASES = 500
MAX_CHARACTERS = 500_000


class Case(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    ask: Names = Field(min_length=1)  # one conversation; its last answer is marked
    kind: str = "other"
    status: Status = "answered"
    sql: str = ""  # in DuckDB's dialect, whatever the engine
    # all: one table has these rows and no others. top: it starts with them. values: each row's cells are together.
    match: Literal["all", "top", "values"] = "all"
    periods: Annotated[tuple[PeriodText, ...], BeforeValidator(as_list)] = ()  # that the answer must name
    says: Annotated[tuple[Names, ...], BeforeValidator(as_list)] = ()  # an inner list is a choice of wordings

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        if self.status == "answered" and not (self.sql or self.says):
            raise ValueError("give sql or says, or any answer would be right")
        return self

    @property
    def question(self) -> str:
        return " → ".join(self.ask)


class CaseFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: Literal[1] = 1
    cases: list[Case] = Field(min_length=1, max_length=MAX_CASES)


def read_cases(text: str | bytes) -> list[Case]:
    if len(text) > MAX_CHARACTERS:
        raise BadData(f"A file of cases may have at most {MAX_CHARACTERS:,} characters.")
    try:
        return CaseFile.model_validate(read_yaml(text)).cases
    except ValidationError as error:
        raise BadData(f"The cases are not valid: {describe_invalid(error)}.") from None
    except ValueError as error:
        raise BadData(f"The cases are not valid YAML: {error}") from None


def write_cases(cases: list[Case]) -> str:
    listed = [case.model_dump(mode="json", exclude_defaults=True) for case in cases]
    return yaml.safe_dump({"version": FORMAT_VERSION, "cases": listed}, sort_keys=False, allow_unicode=True)


def bundled_cases(name: str) -> list[Case]:
    """The cases that come with a bundled data set; none for any other name."""
    paths = (app_root() / "data").glob("*/scorecard.yaml")
    return next((read_cases(path.read_bytes()) for path in paths if path.parent.name == name), [])


@lru_cache(maxsize=8)
def _bundled_sql(name: str) -> frozenset[str]:
    return frozenset(case.sql for case in bundled_cases(name))


def expected_rows(case: Case, dataset: Dataset) -> list[Row]:
    """Worked out now. A visitor may have written the case, so its SQL is guarded unless it is, word for word, ours."""
    if not case.sql:
        return []
    sql = case.sql
    if dataset.engine.dialect != "duckdb":
        try:
            sql = ";".join(sqlglot.transpile(sql, read="duckdb", write=dataset.engine.dialect))
        except (sqlglot.errors.SqlglotError, RecursionError):
            raise BadCall("Its SQL cannot be read.") from None
    is_ours = case.sql in _bundled_sql(dataset.model.name)
    result = dataset.engine.run(sql, MAX_ROWS) if is_ours else run_free_sql(sql, dataset).result
    if result.truncated or not any(cell is not None for row in result.rows for cell in row):
        raise BadCall("Its SQL gives too many rows." if result.truncated else "Its SQL gives nothing to check.")
    return result.rows
