"""Choose what the words at one position are. The longest match wins: a period, a member, a phrase or a number."""

from analyst.planners.builtin.sentence import Span, Tag
from analyst.planners.builtin.tagging.names import member_at, shortened_at
from analyst.planners.builtin.tagging.numbers import number_at
from analyst.planners.builtin.tagging.phrases import kind_at, phrase_at
from analyst.planners.builtin.tagging.text import STOPS, Match, Text
from analyst.planners.builtin.words.lexicon import keys_of, stem
from analyst.semantic.period_text import read_period

COUNT_LEADS = ("than", "only", "just", "exactly", "least", "most", "over", "under", "top", "bottom")
QUERY_NOUNS = ("query", "sql", "statement", "report", "script")
VERB_REACH = 6  # words from a verb to its "up" or "down"


def match_at(text: Text, at: int, previous: Span) -> Match:
    if special := _special_sense(text, at, previous):
        return Match(at + 1, special)
    phrase, number = phrase_at(text, at), number_at(text, at)
    if previous.is_a("link", "by") and (own := text.vocabulary.own.get((stem(text.words[at]),))):
        is_split = own.kind == "dimension" and phrase and not phrase.is_of("dimension", "metric")
        phrase = Match(at + 1, own) if is_split else phrase  # "by account for 2025"
    member = member_at(text, at, phrase, previous)
    if phrase and member and phrase.end == member.end and phrase.is_of("dimension", "metric"):
        return phrase._replace(twin=member.tag) if phrase.is_of("dimension") else phrase
    period = None if number and _is_quantity(text, number, previous) else _period_at(text, at)
    if period and phrase and _yields_to(phrase, period, text):
        period = None
    if number and phrase and phrase.end == number.end and not _is_pronoun(text, at):
        phrase = None
    if matches := [match for match in (period, member, phrase, number) if match]:
        return max(matches, key=lambda match: match.end)
    return shortened_at(text, at) or Match(at + 1, _punctuation(text, at))


def _yields_to(phrase: Match, period: Match, text: Text) -> bool:
    """Whether a period is better read as the phrase, as "previous year" and "up to 2000" (units) are."""
    if phrase.is_of("comparator"):
        amount = number_at(text, phrase.end)
        return amount is not None and amount.end == period.end and not _is_year(amount, text)
    return phrase.is_of("earlier", "yearend", "step") and phrase.end == period.end


def _is_year(number: Match, text: Text) -> bool:
    return bool(text.calendar.span.start.year <= number.tag.value.value <= text.calendar.span.end.year)


def _special_sense(text: Text, at: int, previous: Span) -> Tag | None:
    """As in "500+", "break that down", "a query that returns" and "a trailing 3-month average"."""
    word = text.words[at]
    if word == "+" and previous.kind == "number":
        return Tag("bound", ">=")
    if word == "beside":  # to the lexicon, it is the singular of "besides"
        return Tag("versus")
    if stem(word) == "return" and not set(QUERY_NOUNS).isdisjoint(text.words[max(0, at - 2) : at]):
        return Tag("filler") if text.word(at - 1) in ("that", "which", "to", "should", "must") else None
    if word in ("up", "down"):
        has_verb = any((stem(earlier),) in keys_of("phrasal") for earlier in text.words[max(0, at - VERB_REACH) : at])
        return Tag("filler") if has_verb else None
    return Tag("moving") if word == "trailing" and _is_window(text, at + 1) else None


def _is_window(text: Text, at: int) -> bool:
    """As in "3-month average", but not "12 months average order value"."""
    number = number_at(text, at)
    unit = number and phrase_at(text, number.end + (text.word(number.end) == "-"))
    return unit is not None and unit.is_of("unit") and kind_at(text, unit.end) in ("average", "moving")


def _is_pronoun(text: Text, at: int) -> bool:
    """Whether "one" counts nothing, as in "which one" and "quick one"."""
    is_counting = kind_at(text, at + 1) in ("metric", "dimension", "unit", "times", "bound")
    return text.word(at - 1) in ("which", "each", "the") or not (is_counting or text.word(at - 1) in COUNT_LEADS)


def _is_quantity(text: Text, number: Match, previous: Span) -> bool:
    """Whether a number that could be a year is an amount: "over 2000 units", but not "sales over 2024"."""
    is_limit = kind_at(text, number.end) == "bound" or previous.kind in ("comparator", "rank")
    return is_limit and not _is_year(number, text)


def _period_at(text: Text, at: int) -> Match | None:
    words, ahead = text.words, text.words[at : at + 6]
    is_comparing = any(word.startswith("compar") for word in words[:at]) and "from" not in words[at - 1 : at + 1]
    if is_comparing and "to" in ahead and "date" not in ahead:
        words = words[: words.index("to", at)]  # "compare Q3 to Q2" names two periods, and no range
    try:
        found = read_period(words, at, text.calendar)
    except ValueError as error:
        return Match(at + 1, Tag("impossible", str(error)))
    return Match(found.end, Tag("period", found)) if found else None


def _punctuation(text: Text, at: int) -> Tag:
    word = text.words[at]
    if word == ",":
        return Tag("link", "comma")
    if word[0] in STOPS or (word[0] == "-" and text.letters_around(at)[1] in " -"):
        return Tag("stop")
    return Tag("filler" if word == "-" else "unknown")
