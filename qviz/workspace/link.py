"""A view as a link, or as a file when it is too long for one. docs/formats.md has the format.

Both may come from anyone, so reading checks every field and bounds every size.
"""

import base64
import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterable
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs, urlsplit

from qviz.corpus.formats.conllu import MAX_PARSED_TOKENS
from qviz.corpus.sentence import PARTS_OF_SPEECH, Sentence, Token, check_tree
from qviz.corpus.store import Corpus, Document
from qviz.errors import QvizError
from qviz.workspace.view import MAX_TYPED_CHARACTERS, MODELS, LessonPlace, OpenFile, View

FORMAT = 1
PARAMETER = "view"
FILE_NAME = "qviz-view.json.gz"
MAX_LINK_CHARACTERS = 7_800  # web servers commonly refuse a request line beyond 8 KB
MAX_UNPACKED_LINK = 2**20
_MAX_LINKED_TOKENS = 10_000  # more never fit, and finding that out would slow every redraw

_PLAIN_FIELDS = {
    "text": str,
    "line_documents": bool,
    "model": str,
    "vocabulary_size": int,
    "min_relation_count": int,
    "separate_subtrees": bool,
    "words_chosen": bool,
    "page": str,
    "options": dict,
    "presenting": bool,
}


def to_link(view: View) -> str | None:
    """The value of the link's parameter, or None if the view is too long for a link."""
    tokens = sum(len(sentence.tokens) for each in view.documents or () for sentence in each)
    if view.file and not view.file.is_served:
        tokens += len(view.file.corpus.form)
    if tokens > _MAX_LINKED_TOKENS or len(data := _to_json(view)) > MAX_UNPACKED_LINK:
        return None
    link = f"{FORMAT}.{base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip('=')}"
    return link if len(link) <= MAX_LINK_CHARACTERS else None


def from_link(link: str, served: OpenFile | None = None) -> View:
    """From the parameter's value, or from a whole address."""
    try:
        link = parse_qs(urlsplit(link.strip()).query).get(PARAMETER, [link.strip()])[0]
        version, _, packed = link.partition(".")
        _check_format(int(version), "link")
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), MAX_UNPACKED_LINK + 1)
    except (ValueError, zlib.error):
        raise _damaged("link") from None
    if len(data) > MAX_UNPACKED_LINK:
        raise QvizError("This link unpacks to more than 1 MB; ask its sender for a view file.")
    if not unpacker.eof:
        raise _damaged("link")
    return _from_json(data, "link", served)


def to_file(view: View) -> bytes:
    return gzip.compress(_to_json(view), compresslevel=6, mtime=0)


def is_view_file(data: bytes) -> bool:
    try:
        with _opened(data) as file:
            start = file.read(MAX_UNPACKED_LINK)
        return start.lstrip(codecs.BOM_UTF8 + b" \r\n").startswith(b"{") and b'"qviz_view"' in start
    except (OSError, EOFError, zlib.error):
        return False


def from_file(data: bytes, limit: int, served: OpenFile | None = None) -> View:
    try:
        with _opened(data) as file:
            unpacked = file.read(limit + 1)
    except (OSError, EOFError, zlib.error):
        raise _damaged("view file") from None
    if len(unpacked) > limit:
        raise QvizError(
            f"This view file unpacks to more than {limit / 2**20:g} MB; "
            "open it in qviz on your own machine."
        )
    return _from_json(unpacked, "view file", served)


def _opened(data: bytes) -> io.BufferedIOBase:
    """Some browsers unpack a download by themselves."""
    stream = io.BytesIO(data)
    return gzip.GzipFile(fileobj=stream) if data.startswith(b"\x1f\x8b") else stream


def _damaged(kind: str) -> QvizError:
    return QvizError(f"This {kind} is damaged or cut short; ask its sender for it again.")


def _check_format(version: int, kind: str) -> None:
    if version > FORMAT:
        raise QvizError(
            f"This {kind} has format {version}, from a newer qviz; update qviz to open it."
        )


