"""One job of a build: a process reads or parses some pieces, and saves the result."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from qviz.corpus.building.joining import join
from qviz.corpus.formats import archive
from qviz.corpus.formats.conllu import Mark, Part, read_part
from qviz.corpus.formats.pieces import Outline, Piece, sentences_of
from qviz.corpus.languages import UNKNOWN
from qviz.corpus.parser import MAX_WORD_CHARACTERS, check_lengths, parse_sentences
from qviz.corpus.parsing import pipeline
from qviz.corpus.sentence import Sentence
from qviz.errors import QvizError

_BATCH = 256  # sentences; one that proves too long has its batch parsed again
_WORDS_KEPT = 10_000


class Done(NamedTuple):
    file: Path | None  # its sentences and their graph, if it has any
    outlines: list[Outline]
    divided: list[tuple[str, str]]  # the file and the first words of each over-long sentence
    reused: bool


def run(pieces: list[Piece], parser: str, folder: Path, version: str) -> Done:
    """Do a job, or reuse its saved result. Results are named by a hash of their input."""
    contents = [(piece.text, piece.unit, piece.opens, piece.title) for piece in pieces]
    key = hashlib.sha256(json.dumps([version, parser, contents]).encode()).hexdigest()
    file, summary = folder / f"{key}{archive.SUFFIX}", folder / f"{key}.json"
    try:
        found = json.loads(summary.read_bytes())
        if any(count for count, _, _ in found):
            archive.load(file)
        reused = True
    except (OSError, ValueError, QvizError):  # not done yet, or cut short
        parts, divided = zip(*_read(pieces, parser), strict=True)
        if corpora := [part.corpus for part in parts if part.corpus]:
            corpus = join(corpora)
            corpus.language = UNKNOWN  # the language is set later, for the whole corpus
            file.unlink(missing_ok=True)  # a damaged one
            archive.save(corpus, file)
        found = [(p.sentence_count, p.marks, d) for p, d in zip(parts, divided, strict=True)]
        summary.write_text(json.dumps(found))
        reused = False
    outlines, openings = [], []
    for piece, (count, marks, long) in zip(pieces, found, strict=True):
        outlines.append(Outline(piece.name, piece.opens, count, [Mark(*mark) for mark in marks]))
        openings += [(piece.name, opening) for opening in long]
    return Done(file if any(count for count, _, _ in found) else None, outlines, openings, reused)


def _read(pieces: list[Piece], parser: str) -> Iterator[tuple[Part, list[str]]]:
    """Each piece's sentences, and the first words of those that had to be divided."""
    if pieces[0].unit == "conllu":
        yield from ((read_part(piece.text, piece.name, piece.line), []) for piece in pieces)
        return
    nlp = pipeline.load(parser)  # now, so that its faults are not blamed on a sentence
    split = [sentences_of(piece, str(nlp.lang)) for piece in pieces]
    everything = [text for texts, _ in split for text in texts]
    if len(nlp.vocab) < _WORDS_KEPT:
        # spaCy forgets the words it meets while parsing. Preloading common ones saves an eighth of
        # the time.
        for text in (text for text in everything if len(text) < MAX_WORD_CHARACTERS):
            nlp.make_doc(text)
    parsed = _parsed(everything, parser)
    for texts, marks in split:
        sentences: list[Sentence] = []
        starts, divided = [0], []
        for text, stretches in zip(texts, parsed, strict=False):
            sentences += stretches
            starts.append(len(sentences))
            if len(stretches) > 1:
                divided.append(text[:40])
        marks = [mark._replace(sentence=starts[mark.sentence]) for mark in marks]
        yield Part.of(sentences, marks), divided


def _parsed(texts: list[str], parser: str) -> Iterator[list[Sentence]]:
    """For each text its tree, or several if it is too long for one."""
    for start in range(0, len(texts), _BATCH):
        batch = [_short_enough(text) for text in texts[start : start + _BATCH]]
        try:
            stretches = [stretch for each in batch for stretch in each]
            trees = iter(parse_sentences(stretches, pipeline=parser, alone=True))
            yield from [[next(trees) for _ in each] for each in batch]
        except QvizError:  # spaCy found more tokens in one of them than we did
            yield from ([t for s in each for t in _parsed_in_halves(s, parser)] for each in batch)


def _short_enough(text: str) -> list[str]:
    try:
        check_lengths([text])
    except QvizError:
        return [stretch for half in _halves(text) for stretch in _short_enough(half)]
    return [text]


def _parsed_in_halves(text: str, parser: str) -> list[Sentence]:
    try:
        return parse_sentences([text], pipeline=parser)
    except QvizError:
        if len(text) == 1:
            raise
        return [tree for half in _halves(text) for tree in _parsed_in_halves(half, parser)]


def _halves(text: str) -> tuple[str, str]:
    """Cut near the middle: after punctuation if there is some, or else at a space."""
    third = len(text) // 3
    places = (r"[;:.] |[。！？]", ", ", " ")
    found = (re.compile(place).search(text, third, 2 * third) for place in places)
    cut = next((match.end() for match in found if match), len(text) // 2)
    return text[:cut].strip(), text[cut:].strip()
