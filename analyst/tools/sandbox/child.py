"""The sandbox's process: load the libraries, give up every right, run one piece of code, and end."""

import importlib
import json
import os
import sys
import warnings
from contextlib import suppress
from typing import Any

from analyst.engines.cells import read_message
from analyst.tools.sandbox.confinement import confine, leaks

# Once confined, the process can open no file, so whatever code or pandas may import late is loaded first.
_PRELOADED = """
    bisect calendar cmath collections csv dataclasses datetime decimal difflib fractions functools heapq itertools
    math operator pprint random re statistics string textwrap time unicodedata _strptime
    encodings.ascii encodings.latin_1 encodings.utf_8_sig encodings.utf_16 encodings.cp1252 encodings.unicode_escape
    numpy.char numpy.fft numpy.linalg numpy.ma numpy.polynomial numpy.random numpy.rec numpy.strings
    dateutil.relativedelta pandas.core.methods.select pandas.core.methods.to_dict pandas.core.reshape.reshape
    pandas.io.formats.csvs pandas.io.formats.html pandas.io.formats.string pandas.tseries.holiday
""".split()  # noqa: SIM905


def _send(message: dict[str, Any]) -> None:
    sys.stdout.buffer.write(json.dumps(message, ensure_ascii=False).encode(errors="replace") + b"\n")
    sys.stdout.buffer.flush()


def _fault_in_confinement(request: dict[str, Any]) -> str:
    try:
        confine(request["seconds"], request["memory"], request["max_bytes"])
        open_ways = leaks()
    except (OSError, ImportError, RuntimeError, ValueError) as error:
        return f"the system would not confine it ({error})"
    return f"its self-test could still {' and '.join(open_ways)}" if open_ways else ""


def main() -> None:
    request = read_message(sys.stdin.buffer.read())
    # pandas works without pyarrow, which would double the memory and start threads.
    sys.modules["pyarrow"] = None  # type: ignore[assignment]
    from analyst.tools.sandbox.execution import execute

    for name in _PRELOADED:
        with suppress(ImportError):  # they differ between releases
            importlib.import_module(name)
    warnings.simplefilter("ignore")
    fault = _fault_in_confinement(request)
    _send({})
    _send({"off": fault} if fault else execute(request["code"], request["tables"], request["max_rows"]))
    os._exit(0)


if __name__ == "__main__":
    main()
