"""Make any name fit on a line of the page."""

import re

LONGEST_NAME = 80
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]+")


def one_line(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text).strip()


def shortened(name: str, length: int = LONGEST_NAME) -> str:
    """Names that share a long start usually differ at the end, so both ends stay.

    >>> shortened("Northern Distribution Centre 12", 20)
    'Northern Dist…tre 12'
    """
    tail = length // 3
    return name if len(name) <= length else f"{name[: length - tail - 1]}…{name[-tail:]}"
