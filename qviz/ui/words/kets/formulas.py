"""Kets for the live figure `formula`. Each term's weight is real, and the browser adds its α."""

import numpy as np

from qviz.engine import Ket, Subtree, WordModel
from qviz.ui.drawing.panel import Data

_TERMS_SHOWN = 6


def subtree_ket(model: WordModel, subtree: Subtree, number: int) -> Data:
    names = [[("ψ", number)]]
    if not subtree.filled:
        return _formula(names, Ket.zero(model.space))
    if subtree.is_product:
        terms = [{"weight": 1, "slots": subtree.neighbours}]
        return {"names": names, "terms": terms, "more": 0, "showsAlpha": True}
    found = model.occurrences(subtree.word)
    token = model.corpus.sentence_starts[subtree.sentence] + subtree.position
    return _formula(names, Ket.among(found.bare, np.flatnonzero(found.tokens == token)))


def document_ket(model: WordModel, word: str, document: int, numbers: list[int]) -> Data:
    """|φ_D⟩ = |ψ_1⟩ + |ψ_2⟩ + …, multiplied out. `numbers` are the subscripts of the ψ."""
    parts = [("ψ", number) for number in numbers]
    parts = parts if len(parts) <= 4 else [parts[0], ("…", 0), parts[-1]]
    found = model.occurrences(word)
    here = np.flatnonzero(found.documents == document)
    ket = Ket.among(found.bare, here) if len(here) else Ket.zero(model.space)
    return _formula([[("φ", document + 1)], parts], ket)


def _formula(names: list[list[tuple[str, int]]], bare: Ket) -> Data:
    terms = [
        {"weight": weight.real, "slots": [[word] if word else [] for word in words]}
        for weight, words in bare.terms(_TERMS_SHOWN)
    ]
    more = len(bare.rows) - len(terms)
    return {"names": names, "terms": terms, "more": more, "showsAlpha": False}
