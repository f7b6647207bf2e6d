"""A pack as PowerPoint slides, whose titles, tables and charts are all PowerPoint's own and can be edited."""

import io
from copy import deepcopy
from dataclasses import replace
from typing import Any

from pptx import Presentation
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml.ns import qn
from pptx.util import Pt

from analyst.answers.terminal import printable
from analyst.packs import pages
from analyst.packs.grids import Grid
from analyst.packs.pages import GAP, MARGIN, ROOM, SMALL_SIZE, WORDS_SIZE, Box, Page
from analyst.packs.slide_charts import FONT, add_chart, child, colour, lengths
from analyst.tools.reporting import Drawn

TITLE_SLIDE, TITLE_ONLY = 0, 5  # among the layouts of python-pptx's blank deck
RECTANGLE = 1
PLAIN_TABLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"  # PowerPoint's "No Style, No Grid"
TITLE_BOX = Box(MARGIN, pages.TITLE_TOP, ROOM, pages.TITLE_HEIGHT)


def as_slides(drawn: Drawn) -> bytes:
    deck = _blank_deck()
    deck.core_properties.title = pages.footer(drawn)
    deck.core_properties.author = deck.core_properties.last_modified_by = deck.core_properties.comments = ""
    _add_cover(deck, pages.cover(drawn))
    for page in pages.pages_of(drawn):
        _add_page(deck, page, drawn)
    file = io.BytesIO()
    deck.save(file)
    return file.getvalue()


def _blank_deck() -> Any:
    """The blank deck is 4:3. Its layouts are widened, so that a slide which the user adds matches the others."""
    deck = Presentation()
    assert deck.slide_width
    wider = Pt(pages.WIDTH) / deck.slide_width
    for holder in (holder for part in (*deck.slide_layouts, deck.slide_master) for holder in part.placeholders):
        holder.left, holder.top, holder.width, holder.height = (
            round(holder.left * wider),
            holder.top,
            round(holder.width * wider),
            holder.height,
        )
    deck.slide_width, deck.slide_height = Pt(pages.WIDTH), Pt(pages.HEIGHT)
    _place(deck.slide_layouts[TITLE_ONLY].placeholders[0], TITLE_BOX)
    return deck


def _add_cover(deck: Any, cover: dict[str, str]) -> None:
    slide = deck.slides.add_slide(deck.slide_layouts[TITLE_SLIDE])
    _add_block(slide, Box(0, 0, 14, pages.HEIGHT), "current")
    title, subtitle = slide.placeholders
    box = Box(2 * MARGIN, 110, ROOM - 2 * MARGIN, 136)
    _write(_frame(_place(title, box), MSO_ANCHOR.BOTTOM), cover["title"], 34, is_bold=True)
    frame = _frame(_place(subtitle, replace(box, top=256, height=220)))
    _write(frame, cover["subtitle"], 20, "current")
    _write(frame, cover["note"], WORDS_SIZE, before=12)
    _write(frame, cover["caveats"], 12, "flag", before=12)
    _write(_add_text(slide, replace(box, top=480, height=32), MSO_ANCHOR.BOTTOM), cover["source"], SMALL_SIZE, "muted")


def _add_page(deck: Any, page: Page, drawn: Drawn) -> None:
    slide, boxes = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY]), page.boxes
    _write(_frame(slide.shapes.title, MSO_ANCHOR.MIDDLE), page.title, page.title_size, is_bold=True)
    _write(_add_text(slide, Box(MARGIN, pages.LABEL_TOP, ROOM, 16)), page.label, 11, "current")
    if page.note or page.bullets:
        _add_words(_add_text(slide, boxes["words"]), page)
    _add_cards(slide, page, boxes["cards"])
    if page.chart:
        add_chart(slide, page.chart, drawn.dataset.model.currency, boxes["chart"])
    if page.grid:
        _add_table(slide, page.grid, boxes["grid"], *page.grid_sizes)
    if page.summary:
        widths = [pages.SUMMARY_TITLES, ROOM - pages.SUMMARY_TITLES]
        lines = Grid([], list(map(list, page.summary)), False, [False, False], widths, "")
        _add_table(slide, lines, boxes["grid"], pages.SUMMARY_SIZE, pages.SUMMARY_ROW)
    if page.caveats:
        _write(_add_text(slide, boxes["caveats"], MSO_ANCHOR.BOTTOM), page.caveats, SMALL_SIZE, "muted")
    _add_footer(slide, pages.footer(drawn), len(deck.slides))
    slide.notes_slide.notes_text_frame.text = printable(page.workings or "\n".join(map(": ".join, page.summary)))


