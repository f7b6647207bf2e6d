"""Read-only SQL engines, and the guard on free SQL."""
