"""A sentence's collapsed parse as a networkx graph."""

import subprocess
import sys

import networkx as nx
import pytest

import qviz
from qviz.corpus.collapse import collapse
from qviz.corpus.store import Corpus, Document
from qviz.samples import known_parses

CORPUS = Corpus.of([Document(list(known_parses().values()))])


def test_the_graph_has_every_token_and_every_collapsed_link():
    for at, sentence in enumerate(CORPUS.sentences()):
        graph = CORPUS.to_networkx(at)
        assert [form for _, form in graph.nodes(data="form")] == [t.form for t in sentence.tokens]
        assert set(graph.edges(data="relation")) == set(collapse(sentence.tokens))


def test_a_passive_links_its_verb_straight_to_the_agent():
    graph = CORPUS.to_networkx(list(known_parses()).index("The man was bitten by the dog."))
    words = dict(graph.nodes(data="word"))
    links = {(words[a], name, words[b]) for a, b, name in graph.edges(data="relation") if words[b]}
    assert isinstance(graph, nx.DiGraph)
    assert links == {("bite", "nsubjpass", "man"), ("bite", "agent", "dog")}


@pytest.mark.parametrize("number", [-1, 10**6, 0.5, "0", None])
def test_a_sentence_that_is_not_there_is_refused(number):
    with pytest.raises(qviz.QvizError, match="number of a sentence"):
        CORPUS.to_networkx(number)


def test_importing_qviz_does_not_import_networkx():
    code = "import sys, qviz.api; sys.exit('networkx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
