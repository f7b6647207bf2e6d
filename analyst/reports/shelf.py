"""Where one data set's reports are kept: in a folder on one's own machine, and in memory for a visitor."""

from collections import deque
from contextlib import suppress
from pathlib import Path

from analyst.datasets.files.library import saved_name
from analyst.datasets.saving import NO_ROOM, write_whole
from analyst.errors import BadCall, BadData, no_such
from analyst.reports.report import MAX_FILE_BYTES, Report
from analyst.settings import home

MAX_REPORTS = 50
UNDO_DEPTH = 30
MAX_NAME_LENGTH = 60


def report_name(title: str) -> str:
    """The name of its file, which is also what a command or a link calls it.

    >>> report_name("Monthly review: Q1/Q2")
    'monthly-review-q1-q2'
    """
    return saved_name(title).replace("_", "-")[:MAX_NAME_LENGTH] or "report"


class Shelf:
    """Each change can be undone, for as long as the shelf lives. Unless it `is_lasting`, its changes end with it."""

    def __init__(self, folder: Path | None = None, is_lasting: bool = False) -> None:
        self.folder, self.is_lasting = folder, is_lasting
        self._held: dict[str, bytes | None] = {}  # None hides a file of the folder
        self._earlier: deque[tuple[str, bytes | None]] = deque(maxlen=UNDO_DEPTH)

    @classmethod
    def saved(cls, data_name: str) -> "Shelf":
        return cls(home() / "reports" / report_name(data_name), is_lasting=True)

    def private(self) -> "Shelf":
        """For one caller of a server, who sees what the operator has saved and cannot change it for others."""
        return Shelf(self.folder)

    def names(self) -> list[str]:
        """The latest changed first."""
        files = sorted(self.folder.glob("*.yaml"), key=_age) if self.folder else []
        stored = (path.stem for path in files if path.stem == report_name(path.stem) and path.stem not in self._held)
        return [*(name for name, content in reversed(self._held.items()) if content), *stored]

    def get(self, name: str) -> Report:
        if (content := self._read(report_name(name))) is None:
            raise no_such("report", name, self.names())
        return Report.from_yaml(content, is_own=True)

    def add(self, report: Report) -> str:
        """Keep it under a name that is not taken, and give that."""
        taken, plain = self.names(), report_name(report.title)
        stem = plain[: MAX_NAME_LENGTH - 4].rstrip("-")
        name = next(one for one in (plain, *(f"{stem}-{n}" for n in range(2, len(taken) + 2))) if one not in taken)
        self.put(name, report)
        return name

    def put(self, name: str, report: Report) -> None:
        if report_name(name) not in self.names() and len(self.names()) >= MAX_REPORTS:
            raise BadCall(f"A data set can have {MAX_REPORTS} reports.", "Delete one first.")
        self._change(report_name(name), report.to_yaml().encode())

    def delete(self, name: str) -> None:
        self._change(report_name(name), None)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def undo(self) -> str:
        """Take back the last change, and give the name of the report that it was made to."""
        name, content = self._earlier[-1]
        self._write(name, content)
        self._earlier.pop()
        return name

    def _change(self, name: str, content: bytes | None) -> None:
        if (earlier := self._read(name)) != content:
            self._write(name, content)
            self._earlier.append((name, earlier))

    def _read(self, name: str) -> bytes | None:
        if self.folder is None or name in self._held:
            return self._held.get(name)
        path = self.folder / f"{name}.yaml"
        return read_file(path) if path.is_file() else None

    def _write(self, name: str, content: bytes | None) -> None:
        if self.folder is None or not self.is_lasting:
            self._held.pop(name, None)
            self._held[name] = content
            return
        path = self.folder / f"{name}.yaml"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            write_whole(path, content) if content else path.unlink(missing_ok=True)
        except OSError as error:
            raise BadData(f"The report cannot be saved: {error.strerror}.", NO_ROOM) from None


def _age(path: Path) -> int:
    with suppress(OSError):  # another window may have deleted it
        return -path.stat().st_mtime_ns
    return 0


def read_file(path: Path) -> bytes:
    """No more of it than shows that it is too long."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadData(f"{path} cannot be read: {error.strerror}.") from None
