"""What goes on each page of a pack, and where. Lengths are in points, on a 16:9 page. All text is plain text."""

import math
import textwrap
from dataclasses import dataclass, replace

from analyst.analysis.changes import is_level
from analyst.answers.answer import Kpi
from analyst.answers.charts.vega import page_specs
from analyst.answers.labels import kpi_change
from analyst.answers.parts import labelled_queries
from analyst.answers.tables import Chart
from analyst.briefing.layout.text import one_line
from analyst.packs.grids import Grid, crossed, grid_of
from analyst.semantic.formatting import Formatter
from analyst.semantic.model import SemanticModel
from analyst.tools.reporting import Drawn, DrawnTile

WIDTH, HEIGHT, MARGIN, GAP = 960, 540, 40, 14
ROOM = WIDTH - 2 * MARGIN
LABEL_TOP, TITLE_TOP, TITLE_HEIGHT, BODY_TOP, FOOTER_TOP = 22, 40, 56, 106, 514
WORDS_SIZE, SMALL_SIZE, LEADING = 13, 9, 1.3
CHARACTER = 0.52  # the usual width of one, as a share of its size
BOLD = 1.06  # how much wider
CARD_HEIGHT, MAX_CARDS = 84, 6
WIDEST_BESIDE_A_CHART = 88  # characters
MAX_BULLETS, MAX_CAVEAT_LINES, MAX_NOTE_LINES = 3, 4, 4
SUMMARY_LINES, SUMMARY_SIZE, SUMMARY_TITLES, SUMMARY_ROW = 12, 11.5, 250, 33


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class Card:
    label: str
    value: str
    change: str
    tone: str  # good, bad or muted


@dataclass(frozen=True, kw_only=True)
class Page:
    label: str  # the tile's own title
    title: str  # its finding
    note: str = ""  # the author's
    bullets: tuple[str, ...] = ()
    caveats: str = ""
    cards: tuple[Card, ...] = ()
    chart: Chart | None = None
    grid: Grid | None = None
    summary: tuple[tuple[str, str], ...] = ()
    workings: str = ""  # the reading and the queries, for a slide's notes

    @property
    def title_size(self) -> int:
        return next((size for size in (20, 18, 16) if lines_of(self.title, size * BOLD) <= 2), 13)

    @property
    def card_scale(self) -> float:
        """A few figures that have the page to themselves are set large."""
        return 1.7 if len(self.cards) <= 3 and not self.grid else 1

    @property
    def boxes(self) -> dict[str, Box]:
        """Words above and caveats below take what they need. The figures share the rest."""
        lines = sum(lines_of(text, WORDS_SIZE, ROOM - GAP) for text in (self.note, *self.bullets))
        words = Box(MARGIN, BODY_TOP, ROOM, lines * WORDS_SIZE * LEADING + 2 * len(self.bullets))
        small = lines_of(self.caveats, SMALL_SIZE) * SMALL_SIZE * LEADING
        caveats = Box(MARGIN, FOOTER_TOP - 6 - small, ROOM, small)
        top = BODY_TOP + words.height + (GAP if lines else 0)
        cards = Box(MARGIN, top, ROOM, CARD_HEIGHT * self.card_scale)
        top += (cards.height + GAP) * bool(self.cards)
        chart = grid = Box(MARGIN, top, ROOM, caveats.top - top - GAP / 2)
        if self.chart and self.grid:
            width = min(max(sum(self.grid.widths) * 6.2, 330), 480)
            chart = replace(chart, width=ROOM - width - 2 * GAP)
            grid = replace(grid, left=WIDTH - MARGIN - width, width=width)
        return {"words": words, "caveats": caveats, "cards": cards, "chart": chart, "grid": grid}

    @property
    def grid_sizes(self) -> tuple[float, float]:
        """Of its text, and of a row. The headings take two rows' height at most."""
        assert self.grid
        box = self.boxes["grid"]
        row = min(box.height / (len(self.grid.rows) + 1.6), 36)
        return math.floor(2 * min(14, row / 1.7, box.width / sum(self.grid.widths) / 0.53)) / 2, row


def lines_of(text: str, size: float, width: float = ROOM) -> int:
    return len(textwrap.wrap(text, int(width / size / CHARACTER)))


def _fitted(text: str, size: float, lines: int, width: float = ROOM - GAP) -> str:
    """Cut short, if it would take more lines than that."""
    text, length = one_line(text), int(width / size / CHARACTER)
    wrapped = textwrap.wrap(text, length)
    return text if len(wrapped) <= lines else f"{text[: len(''.join(wrapped[:lines])) - 2].rsplit(' ', 1)[0]} …"


def footer(drawn: Drawn) -> str:
    return _fitted(f"{drawn.report.title} · {drawn.subtitle}", SMALL_SIZE * 1.2, 1)


def cover(drawn: Drawn) -> dict[str, str]:
    model = drawn.dataset.model
    return {
        "title": one_line(drawn.report.title),
        "subtitle": _fitted(drawn.subtitle, 22, 2),
        "note": one_line(drawn.report.note),
        "caveats": _fitted(" ".join(drawn.caveats), 13, MAX_CAVEAT_LINES),
        "source": _fitted(f"Data: {model.title.rstrip('.')}. {model.credit}", 10, 2),
    }


