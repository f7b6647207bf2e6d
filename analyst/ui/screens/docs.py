"""The docs, inside the app. Only the project's own pages can be named."""

from urllib.parse import parse_qs

import streamlit as st

from analyst.help.docs import README, pages
from analyst.ui.navigation import choice, show
from analyst.ui.parts.doc_text import draw_markdown
from analyst.ui.parts.widgets import bound

# Streamlit opens a link in a new tab, which is a new session. This keeps the reader in theirs.
_FOLLOW_LINKS = """
export default function ({ data, setTriggerValue }) {
  function follow(event) {
    const target = event.target.closest('[data-testid=stMain] a[href*="Docs?page="]')?.search;
    if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    setTriggerValue("followed", target.slice(1));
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
    name = choice("page", README)
    if name not in pages():
        st.warning("There is no such page in the docs. Here is the first.", icon=":material/search_off:")
        name = README
    titles = {page.name: "Overview" if page.name == README else page.title for page in pages().values()}
    chosen = bound("docs page", name, lambda page: show({"page": [page]}))
    st.selectbox("Page", list(titles), format_func=titles.__getitem__, width=420, **chosen)
    links = st.components.v2.component("docs_links", js=_FOLLOW_LINKS)
    links(key="docs links", data={"page": name, "section": choice("section")}, on_followed_change=_follow)
    with st.container(width=900):
        for section in pages()[name].sections:
            (st.header if section.level == 1 else st.subheader)(section.heading, anchor=section.anchor)
            draw_markdown(section.text, name)


def _follow() -> None:
    followed = parse_qs(st.session_state["docs links"].followed or "")
    show({name: followed.get(name, []) for name in ("page", "section")})
