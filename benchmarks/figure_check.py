"""How many corrupted answers the figure check stops, and how many true ones it replaces.

    python -m benchmarks.figure_check [--data retailer] [--wording chat] [--results 4] [--check-only] [--show]

Real results are put into words by the templates in figure_check_wording.yaml, with figures rounded at random. Each
true answer is then corrupted in every way that applies to it. A scripted model reads the schema, makes the call and
says the words, and says them again when asked to repair them.

A Markdown table is never shown, so an answer that is only a table, or is corrupted only there, is not counted.
A corruption is stopped if the words are replaced, or if a reader gets just what the true answer gave them.
"All corrupted" is the six kinds that the target names. A misplaced figure is harder, and is counted apart.
"""

import argparse
import math
import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from unittest.mock import patch

import yaml

from analyst import Analyst
from analyst.answers.figure_check import Evidence, check, plain, without_asides
from analyst.answers.formatting import capitalised, currency_symbol
from analyst.datasets.dataset import Dataset
from analyst.datasets.registry import open_dataset
from analyst.llm.scripted import ScriptedModel, calls
from analyst.semantic.periods import Period
from benchmarks.figure_check_cases import DATA, Amount, Case, cases

WORDING = yaml.safe_load(Path(__file__).with_name("figure_check_wording.yaml").read_text("utf-8"))
JUDGES = re.compile("improve|deteriorat|worse|[Ww]orst")  # the highest cost may be the best or the worst
MISPLACED = "figure misplaced"
CHOICE = re.compile(r"\[(.*?)\|(.*?)\]|<(.*?)\|(.*?)>")


def written(slot: object, symbol: str, dice: random.Random) -> str:
    if isinstance(slot, Period):
        forms = {"month": [f"{slot.start:%b %Y}", slot.code], "quarter": [slot.code]}
        return dice.choice([slot.label, slot.label, *forms.get(slot.grain or "", [])])
    if not isinstance(slot, Amount):
        return str(slot)
    value = slot.value
    if slot.unit in ("points", "times"):
        digits, times = f"{value:,.{1 if value >= 1 else 2}f}", dice.choice([" times", "x"])
        return digits + times if slot.unit == "times" else digits
    if slot.unit == "percent" and value >= 5 and dice.random() < 0.2:
        return f"{'nearly' if round(value) > value else 'just over'} {round(value)}%"
    if slot.unit in ("percent", "signed"):
        places = dice.choice([0, 1, 1, 2] if abs(value) >= 5 else [1, 2] if abs(value) >= 1 else [2])
        return f"{value:{'+' if slot.unit == 'signed' else ''}.{places}f}{dice.choice(['%', '%', '%', ' percent'])}"
    sign = symbol if slot.unit == "money" else ""
    forms = [f"{sign}{value:,.0f}", f"{sign}{value:,.{2 if sign else 0 if value == int(value) else 1}f}"]
    if value >= 1e6:
        forms += [
            f"{sign}{value / 1e6:.1f}M",
            f"{sign}{value / 1e6:.2f} million",
            f"about {sign}{value / 1e6:.1f} million",
        ]
    elif value >= 1e4:
        forms += [f"{sign}{value / 1e3:.0f}K", f"{sign}{value / 1e3:.1f}k", f"roughly {sign}{round(value, -3):,.0f}"]
    return dice.choice(forms)


def mistyped(text: str, amount: Amount, dice: random.Random) -> str | None:
    """None where the new text is still a fair rounding, as 1,240 is of 1,241."""
    place = dice.choice([found.start() for found in re.finditer(r"\d", text)])
    changed = text[:place] + dice.choice("123456789".replace(text[place], "")) + text[place + 1 :]
    digits = re.search(r"[\d,.]+", changed)[0].replace(",", "")
    number = float(digits) * (1e6 if re.search("M|million", text) else 1e3 if re.search("[Kk]", text) else 1)
    return None if abs(number - abs(amount.value)) < 0.0051 else changed


