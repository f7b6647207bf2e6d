"""A report and its tiles. Both are immutable values: an edit gives a new one."""

from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import AfterValidator, Field, StringConstraints, ValidationError, model_validator

from analyst.answers.answer import Call
from analyst.errors import BadCall, BadData, describe_invalid
from analyst.semantic.model import Part
from analyst.semantic.query import Filters, PeriodText
from analyst.semantic.yaml_text import read_yaml

FORMAT_VERSION = 1
MAX_TILES = 40
MAX_TITLE_LENGTH = 120
MAX_NOTE_LENGTH = 1000
MAX_FILE_BYTES = 200_000
QUERY_TOOL = "query"
OWN_PERIOD, ALL_TO_DATE = "period", "all to date"
# Those that a screen offers. A span may be any words for a period, and they count from the report's last day.
SPANS = (OWN_PERIOD, "quarter to date", "year to date", "last 3 months", "last 12 months", "last year", ALL_TO_DATE)


def _printable(text: str) -> str:
    """No file format holds control characters."""
    return "".join(char for char in text if char.isprintable() or char == "\n").strip()


def _one_line(text: str) -> str:
    return _printable(" ".join(text.split()))


Line = Annotated[str, StringConstraints(max_length=MAX_TITLE_LENGTH), AfterValidator(_one_line)]
Note = Annotated[str, StringConstraints(max_length=MAX_NOTE_LENGTH), AfterValidator(_printable)]


class Editable(Part):
    def but(self, **changes: Any) -> Self:
        """A checked copy. Raises BadCall."""
        try:
            return self.model_validate({**dict(self), **changes})
        except ValidationError as error:
            raise BadCall(f"That does not fit a report: {describe_invalid(error)}.") from None


class Tile(Editable):
    title: Line = ""  # by default, the answer's reading
    query: str = ""  # in the query language: short for the `query` tool
    tool: str = ""
    arguments: dict[str, Any] = Field({})
    span: Line = ""  # the days that it covers as the report moves; with none, the call's own
    as_of: PeriodText | None = None  # the report period that the dates inside its call were written for
    fixed: bool = False  # it ignores the report's period and filters
    unfiltered: bool = False  # it ignores the filters alone, as a member's peers do
    note: Note = ""
    size: Literal["half", "full"] = "full"
    show: Literal["both", "chart", "table"] = "both"
    chart: dict[str, Any] = Field({})  # the arguments of make_chart, in place of the answer's own chart
    across: str = ""  # the key that a pivot has for its columns
    inputs: dict[str, Call] = Field({})  # the results that Python code reads, by name
    allowed: bool = False  # its SQL or code may run. Never taken from a file that someone else wrote.

    @model_validator(mode="after")
    def _has_one_call(self) -> Self:
        if bool(self.query) == bool(self.tool):
            raise ValueError("give a tile either a query or a tool")
        return self

    @property
    def call(self) -> Call:
        return Call(QUERY_TOOL, {"text": self.query}) if self.query else Call(self.tool, self.arguments)

    @property
    def is_free(self) -> bool:
        """Whether it holds SQL or code."""
        return self.tool in ("run_sql", "run_python")

    def calling(self, call: Call) -> "Tile":
        return self.but(**call_fields(call))


def call_fields(call: Call) -> dict[str, Any]:
    if call.tool == QUERY_TOOL and call.arguments.keys() == {"text"}:
        return {"query": call.arguments["text"], "tool": "", "arguments": {}}
    return {"query": "", "tool": call.tool, "arguments": dict(call.arguments)}


class Report(Editable):
    version: Literal[1] = 1
    title: Annotated[Line, Field(min_length=1)]
    note: Note = ""
    period: PeriodText | None = None  # with none, the latest finished month
    filters: Filters = ()
    tiles: tuple[Tile, ...] = Field((), max_length=MAX_TILES)

    def with_tile(self, place: int, tile: Tile) -> "Report":
        return self.but(tiles=(*self.tiles[:place], tile, *self.tiles[place + 1 :]))

    def without(self, place: int) -> "Report":
        return self.but(tiles=(*self.tiles[:place], *self.tiles[place + 1 :]))

    def reordered(self, place: int, to: int) -> "Report":
        tiles = list(self.tiles)
        tiles.insert(max(to, 0), tiles.pop(place))
        return self.but(tiles=tuple(tiles))

    def allowing_code(self, allowed: bool = True) -> "Report":
        """For when its reader has seen its SQL and code."""
        return self.but(tiles=tuple(tile.but(allowed=allowed and tile.is_free) for tile in self.tiles))

    def to_yaml(self) -> str:
        content = {"version": self.version, **self.model_dump(mode="json", exclude_defaults=True)}
        text = yaml.safe_dump(content, sort_keys=False, allow_unicode=True, width=120)
        _check_size(text.encode())
        return text

    @classmethod
    def from_yaml(cls, content: bytes, is_own: bool = False) -> "Report":
        """Unless it `is_own`, none of its SQL or code runs until `allowing_code`."""
        _check_size(content)
        try:
            fields = read_yaml(content)
        except ValueError as error:
            raise BadData(f"The report is not valid YAML: {error}") from None
        if not isinstance(fields, dict) or "version" not in fields:
            raise BadData("That file is not a report.", "A report has a version, a title and tiles.")
        if (version := fields["version"]) != FORMAT_VERSION:
            raise BadData(f"The report has format version {version!s:.20}.", "Upgrade Business Analyst to open it.")
        try:
            # By way of JSON, so that a date in the YAML is text, as it is in any other call.
            report = cls.model_validate(cls.model_validate(fields).model_dump(mode="json"))
        except ValidationError as error:
            raise BadData(f"The report is not valid: {describe_invalid(error)}.") from None
        except ValueError:
            raise BadData("The report is not valid: a tile's arguments must be text, numbers and lists.") from None
        return report if is_own else report.allowing_code(False)


def _check_size(content: bytes) -> None:
    if len(content) > MAX_FILE_BYTES:
        raise BadData(f"A report may be at most {MAX_FILE_BYTES:,} bytes long.", "Split it in two.")
