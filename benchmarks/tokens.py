"""Tokens a question, counted from the requests as they reach a loopback provider through LiteLLM.

    python -m benchmarks.tokens [--data adventureworks retailer]

The model is scripted, so this measures what is sent to a model and says nothing of how well a real one answers.
A request is len(json.dumps([messages, tools])) / 3.3 tokens, and a reply is counted in the same way.
"""

import argparse
from dataclasses import replace
from statistics import median

from analyst import Analyst
from analyst.datasets.dataset import Dataset
from analyst.datasets.registry import open_dataset
from analyst.language.tokens import quoted
from analyst.llm import Reply, count_tokens
from analyst.llm.scripted import calls
from tests.provider import Provider, serving

TURNS = 30


def spend(analyst: Analyst, provider: Provider, question: str, *replies: Reply) -> tuple[list[int], int]:
    """The tokens of each request, and of all the requests and replies."""
    provider.script(*replies)
    provider.requests.clear()
    answer = analyst.ask(question)
    if (answer.status, answer.usage.planner, answer.usage.rounds) != ("answered", "llm", len(replies)):
        raise SystemExit(f"{question!r} did not go as scripted: {answer.text} {answer.notes}")
    requests = [request.tokens for request in provider.requests]
    return requests, sum(requests) + count_tokens([reply.message for reply in replies])


def governed(dataset: Dataset, provider: Provider) -> list[tuple[list[int], int]]:
    """One conversation, in which each question names a metric, two members, a split and a period."""
    model, analyst = dataset.model, Analyst(dataset, "llm")
    metrics, dimensions = model.metrics_of(model.main_fact), model.dimensions_of(model.main_fact)
    year, found = str(dataset.span(model.main_fact).end.year - 1), []
    for turn in range(TURNS):
        metric, split, narrowed = metrics[turn % 2], model.overview[turn % 2], dimensions[turn % 10 % len(dimensions)]
        members = dataset.members(narrowed)[:2]
        question = f"Could you show me {metric} by {split} for {' and '.join(members)} last year?"
        named = ", ".join(map(quoted, members))
        call = calls("query", text=f"{metric} by {split} where {narrowed} in ({named}) during {year}")
        found.append(spend(analyst, provider, question, call))
    return found


def long_tail(dataset: Dataset, provider: Provider) -> tuple[list[int], int]:
    """Schema, free SQL and claims. The result is too long to send whole."""
    table = dataset.model.facts[dataset.model.main_fact].table
    orders = f"select customer, order_id, sum(revenue) as amount from {table} group by customer, order_id"
    sql = f"select customer, median(amount), count(*) from ({orders}) group by 1 order by 2 desc limit 100"
    replies = [calls("get_schema"), calls("run_sql", query=sql), calls("answer", claims=[{"kind": "top"}])]
    question = "For each customer, what is the median value of their orders, and whose is the highest?"
    return spend(Analyst(dataset, "llm"), provider, question, *replies)


def fixed_text(provider: Provider) -> int:
    """The last request, less the question and everything after it."""
    request = provider.requests[-1]
    return replace(request, body=request.body | {"messages": request.body["messages"][:1]}).tokens


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", nargs="+", default=["adventureworks", "retailer"])
    for name in parser.parse_args().data:
        dataset = open_dataset(name)
        with serving() as provider:
            spend(Analyst(dataset, "llm"), provider, "?", calls("query"))
            fixed, turns = fixed_text(provider), governed(dataset, provider)
            requests, total = long_tail(dataset, provider)
            totals = [spent for _, spent in turns]
            print(dataset.model.title)
            print(f"  fixed text: {fixed:,} in the first round, {fixed_text(provider):,} with the open tools")
            print(f"  governed: one round; request at most {max(sent[0] for sent, _ in turns):,}")
            print(f"  governed, with the reply: median {median(totals):,.0f}, at most {max(totals):,}")
            print(f"  turns 2 to 10: at most {max(totals[1:10]):,}; turns 22 to 30: at most {max(totals[21:]):,}")
            print(f"  long tail: requests of {requests}; {total:,} with the replies")


if __name__ == "__main__":
    main()
