"""Write small files, and read figures back through `Analyst`."""

from datetime import date

import xlsxwriter

from analyst import Analyst


def text_file(folder, text, name="sales.csv", encoding="utf-8"):
    path = folder / name
    path.write_bytes(text.encode(encoding))
    return path


def workbook(folder, sheets, name="sales.xlsx"):
    path = folder / name
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for place, row in enumerate(rows):
                sheet.write_row(place, 0, row)
    return path


def answer(data, metric="revenue", **query):
    return Analyst(data, planner="builtin").call("query_metric", metrics=metric, **query).to_dict()


def total(data, metric="revenue", **query):
    found = answer(data, metric, **query)
    assert found["status"] == "answered", found["text"]
    return round(found["tables"][0]["rows"][0][-1], 6)


def split(data, by, metric="revenue", **query):
    found = answer(data, metric, **query, **({"grain": by} if by in ("day", "month", "quarter") else {"splits": by}))
    assert found["status"] == "answered", found["text"]
    return {row[0]: round(row[-1], 6) for row in found["tables"][0]["rows"] if row[-1]}


def notes(data, metric="revenue"):
    return " ".join(answer(data, metric)["notes"])


STORE = {
    "Orders": [
        ["Order ID", "Order Date", "Region", "Product ID", "Sales"],
        ["A1", date(2024, 1, 5), "West", "P1", 10],
        ["A1", date(2024, 1, 5), "West", "P2", 20],
        ["A2", date(2024, 2, 6), "East", "P1", 40],
        ["A3", date(2024, 2, 9), "North", "P2", 80],
    ],
    "Returns": [["Returned", "Order ID"], ["Yes", "A1"], ["Yes", "A1"], ["Yes", "Z9"]],
    "People": [["Person", "Region"], ["Ann", "West"], ["Bo", "East"]],
    "Tags": [["Product ID", "Tag"], ["P1", "new"], ["P1", "red"]],
}
