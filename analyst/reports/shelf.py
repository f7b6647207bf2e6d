"""A data set's reports and explained alerts: in a folder on one's own machine, and in memory for a visitor."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from analyst.datasets.explained import Explained, ExplainedFile
from analyst.datasets.files.library import saved_name
from analyst.datasets.saving import NO_ROOM, write_whole
from analyst.errors import BadCall, BadData, describe_invalid, no_such
from analyst.reports.report import MAX_FILE_BYTES, Report
from analyst.settings import home

MAX_REPORTS = 50
UNDO_DEPTH = 30
MAX_NAME_LENGTH = 60
EXPLAINED = "explained.json"


def report_name(title: str) -> str:
    """The name of its file, which is also what a command or a link calls it.

    >>> report_name("Monthly review: Q1/Q2")
    'monthly-review-q1-q2'
    """
    return saved_name(title).replace("_", "-")[:MAX_NAME_LENGTH] or "report"


class Shelf:
    """A change to a report can be undone while the shelf lives. Unless it `is_lasting`, its changes end with it."""

    def __init__(self, folder: Path | None = None, is_lasting: bool = False) -> None:
        self.folder, self.is_lasting = folder, is_lasting
        self._held: dict[str, bytes | None] = {}  # by file name; None hides a file of the folder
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
        stored = (path.stem for path in files if path.stem == report_name(path.stem) and path.name not in self._held)
        held = (Path(file).stem for file, content in reversed(self._held.items()) if content and file != EXPLAINED)
        return [*held, *stored]

    def get(self, name: str) -> Report:
        if (content := self._read(_file_of(name))) is None:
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
        self._change(_file_of(name), report.to_yaml().encode())

    def delete(self, name: str) -> None:
        self._change(_file_of(name), None)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def undo(self) -> str:
        """Take back the last change, and give the name of the report that it was made to."""
        file, content = self._earlier[-1]
        self._write(file, content)
        self._earlier.pop()
        return Path(file).stem

    @property
    def explained(self) -> tuple[Explained, ...]:
        try:
            return ExplainedFile.model_validate_json(content).alerts if (content := self._read(EXPLAINED)) else ()
        except ValidationError as error:
            cause = f"The explained alerts cannot be read: {describe_invalid(error)}."
            raise BadData(cause, f"Move or delete {EXPLAINED} in the data set's folder of reports.") from None

    def set_explained(self, marks: Sequence[Explained]) -> None:
        content = ExplainedFile(version=1, alerts=tuple(marks)).model_dump_json().encode()
        if len(content) > MAX_FILE_BYTES:
            raise BadCall("No more alerts can be marked as explained.", "Take off some earlier marks first.")
        self._write(EXPLAINED, content)

    def _change(self, file: str, content: bytes | None) -> None:
        if (earlier := self._read(file)) != content:
            self._write(file, content)
            self._earlier.append((file, earlier))

    def _read(self, file: str) -> bytes | None:
        if self.folder is None or file in self._held:
            return self._held.get(file)
        path = self.folder / file
        return read_file(path) if path.is_file() else None

    def _write(self, file: str, content: bytes | None) -> None:
        if self.folder is None or not self.is_lasting:
            self._held.pop(file, None)
            self._held[file] = content
            return
        path = self.folder / file
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            write_whole(path, content) if content else path.unlink(missing_ok=True)
        except OSError as error:
            raise BadData(f"{file} cannot be saved: {error.strerror}.", NO_ROOM) from None


def _file_of(name: str) -> str:
    return f"{report_name(name)}.yaml"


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
