"""`Models`: one visitor's way to the models, with fallback from each to the next."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from analyst.llm import transport
from analyst.llm.allowance import Allowance
from analyst.llm.failures import Failure
from analyst.llm.messages import Message, Reply, count_tokens
from analyst.llm.pacing import pacer_of
from analyst.llm.routes import KEY_NAMES, Route, find_routes
from analyst.llm.waiting import Clock, NoModel
from analyst.tools.toolbox import Turn

T = TypeVar("T")

TRIES = 3
USUAL_REPLY_TOKENS = 150
ROOMY_REPLY_TOKENS = 3_000  # for a second try, after a reply that was cut short
PATIENCE_SECONDS = 8  # a longer wait for one model's rate limit is worse than asking the next
SECONDS_TO_ANSWER = 20  # the last model is waited for until only this is left
LONGEST_ECHO = 600
NO_KEY = f"No model has a key: set {' or '.join(KEY_NAMES)}."


@dataclass(frozen=True)
class Request:
    messages: Sequence[Message]
    tools: Sequence[Message] = ()
    room: int = transport.MAX_REPLY_TOKENS

    @property
    def tokens(self) -> int:
        return count_tokens(self.messages, self.tools)

    def after(self, failure: Failure) -> "Request | None":
        """What to send next, or None if another try would fare no better."""
        if failure.kind == "malformed":
            echo = [Reply(failure.generation[:LONGEST_ECHO]).message] if failure.generation else []
            complaint = f"That was not a valid tool call. {failure.detail} Call a listed tool, with valid JSON."
            return replace(self, messages=[*self.messages, *echo, {"role": "user", "content": complaint}])
        if failure.kind == "cut" and self.room < ROOMY_REPLY_TOKENS:
            return replace(self, room=ROOMY_REPLY_TOKENS)
        return self if failure.kind == "busy" else None


@dataclass
class Models:
    keys: Mapping[str, str] = field(default_factory=dict, repr=False)  # the visitor's own, such as GROQ_API_KEY
    allowance: Allowance = field(default_factory=Allowance.from_settings)  # on the operator's keys
    names: Sequence[str] = ()  # LiteLLM model names in fallback order; by default ANALYST_MODELS

    @property
    def routes(self) -> list[Route]:
        return find_routes(self.names, self.keys)

    @property
    def available(self) -> list[str]:
        return [route.model for route in self.routes]

    @property
    def spent(self) -> str:
        """Why the allowance leaves no model to ask, or ""."""
        routes = self.routes
        return self.allowance.refusal() if routes and all(route.is_operators for route in routes) else ""

    def complete(self, messages: Sequence[Message], turn: Turn | None = None) -> Reply:
        return self.chat(messages, (), Clock(turn or Turn()))

    def chat(self, messages: Sequence[Message], tools: Sequence[Message], clock: Clock) -> Reply:
        """The first model's reply that can be had. Raises NoModel or Cancelled."""
        return self._first_to_answer(self.send, Request(messages, tools), clock)[1][0]

    def send(self, route: Route, request: Request) -> tuple[Reply, Mapping[str, str]]:
        """One try on one model, charged to the allowance: the reply and its headers."""
        reply, headers = self._charged(route, request, transport.send, request.messages, request.tools, request.room)
        self._settle(route, request, reply.tokens)
        pacer_of(route.account).learn(headers)
        return reply, headers

    def stream(self, messages: Sequence[Message], turn: Turn | None = None) -> Iterator[str]:
        """A reply in pieces. It is the model's own prose, so this is not for anything about the data."""

        def begin(route: Route, request: Request) -> tuple[str, Iterator[str]]:
            pieces = transport.send_streaming(route, request.messages)
            return self._charged(route, request, lambda _: next(pieces, "")), pieces

        clock, request, text = Clock(turn or Turn()), Request(messages), ""
        route, (piece, pieces) = self._first_to_answer(begin, request, clock)
        try:
            while piece:
                text += piece
                yield piece
                clock.tick(f"{route.model} is writing")
                piece = next(pieces, "")
        except Failure as failure:
            _log(failure, route)
            raise NoModel(f"{route.model} {failure}.") from None
        finally:
            self._settle(route, request, count_tokens([*messages, Reply(text).message]))

    def _first_to_answer(self, ask: Callable[[Route, Request], T], request: Request, clock: Clock) -> tuple[Route, T]:
        routes = sorted(self.routes, key=lambda route: pacer_of(route.account).is_resting)
        if not routes:
            raise NoModel(NO_KEY)
        reasons = []
        for position, route in enumerate(routes, 1):
            if route.is_operators and (refusal := self.allowance.refusal(request.tokens + USUAL_REPLY_TOKENS)):
                reasons.append(refusal)
                continue
            others = [other for other in routes[position:] if not pacer_of(other.account).is_resting]
            patience = PATIENCE_SECONDS if others else clock.left - SECONDS_TO_ANSWER
            try:
                return route, _persist(route, ask, request, clock, patience)
            except Failure as failure:
                reasons.append(f"{route.model} {failure}.")
            except Unaffordable as refused:
                reasons.append(refused.message)
        raise NoModel(" ".join(dict.fromkeys(reasons)))

    def _charged(self, route: Route, request: Request, send: Callable[..., T], *arguments: object) -> T:
        """Take a try's tokens first. A failure is settled here, and a success by whoever knows its length."""
        usual = request.tokens + USUAL_REPLY_TOKENS
        if route.is_operators and (refusal := self.allowance.reserve(usual)):
            raise Unaffordable(refusal)
        try:
            return send(route, *arguments)
        except Failure as failure:
            self._settle(route, request, failure.tokens or (usual if failure.was_generated else 0))
            raise

    def _settle(self, route: Route, request: Request, spent: int) -> None:
        if route.is_operators:
            self.allowance.settle(request.tokens + USUAL_REPLY_TOKENS, spent)


class Unaffordable(NoModel):
    """The allowance has no room for this try."""


def _persist(route: Route, ask: Callable[[Route, Request], T], request: Request, clock: Clock, patience: float) -> T:
    """Ask one model, and again after a short rate limit, a malformed tool call or a reply that was cut short."""
    pacer, failure = pacer_of(route.account), Failure("busy")
    for _ in range(TRIES):
        while wait := pacer.take(request.tokens + request.room):
            if wait > patience:
                raise Failure("busy")
            clock.sleep(wait, f"Waiting for the rate limit of {route.model}")
            patience -= wait
        try:
            answer = clock.wait_for(partial(ask, route, request), f"Asking {route.model}")
        except Failure as error:
            failure = error
        else:
            pacer.rest(0)
            return answer
        _log(failure, route)
        pacer.learn(failure.headers)
        if failure.kind == "busy":
            pacer.close(min(failure.retry_after or 2, 60))
        if (again := request.after(failure)) is None:
            pacer.rest(failure.rest_seconds)
            break
        request = again
    raise failure


def _log(failure: Failure, route: Route) -> None:
    level = logging.INFO if failure.kind == "busy" else logging.WARNING
    logging.getLogger(__name__).log(level, "%s %s. %s", route.model, failure, failure.detail)
