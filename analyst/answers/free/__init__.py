"""Words and charts for results of free SQL and code, which no semantic model describes."""
