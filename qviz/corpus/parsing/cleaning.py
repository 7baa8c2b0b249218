"""Cleans text pasted from PDFs, web pages and chats: markup, footnotes, broken words, emoji."""

import mimetypes
import unicodedata
from functools import cache
from typing import TYPE_CHECKING

import regex

from qviz.corpus.dictionary import listed_lemma, zipf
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
      | \ ?\[\ ?(?i:edit\ source|sic|[\w\ ]{1,30}\ needed|(?:note|nb)\ \d+)\ ?\]
      | \ ?\[\ ?(?i:edit|editar|bearbeiten|bewerken|modifi(?:er|ca)|hide|show)\ ?\](?!\ \p{Ll})
      | \ ?\[[\w\ ]{1,30}\ \|\ [\w\ ]{1,30}\]                 # [modifier | modifier le code]
      | (?<=\p{L}{3}[.,;:!?"')]{0,2})[⁰¹²³⁴-⁹†‡]+(?:[,⁻–-][⁰¹²³⁴-⁹]+){0,9}   # but not m²
      | (?<=\p{Ll}{4}[.,;]?)(?:\(\d{1,3}(?:[,–-]\d{1,3}){0,9}\)|\^\d{1,3}\^?)(?!\w)  # but not f(2)""",
    regex.VERBOSE,
)
# A web page's link or label, such as "[edit]". A sentence in brackets ends in a full stop.
_BRACKETED_LINE = regex.compile(
    r"^\h*+(?:\[[^\[\]\n]{0,60}(?<![.!?])\]\h*+)++(?:\r?\n|\Z)", regex.M
)
_PAGES = regex.compile(  # an encyclopedia's "deer.[14]: 23–25"
    r"(?<=[^ ]\[\w{1,4}\]):\h{0,3}(?:pp?\. ?)?(?:\d{1,4}|[ivxl]{1,6})(?:(?:[–-]|, ?)\d{1,4}){0,9}(?![^\s\[])"
)
# A PDF's superscript comes as plain digits, and at times with a line break that is not on the page.
_NUMBERS = r"(?P<marks>(?P<first>\d{1,3})(?:[,–-]\d{1,3}){0,9})"
_MARKS = _NUMBERS + r"(?P<end>\n(?=\p{Ll})|(?!\S))"
_SURE_MARK = regex.compile(
    r"""(?=\d)(?<=\b(?P<word>\p{L}{2,30})["')]{0,2}(?:[,;]|(?P<stop>[.!?]))["')]{0,2})""" + _MARKS
)
_DOUBTFUL_MARK = regex.compile(
    r"""(?=\d)(?<=\p{Ll}{3}["')]{0,2}:?|[%)"][.,;]|\b\d{4}[.,;]|\d\))""" + _MARKS
)
_MARK_ON_WORD = regex.compile(  # "cells2", but not in an address, a file's name or a formula
    r"""(?=[1-9])(?<=(?<![^\s"'(])(?:\p{L}{1,30}['-])?(?P<word>\p{Lu}?\p{Ll}{3,30}))"""
    + _NUMBERS
    + r"""(?P<end>\n(?=\p{Ll})|(?=[.,;:!?"')]{0,3}(?!\S)))"""
)
_NEXT_WORD = regex.compile(r"""\s*["'(]?(\S?)""")
BEFORE_NUMBER = word_set("no nos fig figs eq eqs vol ch sec p pp art ca mar ed op ref")
_SPACE_WEIGHT = 1.5  # in powers of ten, for a space that is in the text: "a ﬂoat" is not *afloat*
_LIGATURE = r"[ﬀ-ﬆ]|(?<= )f(?:f?[il]|f)(?= )"
_HAS_LIGATURE = regex.compile(_LIGATURE)
_SPLIT_AT_LIGATURE = regex.compile(
    rf"(?<!\p{{L}})(\p{{L}}{{0,30}}?)( ?)({_LIGATURE})( ?)(?=(\p{{L}}{{0,30}}))"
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


def clean_text(text: str, language: str) -> str:
    """Fix a text's characters and remove its footnote marks, keeping its line breaks."""
    if _HAS_LIGATURE.search(text):
        text = _SPLIT_AT_LIGATURE.sub(lambda match: _around_ligature(match, language), text)
    text = _BRACKETED_LINE.sub("", _PAGES.sub("", _clean_characters(text)))
    return _without_superscripts(text, language)


def _around_ligature(match: regex.Match[str], language: str) -> str:
    """Remove the wrong spaces around a ligature, as in "ef ﬁ cient" or "the ﬁ rst"."""
    left, before, ligature, after, right = match.groups()
    letters = unicodedata.normalize("NFKC", ligature)

    def likelihood(start: str) -> float:
        words = (start + right).split()
        return sum((zipf(word, language) or -3) - 9 + _SPACE_WEIGHT for word in words)

    starts = [left + a + letters + b for a in (before, "") for b in ("", after)]
    return max(starts, key=likelihood) if left or not before else max(starts[:2], key=likelihood)


def _without_superscripts(text: str, language: str) -> str:
    """The text without footnote numbers: "fish,2", "cells2", and "1977.2" if 1 or 3 is one too."""
    numbers: set[int] = set()
    numbered = {(m["word"] + m["marks"]).lower() for m in _MARK_ON_WORD.finditer(text)}  # player1

    def dropped(match: regex.Match[str]) -> str:
        numbers.update(map(int, regex.findall(r"\d+", match["marks"])))
        return match["end"].replace("\n", " ")

    def on_word(match: regex.Match[str]) -> str:
        # The frequency lists know "python3" and "omega3", and write "base64" as "base00".
        word, number = match["word"], match["first"]
        is_term = zipf(word + (number if len(number) == 1 else "0" * len(number)), language)
        is_label = number in ("1", "2") and {f"{word}1".lower(), f"{word}2".lower()} <= numbered
        is_word = _is_listed(word, language) or (len(number) == 1 and zipf(word, language) > 4)
        return dropped(match) if is_word and not is_term and not is_label else match[0]

    def sure(match: regex.Match[str]) -> str:
        following = _NEXT_WORD.match(text, match.end("marks"))
        goes_on = following and following[1].islower()
        if match["stop"] == "." and (goes_on or match["word"].lower() in BEFORE_NUMBER):
            return match[0]
        return dropped(match)

    def doubtful(match: regex.Match[str]) -> str:
        number = int(match["first"])
        if match["first"][0] == "0" or numbers.isdisjoint((number - 1, number + 1)):
            return match[0]
        return dropped(match)

    cleaned = _MARK_ON_WORD.sub(on_word, _SURE_MARK.sub(sure, text))
    return _DOUBTFUL_MARK.sub(doubtful, cleaned) if numbers else cleaned


def _clean_characters(text: str) -> str:
    """Mend ligatures, curly quotes and garbled encodings; drop colour codes and hidden marks."""
    if not _UNPLAIN.search(text):
        return text
    import ftfy

    # Normalising is quadratic in a run of accents, and can itself lengthen the run.
    text = _ACCENTS.sub(r"\1", _HYPHENS.sub("-", _SOFT_BREAK.sub("-", text)))
    text = _HIDDEN.sub("", ftfy.fix_text(text, unescape_html=True, normalization=None))
    return _ACCENTS.sub(r"\1", ftfy.fix_text(_ACCENTS.sub(r"\1", text), fix_encoding=False))


def clean_line(line: str, language: str) -> str:
    """Remove markup, footnotes and emoji from a line, and join its hyphenated words.

    Line breaks in the input are only wrapping. A line break in the result ends a sentence.
    """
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
    """Rejoin a word broken at a hyphen: "at- tacks" loses the hyphen, "well- known" keeps it."""
    chain, first, space, second, goes_on = match.groups()
    whole, left, right = (zipf(word, language) for word in (first + second, first, second))
    in_compound = chain or goes_on
    # Written as one, a compound is little more frequent than its halves meeting by chance.
    is_word = whole >= max(2, min(left + right - 7.5, 3.3))
    # Of two very common words, the dictionary also lists joins that few write: "wellknown".
    is_word = is_word or (min(left, right) < 4.7 and _is_listed(first + second, language))
    if second.islower() and is_word and not (in_compound and min(left, right) > 4):
        return chain + first
    if space != "\n" or (second in _COORDINATORS and not in_compound):
        return match[0]
    is_compound = min(left, right) >= 2.5 and _is_listed(second, language)
    is_compound = is_compound and (left >= 3.5 or _is_listed(first, language))
    return chain + first if second.islower() and not is_compound else f"{chain}{first}-"


def _is_listed(word: str, language: str) -> bool:
    """Whether the dictionary has it as a common word. German's nouns have capitals there."""
    spellings = (word.lower(), word.capitalize()) if language == "de" else (word.lower(),)
    return any(listed_lemma(spelling, language) for spelling in spellings)


def _in_place_of_emoji(match: regex.Match[str]) -> str:
    """A line break where an emoji stands for a full stop, or else a space."""
    return "\n" if _NEW_SENTENCE.match(match.string, match.end()) else " "


def _spaced(word: str, language: str) -> str:
    """Add the missing space in "grass.Elephants", but not in "example.org" or "index.html"."""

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
