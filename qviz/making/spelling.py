"""An English corpus that was parsed elsewhere, with the lemmas that typed text gets."""

from dataclasses import replace

import numpy as np

from qviz.corpus.graph import Graph
from qviz.corpus.parsing import pipeline
from qviz.corpus.parsing.lexicon import lexicon_of
from qviz.corpus.store import Corpus
from qviz.making.vectors import has_tag


def as_typed(corpus: Corpus) -> Corpus:
    """The corpus with its lemmas checked: spaCy's own include *specie* and *lense*."""
    lexicon = lexicon_of(pipeline.load()) if corpus.language == "en" else None
    if lexicon is None:
        return corpus
    graph, strings = corpus.graph, corpus.strings
    words, word_of = dict(graph.word_ids), graph.word_of.copy()
    for tag in ("NOUN", "VERB"):
        tokens = np.flatnonzero(has_tag(corpus, tag) & (word_of >= 0))
        keys = corpus.form[tokens].astype(np.int64) * len(graph.words) + word_of[tokens]
        distinct, which = np.unique(keys, return_inverse=True)
        forms, given = np.divmod(distinct, len(graph.words))
        lemmas = (
            lexicon.lemma(strings[form].lower(), tag, graph.words[word])
            for form, word in zip(forms.tolist(), given.tolist(), strict=True)
        )
        word_of[tokens] = np.array([words.setdefault(w, len(words)) for w in lemmas], int)[which]
    if (word_of == graph.word_of).all():
        return corpus
    respelt = replace(corpus, derived={})  # its vectors are those of the old words
    respelt.language = corpus.language
    respelt.graph = Graph.indexed(list(words), word_of, graph.source, graph.target, graph.relation)
    return respelt
