"""Plain-English questions over sales data, with figures that can be trusted."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from analyst.conversation import Analyst
    from analyst.datasets.files.library import open_files

__all__ = ["Analyst", "open_files"]

_HOMES = {"Analyst": "analyst.conversation", "open_files": "analyst.datasets.files.library"}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that a child process can load one small module without the whole product.
    if name not in _HOMES:
        raise AttributeError(f"module 'analyst' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)
