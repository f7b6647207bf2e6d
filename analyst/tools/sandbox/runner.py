"""The app's side of the sandbox. Whatever comes back was written by untrusted code, so it is checked like any input."""

import sys
from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from analyst.answers.tables import Table
from analyst.engines.children import run_child
from analyst.engines.limits import MAX_ROWS, UNTRUSTED_SECONDS, out_of_memory
from analyst.errors import AnalystError, BadCall, Refused

MAX_CODE_LENGTH = 20_000
MAX_COLUMNS = 500

Cell = bool | Annotated[int, Field(ge=-(2**63), lt=2**64)] | float | str | None


class Reply(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False, defer_build=True)

    printed: str = Field("", max_length=20_000)
    is_print_cut: bool = False
    columns: tuple[str, ...] = Field((), max_length=MAX_COLUMNS)
    rows: list[tuple[Cell, ...]] = Field([], max_length=MAX_ROWS, fail_fast=True)
    row_count: int = 0
    failure: str = ""
    message: str = Field("", max_length=1000)
    off: str = Field("", max_length=1000)

    @model_validator(mode="after")
    def _is_rectangular(self) -> Self:
        if any(len(row) != len(self.columns) for row in self.rows):
            raise ValueError("the rows do not match the columns")
        return self


def run_confined(code: str, tables: Mapping[str, Table]) -> Reply:
    if len(code) > MAX_CODE_LENGTH:
        raise BadCall(f"The code may have at most {MAX_CODE_LENGTH:,} characters.")
    reply = _start(code, tables)
    if reply.off:
        raise Refused(f"Python is switched off on this host, because {reply.off}.", "Use SQL instead.")
    if reply.failure:
        raise _explain(reply, tables)
    return reply


def _start(code: str, tables: Mapping[str, Table]) -> Reply:
    if sys.platform != "linux":
        return Reply(off="only Linux can confine it")
    given = {
        name: {"columns": table.names, "rows": table.to_dict()["rows"][: len(table.rows)]}
        for name, table in tables.items()
    }
    request = {"code": code, "tables": given, "max_rows": MAX_ROWS}
    lines = run_child("analyst.tools.sandbox.child", request, UNTRUSTED_SECONDS)
    if not lines:
        raise AnalystError("The code ended its process before it finished.")
    try:
        return Reply.model_validate_json(lines[-1])
    except ValidationError:
        raise BadCall(
            "The code's result cannot be read.", f"Return a table of at most {MAX_COLUMNS} columns."
        ) from None


def _explain(reply: Reply, tables: Mapping[str, Table]) -> AnalystError:
    if reply.failure == "MemoryError":
        return out_of_memory()
    if reply.failure == "PermissionError":
        return Refused(
            f"The sandbox stopped the code at {reply.message}.",
            "Python here has no files, network or processes. It works on earlier results.",
        )
    frames = "; ".join(f"{name}({', '.join(table.names[:12])})" for name, table in list(tables.items())[-3:])
    loaded = f"The latest results are {frames}; df is the last." if frames else "There is no result yet: query first."
    hints = {
        "ImportError": "Only pandas, numpy and Python's own modules for numbers, text and dates can be used.",
        "NameError": loaded,
        "KeyError": loaded,
    }
    return BadCall(f"The code failed: {reply.message}.", hints.get(reply.failure, ""))
