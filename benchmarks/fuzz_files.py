"""Files for the fuzzer: sound ones whose cells, layout, tree or bytes are then mutated."""

import copy
import csv
import io
import json
import re
import zipfile
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import pyarrow as pa
import pyarrow.parquet as parquet
import xlsxwriter
import yaml

from analyst.settings import app_root
from benchmarks import fuzz_words

Rows = list[list[Any]]

OLD_WORKBOOK = Path(__file__).parents[1] / "tests" / "files" / "two_currencies.xls"
_CELLS = (
    "|| |-|N/A|NULL|nan|inf|1e308|-1e308|1e999|1e-320|(5)|5-|$|$1,2,3|1.234,56|€ 5|12%|#DIV/0!|=1+1|TRUE|Total"
    "|Grand Total|31/02/2024|0000-00-00|0001-01-01|9999-12-31|1/2/3|20240105|45000|2024-13|Q5 2024|Jan-24|FY24"
    "|2024-01-05T25:61:00+99:00|2024-W01|12:30|line|c0|period|rowid|Sales|sales|Date|select|a.b|a\"b|a'b|{x}|%s|$1"
    "|Invoice|Payment|Transfer|Sale Line|EUR|C|D|Actual|Budget|All|Revenue|Cost"
)
CELLS = [
    *_CELLS.split("|"),
    *("x" * 5000, "9" * 40, "a\nb", *(sign for sign in fuzz_words.SIGNS if sign != "\ud800")),
    *(None, True, 0, -1, 2**62, 1e308, 0.1, date(1900, 1, 1), date(9999, 12, 31), time(1, 2), datetime(2024, 1, 1, 5)),
]
HEADERS = (
    "Discount,Cost,Profit,Price,Qty,Year,Month,Week,Currency,Status,Customer ID,Ship Date,Margin %,2024,Jan 2024"
    ",Type,Debit/Credit,Fees,Net"
)
FORMATS = ['"$"0.00', "0.00 [$€-407]", "[$$-1009]0", "[$'x-FFFFFFFFF]0", "[$sum]0", "[$ ]0", "0%", "0 _€", '0"', "[$"]
COLUMNS = [
    ([1], [], None), ({"a": 1}, None), (b"\xff\x00", None), (Decimal("1" * 38), None), (timedelta(1), None), (None,),
    (float("nan"), float("inf")), (2**63 - 1,), (time(1),), (datetime.max, datetime.min), (True, False),
]  # fmt: skip
NODES = [
    *(None, True, -1, 0, 10**30, 10**400, 1e308, "", "x" * 3000, "revenue", "sales"),
    *([], {}, [[]], [None], {"": None}),
]
FORMULAS = ["(" * 900 + "1" + ")" * 900, "1+" * 3000 + "1", "a;b", "(select 1)", "'", "sum(", "/*", "x::y", "-" * 999]
_YAML = '&a |*a|<<: *a|!!binary |!!set |!!int x|!!float x|!!bool x|!!timestamp x|? |---\n|2024-13-45|0x_|=|"\\ud800"'
YAML_BITS = [
    *_YAML.split("|"),
    *("9" * 5000, "1" + ":1" * 50_000, "[" * 100_000, "{a: " * 50_000, "- " * 100_000, "&a [*a]"),
]


def any_file(rng: Random) -> tuple[str, bytes]:
    if rng.random() < 0.5:  # these take a small part of a table's time
        name = rng.choice(["model.yaml", "cases.yaml", "recording.json"])
        content = _document(rng, name)
    elif rng.random() < 0.1:  # nothing that we depend on writes this format, so only its bytes are changed
        return "sales.xls", _garbled(rng, OLD_WORKBOOK.read_bytes())
    else:
        stem, ending = rng.choice(["sales", "sales", "side"]), rng.choice(["csv", "csv", "xlsx", "parquet"])
        rows = _disturbed(rng, _sales(rng) if stem == "sales" else _side_table(rng))
        name, content = f"{stem}.{ending}", {"csv": _csv, "xlsx": _workbook, "parquet": _parquet}[ending](rng, rows)
    return name, _garbled(rng, content) if rng.random() < 0.2 else content


def _sales(rng: Random) -> Rows:
    spelling = rng.choice([None, "%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d %b %Y", "%Y%m%d", "%Y-%m", "%Y", "%b-%y"])
    rows: Rows = [["Order ID", "Date", "Region", "Product", "Units", "Sales", *rng.sample(HEADERS.split(","), 2)]]
    for n in range(rng.choice([1, 2, 5, 30])):
        day, amount = date(2024, 1, 1) + timedelta(rng.randrange(700)), rng.randrange(-500, 99999) / 100
        money = rng.choice([amount, f"${amount:,.2f}"])
        when = day.strftime(spelling) if spelling else day
        rows.append([f"A{n // 2}", when, rng.choice("NSEW"), f"P{n % 4}", n, money, amount, n])
    return rows


def _side_table(rng: Random) -> Rows:
    if rng.random() < 0.4:
        return [["Product", "Competitor", "Price"], *(["Oak Desk", f"Rival {n}", 90.5 + n] for n in range(3))]
    periods = rng.choice([["2025-01", "2025-02"], [date(2025, 1, 1), date(2025, 4, 1)], [2024, 2025], ["Q1 2025"]])
    return [["Period", "Region", "Target"], *([when, where, 1000] for when in periods for where in ("North", "West"))]


