"""Put a briefing together. The KPIs come first, so that a screen can show them while the rest is worked out."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from analyst.answers.answer import Call, Step, Usage
from analyst.answers.tables import Chart
from analyst.briefing.content import Briefing, Site
from analyst.briefing.figures.batch import find_batch
from analyst.briefing.figures.edition import Edition
from analyst.briefing.figures.kpis import Kpis, read_kpis
from analyst.briefing.layout.text import LONGEST_NAME, shortened
from analyst.briefing.sections import basis, closing, makeup
from analyst.briefing.sections.changes import what_changed
from analyst.briefing.sections.headline import like_for_like, write_headline
from analyst.briefing.sections.passage import Passage
from analyst.briefing.sections.targets import against_targets
from analyst.briefing.sections.watch import watch_list
from analyst.briefing.sections.year_so_far import year_so_far
from analyst.datasets.dataset import Dataset, per_dataset
from analyst.datasets.explained import Explained
from analyst.datasets.reader import Reader
from analyst.semantic.periods import Period
from analyst.semantic.query import Filter


class Draft:
    def __init__(self, dataset: Dataset, period: Period, filters: tuple[Filter, ...] = ()) -> None:
        self._started = time.perf_counter()
        self._readers: dict[str, Reader] = {}
        edition = Edition(dataset, period, filters)
        reader = self._readers["KPIs"] = Reader(dataset)
        # Every whole month holds a batch, so only weeks and parts of periods can differ.
        could_differ = edition.is_covered and (edition.grain == "week" or edition.is_part)
        self.edition = replace(edition, batch=find_batch(period, filters, reader)) if could_differ else edition
        self.kpis = read_kpis(self.edition, filters, reader)

    def finish(self, site: Site, notice: str = "", explained: Sequence[Explained] = ()) -> Briefing:
        """`notice` opens the caveats."""
        edition, kpis = self.edition, self.kpis
        is_empty = edition.period not in kpis.active
        continuing = read_kpis(edition, edition.continuing, self._reader("Like for like")) if edition.stops else kpis
        asides = self._asides(continuing)
        changes, chart = self._changes(continuing)
        scanner = self._reader("Watch list")
        watch, alerts = watch_list(edition, is_empty, scanner, explained) if edition.is_covered else (Passage(), ())
        headline = write_headline(kpis, alerts, edition)
        passages = [watch, changes, *asides]
        caveats = [notice, *(note for p in passages for note in p.notes), *closing.data_caveats(kpis, edition)]
        return Briefing(
            edition=edition,
            headline=headline.headline,
            kpis=kpis,
            asides=tuple(" ".join(aside.sentences) for aside in asides if aside.lines),
            changes=changes.sentences,
            chart=chart,
            watch=watch.sentences,
            follow_ups=closing.follow_ups(passages, edition, is_empty),
            caveats=closing.without_repeats(caveats),
            grounds=(headline, *(line for passage in (*asides, changes, watch) for line in passage.lines)),
            steps=self._steps(),
            site=site,
            long_names=_long_names(edition.dataset),
            usage=Usage("builtin", seconds=time.perf_counter() - self._started),
        )

    def _reader(self, section: str) -> Reader:
        self._readers[section] = Reader(self.edition.dataset)
        return self._readers[section]

    def _steps(self) -> tuple[Step, ...]:
        logs = {section: tuple(reader.log) for section, reader in self._readers.items() if reader.log}
        return tuple(
            Step(call=Call("briefing"), summary=name, tier="governed", queries=log) for name, log in logs.items()
        )

    def _asides(self, continuing: Kpis) -> list[Passage]:
        """The lines under the KPI table, each with follow-ups and caveats of its own."""
        edition, reader = self.edition, self._reader("Under the KPIs")
        if not edition.is_covered:
            return []
        found = [
            basis.part_basis(edition),
            basis.batch_basis(edition, reader),
            basis.gap_basis(edition),
            year_so_far(edition, reader),
            against_targets(edition, reader),
            basis.other_readings(self.kpis, edition, reader),
        ]
        if edition.stops and edition.period in continuing.active:
            found.insert(0, like_for_like(continuing, edition))
        return found

    def _changes(self, continuing: Kpis) -> tuple[Passage, Chart | None]:
        edition, reader = self.edition, self._reader("What changed and why")
        if not edition.is_covered:
            return Passage(), None
        trend = makeup.trend_chart(self.kpis, edition)
        if edition.period not in self.kpis.active:
            return makeup.last_activity(self.kpis, edition), trend
        explained = what_changed(continuing, edition, reader)
        passage, chart = explained or makeup.largest_parts(edition, reader)
        return passage, chart or trend


@per_dataset
def _long_names(dataset: Dataset) -> tuple[str, ...]:
    shown = (name for name, dimension in dataset.model.dimensions.items() if not dimension.hidden)
    names = {member for name in shown for member in dataset.members(name) if len(member) > LONGEST_NAME}
    uses = Counter(map(shortened, names))  # two that would come out the same stay whole
    return tuple(sorted((name for name in names if uses[shortened(name)] == 1), key=len, reverse=True))
