"""What has to be settled before a visitor's text is parsed: its language, and a parser for it."""

from collections.abc import Collection, Sequence

from qviz.corpus.languages import PIPELINES, name_of, other_languages
from qviz.corpus.parsing import pipeline
from qviz.errors import QvizError

_NAMED = 3


class OtherLanguage(QvizError):
    def __init__(self, what: str, found: list[str], expected: str) -> None:
        """`found` has the languages that fit, the best first."""
        names = " or ".join(map(name_of, found[:_NAMED]))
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
