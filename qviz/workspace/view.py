"""A view: everything that decides what is on the screen. Links and lessons store views."""

import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar

from msgspec import Meta

from qviz.corpus.reading import parse_in_batches
from qviz.corpus.segment import split_documents
from qviz.corpus.sentence import Sentence
from qviz.corpus.store import Corpus, Document
from qviz.engine import (
    MODELS,
    PAPER_PHASES,
    PRESETS,
    ClusterSpec,
    WordModel,
    default_phases,
    make_clusters,
    parse_phases,
)
from qviz.english.file import ENGLISH_VERSION
from qviz.english.sketches import sketches
from qviz.errors import QvizError
from qviz.samples import known_parses, samples
from qviz.support.allowance import Progress
from qviz.workspace.options import ABOUT_THE_WORD, OPTIONS, read, written

MAX_TYPED_CHARACTERS = 100_000
ENGLISH = "english"  # the corpus of all sketches, which stands among the samples

T = TypeVar("T")
Documents = tuple[tuple[Sentence, ...], ...]
Count = Annotated[int, Meta(ge=1, le=10**7)]
Language = Annotated[str, Meta(pattern="^[a-z]{0,3}$")]
Share = Annotated[float, Meta(ge=0, le=1)]


PAGE_NAMES = (
    "interference",
    "kets",
    "density",
    "compare",
    "context",
    "word-order",
    "evaluate",
    "lessons",
)

# The controls that presentation mode can hide.
HIDEABLE = {
    "text": "Text box and files",
    "samples": "Samples",
    "words": "Choice of words",
    "clusters": "Choice of clusters",
    "phases": "Phases",
    "phasors": "Amplitude arrows",
    "landscape": "Landscape",
    "views": "Heatmap views",
    "advice": "Suggestions",
    "downloads": "Downloads",
    "pages": "Other pages",
    "share": "This section",
}


class OpenFile(NamedTuple):
    name: str
    corpus: Corpus
    is_served: bool = False  # named on the command line, so links need not carry it


@cache
def english_file() -> OpenFile:
    return OpenFile(ENGLISH, sketches(), is_served=True)


class PairFile(NamedTuple):
    name: str
    text: str


class LessonPlace(NamedTuple):
    name: str
    source: str  # the file's text, or "" for a built-in lesson
    step: int  # one past the last is the challenge


def relations_by_cluster(spec: ClusterSpec) -> dict[str, tuple[str, ...]]:
    return dict(make_clusters(spec))


