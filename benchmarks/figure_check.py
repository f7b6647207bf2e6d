"""How many corrupted answers the figure check stops, and how many true ones it replaces.

    python benchmarks/figure_check.py [--data retailer adventureworks] [--wording first] [--show]

Real results are put into words by the templates in figure_check_wording.yaml, with figures worked out here and rounded
at random. Each true answer is then corrupted in every way that applies to it.
"""

import argparse
import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import yaml

from analyst import Analyst
from analyst.answers.answer import Answer
from analyst.answers.figure_check import Evidence, check, plain
from analyst.answers.formatting import currency_symbol
from analyst.semantic.period_text import parse_period
from analyst.semantic.periods import Period

WORDING = yaml.safe_load(Path(__file__).with_name("figure_check_wording.yaml").read_text("utf-8"))
DATA = {
    "retailer": (("2024", "2025"), ("region", "category", "channel", "product"), "customer"),
    "adventureworks": (("2023", "2024"), ("territory", "category", "subcategory", "product"), "customer_id"),
}


@dataclass(frozen=True)
class Amount:
    value: float
    unit: str  # money, count, percent, or signed for a signed percentage


@dataclass(frozen=True)
class Case:
    shape: str
    result: Answer
    slots: dict[str, object]  # text, an Amount or a Period
    members: tuple[str, ...] = ()
    has_risen: bool = True


def cases(name: str) -> Iterator[Case]:
    analyst, (years, dimensions, customer) = Analyst(name, "builtin"), DATA[name]
    for metric, unit in (("revenue", "money"), ("units", "count"), ("cost", "money")):
        for number, dimension in enumerate(dimensions):
            year = years[number % 2]
            sql = f"select {dimension}, sum({metric}) as total_{metric} from sales where year(date) = {year} group by 1"
            governed = analyst.call("query_metric", metrics=metric, splits=dimension, period=year)
            for result in (analyst.call("run_sql", query=f"{sql} order by 2 desc"), governed):
                yield ranking(result, metric, unit, dimension, year)
        for grain in ("year", "quarter", "month"):
            later = parse_period({"year": years[1], "quarter": f"{years[1]}-Q1", "month": f"{years[1]}-06"}[grain])
            earlier = later.shift(-1)
            sql = f"select date_trunc('{grain}', date) as {grain}, sum({metric}) as {metric} from sales "
            sql += f"where date between '{earlier.start}' and '{later.end}' group by 1 order by 1"
            free = analyst.call("run_sql", query=sql)
            before, after = (row[1] for row in free.tables[0].rows)
            for result in (free, analyst.call("compare_periods", metrics=metric, period=later.code)):
                yield Case("change", result, change(metric, unit, before, after, earlier, later), (), after > before)
        sql = f"select strftime(date, '%Y-%m') as month, sum({metric}) as {metric} from sales "
        sql += f"where date >= '{years[1]}-01-01' and date < '{int(years[1]) + 1}-01-01' group by 1 order by 1"
        yield trend(analyst.call("run_sql", query=sql), metric, unit, years[1])
        yield trend(
            analyst.call("query_metric", metrics=metric, grain="month", period=years[1]), metric, unit, years[1]
        )
        sums = ", ".join(f"sum({metric}) filter (year(date) = {year}) as {metric}_{year}" for year in years)
        free = analyst.call("run_sql", query=f"select {dimensions[0]}, {sums} from sales group by 1 order by 1")
        for result in (free, analyst.call("compare_periods", metrics=metric, splits=dimensions[0], period=years[1])):
            yield from growth(result, metric, unit, years)
    for year in years:
        orders = f"select count(distinct order_id) as n from sales where year(date) = {year} group by {customer}"
        sql = f"select count(*) filter (n > 1) as repeat_customers, count(*) as customers from ({orders})"
        result = analyst.call("run_sql", query=sql)
        [(part, whole)] = result.tables[0].rows
        counts = {"part": part, "whole": whole, "rest": whole - part}
        slots = {key: Amount(value, "count") for key, value in counts.items()}
        yield Case("part", result, slots | {"share": Amount(100 * part / whole, "percent"), "p1": parse_period(year)})


