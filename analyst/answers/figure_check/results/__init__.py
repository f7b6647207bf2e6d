"""Read results: their tables as series of figures, and what their queries were about."""
