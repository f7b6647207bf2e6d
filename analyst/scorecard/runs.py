"""A scorecard run: every case asked and marked. It is stored as versioned JSON, so that two runs can be compared."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from analyst.answers.answer import Answer
from analyst.answers.tables import Column, Table
from analyst.conversation import Analyst
from analyst.errors import AnalystError, BadData, describe_invalid
from analyst.scorecard.cases import Case, expected_rows
from analyst.scorecard.marking import Mark, mark

MARKS: tuple[Mark, ...] = ("right", "abstained", "wrong")
ROWS_KEPT = 30
MOST_FAILURES = 3  # of a model, in a row; a rejected key or a spent allowance would fail every case
NOT_MARKED, NOT_REACHED = "not marked", "The run stopped first."


class Outcome(BaseModel):
    question: str
    kind: str
    mark: Mark
    reason: str
    expected: list[list[Any]]
    text: str
    reading: str
    columns: list[str]
    actual: list[list[Any]]
    answered_by: str  # a model's name, or "builtin"
    tokens: int
    seconds: float


class Unmarked(BaseModel):
    question: str
    kind: str
    reason: str = NOT_REACHED


class Run(BaseModel):
    version: Literal[1] = 1
    data: str
    planner: str
    started: datetime
    outcomes: list[Outcome] = []
    unmarked: list[Unmarked] = []  # every case starts here, so a run that is cut short shows it
    dollars: float | None = 0  # at list prices; None where a model's price is not known

    @classmethod
    def from_json(cls, text: str | bytes) -> "Run":
        try:
            return cls.model_validate_json(text)
        except ValidationError as error:
            raise BadData(f"That is not a scorecard run that can be read: {describe_invalid(error)}.") from None

    @property
    def title(self) -> str:
        return f"{self.planner}, {self.started:%Y-%m-%d %H:%M:%S} UTC"

    @property
    def size(self) -> int:
        return len(self.outcomes) + len(self.unmarked)

    @property
    def verdict(self) -> str:
        """Only a whole run has a percentage: the cases that are missing could be any."""
        if not self.unmarked:
            return f"{100 * self.count('right') // max(self.size, 1)}% right, {self.count('wrong')} wrong"
        so_far = f": {self.count('right')} right, {self.count('wrong')} wrong" if self.outcomes else ""
        return f"No score, with {len(self.outcomes)} of {self.size} cases marked{so_far}"

    @property
    def why_unmarked(self) -> list[str]:
        """A line for each reason."""
        asked: dict[str, list[str]] = {}
        for case in self.unmarked:
            asked.setdefault(case.reason, []).append(case.question)
        named = {why: f"“{its[0]}” was" if len(its) == 1 else f"{len(its)} cases were" for why, its in asked.items()}
        return [f"{cases} {NOT_MARKED}. {why}" for why, cases in named.items()]

    @property
    def tokens(self) -> int:
        return sum(outcome.tokens for outcome in self.outcomes)

    @property
    def seconds(self) -> float:
        return sum(outcome.seconds for outcome in self.outcomes)

    @property
    def misses(self) -> list[Outcome]:
        return sorted((o for o in self.outcomes if o.mark != "right"), key=lambda outcome: outcome.mark != "wrong")

    @property
    def answered_by(self) -> str:
        counts = Counter(outcome.answered_by for outcome in self.outcomes)
        return ", ".join(f"{name} ({count})" for name, count in counts.most_common()) or "nobody"

    def count(self, wanted: Mark) -> int:
        return sum(outcome.mark == wanted for outcome in self.outcomes)

    def percent(self, wanted: Mark) -> float:
        return 100 * self.count(wanted) / max(self.size, 1)

    def by_kind(self) -> Table:
        counts = Counter((outcome.kind, outcome.mark) for outcome in self.outcomes)
        kinds = dict.fromkeys(outcome.kind for outcome in self.outcomes)
        columns = (Column("kind", "Kind"), *(Column(name, name.title(), "count") for name in MARKS))
        rows = [(kind, *(counts[kind, name] for name in MARKS)) for kind in kinds]
        return Table(columns, list(rows), "Marks by kind", total=("All", *map(self.count, MARKS)))

    def by_case(self) -> Table:
        texts = ("question", "kind", "mark", "reason", "answered_by", "text")
        columns = (*(Column(name, name.replace("_", " ").capitalize()) for name in texts),)
        columns += (Column("tokens", "Tokens", "count"), Column("seconds", "Seconds", "number"))
        cases = [*map(dict, self.outcomes), *({**dict(case), "mark": NOT_MARKED} for case in self.unmarked)]
        return Table(columns, [tuple(case.get(column.name) for column in columns) for case in cases], "Cases")

    def changes_since(self, earlier: "Run") -> Table:
        """The questions whose mark differs, or that only one of the runs asked."""
        before, after = ({row[0]: row[2] for row in run.by_case().rows} for run in (earlier, self))
        marks = [(asked, before.get(asked, "not asked"), after.get(asked, "not asked")) for asked in before | after]
        columns = (Column("question", "Question"), Column("before", earlier.title), Column("after", self.title))
        return Table(columns, [row for row in marks if row[1] != row[2]], "Marks that differ")


def start_run(analyst: Analyst) -> Run:
    model = "" if analyst.planner == "builtin" else next(iter(analyst.models.available), "no model")
    planner = f"{analyst.planner} ({model})" if model else analyst.planner
    return Run(data=analyst.dataset.model.name, planner=planner, started=datetime.now(UTC))


def carry_out(run: Run, cases: Sequence[Case], new_analyst: Callable[[], Analyst]) -> Iterator[Case]:
    """Fill `run`, yielding each case as its turn comes. One with faulty SQL is not asked, so it costs no tokens."""
    waiting = [Unmarked(question=case.question, kind=case.kind) for case in cases]
    run.unmarked, failures = list(waiting), 0
    for case, entry in zip(cases, waiting, strict=True):
        yield case
        analyst = new_analyst()
        try:
            rows = expected_rows(case, analyst.dataset)
        except AnalystError as error:
            entry.reason = f"The case is at fault. {error}"
            continue
        answers = [analyst.ask(question) for question in case.ask]
        for answer in answers:
            _add_cost(run, answer)
        stand_in = next(filter(_model_failure, answers), None)
        if stand_in and not stand_in.usage.rounds:
            entry.reason, failures = _model_failure(stand_in), failures + 1
            if failures == MOST_FAILURES:
                return
            continue
        marked: tuple[Mark, str]
        marked = ("abstained", _model_failure(stand_in)) if stand_in else mark(case, rows, answers[-1], analyst.dataset)
        run.outcomes.append(_outcome(case, rows, answers, *marked))
        run.unmarked.remove(entry)
        failures = 0 if answers[-1].usage.rounds else failures


def _model_failure(answer: Answer) -> str:
    """Why the built-in planner took over from a model, if it did. Its answer then says nothing of the model."""
    notes = (note.partition(" The built-in planner ") for note in answer.notes if answer.usage.planner == "builtin")
    return next((reason for reason, took_over, _ in notes if took_over), "")


def cost_notice(cases: Sequence[Case], analyst: Analyst) -> str:
    """What a run would spend, to be told before it starts. Empty where it would ask no model."""
    if analyst.planner == "builtin" or not analyst.models.available:
        return ""
    from analyst.llm.cost import estimate

    model = analyst.models.available[0]
    cost = estimate(model, sum(len(case.ask) for case in cases), sum(case.kind == "long_tail" for case in cases))
    price = "its price is not known" if cost.dollars is None else f"about ${cost.dollars:,.2f} at list prices"
    bound = "up to about" if analyst.planner == "auto" else "about"
    return f"This run sends {bound} {cost.tokens:,} tokens to {model}: {price}. Repairs add to that."


def _outcome(case: Case, expected: Sequence[Any], answers: list[Answer], verdict: Mark, reason: str) -> Outcome:
    answer = answers[-1]
    table = answer.tables[0].to_dict() if answer.tables else {"columns": [], "rows": []}
    return Outcome(
        question=case.question,
        kind=case.kind,
        mark=verdict,
        reason=reason,
        expected=[list(row) for row in expected[:ROWS_KEPT]],
        text=answer.text,
        reading=answer.reading,
        columns=table["columns"],
        actual=table["rows"][:ROWS_KEPT],
        answered_by=answer.usage.model if answer.usage.planner == "llm" and answer.usage.model else "builtin",
        tokens=sum(each.usage.tokens for each in answers),
        seconds=sum(each.usage.seconds for each in answers),
    )


def _add_cost(run: Run, answer: Answer) -> None:
    if answer.usage.tokens and run.dollars is not None:
        from analyst.llm.cost import dollars

        price = dollars(answer.usage.model or "", answer.usage.tokens)
        run.dollars = None if price is None else run.dollars + price
