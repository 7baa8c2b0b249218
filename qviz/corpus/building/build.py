"""Builds a corpus file from any amount of text. It uses every core, and can resume."""

import contextlib
import itertools
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import filelock

from qviz.corpus.building import jobs
from qviz.corpus.building.joining import join
from qviz.corpus.formats import archive, pieces
from qviz.corpus.formats.files import corpus_files, streamed
from qviz.corpus.formats.pieces import Piece
from qviz.corpus.languages import code_of, require_english
from qviz.corpus.parsing import pipeline
from qviz.corpus.relations import RELATION_IDS
from qviz.corpus.store import Corpus
from qviz.errors import QvizError
from qviz.support.writing import explaining_write_errors, require_writable

# Called with the bytes done, the total, and whether the last job was reused from an earlier run.
BuildProgress = Callable[[int, int, bool], None]

_MAX_WINDOWS_PROCESSES = 61


class _Job(NamedTuple):
    pieces: list[Piece]
    parser: str  # empty for CoNLL-U
    position: int  # the bytes of input up to its end


def build(
    inputs: Sequence[Path],
    output: Path,
    *,
    language: str | None = None,
    parser: str | None = None,
    line_documents: bool = False,
    processes: int | None = None,
    progress: BuildProgress | None = None,
    prepare: Callable[[Corpus], object] | None = None,
) -> Corpus:
    """Build and save a corpus. `parser` names a spaCy pipeline; `prepare` runs before saving."""
    files = _input_files(inputs)
    if output.exists() and any(map(output.samefile, files)):
        raise QvizError(f"{output} is one of the inputs; give the corpus file another name.")
    require_writable(output, archive.starts_as_archive)
    total = sum(file.stat().st_size for file in files)
    language = code_of(language) if language else parser and pipeline.load(parser).lang
    folder = work_folder(output)
    version = " ".join([str(archive.FORMAT), *map(metadata.version, ("qviz", "spacy"))])
    run = partial(jobs.run, folder=folder, version=version)
    done = []
    try:
        with explaining_write_errors(output), _locked(folder, output):
            todo = _jobs(files, line_documents, language, parser)
            for result, position in _in_order(run, todo, processes or cores()):
                done.append(result)
                if progress:
                    progress(position, total, result.reused)
            corpus = _assembled(done, files)
            if language:
                corpus.language = language
            if prepare:
                prepare(corpus)
            archive.save(corpus, output)
            # By name, in case the user keeps something else in a folder that is called the same.
            for pattern in ("[0-9a-f]" * 64 + ".*", ".*.partial"):
                for file in folder.glob(pattern):
                    file.unlink()
    except (BrokenProcessPool, MemoryError):
        raise QvizError(
            "The build ran out of memory or lost a process; "
            "run it again with fewer --jobs, and it will carry on."
        ) from None
    return corpus


@contextlib.contextmanager
def _locked(folder: Path, output: Path) -> Iterator[None]:
    """Lock the work folder against other builds. The system frees the lock if this one dies."""
    folder.mkdir(exist_ok=True)
    lock = filelock.FileLock(folder / ".lock")
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise QvizError(
            f"Another build is writing {output}; wait for it, or give another name."
        ) from None
    try:
        yield
    finally:
        with contextlib.suppress(OSError):  # Windows deletes it on release
            os.unlink(lock.lock_file)
        lock.release()
        with contextlib.suppress(OSError):
            folder.rmdir()  # only if it is empty


def work_folder(output: Path) -> Path:
    """The folder that keeps finished jobs until the corpus file is written."""
    return output.with_name(f"{output.name}.parts")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _input_files(inputs: Sequence[Path]) -> list[Path]:
    """Every file once, however often it was named."""
    files: dict[Path, Path] = {}
    for file in (file for path in inputs for file in corpus_files(path)):
        if not file.is_file():
            raise QvizError(f"There is no file or folder {file}; check the name.")
        if archive.is_archive(file):
            raise QvizError(f"{file} is built already; open it with `qviz {file}`.")
        files.setdefault(file.resolve(), file)
    return list(files.values())


