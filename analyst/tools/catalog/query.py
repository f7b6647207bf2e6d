"""Any governed figure, in the query language."""

from dataclasses import replace
from typing import Annotated

from pydantic import BeforeValidator, Field

from analyst.answers.answer import Call, Finding
from analyst.answers.figures.narration import Premise
from analyst.datasets.query_binding import bind_query
from analyst.language.flat import flattened
from analyst.language.parser import parse
from analyst.language.printer import clauses_of, joined, text_of
from analyst.semantic.query import Arguments, Assumption, as_list
from analyst.tools.querying import answered
from analyst.tools.toolbox import Tool, Workspace

Texts = Annotated[tuple[str, ...], BeforeValidator(as_list)]


class Written(Arguments):
    """A clause that is given replaces that clause of the text."""

    model_config = Arguments.model_config | {"coerce_numbers_to_str": True}

    text: str = Field("", description="revenue by region where channel = 'Online' during 2024 top 3")
    columns: Texts | None = None
    by: Texts | None = None
    where: str | None = None
    period: str | None = None
    against: Texts | None = None
    then: Texts | None = None
    total: bool | None = None
    assumes: Assumption | None = Field(None, description="What the question takes for granted.")
    about: str | None = Field(None, description="The member assumed to be highest or lowest.")


def query(asked: Written, workspace: Workspace) -> Finding:
    dataset, calendar = workspace.dataset, workspace.dataset.calendar()
    tree = parse(asked.text, calendar)
    if clauses := asked.model_dump(exclude={"text", "assumes", "about"}, exclude_none=True):
        tree = parse(joined(clauses_of(tree) | clauses), calendar)
    unused = dict.fromkeys(clauses)
    tree = bind_query(tree, dataset, lambda changed: {**unused, "text": text_of(changed)})
    finding, resolved = answered(tree, Premise(asked.assumes, asked.about), workspace.reader)
    # Flat arguments are what a click and the built-in planner can build on.
    if (plain := flattened(resolved, dataset.model)) is not None:
        return replace(finding, call=Call("compare_periods" if plain.compare else "query_metric", plain.to_json()))
    return replace(finding, call=Call("query", {"text": text_of(tree)}))


TOOL = Tool(
    description="Any figure, in the query language: MEASURES by KEYS where CONDITION during PERIOD, then stages.",
    arguments=Written,
    run=query,
    doing="Worked out the figures",
)
