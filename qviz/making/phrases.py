"""Cuts a short phrase for a sketch out of a sentence: a word, neighbours and function words."""

from collections.abc import Mapping
from typing import NamedTuple

from qviz.corpus.collapse import collapse
from qviz.corpus.relations import INVERSE, RELATIONS
from qviz.corpus.sentence import Token
from qviz.corpus.store import Corpus
from qviz.english.sketches import FUNCTION_WORD, OWNER

_PREDICATES = ("amod", "advmod", "appos", "prep")  # the links that can cross a copula


class Phrase(NamedTuple):
    tokens: tuple[Token, ...]
    links: tuple[int, ...]  # OWNER, FUNCTION_WORD or a relation, for each token


def phrase(corpus: Corpus, owner: int, neighbours: Mapping[int, int]) -> Phrase:
    """The phrase made of the token `owner` and `neighbours`, which maps tokens to relations."""
    number = int(corpus.sentence_of(owner))  # type: ignore[arg-type]
    start, tokens = int(corpus.sentence_starts[number]), corpus.sentence(number).tokens
    links = {owner - start: OWNER} | {at - start: link for at, link in neighbours.items()}
    arcs = _arcs(owner - start, links)
    collapsed = collapse(tokens)
    for at, (head, label) in list(arcs.items()):
        wanted = _function_labels(label, head, at)
        if label == "conj":
            hosts = {at, head}
        else:
            hosts = {head} if label == "nsubjpass" else {at}
            if label in ("prep", "agent"):  # a later conjunct shares the first one's preposition
                hosts |= {h for h, d, kind in collapsed if (d, kind) == (at, "conj")}
        markers = [
            (d, kind)
            for h, d, kind in collapsed
            if h in hosts and kind in wanted and d not in links
        ]
        if label == "conj":
            markers = [(d, kind) for d, kind in markers if min(hosts) < d < max(hosts)][-1:]
        for marker, kind in markers:
            if corpus.graph.word_of[start + marker] < 0 and tokens[marker].pos != "PUNCT":
                arcs[marker] = (head if label == "nsubjpass" else at, kind)
        if label in ("conj", "appos") and not markers:
            between = range(min(at, head), max(at, head))
            arcs |= dict.fromkeys([c for c in between if tokens[c].form == ","][-1:], (at, "punct"))
    order = sorted(arcs)
    place = {at: index for index, at in enumerate(order, 1)} | {-1: 0}
    kept = []
    for at in order:
        token, word = tokens[at], corpus.graph.word_of[start + at]
        lemma = corpus.graph.words[word] if at in links else token.lemma.lower()
        form = token.form if token.pos == "PROPN" else token.form.lower()
        kept.append(Token(form, lemma, token.pos, place[arcs[at][0]], arcs[at][1]))
    return Phrase(tuple(kept), tuple(links.get(at, FUNCTION_WORD) for at in order))


def _arcs(owner: int, links: Mapping[int, int]) -> dict[int, tuple[int, str]]:
    """Each token's head and label."""
    arcs = {owner: (-1, "ROOT")}
    for at in links.keys() - {owner}:
        label, inverse, _ = RELATIONS[links[at]].partition(":")[0].partition(INVERSE)
        if inverse:
            arcs[owner], arcs[at] = (at, label), (-1, "ROOT")
        else:
            arcs[at] = (owner, label)
    return arcs


def _function_labels(label: str, head: int, dependent: int) -> set[str]:
    """The labels of the function words that make this link readable, such as a preposition."""
    wanted = {
        "prep": {"case"},
        "agent": {"case"},
        "poss": {"case"},
        "conj": {"cc"},
        "nsubjpass": {"auxpass"},
        "xcomp": {"aux", "mark"},
    }.get(label, set())
    return wanted | {"cop"} if label in _PREDICATES and head < dependent else wanted
