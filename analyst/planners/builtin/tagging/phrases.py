"""Match a phrase of the vocabulary."""

from analyst.planners.builtin.sentence import Tag
from analyst.planners.builtin.tagging.numbers import number_at
from analyst.planners.builtin.tagging.text import STOPS, Match, Text
from analyst.planners.builtin.words.lexicon import stem, stems
from analyst.planners.builtin.words.vocabulary import is_as_written
from analyst.semantic.period_text.cursor import UNITS
from analyst.semantic.period_text.dates import MONTHS

IMPERATIVES = ("state", "output", "group", "share", "express")  # nouns too, but not in "please state our margin"
VERB_LEADS = ("", *STOPS, ",", "please", "kindly", "you", "just", "now", "then", "also")
OBJECT_STARTS = ("the", "its", "their", "our", "my", "how", "what", "which", "whether", "each", "last", "this")
MOST_HYPHENS = 2


def phrase_at(text: Text, at: int) -> Match | None:
    """The longest phrase that begins there."""
    if text.word(at) in ("", "-"):
        return None
    if text.word(at) in IMPERATIVES and text.word(at - 1) in VERB_LEADS and text.word(at + 1) in OBJECT_STARTS:
        return Match(at + 1, Tag("filler"))
    known = text.vocabulary
    for end in range(min(len(text.words), at + known.longest + MOST_HYPHENS), at, -1):
        key = stems(text.words[at:end])
        found = known.get(key)
        if not found or text.words[end - 1] == "-" or _is_accident(text, at, end, found):
            continue
        return Match(end, found, known.twins.get(key) if found.kind == "metric" else None)
    return None


def kind_at(text: Text, at: int) -> str:
    phrase = phrase_at(text, at)
    return phrase.tag.kind if phrase else ""


def _is_accident(text: Text, at: int, end: int, found: Tag) -> bool:
    """Whether the words only happen to spell the phrase, and belong to their neighbours."""
    if not is_as_written(text.words[at:end], found):
        return True
    if end - at > 1 and text.word(end - 1) in ("first", "last") and _is_time(text, end):  # "came in last week"
        return True
    match found.kind:
        case "sort":  # "per order by channel"
            return text.word(at - 1) in ("per", "each")
        case "bound":  # "and over $3M"
            return number_at(text, end) is not None
        case "yearend":  # "for the year ending in March"
            return text.word(end) in ("ending", "ended", "just")
        case "unit":  # "month and year to date"
            return text.words[end - 1 : end + 2] == ["year", "to", "date"]
    return False


def _is_time(text: Text, at: int) -> bool:
    """Whether "first" or "last" before that position begins a period."""
    count = number_at(text, at)
    word = text.word(count.end if count else at)
    return stem(word) in UNITS or word in (*MONTHS, "half", "fiscal", "financial", "full")
