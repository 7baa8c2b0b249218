"""Who does what in a sentence: each word's head, its role, and the phase of each role."""

from collections.abc import Mapping, Sequence
from math import pi
from typing import TYPE_CHECKING

import numpy as np

from qviz.corpus.collapse import Link, collapse
from qviz.corpus.relations import MEANINGS
from qviz.corpus.sentence import Token, word_set
from qviz.engine.settings import TypedPhases, parse_phase
from qviz.errors import QvizError
from qviz.support.checks import either, require_choice

if TYPE_CHECKING:
    import networkx as nx

DEFAULT_PHASES = {"subject": pi, "object": pi / 2, "other": pi / 2, "not": pi / 2}
ROLES = tuple(DEFAULT_PHASES)

RolePhases = Mapping[str, float | str] | TypedPhases | np.ndarray | None

_ROLE_OF = {
    **dict.fromkeys(("nsubj", "csubj", "agent"), "subject"),
    **dict.fromkeys(("dobj", "nsubjpass", "ccomp", "xcomp"), "object"),
    **dict.fromkeys(("prep", "iobj", "advcl", "vmod"), "other"),
    "neg": "not",
}
_NOUNS = word_set("NOUN PROPN PRON NUM")
_PREDICATES = word_set("amod advmod appos prep")  # what `collapse` makes of "X is Y"
_NEGATIONS = word_set(
    "no neither without  kein nie niemals ohne  pas jamais aucun sans  nunca ninguno sin  "
    "non mai senza  não sem  niet geen nooit zonder"
)


def role_phases(phases: RolePhases = None) -> tuple[float, ...]:
    """Radians in the order of ROLES, from all four or from some by name.

    >>> role_phases({"subject": 1, "not": "0°"})
    (1.0, 1.5707963267948966, 1.5707963267948966, 0.0)
    """
    if phases is None or isinstance(phases, Mapping):
        for role in phases or ():
            require_choice("role", role, ROLES)
        return tuple(map(parse_phase, {**DEFAULT_PHASES, **(phases or {})}.values()))
    parts = phases.split(",") if isinstance(phases, str) else phases
    radians = tuple(map(parse_phase, parts)) if isinstance(parts, Sequence | np.ndarray) else ()
    if len(radians) != len(ROLES):
        raise QvizError(f"Give four phases, or name each one's role: {either(ROLES)}.")
    return radians


def role_of(link: Link, tokens: Sequence[Token]) -> str | None:
    """The role that a link gives its dependent. "The leg of the table" turns as one noun."""
    if link.label == "prep" and tokens[link.head].pos in _NOUNS:
        return None
    return _ROLE_OF.get(link.label)


def role_tree(tokens: Sequence[Token]) -> "nx.DiGraph":
    """The tree that roles are passed down. A node is a token's position, and an edge has a `link`."""
    import networkx as nx

    tree = nx.empty_graph(len(tokens), nx.DiGraph)
    # A word keeps its first head. So a relative clause hangs from its noun, and not the noun from
    # the clause, and a word after "and" keeps its own role.
    order = {"rcmod": -1, "conj": 1}
    for link in sorted(_links(tokens), key=lambda link: order.get(link.label, 0)):
        if not tree.pred[link.dependent] and not nx.has_path(tree, link.dependent, link.head):
            tree.add_edge(link.head, link.dependent, link=link)
    return tree


def links_above(at: int, tree: "nx.DiGraph") -> list[Link]:
    """The links from a token up to its root."""
    import networkx as nx

    return [tree[head][below]["link"] for below, head in nx.bfs_edges(tree, at, reverse=True)]


def _links(tokens: Sequence[Token]) -> list[Link]:
    """The collapsed links, with "is" as a verb again: its subject turns as any subject does."""
    collapsed = collapse(tokens)
    copulas = {link.head: link.dependent for link in collapsed if link.label == "cop"}
    for head, dependent, label in collapsed:  # "is big and strong"
        if label == "conj" and head in copulas and tokens[dependent].pos != "VERB":
            copulas.setdefault(dependent, copulas[head])
    links, subjects = [], []
    for head, dependent, label in collapsed:
        copula = copulas.get(dependent)
        if label in ("det", "advmod", "case") and tokens[dependent].lemma.lower() in _NEGATIONS:
            links.append(Link(head, dependent, "neg"))
        elif copula is not None and label in _PREDICATES:
            subjects.append(Link(copula, head, "nsubj"))
            # "The cat is on the mat" goes as "sits on the mat", and "is big" as "the big cat".
            is_place = label == "prep"
            links.append(
                Link(copula, dependent, label) if is_place else Link(head, dependent, "is")
            )
        elif label in MEANINGS:
            upper = copulas.get(head, head) if label in ("conj", "advcl") else head
            links.append(Link(upper, copulas.get(dependent, dependent), label))
    return links + subjects + [Link(copula, at, "is") for at, copula in copulas.items()]
