"""Match a member's name, where its words are not there in their everyday sense."""

from collections.abc import Sequence

from analyst.planners.builtin.sentence import Span, Tag
from analyst.planners.builtin.tagging.exact import begins_at, end_of_signs, nearest_as_written
from analyst.planners.builtin.tagging.phrases import kind_at, phrase_at
from analyst.planners.builtin.tagging.text import Match, Text
from analyst.planners.builtin.words.lexicon import stem, stems
from analyst.planners.builtin.words.members import LONGEST_NAME, Choice, name_words
from analyst.planners.builtin.words.spelling import is_everyday

NAME_LEADS = ("", "in", "the", "of", "and", "or", "vs", "v", "non", "outside", "excluding", "except", "only", "about")
WEAK_KINDS = ("filler", "aside", "verb", "topic", "beyond", "level")  # a familiar member's name wins over these
SPLIT_LEADS = ("by", "per", "each", "which", "best", "worst", "top")
LIST_JOINERS = (",", "and", "or", "vs", "versus", "v", "&", "/")


def member_at(text: Text, at: int, phrase: Match | None, previous: Span) -> Match | None:
    """The longest name that begins there. `phrase` is what the same words would otherwise mean."""
    words: list[str] = []
    longest, must_be_exact = None, False
    for end in range(at + 1, min(len(text.words), at + 2 * LONGEST_NAME) + 1):
        if not text.name_words[end - 1]:
            must_be_exact |= not words or text.words[end - 1] in "?;:"  # "#1 Pick", "Part 2: Return"
            continue
        words += text.name_words[end - 1]
        if not text.index.knows(words):
            continue
        whole = nearest_as_written(text.index.whole(words), text, at, end)
        whole = [choice for choice in whole if not must_be_exact or begins_at(choice, text, at)]
        last = end_of_signs(whole, text, end)
        whole = [choice for choice in whole if _is_meant(choice, text, at, last, phrase, previous)]
        is_settled = whole and (text.word(at - 1) == "in" or len(words) > 1 or text.index.is_familiar(whole[0]))
        parts = [] if is_settled or must_be_exact else text.index.partial(words)
        if choices := [*whole, *(choice for choice in parts if _is_telling(choice, words, text))]:
            longest = Match(last if whole else end, Tag("member", tuple(text.index.in_order(choices))))
    return longest


def shortened_at(text: Text, at: int) -> Match | None:
    """In "road and mountain bikes", the first word borrows the last word of the list's last name."""
    if text.word(at + 1) not in LIST_JOINERS or not text.name_words[at]:
        return None
    for head in range(at + 3, min(at + 9, len(text.words))):
        last = text.name_words[head - 1] + text.name_words[head]
        completed = text.name_words[at] + text.name_words[head]
        if len(last) > 1 and text.index.whole(last) and (choices := text.index.whole(completed)):
            return Match(at + 1, Tag("member", tuple(choices)))
        metric = text.vocabulary.get(stems(completed))
        if metric and metric.kind == "metric" and text.vocabulary.get(stems(last)):
            return Match(at + 1, metric)
    return None


def _is_meant(choice: Choice, text: Text, at: int, end: int, phrase: Match | None, previous: Span) -> bool:
    words, following = text.words[at:end], phrase_at(text, end)
    is_titled = previous.is_a("dimension", choice.dimension)  # "customer 14646"
    is_labelled = following is not None and following.tag == Tag("dimension", choice.dimension)  # "the West region"
    if (is_titled or is_labelled) and not (phrase and phrase.is_of("link", "rank")):
        return is_titled or not words[0].isdigit()
    rival = phrase.tag if phrase and phrase.end == end else None
    if len(words) > 1:
        is_plain = all(stem(word) in text.vocabulary.words or stem(word) in text.index.familiar for word in words)
        return text.index.is_familiar(choice) or not (rival or (is_plain and text.written(at, end).islower()))
    if words[0].isdigit():
        return len(words[0]) > 4 and previous.kind != "comparator"
    return _is_name(choice, text, at, rival)


def _is_name(choice: Choice, text: Text, at: int, rival: Tag | None) -> bool:
    """For a single word: "US" but not "show us", "Reading" but not "reading"."""
    word, written, is_familiar = text.words[at], text.written(at, at + 1), text.index.is_familiar(choice)
    if written.isupper() and len(written) > 1 and not text.question.isupper():
        return True
    if rival and rival.kind == "topic" and text.word(at - 1) in SPLIT_LEADS and text.word(at + 1) not in LIST_JOINERS:
        return False  # "sales by store" asks for a row each, and not for the channel Store
    if rival and rival.kind == "topic" and not _has_measure(text):
        return False  # or else "total sales" would be the headcount of the department Sales
    if rival and rival.kind in ("filler", "aside") and written.istitle() and text.word(at - 1) in ("in", "of", "from"):
        return True  # or else "sales of Paper" would be all sales
    if rival:
        is_object = text.word(at - 1) == "of" and not text.word(at + 1).isalnum()  # "what do they think of us?"
        is_placed = len(word) > 3 or (text.word(at - 1) in NAME_LEADS and not is_object)
        return is_familiar and (rival.kind == "dimension" or (rival.kind in WEAK_KINDS and is_placed))
    if is_everyday(word):
        is_singular = any(stem(name) == word != name for name in map(str.lower, choice.members))  # "short" of Shorts
        return (is_familiar and not is_singular) or (at > 0 and written.istitle())
    return len(word) > 1


def _has_measure(text: Text) -> bool:
    """Whether the question names a metric, or revenue can go without saying."""
    return "revenue" in text.vocabulary.roles or any(kind_at(text, at) == "metric" for at in range(len(text.words)))


def _is_telling(choice: Choice, words: Sequence[str], text: Text) -> bool:
    """Whether part of a name is enough to mean those members, as "frames" and "water bottle" are."""
    tags = [text.vocabulary.get((stem(word),)) for word in words]
    rare = [word for word, tag in zip(words, tags, strict=True) if not (tag or is_everyday(word) or word.isdigit())]
    if any(tag and tag.kind == "link" for tag in (tags[0], tags[-1])):
        return False
    if not text.index.is_familiar(choice):
        is_distinct = any(stem(word) not in text.index.familiar for word in rare)
        return len(words) > 1 and (is_distinct or _is_product(choice, words, text))
    if len(words) > 1:
        return not words[0].isdigit() and (bool(rare) or len(choice.members) > 1)
    names = [stems(name_words(member)) for member in choice.members]
    is_head = all(name[-1] == stem(words[0]) or name[1] == "and" for name in names)
    is_person = choice.dimension == text.vocabulary.roles.get("salesperson")
    return bool(rare) and len(words[0]) > 2 and (is_person or (is_head and _is_product(choice, words, text)))


def _is_product(choice: Choice, words: Sequence[str], text: Text) -> bool:
    product = text.vocabulary.roles.get("product")
    hierarchy = [product, *text.dataset.model.ancestors(product)] if product else []
    return choice.dimension in hierarchy and not text.index.whole(words[:1]) and not text.index.whole(words[1:])
