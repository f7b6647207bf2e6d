import subprocess
import sys

import pytest

from analyst import Analyst
from analyst.tools.sandbox import runner
from tests.guards.tiny_shop import SECRET, cases, some_by_default

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can confine Python")

EVERYDAY_PANDAS = """
import collections, datetime, decimal, itertools, json, math, random, re, statistics
d = df.assign(date=pd.to_datetime(df["date"]))
wide = d.pivot_table(index="order_id", columns="product", values="revenue", aggfunc="sum", margins=True)
monthly = d.set_index("date").revenue.resample("MS").sum()
wide.stack(), wide.to_dict(), wide.to_csv(), wide.reset_index(drop=True).to_json(), str(wide), d.info(), d.describe()
monthly.rolling(2).mean(), monthly.ewm(span=2).mean(), monthly.pct_change(), monthly.interpolate(), monthly.autocorr()
pd.crosstab(d["product"], pd.qcut(d.revenue, 2)), pd.get_dummies(d["product"]), d.melt("line"), d.merge(d, on="line")
d.query("revenue > 50").eval("revenue * 2"), d["product"].str.extract("(B.)"), d.date.dt.day_name()
d.groupby("product").revenue.agg(["median", "std", "nunique"]), d[["line", "revenue"]].corr("spearman"), d.sample(2)
np.polyfit(d.line, d.revenue, 1), np.percentile(d.revenue, 90), np.random.default_rng(1).normal(), np.fft.fft(monthly)
np.unique(d.line), np.histogram(d.revenue), str(np.corrcoef(d.line, d.revenue))
np.linalg.inv(np.eye(300) * 2 @ np.eye(300)), d.nlargest(2, "line")
datetime.datetime.strptime("2024-01", "%Y-%m").strftime("%B"), d.date + pd.DateOffset(months=1), pd.Timestamp.now("UTC")
d.groupby(d.date.dt.to_period("Q")).revenue.sum()
"""


def test_what_it_prints_is_the_text_and_its_code_is_shown(tiny):
    tiny.call("query_metric", splits=["product"])
    code = "print('The mean is', np.mean(r1['revenue']).round(2))"
    answer = tiny.call("run_python", code=code).to_dict()
    assert (answer["status"], answer["text"]) == ("answered", "The mean is 233.33")
    assert answer["queries"] == [{"tool": "run_python", "text": code}]


def test_everyday_pandas_needs_no_file_and_its_result_can_be_charted(tiny):
    tiny.call("run_sql", query="FROM sales")
    answer = tiny.call("run_python", code=EVERYDAY_PANDAS)
    assert answer.status == "answered", answer.text
    assert answer.tables[0].rows == [("2024-Q1", 400), ("2024-Q2", 300)]
    assert tiny.call("make_chart", kind="parts").charts[0].table.values("revenue") == [400, 300]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "rows"),
    [
        ("result = {'a': np.int64(1), 'b': np.nan, 'c': pd.Timestamp('2024-03-01')}", [(1, None, "2024-03-01")]),
        ("np.arange(2)", [(0,), (1,)]),
        ("2 ** 10", [(1024,)]),
        ("pd.Series([1.5, None], index=['x', 'y'])", [("x", 1.5), ("y", None)]),
        ("pd.DataFrame({'a': []})", []),
    ],
)
def test_any_value_becomes_a_table(code, rows, tiny):
    assert tiny.call("run_python", code=code).tables[0].rows == rows


@pytest.mark.parametrize("code", some_by_default(cases("confined.txt"), 14))
def test_it_has_no_files_network_or_processes(code, tiny, untouched):
    answer = tiny.call("run_python", code=untouched.fill(code))
    assert answer.status in ("refused", "error")
    assert "SyntaxError" not in answer.text
    assert SECRET not in str(answer.to_dict())


def test_nothing_of_the_app_or_of_another_call_is_there(tiny, monkeypatch):
    monkeypatch.setenv("GROQ_API_KEY", SECRET)
    tiny.call("query_metric")
    assert tiny.call("run_python", code="pd.left = 1; print(len(results))").text == "1"
    code = "import os; print(dict(os.environ), hasattr(pd, 'left'), results)"
    assert Analyst(tiny.dataset).call("run_python", code=code).text == "{} False {}"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("while True: pass", "time limit"),
        ("import time; time.sleep(600)", "time limit"),
        ("np.ones(10 ** 9)", "memory limit"),
        ("kept = []\nwhile True: kept.append(str(len(kept)) * 9999)", "memory limit"),
        ("import os\nfor _ in range(50): os.write(1, b'x' * 10 ** 6)", "over 8 MB"),
        ("import os; os._exit(0)", "ended its process"),
        ("""import os; os.write(1, b'{"columns": ["a"], "rows": [[1, 2]]}\\n'); os._exit(0)""", "cannot be read"),
        ("1 +", "SyntaxError"),
        ("x = 1\nx / 0", "line 2, ZeroDivisionError"),
        ("df", "no result yet"),
    ],
)
def test_a_runaway_or_a_mistake_is_explained(code, words, tiny, monkeypatch):
    monkeypatch.setattr(runner, "UNTRUSTED_SECONDS", 2 if words == "time limit" else 10)
    answer = tiny.call("run_python", code=code)
    assert (answer.status, answer.to_dict()["queries"][0]["text"]) == ("error", code)
    assert words in answer.text


def test_output_and_rows_are_capped_and_it_says_so(tiny):
    answer = tiny.call("run_python", code="print('x' * 10 ** 7)\npd.Series(range(6000))")
    assert len(answer.text) < 11_000
    assert "5,000 of 6,000 rows" in answer.notes[0]
    assert "10,000 characters" in answer.notes[1]


@pytest.mark.slow
def test_what_is_made_from_a_forecast_is_still_an_estimate(shop):
    shop.call("forecast")
    for answer in (shop.call("make_chart", kind="bar"), shop.call("run_python", code="print(len(r1))")):
        assert answer.status == "estimate"
        assert "ESTIMATE, not a fact" in answer.text


def test_it_is_off_on_other_systems(tiny, monkeypatch):
    monkeypatch.setattr(runner.sys, "platform", "darwin")
    answer = tiny.call("run_python", code="print(1)")
    assert (answer.status, answer.headline) == (
        "refused",
        "Python is switched off on this host, because only Linux can confine it.",
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("library", "reason"),
    [
        ("raise RuntimeError('Unable to find libseccomp')", "would not confine it"),
        ("from unittest.mock import Mock\nSyscallFilter = ERRNO = Attr = ALLOW = Mock()", "could still"),
    ],
)
def test_it_is_off_where_confinement_fails(library, reason, tiny, untouched, tmp_path, monkeypatch):
    (tmp_path / "pyseccomp.py").write_text(library)
    monkeypatch.syspath_prepend(tmp_path)
    answer = tiny.call("run_python", code=untouched.fill("open('{folder}/out', 'w')"))
    assert answer.status == "refused"
    assert reason in answer.text


@pytest.mark.slow
def test_it_works_from_a_script_with_no_main_guard(retailer, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from analyst import Analyst\nprint(Analyst('retailer').call('run_python', code='print(6 * 7)').text)"
    )
    assert subprocess.run([sys.executable, script], capture_output=True, text=True).stdout == "42\n"
