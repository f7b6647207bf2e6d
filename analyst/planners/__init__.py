"""Planners turn a question into tool calls."""
