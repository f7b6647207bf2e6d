"""Charts as image files."""

import base64
from dataclasses import replace

from analyst.answers.answer import Answer
from analyst.answers.charts import rendering
from analyst.answers.charts.rendering import Ending
from analyst.answers.charts.style import Spec
from analyst.answers.charts.vega import chart_spec
from analyst.answers.tables import Chart
from analyst.engines.cells import read_message
from analyst.engines.limits import TIME_LIMIT_SECONDS
from analyst.errors import AnalystError

WIDTH = 720
MIME_TYPES: dict[Ending, str] = {"png": "image/png", "svg": "image/svg+xml"}


def labelled_charts(answer: Answer) -> tuple[Chart, ...]:
    return tuple(labelled(chart, answer.warning) for chart in answer.charts)


def labelled(chart: Chart, warning: str) -> Chart:
    return chart if warning in chart.title else replace(chart, title=f"{warning}. {chart.title}")


def chart_image(chart: Chart, currency: str | None, ending: Ending) -> bytes:
    return rendering.render(_sized(chart, currency), ending)


def chart_image_from_child(chart: Chart, currency: str | None, ending: Ending) -> bytes:
    return images_from_child([_sized(chart, currency)], ending)[0]


def images_from_child(specs: list[Spec], ending: Ending) -> list[bytes]:
    """Slower, but the renderer's JavaScript engine takes its memory away with it. For the app, which is short of it."""
    from analyst.engines.children import run_child  # a page need not wait for psutil

    lines = run_child(rendering.__name__, {"specs": specs, "ending": ending}, TIME_LIMIT_SECONDS) if specs else []
    images = [read_message(line).get("image") for line in lines]
    if len(images) < len(specs) or not all(images):
        raise AnalystError("The chart could not be drawn as an image.")
    return [base64.b64decode(image) for image in images if image]


def _sized(chart: Chart, currency: str | None) -> Spec:
    spec = chart_spec(chart, currency)
    for panel in spec.get("vconcat", [spec]):
        panel["width"] = WIDTH
    return spec if "vconcat" in spec else spec | {"autosize": {"type": "fit-x", "contains": "padding"}}