def _to_json(view: View) -> bytes:
    file: dict[str, Any] | None = None
    if view.file:
        corpus, file = view.file.corpus, {"name": view.file.name}
        if view.file.is_served:
            file["tokens"] = len(corpus.form)
        else:
            file["documents"] = [_columns(each.sentences) for each in corpus.documents()]
            file |= {"titles": corpus.titles, "notes": corpus.notes}
    present = view.parses()
    fields = {
        "qviz_view": FORMAT,
        **{name: getattr(view, name) for name in _PLAIN_FIELDS},
        "documents": None if view.documents is None else list(map(_columns, view.documents)),
        # A sentence that the user has deleted is not theirs to share any more.
        "corrections": _columns(each for text, each in view.corrections.items() if text in present),
        "asides": _columns(view.asides.values()),
        "file": file,
        "clusters": list(view.clusters.items()),
        "phases": view.phases,
        "words": view.words,
        "hidden": view.hidden,
        "lesson": view.lesson,
    }
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def _columns(sentences: Iterable[Sentence]) -> list[list[Any]]:
    written = []
    for sentence in sentences:
        forms, _, tags, heads, relations, spaces, _ = zip(*sentence.tokens, strict=True)
        lemmas = [each.lemma * (each.lemma != each.form.lower()) for each in sentence.tokens]
        written.append([forms, lemmas, tags, heads, relations, list(map(int, spaces))])
    return written


def _typed(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError
    return value


def _strings(values: Any) -> list[str]:
    return [_typed(each, str) for each in _typed(values, list)]


def _sentences(written: Any) -> tuple[Sentence, ...]:
    sentences = []
    for forms, lemmas, tags, heads, relations, spaces in written:
        columns = (_strings(forms), _strings(lemmas), tags, heads, _strings(relations), spaces)
        tokens = tuple(
            Token(form, lemma or form.lower(), pos, _typed(head, int), relation, bool(space))
            for form, lemma, pos, head, relation, space in zip(*columns, strict=True)
        )
        if not (
            0 < len(tokens) <= MAX_PARSED_TOKENS and all(forms) and {*tags} <= {*PARTS_OF_SPEECH}
        ):
            raise ValueError
        check_tree(tokens)
        sentences.append(Sentence(tokens))
    return tuple(sentences)


def _file(written: Any) -> OpenFile:
    documents = zip(written["documents"], _strings(written["titles"]), strict=True)
    corpus = Corpus.of(Document(_sentences(each), title) for each, title in documents)
    corpus.notes = tuple(_strings(written["notes"]))
    return OpenFile(_typed(written["name"], str), corpus)


def _from_json(data: bytes, kind: str, served: OpenFile | None) -> View:
    try:
        fields = json.loads(data)
        # Refuses what JSON can spell but a page cannot show: NaN, and half of a character.
        json.dumps(fields, ensure_ascii=False, allow_nan=False).encode()
        version = _typed(fields["qviz_view"], int)
    except (ValueError, TypeError, KeyError, RecursionError):
        raise _damaged(kind) from None
    _check_format(version, kind)
    try:
        view, file = _view(fields), fields["file"]
        if file is None or "documents" in file:
            return replace(view, file=file and _file(file))
        name, tokens = _typed(file["name"], str), _typed(file["tokens"], int)
    except (ValueError, TypeError, KeyError, AttributeError, QvizError):
        raise _damaged(kind) from None
    if served is None or len(served.corpus.form) != tokens:
        raise QvizError(
            f"This {kind} is about the corpus {name[:80]}, which is not open here; "
            "start qviz with that file."
        )
    return replace(view, file=served)


def _view(fields: dict[str, Any]) -> View:
    first, second = _strings(fields["words"])
    documents, lesson = fields["documents"], fields["lesson"]
    view = View(
        **{name: _typed(fields[name], kind) for name, kind in _PLAIN_FIELDS.items()},
        documents=None if documents is None else tuple(map(_sentences, documents)),
        corrections={each.text: each for each in _sentences(fields["corrections"])},
        asides={each.text: each for each in _sentences(fields["asides"])},
        words=(first, second),
        hidden=tuple(_strings(fields["hidden"])),
        lesson=None if lesson is None else LessonPlace(*map(_typed, lesson, (str, str, int))),
    )
    sizes = (view.vocabulary_size, view.min_relation_count)
    if len(view.text) > MAX_TYPED_CHARACTERS + 1 or view.model not in MODELS:
        raise ValueError
    if not 1 <= min(sizes) <= max(sizes) <= 10**7:
        raise ValueError
    clusters = {_typed(name, str): _strings(relations) for name, relations in fields["clusters"]}
    view = replace(view, model="paper").with_clusters(clusters).with_model(view.model)
    return view.with_phases(_typed(fields["phases"], list))
