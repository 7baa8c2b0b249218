"""`qviz kinds`: learn from an English corpus that a dog is a kind of animal, and so on."""

import argparse

from qviz.commands.options import VECTORS_HELP, meter, open_corpus
from qviz.corpus.formats.files import as_path
from qviz.english.file import is_kinds_file, write_kinds
from qviz.english.vectors import english_vectors, open_vectors
from qviz.making.kinds import find_kinds
from qviz.support.writing import require_writable


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="qviz kinds",
        description="Find each noun's kinds, by patterns like “animals such as dogs”.",
    )
    parser.add_argument("corpus", help="a corpus file from `qviz build`, or any file or folder")
    parser.add_argument("-o", "--output", required=True, metavar="FILE", help="such as kinds.npz")
    parser.add_argument("--vectors", metavar="FILE", help=VECTORS_HELP)
    options = parser.parse_args(arguments)

    output = as_path(options.output)
    require_writable(output, is_kinds_file)
    vectors = open_vectors(options.vectors) if options.vectors else english_vectors()
    kinds = find_kinds(open_corpus(options.corpus), vectors, meter("Reading"))
    write_kinds(kinds, output)
    print(
        f"Wrote {output}: {sum(map(len, kinds.values())):,} kinds of {len(kinds):,} nouns. "
        f"In Python, use qviz.Meanings(kinds={str(output)!r})."
    )
