"""Moved."""

from analyst.semantic.formatting import *  # noqa: F403
