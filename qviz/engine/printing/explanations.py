"""Text that explains each model, and the errors that say why a word has no state."""

from typing import NamedTuple

import numpy as np

from qviz.corpus.relations import RELATIONS
from qviz.corpus.store import Corpus
from qviz.engine.core.clusters import NO_SLOT, Cluster
from qviz.engine.core.density import CancelledError
from qviz.engine.core.kets import alphas
from qviz.engine.printing.notation import angle
from qviz.errors import QvizError


class NoNeighboursError(QvizError):
    """None of a word's subtrees has a filled slot."""


class Wording(NamedTuple):
    """A model's explanations for the pages. [[Double brackets]] mark glossary terms."""

    kets: str  # how the kets of {word} are made
    rows: str  # follows "Kets can overlap"
    zero: str = ""  # why a similarity is 0 at every phase, if the cause is always the same
    eigenvectors: str = ""  # how to read them


PAPER = Wording(
    kets="Each time *{word}* occurs, its neighbours in the [[dependency tree]] are written as a "
    "[[ket]]. Each coloured arc puts a neighbour in one [[slot]], and an empty slot holds "
    "[[empty slot|w∅]]. The ket's weight, the [[amplitude]] α, adds one arrow for each filled slot. "
    "**Drag a dial** to turn an arrow, or point at a dotted arc to see why it is ignored.",
    rows=" once one has an empty slot ∅",
)
OVERLAPPING = PAPER._replace(
    rows=", because similar words do",
    zero="every pair of their subtrees has a slot that does not overlap.",
)
LATENT = Wording(
    kets="In the [[latent model]] a [[ket]] is a weighted sum of word vectors: the neighbours of "
    "*{word}* in its [[dependency tree]], the words in a window around it, and its own. Each is "
    "turned by the [[phase]] of its [[cluster]], which its subscript names. A neighbour that is "
    "no commoner here than elsewhere has no weight.",
    rows=", because they are word vectors (the word's own is among the other rows)",
    zero="in this text, LSA finds nothing that their neighbours have in common.",
    eigenvectors="The first usage is what the documents share. Each later one sets a sense "
    "against others.",
)


def cancelled(
    word: str, filled: np.ndarray, clusters: tuple[Cluster, ...], phases: tuple[float, ...]
) -> CancelledError:
    if alphas(filled, phases).any():
        cause = "its subtrees have opposite amplitudes, and V is too small to tell them apart"
    else:
        arrows = " and ".join(
            f"{clusters[slot].name} ({angle(phases[slot])})" for slot in np.flatnonzero(filled[0])
        )
        cause = f"α = 0 for each of its subtrees, as the arrows of {arrows} add up to nothing"
    return CancelledError(f"“{word}” has cancelled out: {cause}; turn one of the phases.")


def no_neighbours(corpus: Corpus, word: int, slot_of: np.ndarray) -> NoNeighboursError:
    graph = corpus.graph
    relations = graph.relation[graph.links_of(word)]
    if not len(corpus.own_tokens(word)):
        cause = "it is only a neighbour in another word's sketch; add its own, or a sentence"
    elif not len(relations):
        cause = "it stands alone or among stop words; add a sentence that says more about it"
    elif (slot_of[relations] != NO_SLOT).any():
        cause = "they are all outside the vocabulary V; raise |V|"
    else:
        names = ", ".join(RELATIONS[each] for each in np.unique(relations))
        cause = (
            f"its relations ({names}) are in no cluster or below the minimum count; "
            "add one to a cluster, or lower the minimum"
        )
    return NoNeighboursError(
        f"“{graph.words[word]}” has no neighbours to make a ket from: {cause}."
    )
