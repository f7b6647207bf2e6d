"""Thin layers over `Analyst` for other programs: HTTP, MCP and a static site."""
