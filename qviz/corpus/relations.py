"""The Stanford relations that can join a word to a neighbour, seen from the word."""

import difflib
import re
from functools import lru_cache

from qviz.errors import QvizError

INVERSE = "⁻¹"

# What the dependent is to its head.
MEANINGS = {
    "nsubj": "subject",
    "nsubjpass": "subject of a passive",
    "csubj": "clause as subject",
    "dobj": "direct object",
    "iobj": "indirect object",
    "agent": "agent of a passive",
    "prep": "object of a preposition",
    "amod": "adjective",
    "advmod": "adverb",
    "tmod": "time or measure phrase",
    "acomp": "adjective after a verb",
    "neg": "negation",
    "nn": "first noun of a compound",
    "appos": "second name for a noun",
    "num": "number",
    "poss": "possessor",
    "xcomp": "complement without a subject",
    "ccomp": "complement clause",
    "advcl": "adverbial clause",
    "rcmod": "relative clause",
    "vmod": "verb phrase after a noun",
    "conj": "conjunct",
    "dep": "other dependent",
}

# prep⁻¹ and conj are told apart by the neighbour's part of speech.
_KINDS = ("verb", "modifier", "other")
_KIND_OF_POS = {"VERB": "verb", "ADJ": "modifier", "ADV": "modifier"}

TO_DEPENDENTS = tuple(label for label in MEANINGS if label != "conj")
TO_HEADS = (
    *(label + INVERSE for label in TO_DEPENDENTS if label != "prep"),
    *(f"prep{INVERSE}:{kind}" for kind in _KINDS),
)
TO_CONJUNCTS = tuple(f"conj:{kind}" for kind in _KINDS)
RELATIONS = (*TO_DEPENDENTS, *TO_HEADS, *TO_CONJUNCTS)
RELATION_IDS = {name: index for index, name in enumerate(RELATIONS)}


def directed(label: str, to_head: bool, neighbour_pos: str) -> str:
    """The name of a link as seen from one end: "dobj" from the verb, "dobj⁻¹" from its object."""
    if label == "conj":
        return f"conj:{_KIND_OF_POS.get(neighbour_pos, 'other')}"
    if label == "prep" and to_head:
        return f"prep{INVERSE}:{_KIND_OF_POS.get(neighbour_pos, 'other')}"
    return label + INVERSE if to_head else label


@lru_cache(maxsize=256)  # every new model looks up each of its relations
def relations_named(name: str) -> tuple[str, ...]:
    """The relations that a typed name stands for. `^-1` or `-1` may replace ⁻¹.

    >>> relations_named("prep^-1")
    ('prep⁻¹:verb', 'prep⁻¹:modifier', 'prep⁻¹:other')
    """
    wanted = re.sub(r"\^?-1", INVERSE, name.strip().lower())
    found = [known for known in RELATIONS if wanted in (known, known.partition(":")[0])]
    if not found:
        close = difflib.get_close_matches(wanted, RELATIONS, n=3) or RELATIONS
        raise QvizError(f"There is no relation “{name}”; try one of {', '.join(close)}.")
    return tuple(found)
