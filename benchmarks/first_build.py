"""The first build of AdventureWorks from local files: a whole `analyst ask`, with an empty data folder.

python -m benchmarks.first_build
"""

import tempfile

from benchmarks.interfaces import CommandLine
from benchmarks.scaling import settings_for
from benchmarks.timing import report

ROUNDS = 3


def first_answer() -> float:
    with tempfile.TemporaryDirectory() as empty:
        [seconds] = CommandLine(settings_for(1) | {"ANALYST_HOME": empty}).ask("Show revenue by territory")
    return seconds


if __name__ == "__main__":
    report("The first build, and an answer", [first_answer() for _ in range(ROUNDS)])
