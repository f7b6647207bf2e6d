"""pandas and numpy over earlier results, confined by the operating system."""

import re
from dataclasses import replace

from analyst.answers.answer import ESTIMATE_LABEL, MAX_BULLETS, Call, Finding
from analyst.answers.free.tables import free_finding, free_table
from analyst.engines.base import Result
from analyst.semantic.query import Arguments
from analyst.tools.sandbox.runner import Reply, run_confined
from analyst.tools.toolbox import Tool, Workspace

HEADLINE_LENGTH = 200


class RunPython(Arguments):
    code: str


def run_python(arguments: RunPython, workspace: Workspace) -> Finding:
    code, results = arguments.code, workspace.results
    reply = workspace.reader.logged(code, lambda: run_confined(code, results), language="python")
    finding = _in_words(reply, workspace.dataset.model.currency)
    for name in _results_used(code, list(results)):
        finding = _subject_to(finding, workspace.origins[name].finding)
    reading = "Python code, outside the governed metrics"
    return replace(finding, reading=reading, call=Call("run_python", arguments.to_json()))


def _subject_to(finding: Finding, source: Finding | None) -> Finding:
    """What is made from a result keeps its caveats, and what is made from an estimate is one."""
    if source is None:
        return finding
    if source.status == "estimate" and finding.status != "estimate":
        finding = replace(finding, status="estimate", headline=f"{ESTIMATE_LABEL}. {finding.headline}")
    return replace(finding, notes=tuple(dict.fromkeys((*finding.notes, *source.notes))))


def _results_used(code: str, ids: list[str]) -> list[str]:
    words = set(re.findall(r"\w+", code))
    named = [name for name in ids if name in words or (name == ids[-1] and "df" in words)]
    return named or (ids if "results" in words else [])


def _in_words(reply: Reply, currency: str | None) -> Finding:
    printed = reply.printed.strip("\n").rstrip()
    if reply.columns:
        result = Result(reply.columns, reply.rows, reply.row_count > len(reply.rows), reply.row_count)
        finding = free_finding(free_table(result), currency)
        finding = replace(finding, bullets=(printed, *finding.bullets)[:MAX_BULLETS]) if printed else finding
    elif "\n" in printed or len(printed) > HEADLINE_LENGTH:
        finding = Finding(headline="The code printed:", bullets=(printed,))
    else:
        finding = Finding(headline=printed or "The code ran, but printed nothing and gave no result.")
    cut = f"The output was cut at the limit of {len(reply.printed):,} characters."
    return replace(finding, notes=(*finding.notes, cut)) if reply.is_print_cut else finding


TOOL = Tool(
    description=(
        "Run Python with pd and np. Earlier results are DataFrames r1, r2...; df is the latest. "
        "The last line's value becomes a table. No files or network."
    ),
    arguments=RunPython,
    run=run_python,
    doing="Ran Python in a sandbox",
    tier="open",
)
