"""Which models to try, in what order, and on whose key."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from analyst.settings import setting

DEFAULT_MODELS = "groq/openai/gpt-oss-20b,openai/gpt-5.4-mini"
KEY_NAMES = ("GROQ_API_KEY", "OPENAI_API_KEY")


@dataclass(frozen=True)
class Route:
    model: str
    key: str = field(repr=False)  # empty for a provider that signs in some other way, such as Ollama or Bedrock
    is_operators: bool

    @property
    def account(self) -> str:
        """Names the limits that it shares with other visitors: those of one model, at one address, on one key."""
        addresses = (setting(f"{_provider(self.model)}_{ending}") for ending in ("API_BASE", "BASE_URL"))
        return hashlib.sha256(repr((self.model, self.key, *addresses)).encode()).hexdigest()


def find_routes(names: Sequence[str], keys: Mapping[str, str]) -> list[Route]:
    """The models that have a key. Those on a visitor's own key come first, since they cost the operator nothing."""
    routes = []
    listed = map(str.strip, names or setting("ANALYST_MODELS", DEFAULT_MODELS).split(","))
    for model in map(_with_provider, filter(None, listed)):
        key_name = f"{_provider(model)}_API_KEY"
        own = keys.get(key_name, "").strip()
        if (key := own or setting(key_name)) or key_name not in KEY_NAMES:
            routes.append(Route(model, key, is_operators=not own))
    return sorted(routes, key=lambda route: route.is_operators)


def _with_provider(model: str) -> str:
    """LiteLLM guesses a bare name's provider. Left to guess, it could send one provider's key to another."""
    if "/" in model:
        return model
    return f"anthropic/{model}" if model.startswith("claude") else f"openai/{model}"


def _provider(model: str) -> str:
    return model.partition("/")[0].upper()
