import re
import shutil
import ssl
import subprocess
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from analyst.briefing.delivery import mail, webhook
from analyst.briefing.delivery.sending import NotDelivered
from analyst.cli import app
from analyst.semantic.query import Filter
from tests.briefing.servers import PASSWORD, SECRET_PATH


@pytest.fixture
def send(small_file, tmp_path):
    def run(*arguments):
        result = CliRunner().invoke(
            app, ["briefing", "--data", small_file, "--out", str(tmp_path / "b.md"), *arguments]
        )
        assert "Revenue was 700.00" in (tmp_path / "b.md").read_text("utf-8")
        assert PASSWORD not in result.output and "secret-token" not in result.output
        return result

    return run


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    path = tmp_path_factory.mktemp("tls") / "loopback.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "keyUsage=digitalSignature,keyCertSign"]
    subprocess.run([*command.split(), *names, "-keyout", path, "-out", path], check=True, capture_output=True)
    return path


def test_the_mail_has_text_html_the_pdf_and_the_queries(smtp, send):
    assert send("--email", "a@shop.example, b@shop.example", "--email", "c@shop.example").exit_code == 0
    [(recipients, message, _)] = smtp.received
    assert recipients == ["a@shop.example", "b@shop.example", "c@shop.example"]
    assert message["Subject"] == "Weekly briefing: sales, 20 to 26 January 2025"
    assert all("Revenue was 700.00" in message.get_body([kind]).get_content() for kind in ("html", "plain"))
    pdf, queries = (part.get_content() for part in message.iter_attachments())
    assert pdf.startswith(b"%PDF") and "SELECT" in queries


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_tls_is_used_and_the_certificate_is_checked(smtp, send, certificate, monkeypatch, security):
    smtp.tls, smtp.tls_first = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), security == "tls"
    smtp.tls.load_cert_chain(certificate)
    monkeypatch.setenv("ANALYST_SMTP_SECURITY", security)
    untrusted = send("--email", "a@shop.example")
    assert (untrusted.exit_code, smtp.received) == (1, []) and "certificate" in untrusted.stderr
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert send("--email", "a@shop.example").exit_code == 0
    assert [is_secure for *_, is_secure in smtp.received] == [True]


def test_off_loopback_nothing_is_sent_unencrypted(smtp, hook, send, monkeypatch):
    for module in (mail, webhook):  # so that these loopback servers stand for distant ones
        monkeypatch.setattr(module, "is_loopback", lambda host: False)
    assert "STARTTLS" in send("--email", "a@shop.example").stderr
    monkeypatch.setenv("ANALYST_SMTP_SECURITY", "none")
    assert "never sent unencrypted" in send("--email", "a@shop.example").stderr
    assert "must start with https://" in send("--webhook", hook.url).stderr
    assert smtp.received == hook.received == []


@pytest.mark.parametrize(
    ("setting", "value", "said"),
    [
        ("HOST", "", "Set ANALYST_SMTP_HOST"),
        ("PORT", "0", "was not sent through 127.0.0.1:0"),
        ("PORT", "smtp", "must be a port number"),
        ("PASSWORD", f"{PASSWORD}-old", "refused the user name or password"),
        ("FROM", "desk", "no sender"),
    ],
)
def test_a_failed_mail_keeps_the_file_and_the_webhook_still_goes(smtp, hook, send, monkeypatch, setting, value, said):
    monkeypatch.setenv(f"ANALYST_SMTP_{setting}", value)
    result = send("--email", "a@shop.example", "--webhook", hook.url)
    assert result.exit_code == 1 and said in result.stderr
    assert (len(smtp.received), len(hook.received)) == (0, 1)


def test_one_refused_recipient_is_a_failure(smtp, send):
    result = send("--email", "a@shop.example,nobody@shop.example")
    assert result.exit_code == 1 and "refused nobody@shop.example" in result.stderr


def test_neither_an_address_nor_a_name_can_add_a_header(smtp, marked_up):
    briefing = marked_up.briefing()
    with pytest.raises(NotDelivered, match="not an email address"):
        mail.send_email(briefing, ["a@shop.example\r\nBcc: b@shop.example"])
    name = "Zürich\r\nBcc: b@shop.example =?utf-8?q?=0D=0AX-Added:_1?="
    sliced = replace(briefing, edition=replace(briefing.edition, filters=(Filter("region", (name,)),)))
    mail.send_email(sliced, ["a@shop.example"])
    [(recipients, message, _)] = smtp.received
    assert (recipients, message["Bcc"], message["X-Added"]) == (["a@shop.example"], None, None)
    assert "Zürich Bcc:" in message["Subject"]


def test_the_webhook_address_may_come_from_a_setting(hook, send, monkeypatch):
    monkeypatch.setenv("TEAM_HOOK", hook.url)
    assert send("--webhook", "env:TEAM_HOOK").exit_code == 0
    [(path, body)] = hook.received
    assert path == SECRET_PATH and "Revenue was 700.00" in body["text"]
    assert send("--webhook", "env:NO_SUCH_HOOK").exit_code == 1


@pytest.mark.parametrize("status", [307, 404, 500])
def test_a_webhook_that_does_not_accept_is_a_failure(hook, send, status):
    hook.status = status
    result = send("--webhook", hook.url)
    assert (result.exit_code, len(hook.received)) == (1, 1) and f"status {status}" in result.stderr


@pytest.mark.parametrize("url", [f"http://127.0.0.1:0{SECRET_PATH}", f"http://[{SECRET_PATH}", SECRET_PATH])
def test_a_bad_webhook_address_is_never_repeated(send, url):
    result = send("--webhook", url)
    assert result.exit_code == 1 and "webhook" in result.stderr


def test_a_name_cannot_ping_link_or_format_in_slack(hook, marked_up):
    briefing = marked_up.briefing()
    webhook.post_webhook(briefing, hook.url)
    text = hook.received[0][1]["text"]
    assert "&lt;!channel&gt;" in text
    assert not any(mark in text for mark in ("@here", "*b*", "```", "](", "http://a.example"))
    assert re.findall(r"<([^?]*)", text) == ["http://localhost:8501/Ask"] * len(briefing.follow_ups)
