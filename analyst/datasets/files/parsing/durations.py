"""Lengths of time as people write them, such as 0:04:35 or 2h 30m. They become numbers in one named unit."""

import re
from collections.abc import Collection

from analyst.datasets.files.headers import plain, vocabulary

SECONDS = {"days": 86_400, "hours": 3600, "minutes": 60, "seconds": 1}
READABLE_SHARE = 0.9

_UNITS = {"days": "d|days?", "hours": "h|hrs?|hours?", "minutes": "m|mins?|minutes?", "seconds": "s|secs?|seconds?"}
_PARTS = "".join(rf"(?:(?P<{unit}>\d+(?:\.\d+)?) ?(?:{words})[, ]*T?)?" for unit, words in _UNITS.items())
_WRITTEN = re.compile(rf"(?:PT?)?{_PARTS}(?P<clock>\d+(?::[0-5]\d){{1,2}}(?:\.\d+)?)?", re.IGNORECASE)
# Only the header tells a length from a time of day.
_HEADER = re.compile(
    r"\b(duration|length|elapsed|aht|hours|minutes|seconds|dauer|duree|duracion|time (spent|taken|to|in|on)"
    r"|(talk|handle|handling|hold|wait|waiting|queue|wrap|wrap up|response|reply|resolution|lead|cycle) time)\b"
)
_LAYOUT = re.compile(r"\s*[(\[]?\b(in )?(h+:mm(:ss)?|m+:ss)\b[)\]]?", re.IGNORECASE)


def may_be_named(header: str) -> bool:
    return bool(_HEADER.search(plain(header)) or _LAYOUT.search(header)) and "of day" not in plain(header)


def read_column(header: str, texts: Collection[str]) -> tuple[str, dict[str, float]] | None:
    """A header that names the unit, and each text's length in it. None, if the texts are no lengths of time.

    >>> read_column("Talk time", ["0:04:35"]), read_column("Time to close", ["1d 2h", "30 min"])
    (('Talk time (seconds)', {'0:04:35': 275.0}), ('Time to close (hours)', {'1d 2h': 26.0, '30 min': 0.5}))
    """
    bare = _LAYOUT.sub("", header)
    named = next((unit for unit in SECONDS if re.search(rf"\b({unit}|{unit[:3]}s?)\b", plain(bare))), None)
    # 4:35 is four hours or four minutes, and only the header can say which.
    lead = (
        "hours"
        if re.search(r"(?i)\bh+:mm\b(?!:)", header)
        else "minutes"
        if re.search(r"(?i)\bm+:ss|call|talk", header)
        else named
    )
    filled = [text for text in texts if not re.fullmatch(vocabulary()["no_value"], text, re.IGNORECASE)]
    lengths = {text: length for text in filled if (length := _seconds(text, lead)) is not None}
    if not lengths or len(lengths) < READABLE_SHARE * len(filled):
        return None
    unit = named or ("seconds" if lead != "hours" and any(":" in text for text in lengths) else "hours")
    return bare if named else f"{bare} ({unit})", {text: length / SECONDS[unit] for text, length in lengths.items()}


def _seconds(text: str, lead: str | None) -> float | None:
    found = _WRITTEN.fullmatch(text)
    if not found or not any(found.groups()):
        return None
    clock = [float(part) for part in found["clock"].split(":")] if found["clock"] else []
    if len(clock) == 2 and lead not in ("hours", "minutes"):
        return None
    start = SECONDS["minutes" if len(clock) == 2 and lead == "minutes" else "hours"]
    on_clock = sum(part * start / 60**place for place, part in enumerate(clock))
    return float(on_clock + sum(float(found[unit] or 0) * size for unit, size in SECONDS.items()))
