"""Which measure a claim is about: revenue, say, and not margin."""

from collections.abc import Iterator

from analyst.answers.figure_check.prose.claims import Claim
from analyst.answers.figure_check.prose.vocabulary import stems
from analyst.answers.figure_check.results.evidence import Evidence
from analyst.answers.figure_check.results.series import Series, measure_words


def is_its_measure(claim: Claim, series: Series, evidence: Evidence) -> bool:
    """False where the nearest words that name a measure fit another one better."""
    rivals = _rivals(claim, series, evidence)
    for nearness, words in enumerate(words_around(claim)):
        own = words & series.words
        # Further off, "customers" or "orders" is seldom the name of a measure that no result has.
        nearby = (rival for rival in rivals if rival.points or rival.unit != "count" or nearness == 0)
        if any(words & rival.words > own and _is_spelt_out(rival, words) for rival in nearby):
            return False
        if own:
            break
    return True


def words_around(claim: Claim) -> Iterator[frozenset[str]]:
    """The stems around it, nearest first. Beyond its sentence, the opening one sets the subject."""
    previous = [figure for figure in claim.figures if figure.at < claim.at and not figure.counted_rows]
    taken = [mark for figure in previous for mark in figure.after[:2]]  # the "orders" of "500 orders made $5M"
    unlike = [figure for figure in claim.figures if claim.mark.figure and figure.mark.form != claim.mark.form]
    theirs = {mark.word for figure in unlike for mark in figure.after[:1]}  # the "margin" of "$5M (38% margin)"
    sentences = [claim.sentence, *claim.earlier[:1], *reversed(claim.earlier[1:])]
    groups = [
        claim.after[:1],
        [*(mark for mark in claim.before if mark not in taken), *claim.after[:4]],
        *([mark] for mark in claim.preceding if mark.word not in theirs),
        *([mark for mark in sentence if mark.word not in theirs] for sentence in sentences),
    ]
    for marks in groups:
        yield stems(" ".join(mark.word for mark in marks if mark.is_word and mark.word != "ordered"))


def _rivals(claim: Claim, series: Series, evidence: Evidence) -> list[Series]:
    """The other measures that the claim could be about, going by its unit."""
    rivals = [*evidence.series, *(evidence.metrics if evidence.is_a_metric(series) else ())]
    if claim.says("range"):  # a forecast's bounds are columns of their own
        rivals = [rival for rival in rivals if not (rival.is_governed and rival.table == series.table)]
    form = claim.mark.form
    is_relative = form is None or (form in ("percent", "times") and not series.is_percent)
    if is_relative:
        return rivals
    unit = series.unit or (form if form in ("money", "percent") else "count")
    if unit in ("percent", "points"):
        return [rival for rival in rivals if rival.is_percent]
    return [rival for rival in rivals if rival.unit in (unit, None)]


def _is_spelt_out(rival: Series, words: frozenset[str]) -> bool:
    """One word of "purchase spend" or "new products" does not name it, unless that tells two free columns apart."""
    if rival.points and not rival.is_governed:
        return True
    return any(name and name <= words for name in map(measure_words, (rival.label, *rival.synonyms)))
