"""Send a briefing through the operator's SMTP server."""

import re
import smtplib
import ssl
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid, parseaddr

from analyst.briefing import formats
from analyst.briefing.content import Briefing
from analyst.briefing.delivery.sending import TIMEOUT_SECONDS, NotDelivered
from analyst.briefing.layout.page import lay_out
from analyst.briefing.layout.text import one_line
from analyst.hosts import is_loopback
from analyst.settings import setting

PORTS = {"starttls": 587, "tls": 465, "none": 25}
_ADDRESS = re.compile(r"[\w.!#$%&'*+/=^`{|}~-]+@[\w.-]+")


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    security: str  # a key of PORTS
    sender: str
    user: str = ""
    password: str = field(default="", repr=False)

    @staticmethod
    def from_settings() -> "Server":
        host, port, user = (setting(f"ANALYST_SMTP_{name}") for name in ("HOST", "PORT", "USER"))
        if not host:
            raise NotDelivered("No mail server is set.", "Set ANALYST_SMTP_HOST and ANALYST_SMTP_FROM.")
        usual = "tls" if port == str(PORTS["tls"]) else "none" if is_loopback(host) else "starttls"
        security = setting("ANALYST_SMTP_SECURITY", usual).lower()
        if security not in PORTS:
            raise NotDelivered("ANALYST_SMTP_SECURITY must be starttls, tls or none.")
        if port and not (port.isdecimal() and int(port) < 2**16):
            raise NotDelivered("ANALYST_SMTP_PORT must be a port number.")
        if user and security == "none" and not is_loopback(host):
            raise NotDelivered("A password is never sent unencrypted.", "Set ANALYST_SMTP_SECURITY to starttls or tls.")
        sender = one_line(setting("ANALYST_SMTP_FROM", user))
        if not _ADDRESS.fullmatch(parseaddr(sender)[1]):
            raise NotDelivered("The mail has no sender.", "Set ANALYST_SMTP_FROM to an email address.")
        return Server(host, int(port or PORTS[security]), security, sender, user, setting("ANALYST_SMTP_PASSWORD"))


@dataclass(frozen=True)
class Letter:
    subject: str
    text: str
    html: str
    files: Mapping[str, tuple[str, bytes]]  # the type and the content of each, by name


def send_email(briefing: Briefing, recipients: Sequence[str]) -> None:
    send_letter(lambda: _letter(briefing), recipients)


def send_letter(write: Callable[[], Letter], recipients: Sequence[str]) -> None:
    """Each of `recipients` is an address, or several with commas between them. The letter is written last."""
    addresses = [address.strip(" ") for item in recipients for address in item.split(",")]
    if wrong := [address for address in addresses if not _ADDRESS.fullmatch(address)]:
        raise NotDelivered(f"{wrong[0][:80]!r} is not an email address.")
    server = Server.from_settings()
    message = _message(write(), server.sender, addresses)
    try:
        refused = _send(message, addresses, server)
    except (OSError, UnicodeError) as error:  # smtplib's and ssl's errors are OSErrors
        raise NotDelivered(f"The mail was not sent through {server.host}:{server.port}: {_reason(error)}.") from None
    if refused:
        raise NotDelivered(f"The mail server refused {', '.join(refused)}.", "The others were sent it.")


def _letter(briefing: Briefing) -> Letter:
    """The queries are attached, because Gmail cuts a body off at about 100 kB."""
    page = lay_out(briefing)
    files = {
        f"{formats.file_stem(briefing)}.pdf": ("application/pdf", briefing.render("pdf")),
        "queries.txt": ("text/plain", formats.appendix(briefing).encode()),
    }
    text, html = (write(briefing, with_queries=False).decode() for write in (formats.as_markdown, formats.as_html))
    return Letter(f"{page.title}: {page.subject}, {page.dates}", text, html, files)


def _message(letter: Letter, sender: str, addresses: Sequence[str]) -> EmailMessage:
    message = EmailMessage(SMTP.clone(cte_type="7bit"))
    # "=?" would start an encoded word, which could decode to a line break.
    message["Subject"] = one_line(letter.subject).replace("=?", "= ?")
    message["From"], message["To"] = sender, ", ".join(addresses)
    message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain=parseaddr(sender)[1].rpartition("@")[2])
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(letter.text)
    message.add_alternative(letter.html, subtype="html")
    for name, (mime, content) in letter.files.items():
        charset = {"charset": "utf-8"} if mime.startswith("text/") else None
        message.add_attachment(content, *mime.split("/"), filename=name, params=charset)
    return message


def _send(message: EmailMessage, addresses: Sequence[str], server: Server) -> list[str]:
    """The addresses that the server refused, while it took others."""
    connection = (
        smtplib.SMTP_SSL(server.host, server.port, timeout=TIMEOUT_SECONDS, context=ssl.create_default_context())
        if server.security == "tls"
        else smtplib.SMTP(server.host, server.port, timeout=TIMEOUT_SECONDS)
    )
    with connection:
        if server.security == "starttls":
            connection.starttls(context=ssl.create_default_context())
        if server.user:
            connection.login(server.user, server.password)
        return list(connection.send_message(message, to_addrs=addresses))


def _reason(error: Exception) -> str:
    """A server's own words are left out, since they may repeat the password."""
    match error:
        case smtplib.SMTPAuthenticationError():
            return "it refused the user name or password"
        case smtplib.SMTPRecipientsRefused():
            return f"it refused {', '.join(error.recipients)}"
        case smtplib.SMTPResponseException():
            return f"it answered with error {error.smtp_code}"
        case UnicodeError():
            return "the host, user name or password holds a character that SMTP cannot carry"
    return str(getattr(error, "strerror", None) or error).rstrip(".")
