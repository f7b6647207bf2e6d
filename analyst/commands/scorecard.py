from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analyst.commands import DataOption, open_analyst, progress_bar
from analyst.errors import BadData

if TYPE_CHECKING:
    from analyst.scorecard.runs import Run


def command(
    data: DataOption = None,
    planner: Annotated[str, typer.Option(help="builtin, auto or llm.")] = "builtin",
    model: Annotated[str | None, typer.Option(help="A LiteLLM model name. Implies --planner llm.")] = None,
    cases: Annotated[Path | None, typer.Option(help="Your own cases.", exists=True, dir_okay=False)] = None,
    min_right: Annotated[float, typer.Option(help="Exit with 1 below this percentage right.")] = 90,
    max_wrong: Annotated[int, typer.Option(help="Exit with 1 above this many wrong.")] = 0,
    out: Annotated[Path | None, typer.Option(help="Save the run, as .json or .csv.", dir_okay=False)] = None,
    against: Annotated[Path | None, typer.Option(help="An earlier run's .json.", exists=True, dir_okay=False)] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Spend tokens without asking.")] = False,
) -> None:
    """Mark a planner or a model on questions with known answers."""
    from analyst.answers.terminal import printable
    from analyst.scorecard.cases import bundled_cases, read_cases
    from analyst.scorecard.runs import Run, carry_out, cost_notice, start_run

    analyst = open_analyst(data, "llm" if model and planner == "builtin" else planner)
    analyst.models.names = (model,) if model else ()
    chosen = read_cases(cases.read_bytes()) if cases else bundled_cases(analyst.dataset.model.name)
    earlier = Run.from_json(against.read_bytes()) if against else None
    if not chosen:
        raise BadData("This data set comes with no cases.", "Write some, and pass the file with --cases.")
    if analyst.planner == "llm" and not analyst.models.available:
        raise BadData("There is no key for a model to measure.", "Set GROQ_API_KEY or OPENAI_API_KEY.")
    if notice := cost_notice(chosen, analyst):
        typer.echo(notice, err=True)
        if not yes:
            typer.confirm("Go ahead?", abort=True, err=True)
    run = start_run(analyst)
    with suppress(KeyboardInterrupt), progress_bar() as progress:  # the marks so far have been paid for
        for done, case in enumerate(carry_out(run, chosen, lambda: analyst.anew(analyst.models))):
            progress(done / len(chosen), case.question[:60])
    typer.echo(printable("\n\n".join(filter(None, [analyst.notice, *_report(run, earlier)]))))
    if out:
        _save(run, out)
    if run.unmarked or run.percent("right") < min_right or run.count("wrong") > max_wrong:
        raise typer.Exit(1)


def _report(run: "Run", earlier: "Run | None") -> list[str]:
    from analyst.answers.terminal import table_text

    misses = [
        f"{miss.mark.upper()}: {miss.question}\n  {miss.reason}\n"
        f"  expected {miss.expected[:5]}\n  got      {miss.actual[:5]}"
        for miss in run.misses
    ]
    cost = "cost unknown" if run.dollars is None else f"${run.dollars:,.2f}"
    return [
        *misses,
        table_text(run.by_kind()),
        table_text(run.changes_since(earlier)) if earlier else "",
        *run.why_unmarked,
        f"{run.data}: {run.verdict}. Answered by {run.answered_by}. "
        f"{run.tokens:,} tokens, {cost}, {run.seconds:.1f} s.",
    ]


def _save(run: "Run", path: Path) -> None:
    from analyst.answers.exports import table_csv
    from analyst.datasets.saving import save_as

    save_as(path, table_csv(run.by_case()) if path.suffix == ".csv" else run.model_dump_json(indent=1).encode())
