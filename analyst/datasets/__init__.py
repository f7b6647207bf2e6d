"""Data sets: a semantic model joined to an engine, and the loaders that make them."""
