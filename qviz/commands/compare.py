"""`qviz compare`: the similarity of two words."""

import argparse
import json

from qviz.commands.options import add_model_options, open_corpus
from qviz.engine import Model, notation


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="qviz compare", description="Print Tr(ρ_w ρ_v).")
    parser.add_argument("corpus", help="a file, folder or sample")
    parser.add_argument("words", nargs=2, metavar="WORD")
    add_model_options(parser)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args(arguments)

    corpus = open_corpus(options.corpus)
    model = Model(
        corpus, options.phases, clusters=options.clusters, vocabulary_size=options.vocabulary
    )
    first, second = map(corpus.find_word, options.words)
    similarity, cosine = model.similarity(first, second), model.count_cosine(first, second)
    if options.json:
        result = {"words": [first, second], "phases": model.phases, "similarity": similarity}
        print(json.dumps(result | {"count_cosine": cosine}))
        return
    print(f"Tr(ρ_{first} ρ_{second}) = {notation.exact_and_decimal(similarity)}")
    print(f"phases: {', '.join(map(notation.angle, model.phases))}; |V| = {len(model.vocabulary)}")
    print(f"classical count cosine: {notation.decimal(cosine)}")