def ranking(result: Answer, metric: str, unit: str, dimension: str, year: str) -> Case:
    names, values = zip(*(row[:2] for row in result.tables[0].rows), strict=True)
    total = sum(values)
    amounts = {"v1": values[0], "v2": values[1], "v3": values[2], "vn": values[-1], "total": total}
    amounts |= {"gap": values[0] - values[1], "sum2": sum(values[:2]), "mean": total / len(values)}
    slots = {key: Amount(value, unit) for key, value in amounts.items()}
    slots |= {f"share{n}": Amount(100 * sum(values[:n]) / total, "percent") for n in (1, 2)}
    slots |= {"m1": names[0], "m2": names[1], "m3": names[2], "mn": names[-1], "count": Amount(len(names), "count")}
    slots |= {
        "what": metric,
        "kind": dimension,
        "kinds": re.sub("ys$", "ies", f"{dimension}s"),
        "p1": parse_period(year),
    }
    return Case("ranking", result, slots, names)


def change(metric: str, unit: str, before: float, after: float, earlier: Period, later: Period) -> dict[str, object]:
    percent = 100 * (after - before) / before
    slots = {"v0": Amount(before, unit), "v1": Amount(after, unit), "diff": Amount(abs(after - before), unit)}
    slots |= {"pct": Amount(abs(percent), "percent"), "signed": Amount(percent, "signed")}
    return slots | {"what": metric, "p0": earlier, "p1": later}


def trend(result: Answer, metric: str, unit: str, year: str) -> Case:
    rows = [(parse_period(code), value) for code, value in result.tables[0].rows]
    total, (before, after) = sum(value for _, value in rows), (value for _, value in rows[-2:])
    picks = {
        "high": max(rows, key=lambda r: r[1]),
        "low": min(rows, key=lambda r: r[1]),
        "first": rows[0],
        "last": rows[-1],
    }
    slots = {key: period for key, (period, _) in picks.items()} | {"what": metric, "p1": parse_period(year)}
    slots |= {f"v{key}": Amount(value, unit) for key, (_, value) in picks.items()}
    slots |= {"total": Amount(total, unit), "mean": Amount(total / len(rows), unit)}
    slots |= {"pct": Amount(abs(100 * after / before - 100), "percent")}
    return Case(
        "trend", result, slots | {"sharehigh": Amount(100 * picks["high"][1] / total, "percent")}, (), after > before
    )


def growth(result: Answer, metric: str, unit: str, years: tuple[str, str]) -> Iterator[Case]:
    rows = result.tables[0].rows
    for (name, before, after, *_), other in pairwise(rows[:4]):
        slots = change(metric, unit, before, after, *map(parse_period, years))
        slots |= {"m1": name, "m2": other[0], "w1": Amount(other[2], unit)}
        yield Case("growth", result, slots, tuple(row[0] for row in rows), after > before)


def written(slot: object, symbol: str, dice: random.Random) -> str:
    if isinstance(slot, Period):
        forms = {"month": [f"{slot.start:%b %Y}", slot.code], "quarter": [slot.code]}
        return dice.choice([slot.label, slot.label, *forms.get(slot.grain or "", [])])
    if not isinstance(slot, Amount):
        return str(slot)
    value = slot.value
    if slot.unit in ("percent", "signed"):
        places = dice.choice([0, 1, 1, 2] if abs(value) >= 5 else [1, 2] if abs(value) >= 1 else [2])
        return f"{value:{'+' * (slot.unit == 'signed')}.{places}f}{dice.choice(['%', '%', '%', ' percent'])}"
    sign = symbol * (slot.unit == "money")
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


def render(template: str, texts: dict[str, str], has_risen: bool, flipped: int = -1) -> str:
    choices = list(re.finditer(r"\[(.*?)\|(.*?)\]|<(.*?)\|(.*?)>", template))
    for number, found in reversed(list(enumerate(choices))):
        true, false = (found[1], found[2]) if found[1] else (found[3], found[4])[:: 1 if has_risen else -1]
        template = template[: found.start()] + (false if number == flipped else true) + template[found.end() :]
    text = template.format(**texts)
    return text[0].upper() + text[1:]


