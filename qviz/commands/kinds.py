"""`qviz kinds`: learn from an English corpus that a dog is a kind of animal, and so on."""

import argparse

from qviz.commands.options import meter, open_corpus
from qviz.corpus.formats.files import as_path
from qviz.english.file import is_kinds_file, write_kinds
from qviz.english.vectors import english_vectors, open_vectors
from qviz.making.kinds import find_kinds
from qviz.support.writing import require_writable


def run(options: argparse.Namespace) -> None:
    output = as_path(options.output)
    require_writable(output, is_kinds_file)
    vectors = open_vectors(options.vectors) if options.vectors else english_vectors()
    kinds = find_kinds(open_corpus(options.corpus), vectors, meter("Reading"))
    write_kinds(kinds, output)
    print(
        f"Wrote {output}: {sum(map(len, kinds.values())):,} kinds of {len(kinds):,} nouns. "
        f"In Python, use qviz.Meanings(kinds={str(output)!r})."
    )
