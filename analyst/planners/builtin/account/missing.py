"""Notice what a question names and the data lacks: a topic, a place or a member."""

from collections.abc import Sequence

from analyst.datasets.dataset import Dataset
from analyst.errors import Ambiguous, NotInData
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import Sentence, Span
from analyst.planners.builtin.words.lexicon import key_of
from analyst.planners.builtin.words.members import member_index, name_words
from analyst.planners.builtin.words.spelling import is_everyday, places
from analyst.semantic.formatting import listing

MOST_NAME_WORDS = 3


def require_in_data(sentence: Sentence) -> None:
    for span in sentence.every("topic"):
        topic, needs = span.value
        raise NotInData(topic, f"To answer that, it would need {needs}.")
    for span in sentence.every("impossible"):
        raise Ambiguous(f"I could not read the period at “{span.text}”: {span.value}.")


def require_known_places(spans: Sequence[Span], dataset: Dataset) -> None:
    """Raises for a country or the like that no member is named after."""
    if not any(span.kind == "unknown" for span in spans):
        return
    index = member_index(dataset)
    for start in range(len(spans)):
        for end in range(min(len(spans), start + MOST_NAME_WORDS), start, -1):
            run = spans[start:end]
            text = " ".join(span.text for span in run)
            is_group = places().get(" ".join(key_of(text))) if any(span.kind == "unknown" for span in run) else None
            if is_group is None or text.lower() == "world" or index.whole(name_words(text)):
                continue
            if not is_group or any(index.whole(name.split()) for name, group in places().items() if group):
                raise NotInData(text.title() if text.islower() else text, _places_held(dataset))
            return


def _places_held(dataset: Dataset) -> str:
    for name, dimension in dataset.model.dimensions.items():
        members = () if dimension.hidden else dataset.members(name)
        if 0 < len(members) <= 12 and any(places().get(" ".join(key_of(member))) is False for member in members):
            return f"Its {dimension.label_plural} are {listing(members)}."
    return ""


def missing_name(draft: Draft) -> str | None:
    """The only words left are a proper name, where a member would stand, and no member's name has them."""
    sentence, index = draft.sentence, member_index(draft.dataset)
    left = sentence.leftovers
    if not 0 < len(left) <= MOST_NAME_WORDS or not all(map(_may_be_a_name, left)):
        return None
    is_run = all(sentence.previous(span) in left and not span.before for span in left[1:])
    is_placed = left[0].follows("in", "for", "from", "of", "did") or sentence.previous(left[0]).kind == "dimension"
    initials = [span.text[0] for span in sentence.spans if span.text[:1].isalpha()]
    is_title_case = all(map(str.isupper, initials)) and len(sentence.spans) > len(left) + 1
    is_known = all(index.mentions(span.word) for span in left)
    return " ".join(span.text for span in left) if is_run and is_placed and not (is_title_case or is_known) else None


def _may_be_a_name(span: Span) -> bool:
    return span.kind == "unknown" and span.text.istitle() and not is_everyday(span.word)
