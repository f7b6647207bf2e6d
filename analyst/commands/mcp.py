from analyst.commands import DataOption, PlannerOption, fresh_analysts, needing_extra


def command(data: DataOption = None, planner: PlannerOption = "builtin") -> None:
    """Offer ask and the tools to an MCP client, over standard input and output."""
    with needing_extra("mcp"):
        from analyst.serving.mcp_server import serve_stdio

    serve_stdio(fresh_analysts(data, planner))