def summary_lines(drawn: Drawn) -> list[tuple[str, str]]:
    """Each tile's title, with its finding or with why it has none."""
    said = zip(drawn.tiles, drawn.findings, strict=True)
    return [(one_line(one.title), one_line(f"Not shown. {one.problem}" if one.problem else text)) for one, text in said]


def pages_of(drawn: Drawn) -> list[Page]:
    """After the cover: the summary, then a page for each tile that has figures."""
    widths = (SUMMARY_TITLES - GAP, ROOM - SUMMARY_TITLES - GAP)
    lines = [
        (_fitted(title, SUMMARY_SIZE * BOLD, 2, widths[0]), _fitted(text, SUMMARY_SIZE, 2, widths[1]))
        for title, text in summary_lines(drawn)
    ]
    size = math.ceil(len(lines) / math.ceil(len(lines) / SUMMARY_LINES)) if lines else 1
    starts = range(0, len(lines), size) if len(lines) > 1 or not all(one.has_figures for one in drawn.tiles) else ()
    title = _fitted(f"{drawn.subtitle}, in brief", 16, 2)
    summaries = [Page(label="Summary", title=title, summary=tuple(lines[at : at + size])) for at in starts]
    said = zip(drawn.tiles, drawn.findings, strict=True)
    return [*summaries, *(_tile_page(one, text, drawn.dataset.model) for one, text in said if one.has_figures)]


def _tile_page(one: DrawnTile, finding: str, model: SemanticModel) -> Page:
    answer = one.answer
    said = (answer.headline, *answer.bullets)
    bullets = said[said.index(finding) + 1 :][:MAX_BULLETS]
    cards = tuple(_card(kpi, Formatter(answer.currency)) for kpi in answer.kpis[:MAX_CARDS])
    chart, grid = _figures(one, model)
    keys = [note for _, notes in page_specs(chart, answer.currency, False) for note in notes] if chart else []
    # A chart's own note says that the table has the rest, which is not so of a page.
    notes = [*answer.notes, *(key.removesuffix(" The table has the rest.") for key in keys), grid.note if grid else ""]
    return Page(
        label=_fitted(" · ".join(dict.fromkeys(filter(None, [answer.warning, one.title, answer.reading]))), 10.5, 1),
        title=_fitted(finding, 13 * BOLD, 3),
        note=_fitted(one.tile.note, WORDS_SIZE, MAX_NOTE_LINES),
        bullets=() if cards and grid else tuple(_fitted(line, WORDS_SIZE, 2) for line in bullets),
        caveats=_fitted(" ".join(dict.fromkeys(notes)), SMALL_SIZE, MAX_CAVEAT_LINES),
        cards=cards,
        chart=chart,
        grid=grid,
        workings=_workings(one),
    )


def _figures(one: DrawnTile, model: SemanticModel) -> tuple[Chart | None, Grid | None]:
    """Where a chart and a table do not fit side by side, the one that says more."""
    answer, show = one.answer, one.tile.show
    chart = answer.charts[0] if answer.charts and show != "table" and not answer.kpis else None
    if chart and chart.kind == "heatmap":  # PowerPoint has none
        return None, grid_of(crossed(chart), model)
    table = next((table for table in answer.tables[:1] if table.rows), None)
    if not table or (show == "chart" and (chart or answer.kpis)) or (answer.kpis and len(table.rows) == 1):
        return chart, None
    grid = grid_of(table, model)
    if chart and chart.series and grid.note:
        return chart, None
    if chart and sum(grid.widths) > WIDEST_BESIDE_A_CHART:
        return (chart, None) if len(table.rows) <= MAX_BULLETS else (None, grid)
    return chart, grid


def _card(kpi: Kpi, formatter: Formatter) -> Card:
    label, value = one_line(textwrap.shorten(kpi.label, 46, placeholder="…")), formatter.short(kpi.value, kpi.unit)
    if kpi.value is None or kpi.before is None:
        return Card(label, value, "", "muted")
    is_judged = kpi.good != "neither" and not is_level(kpi.before, kpi.value)
    tone = ("good" if (kpi.value > kpi.before) == (kpi.good == "up") else "bad") if is_judged else "muted"
    return Card(label, value, f"{kpi_change(kpi, formatter)} from {formatter.short(kpi.before, kpi.unit)}", tone)


def _workings(one: DrawnTile) -> str:
    answer = one.answer
    parts = [
        f"Read as: {answer.reading}",
        answer.text,
        one.tile.note,
        "\n".join(f"Note: {note}" for note in answer.notes),
        one.asked and f"Query: {one.asked}",
        queries(one),
    ]
    return "\n\n".join(filter(None, parts))


def queries(one: DrawnTile) -> str:
    return "\n\n".join(f"-- {tool}\n{text};" for tool, text in labelled_queries(one.answer))
