"""Propose a semantic model for a table, from a file or a warehouse, and lay the user's corrections over it."""
