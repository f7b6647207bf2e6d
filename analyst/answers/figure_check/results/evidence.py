"""Everything that prose may rest on."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from analyst.answers.answer import Finding, Kpi
from analyst.answers.figure_check.prose.marks import Mark, Sentence, member_key
from analyst.answers.figure_check.prose.scanner import Scanner
from analyst.answers.figure_check.prose.vocabulary import Phrase, phrase, stems
from analyst.answers.figure_check.results.series import Point, Scope, Series, measure_words
from analyst.answers.figure_check.results.sql_scope import read_conditions
from analyst.answers.figure_check.results.tables import series_of
from analyst.answers.formatting import currency_symbol
from analyst.datasets.dataset import Dataset, per_dataset
from analyst.semantic.periods import Period

SHORT_LIST = 12
FEW = 3  # "more than once" may come back as "at least two"


@dataclass(frozen=True)
class Evidence:
    scanner: Scanner
    series: list[Series]
    metrics: list[Series]  # the data set's own, with no figures: what a figure might be passed off as
    said: list[tuple[Scope, list[Sentence]]]  # what code wrote or printed about each result
    periods: frozenset[Period]
    words: frozenset[str]  # the stems that the results use
    known_words: frozenset[str]  # those, and the stems of the question, the queries and the data set's names
    limits: frozenset[float]  # numbers that the question set and a query applied
    symbol: str

    def names(self, member: str) -> bool:
        """Whether a table, a condition or a tool's own words name this member."""
        spoken = (mark.member for _, sentences in self.said for sentence in sentences for mark in sentence)
        return member in spoken or Scope(frozenset(self.scanner.shown)).names(member)

    def is_a_metric(self, series: Series) -> bool:
        """Whether it is named after one of the data set's metrics."""
        return any(metric.words <= series.words for metric in self.metrics if metric.words)

    @staticmethod
    def of(findings: Sequence[Finding], dataset: Dataset, words: bool = True, question: str = "") -> "Evidence":
        """With `words`, the findings' own sentences count as well as their tables."""
        scanner = Scanner(dataset.calendar(), {}, _member_names(dataset))
        conditions = [_conditions(finding, dataset, scanner) for finding in findings]
        scopes = _with_inherited([scope for scope, _ in conditions], findings)
        series = [one for pair in zip(findings, scopes, strict=True) for one in _series(*pair, dataset)]
        shown = {key for one in series for key in one.columns_of}.union(*(scope.members for scope in scopes))
        scanner = replace(scanner, shown=_with_synonyms(shown, dataset), left_out=_left_out(scopes, dataset))
        texts = [_own_words(finding) if words else "" for finding in findings]
        said = [(scope, scanner.sentences(text)) for scope, text in zip(scopes, texts, strict=True) if text]
        spoken = _periods_in(scanner.marks("\n".join(texts)))
        used = stems(" ".join([*texts, *map(_labels, findings)]))
        used = used.union(*(one.words for one in series), *map(str.split, shown))
        queries = " ".join(str(finding.call.arguments) for finding in findings if finding.call)
        return Evidence(
            scanner=scanner,
            series=series,
            metrics=_metrics(dataset),
            said=said,
            periods=spoken.union(*(scope.periods for scope in scopes), *(one.periods for one in series)),
            words=used,
            known_words=used | stems(f"{question} {queries}") | _model_words(dataset),
            limits=_limits([number for _, numbers in conditions for number in numbers], question, scanner),
            symbol=currency_symbol(dataset.model.currency),
        )


def _own_words(finding: Finding) -> str:
    """Free SQL's words only repeat its table."""
    return "" if _tool(finding) == "run_sql" else "\n".join([finding.text, *finding.notes])


def _labels(finding: Finding) -> str:
    columns = (column for table in finding.tables for column in table.columns)
    return " ".join([finding.reading, *(f"{column.name} {column.label}" for column in columns)])


def _limits(applied: list[float], question: str, scanner: Scanner) -> frozenset[float]:
    """A condition may say `> 1` for "at least two", or 0.2 for 20%."""
    asked = {mark.figure.value for mark in scanner.marks(question) if mark.figure}
    near = {form for number in applied for form in (number, number + 1, number - 1, number * 100)}
    return frozenset(number for number in near if number in asked or number <= FEW or not question)


def _tool(finding: Finding) -> str:
    return finding.call.tool if finding.call else ""


