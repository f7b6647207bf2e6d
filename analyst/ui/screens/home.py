"""Home: a question box, the user's own report, what has changed, and a way into each screen."""

from functools import partial

import streamlit as st

from analyst.answers.answer import Answer, Call, Suggestion
from analyst.answers.overview import Overview, overview
from analyst.conversation import MAX_QUESTION_LENGTH
from analyst.datasets.dataset import Dataset
from analyst.reports.links import PERIOD, REPORT
from analyst.reports.moving import period_of
from analyst.reports.report import Report
from analyst.reports.templates import from_template
from analyst.semantic.periods import day_label
from analyst.tools.reporting import DrawnTile, draw_tile
from analyst.ui.navigation import HOME, SCREENS, go_to, open_in_ask
from analyst.ui.parts.charts import draw_kpis
from analyst.ui.parts.text import plain
from analyst.ui.screens.ask.screen import examples
from analyst.ui.visit import Visit

EXAMPLES_SHOWN = FINDINGS_SHOWN = 3


def draw(visit: Visit) -> None:
    if visit.failure:
        _ways_in()
        return
    _question_box(visit.dataset)
    own_report = st.container(border=True, gap="xsmall")  # filled last, since the figures below are ready sooner
    _headline_figures(visit)
    with own_report:
        _own_report(visit)
    if visit.dataset.model.targets:
        _attainment(visit)
    _ways_in()
    model = visit.dataset.model
    st.caption(plain(f"{model.description} {model.credit}"))


def _question_box(dataset: Dataset) -> None:
    with st.container(gap="xsmall"):
        if question := st.chat_input("Ask a question about the data", max_chars=MAX_QUESTION_LENGTH):
            open_in_ask(Suggestion(question))
        with st.container(horizontal=True, gap="xsmall"):
            for number, example in enumerate(examples(dataset.model)[:EXAMPLES_SHOWN]):
                if st.button(plain(example.text), f"example {number}", wrap=True, size="small"):
                    open_in_ask(example)


def _own_report(visit: Visit) -> None:
    """The one that was changed last, with its first findings."""
    dataset = visit.dataset
    name, report = next((pair for pair in visit.reports().items() if isinstance(pair[1], Report)), ("", None))
    if not isinstance(report, Report):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("**Your monthly review**, made once and rerun with a click.", width="stretch")
            if st.button("Start from the template", icon=":material/dashboard:"):
                go_to("Reports", {REPORT: [visit.shelf.add(from_template("monthly-review", dataset))]})
        return
    period, latest = period_of(report, dataset), overview(dataset).period
    st.subheader(plain(f"{report.title}, {period.label}"), anchor=False)
    inputs = (report, dataset, visit.shelf.explained)
    for tile in visit.remember("own report", inputs, partial(_first_tiles, report, visit)):
        st.markdown(f"**{plain(tile.title)}:** {plain(f'{tile.answer.warning} {tile.answer.headline}')}")
    with st.container(horizontal=True):
        if st.button("Open the report", type="primary", icon=":material/dashboard:"):
            go_to("Reports", {REPORT: [name]})
        if period.end < latest.end and st.button(f"Move it to {latest.label}", icon=":material/update:"):
            go_to("Reports", {REPORT: [name], PERIOD: [latest.code]})


def _first_tiles(report: Report, visit: Visit) -> list[DrawnTile]:
    """Without those that only say the same again."""
    drawn = [draw_tile(tile, report, visit.dataset, visit.shelf) for tile in report.tiles[:FINDINGS_SHOWN]]
    said = [tile.answer.headline for tile in drawn]
    return [tile for place, tile in enumerate(drawn) if tile.answer.headline not in said[:place]]


def _what_changed(visit: Visit, glance: Overview) -> None:
    call = Call("explain_change", {"period": glance.period.code, "compare": "previous"})
    answer = visit.remember("changed", visit.dataset, lambda: visit.new_analyst().call(call.tool, **call.arguments))
    if answer.status != "answered":
        return
    st.markdown(f"**What has changed.** {plain(' '.join([answer.headline, *answer.bullets[:1]]))}")
    if st.button("See why, with the caveats and queries", type="tertiary", icon=":material/arrow_forward:"):
        open_in_ask(Suggestion(f"What changed in {glance.period.label}?", call))


def _headline_figures(visit: Visit) -> None:
    dataset = visit.dataset
    glance, model = overview(dataset), dataset.model
    said = [f"The data's last day is {day_label(dataset.calendar().span.end)}."]
    if glance.before:
        said.append(f"{glance.period.label} is the last complete month, shown against {glance.before.label}.")
        said.append(f"Trends run from {glance.trend_period.start:%B %Y}.")
    with st.container(gap="xxsmall"):
        st.subheader(plain(f"{model.title}, {glance.period.label}"), anchor=False)
        st.markdown(f":gray[{plain(' '.join(said))}]")
    draw_kpis(glance.kpis, model.currency, glance.trends)
    for note in glance.notes:
        st.warning(plain(note), icon=":material/warning:")
    if glance.before:
        _what_changed(visit, glance)
    with st.expander("The query behind these figures", type="compact"):
        for ran in glance.queries:
            st.code(ran.text, language="sql", wrap_lines=True)


def _attainment(visit: Visit) -> None:
    """For the headline figures' period or, where that has no targets, for all that have."""

    def compare() -> Answer:
        analyst = visit.new_analyst()
        answer = analyst.call("compare_targets", period=overview(visit.dataset).period.code)
        return answer if answer.tables else analyst.call("compare_targets")

    answer = visit.remember("attainment", visit.dataset, compare)
    st.subheader("Against target", anchor=False)
    st.markdown(plain(answer.text.replace("\n- ", " ")))
    if answer.kpis:
        draw_kpis(answer.kpis, answer.currency)
    if st.button("See the table, caveats and query", type="tertiary", icon=":material/arrow_forward:"):
        open_in_ask(Suggestion("How are we doing against target?", answer.call))


def _ways_in() -> None:
    grid = st.grid(4, min_column_width=220, border=True)
    for other in SCREENS.values():
        if other.name != HOME:
            with grid.container(gap="xxsmall"):
                st.page_link(other.page(), label=f"**{other.name}**")
                st.markdown(f":gray[:small[{other.purpose}]]")
    with grid.container(gap="xxsmall"):
        reference = {"page": "cli-and-api"}
        st.page_link(SCREENS["Docs"].page(), label="**API reference**", icon=":material/api:", query_params=reference)
        st.markdown(":gray[:small[The command line, the library, HTTP and MCP.]]")
