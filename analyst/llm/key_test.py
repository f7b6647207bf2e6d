"""Test a key: one small real call to each model, and what it showed to work or to fail."""

import json
import time
from dataclasses import dataclass

from analyst.llm import transport
from analyst.llm.client import NO_KEY, Models, Request
from analyst.llm.failures import Failure, Kind
from analyst.llm.messages import Reply, text_field, tool_schema
from analyst.llm.routes import Route
from analyst.llm.waiting import NoModel

REQUEST = Request(
    [{"role": "user", "content": "Call the tool pick, with the colour of grass."}],
    [tool_schema("pick", "Pick a colour", colour=text_field("red", "green"))],
)
STAGES = ("The provider was reached.", "It accepted the key.", "It offers this model.", "The model replied.")
# How many of the stages a failure shows to have been passed, and what to do about it.
DIAGNOSES: dict[Kind, tuple[int, str]] = {
    "down": (0, "Check the network, and any address that is set for the provider."),
    "timeout": (0, "Try again, or raise ANALYST_MODEL_TIMEOUT."),
    "bad_key": (0, "Check that the key is whole, is this provider's and has not been revoked."),
    "forbidden": (1, "Allow the model for this key in the provider's console, or name another in ANALYST_MODELS."),
    "rejected": (1, "Name a model that takes tools in ANALYST_MODELS."),
    "retired": (2, "Name another model in ANALYST_MODELS."),
    "unknown_model": (1, "Check its name in ANALYST_MODELS."),
    "spent": (2, "Wait for the limit to reset, or add credit at the provider."),
    "busy": (2, "Try again in a minute."),
    "too_large": (2, "This plan's limit is too low for any question."),
    "cut": (3, "Name a model that thinks less in ANALYST_MODELS."),
    "filtered": (3, "Name another model in ANALYST_MODELS."),
    "malformed": (4, "Name a model that is better with tools in ANALYST_MODELS."),
}


@dataclass(frozen=True)
class KeyReport:
    model: str
    worked: tuple[str, ...]
    failed: str = ""  # what went wrong, and what to do


def try_keys(models: Models) -> list[KeyReport]:
    """A report for each model. Where a visitor has a key of their own, only that is tried."""
    routes = [route for route in models.routes if not route.is_operators] or models.routes
    if not routes:
        raise NoModel(NO_KEY)
    transport.library()  # so that loading it is not taken for the provider's time
    return [_try(route, models) for route in routes]


def _try(route: Route, models: Models) -> KeyReport:
    started = time.perf_counter()
    try:
        reply, headers = models.send(route, REQUEST)
    except NoModel as refusal:
        return KeyReport(route.model, (), f"It was not tried. {refusal.message}")
    except Failure as failure:
        passed, cure = DIAGNOSES[failure.kind]
        said = f" The provider said: “{failure.detail}”" if failure.detail else ""
        return KeyReport(route.model, STAGES[:passed], f"It {failure}. {cure}{said}")
    if not _is_right(reply):
        return KeyReport(route.model, STAGES, f"It did not make the tool call. {DIAGNOSES['malformed'][1]}")
    worked = [
        *STAGES,
        f"It made the right tool call, in {time.perf_counter() - started:.1f} s and {reply.tokens:,} tokens.",
    ]
    if (limit := str(headers.get("x-ratelimit-limit-tokens", ""))).isdecimal():
        worked.append(f"The key's limit is {int(limit):,} tokens a minute.")
    return KeyReport(route.model, tuple(worked))


def _is_right(reply: Reply) -> bool:
    try:
        return [(call.name, json.loads(call.arguments)) for call in reply.calls] == [("pick", {"colour": "green"})]
    except ValueError:
        return False
