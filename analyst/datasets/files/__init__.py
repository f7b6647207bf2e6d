"""People's own files: read them, propose a semantic model, and keep the result."""