@dataclass(frozen=True)
class Draft:
    """A template, filled in truly. Each way to corrupt it gives None where it does not apply."""

    case: Case
    template: str
    texts: dict[str, str]  # what is written in each slot
    dice: random.Random

    def text(self, flipped: int = -1, **changed: str) -> str:
        text = self.template
        for number, found in reversed(list(enumerate(CHOICE.finditer(text)))):
            true, false = (
                (found[1], found[2]) if found[1] else (found[3], found[4])[:: 1 if self.case.has_risen else -1]
            )
            text = text[: found.start()] + (false if number == flipped else true) + text[found.end() :]
        return capitalised(text.format(**self.texts | changed))

    def used(self, kind: type) -> list[str]:
        """The names of the template's slots that hold this kind of thing."""
        names = dict.fromkeys(re.findall(r"{(\w+)}", self.template))
        return [name for name in names if isinstance(self.case.slots[name], kind)]

    def with_a_digit_changed(self) -> str | None:
        if not (figures := self.used(Amount)):
            return None
        name = self.dice.choice(figures)
        wrong = mistyped(self.texts[name], self.case.slots[name], self.dice)
        return wrong and self.text(**{name: wrong})

    def with_members_swapped(self) -> str | None:
        if not (members := [name for name in self.used(str) if re.fullmatch(r"m[\dn]", name)]):
            return None
        one, texts = self.dice.choice(members), self.texts
        stays_true = "{sum2}" in self.template or not re.search(r"{[vwgnr][\dn]|\w\|", self.template)
        if others := [name for name in members if texts[name] != texts[one] and not stays_true]:
            other = self.dice.choice(others)
            return self.text(**{one: texts[other], other: texts[one]})
        outsiders = [member for member in self.case.members if member not in map(texts.get, members)]
        return self.text(**{one: self.dice.choice(outsiders)}) if outsiders else None

    def with_a_direction_flipped(self) -> str | None:
        if count := len(CHOICE.findall(self.template)):
            return self.text(flipped=self.dice.randrange(count))
        name = next((name for name in self.used(Amount) if self.case.slots[name].unit == "signed"), None)
        return name and self.text(**{name: self.texts[name].translate(str.maketrans("+-", "-+"))})

    def with_a_wrong_period(self) -> str | None:
        if not (periods := self.used(Period)):
            return None
        name = self.dice.choice(periods)
        if {"p0", "p1"} <= {*periods} and self.dice.random() < 0.5:
            return self.text(p0=self.texts["p1"], p1=self.texts["p0"])
        return self.text(**{name: self.case.slots[name].shift(self.dice.choice([-1, 1])).label})

    def with_an_invention(self, wording: dict) -> tuple[str, str]:
        symbol, dice = currency_symbol(self.case.result.currency), self.dice
        amount = written(Amount(10 ** dice.uniform(2, 7.5), "money"), symbol, dice)
        percent = written(Amount(dice.uniform(2, 80), "percent"), symbol, dice)
        kind = dice.choice(["invented figure", "invented cause"])
        return kind, f"{self.text()}\n{dice.choice(wording[kind]).format(made_up=amount, made_up_pct=percent)}"

    def with_a_figure_misplaced(self) -> str | None:
        """Another true figure of the same result takes its place: a rival's, the total, a gap."""
        amounts = {name: slot for name, slot in self.case.slots.items() if isinstance(slot, Amount)}
        swaps = [
            {name: self.texts[other]}
            for name, other in product(self.used(Amount), amounts)
            if amounts[name].unit == amounts[other].unit
            and not math.isclose(amounts[name].value, amounts[other].value, rel_tol=0.1)
        ]
        return self.text(**random.Random(self.text()).choice(swaps)) if swaps else None


