"""Questions and periods for the fuzzer: made from the grammars' own words, then mutated."""

from collections.abc import Iterator
from functools import cache
from random import Random

import yaml

from analyst.datasets.dataset import Dataset
from analyst.scorecard.cases import bundled_cases
from analyst.semantic.period_text import cursor, dates, relative, stretches
from analyst.semantic.period_text.ranges import UNTIL
from analyst.settings import app_root

_NUMBERS = (
    "0 1 2 3 4 5 7 12 13 24 29 30 31 32 52 53 54 99 100 366 1200 1899 1900 2023 2024 2025 2026 2199 2200 9999 0000 -1"
    " 0.5 1.5m 10k 1,000 99999 999999999 1e309 nan inf zero one two twelve hundred 1st 2nd 31st 0th ٣ ² ½"
)
NUMBERS = [*_NUMBERS.split(), "9" * 30, "9" * 400, "9" * 400 + ".5"]
SIGNS = [*"?!.,;:%$£&/\\-+=<>()[]{}*'\"`#@_|\n\t\0\u202e\u200b\u0301\ud800İßﷺ😀", "..", ">=", "'s", "--", "' OR 1=1"]
UNITS = [*cursor.UNITS, "half", "fiscal year", "fiscal quarter", "fortnight", "weekend", "decade"]
_LINKS = "next this the of in ago before after since between and from start end today yesterday now date full same"
PERIOD_WORDS = [
    *(*dates.MONTHS, *dates.ORDINALS, *stretches.TO_DATE, *relative.LAST, *UNITS, *UNTIL),
    *_LINKS.split(),
]
PERIODS = (
    "{year}|{year}-{n}|{year}-{n}-{n}|{year}-0{digit}|{year}-Q{digit}|{year}-W{n}|{n}/{n}/{year}|Q{digit}"
    "|H{digit} {year}|Q{digit} FY{n}|FY{year}|fiscal {year}|'{n}"
    "|{month}|{month} {year}|{month} {n}|{n} {month} {year}|29 feb|{month}-{n}"
    "|{last} {unit}|{last} {n} {unit}s|{n} {unit}s ago|this {unit}|{unit} to date|week {n} {year}|week of {period}"
    "|{ordinal} {unit} of {period}|{last} {n} {unit}s of {period}|first {n} {unit}s of {period}|end of {period}"
    "|{month} {last} year|{period} to {period}|{period}..{period}|between {period} and {period}|since {period}"
    "|before {period}|after {period}|{period} onwards|{period} to date|the {unit} before last|ytd {year}|{word} {word}"
)
QUESTIONS = (
    "{metric} {clause} {clause}|{metric} by {dimension} {clause}|top {n} {dimension}s by {metric} {clause}"
    "|why did {metric} {word} {clause}|which {dimension} is growing fastest {clause}|forecast {metric} {clause}"
    "|{member} vs {member} {clause}|{metric} {period} vs {period} {clause}|share of {metric} {clause} {clause}"
    "|{dimension}s with no sales in {period}|how many {dimension}s {clause}|average {metric} per {unit} {clause}"
    "|{n} {unit} moving average of {metric} {clause}|running total of {metric} {clause}|{word} {metric} {word} {clause}"
    "|best {unit} for {metric} {clause}|why is {member} lower than {member} {clause}|{word} {word} {word}"
)
CLAUSES = (
    "|in {period}|in {period}|for {member}|excluding {member}|by {dimension}|by {unit}|and {metric}|top {n}|vs {period}"
    "|with {metric} over {n}|between {n} and {n}|above average|in each {dimension}|per {dimension}|why|{word}|{word}"
)


class _Slots(dict[str, list[str]]):
    """Fills a template's {names} with random words. A word may be a template itself."""

    def fill(self, rng: Random, template: str) -> str:
        first, *rest = template.split("{")
        for name, _, after in (part.partition("}") for part in rest):
            word = rng.choice(self[name])
            first += (self.fill(rng, word) if name in ("period", "clause") else word) + after
        return first


_PERIOD_SLOTS = _Slots(
    n=[*NUMBERS, *map(str, range(1, 13)), *map(str, range(1, 32))],
    digit=list("1234123405"),
    year=["2024", "2025", "2026"] * 6 + ["2023", "2027", "1900", "2199", "0001", "9999"],
    month=list(dates.MONTHS),
    ordinal=[*dates.ORDINALS, "last"],
    last=[*relative.LAST, *relative.NEXT],
    unit=UNITS,
    word=PERIOD_WORDS,
    period=PERIODS.split("|"),
)


def period(rng: Random) -> str:
    text = _PERIOD_SLOTS.fill(rng, "{period}")
    return mutated(rng, text, PERIOD_WORDS) if rng.random() < 0.5 else text


def conversation(rng: Random, dataset: Dataset) -> Iterator[str]:
    slots = _question_slots(dataset)
    for turn in range(rng.choice([1, 1, 2, 3, 4])):
        forms = ["{known}", "{known} {clause}", rng.choice(QUESTIONS.split("|"))]
        text = slots.fill(
            rng, rng.choice(["{clause}", "and {clause}", "what about {member}", *forms[2:]] if turn else forms)
        )
        yield mutated(rng, text, slots["word"]) if rng.random() < 0.5 else text


def mutated(rng: Random, text: str, vocabulary: list[str]) -> str:
    words = text.split() or [""]
    for _ in range(rng.choice([1, 1, 2, 4])):
        at, other = rng.randrange(len(words)), rng.choice(rng.choice([vocabulary, vocabulary, NUMBERS, SIGNS]))
        cut = rng.randint(0, len(words[at]))
        changes = [
            [*words[:at], other, *words[at:]],
            [*words[:at], other, *words[at + 1 :]],
            [*words[:at], *words[at + 1 :]],
            [*words[:at], words[at][:cut] + other + words[at][cut:], *words[at + 1 :]],
            [*words[at:], *words[:at]],
            words[: at + 1],
            [*words[:at], *words[at : at + rng.randint(1, 4)] * rng.choice([2, 2, 3, 30, 400]), *words[at:]],
        ]
        words = rng.choice(changes)[:2000] or [""]
    return " ".join(words)[: rng.choice([2000, 2000, 20_000])]


@cache
def _question_slots(dataset: Dataset) -> _Slots:
    model = dataset.model
    lexicon = yaml.load((app_root() / "analyst/planners/builtin/words/lexicon.yaml").read_bytes(), yaml.CSafeLoader)
    dimensions = [name for name, dimension in model.dimensions.items() if not dimension.hidden]
    return _Slots(
        _PERIOD_SLOTS,
        metric=[metric.label for metric in model.metrics.values()] + ["sales", "margin"] * 5,
        dimension=[model.dimensions[name].label for name in dimensions] + ["weekday"],
        member=[member for name in dimensions for member in dataset.members(name)[:6]],
        word=[*_phrases([lexicon["words"]] * 3), *_phrases(lexicon)],
        clause=CLAUSES.split("|"),
        known=[question for case in bundled_cases(model.name) for question in case.ask],
    )


def _phrases(node: object) -> Iterator[str]:
    if isinstance(node, str):
        yield from (phrase.strip() for phrase in node.split(",") if len(phrase) < 40)
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _phrases(child)
