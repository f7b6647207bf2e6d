"""Read runs of days: "Monday to Friday", "on weekdays"."""

from itertools import pairwise

from analyst.planners.builtin.positions import SPLIT_CUES
from analyst.planners.builtin.sentence import Span, Tag
from analyst.planners.builtin.words.members import Choice
from analyst.semantic.period_text.ranges import UNTIL
from analyst.semantic.query import WEEKDAY, WEEKDAYS

WORKING_DAYS = Tag("member", (Choice(WEEKDAY, WEEKDAYS[:5]),))


def read_working_days(spans: list[Span]) -> None:
    """In "on weekdays" and "weekday against weekend" they are Monday to Friday, and no split."""
    weekends = [span for span in spans if span.kind == "member" and span.says("weekend", "weekends")]
    for earlier, span in pairwise([Span("edge"), *spans]):
        is_named = span.says("weekdays") and earlier.says("on", "during", "only")
        is_rival = weekends and span.says("weekday", "weekdays") and not earlier.is_a("link", *SPLIT_CUES)
        if span.is_a("dimension", WEEKDAY) and (is_named or is_rival):
            span.become(WORKING_DAYS)


def with_weekday_ranges(spans: list[Span]) -> list[Span]:
    for at in range(len(spans) - 2):
        first, last = _day(spans[at]), _day(spans[at + 2])
        if first is None or last is None:
            continue
        earlier, joiner, later = spans[:at], spans[at + 1], spans[at + 3 :]
        opener = earlier[-1].word if earlier else ""
        is_between = opener == "between" and joiner.says("and")
        if not (is_between or joiner.word in UNTIL) or _names_two_days([*earlier, *later], opener, joiner):
            continue
        days = (WEEKDAYS * 2)[first : first + (last - first) % len(WEEKDAYS) + 1]
        text = " ".join(span.text for span in spans[at : at + 3])
        is_week = len(days) == len(WEEKDAYS)
        run = Span("dimension", WEEKDAY, text) if is_week else Span("member", (Choice(WEEKDAY, days),), text)
        if opener == "from" and any(span.kind == "move" for span in earlier):
            run = Span("unknown", text=text)  # a change from one day to the other, or a change on all of them
        elif opener in ("across", "by") and not is_week:
            earlier = [*earlier, Span("dimension", WEEKDAY, "weekday"), Span("link", "for", "for")]
        return with_weekday_ranges([*(earlier[:-1] if is_between else earlier), run, *later])
    return spans


def _day(span: Span) -> int | None:
    days = [choice.members for choice in span.value if choice.dimension == WEEKDAY] if span.kind == "member" else []
    return WEEKDAYS.index(days[0][0]) if days and len(days[0]) == 1 and days[0][0] in WEEKDAYS else None


def _names_two_days(others: list[Span], opener: str, joiner: Span) -> bool:
    """As "compare Monday to Friday" does, with nothing else to compare."""
    is_comparing = any(span.kind == "versus" for span in others) and joiner.says("to", "and") and opener != "from"
    has_rivals = sum(span.kind == "period" for span in others) > 1 or any(
        choice.dimension == WEEKDAY for span in others if span.kind == "member" for choice in span.value
    )
    return is_comparing and not has_rivals
