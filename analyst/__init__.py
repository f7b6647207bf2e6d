"""Plain-English questions over sales data, with figures that can be trusted."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from analyst.conversation import Analyst

__all__ = ["Analyst"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that a child process can load one small module without the whole product.
    if name == "Analyst":
        from analyst.conversation import Analyst

        return Analyst
    raise AttributeError(f"module 'analyst' has no attribute {name!r}")
