"""Post a briefing to a Slack-style incoming webhook. The address is a secret, so only its host is ever shown."""

from urllib.parse import urlsplit

import requests

from analyst.briefing.content import Briefing
from analyst.briefing.delivery.sending import TIMEOUT_SECONDS, NotDelivered
from analyst.briefing.layout.kpi_table import KpiTable, Row
from analyst.briefing.layout.page import lay_out
from analyst.hosts import is_loopback

# Slack can escape only the first three. Its other marks, and the mentions and links of its imitators, get look-alikes.
_INERT = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", **dict(zip("*_~`@[]", "∗＿∼ˋ＠［］", strict=True))})


def post_webhook(briefing: Briefing, url: str) -> None:
    post_text(_text(briefing), url)


def post_text(text: str, url: str) -> None:
    """`text` is Slack's markup, in which every name has been made `inert`."""
    host = _host(url)
    body = {"text": text, "parse": "none", "unfurl_links": False}
    try:
        with requests.Session() as session:
            session.trust_env = not is_loopback(host)  # a proxy cannot reach this machine
            status = session.post(url, json=body, timeout=TIMEOUT_SECONDS, allow_redirects=False).status_code
    except (requests.RequestException, ValueError) as error:
        raise NotDelivered(f"The webhook at {host} {_reason(error)}.") from None
    if not 200 <= status < 300:
        raise NotDelivered(f"The webhook at {host} did not take the message: it answered with status {status}.")


def _host(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        raise NotDelivered("The webhook's address is not a URL.") from None
    if not parts.hostname or not (parts.scheme == "https" or (parts.scheme == "http" and is_loopback(parts.hostname))):
        raise NotDelivered("A webhook's address must start with https://, unless it is on this machine.")
    return parts.hostname


def _reason(error: Exception) -> str:
    if isinstance(error, requests.exceptions.SSLError):
        return "could not prove who it is"
    return "did not answer in time" if isinstance(error, requests.Timeout) else "could not be reached"


def _text(briefing: Briefing) -> str:
    page = lay_out(briefing)
    title = " · ".join([page.title, page.subject, page.dates, *page.flags])
    figures = [_kpi_line(row, page.kpis) for row in page.kpis.rows]
    sections = {
        "KPIs": [*figures, *map(inert, [page.kpis.footnote, *page.asides])],
        "What changed and why": list(map(inert, page.changes)),
        "Watch list": list(map(inert, page.watch)),
        "Follow-ups": [f"<{item.url.replace('&', '&amp;')}|{inert(item.text)}>" for item in page.follow_ups],
        "Data caveats": [inert(" ".join([*page.caveats, page.credit]).strip())],
    }
    parts = [
        "\n".join([f"*{name}*", *(f"• {line}" for line in lines if line)])
        for name, lines in sections.items()
        if any(lines)
    ]
    return "\n\n".join([f"{inert(title)}\n*{inert(page.headline)}*", *parts])


def _kpi_line(row: Row, table: KpiTable) -> str:
    pairs = zip(row.changes, table.heads[2:], strict=True)
    changes = ", ".join(f"{cell.text} {head.text}{cell.verdict}" for cell, head in pairs if cell.under)
    return f"{inert(row.label.text)}: *{row.value}*" + (f", {changes}" if changes else "")


def inert(text: str) -> str:
    return text.translate(_INERT).replace("://", ":\u2060//")
