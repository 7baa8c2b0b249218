"""The manual's examples run, and the map of the papers names real functions."""

import doctest
import pkgutil
import re
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"


def test_the_examples_run():
    path = str(DOCS / "context-and-order.md")
    result = doctest.testfile(path, module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_the_papers_map_to_functions_that_exist():
    names = re.findall(r"`([a-z]+\.[\w.]+)`", (DOCS / "papers.md").read_text(encoding="utf-8"))
    assert names
    for name in names:
        pkgutil.resolve_name(f"qviz.engine.{name}")
