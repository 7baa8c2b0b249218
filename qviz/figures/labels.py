"""Short pieces of plain text that several pictures and messages share."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from qviz.corpus.sentence import Sentence
from qviz.corpus.store import Corpus
from qviz.engine import notation, spectrum
from qviz.engine.density import Usages
from qviz.engine.model import Model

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
    return f"{count:,} {noun}{'s' * (count != 1)}"


def document_name(model: Model, word: str, usage: int) -> str:
    """A usage by document: "document 2", its title, or its sentence when subtrees stand apart."""
    counts, corpus = model.counts(word), model.corpus
    if model.lexicon.separate_subtrees:
        return f"sentence {corpus.sentence_of(counts.tokens[usage]) + 1}"
    document = counts.documents[usage]
    return shortened(corpus.titles[document], 24) or f"document {document + 1}"


def usage_names(model: Model, word: str, usages: Usages, by: str) -> list[str]:
    if by == "document":
        return [document_name(model, word, usage) for usage in usages.coefficients.indices]
    ties = spectrum.ties(usages.probabilities)
    return [f"usage {index + 1}" + " (tied)" * (len(tie) > 1) for tie in ties for index in tie]


def usage_words(usages: Usages, index: int, count: int = 6) -> list[str]:
    """The neighbours that weigh most in a usage."""
    ket = usages.kets[index]
    if not ket.space.is_tensor_product:  # an axis between senses: name the end that it points to
        along = np.maximum(ket.amplitudes.real, 0) if ket.amplitudes.real.any() else ket.amplitudes
        ket = replace(ket, amplitudes=along * ket.space.is_telling(ket.rows))
    terms = ket.terms(4 * count)
    return list(dict.fromkeys(word for _, words in terms for word in words if word))[:count]


def usage_sentences(model: Model, word: str, usages: Usages, index: int, count: int) -> list[str]:
    """Sentences from the documents that weigh most in a usage."""
    counts = model.counts(word)
    weights = np.round(abs(usages.coefficients[[index]].toarray()[0]), 9)[counts.usage_of]
    chosen = np.argsort(-weights, kind="stable")[:count]
    tokens = counts.tokens[chosen[weights[chosen] > 0]].tolist()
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
    re, im = (part if abs(part) > 1e-13 * abs(value) else 0.0 for part in (value.real, value.imag))
    if not im:
        return notation.exact_and_decimal(re)
    parts = f"{notation.decimal(re)} {'−' if im < 0 else '+'} {notation.decimal(abs(im))}i"
    return f"{notation.number(value)} ≈ {parts}" if notation.exact(abs(value)) else parts
