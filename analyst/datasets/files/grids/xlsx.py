"""Inside an .xlsx file. Its sheets are searched as bytes, since parsing them again would double an import's time.

calamine holds a whole sheet at once, at some 70 bytes a cell. So it is given a copy of the workbook in which each
stretch of rows is a sheet of its own.
"""

import re
import shutil
import zipfile
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

from analyst.datasets.files import limits
from analyst.datasets.files.grids.formats import Looks, format_mark
from analyst.datasets.files.grids.grid import SUM

CHUNK_BYTES = 1 << 22
WORKBOOK, LINKS, STYLES = "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml"
BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}  # those for money show the reader's own sign, and so name no currency

_TYPES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_SHEET_TYPE = f"{_TYPES}/worksheet"
_CELL = rb'c r="([A-Z]{1,3})(\d{1,9})"'
_FILLED_CELL = re.compile(_CELL + rb"[^>]*+(?<!/)>")
_LAST_ROW = re.compile(rb'.*(<(?:\w+:)?row\b[^>]*? r=")', re.DOTALL)
_HIDDEN_ROW = re.compile(rb'row r="(\d{1,9})"[^>]*? hidden="(?:1|true)"')
# A formula that is nothing but the sum of a stretch of its own column, or the total row of an Excel table.
_OWN_RANGE, _SUBTOTAL = rb"\$?\1\$?\d+:\$?\1\$?\d+", rb"SUBTOTAL\((?:10)?9,"
_SUM_CELL = re.compile(
    _CELL + rb"[^>]*+><(?:\w+:)?f\b[^>]*+>(?:(?:SUM\(|%b)%b|%b\w*\[[^<\]]*\])\)<" % (_SUBTOTAL, _OWN_RANGE, _SUBTOTAL)
)


def is_xlsx(path: Path) -> bool:
    """Refuses an archive that is too large, whatever it holds."""
    with zipfile.ZipFile(path) as archive:
        limits.check(path.name, "bytes once unpacked", sum(part.file_size for part in archive.infolist()))
        return WORKBOOK in archive.NameToInfo


def cut_up(path: Path, copy: Path) -> dict[str, list[str]]:
    """Write the copy, and give the names that each sheet's pieces have in it."""
    pieces: dict[str, list[str]] = {}
    with zipfile.ZipFile(path) as archive, zipfile.ZipFile(copy, "w") as target:
        parts = _sheet_parts(archive)
        limits.check(path.name, "files and sheets", len(parts))
        for place, (sheet, part) in enumerate(parts.items()):
            for number, rows in enumerate(_within_limits(_chunks(archive, part), path.name)):
                pieces.setdefault(sheet, []).append(name := f"{place}_{number}")
                target.writestr(_part(name), rows)
        for name in (name for name in archive.namelist() if name.lower().endswith((STYLES, "sharedstrings.xml"))):
            with archive.open(name) as original, target.open(name, "w") as same:
                shutil.copyfileobj(original, same)
        _list_sheets(target, [name for names in pieces.values() for name in names], _tree(archive, WORKBOOK))
    return pieces


def read_looks(copy: Path, pieces: Iterable[str]) -> Iterator[Looks]:
    with zipfile.ZipFile(copy) as archive:
        marks = _style_marks(archive)
        yield from (_looks(archive.read(_part(name)), marks) for name in pieces)


def _part(name: str) -> str:
    return f"xl/worksheets/{name}.xml"


def _list_sheets(target: zipfile.ZipFile, names: list[str], original: ElementTree.Element) -> None:
    is_from_1904 = any(found.get("date1904") in ("1", "true") for found in original.iterfind("{*}workbookPr"))
    sheets = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in names)
    links = "".join(f'<Relationship Id="{name}" Type="{_SHEET_TYPE}" Target="/{_part(name)}"/>' for name in names)
    target.writestr(
        WORKBOOK,
        f'<workbook xmlns:r="{_TYPES}"><workbookPr date1904="{is_from_1904:d}"/><sheets>{sheets}</sheets></workbook>',
    )
    target.writestr(LINKS, f"<Relationships>{links}</Relationships>")
    target.writestr(
        "_rels/.rels",
        f'<Relationships><Relationship Id="1" Type="{_TYPES}/officeDocument" Target="{WORKBOOK}"/></Relationships>',
    )


