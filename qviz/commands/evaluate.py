"""`qviz evaluate`: how well a model's similarities agree with people's."""

import argparse
import json
import sys
import time

from qviz.commands.options import (
    CORPUS_HELP,
    add_model_options,
    model_settings,
    open_corpus,
    sketchbook,
)
from qviz.errors import QvizError
from qviz.evaluation import MODELS, Judgements, evaluate, make_scorer, read_pairs
from qviz.evaluation.pairs import SPLITS
from qviz.evaluation.scoring import require_pairs
from qviz.support.allowance import Progress

_SECONDS_BETWEEN_LOG_LINES = 20


def main(arguments: list[str]) -> None:
    parser = pair_parser("evaluate", "Correlate a model's similarities with human scores.")
    models = "; ".join(f"{name}: {label}" for name, label in MODELS.items())
    parser.add_argument("--model", default="paper", choices=MODELS, metavar="NAME", help=models)
    parser.add_argument("--split", default="all", choices=SPLITS, help="70/30 (default: all)")
    parser.add_argument("--against", choices=MODELS, metavar="NAME", help="a model to compare with")
    add_model_options(parser)
    options = parser.parse_args(arguments)

    judgements = require_pairs(open_pairs(options.pairs).split(options.split, options.seed))
    corpus = open_corpus(options.corpus)
    settings = model_settings(options, options.model)
    if options.against and sketchbook(options.corpus):
        raise QvizError("Other models need running text, not sketches; leave out --against.")
    result = evaluate(make_scorer(options.model, corpus, **settings), judgements, meter("Scoring"))
    value, low, high = result.spearman
    found = {"spearman": value, "interval": [low, high], "pairs": len(judgements)}
    found |= {"scored": int(result.scored.sum()), "model": options.model, "split": options.split}
    lines = [
        f"{options.model} ({MODELS[options.model]}) on {judgements.name}, {options.split} pairs",
        f"Spearman, with its 95% interval: {result.spearman}",
        f"scored: {found['scored']:,} of {len(judgements):,} pairs; any others count as 0",
    ]
    if options.against:
        other = evaluate(make_scorer(options.against, corpus), judgements, meter(options.against))
        gap = result.minus(other)
        found["against"] = {"model": other.model, "difference": gap.value, "interval": gap[1:]}
        lines.append(f"minus {other.model} ({MODELS[other.model]}): {gap}")
    if result.caveat:
        print(result.caveat, file=sys.stderr)
    print(json.dumps(found) if options.json else "\n".join(lines))


def pair_parser(command: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"qviz {command}", description=description)
    parser.add_argument("corpus", help=CORPUS_HELP)
    parser.add_argument(
        "pairs",
        help="a file with two words and a score on each line, or a folder of such files; "
        "with gensim, also wordsim353 or simlex",
    )
    parser.add_argument("--seed", type=int, default=0, help="of the split (default: 0)")
    parser.add_argument("--json", action="store_true")
    return parser


def open_pairs(name: str) -> Judgements:
    judgements = read_pairs(name)
    for note in judgements.notes:
        print(note, file=sys.stderr)
    return judgements


def meter(label: str) -> Progress:
    """Progress on standard error: one line that changes in a terminal, a few lines in a log."""
    shown = time.monotonic()

    def show(done: int, total: int) -> None:
        nonlocal shown
        line = f"{label}: {done / total:.0%}" if done < total else ""
        if sys.stderr.isatty():
            print(f"{line:20}", end="\r", file=sys.stderr, flush=True)
        elif line and time.monotonic() - shown > _SECONDS_BETWEEN_LOG_LINES:
            shown = time.monotonic()
            print(line, file=sys.stderr, flush=True)

    return show
