"""Who may call the HTTP API, and with how much."""

import secrets

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from analyst.hosts import is_loopback

MAX_BODY_BYTES = 200_000
OPEN_PATHS = ("/", "/openapi.json")  # the reference holds no data


class Gate:
    """With a token, callers must send it. Without one, only programs on this machine may call, and no web page."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(Request(scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, request: Request) -> JSONResponse | None:
        headers = request.headers
        if not self._token:
            # A web page can reach loopback under its own name, or from its own origin.
            is_foreign = "origin" in headers or headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
            if not is_loopback(request.url.hostname or "") or (is_foreign and request.url.path not in OPEN_PATHS):
                return _refused(403, "Without ANALYST_API_TOKEN, only programs on this machine may call.")
        elif request.url.path not in OPEN_PATHS and not self._is_sent(headers.get("authorization", "")):
            return _refused(401, "Send the token as 'Authorization: Bearer <token>'.", {"WWW-Authenticate": "Bearer"})
        if "transfer-encoding" in headers:
            return _refused(411, "Send a Content-Length.")
        if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            return _refused(413, f"A request may have at most {MAX_BODY_BYTES:,} bytes.")
        return None

    def _is_sent(self, authorization: str) -> bool:
        return secrets.compare_digest(authorization.encode(), f"Bearer {self._token}".encode())


def _refused(status: int, detail: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": detail}, status, headers)
