"""A real server and a real browser, for the benchmarks and the browser tests."""

import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from qviz.workspace.link import PARAMETER, to_link
from qviz.workspace.view import View

QVIZ = (sys.executable, "-m", "qviz", "--no-browser", "--port")
_START_SECONDS = 180


class Server(NamedTuple):
    url: str
    pid: int

    def link(self, view: View) -> str:
        page = "" if view.page == "interference" else view.page
        return f"{self.url}/{page}?{PARAMETER}={to_link(view)}"


@contextmanager
def serving(
    command: Sequence[str] = QVIZ,
    *arguments: str,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
) -> Iterator[Server]:
    """Run a command that takes a free port after its last word, until the block ends."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    with TemporaryFile() as log:
        process = subprocess.Popen(
            [*command, str(port), *arguments], cwd=folder, env=environment, stdout=log, stderr=log
        )
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not _answers(url):
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"The server did not start:\n{log.read().decode()}")
                time.sleep(0.1)
            yield Server(url, process.pid)
        finally:
            process.kill()
            process.wait()


def _answers(url: str) -> bool:
    try:
        with urllib.request.urlopen(f"{url}/_stcore/health", timeout=5):
            return True
    except OSError:
        return False


def chromium_path() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def chromium() -> Iterator[Browser]:
    if not (path := chromium_path()):
        raise SystemExit("This needs Chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


def settle(page: Page) -> None:
    """Wait until Streamlit has nothing more to draw."""
    for _ in range(2):
        page.wait_for_timeout(200)
        page.wait_for_selector('[data-test-script-state="notRunning"]', timeout=120_000)
    page.wait_for_selector('[data-testid="stSkeleton"]', state="detached")
