import json
from pathlib import Path
from typing import Annotated

import typer

from analyst.commands import DataOption, PlannerOption, open_analyst
from analyst.errors import AnalystError


def command(
    questions: Annotated[list[str], typer.Argument(help="A question, in quotes. Any more are follow-ups.")],
    data: DataOption = None,
    planner: PlannerOption = "auto",
    as_json: Annotated[bool, typer.Option("--json", help="Print the last answer as JSON.")] = False,
    record: Annotated[Path | None, typer.Option(help="Also save the conversation to this file, for replay.")] = None,
) -> None:
    """Answer a question. Exits with 1 if the answer is an error."""
    from analyst.answers.answer import Answer, Finding
    from analyst.answers.terminal import as_text

    try:
        analyst = open_analyst(data, planner)
    except AnalystError as error:
        if as_json:
            typer.echo(json.dumps(Answer.of(Finding.of_error(error)).to_dict()))
        raise
    answers = [analyst.ask(question) for question in questions]
    typer.echo(json.dumps(answers[-1].to_dict()) if as_json else "\n\n".join(map(as_text, answers)))
    if record:
        from analyst.datasets.saving import save_as
        from analyst.planners import replay

        save_as(record, replay.record(answers, analyst.dataset.model))
    if answers[-1].status == "error":
        raise typer.Exit(1)
