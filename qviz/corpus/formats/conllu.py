"""Reading and writing CoNLL-U."""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from qviz.corpus.sentence import PARTS_OF_SPEECH, Sentence, Token, check_tree
from qviz.corpus.store import Corpus, Document
from qviz.errors import QvizError

MAX_PARSED_TOKENS = 2_000
COLUMNS_FROM = 50_000  # characters; less text is read by line before Arrow has loaded

_TAGS = {tag: tag for tag in PARTS_OF_SPEECH} | {"CONJ": "CCONJ", "SPACE": "PUNCT"}
_NO_LEMMA = {"_", "", "-PRON-"}
_NUMBERS = {str(number) for number in range(MAX_PARSED_TOKENS + 1)}
_OTHER_LINE = re.compile(rb"\n(?![0-9]+\t)(.*)")
_RANGE_OR_EMPTY_NODE = re.compile(rb"[0-9]+[-.][0-9]+(?:\t\S+){9}")
_MARK = re.compile(r"#[#\s]*(newdoc|newpar|title(?=\s*=))[^=]*=?(.*)", re.IGNORECASE)


class Mark(NamedTuple):
    """A comment that bears on where documents start and what they are called."""

    sentence: int  # how many sentences come before it
    key: str  # newdoc, newpar or title
    value: str


class Part(NamedTuple):
    """A stretch of sentences, not yet divided into documents."""

    corpus: Corpus | None
    marks: list[Mark]

    @classmethod
    def of(cls, sentences: list[Sentence], marks: list[Mark]) -> "Part":
        return cls(Corpus.of([Document(sentences)]) if sentences else None, marks)

    @property
    def sentence_count(self) -> int:
        return self.corpus.sentence_count if self.corpus else 0


def read_conllu(lines: Iterable[str], name: str, notes: list[str]) -> Iterator[Document]:
    """The documents of a file. If it marks none, `notes` gains how it was divided."""
    sentences, marks = _by_line(lines, name, 1)
    titles = divide(marks, len(sentences), name, notes)
    for start, end in itertools.pairwise([*titles, len(sentences)]):
        yield Document(sentences[start:end], titles[start])


def read_part(text: str, name: str, first_line: int = 1) -> Part:
    """Whole sentences of CoNLL-U. The slow way takes what is irregular, and names any fault."""
    part = _by_column(text) if len(text) >= COLUMNS_FROM else None
    return part or Part.of(*_by_line(text.split("\n"), name, first_line))


def divide(marks: list[Mark], count: int, name: str, notes: list[str]) -> dict[int, str]:
    """The first sentence of each document in a file of `count` sentences, with its title."""
    if any(mark.key == "newdoc" for mark in marks):
        titles, start = {0: ""}, 0
        for sentence, key, value in marks:
            start = sentence if key == "newdoc" else start
            if key != "newpar":
                titles[start] = value
        return {start: title for start, title in titles.items() if start < count}
    if not count:
        raise QvizError(f"{name} holds no sentences; choose a file that has some.")
    paragraphs = [mark.sentence for mark in marks if mark.key == "newpar" and mark.sentence < count]
    unit = "paragraph" if paragraphs else "sentence"
    notes.append(f"{name} has no “# newdoc” lines, so each {unit} is a document of its own.")
    return dict.fromkeys([0, *paragraphs] if paragraphs else range(count), "")


