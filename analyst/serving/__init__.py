"""Thin layers over `Analyst` for other programs: HTTP and MCP."""
