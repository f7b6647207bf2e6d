"""The exact phrases that open or save a report. They are read whole or not at all, before any planner is asked."""

import re
from contextlib import suppress
from typing import Any

from analyst.answers.answer import Call, Finding, Suggestion
from analyst.datasets.binding import dimension_name, dimensions_holding, named_filter
from analyst.datasets.dataset import Dataset
from analyst.errors import Ambiguous, AnalystError
from analyst.reports.moving import period_of, read_period
from analyst.reports.pinning import WHOLE_REPORTS, pinned
from analyst.reports.report import Report
from analyst.reports.shelf import report_name
from analyst.reports.templates import template_names
from analyst.semantic.formatting import capitalised
from analyst.semantic.query import Filter, Query
from analyst.tools.reporting import report_for
from analyst.tools.toolbox import Toolbox, Turn

DEFAULT_TITLE = "My report"
LONGEST_REQUEST = 200
_POLITE = re.compile(r"^(please |(can|could|would) you (please )?)|,? please$", re.IGNORECASE)
_SAVE = re.compile(
    r"(?P<verb>save|pin|add|keep|put) (this|that|it)( answer| chart| table| one)?"
    r"( (as|to|in|into|on) (my |our |the |a new |a )?(?P<called>report (called|named) )?(?P<title>.+))?",
    re.IGNORECASE,
)
A_REPORT = re.compile(r"\b(report|review|pack|dashboard|deck)\b", re.IGNORECASE)
_OPENING = re.compile(
    r"^((show|give|get|build|make|write|send) (me|us)|show|open|run|rerun|draw|build|make|create|prepare|generate|do"
    r"|i (need|want|would like)|i'd like)? ?(\b(my|our|the|a) )?",
    re.IGNORECASE,
)
_PROFILE = re.compile(
    r"(tell (me|us) (more |all |everything )?about|who is|profile( of| for)?) (?P<name>.+)|(?P<own>.+?)('s)? profile",
    re.IGNORECASE,
)
_LINK = re.compile(r"(?:^| )(?:for|in|as of|as at|of|during|only|just) ", re.IGNORECASE)


def answer(question: str, toolbox: Toolbox, turn: Turn) -> Finding | None:
    text = _POLITE.sub("", " ".join(question.replace("’", "'").split()).rstrip("?!"))
    if len(text) > LONGEST_REQUEST:
        return None
    if (asked := _SAVE.fullmatch(text.rstrip("."))) and (title := _title(asked, toolbox)):
        return _saved(title, toolbox)
    for words in dict.fromkeys(_OPENING.sub("", one) for one in (text, text.rstrip("."))):
        if call := _report_call(words, toolbox) or _profile_call(words, toolbox.dataset):
            return toolbox.call(call.tool, call.arguments, turn)
    return None


def _title(asked: re.Match[str], toolbox: Toolbox) -> str | None:
    """None where the words name no report, as in "save this as a CSV"."""
    title, names = (asked["title"] or "").strip("\"'“”"), toolbox.reports.names()
    if title.lower() in ("", "report") and report_name(title) not in names:
        return next(iter(names), DEFAULT_TITLE) if title or asked["verb"].lower() in ("pin", "save") else None
    is_named = asked["called"] or asked["verb"].lower() == "pin" or report_name(title) in names
    return title if is_named or A_REPORT.search(title) else None


def _saved(title: str, toolbox: Toolbox) -> Finding:
    shelf, dataset, last, name = toolbox.reports, toolbox.dataset, toolbox.last_answer, report_name(title)
    if last is None:
        raise Ambiguous("There is no answer to save yet.", "Ask a question first, and then save its answer.")
    if last.call and last.call.tool in WHOLE_REPORTS:
        report = report_for(last.call, dataset, shelf).but(title=capitalised(title))
        name = shelf.add(report)
    else:
        earlier = (
            shelf.get(name) if name in shelf.names() else Report(title=DEFAULT_TITLE).but(title=capitalised(title))
        )
        shelf.put(name, report := pinned(earlier, last, dataset))
    count = len(report.tiles)
    return Finding(
        headline=f"Saved in the report “{report.title}”, which now has {count} tile{'s' * (count != 1)}.",
        bullets=(f"Its tiles follow its period, which is now {period_of(report, dataset).label}, and its filters.",),
        notes=() if shelf.is_lasting else ("It is kept only for as long as this session lasts.",),
        suggestions=(Suggestion(f"Open {report.title}", Call("report", {"name": name})),),
    )


def _report_call(text: str, toolbox: Toolbox) -> Call | None:
    """A saved report comes before a template of the same name. What stands around the name must all be read."""
    saved = {name.replace("-", " "): name for name in toolbox.reports.names()}
    for words, name in sorted((template_names() | saved).items(), key=lambda item: -len(item[0])):
        pattern = r"\W+".join(map(re.escape, words.split()))
        found = re.search(rf"(?<!\w){pattern}(?P<kind> report)?(?!\w)", text, re.IGNORECASE)
        # A saved report called "Revenue" must not take the question "revenue".
        if found and (words not in saved or A_REPORT.search(found[0])):
            before, after = text[: found.start()].strip().removesuffix("'s"), text[found.end() :].strip(" ,:")
            if (arguments := _scope([before, *_LINK.split(after)], toolbox.dataset)) is not None:
                return Call("report", {"name": name, **arguments})
    return None


def _scope(phrases: list[str], dataset: Dataset) -> dict[str, Any] | None:
    """None unless each phrase is the one period, or a member."""
    periods: list[str] = []
    filters: list[Filter] = []
    for phrase in filter(None, (phrase.strip(" ,") for phrase in phrases)):
        if period := _period(phrase, dataset):
            periods.append(period)
            continue
        try:
            filters.append(named_filter(phrase.removesuffix(" only"), dataset))
        except AnalystError:
            return None
    scope = Query(filters=tuple(filters)).to_json()
    return None if periods[1:] else scope | {"period": periods[0]} if periods else scope


def _profile_call(text: str, dataset: Dataset) -> Call | None:
    if not (found := _PROFILE.fullmatch(text)):
        return None
    words = found["name"] or found["own"]
    cuts = [(words[: link.start()], _period(words[link.end() :], dataset)) for link in _LINK.finditer(words)]
    for name, period in [(words, ""), *(cut for cut in cuts if cut[1])]:
        if arguments := _member(name, dataset):
            return Call("profile", arguments | ({"period": period} if period else {}))
    return None


def _member(name: str, dataset: Dataset) -> dict[str, str] | None:
    """Such as "Bikes", "the Bikes category" or "customer Kim Lee"."""
    words = re.sub("^(the|our) ", "", name, flags=re.IGNORECASE).split(" ")
    readings = [("", name), ("", " ".join(words)), (words[0], " ".join(words[1:])), (words[-1], " ".join(words[:-1]))]
    for kind, member in readings:
        with suppress(AnalystError):
            holders = dimensions_holding(member, dataset)
            if not kind:
                return {"member": member}
            if (dimension := dimension_name(kind, dataset.model)) in holders:
                return {"member": member, "dimension": dimension}
    return None


def _period(text: str, dataset: Dataset) -> str:
    with suppress(AnalystError):
        return read_period(text.lower(), dataset).code
    return ""
