"""Text from the docs, with images and links that work inside the app."""

import re
from pathlib import PurePosixPath
from urllib.parse import urlencode

import streamlit as st

from analyst.help.docs import pages
from analyst.settings import app_root
from analyst.ui.navigation import SCREENS
from analyst.ui.parts.text import plain

HIGHLIGHTED = ("python", "sql")
_CODE_OR_LINK = re.compile(r"(?s)```.*?```|`[^`]*`|\[(?P<label>[^\]]*)\]\((?P<target>[^)\s]*)\)|(?P<dollar>(?<!\\)\$)")
_CODE_OR_IMAGE = re.compile(r"(?ms)^(```.*?^```|!\[[^\n]*)$")
_IMAGE = re.compile(r"!\[(?P<description>.*)\]\((?:docs/)?(?P<file>[\w.-]+)\)")


def draw_link(label: str, page: str, section: str = "") -> None:
    link = SCREENS["Docs"].page()
    st.page_link(link, label=plain(label), icon=":material/menu_book:", query_params=_params(page, section))


def draw_markdown(text: str, page: str) -> None:
    """Text from one of the docs' pages, with its images and with links that work in the app."""
    for part in filter(str.strip, _CODE_OR_IMAGE.split(text)):
        if part.startswith("```"):
            language, *lines, _ = part.removeprefix("```").splitlines()
            st.code("\n".join(lines), language if language in HIGHLIGHTED else None, wrap_lines=True)
        elif image := _IMAGE.fullmatch(part):
            st.image(app_root() / "docs" / image["file"], alt=image["description"])
        else:
            st.markdown(in_app(part, page))


def in_app(text: str, page: str) -> str:
    r"""
    >>> print(in_app("[Limits](guardrails.md#limits), [a file](../LICENSE), `$x` and $5", "models"))
    [Limits](Docs?page=guardrails&section=limits), a file, `$x` and \$5
    """

    def rewritten(found: re.Match[str]) -> str:
        if found["dollar"]:
            return r"\$"
        if found["target"] is None or "://" in found["target"]:
            return found[0]
        file, _, section = found["target"].partition("#")
        name = PurePosixPath(file).name.removesuffix(".md") or page
        return f"[{found['label']}](Docs?{urlencode(_params(name, section))})" if name in pages() else found["label"]

    return _CODE_OR_LINK.sub(rewritten, text)


def _params(page: str, section: str) -> dict[str, str]:
    return {"page": page, "section": section} if section else {"page": page}
