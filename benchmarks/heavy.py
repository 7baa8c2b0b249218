"""Small inputs that ask much of a class server: `python -m benchmarks.heavy`."""

import asyncio
import os
import random
from collections.abc import Awaitable
from dataclasses import replace

import psutil

from benchmarks.harness import Server, serving
from benchmarks.visitor import Redraw, Visitor
from qviz.support.resources import ROOT
from qviz.workspace.link import to_link
from qviz.workspace.view import LessonPlace, View

PAGES = ("overview", "kets", "matrices", "compare", "measure")
_LESSON = '''format = 1
title = "Many documents"
[[step]]
title = "Entropy"
say = "It is {entropy(dog)}."
question = "Well?"
choices = ["Yes", "No"]
answer = 1
task = "Look."
explain = "So."
[step.setup]
line_documents = true
text = """
%s"""
[challenge]
say = "Mix it."
goals = ["purity(dog) < 1"]
hint = "Few."
explain = "So."
[challenge.solution]
text = "Dogs run.\\nDogs bark."
'''


async def cost(process: psutil.Process, redraw: Awaitable[Redraw]) -> tuple[float, float]:
    """The server's processor seconds, and the most megabytes that it gained."""
    before, peak, seconds = process.memory_info().rss, 0, sum(process.cpu_times()[:2])
    task = asyncio.ensure_future(redraw)
    while not task.done():
        peak = max(peak, process.memory_info().rss - before)
        await asyncio.sleep(0.01)
    assert not task.result().errors, task.result().errors
    return sum(process.cpu_times()[:2]) - seconds, peak / 10**6


async def on_every_page(server: Server, name: str, view: View, text: str = "") -> list[float]:
    process, visitor = psutil.Process(server.pid), await Visitor.arrive(server.url)
    costs = [await cost(process, visitor.edit("address", [to_link(view), view.page]))]
    if text:
        costs.append(await cost(process, visitor.type(text)))
    costs += [await cost(process, visitor.go_to(page)) for page in PAGES]
    seconds, megabytes = zip(*costs, strict=True)
    print(f"{name}: at most {max(seconds):.2f} s and {max(megabytes):.0f} MB a redraw")
    return list(seconds[-len(PAGES) :])


async def after_leaving(server: Server) -> None:
    """One visitor waits for slow work, and another leaves after a fifth of that time."""
    chance, process = random.Random(0), psutil.Process(server.pid)
    lines = (f"The {chance.choice(['dog', 'cat'])} sees {n} birds." for n in range(1_900))
    text = "\n\n".join(lines)

    async def start() -> tuple[Visitor, asyncio.Future[Redraw | None]]:
        visitor = await Visitor.arrive(server.url)
        await visitor.type(text)
        settings = {"words": ["dog", "cat"], "words_chosen": True, "page": "compare"}
        for field, value in (settings | {"decoherence": 0.5}).items():
            await visitor.edit(field, value)
        return visitor, asyncio.ensure_future(visitor.edit("overlap", 0.5))

    whole, _ = await cost(process, (await start())[1])
    visitor, redraw = await start()
    await asyncio.sleep(whole / 5)
    redraw.cancel()
    await visitor.socket.close()
    seconds = sum(process.cpu_times()[:2])
    await asyncio.sleep(2 * whole)
    used = sum(process.cpu_times()[:2]) - seconds
    print(
        f"Slow work took {whole:.2f} s. After a visitor left it early, it took {used:.2f} s more."
    )


async def report(server: Server) -> None:
    print("Processor time and memory of the server")
    await on_every_page(server, "To warm up", View.of_sample("jaguar"), "Two dogs bark.")
    text = (ROOT / "tests" / "data" / "many_lists.txt").read_text(encoding="utf-8")
    lists = View(text=text, words=("eat", "dog"), words_chosen=True).with_clusters("fine")
    await on_every_page(server, "Long lists in twelve clusters", lists)
    lesson = LessonPlace("many.toml", _LESSON % ("Dogs run.\n" * 4_000), 0)
    await on_every_page(
        server, "A lesson with 4,000 documents", replace(View.of_sample("jaguar"), lesson=lesson)
    )
    small, large = [
        await on_every_page(
            server, f"{count:,} documents", View.of_sample("jaguar"), "Dogs run.\n\n" * count
        )
        for count in (900, 9_000)
    ]
    ratio = max(b / a for a, b in zip(small, large, strict=True))
    print(f"Ten times the text costs a page at most {ratio:.1f} times as much")
    await after_leaving(server)


if __name__ == "__main__":
    with serving(environment=os.environ | {"QVIZ_CLASS": "1"}) as running:
        asyncio.run(report(running))
