"""Each follow-up, opened by its link, is about the metric and the slice that it names, and moves as it says."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from analyst import Analyst
from analyst.answers.links import parse_calls

ASKED = re.compile(
    r"(?P<place>.*?): (?:why (?:was|were) (?P<level>.*) (?P<side>higher|lower) than expected"
    r"|why did (?P<moved>.*) (?P<move>rise|fall) on|how did it move (?P<rate>.*?) on |does the plan allow)"
)
UP = {"higher": "rose", "rise": "rose", "lower": "fell", "fall": "fell"}


def check_follow_ups(dataset, period):
    """Returns how many named a slice or a metric."""
    analyst, checked = Analyst(dataset, "builtin"), 0
    briefing = analyst.briefing(period)
    for follow_up in briefing.follow_ups:
        [call] = parse_calls(parse_qs(urlsplit(briefing.link(follow_up)).query))
        answer, about = analyst.call(call.tool, **call.arguments), (period, follow_up.text)
        assert answer.status == "answered", about
        if stopped := re.search("why do (.*) orders stop", follow_up.text):
            assert {*stopped[1].split(" and ")} <= {cell for row in answer.tables[0].rows for cell in row}, about
        if not (asked := ASKED.match(follow_up.text)):
            continue
        filters, checked = call.arguments.get("filters", {}), checked + 1
        label = dataset.model.metrics[call.arguments["metrics"][0]].label
        named = asked["place"].lower() if asked["level"] == "it" else asked["level"] or asked["moved"] or asked["rate"]
        is_narrowed = any(name.startswith("not ") for name in filters)
        assert named in (None, f"like-for-like {label}" if is_narrowed else label), about
        members = [name for key, names in filters.items() if not key.startswith("not ") for name in names]
        for part in [] if asked["place"].lower() == label else asked["place"].split(" / "):
            assert any(member in part for member in members), about
        if call.tool == "explain_change" and (way := asked["side"] or asked["move"]):
            assert f" {UP[way]} " in answer.headline, about
    return checked


@pytest.mark.parametrize(
    ("name", "period"),
    [
        ("retailer", None),
        ("retailer", "2026-05"),
        *(("adventureworks", week) for week in ("2023-06-26", "2023-09-18", "2024-06-17", "2024-06-24", None)),
    ],
)
def test_a_follow_up_opens_what_it_names(name, period, request):
    assert check_follow_ups(request.getfixturevalue(name), period)


@pytest.mark.slow
@pytest.mark.parametrize("grain", ["week", "month", "quarter"])
@pytest.mark.parametrize("name", ["retailer", "adventureworks"])
def test_so_does_every_period_s(name, grain, request):
    dataset = request.getfixturevalue(name)
    periods = dataset.calendar().buckets(dataset.calendar().span, grain)
    assert sum(check_follow_ups(dataset, period) for period in periods) >= len(periods) / 2
