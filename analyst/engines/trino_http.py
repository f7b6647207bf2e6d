"""Trino's client can only start a transaction that may write. This lets SQL start a read-only one."""

from typing import Any

import requests
from trino import constants


class TransactionalSession(requests.Session):
    """Sends back the transaction that the server last started, as Trino's protocol asks."""

    def __init__(self, verify: bool | str) -> None:
        super().__init__()
        self.verify = verify
        self._transaction = "NONE"

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        request.headers[constants.HEADER_TRANSACTION] = self._transaction
        response = super().send(request, **options)
        self._transaction = response.headers.get(constants.HEADER_STARTED_TRANSACTION, self._transaction)
        if "X-Trino-Clear-Transaction-Id" in response.headers:
            self._transaction = "NONE"
        return response
