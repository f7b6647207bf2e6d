"""Inside an .xlsx file. Its sheets are searched as bytes, since parsing them again would double an import's time."""

import re
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

from analyst.datasets.files import limits
from analyst.datasets.files.grids.formats import Looks, format_mark
from analyst.datasets.files.grids.grid import SUM

CHUNK_BYTES = 1 << 22
BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}  # those for money show the reader's own sign, and so name no currency

_CELL = rb'c r="([A-Z]{1,3})(\d{1,9})"'
_FILLED_CELL = re.compile(_CELL + rb"[^>]*+(?<!/)>")
_HIDDEN_ROW = re.compile(rb'row r="(\d{1,9})"[^>]*? hidden="(?:1|true)"')
# A formula that is nothing but the sum of a stretch of its own column, or the total row of an Excel table.
_OWN_RANGE, _SUBTOTAL = rb"\$?\1\$?\d+:\$?\1\$?\d+", rb"SUBTOTAL\((?:10)?9,"
_SUM_CELL = re.compile(
    _CELL + rb"[^>]*+><(?:\w+:)?f\b[^>]*+>(?:(?:SUM\(|%b)%b|%b\w*\[[^<\]]*\])\)<" % (_SUBTOTAL, _OWN_RANGE, _SUBTOTAL)
)


def check_size(path: Path) -> None:
    """A sheet is held as a full rectangle, so one far-off cell in a tiny file could take all the memory."""
    with zipfile.ZipFile(path) as archive:
        limits.check(path.name, "bytes once unpacked", sum(part.file_size for part in archive.infolist()))
        for part in (name for name in archive.namelist() if name.endswith(".xml")):
            width = height = 0
            for filled in filter(None, map(_FILLED_CELL.findall, _chunks(archive, part))):
                width = max(width, *(_column(letters) + 1 for letters in {letters for letters, _ in filled}))
                height = max(height, int(filled[-1][1]))
                limits.check(path.name, "columns", width)
                limits.check(path.name, "cells in a sheet", width * height)


def read_looks(path: Path) -> dict[str, Looks]:
    """By the name of the sheet."""
    with zipfile.ZipFile(path) as archive:
        marks = _style_marks(archive)
        return {sheet: _looks(_chunks(archive, part), marks) for sheet, part in _sheet_parts(archive).items()}


def _looks(chunks: Iterator[bytes], marks: dict[bytes, str]) -> Looks:
    looks, styled = Looks(), re.compile(_CELL + rb'(?: t="\w+")? s="(%b)"[^>]*+(?<!/)>' % b"|".join(marks))
    for chunk in chunks:
        for letters, line, style in styled.findall(chunk) if marks else ():
            looks.marks[_column(letters)][int(line)] = marks[style]
        if b">SUM(" in chunk or b">SUBTOTAL(" in chunk:
            for letters, line in _SUM_CELL.findall(chunk):
                looks.marks[_column(letters)][int(line)] = SUM
        if b" hidden=" in chunk:
            looks.hidden += map(int, _HIDDEN_ROW.findall(chunk))
    return looks


def _style_marks(archive: zipfile.ZipFile) -> dict[bytes, str]:
    """By the style's number as a cell gives it, for the styles that have a mark."""
    styles = _tree(archive, "xl/styles.xml")
    own = {found.get("numFmtId", ""): found.get("formatCode", "") for found in styles.iterfind("{*}numFmts/*")}
    marks = {number: format_mark(code) for number, code in {**BUILT_IN_FORMATS, **own}.items()}
    used = (marks.get(style.get("numFmtId", "")) for style in styles.iterfind("{*}cellXfs/*"))
    return {b"%d" % number: mark for number, mark in enumerate(used) if mark}


def _sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    links = _tree(archive, "xl/_rels/workbook.xml.rels")
    parts = {link.get("Id"): str(PurePosixPath("xl", link.get("Target", ""))).lstrip("/") for link in links}
    found = {}
    for sheet in _tree(archive, "xl/workbook.xml").iterfind("{*}sheets/*"):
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
    """Cut between rows, so that no cell is split."""
    rest = b""
    with archive.open(part) as stream:
        while chunk := stream.read(CHUNK_BYTES):
            rows, _, tail = chunk.rpartition(b"row>")
            yield rest + rows
            rest = tail
    yield rest


@lru_cache(maxsize=1024)
def _column(letters: bytes) -> int:
    """
    >>> _column(b"A"), _column(b"AB")
    (0, 27)
    """
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1
