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
    answered_by: str  # a model's name, or "builtin", which also answers when a model fails
    tokens: int
    seconds: float


class Run(BaseModel):
    version: Literal[1] = 1
    data: str
    planner: str
    started: datetime
    outcomes: list[Outcome] = []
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
        return ", ".join(f"{name} ({count})" for name, count in counts.most_common())

    def count(self, wanted: Mark) -> int:
        return sum(outcome.mark == wanted for outcome in self.outcomes)

    def percent(self, wanted: Mark) -> float:
        return 100 * self.count(wanted) / max(len(self.outcomes), 1)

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
        return Table(columns, [tuple(getattr(o, column.name) for column in columns) for o in self.outcomes], "Cases")

    def changes_since(self, earlier: "Run") -> Table:
        """The questions whose mark differs, or that only one of the runs asked."""
        before, after = ({outcome.question: outcome.mark for outcome in run.outcomes} for run in (earlier, self))
        marks = [(asked, before.get(asked, "not asked"), after.get(asked, "not asked")) for asked in before | after]
        columns = (Column("question", "Question"), Column("before", earlier.title), Column("after", self.title))
        return Table(columns, [row for row in marks if row[1] != row[2]], "Marks that differ")


def start_run(analyst: Analyst) -> Run:
    model = "" if analyst.planner == "builtin" else next(iter(analyst.models.available), "no model")
    planner = f"{analyst.planner} ({model})" if model else analyst.planner
    return Run(data=analyst.dataset.model.name, planner=planner, started=datetime.now(UTC))


def carry_out(run: Run, cases: Sequence[Case], new_analyst: Callable[[], Analyst]) -> Iterator[Outcome]:
    """Fill `run`, one case at a time. Every case's SQL runs first, so that a faulty one costs no tokens."""
    dataset, expected = new_analyst().dataset, []
    for case in cases:
        try:
            expected.append(expected_rows(case, dataset))
        except AnalystError as error:
            raise BadData(f"The case {case.question!r} cannot be marked. {error.message}", error.hint) from None
    for case, rows in zip(cases, expected, strict=True):
        analyst = new_analyst()
        answers = [analyst.ask(question) for question in case.ask]
        run.outcomes.append(_outcome(case, rows, answers, *mark(case, rows, answers[-1], dataset)))
        for answer in answers:
            _add_cost(run, answer)
        yield run.outcomes[-1]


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
