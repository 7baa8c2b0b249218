"""Short pieces of plain text that several pictures and messages share."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from qviz.corpus.relations import INVERSE, MEANINGS
from qviz.corpus.sentence import Sentence
from qviz.corpus.store import Corpus
from qviz.engine import Cluster, Subtree, WordModel, meetings, notation, ties

_WORDS_BEFORE = 5
_WORDS_IN_SLOT = 3
_KINDS = {"verb": "a verb", "modifier": "an adjective or adverb", "other": "a noun or the like"}


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1].rstrip() + "…"


def quoted(text: str, width: int = 70) -> str:
    return f"“{shortened(text, width)}”"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def cluster_meaning(cluster: Cluster) -> str:
    """Which neighbours a cluster takes, in plain words."""
    to_dependents, to_heads = list[str](), list[str]()
    for relation in cluster.relations:
        label, _, kind = relation.partition(":")
        meaning = MEANINGS[label.removesuffix(INVERSE)]
        if kind:
            meaning += f" (if the neighbour is {_KINDS[kind]})"
        (to_heads if label.endswith(INVERSE) else to_dependents).append(meaning)
    ways = {"it is the word's": to_dependents, "the word is its": to_heads}
    lines = (f"• {way} {', '.join(roles)}" for way, roles in ways.items() if roles)
    return "\n".join([f"A neighbour counts under “{cluster.name}” where", *lines])


def is_one_subtree(model: WordModel, word: str, ket: int) -> bool:
    """Whether one of ρ's kets is a subtree on its own. Decoherence adds those after the documents."""
    return model.decoherence == 1 or ket >= len(np.unique(model.occurrences(word).documents))


def document_name(corpus: Corpus, document: int) -> str:
    """A document's title or number. A sketch gets a number: its title's words can cancel out."""
    if owner := corpus.sketch_owner(document):
        earlier = takewhile(lambda at: corpus.sketch_owner(at) == owner, range(document, -1, -1))
        return f"sketch sense {len(list(earlier))}"
    return shortened(corpus.titles[document], 24) or f"document {document + 1}"


def ket_name(model: WordModel, word: str, ket: int) -> str:
    """One of ρ's kets: "document 2", its title, or its sentence if it is one subtree."""
    found, corpus = model.occurrences(word), model.corpus
    subtree = found.first_subtrees[ket]
    document = found.documents[subtree]
    if is_one_subtree(model, word, ket) and not corpus.sketch_owner(document):
        return f"sentence {corpus.sentence_of(found.tokens[subtree]) + 1}"
    return document_name(corpus, document)


def eigen_names(eigenvalues: np.ndarray) -> list[str]:
    return [
        f"usage {index + 1} (tied)" if len(tie) > 1 else f"usage {index + 1}"
        for tie in ties(eigenvalues)
        for index in tie
    ]


def what_met(model: WordModel, first: Subtree, second: Subtree) -> str:
    """Each slot's closest two words and their overlap, such as "examine with check, 0.6"."""

    def name(neighbour: str | None, subtree: Subtree) -> str:
        own = f"{notation.EMPTY_SLOT} ({subtree.word})" if model.overlap else None
        return neighbour or own or notation.EMPTY_SLOT

    told = (
        f"{name(ours, first)} with {name(theirs, second)}, {notation.decimal(overlap, digits=2)}"
        for _, ours, theirs, overlap in meetings(model, first, second)
    )
    return "; ".join(dict.fromkeys(told))


def example(corpus: Corpus, token: int, width: int) -> str:
    """A token's sentence in quotes, from near the token if it is long.

    A sketch has no sentences, so there it is a list of the token's neighbours.
    """
    index = int(corpus.sentence_of(np.array(token)))
    sentence, place = corpus.sentence(index), token - corpus.sentence_starts[index]
    if corpus.sketch_owner(int(corpus.document_of(np.array(token)))):
        graph, start = corpus.graph, corpus.sentence_starts[index]
        numbers = np.delete(graph.word_of[start : start + len(sentence.tokens)], place)
        neighbours = listed([graph.words[number] for number in numbers if number >= 0])
        return f"typically with {shortened(neighbours, width)} (sketch)"
    if place <= 2 * _WORDS_BEFORE:
        return quoted(sentence.text, width)
    return quoted("… " + Sentence(sentence.tokens[place - _WORDS_BEFORE :]).text, width)


def written_slots(subtree: Subtree) -> list[str | None]:
    return [
        " + ".join(words if len(words) <= _WORDS_IN_SLOT else [*words[:2], "…"]) or None
        for words in subtree.neighbours
    ]
