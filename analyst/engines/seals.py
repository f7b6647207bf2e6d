"""A database's checksum. DuckDB finds a bad block only when a query reads it, and misses a run of equal values."""

import zlib
from contextlib import suppress
from pathlib import Path

ALWAYS_CHECKED_BYTES = 100_000_000  # a larger file would slow every start


def seal(path: Path) -> None:
    _seal_of(path).write_bytes(_checksum(path))


def break_seal(path: Path) -> None:
    """So that the next start makes the database again."""
    with suppress(OSError):
        _seal_of(path).unlink()


def has_seal(path: Path) -> bool:
    return _seal_of(path).exists()


def is_as_sealed(path: Path) -> bool:
    """A large file that has not been written to is trusted, until a query finds damage and breaks its seal."""
    try:
        file, sealed = path.stat(), _seal_of(path).stat()
        is_trusted = file.st_size > ALWAYS_CHECKED_BYTES and file.st_mtime_ns <= sealed.st_mtime_ns
        return is_trusted or _seal_of(path).read_bytes() == _checksum(path)
    except OSError:
        return False


def _seal_of(path: Path) -> Path:
    return path.with_suffix(".crc32")


def _checksum(path: Path) -> bytes:
    checksum = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            checksum = zlib.crc32(chunk, checksum)
    return b"%08x" % checksum
