"""Run a finished draft's calls, with any that must come first."""

from dataclasses import replace

from analyst.answers.answer import Call, Finding
from analyst.answers.joining import joined
from analyst.datasets.binding import bind
from analyst.language.printer import text_of
from analyst.language.tree import Dimension, Function, In
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import NotUnderstood
from analyst.semantic.formatting import Formatter
from analyst.semantic.model import PERIOD
from analyst.semantic.period_text import parse_period
from analyst.semantic.query import Threshold
from analyst.tools.querying import lowered
from analyst.tools.toolbox import Toolbox, Turn

ANSWERS = ("answered", "estimate")
ADJECTIVES = {"most": "highest", "least": "lowest", "fewest": "lowest"}


def run(draft: Draft, toolbox: Toolbox, turn: Turn) -> Finding:
    if draft.overall:
        return noted(_run_against_overall(draft.overall, draft, toolbox, turn), draft.notes)
    return noted(_run_calls(draft, toolbox, turn), draft.notes)


def _run_against_overall(test: Threshold, draft: Draft, toolbox: Toolbox, turn: Turn) -> Finding:
    whole = toolbox.call("query_metric", draft.query.bare(metrics=(test.column,)).to_json(), turn)
    limit = whole.tables[0].values(test.column)[0] if whole.tables and whole.tables[0].rows else None
    if limit is None:
        return whole
    known = Threshold(test.column, test.operator, limit)
    draft.set(thresholds=tuple(known if item == test else item for item in draft.query.thresholds))
    return joined([_run_calls(draft, toolbox, turn), whole])


def _run_calls(draft: Draft, toolbox: Toolbox, turn: Turn) -> Finding:
    ranking = draft.leaders_first and toolbox.call("query_metric", draft.leaders_first.to_json(), turn)
    if ranking and ranking.status not in ANSWERS:
        return ranking
    is_set = ranking and draft.place == 1 and PERIOD not in ranking.leaders
    if ranking and not is_set and not _narrow_to_leaders(draft, ranking):
        return Finding.of_error(NotUnderstood("That ranking has too few rows, or too many to ask more about."))
    findings = []
    for call in _calls_among_leaders(draft) if is_set else draft.calls():
        finding = toolbox.call(call.tool, call.arguments, turn)
        if finding.status not in ANSWERS:
            return finding
        findings.append(_charted(finding, draft.chart, toolbox, turn) if draft.chart else finding)
    if ranking and draft.place > 1:
        findings[0] = replace(findings[0], headline=_place_sentence(ranking, draft), bullets=())
    return joined([*findings, ranking] if ranking else findings)


def _charted(finding: Finding, kind: str, toolbox: Toolbox, turn: Turn) -> Finding:
    """A chart that does not suit the figures is a note, and no reason to withhold them."""
    charted = toolbox.call("make_chart", {"kind": kind}, turn)
    return charted if charted.status in ANSWERS else noted(finding, [charted.headline])


def _calls_among_leaders(draft: Draft) -> list[Call]:
    """The ranking stays a query, with no period of its own, so that a follow-up about another year ranks that year."""
    assert draft.leaders_first
    dataset = draft.dataset
    ranking = lowered(bind(draft.leaders_first, dataset), dataset)
    leaders = In(Dimension(draft.leaders_first.splits[0]), replace(ranking, columns=ranking.columns[:1], period=None))
    if "share_of" not in draft.extras:
        draft.set(where=text_of(leaders))
        return draft.calls()
    whole = lowered(bind(draft.query, dataset), dataset)
    shares = tuple(Function("share_of", (column, leaders)) for column in whole.columns)
    return [Call("query", {"text": text_of(replace(whole, columns=shares))})]


def _narrow_to_leaders(draft: Draft, ranking: Finding) -> bool:
    """Make the draft about the members that the ranking found, if it has enough and names them all."""
    leaders = {name: list(members) for name, members in ranking.leaders.items()}
    if not ranking.tables or max(map(len, leaders.values()), default=-1) != len(ranking.tables[0].rows):
        return False
    if len(ranking.tables[0].rows) < draft.place:
        return False
    if PERIOD in leaders:
        draft.set(period=parse_period(leaders[PERIOD][-1]), grain=None)
    else:
        for name, members in leaders.items():
            draft.query = draft.query.narrowed(name, *members[draft.place - 1 :])
    return True


def noted(finding: Finding, notes: list[str]) -> Finding:
    return replace(finding, notes=tuple(dict.fromkeys((*finding.notes, *notes))))


def _place_sentence(ranking: Finding, draft: Draft) -> str:
    """Alone in its table, the second best would be called the highest."""
    table, metric = ranking.tables[0], draft.query.metrics[0]
    key, names = next(iter(ranking.leaders.items()))
    name = parse_period(names[-1]).label if key == PERIOD else names[-1]
    ordinal = draft.sentence.every("ordinal")[0]
    end = draft.sentence.next(ordinal).word
    place = f"{name} is the {ordinal.word} {ADJECTIVES.get(end, end)}"
    if metric not in table.names or draft.query.compare:
        return f"{place}."
    figure = Formatter(draft.model.currency).short(table.values(metric)[-1], draft.model.metrics[metric].unit)
    return f"{place}, with {draft.model.metrics[metric].label} of {figure}."
