"""The docs are true: their examples run, their links lead somewhere, and every setting is listed.

A block fenced as `sh` or `python` is run. Fence one as `console` if it cannot run offline in an empty folder.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from analyst.help.docs import pages

ROOT = Path(__file__).parents[2]
FILES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNERS = {"sh": ["sh", "-ec"], "python": [sys.executable, "-c"]}


def examples(file):
    fences = (token for token in MarkdownIt().parse(file.read_text("utf-8")) if token.type == "fence")
    return [(fence.info, fence.content) for fence in fences if fence.info in RUNNERS]


@pytest.mark.slow
@pytest.mark.parametrize("file", list(filter(examples, FILES)), ids=lambda file: file.name)
def test_a_pages_examples_run_in_order(file, tmp_path):
    env = {**os.environ, "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])}
    for language, code in examples(file):
        assert not re.search(r"://|--email|--webhook", code), f"This would reach another host, so it is not run: {code}"
        done = subprocess.run([*RUNNERS[language], code], cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, f"{code}\n{done.stdout[-500:]}\n{done.stderr}"


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_pages_links_lead_somewhere(file):
    inlines = (token.children or () for token in MarkdownIt().enable("table").parse(file.read_text("utf-8")))
    targets = [token.attrs.get("href") or token.attrs.get("src") for inline in inlines for token in inline]
    for target in (target for target in targets if target and "://" not in target):
        name, _, anchor = target.partition("#")
        linked = file.parent / name if name else file
        assert linked.exists(), target
        assert not anchor or anchor in [section.anchor for section in pages()[linked.stem].sections], target


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_the_make_targets_that_a_page_names_exist(file):
    targets = re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE)
    assert {*re.findall(r"(?:^|`)make ([a-z-]+)", file.read_text("utf-8"), re.MULTILINE)} <= {*targets}


def test_every_setting_is_in_the_table_of_settings():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "analyst").rglob("*.py"))
    named = set(re.findall(r'setting\("([A-Z_]+)"|_limit\("([A-Z_]+)"', source))
    table = (ROOT / "docs/deploying.md").read_text("utf-8")
    assert len(named) > 10
    assert [name for name in map("".join, named) if f"`{name}`" not in table] == []
