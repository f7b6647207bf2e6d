"""The docs, inside the app. Only the project's own pages can be named."""

import re
from pathlib import PurePosixPath
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from analyst.help.docs import README, pages
from analyst.settings import app_root
from analyst.ui.parts.text import plain
from analyst.ui.parts.widgets import bound
from analyst.ui.screens import SCREENS

HIGHLIGHTED = ("python", "sql")
_CODE_OR_LINK = re.compile(r"(?s)```.*?```|`[^`]*`|\[(?P<label>[^\]]*)\]\((?P<target>[^)\s]*)\)|(?P<dollar>(?<!\\)\$)")
_CODE_OR_IMAGE = re.compile(r"(?ms)^(```.*?^```|!\[[^\n]*)$")
_IMAGE = re.compile(r"!\[(?P<description>.*)\]\((?:docs/)?(?P<file>[\w.-]+)\)")
# Streamlit opens a link in a new tab, which is a new session. This keeps the reader in theirs.
_FOLLOW_LINKS = """
export default function ({ data, setTriggerValue }) {
  function follow(event) {
    const target = event.target.closest('[data-testid=stMain] a[href^="Docs?"]')?.getAttribute("href");
    if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    setTriggerValue("followed", target.slice("Docs?".length));
  }
  document.onclick = follow;
  // The page arrives after this runs, so wait for the heading, and then until it stops moving.
  let [ticks, top] = [0, null];
  const timer = setInterval(() => {
    const heading = document.getElementById(data.section);
    if (!data.section) document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
    if (!data.section || ++ticks > 100 || heading?.getBoundingClientRect().top === top) return clearInterval(timer);
    heading?.scrollIntoView();
    top = heading?.getBoundingClientRect().top ?? null;
  }, 400);
  return () => (clearInterval(timer), (document.onclick = null));
}
"""


def draw() -> None:
    name = st.query_params.get("page", README)
    if name not in pages():
        st.warning("There is no such page in the docs. Here is the first.", icon=":material/search_off:")
        name = README
    titles = {page.name: "Overview" if page.name == README else page.title for page in pages().values()}
    chosen = bound("docs page", name, lambda page: st.query_params.from_dict({"page": page}))
    st.selectbox("Page", list(titles), format_func=titles.__getitem__, width=420, **chosen)
    links = st.components.v2.component("docs_links", js=_FOLLOW_LINKS)
    links(key="docs links", data={"page": name, "section": st.query_params.get("section")}, on_followed_change=_follow)
    with st.container(width=900):
        for section in pages()[name].sections:
            (st.header if section.level == 1 else st.subheader)(section.heading, anchor=section.anchor)
            draw_markdown(section.text, name)


def _follow() -> None:
    st.query_params.from_dict(dict(parse_qsl(st.session_state["docs links"].followed or "")))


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
