"""How good the English vectors, sketches and senses are: python -m benchmarks.english."""

import argparse
import csv
import itertools
import time
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

import qviz
from qviz.english import file
from qviz.english.sketches import Sketchbook
from qviz.english.vectors import read_vectors
from qviz.evaluation import evaluate, make_scorer, read_pairs

DATA = Path(__file__).parent.parent / "tests" / "data"
DEV_WORDS = ("apple", "bass", "chair", "hood", "spring")  # the grouping was tuned on these


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def typed_model(texts: list[str], overlap: float) -> qviz.Model:
    """Each sentence is a document."""
    return qviz.Model(qviz.parse(" ".join(texts).replace(". ", ".\n\n")), overlap=overlap)


def groups_ranked(name: str, overlap: float) -> float:
    """How often a pair of one group scores above a pair of two. A tie counts half."""
    rows = read_rows(DATA / f"{name}.tsv")
    model = typed_model([row["sentences"] for row in rows], overlap)
    scores: dict[bool, list[float]] = {True: [], False: []}
    for a, b in itertools.combinations(rows, 2):
        scores[a["group"] == b["group"]].append(model.similarity(a["word"], b["word"]))
    return float(np.sign(np.subtract.outer(scores[True], scores[False])).mean() + 1) / 2


def cues_right(name: str, overlap: float) -> int:
    """How many cues are closer to their own sense's sentences than to the other sense's."""
    rows = read_rows(DATA / f"{name}.tsv")

    def similarity(sense: dict[str, str], cue: dict[str, str]) -> float:
        model = typed_model([sense["sentences"], cue["cue_sentences"]], overlap)
        return model.similarity(sense["word"], cue["cue"])

    return sum(similarity(row, row) > similarity(rows[at ^ 1], row) for at, row in enumerate(rows))


def report_readings(name: str) -> None:
    """A reading is right if the new state is nearer to the cue for the sentence's sense."""
    space, counts = qviz.Meanings(), Counter[tuple[bool, bool]]()
    for row in read_rows(DATA / f"{name}.tsv"):
        reading = space.read(row["word"], row["sentence"])
        near, far = (
            reading.state.likeness(space.sentence(row[cue])) for cue in ("nearer", "farther")
        )
        counts[near > far, reading.fits] += 1
    print(
        f"{name}: {counts[True, True] + counts[True, False]} of {counts.total()} right, "
        f"{counts[True, False]} right but flagged, {counts[False, True]} wrong and not flagged"
    )


def grouped_right(word: str, rows: list[dict[str, str]]) -> int:
    """How many sentences are in the right group, under the best matching of groups to senses."""
    corpus = qviz.parse("\n\n".join(row["sentence"] for row in rows))
    names, senses = np.unique([row["sense"] for row in rows], return_inverse=True)
    groups = qviz.Model(corpus).sense_groups(word, len(names))
    table = np.array([np.bincount(senses[group], minlength=len(names)) for group in groups])
    return int(table[linear_sum_assignment(table, maximize=True)].sum())


def report_senses(path: Path) -> None:
    rows = read_rows(path)
    by_word = {w: [r for r in rows if r["word"] == w] for w in sorted({r["word"] for r in rows})}
    right = {word: grouped_right(word, own) for word, own in by_word.items()}
    print(", ".join(f"{word} {right[word] / len(own):.2f}" for word, own in by_word.items()))
    parts = {"dev": {*DEV_WORDS} & {*right}, "held out": {*right} - {*DEV_WORDS}, "all": {*right}}
    for name, words in parts.items():
        if words:
            pooled = sum(right[w] for w in words) / sum(len(by_word[w]) for w in words)
            mean = np.mean([right[w] / len(by_word[w]) for w in words])
            print(f"senses, {name}: {pooled:.3f} of sentences; mean over words {mean:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="*", help="files of word pairs, to score by their sketches")
    parser.add_argument("--senses", type=Path, help="a TSV with the columns word, sense, sentence")
    options = parser.parse_args()

    start = time.process_time()
    vectors, book = read_vectors(file.ENGLISH), Sketchbook(file.ENGLISH)
    seconds, size = time.process_time() - start, file.ENGLISH.stat().st_size
    print(f"{vectors}, {book}: {size / 1e6:.1f} MB, loaded in {seconds:.2f} s")
    report_readings("everyday_senses")
    report_readings("everyday_senses_more")
    for suffix, overlap in itertools.product(("", "_held_out"), (0, 1)):
        print(
            f"λ = {overlap}: audience{suffix} {groups_ranked('audience' + suffix, overlap):.3f}, "
            f"two_senses{suffix} {cues_right('two_senses' + suffix, overlap)} of 12"
        )
    for path, overlap in itertools.product(options.pairs, (0, 1)):
        result = evaluate(make_scorer("paper", book.sketches(), overlap=overlap), read_pairs(path))
        print(
            f"λ = {overlap}: {result.judgements.name} {result.spearman}, "
            f"test split {result.split('test').spearman}, {result.scored.sum()} pairs scored"
        )
    if options.senses:
        report_senses(options.senses)


if __name__ == "__main__":
    main()
