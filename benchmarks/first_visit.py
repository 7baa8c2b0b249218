"""A first visit on a slow line: how long the first screen takes, and how many bytes.

python -m benchmarks.first_visit [ANOTHER_CHECKOUT]

The line is a relay on this computer, so it slows the WebSocket as well as the files.
"""

import asyncio
import os
import sys
import threading
import time
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.harness import QVIZ, chromium, serving, settle

BYTES_A_SECOND = 1.6e6 / 8
ROUND_TRIP_SECONDS = 0.15
_PACKET = 4096
_STREAMLIT = (sys.executable, "-m", "streamlit", "run", "app.py", "--server.headless=true")
_WAYS = {
    "qviz": (QVIZ,),
    "qviz --processes 2": (QVIZ, "--processes", "2"),
    "streamlit run app.py": ((*_STREAMLIT, "--server.port"),),
}
# Notes when the first figure appears, and the last moment at which a grey box stood for a widget.
_WATCH = """setInterval(() => {
  if (document.querySelector("[class*=st-key-page-] .stBidiComponent"))
    window.figure ??= performance.now();
  if (document.querySelector("[data-testid=stSkeleton]")) window.grey = performance.now();
}, 20)"""


_LAST_FILE = """Math.max(...performance.getEntriesByType("resource")
  .filter((file) => /[.](js|woff2)$/.test(file.name)).map((file) => file.responseEnd)) / 1000"""


class SlowLine:
    """Relays connections to a port on this computer. They share the line's speed."""

    def __init__(self, port: int) -> None:
        self.bytes, self._port, self._free_at = 0, port, 0.0
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, daemon=True).start()
        start = asyncio.start_server(self._relay, "127.0.0.1", 0)
        server = asyncio.run_coroutine_threadsafe(start, loop).result()
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"

    async def _relay(self, asked: asyncio.StreamReader, browser: asyncio.StreamWriter) -> None:
        answered, server = await asyncio.open_connection("127.0.0.1", self._port)
        await asyncio.gather(
            self._up(asked, server), self._down(answered, browser), return_exceptions=True
        )

    async def _up(self, source: asyncio.StreamReader, server: asyncio.StreamWriter) -> None:
        later = asyncio.get_running_loop().call_later
        while data := await source.read(2**16):
            later(ROUND_TRIP_SECONDS, server.write, data)
        later(ROUND_TRIP_SECONDS, server.close)

    async def _down(self, source: asyncio.StreamReader, browser: asyncio.StreamWriter) -> None:
        while data := await source.read(_PACKET):
            self.bytes += len(data)
            self._free_at = max(self._free_at, time.monotonic()) + len(data) / BYTES_A_SECOND
            await asyncio.sleep(self._free_at - time.monotonic() - 0.005)  # sleeps overrun
            browser.write(data)
        browser.close()


def visit(browser: Browser, url: str) -> str:
    with browser.new_context() as earlier:  # the server has had a visitor, but this browser is new
        (page := earlier.new_page()).goto(url)
        page.wait_for_selector(".st-key-address", state="attached", timeout=120_000)
    line = SlowLine(int(url.rpartition(":")[2]))
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(_WATCH)
        page.goto(line.url, timeout=120_000)
        page.wait_for_function("window.figure", timeout=60_000)
        settle(page)
        page.evaluate("document.fonts.ready")
        fonts = page.evaluate(_LAST_FILE)
        figure, grey = page.evaluate("[window.figure / 1000, (window.grey ?? 0) / 1000]")
    return f"first figure {figure:.1f} s, whole {max(figure, grey, fonts):.1f} s, {line.bytes / 1e6:.2f} MB"


if __name__ == "__main__":
    with chromium() as browser:
        for folder in map(Path, [".", *sys.argv[1:]]):
            environment = os.environ | {"PYTHONPATH": str(folder.resolve())}
            for name, command in _WAYS.items():
                with serving(*command, folder=folder, environment=environment) as server:
                    print(f"{folder}, {name}: {visit(browser, server.url)}", flush=True)
