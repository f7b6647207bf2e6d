"""Fetch a bundled data set's source files."""

from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

import requests

from analyst.datasets.saving import NO_ROOM
from analyst.errors import BadData

CONNECT_SECONDS = 3
STALL_SECONDS = 5
ATTEMPTS = 3
MAX_BYTES = 200_000_000


def download(url: str, target: Path, is_intact: Callable[[Path], bool], on_bytes: Callable[[int], None]) -> None:
    """Put the whole, checked file at `target`, or raise BadData and leave nothing. `on_bytes` gets the count so far."""
    draft = target.with_name(f"{target.name}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _fetch(url, draft, on_bytes, ATTEMPTS)
        if not is_intact(draft):
            raise BadData(f"{target.name} is not the published file: its checksum differs.")
        draft.replace(target)
    except requests.HTTPError as error:
        raise BadData(f"The server answered {error.response.status_code} for {target.name}.") from None
    except requests.RequestException:
        raise BadData("The server could not be reached, or stopped answering.") from None
    except OSError as error:
        raise BadData(f"{target.name} could not be saved: {error.strerror}.", NO_ROOM) from None
    finally:
        if draft.parent.is_dir():
            draft.unlink(missing_ok=True)


def _fetch(url: str, draft: Path, on_bytes: Callable[[int], None], attempts: int) -> None:
    """Starts again after a stall, a broken connection or a fault of the server's. urllib3 retries only the headers."""
    try:
        with (
            requests.get(url, stream=True, timeout=(CONNECT_SECONDS, STALL_SECONDS)) as reply,
            draft.open("wb") as file,
        ):
            reply.raise_for_status()
            for chunk in reply.iter_content(1 << 18):
                file.write(chunk)
                if file.tell() > MAX_BYTES:
                    raise BadData(f"{draft.stem} is far larger than the published file.")
                on_bytes(file.tell())
    except requests.RequestException as error:
        is_refused = error.response is not None and error.response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR
        if is_refused or attempts == 1:
            raise
        _fetch(url, draft, on_bytes, attempts - 1)
