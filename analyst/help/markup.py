"""A model's prose as plain text, with nothing in it that could load an image or lead anywhere."""

import re
import unicodedata

_ADDRESS = r"[a-z][a-z0-9+.-]{1,20}://\S+|(?:www\.|\bmailto:|\bdata:\w+/|javascript:)\S+|\b[\w.+-]{1,64}@[\w-]+\.\S+"
_DOMAIN = r"\b(?:[a-z0-9-]{1,63}\.){1,5}(?:com|net|org|io|co|ai|app|dev|info|xyz|example|test|invalid)\b\S*"
_REWRITES = [
    (r"(?s)<(script|style|think)\b.*?</\1>|```.*?```", ""),
    (r"!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])?|(?m:^ *\[[^\]]+\]:.*$)", ""),
    (r"\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])", r"\1"),
    (rf"</?[a-z!][^>]*>|{_ADDRESS}|{_DOMAIN}", ""),
    (r"(?m)^ *\|.*\| *$", ""),
    (r"(?m)^ *(?:#+|>|[-*+•]|\d{1,2}[.)]) +", ""),
    (r"(?<=[:,;] )\(?\d\) (?=\w)", ""),  # a list in one line
    (r"\*+|`|__|\\(?=\W)|\( *\)", ""),
    (r"[ \t]+", " "),
    (r" (?=[.,;](?:\s|$))", ""),
]
_LOOKALIKES = str.maketrans("‐‑‒−’‘“”", "----''\"\"")


def plain(text: str) -> str:
    """
    >>> plain("**Bikes** led ![x](http://a.example/x.png), see [this](http://a.example) <img src=x>.")
    'Bikes led, see this.'
    """
    text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    text = "".join(letter for letter in text if letter in "\n\t" or unicodedata.category(letter)[0] != "C")
    before = None
    while text != before:  # taking one piece of markup out can join the halves of another
        before = text
        for pattern, replacement in _REWRITES:
            text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return "\n".join(line.strip() for line in text.splitlines() if line.strip())
