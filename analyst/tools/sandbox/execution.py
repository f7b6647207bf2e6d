"""Inside the sandbox: run the code over data frames, and describe what came of it. Nothing here confines anything."""

import ast
import io
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from analyst.engines.cells import plain_cell

MAX_PRINTED = 10_000
FILE_NAME = "<code>"


class _Printed(io.StringIO):
    """Keeps the start of what is written, and one character more to show that it was cut."""

    def write(self, text: str) -> int:
        super().write(text[: MAX_PRINTED + 1 - self.tell()])
        return len(text)


def execute(code: str, tables: dict[str, dict[str, Any]], max_rows: int) -> dict[str, Any]:
    frames = {name: pd.DataFrame(table["rows"], columns=table["columns"]) for name, table in tables.items()}
    names: dict[str, Any] = {"__name__": "__main__", "pd": pd, "np": np, "results": frames, **frames}
    names |= {"df": [*frames.values()][-1]} if frames else {}
    # With no terminal to measure, pandas would hide columns; and it would print large sums as 1.2e+07.
    pd.set_option("display.width", 160, "display.max_columns", 30, "display.float_format", _in_full)
    sys.addaudithook(_report_shell)
    printed = _Printed()
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            reply = _described(_run(code, names), max_rows)
    except BaseException as error:
        reply = {"failure": _kind(error), "message": _explained(error)}
    text = printed.getvalue()
    return reply | {"printed": text[:MAX_PRINTED], "is_print_cut": len(text) > MAX_PRINTED}


def _in_full(number: float) -> str:
    return np.format_float_positional(number, precision=6 if abs(number) < 1000 else 2, trim="0")


def _report_shell(event: str, arguments: tuple[Any, ...]) -> None:
    """os.system would fail in silence, and look as though it had worked."""
    if event == "os.system":
        raise PermissionError("Operation not permitted")


def _run(code: str, names: dict[str, Any]) -> Any:
    """The value of the last line, as in a notebook, or else that of `result`."""
    tree = ast.parse(code, FILE_NAME)
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    try:
        exec(compile(tree, FILE_NAME, "exec"), names)
        value = (
            eval(compile(ast.Expression(last.value), FILE_NAME, "eval"), names) if isinstance(last, ast.Expr) else None
        )
    except SystemExit as ending:
        if ending.code:
            raise
        value = None
    return names.get("result") if value is None else value


def _described(value: Any, max_rows: int) -> dict[str, Any]:
    if value is None:
        return {}
    frame = _as_frame(value)
    columns = [" ".join(filter(None, map(str, name))) if isinstance(name, tuple) else str(name) for name in frame]
    rows = [list(map(_cell, row)) for row in frame.head(max_rows).itertuples(index=False, name=None)]
    return {"columns": columns, "rows": rows, "row_count": len(frame)}


def _as_frame(value: Any) -> pd.DataFrame:
    if isinstance(value, dict):
        is_columns = all(pd.api.types.is_list_like(part) for part in value.values())
        value = pd.DataFrame(value if is_columns else [value])
    elif isinstance(value, (list, tuple, np.ndarray, pd.Index)):
        value = pd.DataFrame(value).rename(columns={0: "result"})
    elif isinstance(value, pd.Series):
        value = value.to_frame("result" if value.name is None else value.name)
    elif not isinstance(value, pd.DataFrame):
        value = pd.DataFrame({"result": [value]})
    frame: pd.DataFrame = value
    is_only_row_numbers = frame.index.names == [None] and pd.api.types.is_integer_dtype(frame.index)
    return frame.reset_index(drop=is_only_row_numbers, allow_duplicates=True)


def _cell(cell: Any) -> Any:
    if cell is pd.NA or cell is pd.NaT:
        return None
    if isinstance(cell, pd.Period):
        return str(cell).replace("Q", "-Q")
    if isinstance(cell, pd.Timedelta):
        cell = cell.to_pytimedelta()
    cell = plain_cell(cell.tolist() if isinstance(cell, (np.generic, np.ndarray)) else cell)
    return cell.isoformat().removesuffix("T00:00:00") if isinstance(cell, date) else cell


def _kind(error: BaseException) -> str:
    kinds = (
        kind for kind in (PermissionError, MemoryError, ImportError, NameError, KeyError) if isinstance(error, kind)
    )
    kind = next(kinds, type(error))
    # An import of anything that is not loaded ends in a file that cannot be opened.
    is_import = any("importlib" in frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__))
    return "ImportError" if kind is PermissionError and is_import else kind.__name__


def _explained(error: BaseException) -> str:
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILE_NAME]
    cause = "a module that is not loaded" if _kind(error) == "ImportError" else f"{type(error).__name__}: {error}"
    name = f" ({error.name})" if isinstance(error, ImportError) and error.name else ""
    return f"{f'line {lines[-1]}, ' if lines else ''}{cause}{name}"[:500]
