from typing import Annotated

import typer


def command(
    model: Annotated[list[str] | None, typer.Option(help="A LiteLLM name. By default, each of ANALYST_MODELS.")] = None,
) -> None:
    """Make one small real call to each model that has a key, and say what works. Exits with 1 if any fails."""
    from analyst.answers.terminal import printable
    from analyst.llm import Models
    from analyst.llm.key_test import try_keys

    reports = try_keys(Models(names=model or ()))
    for report in reports:
        lines = [report.model, *(f"  ok      {line}" for line in report.worked)]
        typer.echo(printable("\n".join([*lines, f"  FAILED  {report.failed}"] if report.failed else lines)))
    if any(report.failed for report in reports):
        raise typer.Exit(1)
