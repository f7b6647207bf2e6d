"""The conversations of a server's callers."""

import logging
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from analyst.conversation import Analyst
from analyst.datasets.registry import following
from analyst.errors import AnalystError

MAX_CONVERSATIONS = 200


class UnknownConversation(KeyError):
    pass


class Unavailable(AnalystError):
    """The data set has been deleted or damaged since the server started."""


def following_changes(first: Analyst, data: Sequence[str] | None) -> Callable[[], Analyst]:
    """Makes conversations like `first`, about the data set as it stands at that moment."""
    current = following(first.dataset, data)

    def new_analyst() -> Analyst:
        analyst = first.anew()
        try:
            analyst.dataset = analyst.toolbox.dataset = current()
        except AnalystError as error:
            logging.getLogger(__name__).error("%s", error)  # it may name the server's files, so callers are not told
            message = f"The data set {first.dataset.model.title} has been deleted, or can no longer be read."
            raise Unavailable(message, "The server's log has the cause.") from None
        return analyst

    return new_analyst


class Conversations:
    """Ids cannot be guessed, so one caller never sees another's. The least recently used are forgotten."""

    def __init__(self, new_analyst: Callable[[], Analyst]) -> None:
        self._new_analyst = new_analyst
        self._open: OrderedDict[str, tuple[Analyst, threading.Lock]] = OrderedDict()
        self._lock = threading.Lock()

    def start(self, analyst: Analyst) -> str:
        conversation = secrets.token_urlsafe(16)
        with self._lock:
            self._open[conversation] = (analyst, threading.Lock())
            if len(self._open) > MAX_CONVERSATIONS:
                self._open.popitem(last=False)
        return conversation

    @contextmanager
    def turn_in(self, conversation: str | None) -> Iterator[tuple[str, Analyst]]:
        """Hold one conversation, or a new one, for one turn. It moves to the data set as that now stands."""
        fresh = self._new_analyst()
        conversation = self.start(fresh) if conversation is None else conversation
        with self._lock:
            if conversation not in self._open:
                raise UnknownConversation(conversation)
            self._open.move_to_end(conversation)
            analyst, in_use = self._open[conversation]
        with in_use:
            analyst.dataset = analyst.toolbox.dataset = fresh.dataset
            yield conversation, analyst
