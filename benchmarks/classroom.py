"""A class on loopback, each visitor with a text of their own."""

import argparse
import asyncio
import itertools
import json
import os
import random
import statistics
import time
from collections.abc import Callable

import numpy as np

import qviz
from benchmarks import heavy
from benchmarks.harness import QVIZ, Server, serving
from benchmarks.visitor import Redraw, Visitor
from qviz.ui.drawing import overlaps
from qviz.ui.drawing.usages import USAGES_SHOWN, default_breakdown
from qviz.workspace.files import CLASS
from qviz.workspace.link import from_link

SECONDS = 120
PAUSES = ((3, 7), (2, 6))  # seconds between one visitor's actions, in one round and the next
PAGES = ("overview", "kets", "matrices", "compare", "measure", "roles")
_LONE_ACTIONS = 120
_SENTENCES = 12


def sentence(chance: random.Random) -> str:
    adjective = chance.choice(["", "", "old ", "fast ", "grey ", "hungry "])
    noun, other = chance.sample(["cat", "dog", "fox", "horse"], 2)
    verb = chance.choice(["sees", "follows", "likes"])
    return f"The {adjective}{noun} {verb} {chance.randrange(2, 999)} {other}s."


def toy_text(sentences: list[str]) -> str:
    return "\n\n".join(" ".join(sentences[at : at + 3]) for at in range(0, len(sentences), 3))


async def work(
    visitor: Visitor, seed: int, pause: tuple[float, float], goes_on: Callable[[int], bool]
) -> list[Redraw]:
    """Rewrite one sentence, or go to another page, again and again."""
    chance, redraws = random.Random(seed), []
    sentences = [sentence(chance) for _ in range(_SENTENCES)]
    await asyncio.sleep(chance.uniform(0, pause[1]))
    while goes_on(len(redraws)):
        if redraws and chance.random() < 0.5:
            redraws.append(await visitor.go_to(chance.choice(PAGES)))
        else:
            sentences[chance.randrange(_SENTENCES)] = sentence(chance)
            redraws.append(await visitor.type(toy_text(sentences)))
        await asyncio.sleep(chance.uniform(*pause))
    return redraws


async def room(
    server: Server, count: int, seconds: float, pause: tuple[int, int], first_seed: int
) -> list[Redraw]:
    visitors = [await Visitor.arrive(server.url) for _ in range(count)]
    end = time.monotonic() + seconds
    each = (
        work(visitor, seed, pause, lambda _: time.monotonic() < end)
        for seed, visitor in enumerate(visitors, first_seed)
    )
    redraws = await asyncio.gather(*each)
    await asyncio.gather(*(visitor.socket.close() for visitor in visitors))
    return list(itertools.chain(*redraws))


def is_right(redraw: Redraw) -> bool:
    """Whether the page has this visitor's text, and the numbers that the engine alone gives it."""
    view = from_link(redraw.address)
    model, (first, second) = qviz.Model(qviz.parse(redraw.text)), view.words

    def grid() -> list[list[float]]:
        by = default_breakdown(model, view.words)
        return model.compare(first, second, by, USAGES_SHOWN).contributions.tolist()

    expected = {
        "overview": lambda: json.dumps(overlaps.core(model, view.words)),
        "matrices": lambda: f'"purity": {model.density(first).purity!r}',
        "compare": lambda: json.dumps(grid()),
    }.get(redraw.page, str)
    return (view.text, view.page) == (redraw.text, redraw.page) and expected() in redraw.drawn


def largest_upload() -> bytes:
    chance = random.Random(0)
    text = "\n".join(sentence(chance) for _ in range(20_000))
    return text[: text.rindex("\n", 0, int(CLASS.text_megabytes * 2**20))].encode()


def report(name: str, redraws: list[Redraw], lone: float) -> None:
    median, high, most = np.percentile([each.seconds for each in redraws], [50, 95, 100])
    errors = [error for each in redraws for error in each.errors]
    wrong = sum(not is_right(each) for each in redraws if not each.errors)
    print(
        f"{name}: {len(redraws)} redraws, {len(errors)} errors, {wrong} wrong; median "
        f"{median * 1000:.0f} ms, 95% within {high * 1000:.0f} ms ({high / lone:.1f} × the lone "
        f"median), slowest {most * 1000:.0f} ms",
        *errors[:3],
        sep="\n",
    )


async def main(server: Server, count: int) -> None:
    megabytes = []

    async def weigh() -> None:
        while True:
            megabytes.append(sum(each.memory_info().rss for each in server.processes) // 10**6)
            await asyncio.sleep(20)

    await room(server, 12, 30, (1, 2), 1000)  # every process loads the parser and the pages
    visitor = await Visitor.arrive(server.url)
    alone = await work(visitor, -2, (0.1, 0.1), lambda done: done < _LONE_ACTIONS)
    lone = statistics.median(each.seconds for each in alone)
    weighing = asyncio.create_task(weigh())
    rounds = {pause: await room(server, count, SECONDS, pause, 100 * pause[0]) for pause in PAUSES}
    await visitor.go_to(PAGES[0])  # where the sidebar's is the only uploader
    uploading = asyncio.create_task(visitor.upload("large.txt", largest_upload()))
    beside_upload = await room(server, count, 20, PAUSES[0], 0)
    uploaded = await uploading
    weighing.cancel()

    target = 5 if count <= 30 else 10
    report("Alone", alone, lone)
    for (least, most), redraws in rounds.items():
        report(f"{count} together, every {least} to {most} s (target: {target} ×)", redraws, lone)
    report("Beside the largest upload", beside_upload, lone)
    assert not uploaded.errors, uploaded.errors
    assert "large.txt" in uploaded.drawn
    print(f"The upload took {uploaded.seconds:.0f} s")
    print(f"Memory every 20 s, in MB (target: level, under 1,500): {megabytes}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.classroom", description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    parser.add_argument("--processes", type=int, default=2, help="more than 1 needs Caddy")
    options, environment = parser.parse_args(), os.environ | {"QVIZ_CLASS": "1"}
    several = ["--processes", str(options.processes)] if options.processes > 1 else []
    with serving(QVIZ, *several, environment=environment) as running:
        asyncio.run(main(running, options.visitors))
    with serving(environment=environment) as running:
        asyncio.run(heavy.report(running))
