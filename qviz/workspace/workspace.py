"""One visitor's current view, and what has been computed from it."""

import itertools
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from qviz.corpus.parser import Reading, parse_sentences
from qviz.corpus.segment import split_documents
from qviz.corpus.sentence import Sentence, Token, check_tree
from qviz.corpus.store import Corpus, Document
from qviz.engine.model import Model
from qviz.errors import QvizError
from qviz.progress import Progress
from qviz.samples import known_parses
from qviz.workspace import link, options
from qviz.workspace.view import PAGE_NAMES, OpenFile, View

MAX_CORRECTIONS = 1_000
MAX_ASIDES = 12
_RESULTS_KEPT = 12
_MODELS_SHARED = 3

T = TypeVar("T")


# A served corpus may be huge, so its visitors share the few models made from it, and their caches.
_shared_models: OrderedDict[Hashable, Model] = OrderedDict()
_sharing = threading.Lock()


def _shared_model(key: Hashable, view: View) -> Model:
    with _sharing:
        if key not in _shared_models:
            _shared_models[key] = view.make_model()
        _shared_models.move_to_end(key)
        for other in list(_shared_models.values())[:-1]:
            other.lexicon.forget_words()
        if len(_shared_models) > _MODELS_SHARED:
            _shared_models.popitem(last=False)
        return _shared_models[key]


