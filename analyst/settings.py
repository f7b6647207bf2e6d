"""Settings come from the environment. Streamlit copies its top-level secrets there."""

import atexit
import os
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs


def setting(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def home() -> Path:
    """Where built databases and saved things live."""
    return Path(chosen).expanduser() if (chosen := setting("ANALYST_HOME")) else _default_home()


@cache
def _default_home() -> Path:
    """The user's data folder or, on a host that has none to write to, a private one that ends with this process."""
    folder = platformdirs.user_data_path("business-analyst", appauthor=False)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if os.access(folder, os.W_OK) or setting("ANALYST_LOCAL") == "1":  # what a user saves must never be temporary
        return folder
    scratch = tempfile.mkdtemp(prefix="business-analyst-")
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    return Path(scratch)


@cache
def app_root() -> Path:
    """The folder that holds `streamlit_app.py`, `pages/`, `data/` and `docs/`, in a wheel or in a checkout."""
    package = Path(__file__).resolve().parent
    return package / "_app" if (package / "_app").is_dir() else package.parent
