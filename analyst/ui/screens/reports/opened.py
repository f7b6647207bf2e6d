"""The report that the address names, and the changes that can be made to it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import streamlit as st

from analyst.answers.answer import Call
from analyst.answers.links import Params
from analyst.errors import AnalystError
from analyst.reports import links
from analyst.reports.moving import LATEST
from analyst.reports.report import Report
from analyst.reports.shelf import report_name
from analyst.tools.reporting import report_for
from analyst.ui.navigation import choice, show
from analyst.ui.parts.text import plain
from analyst.ui.visit import Visit


@dataclass(frozen=True)
class Opened:
    visit: Visit
    shown: Report  # under the period and filters of the address
    name: str = ""  # on the shelf. A template or a profile has none.
    saved: Report | None = None

    @classmethod
    def of(cls, call: Call, address: Params, visit: Visit) -> Self:
        shown, name = report_for(call, visit.dataset, visit.shelf), report_name(call.arguments.get("name", ""))
        if call.tool != links.REPORT or name not in visit.shelf.names():
            return cls(visit, shown)
        return cls(visit, shown.but(filters=()) if links.drops_filters(address) else shown, name, visit.shelf.get(name))

    @property
    def is_moved(self) -> bool:
        saved = self.saved or self.shown
        return (saved.period, set(saved.filters)) != (self.shown.period, set(self.shown.filters))

    def edit(self, change: Callable[[Report], Report]) -> None:
        """`change` is given the report as it is shown, but its saved period and filters stay."""

        def save() -> None:
            saved = self.visit.shelf.get(self.name)
            if saved != self.saved:
                raise AnalystError("This report has just been changed elsewhere.", "Look at it, and try again.")
            self.visit.shelf.put(self.name, change(self.shown).but(period=saved.period, filters=saved.filters))

        attempt(save)

    def save_scope(self) -> None:
        """Saved as the latest month, it moves on by itself when the data does."""
        period = None if choice(links.PERIOD) == LATEST else self.shown.period
        self.visit.shelf.put(self.name, self.visit.shelf.get(self.name).but(period=period, filters=self.shown.filters))
        show({links.REPORT: [self.name]})


def add(visit: Visit, make: Callable[[], Report]) -> None:
    attempt(lambda: show({links.REPORT: [visit.shelf.add(make())]}))


def draw_undo(visit: Visit) -> None:
    def undo() -> None:
        name = visit.shelf.undo()
        if name not in visit.shelf.names():
            show({})
        elif name != choice(links.REPORT):
            show({links.REPORT: [name]})

    st.button("Undo", icon=":material/undo:", on_click=attempt, args=[undo], disabled=not visit.shelf.can_undo)


def attempt(action: Callable[[], object]) -> None:
    """For a callback, which runs before there is a page to show an error on."""
    try:
        action()
    except AnalystError as error:
        st.toast(plain(error), icon=":material/error:", duration="long")
