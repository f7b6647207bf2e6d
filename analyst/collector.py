"""Python's garbage collector, tuned for the processes that are ours. The library leaves its caller's alone."""

import atexit
import gc

ALLOCATIONS_BETWEEN_COLLECTIONS = 10_000


def collect_less_often() -> None:
    """By default, collections walk every loaded module several times during start-up, and again on the way out."""
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
