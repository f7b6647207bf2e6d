"""How often the help chat finds a passage that answers the question.

python -m benchmarks.help_search
"""

from collections.abc import Sequence
from pathlib import Path

import yaml

from analyst.help.search import index

QUESTIONS = yaml.safe_load(Path(__file__).with_name("help_questions.yaml").read_bytes())


def rank(question: str, phrases: Sequence[str]) -> int | None:
    """The place of the first passage that answers it. A near miss, offered after "no answer", does not count."""
    search = index().search(question)
    sources = search.passages if search.is_sure else []
    texts = (" ".join(f"{found.title} {found.text}".casefold().split()) for found in sources)
    return next((place for place, text in enumerate(texts, 1) if any(p.casefold() in text for p in phrases)), None)


def main() -> None:
    for name in ("tuning", "held_out", "fresh"):
        ranks = {question: rank(question, phrases) for question, phrases in QUESTIONS[name].items()}
        misses = [question for question, place in ranks.items() if place is None]
        first = list(ranks.values()).count(1)
        print(f"{name}: {len(ranks) - len(misses)} of {len(ranks)} among the sources, {first} first. Missed: {misses}")
    answered = [question for question in QUESTIONS["unanswerable"] if index().search(question).is_sure]
    total = len(QUESTIONS["unanswerable"])
    print(f"unanswerable: {total - len(answered)} of {total} declined. Not declined: {answered}")


if __name__ == "__main__":
    main()
