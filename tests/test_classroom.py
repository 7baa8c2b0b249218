"""Several visitors at once on one server, each checked as the classroom benchmark does."""

import asyncio
import shutil
import signal
import socket
import time
from urllib.request import Request, urlopen

import psutil
import pytest

from benchmarks.classroom import PAGES, is_right
from benchmarks.harness import QVIZ, serving
from benchmarks.visitor import Visitor
from qviz import cli
from tests.browsing import CATS, JAGUAR, agreed, click, write
from tests.conftest import PATIENCE_MS, require
from tests.test_state_in_browser import opened

TEXT = "The old cat sees {} dogs. The cat runs.\n\nThe dog likes a fox. The grey dog runs."


def test_each_visitor_gets_their_own_text_and_numbers_on_every_page(server):
    async def visit(number):
        visitor, redraws = await Visitor.arrive(server.url), []
        await visitor.type("Foxes run.")
        for count, page in enumerate(PAGES[number:] + PAGES[:number], 10 * number + 2):
            await visitor.go_to(page)
            redraws.append(await visitor.type(TEXT.format(count)))
        await visitor.socket.close()
        return redraws

    async def together():
        return await asyncio.gather(*map(visit, range(3)))

    first, *others = asyncio.run(together())
    for redraw in (*first, *others[0], *others[1]):
        assert not redraw.errors
        assert is_right(redraw), redraw.page
    assert not is_right(first[0]._replace(drawn=others[0][0].drawn))


def apps_of(server):
    return [each for each in server.processes if "--host" in each.cmdline()]


def test_killing_a_process_loses_nobodys_work(visit):
    require(shutil.which("caddy"), "Caddy")
    with serving(QVIZ, "--processes", "2") as server:
        page = visit(server.url, locale="en-GB")
        write(page, CATS)
        apps = apps_of(server)
        opened(page, "first.txt", b"Owls hunt voles.")
        for app in apps:  # so the visitor's is one of them, and the other has been started again
            app.kill()
            page.wait_for_timeout(1000)
            write(page, f"Owls hunt {app.pid} voles.")
            assert agreed(page).text == f"Owls hunt {app.pid} voles."
        opened(page, "second.txt", JAGUAR.text.encode())
        assert agreed(page).sample == "jaguar"
        for _ in range(4):
            click(page, "Undo")
        assert agreed(page).text == CATS
        click(page, "Share")
        with page.expect_download() as download:
            click(page, "Save this view as a file")
        assert download.value.path().stat().st_size


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["SIGHUP", "SIGTERM", "SIGKILL"])
def test_children_end_with_their_parent_even_if_they_are_hung_or_new(ending):
    require(shutil.which("caddy"), "Caddy")
    with serving(QVIZ, "--processes", "1") as server:
        for killed in (server.processes[1], *apps_of(server)):  # the guard, and then the app
            killed.kill()
            wait_until(lambda old=killed: not old.is_running() and len(server.processes) == 4)
        wait_until(lambda: urlopen(server.url).status == 200)
        parent, *children = server.processes
        apps_of(server)[0].suspend()
        parent.send_signal(getattr(signal, ending))
        try:
            wait_until(lambda: not any(map(is_alive, children)))
        finally:
            for child in filter(is_alive, children):
                child.kill()


@pytest.mark.slow
def test_a_hung_process_gets_no_visitors_and_the_port_is_not_shared(capsys):
    def arrive(cookie=""):
        """The cookie that Caddy sets, which names the process that answered."""
        with urlopen(Request(server.url, headers={"Cookie": cookie}), timeout=60) as reply:
            return reply.headers.get("Set-Cookie", cookie).split(";")[0]

    require(shutil.which("caddy"), "Caddy")
    with serving(QVIZ, "--processes", "2") as server:
        assert cli.main(["--processes", "2", "--port", server.url.rpartition(":")[2]]) == 1
        assert "is in use" in capsys.readouterr().err
        cookies = set()
        wait_until(lambda: cookies.add(arrive()) or len(cookies) == 2)
        hung = apps_of(server)[0]
        hung.suspend()
        (healthy,) = {arrive(cookie) for cookie in cookies}
        assert {arrive() for _ in range(20)} == {healthy}
        hung.resume()
        wait_until(lambda: arrive() != healthy)


def test_one_process_refuses_a_port_that_is_in_use(capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert cli.main(["--no-browser", "--port", str(port)]) == 1
    assert f"Port {port} is in use" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("count", "told"), [("0", "at least 1"), ("2", "need the web server Caddy")]
)
def test_what_several_processes_need_is_said(monkeypatch, capsys, count, told):
    monkeypatch.setenv("PATH", "")
    assert cli.main(["--processes", count]) == 1
    assert told in capsys.readouterr().err
