"""A corpus with enough structure for distributional models: each document keeps to one topic."""

import functools
import random

from tests.corpora import corpus_of

TOPICS = ("river", "money", "music", "sport", "food", "war")


@functools.cache
def topical_corpus(words=20, documents=240):
    """The words of a topic are river0, river1, …; "bank" goes with both river and money."""
    chance = random.Random(0)

    def sentence(topic):
        names = [f"{topic}{chance.randrange(words)}" for _ in range(4)]
        if topic in TOPICS[:2] and chance.random() < 0.2:
            names[1] = "bank"
        return "{}/ADJ/2/amod {}/NOUN/3/nsubj {}/VERB/0/root {}/NOUN/3/dobj".format(*names)

    topics = [TOPICS[at % len(TOPICS)] for at in range(documents)]
    return corpus_of(*([sentence(topic) for _ in range(4)] for topic in topics))
