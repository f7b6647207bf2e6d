"""Each start of the product is a process of its own, which can be killed or given a full disk."""

import itertools
import json
import multiprocessing
import os
import resource
import signal
import sys
from dataclasses import dataclass, field
from pathlib import Path

from typer.testing import CliRunner

from analyst.cli import app
from analyst.datasets.files.library import open_files, saved_folder
from analyst.datasets.storing.store import copy_stored
from analyst.errors import AnalystError

SECONDS = 300
_CONTEXT = multiprocessing.get_context("forkserver")  # imports the libraries once
_CONTEXT.set_forkserver_preload([__name__, "analyst.datasets.files.importing", "analyst.planners.builtin", "pandas"])


@dataclass
class Machine:
    home: Path
    settings: dict = field(default_factory=dict)

    def start(self, *arguments, room=None, killed_at=None):
        ours, theirs = _CONTEXT.Pipe(duplex=False)
        settings = {**os.environ, "ANALYST_HOME": str(self.home), **self.settings}
        given = (list(map(str, arguments)), settings, room, killed_at, theirs)
        process = _CONTEXT.Process(target=_run, args=given, daemon=True)
        process.start()
        theirs.close()
        return process, ours

    def run(self, *arguments, code=0, room=None):
        """What a command printed. No file may grow past `room` bytes."""
        process, pipe = self.start(*arguments, room=room)
        assert pipe.poll(SECONDS)
        exit_code, output = pipe.recv()
        process.join()
        assert exit_code == code, output
        return output

    def is_killed(self, *arguments, at):
        """Kill it just before its change number `at` to the files of its home. False if it makes fewer."""
        process, _pipe = self.start(*arguments, killed_at=at)
        process.join(SECONDS)
        assert process.exitcode in (0, -signal.SIGKILL)
        return process.exitcode != 0

    def ask(self, data, question="total revenue"):
        return json.loads(self.run("ask", question, "--data", data, "--json"))["tables"][0]["rows"][0][-1]

    def files(self):
        return {path: path.read_bytes() for path in self.home.rglob("*") if path.is_file() and path.suffix != ".lock"}

    def database(self):
        [path] = self.home.rglob("*.duckdb")
        return path


def _run(arguments, settings, room, killed_at, pipe):
    os.environ.clear()
    os.environ.update(settings)
    sys.dont_write_bytecode = True
    if room is not None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    if killed_at is not None:
        _die_at(killed_at, settings["ANALYST_HOME"])
    if arguments[0] == "save":
        pipe.send(_save(*arguments[1:]))
    else:
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        pipe.send((result.exit_code, result.output))


def _save(path, name):
    """What the Data screen's Save button does."""
    try:
        copy_stored(open_files(path).folder, saved_folder(name))
    except AnalystError as error:
        return 1, str(error)
    return 0, ""


def _die_at(number, home):
    changes = itertools.count()

    def watch(event, details):
        if event not in ("os.rename", "os.remove", "shutil.rmtree", "open") or not str(details[0]).startswith(home):
            return
        is_change = details[1] in ("w", "x") if event == "open" else Path(details[0]).exists()
        if is_change and next(changes) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(watch)
