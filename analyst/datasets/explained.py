"""An alert that someone has marked as explained, and the JSON file that holds a data set's."""

from typing import Literal

from pydantic import Field

from analyst.semantic.model import Part
from analyst.semantic.query import PeriodText

MAX_NOTE_LENGTH = 300


class Explained(Part):
    title: str  # the alert's slice and period, in words
    note: str = Field(max_length=MAX_NOTE_LENGTH)
    place: tuple[tuple[str, str], ...]  # its slice, with the filters of its scan
    period: PeriodText
    gaps: tuple[tuple[str, float], ...]  # for each metric, how far it was from what was expected
    lasting_gap: float | None = None  # for a change that goes on, the first of those as a share of what was expected


class ExplainedFile(Part):
    version: Literal[1]
    alerts: tuple[Explained, ...]
