"""Everything that prose may rest on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from analyst.answers.answer import Finding, Kpi
from analyst.answers.figure_check.marks import Mark, Scanner, Sentence, member_key
from analyst.answers.figure_check.series import Point, Scope, Series, measure_words, series_of
from analyst.answers.figure_check.sql_scope import read_conditions
from analyst.answers.figure_check.vocabulary import Phrase, phrase, stems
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

    @staticmethod
    def of(findings: Sequence[Finding], dataset: Dataset, words: bool = True, question: str = "") -> "Evidence":
        """With `words`, the findings' own sentences count as well as their tables."""
        model = dataset.model
        scanner = Scanner(dataset.calendar(), {}, _member_names(dataset))
        conditions = [_conditions(finding, dataset, scanner) for finding in findings]
        scopes = _with_inherited([scope for scope, _ in conditions], findings)
        series = [one for f, scope in zip(findings, scopes, strict=True) for one in _series(f, scope, dataset)]
        shown = {key for one in series for key in one.columns_of}.union(*(scope.members for scope in scopes))
        scanner = replace(scanner, shown=_with_synonyms(shown, dataset), left_out=_left_out(scopes, dataset))
        texts = ["\n".join([f.text, *f.notes]) if words and _tool(f) != "run_sql" else "" for f in findings]
        said = [(scope, scanner.sentences(text)) for scope, text in zip(scopes, texts, strict=True) if text]
        spoken = [mark for _, sentences in said for sentence in sentences for mark in sentence]
        labels = [f"{column.name} {column.label}" for f in findings for table in f.tables for column in table.columns]
        used = stems(" ".join([*texts, *labels, *(finding.reading for finding in findings)]))
        used = used.union(*(one.words for one in series), *map(str.split, shown))
        asked = {mark.figure.value for marks in scanner.sentences(question) for mark in marks if mark.figure}
        applied = set[float]().union(*(numbers for _, numbers in conditions))
        applied |= {near for number in applied for near in (number + 1, number - 1, number * 100)}
        queries = " ".join(str(finding.call.arguments) for finding in findings if finding.call)
        return Evidence(
            scanner=scanner,
            series=series,
            metrics=[
                Series(m.label, measure_words(key, m), m.unit, Scope(), synonyms=m.synonyms)
                for key, m in model.metrics.items()
            ],
            said=said,
            periods=_periods_in(spoken).union(*(s.periods for s in scopes), *(one.periods for one in series)),
            words=used,
            known_words=used | stems(f"{question} {queries}") | _model_words(dataset),
            limits=frozenset(number for number in applied if number in asked or number <= FEW or not question),
            symbol=currency_symbol(model.currency),
        )


def _tool(finding: Finding) -> str:
    return finding.call.tool if finding.call else ""


def _conditions(finding: Finding, dataset: Dataset, scanner: Scanner) -> tuple[Scope, set[float]]:
    arguments = finding.call.arguments if finding.call else {}
    if _tool(finding) == "run_sql":
        scope, numbers = read_conditions(str(arguments["query"]), dataset.engine.dialect, scanner.calendar)
        return replace(scope, is_partial=scope.is_partial or any(table.is_cut for table in finding.tables)), numbers
    about = "\n".join([finding.reading, str(arguments.get("code", "")), *(table.title for table in finding.tables)])
    marks = [mark for sentence in scanner.sentences(about) for mark in sentence]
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
    synonyms = [pair for dimension in dataset.model.dimensions.values() for pair in dimension.member_synonyms.items()]
    found = {member_key(word): member_key(name) for name, words in synonyms for word in words if word != "US"}
    return {word: key for word, key in found.items() if key in keys} | {key: key for key in keys if key}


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
    return found | {phrase(w): name for d in dimensions.values() for name, ws in d.member_synonyms.items() for w in ws}


@per_dataset
def _model_words(dataset: Dataset) -> frozenset[str]:
    model = dataset.model
    names = [f"{d.label} {d.label_plural} {' '.join(d.synonyms)}" for d in model.dimensions.values()]
    names += [f"{metric.label} {' '.join(metric.synonyms)}" for metric in model.metrics.values()]
    return stems(" ".join([model.title, *names, *(fact.label for fact in model.facts.values())]))
