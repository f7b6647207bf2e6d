"""Regular accounts that are buying much less, or have stopped."""

from pydantic import Field

from analyst.analysis.slipping import Status, slipping
from analyst.answers.answer import Finding
from analyst.answers.member_lists import slipping_finding
from analyst.datasets.binding import bind
from analyst.errors import BadCall, NotInData
from analyst.semantic.query import Query
from analyst.tools.toolbox import Tool, Workspace


class Slipping(Query):
    only: Status | None = Field(None, description="By default, both.")


def find_slipping(asked: Slipping, workspace: Workspace) -> Finding:
    dataset, model = workspace.dataset, workspace.dataset.model
    if not asked.splits and "customer" not in model.dimensions:
        raise NotInData("customers", "To answer that, it would need the customer on each row.")
    query = bind(asked.but(splits=asked.splits or ("customer",), limit=None), dataset).but(limit=asked.limit)
    account = model.dimensions.get(next(iter(query.splits), ""))
    if account is None or not {*query.splits[1:]} <= {account.key}:
        raise BadCall("find_slipping lists one kind of account at a time.", 'Give it as splits, such as ["customer"].')
    if query.metrics[1:] or not model.metrics[query.metrics[0]].is_additive:
        raise BadCall("What is at stake must be one sum, such as revenue.")
    return slipping_finding(query, query.only, slipping(query, query.only, workspace.reader), dataset)


TOOL = Tool(
    description="Regular accounts that are slipping or have stopped ordering, with the revenue at stake.",
    arguments=Slipping,
    run=find_slipping,
    doing="Looked for accounts that are slipping",
    takes=("metrics", "splits", "filters", "period", "limit", "only"),
)
