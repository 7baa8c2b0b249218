"""`qviz build`: parse or read many files, and save them as one corpus file."""

import argparse
import sys
import time
from datetime import timedelta

from qviz.corpus.building.build import build, work_folder
from qviz.corpus.formats.files import as_path
from qviz.corpus.store import Corpus
from qviz.engine import latent
from qviz.errors import QvizError

_SECONDS_BETWEEN_LOG_LINES = 10


class Meter:
    """Shows a build's progress and the time left, on standard error."""

    def __init__(self) -> None:
        self.live = sys.stderr.isatty()
        self.shown = self.since = time.monotonic()
        self.skipped = self.reused = self.jobs = self.width = 0

    def __call__(self, done: int, total: int, reused: bool) -> None:
        now = time.monotonic()
        self.jobs += 1
        line = f"Reading: {done / total:.0%}"
        if reused:  # it took no time, so it says nothing about the time left
            self.reused, self.skipped, self.since = self.reused + 1, done, now
            line += ", kept from the last run"
        elif done > self.skipped:
            left = (now - self.since) * (total - done) / (done - self.skipped)
            line += f", about {timedelta(seconds=round(left))} left"
        if self.live:
            print(f"\r{line:{self.width}}", end="", file=sys.stderr, flush=True)
            self.width = len(line)
        elif self.jobs == 1 or now - self.shown >= _SECONDS_BETWEEN_LOG_LINES:
            self.shown = now
            self.say(line)

    def end_line(self) -> None:
        if self.width:
            print(file=sys.stderr)
        self.width = 0

    def say(self, line: str) -> None:
        self.end_line()
        print(line, file=sys.stderr, flush=True)


def run(options: argparse.Namespace) -> None:
    if options.jobs is not None and options.jobs < 1:
        raise QvizError(f"--jobs is {options.jobs}; give a whole number, at least 1.")

    output, meter = as_path(options.output), Meter()

    def prepare(corpus: Corpus) -> None:
        if meter.reused:
            meter.say(f"{meter.reused:,} of {meter.jobs:,} pieces were kept from the last run.")
        meter.say("Computing word vectors and writing the file ...")
        latent.prepare(corpus)

    try:
        corpus = build(
            [as_path(name) for name in options.inputs],
            output,
            language=options.language,
            parser=options.pipeline,
            line_documents=options.line_documents,
            processes=options.jobs,
            progress=meter,
            prepare=prepare,
        )
    except KeyboardInterrupt:
        meter.say(f"Stopped. The same command carries on from {work_folder(output)}.")
        raise
    finally:
        meter.end_line()
    for note in corpus.notes:
        meter.say(note)
    print(
        f"Wrote {output}: {corpus.document_count:,} documents, {corpus.sentence_count:,} "
        f"sentences, {len(corpus.form):,} tokens. Open it with `qviz {output}`."
    )
