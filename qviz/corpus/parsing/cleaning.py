"""Undoes what PDFs, web pages and chats do to a text, and leaves its words."""

import mimetypes
from functools import cache
from typing import TYPE_CHECKING

import regex

from qviz.corpus.frequencies import zipf
from qviz.corpus.sentence import word_set

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_ACCENTS = regex.compile(r"(\p{M}{30})\p{M}+")
_SOFT_BREAK = regex.compile(r"[\xad\u2010\u2011¬] *(?=[\r\n])")
_HYPHENS = regex.compile(r"[\u2010\u2011]")
_HIDDEN = regex.compile(r"[[\p{Cc}\p{Cf}\p{Cs}\p{DI}\u20e3\ufffd]--\s]", regex.V1)
_UNPLAIN = regex.compile(r"[^ -%'-~\n]")

_BROKEN_WORD = regex.compile(r"(?<!\p{L})(-?)(\p{L}++)-(\s)(?=(\p{L}++)(-?))")
_COORDINATORS = word_set("and or nor to und oder bis et ou y o e en of")  # "pre- and post-war"
_MARKUP = regex.compile(r"[*_`]|~~|\]\(")
_FOOTNOTE = regex.compile(
    r"""\ ?\[\^?\d[\d,;\ –-]{0,20}\]                          # [4] and [2-5], anywhere
      | (?<=[\w.,;:!?"')\]])\[[^\[\]]{1,40}\](?![\w(])        # deer[a], deer.[citation needed]
      | (?<=[.!?])\ \[\p{Ll}[^\[\]]{0,40}\](?=\ \p{Lu}|$)
      | (?<=\p{L}{3}[.,;:!?"')]{0,2})[⁰¹²³⁴-⁹†‡]+             # but not m²
      | (?<=\p{Ll}{4}\.)\d{1,3}(?=\ \p{Lu}|$)                 # a superscript, copied from a PDF""",
    regex.VERBOSE,
)
_EMOJI = regex.compile(
    r"(?: ?(?:[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]"
    r"|(?<!\S)(?:[:;]-?[()DPp]+|<3|:[a-z_]{2,30}:)(?!\S)))++ ?"
)
_NEW_SENTENCE = regex.compile(r"\p{Lu}\p{Ll}* \w")
_STOP_IN_WORD = regex.compile(r"(?<=(\p{L}{2,30}))[.!?](?=(\p{L}++))")
_ADDRESS = regex.compile(r"[/@\\_=]|www\.|\.\p{Ll}+\.\p{Ll}")
_CLITIC = regex.compile(
    r"(?<=\p{L})(?: n ?' ?t|n(?: ' ?|' )t| ' ?(?:s|re|ve|ll|d|m)|(?<!s)' (?:s|re|ve|ll|d|m))(?![\w'])",
    regex.IGNORECASE,
)


def clean_characters(text: str) -> str:
    """Ligatures, curly quotes, garbled encodings, colour codes and invisible characters."""
    if not _UNPLAIN.search(text):
        return text
    import ftfy

    # Normalising is quadratic in a run of accents, and can itself lengthen the run.
    text = _ACCENTS.sub(r"\1", _HYPHENS.sub("-", _SOFT_BREAK.sub("-", text)))
    text = _HIDDEN.sub("", ftfy.fix_text(text, unescape_html=True, normalization=None))
    return _ACCENTS.sub(r"\1", ftfy.fix_text(_ACCENTS.sub(r"\1", text), fix_encoding=False))


def clean_line(line: str, language: str) -> str:
    """A line, with a line break wherever it was wrapped. In the result, one ends a sentence."""
    line = _BROKEN_WORD.sub(lambda match: _mended(match, language), line).replace("\n", " ")
    if _MARKUP.search(line):
        parts = _markdown().parseInline(line)[0].children or []
        line = "".join(part.content for part in parts if part.type in ("text", "code_inline"))
    line = _FOOTNOTE.sub("", line)
    line = _EMOJI.sub(_in_place_of_emoji, line)
    if _STOP_IN_WORD.search(line):
        line = " ".join(_spaced(word, language) for word in line.split(" "))
    return _CLITIC.sub(lambda match: match[0].replace(" ", ""), line) if language == "en" else line


def _mended(match: regex.Match[str], language: str) -> str:
    """The start of "at- tacks" or of "well- known", as it is written when it is not broken."""
    chain, first, space, second, goes_on = match.groups()
    whole, left, right = (zipf(word, language) for word in (first + second, first, second))
    in_compound = chain or goes_on
    # Written as one, a compound is little more frequent than its halves meeting by chance.
    is_word = whole >= max(2, min(left + right - 7.5, 3.3)) or (whole and not (left and right))
    if second.islower() and is_word and not (in_compound and min(left, right) > 4):
        return chain + first
    if space != "\n" or (second in _COORDINATORS and not in_compound):
        return match[0]
    is_rare_word = second.islower() and min(left, right) < 2.5
    return chain + first if is_rare_word else f"{chain}{first}-"


def _in_place_of_emoji(match: regex.Match[str]) -> str:
    """In a chat they stand for full stops."""
    return "\n" if _NEW_SENTENCE.match(match.string, match.end()) else " "


def _spaced(word: str, language: str) -> str:
    """A space is missing from "grass.Elephants", and not from "example.org" or "index.html"."""

    def stop(match: regex.Match[str]) -> str:
        last, first = match.groups()
        if not first.islower():
            return f"{match[0]} " if first.istitle() and last[-1].islower() else match[0]
        least = 3 if len(first) > 3 else 6.8  # of short words, "the" but not "net"
        are_words = zipf(last, language) >= 3 and zipf(first, language) >= least
        return f"{match[0]} " if are_words and f".{first}" not in mimetypes.types_map else match[0]

    return word if _ADDRESS.search(word) else _STOP_IN_WORD.sub(stop, word)


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["emphasis", "strikethrough", "backticks", "link", "image"])
