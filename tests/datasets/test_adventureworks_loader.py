"""The download and the build, on a two-line extract in Microsoft's layout and a loopback server."""

import hashlib
import shutil
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml

from analyst import Analyst
from analyst.datasets.building import no_progress
from analyst.datasets.bundled import adventureworks as loader
from analyst.errors import BadData

RECORDS = {
    "SalesOrderHeader": [{"SalesOrderID": 1, "OrderDate": "2024-03-01 00:00:00.000", "CustomerID": 5, "Freight": 8}],
    "SalesOrderDetail": [
        {"SalesOrderID": 1, "SalesOrderDetailID": 1, "LineTotal": 30},
        {"SalesOrderID": 1, "SalesOrderDetailID": 2, "LineTotal": 10},
    ],
    "Customer": [{"CustomerID": 5, "StoreID": 9}],
    "Store": [{"BusinessEntityID": 9, "Name": "Café Cycles", "Demographics": "<a>\r\n\t</a>"}],
}


@pytest.fixture
def extract(tmp_path, monkeypatch):
    """A folder of source files, which the loader takes for the published ones."""
    folder, description = tmp_path / "source", tmp_path / "description"
    folder.mkdir()
    shutil.copytree(loader.FOLDER, description)
    listed = yaml.safe_load((description / "sources.yaml").read_text())
    for table, source in listed["files"].items():
        between, end = ("+|", "&|\r\n") if source.get("piped") else ("\t", "\n")
        names = [column.split()[0] for column in source["columns"]]
        text = "".join(between.join(str(row.get(name, "")) for name in names) + end for row in RECORDS.get(table, []))
        content = text.encode()
        (folder / f"{table}.csv").write_bytes(content)
        source["blob"] = hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()
    (description / "sources.yaml").write_text(yaml.safe_dump(listed))
    monkeypatch.setattr(loader, "FOLDER", description)
    monkeypatch.setenv("ANALYST_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("ANALYST_ADVENTUREWORKS_DIR", raising=False)
    return folder


@pytest.fixture
def faults():
    """What goes wrong with the next requests for a path."""
    return defaultdict(list)


@pytest.fixture
def requested(extract, faults, monkeypatch):
    """Serves the extract, and lists the paths that were asked for."""
    paths = []

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            match faults[self.path].pop() if faults[self.path] else None:
                case "busy":
                    self.send_error(503)
                case "cut":
                    self.send_head().close()
                case "stalled":
                    self.send_head().close()
                    self.rfile.read()
                case None:
                    super().do_GET()

        def log_request(self, *_):
            paths.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=extract)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("ANALYST_ADVENTUREWORKS_URL", f"http://127.0.0.1:{server.server_port}")
        yield paths
        server.shutdown()


def test_visitors_who_arrive_together_share_one_download_and_build(requested):
    fractions = []
    with ThreadPoolExecutor(3) as pool:
        engines = list(pool.map(loader.load, [lambda fraction, doing: fractions.append(fraction)] * 3))
    assert len(requested) == len(set(requested)) == 22
    assert len(fractions) > 2
    assert fractions == sorted(fractions)
    for engine in engines:
        assert engine.run("SELECT customer, freight FROM sales").rows == [("Café Cycles", 6), ("Café Cycles", 2)]


@pytest.mark.parametrize("fault", ["stalled", "cut", "busy"])
def test_a_download_that_fails_for_a_moment_is_tried_again(fault, faults, requested, monkeypatch):
    monkeypatch.setattr("analyst.datasets.downloads.STALL_SECONDS", 1)
    faults["/SalesOrderDetail.csv"].append(fault)
    assert Analyst("adventureworks").call("query_metric").tables[0].rows == [(40,)]
    assert requested.count("/SalesOrderDetail.csv") == 2


def test_a_server_that_stays_down_is_given_up_on(faults, requested):
    faults["/Store.csv"] += ["busy"] * 10
    with pytest.raises(BadData, match="503"):
        Analyst("adventureworks")
    assert requested.count("/Store.csv") == 3


def test_a_damaged_download_is_refused_and_only_it_is_fetched_again(extract, requested):
    path = extract / "Store.csv"
    whole = path.read_bytes()
    path.write_bytes(whole[:-3])
    with pytest.raises(BadData, match=r"Store\.csv is not the published file"):
        Analyst("adventureworks")
    path.write_bytes(whole)
    assert Analyst("adventureworks").call("query_metric").tables[0].rows == [(40,)]
    assert len(requested) == 23


def test_a_failed_download_opens_the_retailer_only_when_no_data_set_was_named(extract, requested):
    (extract / "Address.csv").unlink()
    with pytest.raises(BadData, match="404"):
        Analyst("adventureworks")
    answer = Analyst().call("query_metric")
    assert "could not be downloaded" in answer.notes[0]
    assert "Made-up retailer" in answer.notes[0]


def test_it_is_rebuilt_when_a_source_or_the_sql_changes(extract, monkeypatch):
    monkeypatch.setenv("ANALYST_ADVENTUREWORKS_DIR", str(extract))
    first = loader.load(no_progress)
    assert loader.load(no_progress).path == first.path
    detail, sql = extract / "SalesOrderDetail.csv", loader.FOLDER / "flat_tables.sql"
    detail.write_text(detail.read_text().replace("\t30\t", "\t300\t"))
    assert loader.load(no_progress).run("SELECT sum(revenue) FROM sales").rows == [(310,)]
    sql.write_text(sql.read_text() + "CREATE TABLE added AS SELECT 1 AS one;")
    assert "added" in loader.load(no_progress).tables()


def test_a_folder_with_a_missing_or_foreign_file_is_named(extract, monkeypatch):
    monkeypatch.setenv("ANALYST_ADVENTUREWORKS_DIR", str(extract))
    (extract / "Vendor.csv").write_text("not,a,vendor\n")
    with pytest.raises(BadData, match=r"Vendor\.csv is not in Microsoft's layout"):
        Analyst("adventureworks")
    (extract / "Vendor.csv").unlink()
    with pytest.raises(BadData, match=r"has no Vendor\.csv"):
        Analyst("adventureworks")
