"""Build the briefing of every period of a data set, and time it.

python -m benchmarks.briefings [adventureworks retailer ...] [--grain week] [--every N]
"""

import argparse
import statistics
import time

from analyst.briefing import Briefing, rewording, write_briefing
from analyst.datasets.registry import open_dataset
from analyst.llm.messages import count_tokens
from analyst.llm.scripted import ScriptedModel
from analyst.llm.transport import MAX_REPLY_TOKENS
from analyst.semantic.periods import Grain


def request_tokens(briefing: Briefing) -> int:
    model = ScriptedModel("")
    rewording.reworded(briefing, model)
    return sum(count_tokens(*request) for request in model.requests)


def run(name: str, grain: Grain, every: int) -> None:
    dataset = open_dataset(name)
    periods = dataset.calendar().buckets(dataset.calendar().span, grain)[::-every][::-1]
    write_briefing(dataset, periods[-1]).render("pdf")  # to warm up
    seconds, processor, pdf_seconds, tokens = [], [], [], []
    for period in periods:
        started, used = time.perf_counter(), time.process_time()
        briefing = write_briefing(dataset, period)
        seconds.append(time.perf_counter() - started)
        processor.append(time.process_time() - used)
        briefing.render("pdf")
        pdf_seconds.append(time.perf_counter() - started)
        tokens.append(request_tokens(briefing))
    print(f"{name}: {len(periods)} {grain}s built")
    for label, times in (("to build", seconds), ("of CPU to build", processor), ("with the PDF", pdf_seconds)):
        print(f"  seconds {label}: median {statistics.median(times):.2f}, slowest {max(times):.2f}")
    print(f"  tokens with a model: at most {max(tokens)} in the request, and {MAX_REPLY_TOKENS} allowed for the reply")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="*", default=["adventureworks", "retailer"])
    parser.add_argument("--grain", default="week", choices=["week", "month", "quarter"])
    parser.add_argument("--every", type=int, default=1, help="take only every Nth period")
    arguments = parser.parse_args()
    for name in arguments.data:
        run(name, arguments.grain, arguments.every)
