"""Turn what a driver or pandas gives into the few kinds of cell that a `Result` holds, and carry them as JSON.

Child processes import this, so it imports nothing slow.
"""

import json
import math
import sys
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any


def plain_rows(rows: Iterable[Sequence[Any]]) -> list[tuple[Any, ...]]:
    return [tuple(map(plain_cell, row)) for row in rows]


def plain_cell(cell: Any) -> Any:
    """
    >>> plain_cell(Decimal("2.50")), plain_cell([1, date(2024, 3, 1)]), plain_cell(timedelta(days=3))
    (2.5, '[1, "2024-03-01"]', '3 days')
    """
    if cell is None or isinstance(cell, (int, str, date)):
        return cell
    if isinstance(cell, (float, Decimal)):
        return float(cell) if math.isfinite(cell) else None
    if isinstance(cell, timedelta):
        return str(cell).removesuffix(", 0:00:00")
    if isinstance(cell, dict):
        cell = {str(key): value for key, value in cell.items()}
    return json.dumps(cell, default=str, ensure_ascii=False) if isinstance(cell, (list, tuple, dict)) else str(cell)


def write_message(message: dict[str, Any]) -> bytes:
    """One line of JSON. Never pickle, which would let a child run code in the app."""
    return json.dumps(message, default=lambda moment: {"iso": moment.isoformat()}).encode() + b"\n"


def send_message(message: dict[str, Any], max_bytes: int | None = None) -> None:
    """From a child to the app."""
    sys.stdout.buffer.write(write_message(message)[:max_bytes])
    sys.stdout.buffer.flush()


def read_message(line: bytes) -> dict[str, Any]:
    """
    >>> read_message(write_message({"rows": [[date(2024, 3, 1), "2024-03-01"]]}))
    {'rows': [[datetime.date(2024, 3, 1), '2024-03-01']]}
    """
    return dict(json.loads(line, object_hook=_as_moment))


def _as_moment(found: dict[str, Any]) -> Any:
    if found.keys() != {"iso"}:
        return found
    return (datetime if "T" in found["iso"] else date).fromisoformat(found["iso"])
