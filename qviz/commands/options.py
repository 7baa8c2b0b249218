"""What several commands ask for in the same way."""

import argparse
import sys
from pathlib import Path

from qviz.corpus.reading import read
from qviz.corpus.store import Corpus
from qviz.engine import PRESETS
from qviz.samples import samples


def is_sample(name: str) -> bool:
    return name in samples() and not Path(name).exists()


def open_corpus(name: str) -> Corpus:
    """A file or folder, or else the sample of that name."""
    corpus = samples()[name].corpus if is_sample(name) else read(name)
    for note in corpus.notes:
        print(note, file=sys.stderr)
    return corpus


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--phases", help="one for each cluster, such as pi/4,7pi/4,135deg")
    parser.add_argument("--clusters", default="paper", choices=PRESETS, help="default: paper")
    parser.add_argument("--vocabulary", type=int, default=2000, metavar="N", help="the size of V")
