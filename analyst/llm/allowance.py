"""How many tokens may be spent on the operator's key: by one browser session, and by the whole app in a day."""

import json
import threading
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from analyst.datasets.saving import write_whole
from analyst.errors import BadData
from analyst.settings import home, setting

SESSION_TOKENS = 40_000
DAILY_TOKENS = 180_000  # a little under the 200,000 of Groq's free plan
FORMAT_VERSION = 1
SMALLEST_REQUEST = 1_500


class DayCount:
    """Today's tokens (UTC), in a file that every process shares. Where the disk fails, memory keeps the count."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._counts: dict[str, int] = {}
        self._is_saved = True

    def add(self, tokens: int, limit: int | None = None) -> bool:
        """Count them, unless that would pass the limit."""
        with self._lock:
            try:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with FileLock(self._path.with_suffix(".lock"), timeout=2):
                    self._load()
                    fits = self._count(tokens, limit)
                    self._save()
                    return fits
            except OSError:
                self._is_saved = False
                return self._count(tokens, limit)

    @property
    def used(self) -> int:
        with self._lock:
            self._load()
            return self._counts.get(_today(), 0)

    def _count(self, tokens: int, limit: int | None) -> bool:
        total = max(0, self._counts.get(_today(), 0) + tokens)
        fits = limit is None or total <= limit
        if fits:
            self._counts = {_today(): total}
        return fits

    def _load(self) -> None:
        try:
            stored = json.loads(self._path.read_text("utf-8"))
            counts = {stored["day"]: int(stored["tokens"])}
        except (OSError, ValueError, KeyError, TypeError):
            return
        if self._is_saved:
            self._counts = counts

    def _save(self) -> None:
        content = {"version": FORMAT_VERSION, "day": _today(), "tokens": self._counts.get(_today(), 0)}
        try:
            write_whole(self._path, json.dumps(content).encode())
            self._is_saved = True
        except OSError:
            self._is_saved = False


_day_counts: dict[Path, DayCount] = {}


def day_count() -> DayCount:
    path = home() / "tokens_today.json"
    return _day_counts.setdefault(path, DayCount(path))


@dataclass
class Allowance:
    """One session's. A limit of None is no limit."""

    session_limit: int | None = None
    daily_limit: int | None = None
    used: int = 0
    _lock: threading.Lock = field(default_factory=threading.Lock, repr=False, compare=False)

    @classmethod
    def from_settings(cls, session: int | None = None, daily: int | None = None) -> "Allowance":
        return cls(_limit("ANALYST_SESSION_TOKENS", session), _limit("ANALYST_DAILY_TOKENS", daily))

    @classmethod
    def for_visitor(cls) -> "Allowance":
        """In the app there are limits even when the operator has set none."""
        return cls.from_settings(SESSION_TOKENS, DAILY_TOKENS)

    def refusal(self, tokens: int = SMALLEST_REQUEST) -> str:
        """Why that many more cannot be spent, or "" if they can."""
        if self.session_limit is not None and self.used + tokens > self.session_limit:
            return f"This session's allowance of {self.session_limit:,} tokens is spent."
        if self.daily_limit is not None and day_count().used + tokens > self.daily_limit:
            return self._day_is_spent
        return ""

    def reserve(self, tokens: int) -> str:
        """Take tokens before a request, so that visitors who ask together cannot overspend. Returns any refusal."""
        with self._lock:
            if refusal := self.refusal(tokens):
                return refusal
            if self.daily_limit is not None and not day_count().add(tokens, self.daily_limit):
                return self._day_is_spent
            self.used += tokens
            return ""

    def settle(self, reserved: int, spent: int) -> None:
        with self._lock:
            self.used += spent - reserved
            if self.daily_limit is not None:
                day_count().add(spent - reserved)

    @property
    def _day_is_spent(self) -> str:
        return f"Today's allowance of {self.daily_limit:,} tokens for the whole app is spent."


def _today() -> str:
    return datetime.now(UTC).date().isoformat()


def _limit(name: str, default: int | None) -> int | None:
    text = setting(name).replace(",", "").replace("_", "")
    if text and not text.isdecimal():
        raise BadData(f"{name} must be a whole number of tokens.")
    return int(text) if text else default
