"""Drilling from a figure down to its rows."""
