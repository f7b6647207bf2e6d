"""Alerts that someone has marked as explained. On one's own machine, each data set's are kept in a JSON file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from analyst.datasets.saving import NO_ROOM, write_whole
from analyst.errors import BadData, describe_invalid
from analyst.semantic.model import Part
from analyst.semantic.query import PeriodText
from analyst.settings import home

MAX_NOTE_LENGTH = 300


class Explained(Part):
    title: str  # the alert's slice and period, in words
    note: str = Field(max_length=MAX_NOTE_LENGTH)
    place: tuple[tuple[str, str], ...]  # its slice, with the filters of its scan
    period: PeriodText
    gaps: tuple[tuple[str, float], ...]  # for each metric, how far it was from what was expected
    lasting_gap: float | None = None  # for a change that goes on, the first of those as a share of what was expected


class _File(Part):
    version: Literal[1]
    alerts: tuple[Explained, ...]


def keep_explained(marks: Sequence[Explained], name: str) -> None:
    try:
        _path(name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(_path(name), _File(version=1, alerts=tuple(marks)).model_dump_json(indent=1).encode())
    except OSError as error:
        raise BadData(f"The explained alerts cannot be saved: {error.strerror}.", NO_ROOM) from None


def kept_explained(name: str) -> tuple[Explained, ...]:
    try:
        return _File.model_validate_json(_path(name).read_bytes()).alerts if _path(name).is_file() else ()
    except (OSError, ValidationError) as error:
        cause = describe_invalid(error) if isinstance(error, ValidationError) else error.strerror
        raise BadData(f"The explained alerts cannot be read: {cause}.", f"Move or delete {_path(name)}.") from None


def _path(name: str) -> Path:
    return home() / "explained" / f"{name}.json"
