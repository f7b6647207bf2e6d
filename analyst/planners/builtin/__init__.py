"""The built-in planner: words, tagged spans, a tool call, and then an account of every word.

It answers only when each span was used. Otherwise it names what was left and offers its nearest reading.
"""

from dataclasses import replace

from analyst.answers.answer import Finding
from analyst.answers.joining import joined
from analyst.datasets.binding import bind
from analyst.errors import AnalystError, BadCall, Refused
from analyst.planners.builtin.assembly import assemble
from analyst.planners.builtin.clauses import parts_of, without_background
from analyst.planners.builtin.declining import declined, definition, missing_place, require_in_data
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.follow_ups import start_draft
from analyst.planners.builtin.leaders import place_sentence
from analyst.planners.builtin.restating import without_formulas
from analyst.planners.builtin.routing import without_implied
from analyst.planners.builtin.sentence import NotUnderstood, Sentence, Span
from analyst.planners.builtin.tagging import tag
from analyst.planners.builtin.writes import write_request
from analyst.semantic.model import PERIOD
from analyst.semantic.period_text import parse_period
from analyst.semantic.query import Threshold
from analyst.tools.toolbox import Toolbox, Turn

ANSWERS = ("answered", "estimate")
READ_ONLY = Refused(
    "I can't change the data: it is opened read-only.", "I can show you the figures that a change would touch."
)


def answer(question: str, toolbox: Toolbox, turn: Turn) -> Finding:
    write = write_request(question)
    if write == "certain" or (write and toolbox.state is None):
        return Finding.of_error(READ_ONLY)
    tagged = tag(without_formulas(question, toolbox.dataset), toolbox.dataset)
    spans, background = without_background(without_implied(tagged))
    state = toolbox.state
    findings: list[Finding] = []
    for part in parts_of(spans):
        findings.append(_answer_part(part, toolbox, turn, is_continued=bool(findings)))
        if findings[-1].status not in ANSWERS:
            toolbox.state = state
            kinds = {span.kind for span in spans}
            is_edit = "pronoun" in kinds or not kinds & {"unknown", "number", "period", "member", "subject"}
            return Finding.of_error(READ_ONLY) if write and not is_edit else findings[-1]
    notes = [span.note for span in spans if span.note] + [
        f"“{clause}” is taken as background." for clause in background
    ]
    return _noted(joined(findings), notes)


def _answer_part(spans: list[Span], toolbox: Toolbox, turn: Turn, is_continued: bool) -> Finding:
    sentence, dataset = Sentence(spans), toolbox.dataset
    try:
        require_in_data(sentence, dataset)
        if _asks_about_data(sentence):
            return toolbox.call("get_schema", {}, turn)
        if sentence.spans and (defined := definition(sentence, dataset)):
            return defined
        missing_place(spans, dataset)
        draft = start_draft(sentence, dataset, toolbox.state, is_continued)
    except AnalystError as error:
        return Finding.of_error(error)
    try:
        assemble(draft)
        if not sentence.leftovers and draft.is_query:
            bind(draft.query, dataset)
    except BadCall as error:
        return declined(draft, NotUnderstood(f"I could not turn that into a query. {error.message}"))
    except AnalystError as error:
        return declined(draft, error)
    if sentence.leftovers:
        return declined(draft, None)
    finding = _run_against_overall(draft.overall, draft, toolbox, turn) if draft.overall else _run(draft, toolbox, turn)
    return _noted(finding, draft.notes)


def _asks_about_data(sentence: Sentence) -> bool:
    is_greeting = bool(sentence.spans) and all(span.kind == "greeting" for span in sentence.spans)
    return is_greeting or (bool(sentence.every("tool", "get_schema")) and not sentence.has("rank", "member", "period"))


def _run_against_overall(test: Threshold, draft: Draft, toolbox: Toolbox, turn: Turn) -> Finding:
    whole = toolbox.call("query_metric", draft.query.bare(metrics=(test.column,)).to_json(), turn)
    limit = whole.tables[0].values(test.column)[0] if whole.tables and whole.tables[0].rows else None
    if limit is None:
        return whole
    known = Threshold(test.column, test.operator, limit)
    draft.set(thresholds=tuple(known if item == test else item for item in draft.query.thresholds))
    return joined([_run(draft, toolbox, turn), whole])


def _run(draft: Draft, toolbox: Toolbox, turn: Turn) -> Finding:
    ranking = draft.leaders_first and toolbox.call("query_metric", draft.leaders_first.to_json(), turn)
    if ranking and not _about_leaders(draft, ranking):
        return Finding.of_error(NotUnderstood("That ranking has too few rows, or too many to ask more about."))
    findings = []
    for call in draft.calls():
        finding = toolbox.call(call.tool, call.arguments, turn)
        if finding.status not in ANSWERS:
            return finding
        findings.append(_charted(finding, draft.chart, toolbox, turn) if draft.chart else finding)
    if ranking and draft.place > 1:
        findings[0] = replace(findings[0], headline=place_sentence(ranking, draft), bullets=())
    return joined([*findings, ranking] if ranking else findings)


def _charted(finding: Finding, kind: str, toolbox: Toolbox, turn: Turn) -> Finding:
    """A chart that does not suit the figures is a note, and no reason to withhold them."""
    charted = toolbox.call("make_chart", {"kind": kind}, turn)
    return charted if charted.status in ANSWERS else _noted(finding, [charted.headline])


def _about_leaders(draft: Draft, ranking: Finding) -> bool:
    leaders = {name: list(members) for name, members in ranking.leaders.items()}
    if not ranking.tables or max(map(len, leaders.values()), default=-1) != len(ranking.tables[0].rows):
        return False
    if len(ranking.tables[0].rows) < draft.place:
        return False
    if "share_of" in draft.extras:
        draft.extras["share_of"] = leaders
    elif PERIOD in leaders:
        draft.set(period=parse_period(leaders[PERIOD][-1]), grain=None)
    else:
        for name, members in leaders.items():
            draft.query = draft.query.narrowed(name, *members[draft.place - 1 :])
    return True


def _noted(finding: Finding, notes: list[str]) -> Finding:
    return replace(finding, notes=tuple(dict.fromkeys((*finding.notes, *notes))))
