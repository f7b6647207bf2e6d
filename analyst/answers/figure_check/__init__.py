"""Trace every figure, direction and cause in a model's words to the results that it was given.

Take "North made £9.1M in 2025, ahead of South."

prose/     splits it into marks. "£9.1M" and "ahead" are claims, bound to the names North and 2025.
results/   turns each table into series of points, each with its members and period: the `Evidence`.
rules/     selects the points that a claim's names pick out. A figure must be one of them, or one step from them
           (`tracing`); a word must be true of them (`relations`); and nothing may come from elsewhere (`grounding`).

Where English allows several readings, a claim stands if one of them is true. Start reading at `checker.check`.
"""

from analyst.answers.figure_check.checker import Verdict, check, without_asides
from analyst.answers.figure_check.markup import plain
from analyst.answers.figure_check.results.evidence import Evidence

__all__ = ["Evidence", "Verdict", "check", "plain", "without_asides"]
