"""A download that is killed, cut short, garbled or has no room, from a loopback server."""

import io
import threading
import time
import zipfile
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from analyst.datasets.bundled.online_retail import COLUMNS
from analyst.datasets.downloads import ATTEMPTS
from tests.faults.starts import SECONDS
from tests.files.making import workbook

pytestmark = pytest.mark.slow
ASK = ("ask", "total revenue", "--data", "online_retail")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        content, fault = self.server.content, self.server.faults.pop() if self.server.faults else None
        self.send_response(200)
        self.send_header("Content-Length", len(content))
        self.end_headers()
        if fault == "garbled":
            content = content[:41] + b"\xff" * 8 + content[49:]  # the start of the workbook's packed stream
        self.wfile.write(content[: len(content) // 2] if fault in ("stalled", "cut") else content)
        if fault == "stalled":
            self.rfile.read()

    def log_message(self, *_):
        pass


@pytest.fixture
def faults(machine, tmp_path):
    """What goes wrong with the next requests. The archive's revenue is 10."""
    sale = ["536365", "85123A", "Mug", 4, datetime(2010, 12, 1), 2.5, 17850, "France"]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(workbook(tmp_path, {"Year 2010-2011": [list(COLUMNS), sale]}), "retail.xlsx")
        archive.writestr("padding", bytes(1_000_000), zipfile.ZIP_STORED)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.content, server.faults = packed.getvalue(), []
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        machine.settings = {"ANALYST_ONLINE_RETAIL_URL": address, "ANALYST_ONLINE_RETAIL_DIR": ""}
        yield server.faults
        server.shutdown()


def test_a_killed_download_starts_again(machine, faults):
    faults.append("stalled")
    process, _pipe = machine.start(*ASK)
    deadline = time.monotonic() + SECONDS
    while not any(part.stat().st_size for part in machine.home.rglob("*.part")):
        assert process.is_alive() and time.monotonic() < deadline
        time.sleep(0.02)
    process.kill()
    process.join()
    assert machine.ask("online_retail") == 10
    assert sorted(path.suffix for path in machine.files()) == [".crc32", ".duckdb", ".zip"]


@pytest.mark.parametrize(
    ("fault", "room", "says"), [("cut", None, "Try again"), ("garbled", None, "checksum"), (None, 500_000, "Free some")]
)
def test_a_failed_download_says_what_to_do_and_leaves_nothing(machine, faults, fault, room, says):
    faults.extend([fault] * (ATTEMPTS if fault == "cut" else 1))
    assert says in machine.run(*ASK, code=1, room=room)
    assert not machine.files()
    assert machine.ask("online_retail") == 10
