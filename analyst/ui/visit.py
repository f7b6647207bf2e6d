"""Everything that belongs to one browser tab. Visitors share nothing but the bundled data sets."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any, TypeVar

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from analyst.conversation import Analyst
from analyst.datasets import registry
from analyst.datasets.building import Progress
from analyst.datasets.dataset import Dataset
from analyst.datasets.side.attaching import with_side_tables
from analyst.datasets.side.keeping import with_kept
from analyst.datasets.side.tables import SideTable
from analyst.datasets.storing.workspaces import Workspace
from analyst.datasets.warehouses import open_warehouse, warehouse_names
from analyst.errors import AnalystError, BadData
from analyst.llm import KEY_NAMES, Allowance, Models
from analyst.reports.report import Report
from analyst.reports.shelf import Shelf
from analyst.settings import setting

T = TypeVar("T")

VISIT = "visit"  # its place in a session's state
OWN = "own:"  # starts the key of a data set that this session brought, so that it can never pass for another


def is_local() -> bool:
    """Whether the app runs on its user's own machine. Otherwise it is a public demo, and saves nothing."""
    return setting("ANALYST_LOCAL") == "1"


@dataclass(frozen=True)
class Source:
    title: str
    open: Callable[[Progress], Dataset]  # quick once it has been opened


