"""Parsing a visitor's text. Parses that came with it are kept, and the parser does the rest."""

import itertools
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache

from qviz.corpus.languages import PIPELINES, name_of, other_languages
from qviz.corpus.parsing import pipeline
from qviz.corpus.reading import parse_in_batches
from qviz.corpus.segment import split_documents
from qviz.corpus.sentence import Sentence, Token
from qviz.errors import QvizError
from qviz.support.allowance import Progress
from qviz.workspace.view import Documents

_LANGUAGES_NAMED = 3
_FINAL_MARKS = ".!?…"
# Spaces that separate no two words: those beside punctuation, and a treebank's in "do n't".
_OPTIONAL_SPACE = re.compile(r"(?<=[^\w\s]) | (?=[^\w\s]|n't\b)")


class OtherLanguage(QvizError):
    def __init__(self, what: str, found: list[str], expected: str) -> None:
        """`found` has the languages that fit, the best first."""
        names = " or ".join(map(name_of, found[:_LANGUAGES_NAMED]))
        super().__init__(f"{what} looks like {names}, not {name_of(expected)}.")
        self.found, self.expected = found, expected


class NoParser(QvizError):
    def __init__(self, language: str) -> None:
        super().__init__(
            f"The {name_of(language)} parser is not installed; "
            f"`qviz install-parser {language}` fetches it ({PIPELINES[language].terms})."
        )
        self.language = language


def require_language(texts: Sequence[str], language: str, overruled: str, what: str) -> None:
    """Raise if texts look like another language, unless the visitor `overruled` that guess."""
    if (found := other_languages(texts, language)) and overruled not in found:
        raise OtherLanguage(what, found, language)


def require_parser(language: str, agreed: Collection[str]) -> None:
    """Raise unless the parser is installed, English or `agreed` to: a link starts no download."""
    pipeline.name_for(language)
    if language not in ("en", *agreed) and not pipeline.is_installed(language):
        raise NoParser(language)


def parse_documents(
    texts: list[list[str]],
    language: str,
    known: Mapping[str, Sentence],
    given: Mapping[str, Sentence],
    progress: Progress | None,
    check: Callable[[list[str]], None] | None,
) -> Documents:
    """The parse of each sentence of each document.

    `known` parses only spare the parser its work. `given` ones win over them, even if the
    first capital, the final mark or the spaces around punctuation have changed. If the parser is
    needed, `check` sees all sentences first, and may raise.
    """
    sentences = dict.fromkeys(itertools.chain(*texts))
    by_words = {
        wording(text if text in sentences else _cleaned(text, language)): each
        for text, each in given.items()
    }
    parses = {}
    for text in sentences:
        if sentence := given.get(text):
            parses[text] = sentence
        elif sentence := by_words.get(wording(text)):
            parses[text] = _spaced_as(text, _ending_as(text, sentence))
        elif sentence := known.get(text):
            parses[text] = sentence
    new = [text for text in sentences if text not in parses]
    if new and check:
        check(list(sentences))
    parses.update(zip(new, parse_in_batches(new, progress, language), strict=True))
    return tuple(tuple(parses[text] for text in document) for document in texts)


def wording(text: str) -> str:
    """What has to stay the same for a sentence to keep its parse."""
    return _OPTIONAL_SPACE.sub("", text[:1].lower() + text[1:]).rstrip(_FINAL_MARKS)


@lru_cache(maxsize=1_000)
def _cleaned(text: str, language: str) -> str:
    # A stored parse may still have the footnote marks or emoji that are now dropped.
    found = split_documents(text, language=language)
    is_one = len(found) == 1 and len(found[0]) == 1
    return found[0][0] if is_one else text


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


def _spaced_as(text: str, sentence: Sentence) -> Sentence:
    """The same parse, with the spaces and the first letter that `text` has."""
    first, *others = sentence.tokens
    if first.written is None and first.form[0].lower() == text[0].lower():
        first = first._replace(form=text[0] + first.form[1:])
    tokens, rest = [], text
    for token in (first, *others):
        if not rest.startswith(token.spelling):
            return sentence  # it has a token that is now dropped from typed text
        rest = rest.removeprefix(token.spelling)
        tokens.append(token._replace(space_after=rest.startswith(" ")))
        rest = rest.lstrip()
    return Sentence(tuple(tokens))
