"""Trace every figure, direction and cause in a model's words to the results that it was given."""

from analyst.answers.figure_check.checker import Verdict, check, without_asides
from analyst.answers.figure_check.evidence import Evidence
from analyst.answers.figure_check.markup import plain

__all__ = ["Evidence", "Verdict", "check", "plain", "without_asides"]
