"""How large a file may be. Each limit is checked before the work that it guards."""

from analyst.errors import BadData

LIMITS = {
    "bytes": 2_000_000_000,
    "bytes once unpacked": 1_000_000_000,
    "bytes of cell formats": 50_000_000,
    "rows": 20_000_000,
    "columns": 500,
    "cells in a sheet": 30_000_000,
    "files and sheets": 200,
}


def check(source: str, unit: str, size: int) -> None:
    if size > LIMITS[unit]:
        raise BadData(
            f"{source} is too large: it has {size:,} {unit}, and the limit is {LIMITS[unit]:,}.",
            "Export less at a time, or connect a warehouse.",
        )
