"""`qviz tune`: search the phases on the dev split, and say what the phases add on test."""

import argparse
import json
import math
import sys

from qviz.commands.evaluate import open_pairs, pair_parser, scorer_of_sentences
from qviz.commands.options import add_space_options, meter, model_settings, open_corpus
from qviz.engine import MODELS, PRESETS, WordModel
from qviz.evaluation.tuning import MOST_PAIRS, Tuning, tune


def main(arguments: list[str]) -> None:
    parser = pair_parser("tune", "Search the phases on the dev split, and test them on the rest.")
    parser.add_argument("--model", choices=MODELS, help="default: paper")
    parser.add_argument(
        "--clusters",
        action="append",
        choices=[*PRESETS, "all"],
        help="a preset to try; may be repeated (default: paper)",
    )
    parser.add_argument(
        "--sample",
        type=int,
        default=MOST_PAIRS,
        metavar="N",
        help=f"use at most so many pairs of each split (default: {MOST_PAIRS}; 0 for all)",
    )
    add_space_options(parser)
    parser.set_defaults(phases=None)
    options = parser.parse_intermixed_args(arguments)

    pairs = open_pairs(options.pairs)
    models = scorer_of_sentences(options, pairs) if pairs.are_sentences else _models(options)
    found = tune(models, pairs, meter("Tuning"), most=options.sample or None, seed=options.seed)
    if found.test.caveat:
        print(f"On the test split: {found.test.caveat}", file=sys.stderr)
    print(json.dumps(_data(found)) if options.json else "\n".join(_lines(found)))


def _models(options: argparse.Namespace) -> dict[str, WordModel]:
    """One for each preset."""
    name, presets = options.model or "paper", options.clusters or ["paper"]
    corpus, settings = open_corpus(options.corpus, options.language), model_settings(options, name)
    settings.pop("clusters", None)
    return {
        preset: MODELS[name](corpus, clusters=preset, **settings)
        for preset in (PRESETS if "all" in presets else presets)
    }


def _data(found: Tuning) -> dict[str, object]:
    return {
        "model": found.test.model,
        "clusters": None if found.dev.judgements.are_sentences else found.best.name,
        "phases": found.best.best.phases,
        "dev": found.best.best.spearman,
        "test": found.test.spearman._asdict(),
        "test_at_zero": found.test_at_zero.spearman._asdict(),
        "phases_add": found.phases_add._asdict(),
        "pairs": {"dev": len(found.dev.judgements), "test": len(found.test.judgements)},
        "sampled": found.sampled,
        "presets": {
            t.name: {"zero": t.zero.spearman, "grid": t.grid.spearman, "refined": t.best.spearman}
            for t in found.trials
        },
    }


def _lines(found: Tuning) -> list[str]:
    sampled = ", sampled" if found.sampled else ""
    phases = ",".join(f"{round(math.degrees(p), 2) % 360:g}deg" for p in found.best.best.phases)
    verdict = "" if found.phases_add.excludes_zero else " (no clear difference)"
    is_words = not found.dev.judgements.are_sentences
    model = f"--model {found.test.model} --clusters {found.best.name} " if is_words else ""
    return [
        f"Spearman on the dev split ({len(found.dev.judgements):,} pairs{sampled})",
        f"{'clusters' if is_words else '':16}{'phases 0':>9}{'grid':>9}{'refined':>9}",
        *(
            f"{t.name:16}{t.zero.spearman:9.3f}{t.grid.spearman:9.3f}{t.best.spearman:9.3f}"
            for t in found.trials
        ),
        f"best: {model}--phases {phases}",
        "",
        f"On the test split ({len(found.test.judgements):,} pairs{sampled}), with 95% intervals",
        f"at those phases:  {found.test.spearman}",
        f"with phases 0:    {found.test_at_zero.spearman}",
        f"the phases add:   {found.phases_add}{verdict}",
    ]
