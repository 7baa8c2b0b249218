"""Short pieces of plain text that several pictures and messages share."""

import textwrap
from collections.abc import Sequence

import numpy as np

from qviz.corpus.sentence import Sentence
from qviz.corpus.store import Corpus
from qviz.engine import ROUNDING, Usages, WordModel, heaviest, notation, ties
from qviz.figures.terms import subtree_weights

_WORDS_BEFORE = 5


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1].rstrip() + "…"


def quoted(text: str, width: int = 70) -> str:
    return f"“{shortened(text, width)}”"


def wrapped(text: str, width: int, lines: int) -> list[str]:
    return textwrap.wrap(text, width, max_lines=lines, placeholder="…")


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def is_one_subtree(model: WordModel, word: str, ket: int) -> bool:
    """Whether one of ρ's kets is a subtree on its own. Decoherence adds those after the documents."""
    return model.decoherence == 1 or ket >= len(np.unique(model.occurrences(word).documents))


def ket_name(model: WordModel, word: str, ket: int) -> str:
    """One of ρ's kets: "document 2", its title, or its sentence if it is one subtree."""
    found, corpus = model.occurrences(word), model.corpus
    subtree = found.first_subtrees[ket]
    if is_one_subtree(model, word, ket):
        return f"sentence {corpus.sentence_of(found.tokens[subtree]) + 1}"
    document = found.documents[subtree]
    return shortened(corpus.titles[document], 24) or f"document {document + 1}"


def usage_names(model: WordModel, word: str, usages: Usages, by: str) -> list[str]:
    if by == "document":
        firsts = np.unique(usages.usage_of, return_index=True)[1]
        return [ket_name(model, word, ket) for ket in usages.coefficients.indices[firsts]]
    return eigen_names(usages.probabilities)


def eigen_names(eigenvalues: np.ndarray) -> list[str]:
    return [
        f"usage {index + 1} (tied)" if len(tie) > 1 else f"usage {index + 1}"
        for tie in ties(eigenvalues)
        for index in tie
    ]


def usage_sentences(
    model: WordModel, word: str, usages: Usages, index: int, count: int
) -> list[str]:
    """Sentences from the documents that weigh most in a usage."""
    weights = abs(subtree_weights(model, word, usages, index))
    chosen = heaviest(weights, count)
    tokens = model.occurrences(word).tokens[chosen[weights[chosen] > ROUNDING]].tolist()
    return list(dict.fromkeys(sentence_around(model.corpus, token) for token in tokens))


def sentence_around(corpus: Corpus, token: int) -> str:
    """A token's sentence. A long one starts near the token, which shortening would cut off."""
    index = int(corpus.sentence_of(np.array(token)))
    sentence, place = corpus.sentence(index), token - corpus.sentence_starts[index]
    if place <= 2 * _WORDS_BEFORE:
        return sentence.text
    return "… " + Sentence(sentence.tokens[place - _WORDS_BEFORE :]).text


def complex_value(value: complex) -> str:
    """The exact form where there is one, and always the parts."""
    re, im = (
        part if abs(part) > ROUNDING * abs(value) else 0.0 for part in (value.real, value.imag)
    )
    if not im:
        return notation.exact_and_decimal(re)
    parts = f"{notation.decimal(re)} {'−' if im < 0 else '+'} {notation.decimal(abs(im))}i"
    return f"{notation.number(value)} ≈ {parts}" if notation.exact(abs(value)) else parts