class Workspace:
    def __init__(self, view: View) -> None:
        self.view = view
        self.kept: dict[str, Any] = {}  # a copy of what the browser keeps between visits
        self._parses: dict[str, Sentence] = {}
        self._corpus: tuple[object, Corpus] | None = None
        self._model: tuple[Hashable, Model] | None = None
        self._results: OrderedDict[Hashable, Any] = OrderedDict()

    def change(self, **fields: Any) -> None:
        self.view = replace(self.view, **fields)

    def set_option(self, key: str, value: Any) -> None:
        self.view = self.view.with_options({key: value})

    def recall(self, key: str, default: T) -> T:
        return options.read(self.kept, key, options.KEPT[key], default)

    def keep(self, key: str, value: Any) -> None:
        self.kept = {**self.kept, key: options.written(value)}

    def edit(self, field: str, value: Any) -> None:
        """Take a change from a script in the page: to an option, or to a plain field of the view."""
        if field in options.OPTIONS:
            self.set_option(field, link.typed(value, options.OPTIONS[field]))
        elif field == "text":
            self.type(link.plain(field, value))
        elif field == "phases":
            self.view = self.view.with_phases(value)
        elif field == "page":
            self.change(page=value if value in PAGE_NAMES else View.page)
        else:
            self.change(**{field: link.plain(field, value)})

    def type(self, text: str, *, line_documents: bool | None = None) -> None:
        """Take an edit of the text. Its unchanged sentences keep their parses."""
        self._parses = self.view.parses() or self._parses
        lines = self.view.line_documents if line_documents is None else line_documents
        if (text, lines) != (self.view.text, self.view.line_documents):
            words = self.view.words if self.view.words_chosen else View.words
            self.change(text=text, line_documents=lines, documents=None, words=words)

    def attach(self, file: OpenFile | None) -> None:
        self.view = self.view.afresh(file)

    def corpus(self, progress: Progress | None = None) -> Corpus:
        if self.view.file:
            return self.view.file.corpus
        if self.view.documents is None:
            documents = self.view.parsed(self._parses, progress).documents
            self.change(documents=documents)
        if self._corpus is None or self._corpus[0] is not self.view.documents:
            self._corpus = (self.view.documents, self.view.make_corpus())
            self._parses = self.view.parses()
        return self._corpus[1]

    def model(self) -> Model:
        corpus, view = self.corpus(), self.view
        key = (
            corpus,
            view.model,
            tuple(view.clusters.items()),
            view.vocabulary_size,
            view.min_relation_count,
            view.separate_subtrees,
        )
        if self._model is None or self._model[0] != key:
            self._model = (
                key,
                _shared_model(key, view)
                if view.file and view.file.is_served
                else view.make_model(corpus),
            )
            self._results.clear()
        return self._model[1].with_phases(view.phases)

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """A recent result for this corpus and these clusters. Phases belong in `key`."""
        self.model()
        if key not in self._results:
            self._results[key] = compute()
        self._results.move_to_end(key)
        while len(self._results) > _RESULTS_KEPT:
            self._results.popitem(last=False)
        return self._results[key]

    def suggested_pairs(self, count: int = 4) -> list[tuple[str, str]]:
        """The pairs that the phases move most, without words that have cancelled out."""
        model = self.model()
        pairs = [
            pair for pair in model.sensitive_pairs(8) if pair.high - pair.low > 1e-9 * pair.high
        ]
        norms = model.lexicon.norm
        alive = (p.words for p in pairs if all(norms(word)(model.phases) for word in p.words))
        return list(itertools.islice(alive, count))

    def words(self) -> tuple[str, str]:
        """The chosen words whenever the text has them, and otherwise the best pair."""
        graph, view = self.corpus().graph, self.view
        if not graph.words:
            raise QvizError("The text has only stop words; add a noun, a verb or an adjective.")
        chosen = view.words if view.words_chosen else view.awaited_words
        if chosen and all(word in graph.word_ids for word in chosen):
            if not view.words_chosen:
                self.view = view.with_words(chosen)
        elif not all(word in graph.word_ids for word in view.words):
            best = view.with_words(self.remember("best pair", self._best_pair), chosen=False)
            self.view = replace(best, awaited_words=chosen)
        return self.view.words

    def _best_pair(self) -> tuple[str, str]:
        if pairs := self.suggested_pairs(1):
            return pairs[0]
        corpus, model = self.corpus(), self.model()

        def preference(index: int) -> tuple[bool, bool]:
            is_noun = corpus.pos_of(corpus.graph.words[index]) in ("NOUN", "PROPN")
            try:
                model.density(corpus.graph.words[index])
            except QvizError:
                return (True, not is_noun)
            return (False, not is_noun)

        ranked = sorted(range(min(len(corpus.graph.words), 12)), key=preference)[:2]
        return corpus.graph.words[ranked[0]], corpus.graph.words[ranked[-1]]

    def choose_word(self, side: int, typed: str) -> None:
        word, (first, second) = self.corpus().find_word(typed), self.view.words
        self.view = self.view.with_words((first, word) if side else (word, second))

    def correct(self, tokens: Sequence[Token]) -> None:
        """Use this parse wherever its sentence stands, whatever happens to the other sentences."""
        check_tree(tokens)
        if blank := [token.form for token in tokens if not token.lemma.strip()]:
            raise QvizError(f"“{blank[0]}” has no lemma; type its dictionary form.")
        corrected, view = Sentence(tuple(tokens)), self.view

        def swapped(sentences: Sequence[Sentence]) -> tuple[Sentence, ...]:
            return tuple(corrected if each.text == corrected.text else each for each in sentences)

        if view.file:
            documents = view.file.corpus.documents()
            corpus = Corpus.of(Document(swapped(each.sentences), each.title) for each in documents)
            corpus.notes = view.file.corpus.notes
            self.change(file=OpenFile(view.file.name, corpus))
            return
        corrections = [*view.corrections.items(), (corrected.text, corrected)][-MAX_CORRECTIONS:]
        self.change(
            corrections=dict(corrections),
            documents=None if view.documents is None else tuple(map(swapped, view.documents)),
        )

    def reread(self, text: str, reading: Reading) -> None:
        """Parse one line again as a "sentence" or a "phrase"; "auto" forgets its correction."""
        checked = known_parses().get(text) if reading == "auto" else None
        sentence = checked or parse_sentences([text], reading)[0]
        if reading != "auto" and sentence.has_verb != (reading == "sentence"):
            raise QvizError(
                f"The parser finds no way to read “{text[:60]}” as a {reading}; reword it, or "
                "correct its parse on the Kets page."
            )
        self.correct(sentence.tokens)
        if reading == "auto":
            self.change(corrections={t: s for t, s in self.view.corrections.items() if t != text})

    def parse(self, typed: str) -> Sentence:
        """One sentence or phrase typed into a page. Its parse goes into the link."""
        texts = [text for document in split_documents(typed[:10_000]) for text in document]
        if len(texts) != 1:
            raise QvizError(f"This box takes one sentence or phrase, and it has {len(texts)}.")
        text, view = texts[0], self.view
        known = view.corrections.get(text) or view.asides.get(text) or view.parses().get(text)
        sentence = known or known_parses().get(text) or parse_sentences([text])[0]
        others = [item for item in view.asides.items() if item[0] != text]
        self.change(asides=dict([*others, (text, sentence)][-MAX_ASIDES:]))
        return sentence
