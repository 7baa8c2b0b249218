"""Going through many pairs of words when their states do not all fit in memory."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeVar

import numpy as np

from qviz.corpus.lookup import MISSING
from qviz.corpus.store import Corpus
from qviz.errors import QvizError
from qviz.support.allowance import Progress


class Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


State = TypeVar("State", bound=Sized)

BUDGET = 400_000_000  # bytes


def paired(
    corpus: Corpus,
    pairs: Sequence[tuple[str, str]],
    load: Callable[[str], State],
    progress: Progress | None = None,
) -> Iterator[tuple[int, State, State]]:
    """The index and the two states of each pair that has both, the more frequent word first.

    Frequent words cost most to load, so they are held, as many as fit, while the rarer stream by.
    """
    numbers = corpus.lookup.pair_numbers(pairs)
    waiting: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for index, (first, second) in enumerate(np.sort(numbers, axis=1).tolist()):
        if first != MISSING:
            waiting[first].append((index, second))
    done, total = 0, sum(map(len, waiting.values()))
    while waiting:
        held: dict[int, State | None] = {}
        due: dict[int, list[tuple[int, int]]] = defaultdict(list)
        room = BUDGET
        for word in sorted({*waiting, *(other for each in waiting.values() for _, other in each)}):
            holds = room > 0 and word in waiting
            if not holds and word not in due:
                continue
            try:
                state = load(corpus.graph.words[word])
            except QvizError:
                state = None
            if holds:
                held[word] = state
                room -= 0 if state is None else state.nbytes
                for index, other in waiting.pop(word):
                    due[other].append((index, word))
            for index, other in due.pop(word, []):
                if state is not None and (partner := held[other]) is not None:
                    yield index, partner, state
                done += 1
            if progress:
                progress(done, total)


def share(progress: Progress | None, part: int, parts: int) -> Progress | None:
    """Progress through one of several equal parts, told as progress through them all."""
    if progress is None:
        return None
    return lambda done, total: progress(1000 * part + 1000 * done // max(total, 1), 1000 * parts)
