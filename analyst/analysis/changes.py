"""The size of a change."""

import math


def is_level(before: float, after: float) -> bool:
    """Equal but for the noise of adding floats."""
    return math.isclose(before, after, rel_tol=1e-9, abs_tol=1e-6)


def percent_change(before: float | None, after: float | None) -> float | None:
    """Over the size of the base, so that a smaller loss is a rise.

    >>> percent_change(-200, -100)
    50.0
    """
    return 100 * (after - before) / abs(before) if before and after is not None else None
