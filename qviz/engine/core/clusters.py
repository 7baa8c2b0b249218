"""Section 3.1: the relations fall into K disjoint clusters, and each cluster has a slot."""

import math
from typing import NamedTuple

import numpy as np

from qviz.corpus.graph import Graph
from qviz.corpus.relations import RELATION_IDS, RELATIONS

NO_SLOT = -1
PAPER_PHASES = (math.pi / 4, 7 * math.pi / 4, 3 * math.pi / 4)


class Cluster(NamedTuple):
    """A named group of relations. Neighbours by any of them share one slot of a ket."""

    name: str
    relations: tuple[str, ...]


# Each of the paper's lists ends in "…". docs/mathematics.md says why we add relations.
PAPER_RELATIONS = {
    "verbs": "nsubj⁻¹ dobj⁻¹ agent⁻¹ nsubjpass⁻¹ iobj⁻¹ "
    "advmod⁻¹ xcomp xcomp⁻¹ rcmod prep⁻¹:verb conj:verb",
    "modifiers": "amod advmod tmod acomp neg prep⁻¹:modifier conj:modifier",
    "nouns": "nn appos num poss iobj prep amod⁻¹ nn⁻¹ appos⁻¹ num⁻¹ poss⁻¹ "
    "prep⁻¹:other conj:other nsubj nsubjpass dobj agent",
}
PAPER_CLUSTERS = tuple(Cluster(name, tuple(each.split())) for name, each in PAPER_RELATIONS.items())


def relation_slots(graph: Graph, clusters: tuple[Cluster, ...], min_count: int = 1) -> np.ndarray:
    """The slot that each relation fills; NO_SLOT if it is in no cluster, or too rare."""
    slot_of = np.full(len(RELATIONS), NO_SLOT)
    for slot, cluster in enumerate(clusters):
        slot_of[[RELATION_IDS[relation] for relation in cluster.relations]] = slot
    slot_of[graph.relation_counts < min_count] = NO_SLOT
    return slot_of
