from typing import Annotated

import typer

from analyst.commands import DataOption, PlannerOption, fresh_analysts, needing_extra
from analyst.errors import Refused
from analyst.hosts import is_loopback
from analyst.settings import setting

MIN_TOKEN_LENGTH = 16


def command(
    data: DataOption = None,
    planner: PlannerOption = "auto",
    host: Annotated[str, typer.Option(help="Anything but loopback needs ANALYST_API_TOKEN.")] = "127.0.0.1",
    port: int = 8000,
) -> None:
    """Offer ask, the tools and the briefing over HTTP. The reference is at /."""
    with needing_extra("serve"):
        import uvicorn

        from analyst.serving.http import http_app

    token = setting("ANALYST_API_TOKEN")
    if not is_loopback(host) and len(token) < MIN_TOKEN_LENGTH:
        raise Refused(
            f"Listening on {host} would open the data to other machines.",
            f"Set ANALYST_API_TOKEN to a secret of at least {MIN_TOKEN_LENGTH} characters.",
        )
    uvicorn.run(http_app(fresh_analysts(data, planner), token), host=host, port=port)
