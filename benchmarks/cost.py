"""The server's processor time for each gesture, beside that of another checkout. Linux only.

python -m benchmarks.cost CHECKOUT_OF_0.3 [SECTION ...]
"""

import asyncio
import os
import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable
from pathlib import Path

from benchmarks.classroom import sentence, toy_text
from benchmarks.harness import Server, serving_checkout
from benchmarks.visitor import Redraw, Visitor
from qviz.support.resources import ROOT
from qviz.workspace.sections import SECTIONS

ROUNDS, _WARM_UP = int(os.environ.get("QVIZ_ROUNDS", 12)), 3
_TURNS = 25  # of a dial in each round: enough that the tab sends those that it holds back
# What is edited in each section, and the dial that it has.
_TYPED = {"senses": "bench.sentence", "roles": "sentences.first", "rivals": "sentences.first"}
_TYPED |= dict.fromkeys(
    ("overview", "kets", "matrices", "compare", "measure", "lsa", "try"), "text"
)
_DIALS = dict.fromkeys(("overview", "kets", "matrices", "compare", "measure"), "phases")
_DIALS["roles"] = "sentences.phases"

Costs = dict[tuple[str, str], list[float]]


async def _round(server: Server, visitor: Visitor, section: str, seed: int, costs: Costs) -> None:
    """Type twelve sentences, open the section, edit one sentence, and turn a dial."""
    clock = (~server.pid << 3) | 2  # as clock_getcpuclockid, which Python lacks

    async def measure(gesture: str, redraw: Awaitable[Redraw | None]) -> None:
        await asyncio.sleep(0.01)  # the server tidies up after a redraw
        before = time.clock_gettime(clock)
        drawn = await redraw
        await asyncio.sleep(0.01)
        costs[section, gesture].append(1000 * (time.clock_gettime(clock) - before))
        assert not (drawn and drawn.errors), drawn.errors

    chance = random.Random(seed)
    sentences = [sentence(chance) for _ in range(12)]
    await visitor.go_to("kets" if section == "overview" else "overview")
    await visitor.type(toy_text(sentences))
    await measure("open", visitor.go_to(section))
    if field := _TYPED.get(section):
        sentences[chance.randrange(12)] = new = sentence(chance)
        await measure("edit", visitor.edit(field, toy_text(sentences) if field == "text" else new))
    if field := _DIALS.get(section):

        async def turn() -> None:
            for _ in range(_TURNS):
                phases = [chance.uniform(0, 2) for _ in range(3 if field == "phases" else 4)]
                await visitor.edit(field, phases)

        await measure("dial", turn())
        costs[section, "dial"][-1] /= _TURNS


async def report(servers: list[Server], sections: list[str]) -> None:
    """The servers take turns, so that a machine whose speed drifts treats them alike."""
    visitors = [await Visitor.arrive(server.url) for server in servers]
    print(f"{'Median ms':18}{'now':>7}{'other':>7}{'ratio':>7}")
    for section in sections:
        costs: list[Costs] = [defaultdict(list) for _ in servers]
        for seed in range(_WARM_UP + ROUNDS):
            for server, visitor, own in zip(servers, visitors, costs, strict=True):
                await _round(server, visitor, section, hash((seed, len(section))), own)
        for key in costs[0]:
            now, other = (statistics.median(each[key][_WARM_UP:]) for each in costs)
            print(f"{' '.join(key):18}{now:7.1f}{other:7.1f}{now / other:7.2f}", flush=True)


if __name__ == "__main__":
    with serving_checkout(ROOT) as ours, serving_checkout(Path(sys.argv[1])) as theirs:
        asyncio.run(report([ours, theirs], sys.argv[2:] or list(SECTIONS)))