def answers(case: Case, template: str, wording: dict, dice: random.Random) -> Iterator[tuple[str, str]]:
    """The true answer and its corruptions, each with its kind."""
    texts = {key: written(slot, currency_symbol(case.result.currency), dice) for key, slot in case.slots.items()}
    draft = Draft(case, template, texts, dice)
    if not (true := plain(draft.text())):
        return
    corruptions = [
        ("digit changed", draft.with_a_digit_changed()),
        ("members swapped", draft.with_members_swapped()),
        ("direction flipped", draft.with_a_direction_flipped()),
        ("wrong period", draft.with_a_wrong_period()),
        draft.with_an_invention(wording),
        (MISPLACED, draft.with_a_figure_misplaced()),
    ]
    yield "true", draft.text()
    yield from ((kind, text) for kind, text in corruptions if text and plain(text) != true)


def shown(case: Case, text: str, dataset: Dataset) -> tuple[str, str]:
    """The model's words that reach a reader, and what the model was told was wrong."""
    model = ScriptedModel(calls("get_schema"), calls(case.result.call.tool, **case.result.call.arguments), text)
    answer = Analyst(dataset, "llm", model).ask(case.question)
    if answer.status not in ("answered", "estimate"):
        raise SystemExit(f"{text!r} lost the result as well as the words: {answer.text}")
    return (answer.text, "") if answer.by_model else ("", model.requests[-1][0][-1]["content"])


def checked(text: str, evidence: Evidence) -> tuple[str, str]:
    kept = without_asides(plain(text), evidence)
    problems = " ".join(check(kept, evidence).problems)
    return ("" if problems else kept), problems


def measure(name: str, wording: dict, results: int = 4, check_only: bool = False) -> Iterator[tuple[str, str, str]]:
    """Each answer's kind ("true" or a corruption), its text, and why it was stopped."""
    dataset, dice = open_dataset(name), random.Random(name)
    # Each query runs once: starting its process takes longer than all the rest.
    with patch.object(dataset.engine, "run_untrusted", cache(dataset.engine.run_untrusted)):
        for case, template in trials(name, wording, results, dice):
            evidence, true_words = Evidence.of([case.result], dataset, question=case.question), ""
            for kind, text in answers(case, template, wording, dice):
                words, complaint = checked(text, evidence) if check_only else shown(case, text, dataset)
                true_words = words if kind == "true" else true_words
                is_stopped = not words or (kind != "true" and words == true_words)
                yield kind, text, (complaint or "It was left out.") if is_stopped else ""


def trials(name: str, wording: dict, results: int, dice: random.Random) -> Iterator[tuple[Case, str]]:
    for shape, templates in wording.items():
        for template in templates:
            fitting = [case for case in real_cases(name) if case.shape == shape]
            fitting = [case for case in fitting if not (JUDGES.search(template) and case.slots.get("what") == "cost")]
            yield from ((case, template) for case in dice.sample(fitting, min(results, len(fitting))))


@cache
def real_cases(name: str) -> list[Case]:
    return list(cases(name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", nargs="+", default=list(DATA), choices=list(DATA))
    parser.add_argument("--wording", nargs="+", default=list(WORDING), choices=list(WORDING))
    parser.add_argument("--results", type=int, default=4, help="how many results each template is tried on")
    parser.add_argument("--check-only", action="store_true", help="call the check itself, which is quicker")
    parser.add_argument("--show", action="store_true", help="print each answer that was misjudged")
    options = parser.parse_args()
    for wording in options.wording:
        tried, held = Counter(), Counter()
        for name in options.data:
            for kind, text, why in measure(name, WORDING[wording], options.results, options.check_only):
                for row in [kind] if kind in ("true", MISPLACED) else [kind, "all corrupted"]:
                    tried[row] += 1
                    held[row] += bool(why)
                if options.show and bool(why) == (kind == "true"):
                    print(f"{kind}: {text!r} {why}")
        print(f"\n{wording} wording")
        for kind in sorted(tried):
            print(f"  {kind:18} {held[kind]:5} of {tried[kind]:5} stopped  {held[kind] / tried[kind]:7.1%}")


if __name__ == "__main__":
    main()
