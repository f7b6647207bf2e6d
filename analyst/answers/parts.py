"""The parts of an answer: one for each thing that its question asked, and the queries behind them."""

from analyst.answers.answer import Answer, Step
from analyst.answers.tables import Table


def answer_parts(answer: Answer) -> list[Step]:
    """The calls whose figures it shows, in the order shown. A planner may have made others on the way."""
    ran = [step for step in answer.steps if step.queries and step.finding and not step.error]
    by_table = {id(step.finding.tables[0]): step for step in ran if step.finding and step.finding.tables}
    shown = [by_table[id(table)] for table in answer.tables if id(table) in by_table]
    return shown or ran


def part_title(table: Table, answer: Answer) -> str:
    """The reading of the part whose main table this is. Empty for any other table."""
    findings = (step.finding for step in answer.steps if step.finding and step.finding.tables)
    return next((found.reading or found.headline for found in findings if found.tables[0] is table), "")


def labelled_queries(answer: Answer) -> list[tuple[str, str]]:
    """Each query's text, under the name of the tool that ran it or only tried to."""
    return [
        (step.call.tool + (" (did not run)" if ran.error else ""), ran.text)
        for step in answer.steps
        for ran in step.queries
    ]
