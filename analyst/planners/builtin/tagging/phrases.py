"""Match a phrase of the vocabulary."""

from analyst.planners.builtin.sentence import Tag
from analyst.planners.builtin.tagging.numbers import number_at
from analyst.planners.builtin.tagging.text import STOPS, Match, Text
from analyst.planners.builtin.words.lexicon import stems
from analyst.planners.builtin.words.vocabulary import is_as_written

VERB_LEADS = ("", *STOPS, ",", "please", "kindly", "you", "just", "now", "then", "also")
OBJECT_STARTS = ("the", "its", "their", "our", "my", "how", "what", "which", "whether", "each", "last", "this")
MOST_HYPHENS = 2


def phrase_at(text: Text, at: int) -> Match | None:
    """The longest phrase that begins there."""
    if text.word(at) in ("", "-"):
        return None
    known = text.vocabulary
    for end in range(min(len(text.words), at + known.longest + MOST_HYPHENS), at, -1):
        key = stems(text.words[at:end])
        found = known.get(key)
        if not found or text.words[end - 1] == "-" or _is_accident(text, at, end, found):
            continue
        if text.words[at:end] == ["state"] and text.word(at - 1) in VERB_LEADS and text.word(end) in OBJECT_STARTS:
            return Match(end, Tag("filler"))  # "please state our margin"
        return Match(end, found, known.twins.get(key) if found.kind == "metric" else None)
    return None


def kind_at(text: Text, at: int) -> str:
    phrase = phrase_at(text, at)
    return phrase.tag.kind if phrase else ""


def _is_accident(text: Text, at: int, end: int, found: Tag) -> bool:
    """Whether the words only happen to spell the phrase, and belong to their neighbours."""
    if not is_as_written(text.words[at:end], found):
        return True
    match found.kind:
        case "sort":  # "per order by channel"
            return text.word(at - 1) in ("per", "each")
        case "bound":  # "and over $3M"
            return number_at(text, end) is not None
        case "yearend":  # "for the year ending in March"
            return text.word(end) in ("ending", "ended")
        case "unit":  # "month and year to date"
            return text.words[end - 1 : end + 2] == ["year", "to", "date"]
    return False
