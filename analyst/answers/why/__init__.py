"""The finding for a "why" question."""