@dataclass(frozen=True)
class View:
    """Links and the history store each field by its type, and one that they lack has its default."""

    text: Annotated[str, Meta(max_length=MAX_TYPED_CHARACTERS + 1)] = ""
    documents: Documents | None = None  # the text's parse; None until it has one
    corrections: Mapping[str, Sentence] = field(default_factory=dict)  # by the sentence's text
    asides: Mapping[str, Sentence] = field(default_factory=dict)  # sentences typed into a page
    line_documents: bool = False
    language: Language = "en"  # of the text; a file has its own
    overruled_language: Language = ""  # what the user has said that the text only looks like
    file: OpenFile | None = None  # while a file is open, it stands in for the text
    pairs: PairFile | None = None  # the visitor's own, on the Real text page
    sketches: Annotated[tuple[str, ...], Meta(max_length=2)] = ()  # these words bring theirs
    english_version: Count = ENGLISH_VERSION  # of the sketches and the word vectors

    model: str = "paper"
    clusters: Mapping[str, tuple[str, ...]] = field(
        default_factory=lambda: relations_by_cluster("paper")
    )
    phases: tuple[float, ...] = PAPER_PHASES
    vocabulary_size: Count = 2000
    min_relation_count: Count = 1
    decoherence: Share = 0.0
    overlap: Share = 0.0
    words: tuple[str, str] = ("", "")
    words_chosen: bool = False  # until the user chooses, the words follow the text
    awaited_words: tuple[str, str] | None = None  # chosen, but missing from the text just now

    page: str = "interference"
    options: Mapping[str, Any] = field(default_factory=dict)  # the pages' own controls
    presenting: bool = False
    hidden: tuple[str, ...] = ()
    lesson: LessonPlace | None = None

    @classmethod
    def of_sample(cls, name: str) -> "View":
        if name == ENGLISH:
            return cls().with_all_sketches()
        sample = samples()[name]
        view = cls(
            text=sample.text,
            documents=tuple(tuple(each.sentences) for each in sample.corpus.documents()),
            words=(sample.words[0], sample.words[1]),
            words_chosen=True,
        ).with_clusters(sample.clusters)
        return view.with_phases(sample.phases) if sample.phases else view

    @property
    def sample(self) -> str | None:
        """The sample whose text this is."""
        return None if self.file else _sample_names().get(self.text.strip())

    @property
    def is_empty(self) -> bool:
        return not (self.file or self.sketches or self.text.strip())

    @property
    def is_all_sketches(self) -> bool:
        return bool(self.file and self.file.name == ENGLISH and self.file is english_file())

    @property
    def takes_sketches(self) -> bool:
        """A corpus from the command line is shared by all visitors, and stays as it is."""
        return not (self.file and (self.file.is_served or self.file.corpus.built))

    @property
    def preset(self) -> str | None:
        return _preset_names().get(_as_sets(self.clusters))

    @property
    def uploaded_tokens(self) -> int:
        return len(self.file.corpus.form) if self.file and not self.file.is_served else 0

    def with_words(self, words: tuple[str, str], *, chosen: bool = True) -> "View":
        stale = ABOUT_THE_WORD if words[0] != self.words[0] else ()
        options = {key: value for key, value in self.options.items() if key not in stale}
        view = replace(self, words=words, words_chosen=chosen, awaited_words=None, options=options)
        return replace(view, sketches=tuple(w for w in self.sketches if w in words or not chosen))

    def with_sketch(self, word: str) -> "View":
        """Sketches share few neighbours, so the first brings λ = 1. V grows to hold them all."""
        view = replace(
            self.with_model(View.model),
            sketches=tuple(dict.fromkeys([*self.sketches, word])),
            overlap=self.overlap if self.overlap or self.sketches else 1.0,
            words_chosen=True,
        )
        size = max(view.vocabulary_size, len(view.make_corpus().graph.words))
        return replace(view, vocabulary_size=size)

    def with_all_sketches(self) -> "View":
        """The corpus `english`, opened like a file, so that the text is there when it closes."""
        file = english_file()
        view = self.for_new_text(file).with_words(("bank", "river"))
        return replace(view, overlap=1.0, vocabulary_size=len(file.corpus.graph.words))

    def without_sketch(self, word: str) -> "View":
        return replace(self, sketches=tuple(each for each in self.sketches if each != word))

    @property
    def is_adjustable(self) -> bool:
        """Whether its model takes other clusters, another vocabulary, and words that overlap."""
        return MODELS[self.model].is_adjustable

    def with_model(self, name: str) -> "View":
        """Another model starts with the paper's clusters, any of its own, and their phases."""
        if name == self.model:
            return self
        clusters = make_clusters("paper") + MODELS[name].added_clusters
        return replace(self, model=name, clusters=dict(clusters), phases=default_phases(clusters))

    def with_clusters(self, spec: ClusterSpec) -> "View":
        """A preset starts at its own phases; clusters edited by hand keep theirs by name."""
        if not self.is_adjustable:
            raise QvizError(
                f"The {self.model} model has its own clusters; choose the paper's model."
            )
        clusters = make_clusters(spec)
        before = dict(zip(self.clusters, self.phases, strict=True))
        kept = tuple(before.get(cluster.name, 0.0) for cluster in clusters)
        phases = default_phases(clusters) if isinstance(spec, str) else kept
        return replace(self, clusters=dict(clusters), phases=phases)

    def for_new_text(self, file: OpenFile | None = None) -> "View":
        """A new text or file starts on its own best pair and the paper's model."""
        view = replace(self.with_words(View.words, chosen=False), file=file, sketches=())
        return view.with_model(View.model)

    def in_place_of(self, other: "View") -> "View":
        """This view's text and settings, on the other's page and in its mode and lesson."""
        return replace(
            self,
            pairs=other.pairs,
            page=other.page,
            presenting=other.presenting,
            hidden=other.hidden,
            lesson=other.lesson,
        )

    def with_phases(self, phases: Any) -> "View":
        return replace(self, phases=parse_phases(phases, len(self.clusters)))

    def option(self, key: str, default: T) -> T:
        return read(self.options, key, OPTIONS[key], default)

    def with_options(self, options: Mapping[str, Any]) -> "View":
        return replace(self, options={**self.options, **written(options)})

    def parsed(
        self,
        known: Mapping[str, Sentence] | None = None,
        progress: Progress | None = None,
        check: Callable[[list[str]], None] | None = None,
    ) -> "View":
        """With its text parsed. Only sentences that nobody has a parse for go to the parser.

        If there are any, `check` sees all the sentences first, and may raise.
        """
        if self.documents is not None:
            return self
        if len(self.text) > MAX_TYPED_CHARACTERS:
            raise QvizError(
                f"The box takes {MAX_TYPED_CHARACTERS:,} characters and this text has "
                f"{len(self.text):,}; shorten it, or upload it as a file."
            )
        texts = split_documents(
            self.text, line_documents=self.line_documents, language=self.language
        )
        sentences = dict.fromkeys(itertools.chain(*texts))
        parses = dict(known_parses()) if self.language == "en" else {}
        for text, sentence in {**(known or {}), **self.corrections}.items():
            # A stored parse may still have the footnote marks or emoji that are now dropped.
            found = [[text]] if text in sentences else split_documents(text, language=self.language)
            if len(found) == 1 and len(found[0]) == 1:
                parses[found[0][0]] = sentence
        new = [text for text in sentences if text not in parses]
        if new and check:
            check(list(sentences))
        parses.update(zip(new, parse_in_batches(new, progress, self.language), strict=True))
        return replace(self, documents=tuple(tuple(parses[t] for t in each) for each in texts))

    def parses(self) -> dict[str, Sentence]:
        return {sentence.text: sentence for sentence in itertools.chain(*self.documents or ())}

    def make_text(self) -> Corpus | None:
        """The corpus without the sketches; None if the box is empty."""
        if self.file:
            return self.file.corpus
        documents = self.parsed().documents
        return Corpus.of(map(Document, documents), self.language) if documents else None

    def make_corpus(self, text: Corpus | None = None) -> Corpus:
        text = text or self.make_text()
        if self.sketches:
            return sketches(*self.sketches, beside=text)
        if text is None:
            raise QvizError("There is no text; type a sentence or two, or pick a sample.")
        return text

    @property
    def model_options(self) -> dict[str, Any]:
        """The arguments of its model, but for the corpus and the phases."""
        names = ["decoherence"]
        if self.is_adjustable:
            names += ["clusters", "vocabulary_size", "min_relation_count", "overlap"]
        return {name: getattr(self, name) for name in names}

    def make_model(self, corpus: Corpus | None = None) -> WordModel:
        return MODELS[self.model](corpus or self.make_corpus(), self.phases, **self.model_options)


def _as_sets(clusters: Mapping[str, tuple[str, ...]]) -> tuple[tuple[str, frozenset[str]], ...]:
    return tuple((name, frozenset(relations)) for name, relations in clusters.items())


@cache
def _preset_names() -> dict[tuple[tuple[str, frozenset[str]], ...], str]:
    return {_as_sets(relations_by_cluster(name)): name for name in PRESETS}


@cache
def _sample_names() -> dict[str, str]:
    return {sample.text: name for name, sample in samples().items()}