def with_a_digit_changed(text: str, amount: Amount, dice: random.Random) -> str | None:
    """None where the new text is still a fair rounding, as 1,240 is of 1,241."""
    place = dice.choice([found.start() for found in re.finditer(r"\d", text)])
    changed = text[:place] + dice.choice("123456789".replace(text[place], "")) + text[place + 1 :]
    digits = re.search(r"[\d,.]+", changed)[0].replace(",", "")
    number = float(digits) * (1e6 if re.search("M|million", text) else 1e3 if re.search("[Kk]", text) else 1)
    return None if abs(number - abs(amount.value)) < 0.0051 else changed


def corruptions(
    case: Case, template: str, texts: dict[str, str], wording: dict, dice: random.Random
) -> Iterator[tuple[str, str]]:
    def changed(**slots: str) -> str:
        return render(template, texts | slots, case.has_risen)

    used = list(dict.fromkeys(re.findall(r"{(\w+)}", template)))
    if figures := [name for name in used if isinstance(case.slots[name], Amount)]:
        name = dice.choice(figures)
        if wrong := with_a_digit_changed(texts[name], case.slots[name], dice):
            yield "digit changed", changed(**{name: wrong})
    if members := [name for name in used if re.fullmatch(r"m[\dn]", name)]:
        one = dice.choice(members)
        is_symmetric = "sum2" in used or not re.search(r"{[vw][\dn]|\|", template)  # swapping them would leave it true
        others = [name for name in members if texts[name] != texts[one] and not is_symmetric]
        outsiders = [member for member in case.members if member not in map(texts.get, members)]
        if others:
            other = dice.choice(others)
            yield "members swapped", changed(**{one: texts[other], other: texts[one]})
        elif outsiders:
            yield "members swapped", changed(**{one: dice.choice(outsiders)})
    if count := len(re.findall(r"\|", template)):
        yield "direction flipped", render(template, texts, case.has_risen, dice.randrange(count))
    if periods := [name for name in used if isinstance(case.slots[name], Period)]:
        name = dice.choice(periods)
        if {"p0", "p1"} <= {*periods} and dice.random() < 0.5:
            yield "wrong period", changed(p0=texts["p1"], p1=texts["p0"])
        else:
            yield "wrong period", changed(**{name: case.slots[name].shift(dice.choice([-1, 1])).label})
    symbol = currency_symbol(case.result.currency)
    made_up = {"made_up": written(Amount(10 ** dice.uniform(2, 7.5), "money"), symbol, dice)}
    made_up["made_up_pct"] = written(Amount(dice.uniform(2, 80), "percent"), symbol, dice)
    kind = dice.choice(["invented figure", "invented cause"])
    yield kind, f"{changed()}\n{dice.choice(wording[kind]).format(**made_up)}"


def measure(name: str, wording: dict) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Each answer's kind ("true" or a corruption), its text, and the problems that the check found."""
    dice, dataset = random.Random(name), Analyst(name).dataset
    for case in cases(name):
        evidence = Evidence.of([case.result], dataset)
        for template in wording[case.shape]:
            texts = {
                key: written(slot, currency_symbol(case.result.currency), dice) for key, slot in case.slots.items()
            }
            true = ("true", render(template, texts, case.has_risen))
            for kind, text in (true, *corruptions(case, template, texts, wording, dice)):
                yield kind, text, check(plain(text), evidence).problems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", nargs="+", default=list(DATA), choices=list(DATA))
    parser.add_argument("--wording", nargs="+", default=list(WORDING), choices=list(WORDING))
    parser.add_argument("--show", action="store_true", help="print each answer that was misjudged")
    options = parser.parse_args()
    for wording in options.wording:
        tried, stopped, started = Counter(), Counter(), time.process_time()
        for kind, text, problems in (answer for name in options.data for answer in measure(name, WORDING[wording])):
            for row in (kind, *["all corrupted"] * (kind != "true")):
                tried[row] += 1
                stopped[row] += bool(problems)
            if options.show and bool(problems) == (kind == "true"):
                print(f"{kind}: {text!r} {' '.join(problems)}")
        each = 1000 * (time.process_time() - started) / (tried["true"] + tried["all corrupted"])
        print(f"\n{wording} wording ({each:.1f} ms an answer)")
        for kind in sorted(tried):
            print(f"  {kind:18} {stopped[kind]:5} of {tried[kind]:5} stopped  {stopped[kind] / tried[kind]:7.1%}")


if __name__ == "__main__":
    main()
