"""Stage 1: a file's bytes become one grid of text for each sheet."""
