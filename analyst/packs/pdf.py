"""A pack as a PDF. The template gets the pages as data, so no name in them is ever read as markup."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import typst

from analyst.answers.charts import style
from analyst.answers.charts.images import images_from_child
from analyst.answers.charts.style import Spec
from analyst.answers.charts.vega import page_specs
from analyst.answers.terminal import printable
from analyst.briefing.formats import COLOURS, fonts
from analyst.packs import pages
from analyst.packs.pages import Page
from analyst.tools.reporting import Drawn

PIXELS_A_POINT = 1.25  # a chart's 13-pixel labels come out a little over 10 points
FONTS = "Helvetica Neue, Arial, Liberation Sans, Noto Sans, DejaVu Sans"


def as_pdf(drawn: Drawn) -> bytes:
    """The queries are a file attached inside it."""
    shown = pages.pages_of(drawn)
    specs = [_specs(page, drawn.dataset.model.currency) for page in shown]
    images = iter(images_from_child([spec for panels in specs for spec in panels], "svg"))
    content = {
        "cover": pages.cover(drawn),
        "footer": pages.footer(drawn),
        "pages": [_data(page, [next(images).decode() for _ in own]) for page, own in zip(shown, specs, strict=True)],
        "sizes": {name: value for name, value in vars(pages).items() if name.isupper()},
        "colours": COLOURS,
        "queries": printable("\n\n".join(_commented(one.title, pages.queries(one)) for one in drawn.tiles)),
    }
    return typst.compile(
        Path(__file__).with_name("pack.typ"), font_paths=fonts(), sys_inputs={"pack": json.dumps(content)}
    )


def _commented(title: str, queries: str) -> str:
    return f"-- {' '.join(title.split())}\n{queries}"


def _specs(page: Page, currency: str | None) -> list[Spec]:
    """The screen's own chart, at the size of its place on the page."""
    panels = [spec for spec, _ in page_specs(page.chart, currency, False)] if page.chart else []
    box = page.boxes["chart"]
    fitted = {
        "width": box.width * PIXELS_A_POINT,
        "autosize": {"type": "fit", "contains": "padding"},
        "config": style.config(style.PAPER_INK) | {"font": FONTS},
    }
    room = box.height * PIXELS_A_POINT / (len(panels) or 1)
    return [spec | fitted | {"height": min(room, spec["height"] * 2)} for spec in panels]


def _data(page: Page, images: list[str]) -> dict[str, Any]:
    boxes = {name: asdict(box) for name, box in page.boxes.items()}
    sizes = {"title_size": page.title_size, "card_scale": page.card_scale, "grid_sizes": page.grid and page.grid_sizes}
    return asdict(replace(page, chart=None, workings="")) | sizes | {"boxes": boxes, "images": images}