def _add_words(frame: Any, page: Page) -> None:
    if paragraph := _write(frame, page.note, WORDS_SIZE):
        paragraph.runs[0].font.italic = True
    for bullet in page.bullets:
        settings = _write(frame, bullet, WORDS_SIZE, before=2)._p.get_or_add_pPr()
        settings.attrib.update({"marL": str(Pt(GAP)), "indent": str(-Pt(GAP))})
        child(settings, "a:buChar", char="•")


def _add_cards(slide: Any, page: Page, box: Box) -> None:
    step, small = (box.width + GAP) / max(len(page.cards), 3), round(11 * page.card_scale**0.5)
    for number, card in enumerate(page.cards):
        block = _add_block(slide, replace(box, left=box.left + number * step, width=step - GAP), "wash")
        frame = _frame(block, MSO_ANCHOR.MIDDLE)
        frame.margin_left = Pt(11)
        _write(frame, card.label, small, "muted")
        _write(frame, card.value, round(22 * page.card_scale), is_bold=True)
        _write(frame, card.change, small, card.tone)


def _add_table(slide: Any, grid: Grid, box: Box, size: float, row_height: float) -> None:
    """With no headings, its first column leads."""
    rows = [grid.heads, *grid.rows] if grid.heads else grid.rows
    table = slide.shapes.add_table(len(rows), len(grid.widths), *lengths(box)).table
    table._tbl.tblPr[0].text = PLAIN_TABLE
    table.first_row, table.last_row, table.horz_banding = bool(grid.heads), grid.has_total, False
    for column, width in zip(table.columns, grid.widths, strict=True):
        column.width = Pt(box.width * width / sum(grid.widths))
    for number, (row, texts) in enumerate(zip(table.rows, rows, strict=True)):
        is_head, is_total = texts is grid.heads, grid.has_total and number == len(rows) - 1
        row.height = Pt(row_height)
        for place, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            cell.margin_left, cell.margin_right = Pt(10 if place and not grid.is_figure[place] else 3), Pt(3)
            cell.margin_top = cell.margin_bottom = Pt(1)
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            is_bold = is_head or is_total or not (grid.heads or place)
            paragraph = _write(cell.text_frame, text or " ", size, "muted" if is_head else "ink", is_bold)
            paragraph.alignment = PP_ALIGN.RIGHT if grid.is_figure[place] else PP_ALIGN.LEFT
            rule = child(cell._tc.get_or_add_tcPr(), "a:lnB", w=str(Pt(1 if is_head else 0.5)))
            child(child(rule, "a:solidFill"), "a:srgbClr", val=str(colour("current" if is_head else "rule")))


def _add_footer(slide: Any, text: str, number: int) -> None:
    top = pages.FOOTER_TOP
    _add_block(slide, Box(MARGIN, top, ROOM, 0.5), "rule")
    _write(_add_text(slide, Box(MARGIN, top + 4, ROOM - MARGIN, 14)), text, SMALL_SIZE, "muted")
    paragraph = _write(_add_text(slide, Box(ROOM, top + 4, MARGIN, 14)), str(number), SMALL_SIZE, "muted")
    paragraph.alignment = PP_ALIGN.RIGHT
    # A field in place of the run, so that it stays right when slides are moved.
    run = paragraph.runs[0]._r
    field = child(paragraph._p, "a:fld", id="{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}", type="slidenum")
    field.extend(map(deepcopy, run))
    paragraph._p.remove(run)


def _add_block(slide: Any, box: Box, tone: str) -> Any:
    shape = slide.shapes.add_shape(RECTANGLE, *lengths(box))
    shape.fill.solid()
    shape.fill.fore_color.rgb = colour(tone)
    shape._element.remove(shape._element.find(qn("p:style")))  # with the theme's outline and shadow
    return shape


def _add_text(slide: Any, box: Box, anchor: MSO_ANCHOR = MSO_ANCHOR.TOP) -> Any:
    return _frame(slide.shapes.add_textbox(*lengths(box)), anchor)


def _place(shape: Any, box: Box) -> Any:
    shape.left, shape.top, shape.width, shape.height = lengths(box)
    return shape


def _frame(shape: Any, anchor: MSO_ANCHOR = MSO_ANCHOR.TOP) -> Any:
    frame = shape.text_frame
    frame.word_wrap, frame.auto_size, frame.vertical_anchor = True, MSO_AUTO_SIZE.NONE, anchor
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    return frame


def _write(frame: Any, text: str, size: float, tone: str = "ink", is_bold: bool = False, before: float = 0) -> Any:
    """Add a paragraph, and give it. None for no text."""
    if not text:
        return None
    paragraph = frame.add_paragraph() if frame.paragraphs[0].runs else frame.paragraphs[0]
    paragraph.alignment, paragraph.space_before = PP_ALIGN.LEFT, Pt(before)
    run = paragraph.add_run()
    run.text = text
    font = run.font
    font.size, font.bold, font.name = Pt(size), is_bold, FONT
    font.color.rgb = colour(tone)
    return paragraph
