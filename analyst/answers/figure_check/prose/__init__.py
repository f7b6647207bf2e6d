"""Read prose: its figures, names and periods, and what each figure or word is said about."""
