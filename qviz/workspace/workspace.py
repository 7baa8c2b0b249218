"""One visitor's current view, and what has been computed from it."""

import itertools
import json
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from qviz.caching import Cache
from qviz.corpus.parser import Reading, parse_sentences
from qviz.corpus.segment import split_documents
from qviz.corpus.sentence import Sentence, Token, check_tree
from qviz.corpus.store import Corpus, Document
from qviz.engine import WordModel
from qviz.errors import QvizError
from qviz.progress import Progress
from qviz.samples import known_parses
from qviz.workspace import link, options, suggestions
from qviz.workspace.view import PAGE_NAMES, OpenFile, View

MAX_CORRECTIONS = 1_000
MAX_ASIDES = 12
_RESULTS_KEPT = 12
_MODELS_SHARED = 3

T = TypeVar("T")


# A served corpus may be huge, so its visitors share the few models made from it. Each works on a
# copy at their own phases, which has only what depends on no phase in common with the others.
_shared_models = Cache(_MODELS_SHARED)


def _shared_model(key: Hashable, view: View) -> WordModel:
    model = _shared_models.get(key, view.make_model)
    for other in _shared_models.values():
        if other is not model:
            other.forget_words()
    return model.with_phases(view.phases)


class Workspace:
    def __init__(self, view: View) -> None:
        self.view = view
        self.kept: dict[str, Any] = {}  # a copy of what the browser keeps between visits
        self._parses: dict[str, Sentence] = {}
        self._corpus: tuple[object, Corpus] | None = None
        self._model: tuple[Hashable, WordModel] | None = None
        self._results = Cache(_RESULTS_KEPT)

    def change(self, **fields: Any) -> None:
        self.view = replace(self.view, **fields)

    def set_option(self, key: str, value: Any) -> None:
        self.view = self.view.with_options({key: value})

    def recall(self, key: str, default: T) -> T:
        return options.read(self.kept, key, options.KEPT[key], default)

    def keep(self, key: str, value: Any) -> None:
        self.kept = {**self.kept, key: options.written(value)}

    def edit(self, field: str, value: Any) -> None:
        """Take a change from a script in the page: to an option, a plain field of the view, or a
        text within the kept values, whose path is a JSON list.
        """
        if field.startswith("["):
            self._keep_text(field, value)
        elif field in options.OPTIONS:
            self.set_option(field, link.typed(value, options.OPTIONS[field]))
        elif field == "text":
            self.type(link.plain(field, value))
        elif field == "phases":
            self.view = self.view.with_phases(value)
        elif field == "page":
            self.change(page=value if value in PAGE_NAMES else View.page)
        else:
            self.change(**{field: link.plain(field, value)})

    def _keep_text(self, field: str, text: Any) -> None:
        kept = holder = options.written(self.kept)
        try:
            *path, last = json.loads(field)
            for key in path:
                holder = holder.setdefault(key, {})
            holder[last] = link.typed(text, str)
        except (ValueError, TypeError, AttributeError):
            raise QvizError("The page sent an unknown setting; reload it.") from None
        self.kept = kept

    def type(self, text: str, *, line_documents: bool | None = None) -> None:
        """Take an edit of the text. Its unchanged sentences keep their parses."""
        self._parses = self.view.parses() or self._parses
        lines = self.view.line_documents if line_documents is None else line_documents
        if (text, lines) != (self.view.text, self.view.line_documents):
            words = self.view.words if self.view.words_chosen else View.words
            self.change(text=text, line_documents=lines, documents=None, words=words)

    def attach(self, file: OpenFile | None) -> None:
        self.view = self.view.for_new_text(file)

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

    def model_key(self) -> Hashable:
        """It changes whenever the model does, but for its phases."""
        return self.corpus(), self.view.model, repr(self.view.model_options)

    def model(self) -> WordModel:
        key, view = self.model_key(), self.view
        if self._model is None or self._model[0] != key:
            is_shared = view.file and view.file.is_served
            self._model = (
                key,
                _shared_model(key, view) if is_shared else view.make_model(self.corpus()),
            )
            self._results.clear()
        if self._model[1].phases != view.phases:
            self._model = key, self._model[1].with_phases(view.phases)
        return self._model[1]

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """A recent result for this corpus and these clusters. Phases belong in `key`."""
        self.model()
        return self._results.get(key, compute)

    def suggested_pairs(self, count: int = 4) -> list[tuple[str, str]]:
        """The pairs that the phases move most, without words that have cancelled out."""
        model = self.model()
        pairs = self.remember("moving pairs", lambda: suggestions.moving_pairs(model))
        alive = (pair for pair in pairs if all(suggestions.has_state(model, word) for word in pair))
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
        pairs = self.suggested_pairs(1)
        return pairs[0] if pairs else suggestions.plain_pair(self.model())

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
