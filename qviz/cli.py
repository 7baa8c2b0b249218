"""The `qviz` command."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from qviz.corpus import pipeline
from qviz.corpus.reading import read
from qviz.corpus.store import Corpus
from qviz.engine import notation
from qviz.engine.clusters import PRESETS
from qviz.engine.model import Model
from qviz.errors import QvizError
from qviz.samples import samples


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    commands: dict[str, Callable[[list[str]], None]] = {
        "compare": compare,
        "install-parser": install_parser,
    }
    try:
        if arguments and arguments[0] in commands:
            commands[arguments[0]](arguments[1:])
        else:
            serve(arguments, ", ".join(commands))
    except QvizError as error:
        print(f"qviz: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def open_corpus(name: str) -> Corpus:
    """A file or folder, or else the sample of that name."""
    return samples()[name].corpus if _is_sample(name) else read(name)


def _is_sample(name: str) -> bool:
    return name in samples() and not Path(name).exists()


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--phases", help="one for each cluster, such as pi/4,7pi/4,135deg")
    parser.add_argument("--clusters", default="paper", choices=PRESETS, help="default: paper")
    parser.add_argument("--vocabulary", type=int, default=2000, metavar="N", help="the size of V")


def serve(arguments: list[str], commands: str) -> None:
    parser = argparse.ArgumentParser(
        prog="qviz",
        description="Start the app.",
        epilog=f"Other commands, each with its own --help: {commands}.",
    )
    parser.add_argument("corpus", nargs="?", help="a file, folder or sample to open")
    parser.add_argument("--host", help="default: 127.0.0.1; 0.0.0.0 serves a class")
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args(arguments)
    if options.port is not None and not 0 < options.port < 65536:
        raise QvizError(f"There is no port {options.port}; choose one from 1 to 65535.")

    from qviz.ui import server

    server.run(
        options.host,
        options.port,
        open_browser=not options.no_browser,
        opening=options.corpus and server.Opening.of(options.corpus, _is_sample(options.corpus)),
    )


def compare(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="qviz compare", description="Print Tr(ρ_w ρ_v).")
    parser.add_argument("corpus", help="a file, folder or sample")
    parser.add_argument("words", nargs=2, metavar="WORD")
    add_model_options(parser)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args(arguments)

    corpus = open_corpus(options.corpus)
    for note in corpus.notes:
        print(note, file=sys.stderr)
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


def install_parser(arguments: list[str]) -> None:
    description = "Fetch spaCy's small English model into the cache folder."
    argparse.ArgumentParser(prog="qviz install-parser", description=description).parse_args(
        arguments
    )
    if not pipeline.is_installed():
        pipeline.install()
    print("The English parser is installed.")