def _disturbed(rng: Random, rows: Rows) -> Rows:
    for _ in range(rng.choice([1, 2, 3, 6])):
        line, cell = rng.randrange(len(rows)), rng.choice(CELLS)
        at = rng.randrange(len(rows[line]) or 1)
        changes = [
            [[*row[:at], cell, *row[at + 1 :]] if n == line else row for n, row in enumerate(rows)],
            [[*row[:at], cell, *row[at + 1 :]] if n == 0 else row for n, row in enumerate(rows)],
            [[*row[:at], cell, *row[at + 1 :]] if n else row for n, row in enumerate(rows)],
            [[*row[:at], *row[at + 1 :]] for row in rows],
            [[*row, *row[at : at + 1]] for row in rows],
            [*rows[:line], rng.choice([[], [cell], rows[0], ["Total", *rows[line][1:]], [cell] * 9]), *rows[line:]],
            rows[line:],
            [list(column) for column in zip(*rows, strict=False)] or rows,
        ]
        [rows] = rng.choices(changes, weights=[8, 4, 4, 2, 2, 4, 1, 0.5])
    return rows


def _csv(rng: Random, rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=rng.choice(",,;\t|"), lineterminator=rng.choice(["\n", "\r\n", "\r"])).writerows(rows)
    return text.getvalue().encode(rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1252"]), "replace")


def _workbook(rng: Random, rows: Rows) -> bytes:
    sound, changed = io.BytesIO(), io.BytesIO()
    with xlsxwriter.Workbook(sound, {"default_date_format": "yyyy-mm-dd", "in_memory": True}) as book:
        styles = [None, *(book.add_format({"num_format": code}) for code in rng.sample(FORMATS, rng.choice([0, 0, 2])))]
        for title in rng.sample(["Orders", "sales", "select", "2024", 'a"b', "é"], rng.choice([1, 1, 2])):
            sheet = book.add_worksheet(title)
            if rng.random() < 0.2:
                sheet.merge_range(1, 2, 3, 2, "")
            for line, row in enumerate(rows):
                sheet.write_row(line, 0, row, rng.choice(styles))
            _dress(rng, sheet, len(rows))
            rows = _disturbed(rng, rows)
    with zipfile.ZipFile(sound) as source, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as target:
        victim = rng.choice([None, None, "xl/worksheets/sheet1.xml", rng.choice(source.namelist())])
        for name in source.namelist():
            target.writestr(name, _other_xml(rng, source.read(name)) if name == victim else source.read(name))
    return changed.getvalue()


def _dress(rng: Random, sheet: Any, lines: int) -> None:
    if rng.random() < 0.2:
        sheet.set_row(rng.randrange(lines), options={"hidden": True})
    if rng.random() < 0.2:
        sheet.write_formula(rng.randint(0, lines), 5, rng.choice(["=SUM(F2:F3)", "=SUBTOTAL(9,F2:F9)"]), value=7)


def _other_xml(rng: Random, xml: bytes) -> bytes:
    value = rng.choice(list(re.finditer(rb'(?<==")[^"]*|(?<=<v>)[^<]*', xml)))
    other = rng.choice(
        [b"", b"-1", b"4294967295", b"1e308", b"A0", b"XFD1048576", b"A1:XFD1048576", b"C9:A1", b"s", b"d"]
    )
    return rng.choice([xml[: value.start()] + other + xml[value.end() :]] * 3 + [_garbled(rng, xml)])


def _parquet(rng: Random, rows: Rows) -> bytes:
    names, columns, sink = [str(name) for name in rows[0]], [], io.BytesIO()
    for at in range(len(names)):
        cells = [row[at] if at < len(row) else None for row in rows[1:]]
        if rng.random() < 0.08:
            cells = rng.choices(rng.choice(COLUMNS), k=len(cells))
        columns.append(pa.array(cells if len(set(map(type, cells))) == 1 else list(map(str, cells))))
    parquet.write_table(pa.table(columns, names=names), sink, compression=rng.choice(["none", "snappy"]))
    return sink.getvalue()


def _garbled(rng: Random, content: bytes) -> bytes:
    for _ in range(rng.choice([1, 1, 3, 10])):
        at = rng.randint(0, len(content))
        other = rng.choice(
            [rng.randbytes(1), rng.randbytes(4), b"\xff" * 4, b"\0", b'"', b"\n", content[at : at + 40] * 3]
        )
        content = (
            content[:at] if rng.random() < 0.1 else content[:at] + other + content[at + rng.choice([0, len(other)]) :]
        )
    return content


@cache
def _sound(name: str) -> Any:
    path = app_root() / "data" / "retailer" / name.replace("cases", "scorecard")
    content = yaml.load(path.read_bytes(), yaml.CSafeLoader) if name.endswith("yaml") else json.loads(path.read_bytes())
    return content | {key: content[key][:3] for key in ("cases", "conversation") if key in content}


def _document(rng: Random, name: str) -> bytes:
    tree = copy.deepcopy(_sound(name))
    for _ in range(rng.choice([1, 1, 2])):
        _graft(rng, tree, rng.choice([*NODES, *FORMULAS, fuzz_words.period(rng), *["HERE"] * 12]))
    text = json.dumps(tree)  # which is YAML too
    return text.replace(
        '"HERE"', rng.choice([*YAML_BITS, _alias_bomb("[{}]"), _alias_bomb("{{<<: [{}]}}")]), 1
    ).encode()


def _graft(rng: Random, tree: Any, node: object) -> None:
    key = rng.choice(list(tree) if isinstance(tree, dict) else range(len(tree)))
    if isinstance(tree[key], dict | list) and tree[key] and rng.random() < 0.9:
        _graft(rng, tree[key], node)
    elif rng.random() < 0.15:
        del tree[key]
    else:
        tree[key] = copy.deepcopy(node)


def _alias_bomb(level: str) -> str:
    levels = (f"&n{n + 1} " + level.format(", ".join([f"*n{n}"] * 9)) for n in range(8))
    return f"[&n0 {{a: 1}}, {', '.join(levels)}]"
