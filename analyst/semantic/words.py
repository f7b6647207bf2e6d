"""Split text into words, numbers and signs, in a form that ignores case and accents."""

import re
import unicodedata

TOKEN = re.compile(
    r"""
    \d{4}[-/](?:q[1-4]|h[12]|\d\d?[-/]\d\d?|0\d|1[0-2])(?![^\W_])  # 2024-Q1, 2024-03-15, 2024-03
    | \d\d?/\d\d?/\d{4}(?!\d)
    | (?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)\.\d+[a-z]* | \d{1,3}(?:,\d{3})+(?!\d)[a-z]*
    | (?<![^\W_])'\d\d(?![^\W_])  # '24
    | [^\W_]+(?:'[^\W\d_]+)*
    | \.\.+ | [<>]= | (?<=\s)-+(?=\s) | [^\w\s'"`()\[\]*]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PUNCTUATION = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": " - ", "≥": ">=", "≤": "<="})
_ONES = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
NUMBER_WORDS = dict(zip(f"{_ONES} {_TEENS} {_TENS}".split(), [*range(20), *range(20, 101, 10)], strict=True))


def plain(text: str) -> str:
    """With typographic signs as their keyboard twins, and no accents."""
    if text.isascii():
        return text
    decomposed = unicodedata.normalize("NFKD", text.translate(_PUNCTUATION))
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def split_words(text: str) -> list[str]:
    """
    >>> split_words("José's sales > $1,200.50 in 2024-Q1")
    ["jose's", 'sales', '>', '$', '1,200.50', 'in', '2024-q1']
    """
    return TOKEN.findall(plain(text).lower())


def whole_number(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdigit() and len(word) < 10 else NUMBER_WORDS.get(word)
