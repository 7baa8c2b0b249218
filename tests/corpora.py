"""Corpora for tests, built without a parser."""

import random

import numpy as np

from qviz.corpus.sentence import Sentence, Token
from qviz.corpus.store import Corpus, Document
from qviz.engine import Model, make_clusters


def sentence(spec):
    """From words written as form/POS/head/relation, or form=lemma/POS/head/relation."""
    tokens = []
    for word in spec.split():
        spelling, pos, head, relation = word.rsplit("/", 3)
        form, _, lemma = spelling.partition("=")
        tokens.append(Token(form, lemma or form, pos, int(head), relation))
    return Sentence(tuple(tokens))


def corpus_of(*documents):
    return Corpus.of(Document([sentence(spec) for spec in specs]) for specs in documents)


CAT = "The/DET/2/det cat/NOUN/3/nsubj runs=run/VERB/0/root"
FAST_CAT = "The/DET/3/det fast/ADJ/3/amod cat/NOUN/4/nsubj runs=run/VERB/0/root"
OLD_DOG = "The/DET/3/det old/ADJ/3/amod dog/NOUN/4/nsubj runs=run/VERB/0/root"

# Each label lands in a cluster of its own under the "fine" preset, from one end or the other.
LABELS = ("nsubj", "dobj", "amod", "advmod", "compound", "nummod", "obl", "xcomp", "conj")


def random_corpus(seed, words=4, documents=4, length=5, sentences=3):
    """Random trees over the words w0, w1, …, in which w0 and w1 always have a neighbour."""
    chance = random.Random(seed)

    def tree():
        return " ".join(
            f"w{chance.randrange(words)}/{chance.choice(['NOUN', 'VERB', 'ADJ'])}/"
            + (f"{chance.randint(1, at)}/{chance.choice(LABELS)}" if at else "0/root")
            for at in range(chance.randint(1, length))
        )

    specs = [[tree() for _ in range(chance.randint(1, sentences))] for _ in range(documents)]
    specs[0].append("w0/NOUN/2/nsubj w1/VERB/0/root w0/NOUN/2/dobj")
    specs[-1].append("w1/NOUN/2/nsubj w0/VERB/0/root w1/NOUN/2/dobj")
    return corpus_of(*specs)


def random_phases(seed, count):
    chance = random.Random(seed)
    return tuple(chance.uniform(0, 6.28) for _ in range(count))


def random_vectors(seed, words):
    """In few dimensions, so that they are not independent. The last word has none."""
    chance = np.random.default_rng(seed)
    return {word: chance.normal(size=2) for word in sorted(words)[:-1]}


class CoreModel(Model):
    core_subtrees = 10**9


class FastModel(Model):
    core_subtrees = 0


ROUTES = {"core": CoreModel, "fast": FastModel}


def routed(route, corpus, phases=None, **options):
    """A model that takes this route, whatever the size of its words."""
    return ROUTES[route](corpus, phases, **options)


def random_model(seed, route="core", preset="paper", overlap=0.0, decoherence=0.0, **shape):
    corpus, phases = random_corpus(seed, **shape), random_phases(seed, len(make_clusters(preset)))
    vectors = random_vectors(seed, corpus.graph.words)
    options = {"overlap": overlap, "vectors": vectors, "decoherence": decoherence}
    return routed(route, corpus, phases, clusters=preset, **options)
