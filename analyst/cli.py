"""The `analyst` command. Each module of `analyst.commands` is one of its subcommands."""

import importlib
import pkgutil
from collections.abc import Callable
from functools import wraps
from typing import Any

import typer

from analyst import commands
from analyst.collector import collect_less_often
from analyst.errors import AnalystError

collect_less_often()

app = typer.Typer(
    help="Plain-English questions over sales data, with figures that can be trusted.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _with_plain_errors(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**arguments: Any) -> None:
        try:
            command(**arguments)
        except AnalystError as error:
            typer.echo(str(error), err=True)
            raise typer.Exit(1) from None

    return run


for module in pkgutil.iter_modules(commands.__path__):
    command = importlib.import_module(f"{commands.__name__}.{module.name}").command
    app.command(module.name.replace("_", "-"))(_with_plain_errors(command))
