"""What the live figures of two sentences need. parts.js describes its shape."""

import base64
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from qviz.corpus.sentence import Token, word_set
from qviz.engine.meanings import (
    DEFAULT_PHASES,
    ROLES,
    SentencePairs,
    Term,
    Terms,
    role_of,
    role_tree,
)
from qviz.evaluation import Judgements
from qviz.ui.drawing.labels import counted, quoted, shortened
from qviz.ui.drawing.palette import CLUSTER_COLOURS, PHASE_COLOURS
from qviz.ui.drawing.panel import Data
from qviz.ui.drawing.tree import arc_levels

FIGURES = ("roles", "word-grid", "likeness", "reason")
_MEANINGS = {
    "subject": "Whoever does it, also after the “by” of a passive",
    "object": "Whatever it is done to, also as the subject of a passive",
    "other": "Indirect objects, and phrases that say where, when or how",
    "not": "The word that “not”, “no” or “never” negates",
}
_GRAMMAR = word_set("a an the be do have by to of that which who 's")  # a paraphrase may add these
_COLOURS = {
    "clusters": [
        {"name": role, "meaning": _MEANINGS[role], "colours": colours}
        for role, colours in zip(ROLES, CLUSTER_COLOURS, strict=False)
    ],
    "phaseColours": PHASE_COLOURS,
}


def values(phases: Sequence[float], decoherence: float) -> Data:
    return {"phases": list(phases), "overlap": 0, "decoherence": decoherence}


def dials() -> Data:
    offered = {
        "presets": {"Our phases": [*DEFAULT_PHASES.values()], "Bag of words": [0.0] * len(ROLES)},
        "decoherence": "At 0 the phases count in full. At 1 they don't count, as in a bag of words.",
    }
    return _COLOURS | {"offered": offered, "core": None}


def title(first: Terms, second: Terms) -> str:
    return (
        f"How alike are {quoted(first.sentence.text, 60)} and {quoted(second.sentence.text, 60)}?"
    )


@lru_cache
def pair(first: Terms, second: Terms) -> Data:
    sent = {
        "sentences": [_sentence(first), _sentence(second)],
        "pairs": _packed(SentencePairs.of([(first, second)]), "<f8"),
        "cosines": first.cosines(second).round(6).tolist(),
    }
    return _COLOURS | {"roles": sent}


def ratings(rated: Judgements, scored: list[int], pairs: SentencePairs) -> Data:
    """`pairs` are those of the rated ones that are `scored`. The others count as 0."""
    notes = list(rated.notes)
    if unscored := len(rated) - len(scored):
        notes.append(
            f"{counted(unscored, 'pair')} had a sentence with no state (it is too long, or has no "
            "content word), and got 0."
        )
    sent = {
        "texts": [[shortened(text, 160) for text in each] for each in rated.pairs],
        "ratings": rated.scores.tolist(),
        "scored": scored,
        "pairs": _packed(pairs, "<f4"),
        "notes": notes,
    }
    return _COLOURS | {"ratings": sent}


def _packed(pairs: SentencePairs, precision: str) -> Data:
    paths, path_of = np.unique(pairs.turns, axis=0, return_inverse=True)
    overlaps = pairs.overlaps.astype(precision)
    return {
        "sizes": pairs.sizes.ravel().tolist(),
        "paths": paths.tolist(),
        "pathOf": path_of.tolist(),
        "overlaps": base64.b64encode(overlaps.tobytes()).decode(),
        "isSingle": overlaps.itemsize == 4,
    }


@lru_cache
def _sentence(terms: Terms) -> Data:
    tokens, slots = terms.sentence.tokens, {role: slot for slot, role in enumerate(ROLES)}
    links = [link for _, _, link in role_tree(tokens).edges(data="link")]
    roles = [role_of(link, tokens) for link in links]
    return {
        "text": terms.sentence.text,
        "forms": ["" if token.pos == "PUNCT" else shortened(token.form, 18) for token in tokens],
        "terms": [
            {
                "word": shortened(_spelt(term, tokens[term.position]), 18),
                "position": term.position,
                "amplitude": term.amplitude,
                "turns": term.turns,
                "role": slots.get(term.role or ""),
                "lemma": term.word,
                "isUnknown": term.word in terms.missing,
                "leads": term.link is None or term.link.dependent == term.position,
                "governor": tokens[term.link.head].lemma.lower() if term.link else "",
                "preposition": _preposition(term, tokens),
            }
            for term in terms.terms
        ],
        "ignored": _ignored(terms),
        "arcs": [
            {"from": link.head, "to": link.dependent, "role": slots.get(role or ""), "level": level}
            for link, role, level in zip(links, roles, arc_levels(links, len(tokens)), strict=True)
        ],
    }


def _ignored(terms: Terms) -> list[str]:
    """The words that the rule ignores although they matter, such as "all", "must" and "off"."""
    used = {at for term in terms.terms for at in (term.position, *term.negations)}
    tokens = (token for at, token in enumerate(terms.sentence.tokens) if at not in used)
    return sorted({token.lemma.lower() for token in tokens if token.pos != "PUNCT"} - _GRAMMAR)


def _preposition(term: Term, tokens: Sequence[Token]) -> str:
    """The "by" of a passive and the "to" of a receiver don't count, since they give a role."""
    head = tokens[tokens[term.position].head - 1]
    return head.lemma.lower() if head.relation == "prep" else ""


def _spelt(term: Term, token: Token) -> str:
    """Names and "I" keep their capitals, and pronouns their case."""
    if token.pos == "PROPN" or token.form == "I":
        return token.form
    return token.form.lower() if term.is_pronoun else term.word
