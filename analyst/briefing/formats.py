"""The briefing as a file. Templates get the page as data, so no name in it is ever read as markup."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import jinja2
import typst

from analyst.answers.terminal import printable
from analyst.briefing.layout.page import lay_out
from analyst.errors import BadCall

if TYPE_CHECKING:
    from analyst.briefing.content import Briefing

TEMPLATES = Path(__file__).with_name("templates")
COLOURS = {
    "ink": "#17212e",
    "muted": "#5b6878",
    "rule": "#d9dee6",
    "wash": "#f4f6f9",
    "current": "#1f5fa8",
    "good": "#17784f",
    "bad": "#bd2f3f",
    "neutral": "#8593a6",
    "flag": "#8a4b00",
    "flag_wash": "#fff1d6",
}
BLOCKS = "▁▂▃▄▅▆▇█"
_MARKDOWN = re.compile(r"[\\`*_\[\]<>$~|#&]|^[-+=]|(?<=^\d)[.)](?=\s)")


def as_pdf(briefing: "Briefing") -> bytes:
    """One page. The queries are a file attached inside it."""
    inputs = {
        "page": json.dumps(asdict(lay_out(briefing))),
        "colours": json.dumps(COLOURS),
        "queries": appendix(briefing),
    }
    return typst.compile(TEMPLATES / "page.typ", font_paths=fonts(), sys_inputs=inputs)


def as_html(briefing: "Briefing", with_queries: bool = True) -> bytes:
    """Tables and inline styles only: mail programs drop style sheets, SVG and embedded images."""
    return _filled("page.html", briefing, with_queries)


def as_markdown(briefing: "Briefing", with_queries: bool = True) -> bytes:
    return _filled("page.md", briefing, with_queries)


def as_json(briefing: "Briefing") -> bytes:
    return json.dumps(briefing.to_dict(), indent=2, ensure_ascii=False).encode()


def appendix(briefing: "Briefing") -> str:
    return "\n\n".join(f"-- {step.summary}\n{ran.text};" for step in briefing.steps for ran in step.queries)


def file_stem(briefing: "Briefing") -> str:
    edition = briefing.edition
    period = edition.whole.code.partition("..")[0]
    members = "-".join(member for item in edition.filters for member in item.members)
    name = re.sub(r"[\W_]+", "-", f"{edition.model.name}-{members}".lower())[:60].strip("-")
    return f"briefing-{name}-{period}"


@dataclass(frozen=True)
class Format:
    name: str
    mime: str
    write: Callable[["Briefing"], bytes]


FORMATS = {
    "pdf": Format("PDF", "application/pdf", as_pdf),
    "html": Format("HTML", "text/html", as_html),
    "md": Format("Markdown", "text/markdown", as_markdown),
    "json": Format("JSON", "application/json", as_json),
}


def format_for(ending: str) -> Format:
    if found := FORMATS.get(ending.lower().removeprefix(".")):
        return found
    raise BadCall(
        f"A briefing cannot be saved as {ending or 'a file with no ending'}.", "Use .pdf, .html, .md or .json."
    )


def _filled(template: str, briefing: "Briefing", with_queries: bool) -> bytes:
    queries = printable(appendix(briefing)) if with_queries else ""
    return _templates().get_template(template).render(page=lay_out(briefing), c=COLOURS, queries=queries).encode()


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"md": lambda text: _MARKDOWN.sub(r"\\\g<0>", text), "blocks": _blocks, "fenced": _fenced}
    return templates


@cache
def fonts() -> typst.Fonts:
    return typst.Fonts()


def _blocks(spark: Sequence[float | None]) -> str:
    return "".join("·" if height is None else BLOCKS[round(height * (len(BLOCKS) - 1))] for height in spark)


def _fenced(sql: str) -> str:
    """With a longer fence than any that a name in the queries holds."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", sql))])
    return f"{fence}sql\n{sql}\n{fence}"
