"""What a run of questions costs, at the list prices that LiteLLM carries."""

from dataclasses import dataclass

from analyst.llm.transport import catalogue_entry

GOVERNED_TOKENS = 1_700
LONG_TAIL_TOKENS = 7_000
REPLY_SHARE = 0.1  # of all tokens; replies are short, but dearer


@dataclass(frozen=True)
class Cost:
    tokens: int
    dollars: float | None  # None where the model's price is not known


def estimate(model: str, questions: int, long_tail: int = 0) -> Cost:
    """For questions that go right first time, of which `long_tail` need free SQL."""
    tokens = (questions - long_tail) * GOVERNED_TOKENS + long_tail * LONG_TAIL_TOKENS
    return Cost(tokens, dollars(model, tokens))


def dollars(model: str, tokens: int) -> float | None:
    price = catalogue_entry(model)
    if "input_cost_per_token" not in price:
        return None
    each = (1 - REPLY_SHARE) * price["input_cost_per_token"] + REPLY_SHARE * price.get("output_cost_per_token", 0)
    return float(tokens * each)
