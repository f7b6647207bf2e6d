"""The limits on every engine and on the sandbox, and the words for passing one."""

from analyst.errors import AnalystError

TIME_LIMIT_SECONDS = 30  # for SQL that our compiler wrote
UNTRUSTED_SECONDS = 10  # for SQL or code that a person or a model wrote
MAX_ROWS = 5000
MAX_REPLY_BYTES = 8_000_000


class OverLimit(AnalystError):
    """Work was stopped for its time, its memory or the size of its result."""


def out_of_time(seconds: float) -> OverLimit:
    return OverLimit(f"It was stopped at the time limit of {seconds:g} seconds.", "Filter or aggregate sooner.")


def out_of_memory() -> OverLimit:
    return OverLimit(
        "It was stopped at the memory limit.", "Try a shorter period or fewer groups, and check any join's keys."
    )


def too_large() -> OverLimit:
    return OverLimit(f"Its result is over {MAX_REPLY_BYTES // 10**6} MB.", "Return fewer rows, or shorter values.")
