"""`qviz sketch`: make word vectors and sketches from a corpus."""

import argparse
import sys

from qviz.commands.options import meter, open_corpus
from qviz.corpus.formats.files import as_path
from qviz.english import file
from qviz.english.sketches import Sketchbook
from qviz.errors import QvizError
from qviz.making import sketch_arrays
from qviz.support.writing import require_writable


def run(options: argparse.Namespace) -> None:
    output = as_path(options.output)
    if min(options.vectors, options.sketches) < 1:
        raise QvizError("--vectors and --sketches count words; give whole numbers, at least 1.")
    if output.suffix != file.SUFFIX:
        raise QvizError(
            f"A sketch file is known by its ending; name it {output.stem}{file.SUFFIX}."
        )
    require_writable(output, file.is_sketch_file)
    corpus = open_corpus(options.corpus)
    print("Computing word vectors ...", file=sys.stderr, flush=True)
    file.write(sketch_arrays(corpus, options.vectors, options.sketches, meter("Sketching")), output)
    book = Sketchbook(output)
    print(
        f"Wrote {output}: vectors for {len(book.vectors):,} words, sketches for {len(book.words):,}. "
        f"Try `qviz neighbours {output} {book.words[0]}`."
    )
