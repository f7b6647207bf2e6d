"""SIGKILL just before each change to a file, one after another, and then a new start."""

import itertools
import shutil
import time

import pytest

from tests.faults.starts import SECONDS
from tests.files.making import text_file

pytestmark = pytest.mark.slow


def after_each_kill(machine, *command):
    """Yields after each kill. Each run begins with the home as it is now."""
    machine.home.mkdir(exist_ok=True)
    before = shutil.copytree(machine.home, machine.home.with_name("before"))
    for at in itertools.count():
        if not machine.is_killed(*command, at=at):
            assert at >= 2
            return
        yield
        shutil.rmtree(machine.home)
        shutil.copytree(before, machine.home)


def endings(folder):
    return sorted(path.suffix for path in folder.iterdir() if path.suffix != ".lock")


def test_a_build(machine, shop):
    expected = pytest.approx(shop.ask("total revenue").tables[0].rows[0][-1])
    for _ in after_each_kill(machine, "ask", "total revenue", "--data", "retailer"):
        assert machine.ask("retailer") == expected
        assert endings(machine.home / "databases") == [".crc32", ".duckdb"]


def test_a_build_while_duckdb_writes(machine, shop):
    process, _pipe = machine.start("ask", "total revenue", "--data", "retailer")
    deadline = time.monotonic() + SECONDS
    while not any(machine.home.glob("databases/*.draft.wal")):
        assert process.is_alive() and time.monotonic() < deadline
        time.sleep(0.002)
    process.kill()
    process.join()
    assert machine.ask("retailer") == pytest.approx(shop.ask("total revenue").tables[0].rows[0][-1])
    assert endings(machine.home / "databases") == [".crc32", ".duckdb"]


def test_opening_a_file_leaves_no_copy_of_it_behind(machine, january):
    for _ in after_each_kill(machine, "ask", "total revenue", "--data", january):
        january.touch()
        assert machine.ask(january) == 30
        [folder] = (path for path in (machine.home / "imports").iterdir() if path.is_dir())
        assert endings(folder) == [".crc32", ".duckdb", ".json"]


def test_a_first_import(machine, january):
    for _ in after_each_kill(machine, "import", january, "--name", "shop"):
        assert "shop" not in machine.run("datasets")
        machine.run("import", january, "--name", "shop")
        assert machine.ask("shop") == 30
        assert endings(machine.home / "datasets" / "shop") == [".crc32", ".duckdb", ".json"]


@pytest.mark.usefixtures("corrected")
def test_extending_leaves_the_old_rows_or_the_new_and_keeps_corrections(machine, february):
    command, seen = ("import", february, "--name", "shop", "--extend"), set()
    for _ in after_each_kill(machine, *command):
        seen.add(machine.ask("shop"))
        machine.run(*command)
        assert machine.ask("shop") == 860
        machine.run("datasets", "shop", "--undo")
        assert machine.ask("shop") == 60
        assert endings(machine.home / "datasets" / "shop") == [".crc32", ".duckdb", ".json"]
    assert seen == {60, 860}


@pytest.mark.usefixtures("corrected")
def test_undoing_leaves_the_new_rows_or_the_old(machine, february):
    machine.run("import", february, "--name", "shop", "--extend")
    assert {machine.ask("shop") for _ in after_each_kill(machine, "datasets", "shop", "--undo")} == {60, 860}


def test_saving_an_upload(machine, january):
    machine.ask(january)
    for _ in after_each_kill(machine, "save", january, "shop"):
        assert "shop" not in machine.run("datasets")
        machine.run("save", january, "shop")
        assert machine.ask("shop") == 30
        assert endings(machine.home / "datasets" / "shop") == [".crc32", ".duckdb", ".json"]


@pytest.mark.usefixtures("corrected")
def test_saving_a_correction(machine, tmp_path):
    model = text_file(tmp_path, machine.run("datasets", "shop").replace("2 * ", "3 * "), "model.yaml")
    for _ in after_each_kill(machine, "datasets", "shop", "--model", model):
        assert machine.ask("shop") == 60
    assert machine.ask("shop") == 90


@pytest.mark.usefixtures("corrected")
def test_keeping_a_side_table(machine, tmp_path):
    machine.run("attach", text_file(tmp_path, "Month,Target\n2024-01,777\n"), "--data", "shop")
    for _ in after_each_kill(machine, "attach", text_file(tmp_path, "Month,Target\n2024-01,888\n"), "--data", "shop"):
        assert "777" in machine.run("ask", "revenue against target in January 2024", "--data", "shop")
    assert "888" in machine.run("ask", "revenue against target in January 2024", "--data", "shop")
