"""Settings come from the environment. Streamlit copies its top-level secrets there."""

import os
from pathlib import Path

import platformdirs


def setting(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def home() -> Path:
    """Where built databases and saved things live."""
    return Path(setting("ANALYST_HOME") or platformdirs.user_data_dir("business-analyst", appauthor=False)).expanduser()


def app_root() -> Path:
    """The folder that holds `streamlit_app.py`, `pages/`, `data/` and `docs/`, in a wheel or in a checkout."""
    package = Path(__file__).resolve().parent
    return package / "_app" if (package / "_app").is_dir() else package.parent