def _jobs(
    files: list[Path], line_documents: bool, language: str | None, parser: str | None
) -> Iterator[_Job]:
    """Group the files' pieces into jobs. Small pieces share a job, so short files are cheap."""
    job: list[Piece] = []
    size = position = before = 0
    name = ""
    for file in files:
        with streamed(file) as (stream, tell):
            for at, piece in enumerate(
                pieces.pieces_of(stream, str(file), line_documents=line_documents)
            ):
                parsed = piece.unit == "conllu"
                if not (at or parsed or language):
                    require_english(piece.text.splitlines(), str(file))
                full = size >= (pieces.CONLLU_CHARACTERS if parsed else pieces.TEXT_CHARACTERS)
                if job and (full or parsed != (job[0].unit == "conllu")):
                    yield _Job(job, name, position)
                    job, size = [], 0
                if not job:
                    name = "" if parsed else parser or pipeline.name_for(language or "en")
                    pipeline.fetch_if_ours(name)  # here, or every worker would fetch it
                job.append(piece)
                size, position = size + len(piece.text), before + tell()
        before += file.stat().st_size
    if job:
        yield _Job(job, name, before)


def _in_order(
    run: Callable[[list[Piece], str], jobs.Done], todo: Iterator[_Job], processes: int
) -> Iterator[tuple[jobs.Done, int]]:
    """Run the jobs in parallel and yield their results in order, without reading far ahead."""
    first = list(itertools.islice(todo, 2))
    everything = itertools.chain(first, todo)
    if processes == 1 or len(first) < 2:
        yield from ((run(job.pieces, job.parser), job.position) for job in everything)
        return
    if sys.platform == "win32":
        processes = min(processes, _MAX_WINDOWS_PROCESSES)
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _follow_parent)
    waiting: deque[tuple[Future[jobs.Done], int]] = deque()
    try:
        for job in everything:
            waiting.append((pool.submit(run, job.pieces, job.parser), job.position))
            if len(waiting) > 3 * processes:
                future, position = waiting.popleft()
                yield future.result(), position
        for future, position in waiting:
            yield future.result(), position
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Make a worker process ignore Ctrl-C, and exit when its parent does."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _assembled(done: list[jobs.Done], files: list[Path]) -> Corpus:
    outlines = [outline for each in done for outline in each.outlines]
    filled = {outline.name for outline in outlines if outline.sentence_count}
    empty = [file for file in files if str(file) not in filled]
    if not filled:
        others = ", nor does any other input" if len(files) > 1 else ""
        raise QvizError(f"{files[0]} holds no sentences{others}; choose a file that has some.")
    corpus = join((archive.load(each.file) for each in done if each.file), graphs=True)
    # Notes are saved in the file, so leave out the builder's folder names.
    pieces.set_documents(corpus, (each._replace(name=Path(each.name).name) for each in outlines))
    notes = list(corpus.notes)
    if empty:
        notes.append(f"Files with no sentences: {len(empty):,}; the first is {empty[0].name}.")
    if divided := [sentence for each in done for sentence in each.divided]:
        name, opening = divided[0]
        notes.append(
            f"Sentences too long to parse whole, and so cut into shorter ones: {len(divided):,}; "
            f"the first is “{opening}…” in {Path(name).name}."
        )
    if 4 * corpus.graph.relation_counts[RELATION_IDS["dep"]] > len(corpus.graph.relation):
        notes.append(
            "Most relations have labels that qviz does not know, and count as “dep”; use the "
            "clusters both-2, or a parser that gives Universal Dependencies."
        )
    if corpus.document_count == 1:
        notes.append(
            "All the text is one document, so each word has one usage; divide it with blank "
            "lines, or build with --line-documents."
        )
    corpus.notes, corpus.built = tuple(notes), True
    return corpus