def _within_limits(chunks: Iterator[bytes], file: str) -> Iterator[bytes]:
    """A sheet is held as a full rectangle, so one far-off cell in a tiny file could take all the memory."""
    width = 0
    for chunk in chunks:
        if filled := _FILLED_CELL.findall(chunk):
            width = max(width, *(_column(letters) + 1 for letters in {letters for letters, _ in filled}))
            limits.check(file, "columns", width)
            limits.check(file, "cells in a sheet", width * int(filled[-1][1]))
        yield chunk


def _looks(rows: bytes, marks: dict[bytes, str]) -> Looks:
    looks, styled = Looks(), re.compile(_CELL + rb'(?: t="\w+")? s="(%b)"[^>]*+(?<!/)>' % b"|".join(marks))
    for letters, line, style in styled.findall(rows) if marks else ():
        looks.marks[_column(letters)][int(line)] = marks[style]
    if b">SUM(" in rows or b">SUBTOTAL(" in rows:
        for letters, line in _SUM_CELL.findall(rows):
            looks.marks[_column(letters)][int(line)] = SUM
    if b" hidden=" in rows:
        looks.hidden += map(int, _HIDDEN_ROW.findall(rows))
    return looks


def _style_marks(archive: zipfile.ZipFile) -> dict[bytes, str]:
    """By the style's number as a cell gives it, for the styles that have a mark."""
    styles = _tree(archive, STYLES)
    own = {found.get("numFmtId", ""): found.get("formatCode", "") for found in styles.iterfind("{*}numFmts/*")}
    marks = {number: format_mark(code) for number, code in {**BUILT_IN_FORMATS, **own}.items()}
    used = (marks.get(style.get("numFmtId", "")) for style in styles.iterfind("{*}cellXfs/*"))
    return {b"%d" % number: mark for number, mark in enumerate(used) if mark}


def _sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    links = [link for link in _tree(archive, LINKS) if link.get("Type", "").endswith("/worksheet")]
    parts = {link.get("Id"): str(PurePosixPath("xl", link.get("Target", ""))).lstrip("/") for link in links}
    found = {}
    for sheet in _tree(archive, WORKBOOK).iterfind("{*}sheets/*"):
        link = next((link for key, link in sheet.items() if key.endswith("}id")), None)
        if parts.get(link) in archive.NameToInfo:
            found[sheet.get("name", "")] = parts[link]
    return found


def _tree(archive: zipfile.ZipFile, part: str) -> ElementTree.Element:
    if part not in archive.NameToInfo:
        return ElementTree.Element("absent")
    limits.check(Path(archive.filename or part).name, "bytes of cell formats", archive.getinfo(part).file_size)
    return ElementTree.fromstring(archive.read(part))


def _chunks(archive: zipfile.ZipFile, part: str) -> Iterator[bytes]:
    """Cut before a row that gives its number, so that each piece knows where it lies."""
    rest = bytearray()
    with archive.open(part) as stream:
        while chunk := stream.read(CHUNK_BYTES):
            if len(chunk) == CHUNK_BYTES and (last := _LAST_ROW.match(chunk)):
                yield bytes(rest) + chunk[: last.start(1)] + b"</sheetData></worksheet>"
                rest, chunk = bytearray(b"<worksheet><sheetData>"), chunk[last.start(1) :]
            rest += chunk
    yield bytes(rest)


@lru_cache(maxsize=1024)
def _column(letters: bytes) -> int:
    """
    >>> _column(b"A"), _column(b"AB")
    (0, 27)
    """
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1
