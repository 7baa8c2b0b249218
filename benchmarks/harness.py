"""A real server and a real browser, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from qviz.workspace.link import PARAMETER, to_link
from qviz.workspace.view import View

QVIZ = (sys.executable, "-m", "qviz", "--no-browser", "--port")
_START_SECONDS = 180

# True once nothing has happened for a moment. The benchmarks' bare page has no tab.
AT_REST = """async () => {
  const isIdle = () =>
    document.querySelector('[data-test-script-state="notRunning"]') &&
    !window.isUnanswered &&
    (!document.querySelector(".st-key-tab") || document.documentElement.dataset.qviz === "at rest");
  for (let calm = 0; calm < 4; calm = isIdle() ? calm + 1 : 0) {
    await new Promise((resolve) => setTimeout(resolve, window.isUnanswered === undefined ? 100 : 30));
  }
  return true;
}"""
# Run before a page's scripts, this tells `settle` of a request that a busy server has yet to answer.
WATCH_REQUESTS = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    Object.assign(window, { socket: this, isUnanswered: true });
    this.addEventListener("message", () => (window.isUnanswered = false), { once: true });
    send.call(this, data);
  };
}"""


class Server:
    def __init__(self, command: Sequence[str], arguments: Sequence[str], **options: Any) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        base = (options["env"] or {}).get("STREAMLIT_SERVER_BASE_URL_PATH", "")
        self.url = f"http://127.0.0.1:{port}/{base}".rstrip("/")
        self._launch = partial(subprocess.Popen, [*command, str(port), *arguments], **options)

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def processes(self) -> list[psutil.Process]:
        """The server, and then those that it has started."""
        if self._process.poll() is not None:
            return []
        return [psutil.Process(self.pid), *psutil.Process(self.pid).children(recursive=True)]

    def link(self, view: View) -> str:
        page = "" if view.page == "overview" else view.page
        return f"{self.url}/{page}?{PARAMETER}={to_link(view)}"

    def start(self) -> None:
        with TemporaryFile() as log:
            self._process = self._launch(stdout=log, stderr=log)
            deadline = time.monotonic() + _START_SECONDS
            while not _answers(self.url):
                if self._process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"The server did not start:\n{log.read().decode()}")
                time.sleep(0.1)

    def stop(self) -> None:
        for process in self.processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._process.wait()


@contextmanager
def serving(
    command: Sequence[str] = QVIZ,
    *arguments: str,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
) -> Iterator[Server]:
    """Run a command that takes a free port after its last word, until the block ends."""
    server = Server(command, arguments, cwd=folder, env=environment)
    try:
        server.start()
        yield server
    finally:
        server.stop()


def serving_checkout(folder: Path, *arguments: str) -> AbstractContextManager[Server]:
    """Serve a class from this checkout of qviz, which may be an earlier release."""
    environment = os.environ | {"PYTHONPATH": str(folder.resolve()), "QVIZ_CLASS": "1"}
    return serving(QVIZ, *arguments, folder=folder, environment=environment)


def _answers(url: str) -> bool:
    try:
        with urllib.request.urlopen(f"{url}/_stcore/health", timeout=5):
            return True
    except OSError:
        return False


def chromium_path() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def chromium(*flags: str, path: str | None = None) -> Iterator[Browser]:
    if not (path := path or chromium_path()):
        raise SystemExit("This needs Chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


def firefox_path() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def firefox() -> Iterator[Browser]:
    """The system's own Firefox, through WebDriver BiDi."""
    with sync_playwright() as playwright:
        yield playwright.firefox.launch(channel="moz-firefox", executable_path=firefox_path())


def settle(page: Page) -> None:
    """Wait until Streamlit has nothing more to draw."""
    page.wait_for_function(AT_REST, timeout=120_000, polling=50)
    page.wait_for_selector('[data-testid="stSkeleton"]', state="detached")
