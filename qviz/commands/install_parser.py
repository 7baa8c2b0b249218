"""`qviz install-parser`: fetch parsers ahead of time."""

import argparse

from qviz.corpus.languages import NAMES, PIPELINES, code_of
from qviz.corpus.parsing import pipeline


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="qviz install-parser",
        description="Fetch spaCy's pipeline for each language into the cache folder, or replace a damaged one.",
        epilog="\n".join(f"{code}  {NAMES[code]}: {p.terms}" for code, p in PIPELINES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("languages", nargs="*", metavar="LANGUAGE", help="default: en")
    for language in [code_of(each) for each in parser.parse_args(arguments).languages or ["en"]]:
        pipeline.install_and_check(language)
        print(f"The {NAMES[language]} parser is installed.")
