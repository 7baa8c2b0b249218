"""Sentences to offer when a text shows no interference. Each comes with its parse."""

import itertools
from collections.abc import Iterator

from qviz.corpus.sentence import Sentence, Token
from qviz.engine import WordModel

# Words are form/lemma/POS/head/relation, and _ is the user's word. Nothing needs inflecting.
_WE_SEE = "We/we/PRON/2/nsubj see/see/VERB/0/root"
_PEOPLE = "People/people/NOUN/2/nsubj"
_FRAMES = {
    "NOUN": (
        f"{_WE_SEE} the/the/DET/4/det _/_/NOUN/2/dobj",
        f"{_WE_SEE} the/the/DET/5/det big/big/ADJ/5/amod _/_/NOUN/2/dobj",
        f"{_WE_SEE} our/our/PRON/4/poss _/_/NOUN/2/dobj",
    ),
    "PROPN": (
        f"{_WE_SEE} _/_/PROPN/2/dobj",
        f"{_WE_SEE} big/big/ADJ/4/amod _/_/PROPN/2/dobj",
        f"{_WE_SEE} our/our/PRON/4/poss _/_/PROPN/2/dobj",
    ),
    "VERB": (
        f"{_PEOPLE} _/_/VERB/0/root",
        f"{_PEOPLE} _/_/VERB/0/root today/today/ADV/2/advmod",
        f"{_PEOPLE} try/try/VERB/0/root to/to/PART/4/aux _/_/VERB/2/xcomp",
    ),
    "ADJ": (
        f"{_WE_SEE} _/_/ADJ/4/amod things/thing/NOUN/2/dobj",
        f"{_WE_SEE} very/very/ADV/4/advmod _/_/ADJ/5/amod things/thing/NOUN/2/dobj",
    ),
    "ADV": (
        f"{_PEOPLE} walk/walk/VERB/0/root _/_/ADV/2/advmod",
        f"{_PEOPLE} walk/walk/VERB/0/root very/very/ADV/4/advmod _/_/ADV/2/advmod",
    ),
    "NUM": (f"{_WE_SEE} _/_/NUM/4/nummod things/thing/NOUN/2/dobj",),
}


def additions(model: WordModel, words: tuple[str, str]) -> Iterator[tuple[Sentence, ...]]:
    """Groups of sentences to try, the smallest and the closest to the user's own first."""
    if model.corpus.language != "en":
        return  # the frames are English, and elsewhere swapping a noun breaks agreement
    first, second = (list(_framed(model, word)) for word in words)
    for host, guest in (words, words[::-1]):
        yield from ((sentence,) for sentence in itertools.islice(_borrowed(model, host, guest), 1))
    for pair in itertools.zip_longest(first, second):
        yield from ((sentence,) for sentence in pair if sentence)
    yield from itertools.product(first[:2], second[:2])
    yield (*first[:2], *second[:1])
    yield (*first[:1], *second[:2])


def _framed(model: WordModel, word: str) -> Iterator[Sentence]:
    for frame in _FRAMES.get(model.corpus.pos_of(word), ()):
        tokens = []
        for spec in frame.split():
            form, lemma, pos, head, relation = (word if x == "_" else x for x in spec.split("/"))
            tokens.append(
                Token(
                    form.capitalize() if pos == "PROPN" else form, lemma, pos, int(head), relation
                )
            )
        tokens[-1] = tokens[-1]._replace(space_after=False)
        yield Sentence((*tokens, Token(".", ".", "PUNCT", 2, "punct", False)))


def _borrowed(model: WordModel, host: str, guest: str) -> Iterator[Sentence]:
    """The host's short sentences with the guest in its place, if the text has a fitting form."""

    def shape(token: Token) -> tuple[str, bool, bool]:
        return token.pos, token.form.lower() == token.lemma.lower(), token.form.endswith("s")

    places = (model.subtrees(word)[:10] for word in (host, guest))
    for place, other in itertools.product(*places):
        tokens = list(model.corpus.sentence(place.sentence).tokens)
        old, new = (
            tokens[place.position],
            model.corpus.sentence(other.sentence).tokens[other.position],
        )
        alone = all(token.lemma.lower() != guest for token in tokens)
        if shape(old) == shape(new) and alone and len(tokens) <= 10:
            form = new.form if new.pos == "PROPN" else new.form.lower()
            form = form.capitalize() if old.form.istitle() else form
            tokens[place.position] = old._replace(form=form, lemma=new.lemma)
            yield Sentence(tuple(tokens))
