"""What a noun's place in the sentence says about it."""

from analyst.planners.builtin.sentence import Sentence, Span

SPLIT_CUES = ("by", "each", "which", "per", "all")
ASKING = ("what", "which", "who", "where", "when")
QUANTIFIERS = ("most", "fewest", "least", "more", "fewer")
RANK_KINDS = ("rank", "popular", "frequent", "sort")


def question_word(sentence: Sentence) -> str:
    """The word that it asks with, which may come after a period or a member: "in 2024, where ...?"."""
    links: list[str] = []
    for span in sentence.spans:
        links += span.before
        if span.kind not in ("period", "member", "greeting"):
            break
    return next((link for link in links if link in ASKING), "")


def is_split_position(span: Span, sentence: Sentence) -> bool:
    """As in "by store", "which stores" and "the 5 most profitable stores"."""
    start = sentence.phrase_start(span)
    earlier = sentence.previous(start, "verb", "overview", "move")
    if earlier.kind == "metric" and start.is_attached and sentence.previous(earlier).kind in RANK_KINDS:
        earlier = sentence.previous(earlier)
    is_ranked = earlier.kind in (*RANK_KINDS, "again") and (start.is_attached or start.follows("of"))
    return start.follows(*SPLIT_CUES) or start.before[-1:] == ("what",) or is_ranked or start.kind == "number"


def is_group(span: Span, sentence: Sentence) -> bool:
    """As in "by region" and "in each region", which never name what is ranked or counted."""
    return sentence.is_led_by(span, "by", "each", "per")


def is_joined(span: Span, sentence: Sentence) -> bool:
    """Whether it is a further item of a list, or the other side of a "versus"."""
    start = sentence.phrase_start(span)
    if sentence.comes_after(start, "pronoun") and sentence.previous(start).says("its", "their", "his", "her"):
        start = sentence.previous(start)
    return start.follows("and", "comma", "or", "with") or sentence.previous(start).kind == "versus"


def leads_metrics(span: Span, sentence: Sentence) -> bool:
    """Whether a list of metrics goes on after it."""
    following = sentence.next(span, "total")
    return following.kind == "metric" and is_joined(following, sentence)


def is_possessor(rank: Span, sentence: Sentence) -> bool:
    """As in "our top customer's orders"."""
    noun = sentence.next(rank, "number")
    return noun.is_bare("dimension") and noun.word.endswith("'s")
