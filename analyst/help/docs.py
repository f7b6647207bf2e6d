"""The docs, cut into sections to read and passages to search."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt

from analyst.settings import app_root

README = "README"
PASSAGE_LENGTH = 600  # characters; a paragraph or a table's row is never cut
_MARKDOWN = MarkdownIt("commonmark").enable("table")


@dataclass(frozen=True)
class Section:
    heading: str
    level: int
    text: str  # Markdown

    @property
    def anchor(self) -> str:
        """As GitHub makes it, so that one link works there and here."""
        return re.sub(r"[^\w\- ]", "", self.heading.lower()).replace(" ", "-")


@dataclass(frozen=True)
class Page:
    name: str
    sections: tuple[Section, ...]

    @property
    def title(self) -> str:
        return self.sections[0].heading


@dataclass(frozen=True)
class Passage:
    page: Page
    section: Section
    text: str  # Markdown

    @property
    def title(self) -> str:
        return ": ".join(dict.fromkeys((self.page.title, self.section.heading))).replace("`", "")


@cache
def pages() -> dict[str, Page]:
    """By name: the README, then the others in the order in which it links to them."""
    texts = {path.stem: path.read_text("utf-8") for path in sorted((app_root() / "docs").glob("*.md"))}
    readme = (app_root() / f"{README}.md").read_text("utf-8")
    listed = [name for name in re.findall(r"(?m)^\|.*?\(docs/([\w-]+)\.md\)", readme) if name in texts]
    texts = {README: readme, **{name: texts[name] for name in listed}, **texts}
    return {name: Page(name, tuple(_sections(text))) for name, text in texts.items()}


def _sections(text: str) -> Iterator[Section]:
    lines, tokens = text.splitlines(), _MARKDOWN.parse(text)
    headings = [
        (token.map, int(token.tag[1]), inline.content)
        for token, inline in pairwise(tokens)
        if token.type == "heading_open" and token.map
    ]
    ends = [*(span[0] for span, _, _ in headings[1:]), len(lines)]
    for (span, level, heading), end in zip(headings, ends, strict=True):
        yield Section(heading, level, "\n".join(lines[span[1] : end]).strip())


def passages() -> Iterator[Passage]:
    for page in pages().values():
        for section in page.sections:
            for text in _gathered(list(_blocks(section.text)), "\n\n"):
                yield Passage(page, section, text)


def _blocks(text: str) -> Iterator[str]:
    """Paragraphs, code and lists. A long list comes in parts, and so does a long table, each with its headings."""
    lines = text.splitlines()
    for token in _MARKDOWN.parse(text):
        block = lines[slice(*token.map)] if token.level == 0 and token.map else []
        if token.type == "table_open":
            yield from ("\n".join([*block[:2], rows]) for rows in _gathered(block[2:], "\n"))
        elif token.type == "bullet_list_open" and block:
            yield from _gathered(re.split(r"\n(?=- )", "\n".join(block)), "\n")
        elif block and not block[0].startswith("!["):
            yield "\n".join(block)


def _gathered(pieces: list[str], separator: str) -> list[str]:
    groups: list[str] = []
    for piece in pieces:
        if groups and len(groups[-1]) + len(piece) <= PASSAGE_LENGTH:
            groups[-1] += separator + piece
        else:
            groups.append(piece)
    return groups