def _conditions(finding: Finding, dataset: Dataset, scanner: Scanner) -> tuple[Scope, set[float]]:
    """What a result is about, and the numbers that it was narrowed by."""
    arguments = finding.call.arguments if finding.call else {}
    if _tool(finding) == "run_sql":
        scope, numbers = read_conditions(str(arguments["query"]), dataset.engine.dialect, scanner.calendar)
        return replace(scope, is_partial=scope.is_partial or any(table.is_cut for table in finding.tables)), numbers
    about = "\n".join([finding.reading, str(arguments.get("code", "")), *(table.title for table in finding.tables)])
    marks = scanner.marks(about)
    filtered = [name for names in arguments.get("filters", {}).values() for name in names]
    members = frozenset([*(mark.member for mark in marks if mark.member), *map(member_key, filtered)])
    periods = _periods_in(marks) | {c.period for table in finding.tables for c in table.columns if c.period}
    return Scope(members, periods, "limit" in arguments), {mark.figure.value for mark in marks if mark.figure}


def _with_inherited(scopes: list[Scope], findings: Sequence[Finding]) -> list[Scope]:
    """Code works on earlier results, so it is about whatever they are about."""
    members = frozenset[str]().union(*(scope.members for scope in scopes))
    periods = frozenset[Period]().union(*(scope.periods for scope in scopes))
    inherits = [_tool(finding) in ("run_python", "make_chart") for finding in findings]
    return [Scope(members, periods) if flag else scope for scope, flag in zip(scopes, inherits, strict=True)]


def _periods_in(marks: Iterable[Mark]) -> frozenset[Period]:
    """Of the years that "1 January to 29 June 2025" could start in, the last is meant."""
    return frozenset(max(mark.periods) for mark in marks if mark.periods and (len(mark.periods) == 1 or mark.ends))


def _series(finding: Finding, scope: Scope, dataset: Dataset) -> list[Series]:
    found = [one for table in finding.tables for one in series_of(table, scope, dataset.model)]
    return found + [_kpi_series(kpi, scope) for kpi in finding.kpis if not found and kpi.value is not None]


def _kpi_series(kpi: Kpi, scope: Scope) -> Series:
    periods = [None, None, *sorted(scope.periods)][-2:]
    values = zip((kpi.before, kpi.value), periods, strict=True)
    points = [Point(value, {}, period) for value, period in values if value is not None]
    return Series(kpi.label, measure_words(kpi.label), kpi.unit, scope, id(kpi), good=kpi.good, points=points)


def _with_synonyms(keys: set[str], dataset: Dataset) -> dict[str, str]:
    found = {member_key(word): member_key(name) for word, name in _synonyms(dataset) if word != "US"}  # or "us"
    return {word: key for word, key in found.items() if key in keys} | {key: key for key in keys if key}


def _synonyms(dataset: Dataset) -> Iterator[tuple[str, str]]:
    for dimension in dataset.model.dimensions.values():
        for name, words in dimension.member_synonyms.items():
            yield from ((word, name) for word in words)


def _left_out(scopes: list[Scope], dataset: Dataset) -> frozenset[str]:
    """With a filter on one channel, the other channels."""
    kept = frozenset[str]().union(*(scope.members for scope in scopes))
    lists = (dataset.members(key) for key, dimension in dataset.model.dimensions.items() if not dimension.hidden)
    short = ({*map(member_key, names)} for names in lists if kept and len(names) <= SHORT_LIST)
    return frozenset(key for keys in short if keys & kept for key in keys)


@per_dataset
def _member_names(dataset: Dataset) -> dict[Phrase, str]:
    dimensions = dataset.model.dimensions
    names = [name for key, dimension in dimensions.items() if not dimension.hidden for name in dataset.members(key)]
    found = {phrase(name): name for name in names if any(letter.isalpha() for letter in name)}
    return found | {phrase(word): name for word, name in _synonyms(dataset)}


@per_dataset
def _metrics(dataset: Dataset) -> list[Series]:
    return [
        Series(metric.label, measure_words(key, metric), metric.unit, Scope(), synonyms=metric.synonyms)
        for key, metric in dataset.model.metrics.items()
    ]


@per_dataset
def _model_words(dataset: Dataset) -> frozenset[str]:
    model = dataset.model
    names = [f"{d.label} {d.label_plural} {' '.join(d.synonyms)}" for d in model.dimensions.values()]
    names += [f"{metric.label} {' '.join(metric.synonyms)}" for metric in model.metrics.values()]
    return stems(" ".join([model.title, *names, *(fact.label for fact in model.facts.values())]))
