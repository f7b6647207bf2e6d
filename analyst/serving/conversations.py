"""The conversations of an HTTP server's callers."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from analyst.conversation import Analyst

MAX_CONVERSATIONS = 200


class UnknownConversation(KeyError):
    pass


class Conversations:
    """Ids cannot be guessed, so one caller never sees another's. The least recently used are forgotten."""

    def __init__(self, new_analyst: Callable[[], Analyst]) -> None:
        self._new_analyst = new_analyst
        self._open: OrderedDict[str, tuple[Analyst, threading.Lock]] = OrderedDict()
        self._lock = threading.Lock()

    @contextmanager
    def turn_in(self, conversation: str | None) -> Iterator[tuple[str, Analyst]]:
        """Hold one conversation, or a new one, for one turn."""
        with self._lock:
            if conversation is None:
                conversation = secrets.token_urlsafe(16)
                self._open[conversation] = (self._new_analyst(), threading.Lock())
            elif conversation not in self._open:
                raise UnknownConversation(conversation)
            self._open.move_to_end(conversation)
            analyst, in_use = self._open[conversation]
            if len(self._open) > MAX_CONVERSATIONS:
                self._open.popitem(last=False)
        with in_use:
            yield conversation, analyst
