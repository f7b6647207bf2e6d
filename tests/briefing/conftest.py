import csv
from datetime import date, timedelta

import pytest

from analyst import Analyst

FIRST_DAY = date(2025, 1, 6)  # a Monday
MARKUP = '#panic("x") <img src=x> *b* [a](http://a.example) <!channel> @here ``` | $x$'


def days(count, first=FIRST_DAY):
    return [first + timedelta(number) for number in range(count)]


def analyst_of(folder, header, rows):
    """A conversation about a user's own file."""
    path = folder / "sales.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header.split(), *rows])
    return Analyst(path, planner="builtin")


def wobble(day):
    return day.toordinal() * 7 % 11


@pytest.fixture(scope="session")
def west_week(retailer):
    """The retailer's latest finished week, in the last of the West's troubles."""
    return Analyst(retailer, planner="builtin").briefing()


@pytest.fixture(scope="session")
def marked_up(tmp_path_factory):
    """A briefing in which a name made of markup drives the change."""
    rows = [
        (day, region, 1000 + wobble(day) + 900 * (region == MARKUP and number >= 63))
        for number, day in enumerate(days(70))
        for region in (MARKUP, "North", "South")
    ]
    return analyst_of(tmp_path_factory.mktemp("marked"), "date region revenue", rows)


@pytest.fixture(scope="session")
def small_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("small") / "sales.csv"
    path.write_text("date,revenue\n" + "".join(f"{day},100\n" for day in days(21)))
    return str(path)
