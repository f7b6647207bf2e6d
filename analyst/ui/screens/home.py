"""Home: what this is, a question box, the headline figures and a way into each screen."""

import streamlit as st

from analyst.answers.answer import Answer, Suggestion
from analyst.answers.overview import overview
from analyst.conversation import MAX_QUESTION_LENGTH
from analyst.datasets.dataset import Dataset
from analyst.semantic.periods import day_label
from analyst.ui.navigation import HOME, SCREENS, open_in_ask
from analyst.ui.parts.charts import draw_kpis
from analyst.ui.parts.text import plain
from analyst.ui.screens.ask.screen import examples
from analyst.ui.visit import Visit

EXAMPLES_SHOWN = 3


def draw(visit: Visit) -> None:
    if visit.failure:
        _ways_in()
        return
    _question_box(visit.dataset)
    _headline_figures(visit.dataset)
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


def _headline_figures(dataset: Dataset) -> None:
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
