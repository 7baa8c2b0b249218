"""Reading and writing CoNLL-U."""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator

from qviz.corpus.sentence import PARTS_OF_SPEECH, Sentence, Token, check_tree
from qviz.corpus.store import Document
from qviz.errors import QvizError

MAX_PARSED_TOKENS = 2_000

_TAGS = {tag: tag for tag in PARTS_OF_SPEECH} | {"CONJ": "CCONJ", "SPACE": "PUNCT"}
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


def read_conllu(lines: Iterable[str], name: str, notes: list[str]) -> Iterator[Document]:
    """The documents of a file. If it marks none, `notes` gains how it was divided."""
    marked = False
    title = ""
    sentences: list[Sentence] = []
    paragraph_starts: list[int] = []
    for item in _comments_and_sentences(lines, name):
        if isinstance(item, Sentence):
            sentences.append(item)
            continue
        key, _, value = (part.strip() for part in item.lstrip("#").partition("="))
        if key.lower().startswith("newdoc"):
            yield Document(sentences, title)
            marked, title, sentences = True, value, []
        elif key == "title":
            title = value
        elif key.startswith("newpar") and not marked:
            paragraph_starts.append(len(sentences))
    if marked:
        yield Document(sentences, title)
        return
    if not sentences:
        raise QvizError(f"{name} holds no sentences; choose a file that has some.")
    unit = "paragraph" if paragraph_starts else "sentence"
    notes.append(f"{name} has no “# newdoc” lines, so each {unit} is a document of its own.")
    starts = [0, *paragraph_starts] if paragraph_starts else list(range(len(sentences)))
    for start, end in zip(starts, [*starts[1:], len(sentences)], strict=True):
        yield Document(sentences[start:end])


def _comments_and_sentences(lines: Iterable[str], name: str) -> Iterator[str | Sentence]:
    tokens: list[Token] = []
    first_line = 0
    for number, line in enumerate(itertools.chain(lines, [""]), 1):
        if not line.isascii():
            # Files that were joined end to end keep their byte order marks.
            line = unicodedata.normalize("NFC", line).translate(_STRAIGHT_QUOTES).lstrip("\ufeff")
        line = line.strip()
        if tokens and (not line or line.startswith(("#", "1\t"))):
            try:
                check_tree(tokens)
            except QvizError as error:
                raise QvizError(f"{name}, sentence at line {first_line}: {error}") from None
            yield Sentence(tuple(tokens))
            tokens = []
        if line.startswith("#"):
            yield line
        elif line:
            first_line = first_line if tokens else number
            try:
                token = _token(line, len(tokens) + 1)
            except QvizError as error:
                raise QvizError(f"{name}, line {number}: {error}") from None
            if token:
                tokens.append(token)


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
    lemma = form if lemma in ("_", "", "-PRON-") else lemma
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
