import os
import subprocess
import sys
from typing import Annotated

import typer


def command(
    port: Annotated[int, typer.Option(help="The port on localhost.")] = 8501,
    browser: Annotated[bool, typer.Option(help="Open the app in a browser.")] = True,
) -> None:
    """Run the app on this machine, for this machine only."""
    from analyst.settings import app_root

    # Streamlit reads the theme from beside the script, and secrets from the working folder too.
    arguments = [sys.executable, "-m", "streamlit", "run", str(app_root() / "streamlit_app.py")]
    arguments += ["--server.address=localhost", f"--server.port={port}", "--server.showEmailPrompt=false"]
    arguments += [] if browser else ["--server.headless=true"]
    environment = {**os.environ, "ANALYST_LOCAL": "1"}
    if os.name == "nt":  # where exec returns to the shell at once
        raise typer.Exit(subprocess.call(arguments, env=environment))
    os.execve(sys.executable, arguments, environment)
