"""Stage 4: a semantic model is proposed for a table, and the user's corrections are laid over it."""
