"""Judge what the prose claims by what the results hold."""
