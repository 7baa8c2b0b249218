"""A class on loopback, each visitor with a text of their own.

python -m benchmarks.classroom --visitors 300 [--beside CHECKOUT_OF_0.3]
"""

import argparse
import asyncio
import itertools
import random
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import qviz
from benchmarks import heavy
from benchmarks.harness import Server, serving_checkout
from benchmarks.visitor import Redraw, Visitor
from qviz.support.resources import ROOT
from qviz.ui.drawing import overlaps
from qviz.ui.drawing.usages import USAGES_SHOWN, default_breakdown
from qviz.ui.shell.components import as_json
from qviz.workspace.files import CLASS
from qviz.workspace.link import from_link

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

    def core() -> dict:
        return overlaps.core(model, view.words)

    # The browser works out all other numbers of the Overview and of Matrices from the core.
    expected = {
        "overview": lambda: [core()],
        "matrices": lambda: [core() | {"words": [word]} for word in core()["words"]],
        "compare": lambda: [grid()],
    }.get(redraw.page, list)
    has_numbers = all(as_json(each) in redraw.drawn for each in expected())
    return (view.text, view.page) == (redraw.text, redraw.page) and has_numbers


def largest_upload() -> bytes:
    chance = random.Random(0)
    text = "\n".join(sentence(chance) for _ in range(20_000))
    return text[: text.rindex("\n", 0, int(CLASS.text_megabytes * 2**20))].encode()


def report(name: str, redraws: list[Redraw], *, is_ours: bool = True) -> None:
    median, high, most = np.percentile([each.seconds for each in redraws], [50, 95, 100]) * 1000
    errors = [error for each in redraws for error in each.errors]
    wrong = sum(not is_right(each) for each in redraws if is_ours and not each.errors)
    print(
        f"{name}: {len(redraws)} redraws, {len(errors)} errors, {wrong if is_ours else 'unknown'} "
        f"wrong; median {median:.0f} ms, 95% within {high:.0f} ms, slowest {most:.0f} ms",
        *errors[:3],
        sep="\n",
        flush=True,
    )


async def main(server: Server, count: int, seconds: float, *, is_ours: bool = True) -> None:
    megabytes = []

    async def weigh() -> None:
        while True:
            megabytes.append(sum(each.memory_info().rss for each in server.processes) // 10**6)
            await asyncio.sleep(10)

    await room(server, 12, 15, (0.5, 1), 1000)  # every process loads the parser and the pages
    visitor = await Visitor.arrive(server.url)
    rounds = {"Alone": await work(visitor, -2, (0.05, 0.05), lambda done: done < _LONE_ACTIONS)}
    weighing = asyncio.create_task(weigh())
    for pause in PAUSES:
        name = f"{count} together, every {pause[0]} to {pause[1]} s"
        rounds[name] = await room(server, count, seconds, pause, 1000 * pause[0])
    if is_ours:
        await visitor.go_to(PAGES[0])  # where the sidebar's is the only uploader
        uploading = asyncio.create_task(visitor.upload("large.txt", largest_upload()))
        rounds["Beside the largest upload"] = await room(server, count, 20, PAUSES[0], 0)
        uploaded = await uploading
        assert not uploaded.errors, uploaded.errors
        assert "large.txt" in uploaded.drawn
        print(f"The upload took {uploaded.seconds:.0f} s")
    weighing.cancel()
    for name, redraws in rounds.items():
        report(name, redraws, is_ours=is_ours)
    print(f"Memory every 10 s, in MB: {megabytes}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.classroom", description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    parser.add_argument("--processes", type=int, default=2, help="more than 1 needs Caddy")
    parser.add_argument("--seconds", type=float, default=120, help="of each round")
    parser.add_argument("--beside", type=Path, help="first serve 100 visitors from this checkout")
    options = parser.parse_args()
    several = ["--processes", str(options.processes)] if options.processes > 1 else []
    if options.beside:
        print(f"From {options.beside}")
        with serving_checkout(options.beside, *several) as running:
            asyncio.run(main(running, 100, options.seconds, is_ours=False))
        print("From this checkout")
    with serving_checkout(ROOT, *several) as running:
        asyncio.run(main(running, options.visitors, options.seconds))
    with serving_checkout(ROOT) as running:
        asyncio.run(heavy.report(running))
