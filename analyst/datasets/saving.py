"""Write a file so that a crash or a full disk leaves the earlier one as it was."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from analyst.errors import BadCall

NO_ROOM = "Free some space, or set ANALYST_HOME to a folder that can be written to."


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A draft to write to, which takes the place of `path` once it is whole and on the disk. Raises OSError."""
    if path.exists() and not path.is_file():  # a pipe or a device has no earlier content, and must stay what it is
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    draft = path.with_name(f".{uuid.uuid4().hex}.draft")
    file = draft.open("xb")
    try:
        with file:
            if path.exists():
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def save_as(path: Path, content: bytes) -> None:
    """Write a file that a user named, or say why it cannot be."""
    try:
        write_whole(path, content)
    except OSError as error:
        raise BadCall(f"{path} cannot be written: {error.strerror}.") from None
