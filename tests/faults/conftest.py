import pytest

from tests.faults.starts import Machine
from tests.files.making import text_file


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path / "home")


@pytest.fixture
def january(tmp_path):
    """Its revenue is 30."""
    return text_file(tmp_path, "Date,Region,Sales\n2024-01-15,North,10\n2024-01-16,West,20\n", "january.csv")


@pytest.fixture
def february(tmp_path):
    """Its revenue is 400."""
    return text_file(tmp_path, "Date,Region,Sales\n2024-02-15,North,400\n", "february.csv")


@pytest.fixture
def corrected(machine, january, tmp_path):
    """Saves January as "shop", with a correction that doubles its revenue."""
    machine.run("import", january, "--name", "shop")
    model = machine.run("datasets", "shop").replace("sum: '", "sum: '2 * ", 1)
    machine.run("datasets", "shop", "--model", text_file(tmp_path, model, "model.yaml"))
    assert machine.ask("shop") == 60
