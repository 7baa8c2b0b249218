"""From a word to the symbols that stand for it in a slot."""

import numpy as np

from qviz.engine.core.space import Space


def observable(space: Space, word: str) -> int | None:
    """The symbol of a word of V; where words overlap, of any other word that the model knows."""
    known = space.words if space.overlap else space.vocabulary
    return known.index(word) if word and word in known else None


def empty_slot(space: Space, word: str) -> int:
    """The last of a space's words stands for any that it does not know."""
    own = observable(space, word)
    return space.empty_slots(np.array([len(space.words) - 1 if own is None else own])).item()
