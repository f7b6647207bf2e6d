"""Recordings as a static site. Each page is one file with no script, and loads nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import jinja2
from markupsafe import Markup

from analyst.answers.answer import ESTIMATE_LABEL
from analyst.answers.charts import style
from analyst.answers.charts.images import labelled_charts
from analyst.answers.charts.rendering import render
from analyst.answers.charts.vega import page_specs
from analyst.answers.labels import cell_text
from analyst.answers.tables import Chart
from analyst.datasets.saving import write_whole
from analyst.errors import BadCall, BadData
from analyst.planners.replay import Recording, planner_label
from analyst.semantic.formatting import Formatter, capitalised

ROWS_SHOWN = 200
CHART_WIDTHS = {"narrow": 326, "wide": 740}  # drawn twice, since a shrunken chart's labels cannot be read
GENERATOR = '<meta name="generator" content="analyst site">'
STATUSES = {
    "estimate": ESTIMATE_LABEL,
    "clarify": "Needs a choice",
    "not_in_data": "Not in the data",
    "refused": "Refused",
    "not_understood": "Not understood",
    "error": "Could not answer",
}


@dataclass(frozen=True)
class Picture:
    svgs: dict[str, Markup]  # by the name of its width
    notes: list[str]


def write_site(recordings: Sequence[Recording], folder: Path, title: str) -> Path:
    """Returns its first page. Only pages that an earlier run wrote are replaced or removed."""
    files = {f"replay-{number}.html": recording for number, recording in enumerate(recordings, 1)}
    templates = _templates()
    pages = {
        name: templates.get_template("replay.html").render(title=title, recording=recording)
        for name, recording in files.items()
    }
    pages["index.html"] = templates.get_template("index.html").render(title=title, recordings=files)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        present = [*folder.glob("index.html"), *folder.glob("replay-*.html")]
        ours = [path for path in present if GENERATOR.encode() in path.read_bytes()]
        if others := [path for path in present if path.name in pages and path not in ours]:
            raise BadCall(f"{others[0]} is not a page that this command wrote.", "Choose another --output.")
        for name, page in pages.items():
            write_whole(folder / name, page.encode())
        for path in ours:
            if path.name not in pages:  # or a recording that was withdrawn would still be published
                path.unlink()
    except OSError as error:
        raise BadCall(f"{folder} cannot be written: {error.strerror}.") from None
    return folder / "index.html"


def _templates() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(Path(__file__).with_name("site_templates"))
    templates = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    functions = (Formatter, capitalised, cell_text, labelled_charts, pictures, planner_label)
    templates.globals |= {function.__name__: function for function in functions}
    templates.globals |= {"generator": Markup(GENERATOR), "rows_shown": ROWS_SHOWN, "statuses": STATUSES}
    templates.filters["signs_kept"] = _signs_kept
    return templates


def _signs_kept(text: str) -> str:
    """A line must not break between a sign and its amount, where a loss would read as a gain."""
    return re.sub(r"(?<=[-+])(?=[^\w\s]\d)", "\N{WORD JOINER}", text)


def pictures(chart: Chart, currency: str | None) -> list[Picture]:
    """One for each panel. The title and notes stay outside, where they can wrap."""
    panels = page_specs(replace(chart, title=""), currency, clickable=False)
    return [Picture({name: _svg(spec, size) for name, size in CHART_WIDTHS.items()}, notes) for spec, notes in panels]


def _svg(spec: style.Spec, width: int) -> Markup:
    sized = {**spec, "width": width, "autosize": {"type": "fit-x", "contains": "padding"}}
    try:
        return Markup(render(sized, "svg").decode())  # Vega escapes the text in it
    except ValueError:
        raise BadData("A chart in a recording cannot be drawn.") from None
