"""Build the briefing of every period of a data set, hold its words to the figure check, and time it.

python -m benchmarks.briefings [adventureworks retailer ...] [--grain week] [--every N]

The check sees only the briefing's tables, never its words. Exits with 1 if a briefing fails to build or to pass.
"""

import argparse
import statistics
import sys
import time

from analyst.answers.figure_check import Evidence, check
from analyst.briefing import Briefing, rewording, write_briefing
from analyst.datasets.registry import open_dataset
from analyst.llm.messages import count_tokens
from analyst.llm.scripted import ScriptedModel
from analyst.llm.transport import MAX_REPLY_TOKENS
from analyst.semantic.periods import Grain

# The check also holds a model to the results' own vocabulary. That says nothing about a figure.
WORDING = "No result "


def checked(briefing: Briefing) -> tuple[int, list[str]]:
    """How many figures were traced, and each figure or direction that its line's own tables do not bear out."""
    traced, problems = 0, []
    for line in briefing.grounds:
        verdict = check(line.headline, Evidence.of([line], briefing.edition.dataset, words=False))
        traced += len(verdict.sources)
        problems += [f"{found} In: {line.headline}" for found in verdict.problems if not found.startswith(WORDING)]
    return traced, problems


def request_tokens(briefing: Briefing) -> int:
    model = ScriptedModel("")
    rewording.reworded(briefing, model)
    return sum(count_tokens(*request) for request in model.requests)


def run(name: str, grain: Grain, every: int) -> bool:
    dataset = open_dataset(name)
    periods = dataset.calendar().buckets(dataset.calendar().span, grain)[::-every][::-1]
    write_briefing(dataset, periods[-1]).render("pdf")  # to warm up
    seconds, processor, pdf_seconds, tokens, figures, failed = [], [], [], [], 0, 0
    for period in periods:
        started, used = time.perf_counter(), time.process_time()
        briefing = write_briefing(dataset, period)
        seconds.append(time.perf_counter() - started)
        processor.append(time.process_time() - used)
        briefing.render("pdf")
        pdf_seconds.append(time.perf_counter() - started)
        tokens.append(request_tokens(briefing))
        traced, problems = checked(briefing)
        figures, failed = figures + traced, failed + bool(problems)
        print(*(f"  {period.code}: {problem}\n" for problem in problems), sep="", end="")
    print(f"{name}: {len(periods) - failed} of {len(periods)} {grain}s pass, with {figures:,} figures traced")
    for label, times in (("to build", seconds), ("of CPU to build", processor), ("with the PDF", pdf_seconds)):
        print(f"  seconds {label}: median {statistics.median(times):.2f}, slowest {max(times):.2f}")
    print(f"  tokens with a model: at most {max(tokens)} in the request, and {MAX_REPLY_TOKENS} allowed for the reply")
    return not failed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="*", default=["adventureworks", "retailer"])
    parser.add_argument("--grain", default="week", choices=["week", "month", "quarter"])
    parser.add_argument("--every", type=int, default=1, help="take only every Nth period")
    arguments = parser.parse_args()
    passed = [run(name, arguments.grain, arguments.every) for name in arguments.data]
    sys.exit(not all(passed))
