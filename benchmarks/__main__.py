"""Every benchmark of speed and size, one after another: `make bench`, or `make bench PARTS="peers load"`."""

import os
import platform
import subprocess
import sys
import time

import duckdb
import psutil

from analyst.settings import app_root

PARTS = ("scaling", "peers", "deep", "features", "reports", "first_build", "app_speed", "imports", "tokens", "load")


def machine() -> str:
    hardware = f"{os.cpu_count()} cores, {psutil.virtual_memory().total / 2**30:.0f} GB, {platform.platform()}"
    return f"{hardware}, Python {platform.python_version()}, DuckDB {duckdb.__version__}"


def passes(part: str) -> bool:
    """In a process of its own, so that no part warms another up."""
    print(f"\n== {part} (load average {psutil.getloadavg()[0]:.1f})", flush=True)
    started = time.monotonic()
    done = subprocess.run([sys.executable, "-m", f"benchmarks.{part}"], cwd=app_root())
    print(f"== {part} {'FAILED after' if done.returncode else 'took'} {time.monotonic() - started:.0f} s", flush=True)
    return done.returncode == 0


if __name__ == "__main__":
    print(machine())
    failed = [part for part in sys.argv[1:] or PARTS if not passes(part)]
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
