"""A question, its SQL, and ways to look at an answer, shared by the LLM planner's tests."""

import json

from analyst.llm.scripted import calls

BY_REGION = (
    "select region, median(revenue) as median_revenue from sales where year(date) = 2025 group by 1 order by 2 desc"
)
MEDIANS = "What was the median order line by region in 2025?"
REVENUE_2025 = calls("query", text="revenue during 2025")
DONE = calls("answer")


def shown(answer):
    """All that a reader sees, but for the calls and queries as they were made."""
    tables = [table.to_dict() for table in answer.tables]
    labels = [[table.title, *(column.label for column in table.columns)] for table in answer.tables]
    charts = [[chart.title, chart.table.to_dict()] for chart in answer.charts]
    steps = [[step.summary, *(ran.error for ran in step.queries)] for step in answer.steps]
    more = [*(offer.text for offer in answer.suggestions), *(step.finding.text for step in answer.findings)]
    return json.dumps(
        [answer.text, answer.notes, answer.reading, tables, labels, charts, steps, more], ensure_ascii=False
    )


def layers(answer):
    return [step.call.arguments["layer"] for step in answer.steps if step.call.tool == "guardrail"]


def last_told(model):
    return model.requests[-1][0][-1]["content"]
