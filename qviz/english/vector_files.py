"""Word vectors from a user's file: a sketch file, or GloVe's, fastText's or word2vec's."""

import zipfile
from importlib.util import find_spec
from pathlib import Path

from qviz.english import file
from qviz.english.vectors import WordVectors, read_vectors
from qviz.errors import QvizError


def open_vectors(name: str) -> WordVectors:
    path = Path(name).expanduser().absolute()  # gensim would download a name that looks like a URL
    if path.suffix.lower() == file.SUFFIX or not path.is_file() or zipfile.is_zipfile(path):
        return read_vectors(name)
    if not find_spec("gensim"):
        raise QvizError(
            f"{name} is not a sketch file. To read GloVe or word2vec vectors, run pip install gensim."
        )
    from gensim import models, utils

    try:
        with utils.open(str(path), "rb") as lines:
            first = lines.readline().decode("utf-8-sig").split()
            has_header = len(first) == 2 and all(map(str.isdecimal, first))
            # Told how many rows there are, gensim stops before any blank lines at the end.
            rows = None if has_header else 1 + sum(not line.isspace() for line in lines)
        if not first:
            raise ValueError("its first line is empty")
        vectors = models.KeyedVectors.load_word2vec_format(
            str(path),
            binary=".bin" in path.suffixes,
            encoding="utf-8-sig",
            no_header=not has_header,
            limit=rows,
        )
        return WordVectors.of(vectors)
    except Exception as error:  # gensim has no error of its own for a faulty file
        raise QvizError(
            f"Cannot read {name} as word vectors ({str(error)[:100]}). Give a file from "
            "`qviz sketch`, or UTF-8 text where each line is a word and its numbers, with spaces "
            "between them."
        ) from None
