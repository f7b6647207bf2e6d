"""Keep within a provider's tokens a minute. The limit is learnt from its headers, so a paid plan is never slowed."""

import re
import threading
import time
from collections.abc import Mapping
from functools import lru_cache

SECONDS_IN = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}


class Pacer:
    """A token bucket that follows what the provider last said about its own."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._limit = 0.0  # unknown until the provider says
        self._level = 0.0
        self._refill = 0.0  # tokens a second
        self._as_of = 0.0
        self._closed_until = 0.0
        self._resting_until = 0.0

    def take(self, tokens: int) -> float:
        """Take the tokens and return 0, or take none and return the seconds until they will be there."""
        with self._lock:
            now = time.monotonic()
            if now < self._closed_until:
                return self._closed_until - now
            if not self._limit:
                return 0.0
            self._level, self._as_of = min(self._limit, self._level + (now - self._as_of) * self._refill), now
            if (lacking := min(tokens, self._limit) - self._level) > 0:
                return lacking / self._refill
            self._level -= tokens
            return 0.0

    def learn(self, headers: Mapping[str, str]) -> None:
        limit, left = (str(headers.get(f"x-ratelimit-{name}-tokens", "")) for name in ("limit", "remaining"))
        if not (limit.isdecimal() and left.isdecimal()):
            return
        until_full = duration(str(headers.get("x-ratelimit-reset-tokens", "")))
        with self._lock:
            self._limit, self._level, self._as_of = float(limit), float(left), time.monotonic()
            spent = self._limit - self._level
            self._refill = spent / until_full if spent > 0 and until_full else self._limit / 60

    def close(self, seconds: float) -> None:
        """Send nothing for a while."""
        self._closed_until = time.monotonic() + seconds

    def rest(self, seconds: float) -> None:
        """Put this model behind the others for a while. It is still tried when they all fail."""
        self._resting_until = time.monotonic() + seconds

    @property
    def is_resting(self) -> bool:
        return time.monotonic() < self._resting_until


_making = threading.Lock()


def pacer_of(account: str) -> Pacer:
    with _making:
        return _pacer_of(account)


@lru_cache(maxsize=1024)
def _pacer_of(account: str) -> Pacer:
    return Pacer()


def duration(text: str) -> float:
    """Seconds, from the way providers write a wait.

    >>> duration("2m59.5s"), duration("250ms"), duration("7"), duration("soon")
    (179.5, 0.25, 7.0, 0.0)
    """
    parts = re.findall(r"(\d+(?:\.\d+)?)(ms|s|m|h|$)", text)
    return float(sum(float(number) * SECONDS_IN.get(unit, 1) for number, unit in parts))
