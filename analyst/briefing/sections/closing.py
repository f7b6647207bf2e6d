"""The foot of the page: follow-ups and data caveats."""

from collections.abc import Iterator, Sequence

from analyst.answers.answer import Call, Suggestion
from analyst.answers.caveats import caveats
from analyst.briefing.figures.edition import TREND_LENGTH, Edition
from analyst.briefing.figures.kpis import Kpis
from analyst.briefing.sections.passage import Passage, Words
from analyst.semantic.formatting import capitalised
from analyst.semantic.periods import Period

FEWEST, MOST = 2, 3


def follow_ups(passages: Sequence[Passage], edition: Edition, is_empty: bool) -> tuple[Suggestion, ...]:
    """Gaps in the data come first, then each part's leading question, then the rest: one for each subject."""
    leading = [item for passage in passages for item in passage.follow_ups[:1]]
    ranked = [*_data_questions(edition, is_empty), *leading, *(item for p in passages for item in p.follow_ups[1:])]
    by_subject: dict[str, Suggestion] = {}
    for item in ranked:
        by_subject.setdefault(item.text.partition(": ")[0], item)
    chosen = list(by_subject.values())
    return tuple(chosen[:MOST] if len(chosen) >= FEWEST else [*chosen, *_general_questions(edition)][:FEWEST])


def data_caveats(kpis: Kpis, edition: Edition) -> Iterator[str]:
    model = edition.model
    if edition.is_covered:
        names = tuple(row.name for row in kpis.rows if row.metric.fact == model.main_fact)
        period = edition.period if edition.is_part else edition.whole
        yield from caveats(edition.query().but(metrics=names, period=period), edition.dataset)
    if edition.before and edition.before not in kpis.active and edition.period in kpis.active:
        say = Words(edition)
        yield f"The data has no {say.rows}{say.scope} for {say.dates(edition.before)}, which counts as zero above."
    yield from (row.metric.caveat for row in kpis.rows if row.metric.caveat)
    yield from edition.dataset.notes
    yield from model.caveats


def without_repeats(notes: Sequence[str]) -> tuple[str, ...]:
    """A ratio's caveat may hold those of its parts."""
    return tuple(note for note in dict.fromkeys(notes) if note and not any(note in o and note != o for o in notes))


def _data_questions(edition: Edition, is_empty: bool) -> Iterator[Suggestion]:
    say, stops = Words(edition), edition.stops
    if stops:
        shown = [stop for stop in stops if stop.dimension == stops[0].dimension]  # one chart has one split
        call = trend(edition, splits=(shown[0].dimension,), grain="month")
        yield Suggestion(f"Data team: why do {say.stopped(shown)} stop, and when can they be loaded?", call)
    elif is_empty and not edition.is_between_batches:
        yield Suggestion(f"Data team: are {say.rows} for {edition.whole.label} still to be loaded?", trend(edition))


def _general_questions(edition: Edition) -> Iterator[Suggestion]:
    label, span = Words(edition).label(edition.metric), edition.dataset.calendar().span
    yield Suggestion(
        f"{capitalised(label)} by {edition.grain}: does the trend match what the team saw?", trend(edition)
    )
    totals = edition.query().but(metrics=edition.model.kpis or (edition.metric,), period=span)
    yield Suggestion("Finance: do the data's totals agree with the books?", Call("query_metric", totals.to_json()))


def trend(edition: Edition, **changes: object) -> Call:
    """The periods around this one, or the data's nearest."""
    span = edition.dataset.calendar().span
    query = edition.query().but(grain=edition.grain).but(**changes)
    grain = query.grain or edition.grain
    middle = Period.containing(min(max(edition.whole.start, span.start), span.end), grain)
    around = Period(middle.shift(-TREND_LENGTH).start, middle.shift(TREND_LENGTH).end)
    return Call("query_metric", query.but(period=around.overlap(span)).to_json())
