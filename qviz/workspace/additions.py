"""Sentences to offer when a text shows no interference. Each comes with its parse."""

import itertools
from collections.abc import Iterator

from qviz.corpus.sentence import Sentence, Token
from qviz.engine import WordModel
from qviz.workspace.suggestions import likeness

_ALIKE = 0.5  # words that are less alike make nonsense of each other's sentences

# Words are form/lemma/POS/head/relation, and _ is the user's word. Nothing needs inflecting, and
# each frame can be said of nearly any word of its kind.
_WE_DISCUSS = "We/we/PRON/2/nsubj discuss/discuss/VERB/0/root"
_WE_WANT = "We/we/PRON/2/nsubj want/want/VERB/0/root to/to/PART/4/aux _/_/VERB/2/xcomp"
_WE_LIKE = "We/we/PRON/2/nsubj like/like/VERB/0/root"
_FRAMES = {
    "NOUN": (
        f"{_WE_DISCUSS} the/the/DET/4/det _/_/NOUN/2/dobj",
        f"{_WE_DISCUSS} the/the/DET/5/det same/same/ADJ/5/amod _/_/NOUN/2/dobj",
        f"{_WE_DISCUSS} their/their/PRON/4/poss _/_/NOUN/2/dobj",
    ),
    "PROPN": (
        f"{_WE_DISCUSS} _/_/PROPN/2/dobj",
        f"{_WE_DISCUSS} the/the/DET/5/det real/real/ADJ/5/amod _/_/PROPN/2/dobj",
    ),
    "VERB": (_WE_WANT, f"{_WE_WANT} again/again/ADV/4/advmod"),
    "ADJ": (
        f"{_WE_LIKE} _/_/ADJ/4/amod things/thing/NOUN/2/dobj",
        f"{_WE_LIKE} really/really/ADV/4/advmod _/_/ADJ/5/amod things/thing/NOUN/2/dobj",
    ),
}


def additions(model: WordModel, words: tuple[str, str]) -> Iterator[tuple[Sentence, ...]]:
    """Groups of sentences to try, the smallest and the closest to the user's own first."""
    if model.corpus.language != "en":
        return  # the frames are English, and elsewhere swapping a noun breaks agreement
    first, second = (list(_framed(model, word)) for word in words)
    for host, guest in (words, words[::-1]) if likeness(model.corpus, *words) > _ALIKE else ():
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

    def shape(token: Token) -> tuple[str, bool, bool, bool]:
        form = token.form.lower()
        return token.pos, form == token.lemma.lower(), form.endswith("s"), form[0] in "aeiou"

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
