"""`qviz install-parser`: fetch the English model ahead of time."""

import argparse

from qviz.corpus.parsing import pipeline


def main(arguments: list[str]) -> None:
    argparse.ArgumentParser(
        prog="qviz install-parser",
        description="Fetch spaCy's small English model into the cache folder.",
    ).parse_args(arguments)
    if not pipeline.is_installed():
        pipeline.install()
    print("The English parser is installed.")
