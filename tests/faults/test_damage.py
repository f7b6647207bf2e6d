"""A database is cut short or garbled between two starts."""

import re
import shlex

import pytest

from analyst import Analyst
from tests.files.making import text_file

pytestmark = pytest.mark.slow
HEADER, BLOCK = 3 * 4096, 2**18


def overwritten(content, at):
    return content[:at] + b"\xa5" * 64 + content[at + 64 :]


DAMAGE = {
    "emptied": lambda content: b"",
    "truncated": lambda content: content[: len(content) // 3],
    "header": lambda content: overwritten(content, 0),
    # In the first or the last block. One of them holds rows and no catalogue, so DuckDB still opens the file.
    "first block": lambda content: overwritten(content, HEADER + 8),
    "last block": lambda content: overwritten(content, len(content) - BLOCK + 8),
    "unseen by DuckDB's checksum": lambda content: overwritten(content, len(content) - 1024),
}


def damage(machine, kind):
    path = machine.database()
    path.write_bytes(DAMAGE[kind](path.read_bytes()))


@pytest.mark.parametrize("source", ["retailer", "a file"])
def test_what_can_be_made_again_is(machine, january, source):
    data = january if source == "a file" else source
    expected = pytest.approx(machine.ask(data))
    for kind in DAMAGE:
        damage(machine, kind)
        assert machine.ask(data) == expected, kind


@pytest.mark.usefixtures("corrected")
def test_a_saved_data_set_names_the_command_that_mends_it(machine, january, february):
    for kind in DAMAGE:
        damage(machine, kind)
        before = machine.files()
        assert "--replace" in machine.run("import", february, "--name", "shop", "--extend", code=1), kind
        said = machine.run("ask", "total revenue", "--data", "shop", code=1)
        assert machine.files() == before
        machine.run(*shlex.split(re.search("`analyst (.*?)`", said)[1].replace("FILE", shlex.quote(str(january)))))
        assert machine.ask("shop") == 60


def test_damage_after_the_start_is_explained(machine, january, monkeypatch):
    machine.run("import", january, "--name", "shop")
    monkeypatch.setenv("ANALYST_HOME", str(machine.home))
    analyst = Analyst("shop", planner="builtin")
    damage(machine, "last block")
    answer = analyst.ask("total revenue")
    assert answer.status == "error"
    assert "--name shop --replace" in answer.text
    assert "--name shop --replace" in machine.run("import", january, "--name", "shop", "--extend", code=1)


@pytest.mark.usefixtures("corrected")
def test_a_damaged_description_says_how_to_start_again(machine, january):
    manifest = machine.home / "datasets" / "shop" / "dataset.json"
    manifest.write_bytes(manifest.read_bytes()[:200])
    assert "analyst datasets shop --delete" in machine.run("ask", "total revenue", "--data", "shop", code=1)
    machine.run("datasets", "shop", "--delete")
    machine.run("import", january, "--name", "shop")
    assert machine.ask("shop") == 30


@pytest.mark.usefixtures("corrected")
def test_a_damaged_side_table_is_named(machine, tmp_path):
    machine.run("attach", text_file(tmp_path, "Month,Target\n2024-01,777\n"), "--data", "shop")
    [kept] = machine.home.glob("side_tables/shop/*")
    kept.write_bytes(kept.read_bytes()[:50])
    assert f"Move or delete {kept}" in machine.run("ask", "total revenue", "--data", "shop", code=1)
