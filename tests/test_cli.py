"""The command line, and the ways to start the app."""

import json
import os
import subprocess
import sys
import zipfile

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.harness import QVIZ, serving
from qviz.cli import main
from qviz.resources import ROOT

JAGUAR = str(ROOT / "sample_corpora" / "jaguar.conllu")


def test_compare(capsys):
    assert main(["compare", JAGUAR, "Jaguars", "elephant"]) == 0
    assert "= 1/21" in capsys.readouterr().out
    assert (
        main(["compare", "jaguar", "jaguar", "elephant", "--phases", "-pi,0,180°", "--json"]) == 0
    )
    assert json.loads(capsys.readouterr().out)["similarity"] == pytest.approx(1 / 25)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["compare", JAGUAR, "jagaur", "elephant"], "did you mean “jaguar”"),
        (["compare", JAGUAR, "jaguar", "elephant", "--phases", "1,2"], "there are 3"),
        (["absent.txt"], "absent.txt"),
        (["neighbors", "jaguar", "jaguar"], "did you mean neighbours"),
        (["--port", "70000"], "no port"),
    ],
)
def test_a_mistake_is_one_plain_line(capsys, arguments, message):
    assert main(arguments) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line


def listening(server):
    sockets = psutil.Process(server.pid).net_connections()
    return {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}


def test_streamlit_run_from_another_folder_listens_on_loopback_only(tmp_path):
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        str(ROOT / "app.py"),
        "--server.headless=true",
        "--server.port",
    ]
    with serving(command, folder=tmp_path) as server:
        assert listening(server) == {"127.0.0.1"}


def test_a_wheel_starts_from_any_folder_with_its_samples(tmp_path, visit):
    build = [
        sys.executable,
        "-m",
        "build",
        "--wheel",
        "--no-isolation",
        "--outdir",
        str(tmp_path),
        str(ROOT),
    ]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    with serving(QVIZ, "cancellation", folder=tmp_path, environment=environment) as server:
        page = visit(server.url)
        expect(page.get_by_label("Your sentences")).to_have_value(
            (ROOT / "sample_corpora" / "cancellation.txt").read_text().strip()
        )
        expect(page.get_by_role("slider")).to_have_count(3)
        assert listening(server) == {"127.0.0.1"}
    where = [sys.executable, "-c", "from qviz.resources import ROOT; print(ROOT)"]
    assert str(tmp_path) in subprocess.check_output(where, cwd=tmp_path, env=environment, text=True)
