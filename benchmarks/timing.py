"""Take times and print them in one way."""

import math
import os
import time
from collections.abc import Callable, Sequence
from statistics import median
from typing import TypeVar

from analyst.llm import KEY_NAMES

T = TypeVar("T")


def timed(work: Callable[..., T], *arguments: object) -> tuple[float, T]:
    started = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - started, result


def processor_time(work: Callable[..., T], *arguments: object) -> tuple[float, T]:
    """Of all this process's threads. Other work on the machine changes it far less than it does the clock's."""
    started = time.process_time()
    result = work(*arguments)
    return time.process_time() - started, result


def percentile(seconds: Sequence[float], percent: int) -> float:
    """The nearest rank, so always a time that was really taken."""
    return sorted(seconds)[math.ceil(len(seconds) * percent / 100) - 1]


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{int(seconds < 0.01)}f} ms"


def report(what: str, seconds: Sequence[float]) -> None:
    figures = {"median": median(seconds), "95%": percentile(seconds, 95), "slowest": max(seconds)}
    listed = "".join(f"  {name} {duration(figure):>8}" for name, figure in figures.items())
    print(f"{what:<42}{len(seconds):>5} runs{listed}", flush=True)


def environment(settings: dict[str, str]) -> dict[str, str]:
    """For a child process. It has no key, so a benchmark can never spend tokens."""
    return {**os.environ, **dict.fromkeys((*KEY_NAMES, "ANALYST_MODELS"), ""), **settings}
