"""`Models`: one visitor's way to the models, with fallback from each to the next."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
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
PATIENCE_SECONDS = 8  # a longer wait for one model's rate limit is worse than asking the next
SECONDS_TO_ANSWER = 20  # the last model is waited for until only this is left
NUDGE = {"role": "user", "content": "Your last reply was not a valid tool call. Use a listed tool, with valid JSON."}


@dataclass
class Models:
    keys: Mapping[str, str] = field(default_factory=dict, repr=False)  # the visitor's own, such as GROQ_API_KEY
    allowance: Allowance = field(default_factory=Allowance.from_settings)  # on the operator's keys
    names: Sequence[str] = ()  # LiteLLM model names in fallback order; by default ANALYST_MODELS

    @property
    def available(self) -> list[str]:
        return [route.model for route in self._routes]

    @property
    def spent(self) -> str:
        """Why the allowance leaves no model to ask, or ""."""
        routes = self._routes
        return self.allowance.refusal() if routes and all(route.is_operators for route in routes) else ""

    def complete(self, messages: Sequence[Message], turn: Turn | None = None) -> Reply:
        return self.chat(messages, (), Clock(turn or Turn()))

    def chat(self, messages: Sequence[Message], tools: Sequence[Message], clock: Clock) -> Reply:
        """The first model's reply that can be had. Raises NoModel or Cancelled."""

        def ask(route: Route, is_repair: bool) -> Reply:
            reply, headers = transport.send(route, [*messages, NUDGE] if is_repair else messages, tools)
            pacer_of(route.account).learn(headers)
            return reply

        tokens = count_tokens(messages, tools) + USUAL_REPLY_TOKENS
        route, reply = self._first_to_answer(ask, tokens, clock)
        self._settle(route, tokens, reply.tokens)
        return reply

    def stream(self, messages: Sequence[Message], turn: Turn | None = None) -> Iterator[str]:
        """A reply in pieces. Nothing checks them, so this is not for text with figures from the data."""

        def begin(route: Route, _: bool) -> tuple[str, Iterator[str]]:
            pieces = transport.send_streaming(route, messages)
            return next(pieces, ""), pieces

        clock, text = Clock(turn or Turn()), ""
        tokens = count_tokens(messages) + USUAL_REPLY_TOKENS
        route, (piece, pieces) = self._first_to_answer(begin, tokens, clock)
        try:
            while piece:
                text += piece
                yield piece
                clock.tick(f"{route.model} is writing")
                piece = next(pieces, "")
        except Failure as failure:
            raise NoModel(f"{route.model} {failure} in the middle of its reply.") from None
        finally:
            self._settle(route, tokens, count_tokens([*messages, Reply(text).message]))

    @property
    def _routes(self) -> list[Route]:
        return find_routes(self.names, self.keys)

    def _first_to_answer(self, ask: Callable[[Route, bool], T], tokens: int, clock: Clock) -> tuple[Route, T]:
        routes = sorted(self._routes, key=lambda route: pacer_of(route.account).is_resting)
        if not routes:
            raise NoModel(f"No model has a key: set {' or '.join(KEY_NAMES)}.")
        reasons = []
        for position, route in enumerate(routes, 1):
            if route.is_operators and (refusal := self.allowance.reserve(tokens)):
                reasons.append(refusal)
                continue
            others = [other for other in routes[position:] if not pacer_of(other.account).is_resting]
            patience = PATIENCE_SECONDS if others else clock.left - SECONDS_TO_ANSWER
            try:
                return route, _persist(route, ask, tokens, clock, patience)
            except Failure as failure:
                self._settle(route, tokens, tokens if failure.kind in ("timeout", "malformed") else 0)
                reasons.append(f"{route.model} {failure}.")
        raise NoModel(" ".join(dict.fromkeys(reasons)))

    def _settle(self, route: Route, reserved: int, spent: int) -> None:
        if route.is_operators:
            self.allowance.settle(reserved, spent)


def _persist(route: Route, ask: Callable[[Route, bool], T], tokens: int, clock: Clock, patience: float) -> T:
    """Ask one model, and again after a short rate limit or a malformed tool call."""
    pacer, failure = pacer_of(route.account), Failure("busy")
    for _ in range(TRIES):
        while wait := pacer.take(tokens):
            if wait > patience:
                raise Failure("busy")
            clock.sleep(wait, f"Waiting for the rate limit of {route.model}")
            patience -= wait
        try:
            answer = clock.wait_for(partial(ask, route, failure.kind == "malformed"), f"Asking {route.model}")
        except Failure as error:
            failure = error
        else:
            pacer.rest(0)
            return answer
        if failure.kind == "busy":
            pacer.learn(failure.headers)
            pacer.close(min(failure.retry_after or 2, 60))
        elif failure.kind != "malformed":
            pacer.rest(failure.rest_seconds)
            break
    raise failure
