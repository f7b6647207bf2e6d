import sys
from pathlib import Path
from typing import Annotated

import typer


def command(
    file: Annotated[Path, typer.Argument(help="A recording, from the Ask screen or from analyst ask --record.")],
    pause: Annotated[bool, typer.Option(help="In a terminal, wait for a key between steps.")] = True,
) -> None:
    """Play a recorded conversation back, step by step. It needs no data and no key."""
    from analyst.answers.terminal import as_text, printable
    from analyst.planners.replay import open_recording, planner_label

    recording = open_recording(file)
    typer.echo(printable(recording.label))
    for frame in recording.frames():
        if pause and sys.stdin.isatty() and sys.stdout.isatty():
            typer.prompt("(Enter to go on)", "", show_default=False, prompt_suffix="", hide_input=True)
        if frame.is_answered:
            said = f"\nReplayed answer, from {planner_label(frame.answer.usage)}:\n{as_text(frame.answer)}"
        elif frame.steps:
            said = f"  Step {len(frame.steps)}, {frame.steps[-1].call.tool}: {frame.steps[-1].summary}"
        else:
            said = f"\nQuestion {frame.number} of {len(recording.conversation)}: {frame.answer.question}"
        typer.echo(printable(said))
