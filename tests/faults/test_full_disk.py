"""Writes fail past a file-size limit. The cause is named, and every file stays as it was."""

import pytest

from tests.files.making import text_file

pytestmark = pytest.mark.slow
ROOMS = (0, 20_000, 300_000)  # for nothing; for a database's header; for one of its blocks


def fails_harmlessly(machine, *command, rooms=ROOMS):
    before = machine.files()
    for room in rooms:
        said = machine.run(*command, code=1, room=room)
        assert "File too large" in said and "Free some space" in said, said
        assert machine.files() == before


def test_a_build(machine):
    fails_harmlessly(machine, "ask", "total revenue", "--data", "retailer", rooms=(*ROOMS, 2_000_000))
    assert machine.ask("retailer") > 0


def test_an_import(machine, tmp_path):
    path = text_file(tmp_path, "Date,Sales\n" + "".join(f"2024-01-15,{n}\n" for n in range(2000)))
    fails_harmlessly(machine, "import", path, "--name", "shop")
    fails_harmlessly(machine, "ask", "total revenue", "--data", path)
    assert machine.ask(path) == sum(range(2000))


@pytest.mark.usefixtures("corrected")
def test_changing_a_saved_data_set(machine, february, tmp_path):
    fails_harmlessly(machine, "import", february, "--name", "shop", "--extend")
    fails_harmlessly(machine, "import", february, "--name", "shop", "--replace")
    fails_harmlessly(machine, "datasets", "shop", "--model", tmp_path / "model.yaml", rooms=(0, 100))
    assert machine.ask("shop") == 60


def test_saving_an_upload(machine, january):
    machine.ask(january)
    fails_harmlessly(machine, "save", january, "shop")


@pytest.mark.usefixtures("corrected")
def test_keeping_a_side_table(machine, tmp_path):
    machine.run("attach", text_file(tmp_path, "Month,Target\n2024-01,777\n"), "--data", "shop")
    later = text_file(tmp_path, "Month,Target\n2024-01,888\n")
    fails_harmlessly(machine, "attach", later, "--data", "shop", rooms=(20, 100))  # to read it; to keep it


@pytest.mark.usefixtures("corrected")
@pytest.mark.parametrize("name", ["briefing.md", "briefing.pdf"])
def test_a_briefing_leaves_the_last_one(machine, name):
    out = text_file(machine.home, "Last week's", name)
    before = machine.files()
    assert "cannot be written: File too large" in machine.run(
        "briefing", "--data", "shop", "--out", out, code=1, room=100
    )
    assert machine.files() == before
