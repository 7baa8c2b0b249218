"""The corpus file: a zip of JSON and NumPy members, laid out in docs/formats.md."""

import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from qviz.corpus.graph import Graph
from qviz.corpus.relations import RELATION_IDS, RELATIONS
from qviz.corpus.store import Corpus
from qviz.errors import QvizError
from qviz.support.writing import reading, require_format, writing

FORMAT = 2
SUFFIX = ".qviz"

_HEADER = "qviz.json"
_TOKEN_COLUMNS = ("form", "lemma", "pos", "head", "relation", "space_after")
_COLUMNS = (*_TOKEN_COLUMNS, "sentence_starts", "document_starts")
_GRAPH_COLUMNS = (
    *("word_of", "occurrences", "occurrence_starts"),
    *("source", "target", "relation", "link_starts"),
)


def is_archive(path: Path) -> bool:
    """Whether a file is meant as a corpus file, by its name or else by its start."""
    if path.suffix.lower() == SUFFIX:
        return not path.is_dir()
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return starts_as_archive(file)
    except OSError:
        return False


def starts_as_archive(file: BinaryIO) -> bool:
    start = file.read(30 + len(_HEADER))  # a zip's first name follows 30 bytes
    return start.startswith(b"PK") and start.endswith(_HEADER.encode())


def save(corpus: Corpus, path: Path) -> None:
    """Write a corpus with its graph."""
    graph = corpus.graph
    header = {
        "format": FORMAT,
        "language": corpus.language,
        "notes": corpus.notes,
        "relations": RELATIONS,
        "derived": sorted(corpus.derived),
    }
    lists = {
        "strings": corpus.strings,
        "titles": corpus.titles,
        "written": list(corpus.written.items()),
        "graph/words": graph.words,
    }
    arrays = {name: getattr(corpus, name) for name in _COLUMNS}
    arrays |= {f"graph/{name}": getattr(graph, name) for name in _GRAPH_COLUMNS}
    arrays |= {f"derived/{name}": corpus.derived[name] for name in sorted(corpus.derived)}
    with writing(path, starts_as_archive) as file, zipfile.ZipFile(file, "w") as archive:
        # A bare ZipInfo has a fixed date, so the same corpus gives the same bytes.
        for name, value in {"qviz": header, **lists}.items():
            archive.writestr(zipfile.ZipInfo(f"{name}.json"), json.dumps(value))
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def load(path: Path) -> Corpus:
    """Read a corpus file that `save` wrote."""
    with reading(path, "corpus", "build") as file, zipfile.ZipFile(file) as archive:
        header = json.loads(archive.read(_HEADER))
        require_format(path, "corpus", header["format"], FORMAT)
        try:
            return _checked(_corpus(archive, header))
        except MemoryError:
            raise QvizError(f"{path} does not fit in memory; build one from less text.") from None


def _corpus(archive: zipfile.ZipFile, header: Mapping[str, Any]) -> Corpus:
    def array(name: str) -> Any:
        with archive.open(f"{name}.npy") as member:
            values = np.lib.format.read_array(member, allow_pickle=False)
            member.read()  # the checksum is compared at the end of a member
        return values

    corpus = Corpus(
        strings=json.loads(archive.read("strings.json")),
        titles=json.loads(archive.read("titles.json")),
        notes=tuple(header["notes"]),
        built=True,
        derived={name: array(f"derived/{name}") for name in header["derived"]},
        **{name: array(name) for name in _COLUMNS},
    )
    if header["format"] > 1:  # format 1 has neither: its language is what its words look like
        corpus.language = header["language"]
        corpus.written = dict(json.loads(archive.read("written.json")))
    links = {name: array(f"graph/{name}") for name in _GRAPH_COLUMNS}
    if tuple(header["relations"]) != RELATIONS:  # the list has grown since the file was written
        ids = np.array([RELATION_IDS[name] for name in header["relations"]], np.uint8)
        links["relation"] = ids[links["relation"]]
    corpus.graph = Graph(words=json.loads(archive.read("graph/words.json")), **links)
    return corpus


def _checked(corpus: Corpus) -> Corpus:
    """Raise if the columns' lengths or indices disagree, which the zip's checksums cannot show."""
    graph, tokens = corpus.graph, len(corpus.form)
    links = len(graph.source)
    lengths_and_bounds = [
        *((getattr(corpus, name), tokens, len(corpus.strings)) for name in ("form", "lemma")),
        *((getattr(corpus, name), tokens, len(corpus.strings)) for name in ("pos", "relation")),
        (corpus.head, tokens, np.diff(corpus.sentence_starts).max() + 1),
        (corpus.space_after, tokens, 2),
        (corpus.sentence_starts, corpus.document_starts[-1] + 1, tokens + 1),
        (corpus.document_starts, len(corpus.titles) + 1, len(corpus.sentence_starts)),
        (graph.word_of, tokens, len(graph.words)),
        (graph.occurrences, graph.occurrence_starts[-1], tokens),
        (graph.occurrence_starts, len(graph.words) + 1, tokens + 1),
        (graph.source, links, tokens),
        (graph.target, links, tokens),
        (graph.relation, links, len(RELATIONS)),
        (graph.link_starts, len(graph.words) + 1, links + 1),
    ]
    for column, length, bound in lengths_and_bounds:
        if column.shape != (length,) or column.dtype.kind not in "iub":
            raise ValueError("a column of the wrong shape")
        if length and column.max() >= bound:
            raise ValueError("an index that leads nowhere")
    return corpus