def _plain(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
        for curly, straight in zip("‘’“”", "''\"\"", strict=True):
            text = text.replace(curly, straight)
    return text


def _marks(comment: str, sentence: int) -> list[Mark]:
    match = _MARK.match(comment)
    return [Mark(sentence, match[1].lower(), _plain(match[2]).strip())] if match else []


def _by_column(text: str) -> Part | None:
    """All the tokens at once, or None unless the text is faultless."""
    stretches = _OTHER_LINE.split(b"\n" + text.encode(errors="replace"))
    blocks, others = stretches[::2], stretches[1::2]
    if not (table := _table(b"".join(blocks))):
        return None
    index, form, lemma, pos, heads, relation, misc = table
    if not all(value in _NUMBERS for value in (*index.values, *heads.values)):
        return None
    if not _TAGS.keys() >= set(pos.values) or {"_", ""} & {*relation.values} or "" in misc.values:
        return None
    number, head = (each.mapped(map(int, each.values), np.uint16) for each in (index, heads))
    starts = np.append(np.flatnonzero(number == 1), len(number))
    before = np.cumsum([block.count(b"\n") for block in blocks])  # tokens, for each other line
    if before[-1] != len(number) or starts[0] or not _are_trees(number, head, starts):
        return None

    marks = []
    sentence = np.searchsorted(starts, before)
    between = starts[sentence] == before
    for line, at, is_between in zip(others, sentence.tolist(), between.tolist(), strict=False):
        if is_between and line.startswith(b"#"):
            marks += _marks(line.decode(), at)
        elif (line or not is_between) and not _RANGE_OR_EMPTY_NODE.fullmatch(line):
            return None

    tags, labels = [_TAGS[tag] for tag in pos.values], [label.lower() for label in relation.values]
    offsets = np.cumsum([len(form.values), len(lemma.values), len(tags)]).tolist()
    missing = lemma.mapped(map(_NO_LEMMA.__contains__, lemma.values), bool)
    corpus = Corpus(
        strings=[*form.values, *lemma.values, *tags, *labels],
        form=form.codes,
        lemma=np.where(missing, form.codes, lemma.codes + offsets[0]),
        pos=pos.codes + offsets[1],
        head=head,
        relation=relation.codes + offsets[2],
        space_after=misc.mapped(("SpaceAfter=No" not in value for value in misc.values), bool),
        sentence_starts=starts,
        document_starts=np.array([0, len(starts) - 1]),
        titles=[""],
    )
    return Part(corpus, marks)


class _Column(NamedTuple):
    codes: np.ndarray  # per token; they index the values
    values: list[str]

    def mapped(self, meanings: Iterable[object], kind: type) -> np.ndarray:
        return np.fromiter(meanings, kind)[self.codes]


def _table(lines: bytes) -> list[_Column] | None:
    """The columns that we use, or None unless every line has ten."""
    import pyarrow as pa  # only here, as it is slow to load
    from pyarrow import csv

    names = ["id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"]
    used = [name for name in names if name not in ("xpos", "feats", "deps")]
    coded = dict.fromkeys(used, pa.dictionary(pa.int32(), pa.string()))
    try:
        table = csv.read_csv(
            pa.BufferReader(lines),
            csv.ReadOptions(use_threads=False, block_size=len(lines) + 1, column_names=names),
            csv.ParseOptions(delimiter="\t", quote_char=False),
            csv.ConvertOptions(column_types=coded, include_columns=used),
        )
    except pa.ArrowInvalid:
        return None
    columns = []
    for column in (each.chunk(0) for each in table.columns if len(each)):
        values = _plain("\t".join(column.dictionary.to_pylist())).split("\t")
        columns.append(_Column(np.from_dlpack(column.indices).copy(), list(map(str.strip, values))))
    return columns


def _are_trees(number: np.ndarray, head: np.ndarray, starts: np.ndarray) -> bool:
    """Whether words are numbered in order, and heads lead from each of them to a root."""
    lengths = np.diff(starts)
    first = np.repeat(starts[:-1], lengths)
    tokens = np.arange(len(number))
    if (number != tokens - first + 1).any() or (head > np.repeat(lengths, lengths)).any():
        return False
    above = np.where(head > 0, first + head - 1, tokens)
    for _ in range(int(lengths.max()).bit_length()):
        above = above[above]  # twice as far up each time
    return not head[above].any()


def _by_line(lines: Iterable[str], name: str, start: int) -> tuple[list[Sentence], list[Mark]]:
    sentences: list[Sentence] = []
    marks: list[Mark] = []
    tokens: list[Token] = []
    first_line = 0
    for number, line in enumerate(itertools.chain(lines, [""]), start):
        # Files that were joined end to end keep their byte order marks.
        line = _plain(line).lstrip("\ufeff").strip()
        if tokens and (not line or line.startswith(("#", "1\t"))):
            try:
                check_tree(tokens)
            except QvizError as error:
                raise QvizError(f"{name}, sentence at line {first_line}: {error}") from None
            sentences.append(Sentence(tuple(tokens)))
            tokens = []
        if line.startswith("#"):
            marks += _marks(line, len(sentences))
        elif line:
            first_line = first_line if tokens else number
            try:
                token = _token(line, len(tokens) + 1)
            except QvizError as error:
                raise QvizError(f"{name}, line {number}: {error}") from None
            if token:
                tokens.append(token)
    return sentences, marks


def _token(line: str, position: int) -> Token | None:
    """The token on a line, or None for a multiword range (2-3) or an empty node (2.1)."""
    fields = line.split("\t")
    if len(fields) != 10 and len(fields := line.split()) != 10:  # editors turn tabs to spaces
        columns = line.count("\t") + 1
        raise QvizError(
            f"CoNLL-U needs 10 columns with tabs between them, and this line has {columns}; "
            "put _ in each empty one."
        )
    index, form, lemma, tag, _, _, head, relation, _, misc = map(str.strip, fields)
    if index != str(position):
        if re.fullmatch(r"\d+[-.]\d+", index):
            return None
        raise QvizError(f"This word should be number {position}, not “{index[:20]}”; renumber it.")
    if position > MAX_PARSED_TOKENS:
        raise QvizError(f"A sentence may have at most {MAX_PARSED_TOKENS:,} words; split this one.")
    if tag not in _TAGS:
        raise QvizError(
            f"“{tag[:20]}” in column 4 is not a universal part of speech; "
            "use one such as NOUN or VERB."
        )
    if not head.isdecimal() or len(head) > 9 or relation in ("_", ""):
        raise QvizError(
            "Columns 7 and 8 need the head's number and the relation; "
            "parse the file first, or use its plain text."
        )
    lemma = form if lemma in _NO_LEMMA else lemma
    return Token(form, lemma, _TAGS[tag], int(head), relation.lower(), "SpaceAfter=No" not in misc)


def write_conllu(documents: Iterable[Document]) -> str:
    lines = []
    for number, (sentences, title) in enumerate(documents, 1):
        lines.append(f"# newdoc id = {title}" if title else "# newdoc")
        for position, sentence in enumerate(sentences, 1):
            lines += [f"# sent_id = {number}-{position}", f"# text = {sentence.text}"]
            for index, (form, lemma, pos, head, relation, space) in enumerate(sentence.tokens, 1):
                misc = "_" if space or index == len(sentence.tokens) else "SpaceAfter=No"
                lines.append(
                    f"{index}\t{form}\t{lemma}\t{pos}\t_\t_\t{head}\t{relation}\t_\t{misc}"
                )
            lines.append("")
    return "\n".join(lines) + "\n"
