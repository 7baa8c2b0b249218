"""`qviz install-parser`: fetch parsers ahead of time."""

import argparse

from qviz.corpus.languages import NAMES, code_of
from qviz.corpus.parsing import pipeline


def run(options: argparse.Namespace) -> None:
    for language in [code_of(each) for each in options.languages or ["en"]]:
        pipeline.install_and_check(language)
        print(f"The {NAMES[language]} parser is installed.")
