"""A text's parse: those of its sentences that somebody has given, and the parser's for the rest."""

import itertools
from collections.abc import Callable, Mapping

from qviz.corpus.reading import parse_in_batches
from qviz.corpus.segment import split_documents
from qviz.corpus.sentence import Sentence, Token
from qviz.support.allowance import Progress

Documents = tuple[tuple[Sentence, ...], ...]

_FINAL_MARKS = ".!?…"


def parse_documents(
    texts: list[list[str]],
    language: str,
    known: Mapping[str, Sentence],
    given: Mapping[str, Sentence],
    progress: Progress | None,
    check: Callable[[list[str]], None] | None,
) -> Documents:
    """The parse of each sentence of each document.

    `known` parses only spare the parser its work. `given` ones win over them, and hold whatever
    mark ends the sentence. If the parser is needed, `check` sees all sentences first, and may raise.
    """
    sentences = dict.fromkeys(itertools.chain(*texts))
    unmarked = {_without_mark(text, sentences, language): each for text, each in given.items()}
    parses = {}
    for text in sentences:
        if sentence := given.get(text):
            parses[text] = sentence
        elif sentence := unmarked.get(text.rstrip(_FINAL_MARKS)):
            parses[text] = _ending_as(text, sentence)
        elif sentence := known.get(text):
            parses[text] = sentence
    new = [text for text in sentences if text not in parses]
    if new and check:
        check(list(sentences))
    parses.update(zip(new, parse_in_batches(new, progress, language), strict=True))
    return tuple(tuple(parses[text] for text in document) for document in texts)


def _without_mark(text: str, sentences: Mapping[str, None], language: str) -> str:
    # A stored parse may still have the footnote marks or emoji that are now dropped.
    found = [[text]] if text in sentences else split_documents(text, language=language)
    is_one = len(found) == 1 and len(found[0]) == 1
    return (found[0][0] if is_one else text).rstrip(_FINAL_MARKS)


def _ending_as(text: str, sentence: Sentence) -> Sentence:
    """The same parse, with the final mark that `text` has, or with none."""
    *words, last = sentence.tokens
    mark = text[len(text.rstrip(_FINAL_MARKS)) :]
    if sentence.text.endswith(mark) and mark:
        return sentence
    is_mark = not last.form.strip(_FINAL_MARKS) and last.head
    if not is_mark or any(word.head == len(sentence.tokens) for word in words):
        words.append(last)
    if not mark:
        return Sentence(tuple(words))
    root = next(at for at, word in enumerate(words, 1) if not word.head)
    words[-1] = words[-1]._replace(space_after=False)
    return Sentence((*words, Token(mark, mark, "PUNCT", root, "punct", False)))
