"""Run the tool calls that a model makes for one question, under the guardrails, and keep what they found."""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from analyst.answers.answer import Call, Finding, Step
from analyst.answers.free.tables import free_finding
from analyst.answers.tables import Table
from analyst.datasets.reader import Ran
from analyst.errors import AnalystError, BadCall, NotInData
from analyst.llm import ToolCall
from analyst.planners.agent import free_python, guardrails, stand_ins
from analyst.planners.agent.asked import Asked
from analyst.planners.agent.declines import as_verdict, is_perhaps_a_slip
from analyst.planners.agent.findings import Result, scoped
from analyst.planners.agent.free_sql import FreeSql
from analyst.planners.agent.spelling import as_flat, require_nothing_typed
from analyst.planners.agent.typed import Allowed, Typed
from analyst.planners.agent.typed_sql import typed_in_sql
from analyst.tools.toolbox import Toolbox, Turn

MAX_RESULTS = 8
FAILED = "It could not be used, and the model was told why."  # the error itself may quote the model's words
FREE = {"run_sql": ("query", "sql"), "run_python": ("code", "python")}


class Verdict(Exception):
    """The question ends here with no figures: it is refused, or not in the data, or needs a choice."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


@dataclass
class Calls:
    asked: Asked
    toolbox: Toolbox
    turn: Turn
    results: dict[str, Result] = field(default_factory=dict)  # by result id, oldest first
    _warned: set[str] = field(default_factory=set)

    def run(self, tool: str, arguments: dict[str, Any]) -> Step:
        """A step with an error is one that the model may repair. Raises Verdict for an error that is the answer."""
        given = {name: value for name, value in arguments.items() if name != "title" and value not in ("", [], {})}
        before, logged = (self.toolbox.state, self.toolbox.origins), len(self.turn.steps)
        try:
            return self._run(Call(tool, given))
        except AnalystError as error:
            self.toolbox.state, self.toolbox.origins = before
            tried = self.turn.steps.pop() if len(self.turn.steps) > logged else _not_run(Call(tool, given))
            return self._failed(replace(tried, error=error))
        except Verdict:
            self.toolbox.state, self.toolbox.origins = before
            raise

    def drawn_as_asked(self, finding: Finding, step: Step) -> Finding:
        """With the kind of chart that the question names, or a note on why that kind would mislead."""
        kind = next((kind for kind in self.asked.named("chart") if kind != "any"), None)
        if kind is None or not step.result_id:
            return finding
        drawn = self.toolbox.call("make_chart", {"kind": kind, "result": step.result_id}, self.turn)
        return (
            replace(finding, notes=(*finding.notes, drawn.headline))
            if drawn.status == "error"
            else replace(finding, charts=drawn.charts)
        )

    def is_first_warning(self, about: str) -> bool:
        is_first = about not in self._warned
        self._warned.add(about)
        return is_first

    def _run(self, call: Call) -> Step:
        if len(self.results) >= MAX_RESULTS and call.tool != "make_chart":
            raise BadCall(f"All {MAX_RESULTS} calls are used.", "Call answer.")
        call = as_flat(call, self.asked)
        self._refuse_typed_figures(call)
        sources = self.toolbox.results
        finding = self.toolbox.call(call.tool, call.arguments, self.turn)
        step = self.turn.steps[-1]
        if step.error:
            raise step.error
        if call.tool == "get_schema":
            return step
        if call.tool == "make_chart":
            return self._charted(step, finding)
        self._refuse_stand_in(stand_ins.in_call(step.call.arguments, self.asked))
        if call.tool == "run_sql":
            result = self._from_sql(step, finding)
        elif call.tool == "run_python":
            result = self._from_python(step, finding, sources)
        else:
            result = Result(step, finding, self._governed_sums(finding))
        step = self.turn.steps[-1] = replace(step, finding=result.finding, summary=_summary(step, result))
        if step.result_id:
            self.toolbox.origins = {**self.toolbox.origins, step.result_id: step}
        self.results[step.result_id or f"call{len(self.turn.steps)}"] = replace(result, step=step)
        return step

    def _refuse_typed_figures(self, call: Call) -> None:
        if call.tool not in FREE:
            require_nothing_typed(call, self.asked)
            return
        text, allowed = str(call.arguments.get(FREE[call.tool][0], "")), Allowed(frozenset(self.asked.numbers))
        if call.tool == "run_sql":
            typed = typed_in_sql(text, self.asked.dataset.engine.dialect, allowed)
        else:
            typed = free_python.typed_in_python(text, allowed)
        if typed is not None:
            self._refuse_stand_in(stand_ins.in_call(call.arguments, self.asked))
            raise Typed(
                f"Take out {typed[:40]!r} and work everything out from the data. For the future, call forecast."
            )

    def _from_sql(self, step: Step, finding: Finding) -> Result:
        free = FreeSql(step.call.arguments["query"], finding.tables[0], self.asked)
        if lacking := stand_ins.in_names(free.aliases, self.asked):
            if self.is_first_warning("stand-in"):
                raise BadCall(lacking.message, "If the question asks for that, decline. If not, use other names.")
            self._refuse_stand_in(lacking)
        table = free.relabelled()
        free.require_no_repeats()
        model, notes = self.asked.dataset.model, []
        for name in dict.fromkeys(free.misnamed()):
            metric = model.metrics[name]
            if self.is_first_warning("misnamed"):
                definition = f"{model.definition(name)} over {model.facts[metric.fact].table}"
                raise BadCall(f"That column is not {name}, which is {definition}.", "Work it out so, or rename it.")
            notes.append(f"The query calls a column {metric.label}, but that is not the governed {metric.label}.")
        worded = replace(self._worded(finding, table, free.scope), reading=free.reading)
        sums = frozenset(table.names[position] for position in free.sums)
        return self._free_result(step, replace(worded, notes=(*notes, *worded.notes)), finding, sums, free.scope)

    def _from_python(self, step: Step, finding: Finding, sources: dict[str, Table]) -> Result:
        if not finding.tables or not free_python.reads_results(step.call.arguments["code"]):
            raise BadCall("What is printed is not shown.", "End with a DataFrame or a number made from a result.")
        table = free_python.relabelled(finding.tables[0], sources.values(), self.asked)
        scopes = {
            result.scope or result.finding.reading
            for result in self.results.values()
            if result.scope or result.step.tier == "governed"
        }
        scope = f"from {'; '.join(sorted(scopes))}".replace("from where", "where") if scopes else ""
        return self._free_result(step, self._worded(finding, table, scope), finding, frozenset(), scope)

    def _worded(self, finding: Finding, table: Table, scope: str) -> Finding:
        anew = free_finding(table, self.asked.dataset.model.currency)
        headline = scoped(anew.headline, scope)
        return replace(finding, headline=headline, bullets=anew.bullets, tables=anew.tables, charts=anew.charts)

    def _free_result(self, step: Step, worded: Finding, raw: Finding, sums: frozenset[str], scope: str) -> Result:
        aliases = tuple(raw.tables[0].names)
        if worded.status == "estimate" or guardrails.is_projection(step.call, aliases, self.asked):
            worded = guardrails.as_estimate(worded)
        return Result(step, worded, sums, scope, aliases)

    def _governed_sums(self, finding: Finding) -> frozenset[str]:
        metrics = self.asked.dataset.model.metrics
        columns = (column for table in finding.tables[:1] for column in table.columns)
        return frozenset(c.name for c in columns if c.name in metrics and metrics[c.name].is_additive)

    def _charted(self, step: Step, finding: Finding) -> Step:
        """The chart goes to the result that it draws."""
        drawn = (key for key, result in reversed(self.results.items()) if result.finding.tables == finding.tables)
        key = next(drawn, step.result_id)
        result = self.results.get(key, Result(step, finding))
        self.results[key] = replace(result, finding=replace(result.finding, charts=finding.charts))
        return step

    def _refuse_stand_in(self, lacking: NotInData | None) -> None:
        if lacking:
            if self.turn.steps[-1].finding:
                self.turn.steps[-1] = replace(self.turn.steps[-1], finding=None, summary="Set its result aside")
            self.turn.steps.append(guardrails.stopped("no stand-ins", "Set aside a stand-in for what the data lacks"))
            raise Verdict(Finding.of_error(lacking))

    def _failed(self, step: Step) -> Step:
        verdict = as_verdict(step, self.asked)
        if verdict and is_perhaps_a_slip(verdict, self.asked) and self.is_first_warning("slip"):
            verdict = None
        why = verdict.headline if verdict else step.error.message if isinstance(step.error, Typed) else FAILED
        queries = tuple(replace(ran, error=why) if ran.error else ran for ran in step.queries)
        self.turn.steps.append(replace(step, summary=f"Tried a call. {why}", queries=queries, finding=verdict))
        if isinstance(step.error, Typed):
            self.turn.steps.append(guardrails.stopped("typed figures", "Kept the model's own words and figures out"))
        # In the course of an inquiry, one dead end is not the answer.
        if verdict and not (self.results and verdict.status == "not_in_data"):
            raise Verdict(verdict)
        return step


def arguments_of(call: ToolCall) -> dict[str, Any] | None:
    try:
        arguments = json.loads(call.arguments)
    except (ValueError, RecursionError):
        return None
    return arguments if isinstance(arguments, dict) else None


def _not_run(call: Call) -> Step:
    """SQL or code that was stopped is still listed, as a failed try."""
    if call.tool not in FREE:
        return Step(call=call, summary="", tier="governed")
    name, language = FREE[call.tool]
    tried = Ran(str(call.arguments.get(name, "")), error=FAILED, language=language)
    return Step(call=call, summary="", tier="open", queries=(tried,))


def _summary(step: Step, result: Result) -> str:
    return f"{step.summary.partition(': ')[0]}: {result.finding.reading}" if step.tier == "open" else step.summary
