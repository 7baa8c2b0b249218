"""Files of word vectors that other programs wrote."""

import gzip

import pytest

from qviz import Meanings, QvizError
from qviz.english.vectors import open_vectors

models = pytest.importorskip("gensim.models")

ROWS = "dog 3 4\ncafé 0 1\ndog 1 0\ncat 1 0\n"


def assert_read(vectors):
    assert list(vectors) == ["dog", "café", "cat"]
    assert [*vectors["dog"], *vectors["cat"]] == pytest.approx([0.6, 0.8, 1, 0])


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("glove.txt", ROWS.encode()),
        ("edited.txt", f"{ROWS}\n \n".encode()),
        ("windows.txt", ROWS.replace("\n", "\r\n").encode("utf-8-sig")),
        ("fasttext.vec", f"4 2\n{ROWS}".replace("\n", " \n").encode()),
        ("fasttext.vec.gz", gzip.compress(f"4 2\n{ROWS}".encode(), mtime=0)),
    ],
)
def test_a_text_file_gives_each_words_first_vector(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert_read(open_vectors(str(tmp_path / name)))


def test_gensims_vectors_may_come_from_a_file_with_a_duplicate(tmp_path):
    (path := tmp_path / "words.vec").write_text(f"4 2\n{ROWS}", "utf-8")
    assert_read(Meanings(models.KeyedVectors.load_word2vec_format(path), "en").vectors)


def test_word2vecs_binary_format(tmp_path):
    keyed = models.KeyedVectors(2)
    keyed.add_vectors(["dog", "café", "cat"], [[3, 4], [0, 1], [1, 0]])
    keyed.save_word2vec_format(path := str(tmp_path / "words.bin"), binary=True)
    assert_read(open_vectors(path))


@pytest.mark.parametrize("text", ["", "Dogs bark.\n", f"9 2\n{ROWS}", f"{ROWS}cow 1 2 3\n"])
def test_a_faulty_file_is_refused(tmp_path, text):
    (path := tmp_path / "words.vec").write_text(text, "utf-8")
    with pytest.raises(QvizError, match="as word vectors"):
        open_vectors(str(path))


def test_without_gensim_the_message_says_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setattr("qviz.english.vectors.find_spec", lambda name: None)
    (path := tmp_path / "glove.txt").write_text(ROWS, "utf-8")
    with pytest.raises(QvizError, match="pip install gensim"):
        open_vectors(str(path))