@dataclass
class Visit:
    models: Models
    planner: str = "auto"
    is_developer: bool = False
    key_name: str = KEY_NAMES[0]  # the provider that the next key to be pasted is for
    data_key: str = ""  # a key of `sources`; empty until the default has been opened
    notice: str = ""  # why the default data set is not the one on show
    own: dict[str, Dataset] = field(default_factory=dict)
    sessions: set[str] = field(default_factory=set)  # Streamlit's, which are one more after each reload
    _workspace: Workspace | None = None
    _opened: Dataset | AnalystError | None = None
    _side_tables: dict[str, Mapping[str, SideTable]] = field(default_factory=dict)
    _shelves: dict[str, Shelf] = field(default_factory=dict)
    _memories: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def dataset(self) -> Dataset:
        if not isinstance(self._opened, Dataset):
            raise self.failure or BadData("No data set is open.")
        return self._opened

    @property
    def failure(self) -> AnalystError | None:
        return self._opened.with_traceback(None) if isinstance(self._opened, AnalystError) else None

    @property
    def memory(self) -> dict[str, Any]:
        """A screen's own state. Each data set has its own."""
        return self._memories.setdefault(self.data_key, {})

    @property
    def kept_as(self) -> str:
        """The name under which work on the chosen data set is saved. Empty where nothing may be."""
        return self.data_key if is_local() and not self.data_key.startswith(OWN) else ""

    @property
    def shelf(self) -> Shelf:
        """The chosen data set's reports."""
        return self._shelves.setdefault(self.data_key, Shelf.saved(self.kept_as) if self.kept_as else Shelf())

    def reports(self) -> dict[str, Report | AnalystError]:
        """By name, the latest changed first. For a file that cannot be read, why not."""
        found: dict[str, Report | AnalystError] = {}
        for name in self.shelf.names():
            try:
                found[name] = self.shelf.get(name)
            except AnalystError as error:
                found[name] = error.with_traceback(None)
        return found

    @property
    def workspace(self) -> Workspace:
        """The private folder for its uploads."""
        if not (self._workspace and self._workspace.close.alive):
            self._workspace = Workspace()
            if runtime.exists():
                is_connected = partial(_any_is_connected, self.sessions)
                self._workspace.close_when_abandoned(is_connected, st.get_option("server.disconnectedSessionTTL"))
        return self._workspace

    def resumed(self) -> "Visit":
        """For the session after a reload. A copy, because a duplicated tab carries on beside the first."""
        has_uploads = self._workspace is None or self._workspace.close.alive
        return replace(
            self,
            own=dict(self.own) if has_uploads else {},
            _opened=None,
            _side_tables=dict(self._side_tables),
            _memories={key: dict(memory) for key, memory in self._memories.items()},
        )

    def remember(self, name: str, inputs: object, compute: Callable[[], T]) -> T:
        """The last result under `name`, unless it was worked out from other `inputs`."""
        if name not in self.memory or self.memory[name][0] != inputs:
            self.memory[name] = (inputs, compute())
        result: T = self.memory[name][1]
        return result

    def new_analyst(self, dataset: Dataset | None = None, planner: str | None = None) -> Analyst:
        return Analyst(dataset or self.dataset, planner or self.planner, self.models, self.shelf)

    def sources(self) -> dict[str, Source]:
        """The data sets on offer, by key. Nothing else can be opened, whatever a link says."""
        found = {name: Source(title, partial(registry.open_bundled, name)) for name, title in _bundled_titles().items()}
        for name in warehouse_names():
            found.setdefault(name, Source(f"Warehouse: {name}", _quietly(open_warehouse, name)))
        for name, title in (registry.saved_titles() if is_local() else {}).items():
            found.setdefault(name, Source(f"{title} (saved)", _quietly(registry.open_saved, name)))
        for name, title in registry.told_apart({name: own.model.title for name, own in self.own.items()}).items():
            found[OWN + name] = Source(f"{title} (this session)", _quietly(self.own.__getitem__, name))
        return found

    def open(self, progress: Progress) -> None:
        """Open the chosen data set. A failure is kept, so that a rerun does not wait for it again."""
        if self.failure:
            return
        try:
            self._opened = self._open(progress)
        except AnalystError as error:
            self._opened = error.with_traceback(None)

    def _open(self, progress: Progress) -> Dataset:
        if not self.data_key:
            dataset, self.notice = registry.open_default(progress)
            self.data_key = dataset.model.name
        if source := self.sources().get(self.data_key):
            return self._with_side_tables(source.open(progress))
        name = self.data_key.removeprefix(OWN)[:80]
        if self.data_key.startswith(OWN):
            raise BadData(
                f"The upload {name!r} is no longer here.",
                "An upload belongs to one browser tab, and is removed soon after that is closed. "
                "Upload the file again, or choose another data set in the sidebar.",
            )
        raise BadData(f"There is no data set called {name!r} here.", "Choose one in the sidebar.")

    @property
    def side_tables(self) -> Mapping[str, SideTable]:
        """Those that this session has attached to the chosen data set."""
        return self._side_tables.get(self.data_key, {})

    def set_side_tables(self, tables: Mapping[str, SideTable]) -> None:
        self._side_tables[self.data_key] = tables
        self.memory.clear()

    def _with_side_tables(self, dataset: Dataset) -> Dataset:
        if self.kept_as:
            dataset = with_kept(dataset, self.kept_as)
        tables = list(self.side_tables.values())
        return self.remember("side tables", dataset, lambda: with_side_tables(dataset, tables)) if tables else dataset

    def select(self, key: str) -> None:
        self.data_key, self._opened, self.notice = key, None, ""

    def choose(self, name: str) -> None:
        """Move to a data set, given its key or its name. The address follows in the next run."""
        self.select(OWN + name if name in self.own and name not in self.sources() else name)

    def add_dataset(self, dataset: Dataset) -> None:
        name = dataset.model.name
        self.own[name] = dataset
        self._memories.pop(OWN + name, None)
        self.choose(OWN + name)
        self._opened = dataset

    def remove_dataset(self, name: str) -> None:
        self.own.pop(name, None)
        self._side_tables.pop(OWN + name, None)
        self._shelves.pop(OWN + name, None)
        self._memories.pop(OWN + name, None)
        if self.data_key == OWN + name:
            self.choose("")


def current_visit() -> Visit:
    if VISIT not in st.session_state:
        allowance = Allowance.from_settings() if is_local() else Allowance.for_visitor()
        st.session_state[VISIT] = Visit(Models(allowance=allowance))
    visit: Visit = st.session_state[VISIT]
    if context := get_script_run_ctx():
        visit.sessions.add(context.session_id)
    return visit


def _any_is_connected(sessions: set[str]) -> bool:
    return runtime.exists() and any(map(runtime.get_instance().is_active_session, tuple(sessions)))


def _quietly(open_by_name: Callable[[str], Dataset], name: str) -> Callable[[Progress], Dataset]:
    return lambda _: open_by_name(name)


@cache
def _bundled_titles() -> dict[str, str]:
    return {name: registry.bundled_model(name).title for name in registry.bundled_names()}
