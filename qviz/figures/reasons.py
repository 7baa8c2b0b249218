"""Compare's answers in plain words: what two words share, and what would make one a kind."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from qviz.corpus.relations import INVERSE, RELATIONS
from qviz.corpus.sentence import Sentence
from qviz.engine import SLIGHT, Subtree, WordModel
from qviz.figures.labels import listed
from qviz.figures.overlaps import few_subtrees
from qviz.figures.terms import Opened, meetings
from qviz.figures.usages import is_sketched, slot_links

_WORDS_NAMED = 4
_NEAR = 0.6  # unrelated English vectors overlap by about 0.4
_MOST_DOCUMENTS_QUOTED = 4
_ARTICLES = (("a", "DET"), ("an", "DET"))
_ANY_ROLE = "both go with {}"
# Lemmas read as they stand in these, so nothing needs inflecting.
_ROLES = {
    "amod": "both can be {}",
    f"nsubj{INVERSE}": "both {}",
    f"agent{INVERSE}": "both {}",
    f"dobj{INVERSE}": "you can {} both",
    f"nsubjpass{INVERSE}": "you can {} both",
}


class Line(NamedTuple):
    """A template for `prose`, with the users' words apart from it."""

    template: str
    values: dict[str, str]


def in_common(model: WordModel, words: tuple[str, str], cell: Opened) -> Line:
    """What makes this cell, such as "Both can be *hot*, and you can *drink* both."

    It names only neighbours whose terms are not 0.
    """
    values: dict[str, str] = {}

    def named(word: str) -> str:
        values[f"w{len(values)}"] = word
        return f"*{{w{len(values) - 1}}}*"

    by_role = defaultdict(list)
    for word, role in _shared(model, words, cell):
        by_role[role].append(named(word))
    clauses = [role.format(listed(names)) for role, names in by_role.items()]
    if clauses:
        text = ", and ".join(filter(None, [", ".join(clauses[:-1]), clauses[-1]]))
        text = f"{text[0].upper()}{text[1:]}."
    elif not model.words_are_orthogonal:
        text = "They share no neighbour here, so word vectors do all the work."
    else:
        text = (
            "They share no neighbour here, and meet only because an [[empty slot]] fits any word."
        )
    if model.overlap:
        met = [
            each for first, second, x in cell.terms if x for each in meetings(model, first, second)
        ]
        near = [(x, a, b) for _, a, b, x in met if a and b and len({a, b} - {*words}) == 2]
        overlap, ours, theirs = max(near, default=(0, "", ""))
        if overlap > _NEAR * model.overlap:
            text += f" By their vectors, {named(ours)} is close to {named(theirs)}."
    return Line(text, values)


def _shared(model: WordModel, words: tuple[str, str], cell: Opened) -> list[tuple[str, str]]:
    """The neighbours that fill one slot of both words, the strongest first, each with its role.

    A neighbour's strength is the size of the terms in which it meets itself.
    """
    sides = []
    for word, tokens in zip(words, cell.tokens, strict=True):
        links, held = slot_links(model, word, tokens), defaultdict(list)
        places = np.searchsorted(tokens, links.token).tolist()
        for place, slot, number, relation in zip(
            places, links.slot, links.word, links.relation, strict=True
        ):
            held[slot, number].append((place, _ROLES.get(RELATIONS[relation], _ANY_ROLE)))
        sides.append(held)
    strengths, (ours, theirs) = Counter[tuple[str, str]](), sides
    for key in (key for key in ours if key in theirs):
        for s, role in ours[key]:
            for t, other in theirs[key]:
                shared = model.corpus.graph.words[key[1]], role if role == other else _ANY_ROLE
                strengths[shared] += cell.sizes[s, t]
    roles: dict[str, str] = {}
    for (word, role), strength in strengths.most_common():
        if strength > SLIGHT * cell.sizes.max():
            roles.setdefault(word, role if model.corpus.language == "en" else _ANY_ROLE)
    return sorted(roles.items(), key=lambda each: each[0] in words)[:_WORDS_NAMED]


def text_for_a_kind(model: WordModel, inner: str, outer: str) -> list[str]:
    """Documents that would make `inner` a kind of `outer` at λ = 0, or none if they would be many.

    Each is a document of `inner` that `outer` lacks, with `outer` in its place.
    """
    corpus, found = model.corpus, [few_subtrees(model, word) for word in (inner, outer)]
    if not (found[0] and found[1]) or is_sketched(model, inner):
        return []
    ours, theirs = _documents(found[0]), _documents(found[1])
    missing = [subtrees for ket, subtrees in ours.items() if ket not in theirs]
    own_sentences = {subtree.sentence for subtree in found[1]}
    is_mixed = any(each.sentence in own_sentences for subtrees in missing for each in subtrees)
    if is_mixed or len(missing) > _MOST_DOCUMENTS_QUOTED:  # a copy would name `outer` twice
        return []
    forms = (corpus.sentence(s.sentence).tokens[s.position].form.lower() for s in found[1])
    inflected = next((form for form in forms if form != outer), f"{outer}s")
    return [
        " ".join(
            _reworded(corpus.sentence(number), inner, outer, inflected)
            for number in dict.fromkeys(each.sentence for each in subtrees)
        )
        for subtrees in missing
    ]


def _documents(subtrees: list[Subtree]) -> dict[object, list[Subtree]]:
    """A word's subtrees document by document, keyed so that equal kets have equal keys."""
    documents = defaultdict(list)
    for subtree in subtrees:
        documents[subtree.document].append(subtree)
    return {tuple(sorted(s.neighbours for s in each)): each for each in documents.values()}


def _reworded(sentence: Sentence, old: str, new: str, inflected: str) -> str:
    tokens = list(sentence.tokens)

    def respell(at: int, form: str) -> None:
        is_capital = tokens[at].form[0].isupper()
        tokens[at] = tokens[at]._replace(form=form.capitalize() if is_capital else form)

    for at, token in enumerate(sentence.tokens):
        if token.lemma.lower() == old:
            respell(at, new if token.form.lower() == old else inflected)
            if at and (tokens[at - 1].form.lower(), tokens[at - 1].pos) in _ARTICLES:
                respell(at - 1, "an" if new[0] in "aeiou" else "a")
    return Sentence(tuple(tokens)).text
