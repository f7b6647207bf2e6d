"""A pack's findings as the body of a mail, or as a chat message."""

from html import escape

from analyst.briefing.delivery.webhook import inert
from analyst.briefing.formats import COLOURS
from analyst.packs.pages import cover, summary_lines
from analyst.tools.reporting import Drawn


def as_text(drawn: Drawn) -> str:
    findings = "\n".join(f"{title}: {finding}" for title, finding in summary_lines(drawn))
    return "\n\n".join([*_opening(drawn), findings])


def as_html(drawn: Drawn) -> str:
    heading, *remarks = map(escape, _opening(drawn))
    findings = "".join(f"<p><b>{escape(title)}</b><br>{escape(text)}</p>" for title, text in summary_lines(drawn))
    opening = f"<h2>{heading}</h2>" + "".join(f"<p>{remark}</p>" for remark in remarks)
    return f'<div style="font-family:Arial,sans-serif;color:{COLOURS["ink"]};max-width:680px">{opening}{findings}</div>'


def as_chat(drawn: Drawn) -> str:
    heading, *remarks = map(inert, _opening(drawn))
    findings = (f"• *{inert(title)}*: {inert(finding)}" for title, finding in summary_lines(drawn))
    return "\n".join([f"*{heading}*", *remarks, *findings])


def _opening(drawn: Drawn) -> list[str]:
    words = cover(drawn)
    return list(filter(None, [f"{words['title']}: {words['subtitle']}", words["note"], words["caveats"]]))
