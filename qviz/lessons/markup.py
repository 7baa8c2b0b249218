"""The marks in lessons and pages: Markdown's *italics*, **bold** and `code`, and [[term]]."""

import re
from collections.abc import Sequence
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token

_TERM = re.compile(r"\[\[([^\n|\[\]]+)(?:\|([^\n\[\]]+))?\]\]")


def _term(state: StateInline, silent: bool) -> bool:
    """[[term]] or [[term|as written]]: a token whose `info` is the term."""
    match = _TERM.match(state.src, state.pos, state.posMax)
    if match and not silent:
        token = state.push("term", "", 0)
        token.info, token.content = match[1], match[2] or match[1]
    state.pos = match.end() if match else state.pos
    return bool(match)


def _stars(state: StateInline, silent: bool) -> bool:
    """Emphasis never opens inside a word, so 2*3 is a product. Underscores are only text."""
    before, count = state.src[: state.pos][-1:], len(state.delimiters)
    if state.src[state.pos] != "*" or not emphasis.tokenize(state, silent):
        return False
    for star in state.delimiters[count:]:
        star.open &= not (before.isalnum() or before == ")")
        star.close = bool(before.strip())  # also in *{word}*s, where Markdown sees punctuation
    return True


_MARKDOWN = MarkdownIt("zero").enable(["backticks", "emphasis", "escape"])
_MARKDOWN.inline.ruler.at("emphasis", _stars)
_MARKDOWN.inline.ruler.push("term", _term)


@lru_cache(maxsize=1024)
def tokens(text: str) -> Sequence[Token]:
    """Of the types text, code_inline and term, and em_ or strong_ with open or close."""
    return _MARKDOWN.parseInline(text)[0].children or []


def plain(text: str) -> str:
    return "".join(token.content for token in tokens(text))


def paragraphs(text: str) -> list[str]:
    return [each for each in re.split(r"\n\s*\n", text) if each]
