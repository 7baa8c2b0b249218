"""From any amount of text to one corpus file, on every core, resuming where it was stopped."""

import contextlib
import itertools
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from importlib import metadata
from pathlib import Path

from qviz.corpus.building import jobs
from qviz.corpus.building.joining import join
from qviz.corpus.formats import archive, pieces
from qviz.corpus.formats.files import corpus_files, streamed
from qviz.corpus.formats.pieces import Piece
from qviz.corpus.parsing import pipeline
from qviz.corpus.relations import RELATION_IDS
from qviz.corpus.store import Corpus
from qviz.errors import QvizError

# Told the bytes of input done, their total, and whether an earlier run had done the last of them.
BuildProgress = Callable[[int, int, bool], None]

Job = tuple[list[Piece], int]  # and the bytes of input up to its end


def build(
    inputs: Sequence[Path],
    output: Path,
    *,
    parser: str | None = None,
    line_documents: bool = False,
    processes: int | None = None,
    progress: BuildProgress | None = None,
    prepare: Callable[[Corpus], object] | None = None,
) -> Corpus:
    """`parser` names a spaCy pipeline. `prepare` may add to `derived` before the file is saved."""
    files = _input_files(inputs)
    _check_output(output, files)
    total = sum(file.stat().st_size for file in files)
    folder = work_folder(output)
    version = " ".join([str(archive.FORMAT), *map(metadata.version, ("qviz", "spacy"))])
    run = partial(jobs.run, folder=folder, parser=parser, version=version)
    done = []
    try:
        folder.mkdir(exist_ok=True)
        todo = _jobs(files, line_documents, parser)
        for result, position in _in_order(run, todo, processes or cores()):
            done.append(result)
            if progress:
                progress(position, total, result.reused)
        corpus = _assembled(done, files)
        if prepare:
            prepare(corpus)
        archive.save(corpus, folder / archive.SUFFIX)
        (folder / archive.SUFFIX).replace(output)
        # By name, in case the user keeps something else in a folder that is called the same.
        for pattern in ("[0-9a-f]" * 64 + ".*", ".*.partial"):
            for file in folder.glob(pattern):
                file.unlink()
    except OSError as error:
        raise QvizError(
            f"Cannot write {output} ({error.strerror}); choose a folder that has room for it."
        ) from None
    except (BrokenProcessPool, MemoryError):
        raise QvizError(
            "The build ran out of memory or lost a process; "
            "run it again with fewer --jobs, and it will carry on."
        ) from None
    finally:
        with contextlib.suppress(OSError):
            folder.rmdir()  # only if it is empty
    return corpus


def work_folder(output: Path) -> Path:
    """Where finished jobs wait until the whole file is written."""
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


def _check_output(output: Path, files: list[Path]) -> None:
    if output.is_dir():
        raise QvizError(f"{output} is a folder; name a file, such as {output / 'corpus.qviz'}.")
    if not output.parent.is_dir():
        raise QvizError(f"There is no folder {output.parent}; make it, or write elsewhere.")
    if output.exists() and any(map(output.samefile, files)):
        raise QvizError(f"{output} is one of the inputs; give the corpus file another name.")
    if output.exists() and not archive.is_archive(output):
        raise QvizError(f"{output} exists and is not a corpus file; give another name.")


def _jobs(files: list[Path], line_documents: bool, parser: str | None) -> Iterator[Job]:
    """Small pieces of one kind go together, so that many short files cost no more than one."""
    job: list[Piece] = []
    size = position = before = 0
    for file in files:
        with streamed(file) as (stream, tell):
            for piece in pieces.pieces_of(stream, str(file), line_documents=line_documents):
                parsed = piece.unit == "conllu"
                full = size >= (pieces.CONLLU_CHARACTERS if parsed else pieces.TEXT_CHARACTERS)
                if job and (full or parsed != (job[0].unit == "conllu")):
                    yield job, position
                    job, size = [], 0
                if not (job or parsed or parser):
                    pipeline.install()  # here, or every worker would fetch it
                job.append(piece)
                size, position = size + len(piece.text), before + tell()
        before += file.stat().st_size
    if job:
        yield job, before


def _in_order(
    run: Callable[[list[Piece]], jobs.Done], todo: Iterator[Job], processes: int
) -> Iterator[tuple[jobs.Done, int]]:
    """Do the jobs, reading no further ahead than keeps every process busy."""
    first = list(itertools.islice(todo, 2))
    everything: Iterable[Job] = itertools.chain(first, todo)
    if processes == 1 or len(first) < 2:
        yield from ((run(job), position) for job, position in everything)
        return
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _follow_parent)
    waiting: deque[tuple[Future[jobs.Done], int]] = deque()
    try:
        for job, position in everything:
            waiting.append((pool.submit(run, job), position))
            if len(waiting) > 3 * processes:
                future, position = waiting.popleft()
                yield future.result(), position
        for future, position in waiting:
            yield future.result(), position
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""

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
        others = ", nor does any other input" * (len(files) > 1)
        raise QvizError(f"{files[0]} holds no sentences{others}; choose a file that has some.")
    corpus = join((archive.load(each.file) for each in done if each.file), graphs=True)
    # Notes travel with the file, so they leave out the folders of the one who built it.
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
