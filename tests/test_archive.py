"""The corpus file."""

import json
import random
import zipfile
from pathlib import Path

import numpy as np
import pytest

import qviz
from qviz import QvizError
from qviz.corpus.building.joining import join
from qviz.corpus.formats import archive
from qviz.corpus.graph import Graph
from tests.corpora import random_corpus

# Written by `qviz build sample_corpora/jaguar.conllu`. Never write it again: it stands for the
# files that users already have.
FORMAT_1 = Path(__file__).parent / "data" / "format-1.qviz"


def assert_same_graph(actual, expected):
    for name in Graph.__dataclass_fields__:
        assert np.array_equal(getattr(actual, name), getattr(expected, name)), name


def rewritten(tmp_path, member, change):
    path = tmp_path / "changed.qviz"
    with zipfile.ZipFile(FORMAT_1) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            new.writestr(name, json.dumps(change(json.loads(data))) if name == member else data)
    return path


def test_a_file_of_format_1_still_opens():
    corpus = qviz.read(FORMAT_1)
    assert corpus.built
    assert corpus.sentence(0).text == "We see two angry jaguars."
    assert qviz.Model(corpus).similarity("jaguar", "elephant") == pytest.approx(1 / 21)
    other = qviz.Model(corpus, (0, 0), clusters="both-2", vocabulary_size=5)
    assert other.similarity("jaguar", "elephant") > 0


def test_a_file_of_format_2_has_its_language_and_multiword_tokens():
    corpus = qviz.read(FORMAT_1.with_name("format-2.qviz"))
    assert (corpus.language, qviz.read(FORMAT_1).language) == ("de", "en")
    assert corpus.sentence(0).text == "(im Haus)"


@pytest.mark.parametrize("name", ["a.qviz", "no suffix"])
def test_everything_comes_back(tmp_path, name):
    corpus = random_corpus(1)
    corpus.notes, corpus.titles[0] = ("A note.",), "Zoë\n"
    corpus.derived["lsa/vectors"] = np.eye(3, dtype=np.float32)
    archive.save(corpus, tmp_path / name)
    again = qviz.read(tmp_path / name)
    assert not corpus.built
    assert list(again.documents()) == list(corpus.documents())
    assert again.notes == corpus.notes
    assert np.array_equal(again.derived["lsa/vectors"], np.eye(3))
    assert_same_graph(again.graph, corpus.graph)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_numpy_opens_it_without_pickle():
    with np.load(FORMAT_1, allow_pickle=False) as members:
        assert json.loads(members["qviz.json"])["format"] == 1
        assert json.loads(members["strings.json"])[members["form"][0]] == "We"


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "a.qviz"
    path.write_bytes(FORMAT_1.read_bytes())
    corpus = random_corpus(1)
    corpus.derived["objects"] = np.array([{}])
    with pytest.raises(ValueError, match="pickle"):
        archive.save(corpus, path)
    assert path.read_bytes() == FORMAT_1.read_bytes()
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("kept", [0, 3, 100, 2000, -1])
def test_a_truncated_file_is_refused_by_name(tmp_path, kept):
    (tmp_path / "cut.qviz").write_bytes(FORMAT_1.read_bytes()[:kept])
    with pytest.raises(QvizError, match=r"cut\.qviz is cut short"):
        qviz.read(tmp_path / "cut.qviz")


def test_damage_is_refused_or_harmless(tmp_path):
    whole, chance, refused = qviz.read(FORMAT_1), random.Random(0), 0
    for _ in range(100):
        data = bytearray(FORMAT_1.read_bytes())
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        (tmp_path / "bad.qviz").write_bytes(data)
        try:
            corpus = qviz.read(tmp_path / "bad.qviz")
        except QvizError as error:
            refused += "bad.qviz" in str(error)
        else:
            assert list(corpus.documents()) == list(whole.documents())
            assert_same_graph(corpus.graph, whole.graph)
    assert refused > 70


def test_a_newer_file_is_refused_by_name(tmp_path):
    with pytest.raises(QvizError, match=r"changed\.qviz .* format 3.*upgrade"):
        qviz.read(rewritten(tmp_path, "qviz.json", lambda header: {"format": 3}))


def test_members_that_do_not_belong_together_are_refused(tmp_path):
    with pytest.raises(QvizError, match="damaged"):
        qviz.read(rewritten(tmp_path, "strings.json", lambda strings: strings[:3]))


def test_relations_are_matched_by_name(tmp_path):
    def swapped(header):
        names = {"amod": "num", "num": "amod"}
        return header | {"relations": [names.get(name, name) for name in header["relations"]]}

    model = qviz.Model(qviz.read(rewritten(tmp_path, "qviz.json", swapped)))
    assert model.subtrees("jaguar")[0].neighbours == (("see",), ("two",), ("angry",))


@pytest.mark.parametrize("seed", range(5))
def test_joined_graphs_equal_the_graph_of_the_whole(seed):
    parts = [random_corpus(10 * seed + part, words=3 + 2 * part) for part in range(4)]
    documents = [document for part in parts for document in part.documents()]
    whole = join(parts, graphs=True)
    assert list(whole.documents()) == documents
    assert_same_graph(whole.graph, Graph.of(whole.sentences()))
