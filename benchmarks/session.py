"""One browser session without the browser: it speaks Streamlit's websocket protocol, and draws nothing.

Each action returns once the server has sent the whole page.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urljoin

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import ClientConnection, connect

from analyst.answers.charts.style import PICKED
from analyst.ui.parts.words import LONGEST_HEADING

PATIENCE_SECONDS = 120


class PageError(Exception):
    """The page showed an error, or lacks what was to be clicked."""


class Session:
    def __init__(self, address: str, socket: ClientConnection) -> None:
        self._address, self._socket = address, socket
        self._id = self._page = self._query = ""
        self._elements: dict[tuple[int, ...], Any] = {}

    def open(self, page: str, params: Mapping[str, Sequence[str]] | None = None) -> None:
        self._page, self._query = page, urlencode(params or {}, doseq=True)
        self._run()

    def ask(self, question: str) -> None:
        self._run(WidgetState(id=self._first("chat_input").id, chat_input_value={"data": question}))

    def press(self, label: str) -> None:
        self._run(WidgetState(id=self._first("button", label).id, trigger_value=True))

    def drill(self) -> None:
        """Click the chart's first bar. A single row has no chart, so it is picked from the list."""
        if charts := self.all("vega_lite_chart"):
            self._run(WidgetState(id=charts[0].id, string_value=json.dumps({"selection": {PICKED: [{"row": 0}]}})))
        else:
            picker = self._first("selectbox", "Drill into")
            self._run(WidgetState(id=picker.id, string_value=picker.options[0]))

    def download(self, label: str) -> bytes:
        wanted = {"file_id": self._first("download_button", label).deferred_file_id}
        request = {"request_id": "1", "session_id": self._id, "deferred_file": wanted}
        reply = self._request(BackMsg(backend_operation_request=request), "backend_operation_response")
        file = requests.get(urljoin(self._address, reply.deferred_file.url), timeout=PATIENCE_SECONDS)
        if reply.error_msg or not file.ok:
            raise PageError(f"{label} could not be downloaded: {reply.error_msg or file.status_code}")
        return file.content

    def upload(self, path: Path) -> None:
        request = {"request_id": "1", "session_id": self._id, "file_names": [path.name]}
        [urls] = self._request(BackMsg(file_urls_request=request), "file_urls_response").file_urls
        with requests.Session() as http, path.open("rb") as file:
            token = http.get(f"{self._address}/_stcore/health").cookies["_streamlit_xsrf"]
            target = urljoin(self._address, urls.upload_url)
            http.put(target, files={"file": file}, headers={"X-Xsrftoken": token}).raise_for_status()
        uploaded = {"name": path.name, "size": path.stat().st_size, "file_id": urls.file_id, "file_urls": urls}
        state = {"uploaded_file_info": [uploaded]}
        self._run(WidgetState(id=self._first("file_uploader").id, file_uploader_state_value=state))

    def all(self, kind: str) -> list[Any]:
        """The elements of one kind, from the top of the page down."""
        return [getattr(element, kind) for _, element in sorted(self._elements.items()) if element.HasField(kind)]

    def shows(self, text: str) -> bool:
        return any(text in part.body for part in (*self.all("heading"), *self.all("markdown")))

    @property
    def headline(self) -> str:
        """The first third-level heading, which is the newest answer's."""
        for _, element in sorted(self._elements.items()):
            if element.heading.tag == "h3" or element.markdown.body.startswith("### "):
                return element.heading.body or element.markdown.body.removeprefix("### ")
        return ""

    def leads_with(self, headline: str) -> bool:
        """A headline too long for a heading is a paragraph."""
        return self.headline == headline if len(headline) <= LONGEST_HEADING else self.shows(headline)

    def _first(self, kind: str, label: str = "") -> Any:
        for element in self.all(kind):
            if not label or element.label.startswith(label):
                return element
        raise PageError(f"{self._page} has no {kind} {label}")

    def _run(self, *changed: WidgetState) -> None:
        state = {"page_name": self._page, "query_string": self._query, "widget_states": {"widgets": changed}}
        finished = self._request(BackMsg(rerun_script=state), "script_finished")
        while finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            finished = self._receive("script_finished")
        errors = [alert.body for alert in self.all("alert") if alert.format == alert.ERROR]
        if errors or self.all("exception") or self.shows("Could not answer"):
            raise PageError(f"{self._page} shows an error: {errors or self.headline}")

    def _request(self, message: BackMsg, reply: str) -> Any:
        self._socket.send(message.SerializeToString())
        return self._receive(reply)

    def _receive(self, kind: str) -> Any:
        while True:
            message = ForwardMsg.FromString(self._socket.recv(PATIENCE_SECONDS))
            if message.HasField(kind):
                return getattr(message, kind)
            self._note(message)

    def _note(self, message: ForwardMsg) -> None:
        if message.HasField("new_session"):  # sent at the start of every run
            self._id = message.new_session.initialize.session_id
            self._elements.clear()
        elif message.HasField("page_info_changed"):
            self._query = message.page_info_changed.query_string
        elif message.delta.HasField("new_element"):
            self._elements[tuple(message.metadata.delta_path)] = message.delta.new_element


@contextmanager
def visiting(address: str) -> Iterator[Session]:
    stream = f"{address.replace('http', 'ws', 1)}/_stcore/stream"
    with connect(stream, subprotocols=["streamlit"], origin=address, max_size=None, proxy=None) as socket:
        yield Session(address, socket)
