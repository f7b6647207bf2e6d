"""A drawn report as files, and as a message.

pages    what goes on each page: the same for the PDF and the slides
grids    a table cut to fit a page
pdf, slides, slide_charts, messages    the formats
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analyst.answers import exports
from analyst.datasets.saving import save_as
from analyst.errors import BadCall
from analyst.reports.shelf import report_name
from analyst.tools.reporting import Drawn

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Pack:
    drawn: Drawn

    def render(self, ending: str) -> bytes:
        """As "pdf", "pptx" or "xlsx"."""
        return format_for(ending).write(self.drawn)

    def save(self, path: str | Path) -> None:
        """In the format that the file's ending names."""
        save_as(Path(path), self.render(Path(path).suffix))

    def file_name(self, ending: str) -> str:
        return f"{report_name(self.drawn.report.title)}-{self.drawn.period.code.replace('..', '-to-')}.{ending}"

    def send_email(self, recipients: Sequence[str]) -> None:
        """Its findings, with each of its files attached."""
        from analyst.briefing.delivery import mail
        from analyst.packs.messages import as_html, as_text

        def letter() -> mail.Letter:
            files = {self.file_name(ending): (kind.mime, self.render(ending)) for ending, kind in FORMATS.items()}
            return mail.Letter(self.drawn.heading, as_text(self.drawn), as_html(self.drawn), files)

        mail.send_letter(letter, recipients)

    def send_webhook(self, url: str) -> None:
        from analyst.briefing.delivery.webhook import post_text
        from analyst.packs.messages import as_chat

        post_text(as_chat(self.drawn), url)

    def to_dict(self) -> dict[str, Any]:
        drawn, period = self.drawn, self.drawn.period
        tiles = [{"title": one.title, "note": one.tile.note, **one.answer.to_dict()} for one in drawn.tiles]
        return {
            "version": FORMAT_VERSION,
            "title": drawn.report.title,
            "note": drawn.report.note,
            "data": drawn.dataset.model.name,
            "period": {"start": period.start.isoformat(), "end": period.end.isoformat()},
            "filters": drawn.report.model_dump(mode="json", include={"filters"})["filters"],
            "caveats": list(drawn.caveats),
            "tiles": tiles,
        }


def _pdf(drawn: Drawn) -> bytes:
    from analyst.packs.pdf import as_pdf

    return as_pdf(drawn)


def _slides(drawn: Drawn) -> bytes:
    from analyst.packs.slides import as_slides

    return as_slides(drawn)


def _workbook(drawn: Drawn) -> bytes:
    about = [
        ("Report", drawn.report.title),
        ("Period", drawn.subtitle),
        ("Data", drawn.dataset.model.title),
        ("Note", drawn.report.note),
        *(("Caveat", caveat) for caveat in drawn.caveats),
    ]
    return exports.answers_excel(about, [(one.title, one.tile.note, one.answer) for one in drawn.tiles])


@dataclass(frozen=True)
class Format:
    label: str
    mime: str
    write: Callable[[Drawn], bytes]


FORMATS = {
    "pdf": Format("PDF", "application/pdf", _pdf),
    "pptx": Format("PowerPoint", "application/vnd.openxmlformats-officedocument.presentationml.presentation", _slides),
    "xlsx": Format("Excel", exports.EXCEL_MIME, _workbook),
}


def format_for(ending: str) -> Format:
    if found := FORMATS.get(ending.lower().removeprefix(".")):
        return found
    raise BadCall(f"A report cannot be saved as {ending or 'a file with no ending'}.", "Use .pdf, .pptx or .xlsx.")
