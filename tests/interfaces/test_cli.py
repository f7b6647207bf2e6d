import json
import subprocess
import sys

from typer.main import get_command
from typer.testing import CliRunner

from analyst.cli import app
from analyst.datasets.files.choices import Choices
from tests.files.making import text_file

QUESTION = "Revenue by region in 2025"


def run(*arguments):
    return CliRunner().invoke(app, list(arguments))


def test_json_is_the_librarys_dictionary(shop):
    printed = json.loads(run("ask", QUESTION, "--data", "retailer", "--planner", "builtin", "--json").stdout)
    expected = shop.ask(QUESTION).to_dict()
    assert list(printed) == ["status", "text", "reading", "notes", "tables", "queries", "options", "usage"]
    assert list(printed["usage"]) == ["planner", "model", "tokens", "rounds", "seconds"]
    assert all(printed[key] == expected[key] for key in ("status", "text", "reading", "queries"))


def test_text_shows_the_reading_the_table_and_the_sql_of_each_turn():
    output = run("ask", QUESTION, "and by channel?", "--data", "retailer").stdout
    for expected in ("Read as: Revenue by region, 2025", "Read as: Revenue by channel, 2025", "Wholesale  ", "SELECT"):
        assert expected in output


def test_an_unknown_data_set_is_a_plain_error():
    result = run("ask", QUESTION, "--data", "nowhere")
    assert result.exit_code == 1
    assert "nowhere" in result.stderr
    assert "Traceback" not in result.output


def test_import_takes_every_answer_that_a_file_can_ask_for():
    options = {option for parameter in get_command(app).get_command(None, "import").params for option in parameter.opts}
    assert {f"--{setting}" for setting in Choices.model_fields} <= options


def test_import_says_which_option_settles_a_doubt_and_takes_it(tmp_path, monkeypatch):
    monkeypatch.setenv("ANALYST_HOME", str(tmp_path))
    path = str(text_file(tmp_path, "Date,Type,Amount\n2024-01-05,Sale,10\n2024-01-06,Expense,7"))
    assert "--rows sales|all" in run("import", path, "--name", "till").stderr
    assert run("import", path, "--name", "till", "--rows", "sales").exit_code == 0
    assert json.loads(run("ask", "Total revenue", "--data", "till", "--json").stdout)["tables"][0]["rows"] == [[10]]


def test_a_plain_question_loads_no_heavy_library(retailer):
    script = (
        "import sys; from analyst.cli import app;"
        f"app(['ask', {QUESTION!r}, '--data', 'retailer'], standalone_mode=False);"
        "print('loaded:', *{'pandas', 'numpy', 'altair', 'streamlit', 'litellm', 'requests'} & set(sys.modules))"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "Revenue by region" in output
    assert output.splitlines()[-1] == "loaded:"
