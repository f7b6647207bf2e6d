"""A mail server and a webhook on loopback, which keep what they are sent."""

import base64
import email
import email.policy
import json
import socketserver
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler

PASSWORD, SECRET_PATH = "hunter2-password", "/services/T0/secret-token"


@contextmanager
def serving(handler, **state):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
        vars(server).update(received=[], port=server.server_address[1], **state)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(self.path.encode())

    def log_message(self, *_):
        pass


class Smtp(socketserver.StreamRequestHandler):
    """The server has `password`, `tls` (a context or None) and `tls_first`. It refuses anyone called nobody."""

    def handle(self):
        self.recipients, self.is_secure = [], False
        with suppress(OSError):  # the client may reject the certificate
            if self.server.tls_first:
                self.secure()
            self.say("220 ready")
            while line := self.rfile.readline().decode().strip():
                verb, _, rest = line.partition(" ")
                getattr(self, f"on_{verb.lower()}", lambda _: self.say("250 ok"))(rest)

    def say(self, text):
        self.connection.sendall(f"{text}\r\n".encode())

    def secure(self):
        self.request = self.server.tls.wrap_socket(self.request, server_side=True)
        self.setup()
        self.is_secure = True

    def on_ehlo(self, _):
        self.say("250-hello\r\n" + "250-STARTTLS\r\n" * bool(self.server.tls) + "250 AUTH PLAIN")

    def on_starttls(self, _):
        self.say("220 go ahead")
        self.secure()

    def on_auth(self, rest):
        password = base64.b64decode(rest.split()[1]).decode().split("\0")[2]
        self.say("235 welcome" if password == self.server.password else f"535 {password} is wrong")

    def on_rcpt(self, rest):
        self.recipients += [] if "nobody" in rest else [rest.partition("<")[2].rstrip(">")]
        self.say("550 unknown" if "nobody" in rest else "250 ok")

    def on_data(self, _):
        self.say("354 go ahead")
        lines = (line.removeprefix(b".") for line in iter(self.rfile.readline, b".\r\n"))
        message = email.message_from_bytes(b"".join(lines), policy=email.policy.default)
        self.server.received.append((self.recipients, message, self.is_secure))
        self.say("250 queued")

    def on_quit(self, _):
        self.say("221 bye")
