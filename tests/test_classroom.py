"""Several visitors at once on one server, each checked as the classroom benchmark does."""

import asyncio
import shutil

import pytest

from benchmarks.classroom import PAGES, is_right
from benchmarks.harness import QVIZ, serving
from benchmarks.visitor import Visitor
from qviz import cli
from tests.browsing import CATS, JAGUAR, agreed, click, write
from tests.conftest import require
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


def test_killing_a_process_loses_nobodys_work(visit):
    require(shutil.which("caddy"), "Caddy")
    with serving(QVIZ, "--processes", "2") as server:
        page = visit(server.url, locale="en-GB")
        write(page, CATS)
        apps = [each for each in server.processes[1:] if each.name() != "caddy"]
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
        page.get_by_text("Share and present").click()
        with page.expect_download() as download:
            click(page, "Save this view as a file")
        assert download.value.path().stat().st_size


@pytest.mark.parametrize(
    ("count", "told"), [("0", "at least 1"), ("2", "need the web server Caddy")]
)
def test_what_several_processes_need_is_said(monkeypatch, capsys, count, told):
    monkeypatch.setenv("PATH", "")
    assert cli.main(["--processes", count]) == 1
    assert told in capsys.readouterr().err
