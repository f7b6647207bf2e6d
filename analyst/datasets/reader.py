"""The way from an answer to its data. Whatever runs here is logged, so an answer can show every query."""

import operator
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from sqlglot import exp

from analyst.datasets.dataset import Dataset
from analyst.engines.base import Result
from analyst.errors import AnalystError
from analyst.semantic.query import Query


class HasRows(Protocol):
    @property
    def rows(self) -> Sequence[Any]: ...


T = TypeVar("T")
R = TypeVar("R", bound=HasRows)


@dataclass(frozen=True)
class Ran:
    """SQL or code that ran, or was tried."""

    text: str
    rows: int = 0
    seconds: float = 0.0
    error: str = ""
    language: str = "sql"


class Reader:
    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.model = dataset.model
        self.log: list[Ran] = []

    def query(self, query: Query, max_rows: int | None = None) -> Result:
        """Run a bound Query. Periods come back as their first days, and blank members as None."""
        return self.select(self.dataset.compile(query), max_rows)

    def select(self, select: exp.Query, max_rows: int | None = None) -> Result:
        text = self.dataset.to_sql(select)
        return self.logged(text, lambda: self.dataset.engine.run(text, max_rows))

    def alongside(self, jobs: Sequence[Callable[["Reader"], T]]) -> list[T]:
        """Do two jobs at a time, so that one works while the other waits for the engine. The log keeps their order."""
        readers = [Reader(self.dataset) for _ in jobs]
        try:
            with ThreadPoolExecutor(2) as pool:
                return list(pool.map(operator.call, jobs, readers))
        finally:
            self.log += [ran for reader in readers for ran in reader.log]

    def logged(self, text: str, run: Callable[[], R], language: str = "sql") -> R:
        started = time.perf_counter()
        try:
            result = run()
        except AnalystError as error:
            self.log.append(Ran(text, 0, time.perf_counter() - started, error.message, language))
            raise
        self.log.append(Ran(text, len(result.rows), time.perf_counter() - started, "", language))
        return result
