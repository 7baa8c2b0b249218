"""What several commands ask for in the same way."""

import argparse
import sys
from pathlib import Path
from typing import Any

from qviz.corpus.reading import read
from qviz.corpus.store import Corpus
from qviz.engine import MODELS, PRESETS, Model
from qviz.english import file
from qviz.english.sketches import Sketchbook, english
from qviz.english.vectors import read_vectors
from qviz.errors import QvizError
from qviz.samples import samples

CORPUS_HELP = "a file, folder or sample; or english, or a file that `qviz sketch` wrote"


def is_sample(name: str) -> bool:
    return name in samples() and not Path(name).exists()


def sketchbook(name: str) -> Sketchbook | None:
    """The sketches that a corpus's name stands for, if any."""
    if name == "english" and not Path(name).exists():
        return english()
    return Sketchbook(name) if name.lower().endswith(file.SUFFIX) else None


def open_corpus(name: str) -> Corpus:
    """A file or folder, or else the sample or the sketches of that name."""
    if book := sketchbook(name):
        return book.sketches()
    corpus = samples()[name].corpus if is_sample(name) else read(name)
    for note in corpus.notes:
        print(note, file=sys.stderr)
    return corpus


def find_word(name: str, corpus: Corpus, typed: str) -> str:
    return (sketchbook(name) or corpus).find_word(typed)


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--phases", help="one for each cluster, such as pi/4,7pi/4,135deg")
    parser.add_argument("--clusters", choices=PRESETS, help="default: paper")
    add_space_options(parser)


def add_space_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--vocabulary", type=int, metavar="N", help="the size of V")
    parser.add_argument(
        "--overlap", type=float, metavar="λ", help="from 0 to 1 (default: 1 for sketches, else 0)"
    )
    parser.add_argument(
        "--vectors", metavar="FILE", help="one that `qviz sketch` wrote (default: English)"
    )


def model_settings(options: argparse.Namespace, model: str = Model.name) -> dict[str, Any]:
    """What was chosen, as arguments of the model with this name."""
    book, overlap = sketchbook(options.corpus), options.overlap
    takes_overlap = model in MODELS and MODELS[model].is_adjustable
    if not takes_overlap and (book or overlap is not None or options.vectors):
        raise QvizError(
            f"Sketches, λ and their vectors belong to the model {Model.name}; "
            f"choose that, or give {model} a corpus of text and no λ."
        )
    vectors = read_vectors(options.vectors) if options.vectors else book and book.vectors
    chosen = {
        "phases": vars(options).get("phases"),
        "clusters": options.clusters,
        "vocabulary_size": options.vocabulary,
        "overlap": 1.0 if book and overlap is None else overlap,
        "vectors": vectors,
    }
    return {name: value for name, value in chosen.items() if value is not None}
