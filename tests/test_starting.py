"""A first visit fetches little, and `--help` imports little."""

import gzip
import os
import pickle
import re
import signal
import subprocess
import sys
import time
from urllib.parse import urljoin
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

import qviz
from benchmarks.fonts import icons
from benchmarks.harness import QVIZ, serving
from qviz import engine, evaluation, making
from qviz.commands import arguments
from qviz.engine.meanings import ROLES
from qviz.lessons.lesson import course
from qviz.support.resources import ROOT

FETCHED = (
    "performance.getEntriesByType('resource').map((file) => [file.name, file.encodedBodySize])"
)


def fetch(url, encoding):
    with urlopen(Request(url, headers={"Accept-Encoding": encoding})) as response:
        return response.read(), response.headers


def linked_files(url):
    page = fetch(url, "identity")[0].decode()
    return {urljoin(url, path) for path in re.findall(r'"(\./static/[^"]+)"', page)}


def test_files_are_compressed_for_browsers_that_accept_it(server):
    for url in (f"{server.url}/", f"{server.url}/kets", *linked_files(f"{server.url}/")):
        (packed, headers), (plain, _) = fetch(url, "gzip, deflate"), fetch(url, "identity")
        assert headers["Content-Encoding"] == "gzip"
        assert gzip.decompress(packed) == plain
        assert ("immutable" in headers["Cache-Control"]) == ("/static/" in url)


def test_the_page_links_to_all_that_its_first_screen_needs(server, visit):
    """If this fails, change `_FIRST_WIDGETS` in first_visit.py."""
    fetched = dict(visit(server.url, locale="en").evaluate(FETCHED))
    needed = {url: size for url, size in fetched.items() if url.endswith((".js", ".css", ".woff2"))}
    assert set(needed) == linked_files(f"{server.url}/")
    assert 500_000 < sum(needed.values()) < 1_000_000


def test_the_small_font_has_every_icon(server, visit):
    """If this fails, run `make fonts`. An icon that is missing is spelt out, and so is wider."""
    widths = visit(server.url).evaluate(
        """(names) => {
          const canvas = document.createElement("canvas").getContext("2d");
          canvas.font = "20px 'Material Symbols Rounded'";
          return names.map((name) => [name, Math.round(canvas.measureText(name).width)]);
        }""",
        [*icons(), "sailing"],
    )
    assert [name for name, width in widths if width != 20] == ["sailing"]


def test_another_alphabet_gets_the_whole_font(server, visit):
    page = visit(server.url, locale="en")
    page.evaluate("""document.fonts.load("15px 'Source Sans'", "кошка")""")
    assert any("SourceSansVF-Upright" in url for url, _ in page.evaluate(FETCHED))


def test_the_app_works_under_a_base_path(visit):
    environment = os.environ | {"STREAMLIT_SERVER_BASE_URL_PATH": "course/qviz"}
    with serving(environment=environment) as server:
        for address in (server.url, f"{server.url}/matrices"):
            page = visit(address, locale="en")
            expect(page.get_by_role("slider", name="Phase of")).to_have_count(3)
            assert max(size for _, size in page.evaluate(FETCHED)) < 600_000


@pytest.mark.browser
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux opens a browser with xdg-open")
def test_a_browser_is_opened(tmp_path):
    (opener := tmp_path / "xdg-open").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    opener.chmod(0o700)
    changes = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "STREAMLIT_SERVER_HEADLESS": "false"}
    command = [word for word in QVIZ if word != "--no-browser"]
    with serving(command, environment=os.environ | changes) as server:
        time.sleep(1)
        assert (tmp_path / "opened").read_text().strip() == server.url


@pytest.mark.browser
def test_a_server_ignores_another_app_in_its_folder_and_stops_cleanly(tmp_path):
    (tmp_path / "app.py").write_text("raise SystemExit(3)")
    with serving(folder=tmp_path, environment=os.environ | {"PYTHONPATH": str(ROOT)}) as server:
        [process] = server.processes
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0


@pytest.mark.parametrize("command", ["", *arguments.COMMANDS])
def test_help_imports_no_model(command):
    run = [sys.executable, "-X", "importtime", "-m", "qviz", *command.split(), "--help"]
    done = subprocess.run(run, capture_output=True, text=True, check=True)
    assert done.stdout.startswith(f"usage: qviz {command}")
    assert not re.search(r"scipy|qviz\.engine", done.stderr)


def test_the_arguments_have_the_values_that_the_models_have():
    assert tuple(engine.MODELS) == arguments.MODELS
    assert tuple(engine.PRESETS) == arguments.PRESETS
    assert (evaluation.MODELS, ROLES) == (arguments.SCORERS, arguments.ROLES)
    assert (evaluation.pairs.SPLITS, ", ".join(course())) == (arguments.SPLITS, arguments.LESSONS)
    assert (making.VECTORS, making.SKETCHES) == (arguments.VECTORS, arguments.SKETCHES)
    assert engine.LATENT_FROM == arguments.LATENT_FROM
    assert evaluation.tuning.MOST_PAIRS == arguments.MOST_PAIRS


@pytest.mark.parametrize(
    "code",
    [
        "from qviz import *; Model, evaluation.evaluate",
        "import qviz; assert 'Model' in dir(qviz)",
        "import qviz; qviz.engine.standing, qviz.corpus.segment",
        "import qviz.evaluation; assert not hasattr(qviz, 'Modle')",
        "import pickle, sys; assert pickle.load(sys.stdin.buffer).sentence_count == 5",
    ],
)
def test_the_public_names_load_on_first_use(code, jaguar):
    assert isinstance(jaguar, qviz.Corpus)
    subprocess.run([sys.executable, "-c", code], input=pickle.dumps(jaguar), check=True)
