"""Streamlit reads Markdown almost everywhere. Text from data, visitors and models goes through `plain` first."""

import re

import streamlit as st

from analyst.errors import AnalystError

_INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>$~|#&]|:(?=\S)")
_BLOCK_START = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)](?=\s|$))")
# Addresses, emoji, icons and arrows are found after escapes are read, so no backslash stops them.
_FOUND_LATER = re.compile(r"(?<=:)(?=\S)|(?<=www)(?=\.)|(?<=\S)(?=@)|(?<=[-<>~])(?=-|=|\\>)", re.IGNORECASE)
_BREAK = ":red[]"  # an empty span: it shows nothing, and splits the text that those patterns are matched in


def plain(text: object) -> str:
    r"""Markdown that shows exactly `text`.

    >>> print(plain("$5 to $6 for *all*"))
    \$5 to \$6 for \*all\*
    """
    return "  \n".join(_plain_line(line.strip()) for line in str(text).splitlines() if line.strip())


def _plain_line(line: str) -> str:
    escaped = _BLOCK_START.sub(r"\1\\\2", _INLINE_MARKUP.sub(r"\\\g<0>", line))
    return _FOUND_LATER.sub(_BREAK, escaped)


def shortened(text: str, length: int = 160) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else f"{line[: length - 1]}…"


def aside(text: str) -> None:
    """Small print that must still be read. A caption is too faint for a projector."""
    st.markdown(f":gray[:small[{plain(' '.join(text.split()))}]]")


def show_error(error: AnalystError) -> None:
    st.error(plain(error), icon=":material/error:")
