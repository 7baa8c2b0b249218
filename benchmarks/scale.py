"""Speed and memory on a large corpus: `python -m benchmarks.scale CORPUS_FOLDER`.

The folder holds CoNLL-U files with `# newdoc` lines. Each ratio is of two timings of this run.
"""

import argparse
import bz2
import contextlib
import itertools
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import conllu
import numpy as np
import psutil

import qviz
from qviz.corpus.building.build import cores
from qviz.corpus.formats.files import corpus_files, read_text, streamed
from qviz.corpus.parsing import pipeline

PARTS = ("read", "raw", "build", "compare")
RAW_DOCUMENTS = 500


class Cost(NamedTuple):
    wall: float
    cpu: float
    gigabytes: float  # the peak of the resident memory of all its processes together

    def __str__(self) -> str:
        return f"{self.wall:.1f} s, {self.cpu:.1f} s of CPU, {self.gigabytes:.2f} GB"


def run(statement: str) -> Cost:
    """What a statement costs in a new interpreter, with every process that it starts."""
    before, start, peak = os.times(), time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-c", statement])
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.05)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, statement)
    after = os.times()
    cpu = after.children_user + after.children_system
    cpu -= before.children_user + before.children_system
    return Cost(time.perf_counter() - start, cpu, peak / 1e9)


def build(source: Path, output: Path) -> Cost:
    arguments = ["build", str(source), "-o", str(output)]
    return run(f"import sys, qviz.cli; sys.exit(qviz.cli.main({arguments!r}))")


def seconds(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    return time.process_time() - start


def best_of(rounds: int, *actions: Callable[[], object]) -> list[float]:
    """CPU times, taken in turns so that all of them meet the same load."""
    return np.min([[seconds(action) for action in actions] for _ in range(rounds)], axis=0).tolist()


def report(what: str, value: float, relation: str, target: float, unit: str = "×") -> None:
    met = value >= target if relation == "≥" else value <= target
    verdict = "met" if met else "MISSED"
    print(f"== {what}: {value:.2f}{unit} (target {relation} {target:g}{unit}): {verdict}")


def reading(first: Path, scratch: Path) -> None:
    plain = scratch / "plain.conllu"
    plain.write_text(read_text(first), encoding="utf-8")

    def theirs() -> None:
        with plain.open(encoding="utf-8") as file:
            sum(map(len, conllu.parse_incr(file)))

    slow, fast = best_of(3, theirs, lambda: qviz.read(plain))
    print(f"{qviz.read(plain)}: conllu {slow:.2f} s, qviz {fast:.2f} s of CPU")
    report("Reading CoNLL-U, speed over conllu's", slow / fast, "≥", 5)


def bare_spacy(path: str) -> None:
    """The same pipeline, with an equal share for each core and nothing kept or sent back."""
    texts = Path(path).read_text(encoding="utf-8").split("\n\n")
    with multiprocessing.get_context("spawn").Pool(cores()) as pool:
        pool.map(_parse, [texts[share :: cores()] for share in range(cores())])


def _parse(texts: list[str]) -> None:
    # With its default of 256, documents of this length take it longer, and gigabytes.
    sum(map(len, pipeline.load().pipe(texts, batch_size=8)))


def raw_text(first: Path, scratch: Path) -> None:
    documents = itertools.islice(qviz.read(first).documents(), RAW_DOCUMENTS)
    text = scratch / "raw.txt"
    paragraphs = (" ".join(sentence.text for sentence in each.sentences) for each in documents)
    text.write_text("\n\n".join(paragraphs), encoding="utf-8")
    pipeline.install()
    bare = run(f"from benchmarks.scale import bare_spacy; bare_spacy({str(text)!r})")
    arguments = f"[Path({str(text)!r})], Path({str(scratch / 'raw.qviz')!r})"
    parsed = run(
        f"from pathlib import Path; from qviz.corpus.building.build import build; build({arguments})"
    )
    whole = build(text, scratch / "raw.qviz")
    print(f"{qviz.read(scratch / 'raw.qviz')}\nbare spaCy: {bare}")
    for name, cost in (("without word vectors", parsed), ("with word vectors", whole)):
        print(f"{name}: {cost}")
        report(f"Building from raw text {name}, over bare spaCy", cost.wall / bare.wall, "≤", 1.15)
        report("The same in CPU time", cost.cpu / bare.cpu, "≤", 1.15)


def lines_of(folder: Path) -> Iterator[str]:
    for file in corpus_files(folder):
        with streamed(file) as (stream, _):
            yield from stream


def building(folder: Path, whole: Path, tenth: Path, scratch: Path) -> None:
    large = build(folder, whole)
    source, left = scratch / "tenth.conllu.bz2", len(qviz.read(whole).form) // 10
    with bz2.open(source, "wt", encoding="utf-8") as file:
        for line in lines_of(folder):
            if left <= 0 and line.startswith("# newdoc"):
                break
            left -= line[0].isdigit()
            file.write(line)
    small = build(source, tenth)
    print(f"a tenth: {small}\nall: {large}; the file has {whole.stat().st_size / 1e6:.0f} MB")
    report("Building, memory", large.gigabytes, "≤", 4, " GB")
    report("Building ten times the text", large.wall / small.wall, "≤", 12)
    report("The same in CPU time", large.cpu / small.cpu, "≤", 12)


def common_nouns(corpus: qviz.Corpus, among: int) -> list[str]:
    return [word for word in corpus.graph.words[:among] if corpus.pos_of(word) == "NOUN"]


def comparing(whole: Path, tenth: Path) -> None:
    corpora = qviz.read(tenth), qviz.read(whole)
    nouns = common_nouns(corpora[1], 100)[:2]
    actions = (lambda corpus=corpus: qviz.Model(corpus).similarity(*nouns) for corpus in corpora)
    small, large = best_of(5, *actions)
    print(f"{' and '.join(nouns)}: {small:.3f} s in a tenth, {large:.3f} s in all")
    report("Comparing in ten times the text", large / small, "≤", 12)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--keep", type=Path, help="a folder for whole.qviz and tenth.qviz")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    print(f"{cores()} cores, load {psutil.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as name:
        scratch, first = Path(name), corpus_files(options.folder)[0]
        whole, tenth = ((options.keep or scratch) / f"{size}.qviz" for size in ("whole", "tenth"))
        whole.parent.mkdir(parents=True, exist_ok=True)
        if "read" in options.only:
            reading(first, scratch)
        if "raw" in options.only:
            raw_text(first, scratch)
        needed = "compare" in options.only and not tenth.exists()
        if "build" in options.only or needed:
            building(options.folder, whole, tenth, scratch)
        if "compare" in options.only:
            comparing(whole, tenth)


if __name__ == "__main__":
    main()
