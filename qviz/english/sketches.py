"""Sketches: a word's few senses, each a document of its most typical subtrees."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, cached_property
from weakref import WeakKeyDictionary

import numpy as np

from qviz.corpus.building.joining import join
from qviz.corpus.dictionary import has_plural, listed_lemma
from qviz.corpus.graph import Graph
from qviz.corpus.lookup import close_words, stems
from qviz.corpus.relations import RELATION_IDS
from qviz.corpus.store import Corpus
from qviz.english import file
from qviz.english.vectors import WordVectors, english_vectors, read_vectors
from qviz.english.words import is_fit_to_offer
from qviz.errors import QvizError
from qviz.support.checks import either, keywords_checked

# In `links`, a token is the sketched word, a function word, or else a neighbour by that relation.
OWNER, FUNCTION_WORD = 254, 255

_OWNERS = "sketch-owners-1"  # for each document, a token of the word that it sketches, or −1
_STRAY_SHARE = 0.1  # of its lemma's count; a form that is a word in its own right has more
# Common past forms that both the sketches and the dictionary know only as words of their own.
_PAST_FORMS = {"bit": "bite", "dove": "dive", "drunk": "drink"}
_books: "WeakKeyDictionary[Corpus, Sketchbook]" = WeakKeyDictionary()


class Sketchbook:
    """The sketches of a file that `qviz sketch` wrote."""

    def __init__(self, path: file.FilePath) -> None:
        self._path = path
        with file.opened(path) as arrays:
            self._unpack(arrays)

    def _unpack(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.words, self._labels, self._strings, relations, [self._language] = (
            file.unpacked_strings(arrays[name])
            for name in ("sketched", "labels", "strings", "relations", "language")
        )
        self._numbers = {word: number for number, word in enumerate(self.words)}
        self._sense_starts, self._phrase_starts, self._token_starts = (
            _starts(arrays[name]) for name in ("senses", "phrases", "lengths")
        )
        self._kinds, self._kind = arrays["kinds"], arrays["kind"]
        self._head, self._label, self._link = arrays["head"], arrays["label"], arrays["link"]
        self._relations = np.array([RELATION_IDS[name] for name in relations], np.uint8)
        columns = (self._kind, self._head, self._label, self._link)
        if not (
            len(self._sense_starts) - 1 == len(self.words)
            and self._sense_starts[-1] == len(self._phrase_starts) - 1 == len(self._labels)
            and self._phrase_starts[-1] == len(self._token_starts) - 1
            and self._phrase_starts[-1] == np.count_nonzero(self._link == OWNER)
            and {len(column) for column in columns} == {self._token_starts[-1]}
            and self._kind.max() < len(self._kinds)
            and max(self._kinds.max(), self._label.max()) < len(self._strings)
        ):
            raise ValueError("arrays that do not belong together")

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and word in self._numbers

    def __repr__(self) -> str:
        return f"<Sketchbook: {len(self.words):,} words, {len(self._labels):,} senses>"

    @cached_property
    def vectors(self) -> WordVectors:
        return english_vectors() if self._path == file.ENGLISH else read_vectors(self._path)

    def find_word(self, typed: str) -> str:
        """The sketched word that a user most likely means: "Mice" finds *mouse*, "ran" *run*."""
        return self.readings(typed)[0]

    def readings(self, typed: str) -> list[str]:
        """The sketched words that a spelling can mean, the likeliest first.

        "saw" gives *saw* and *see*. In quotation marks, a spelling means only itself.
        """
        if not isinstance(typed, str):
            raise QvizError('Give each word as a string, as in sketches("bank", "river").')
        spelling = typed.strip().lower()
        wanted = spelling.strip('"“”')
        if wanted in self:
            lemma = self._inflected(wanted) if wanted == spelling else None
            if not lemma:
                return [wanted]
            if not self._is_stray(wanted, lemma):
                return [wanted, lemma]
            is_noun = listed_lemma(wanted + "s") == wanted  # a rare one, such as "felt" or "won"
            return [lemma, wanted] if is_noun else [lemma]
        for word in (
            self._lemmas.get(wanted),
            *stems(wanted),
            listed_lemma(wanted, self._language),
        ):
            if word and word in self:
                return [word]
        forms = [form for form, lemma in self._lemmas.items() if lemma in self and form not in self]
        close = close_words(wanted, [*self.words, *forms], self._language)
        close = [word for word in close if self._language != "en" or is_fit_to_offer(word)][:3]
        advice = f"did you mean {either(close)}?" if close else "try a commoner word."
        raise QvizError(f"“{wanted[:40]}” has no sketch; {advice}")

    def _inflected(self, word: str) -> str | None:
        """The sketched noun or verb that a sketched English word is also a form of, if any."""
        if self._language != "en":
            return None
        lemma = self._lemmas.get(word) or _PAST_FORMS.get(word)
        # The dictionary also lists curiosities: "bare" as a past tense, "parking" under the noun.
        if not (lemma or len(word) < 4 or word.endswith(("ing", "ly")) or has_plural(word)):
            lemma = listed_lemma(word)
        return lemma if lemma != word and lemma in self else None

    def _is_stray(self, word: str, lemma: str) -> bool:
        """Whether a form's own sketch is mostly of the parser's slips and of names, as *ran*'s is."""
        own, lemmas = self.vectors.frequencies[self.vectors.numbers([word, lemma])]
        return own < _STRAY_SHARE * lemmas and not has_plural(word)

    @cached_property
    def _lemmas(self) -> dict[str, str]:
        """The lemma of each inflected noun and verb in the sketches."""
        kinds = self._kinds[::-1].tolist()  # the commonest kind is the last to be entered
        spelt = ([self._strings[number] for number in kind] for kind in kinds)
        return {
            form.lower(): lemma
            for form, lemma, pos in spelt
            if form.lower() != lemma and (pos in ("NOUN", "VERB") or form.lower() not in self)
        }

    @keywords_checked
    def sketches(self, *words: str, beside: Corpus | None = None, exact: bool = False) -> Corpus:
        """These words' sketches, or every word's, after the documents of `beside`.

        With `exact`, a spelling that has a sketch of its own always finds that one.
        """
        chosen = (word if exact and word in self else self.find_word(word) for word in words)
        found = list(dict.fromkeys(chosen)) or self.words
        if beside is None:
            corpus = self._corpus(found)
        else:
            present = set(sketched_in(beside))
            missing = [word for word in found if word not in present]
            corpus = _joined(beside, self._corpus(missing)) if missing else beside
        _books.setdefault(corpus, self)
        return corpus

    def _corpus(self, words: list[str]) -> Corpus:
        numbers = np.array([self._numbers[word] for word in words])
        senses, word_starts = _runs(self._sense_starts, numbers)
        phrases, document_starts = _runs(self._phrase_starts, senses)
        tokens, sentence_starts = _runs(self._token_starts, phrases)
        columns = np.vstack([self._kinds[self._kind[tokens]].T, self._label[tokens]])
        used, (form, lemma, pos, relation) = renumbered(columns)
        strings = [self._strings[number] for number in used]
        owners = np.repeat(np.arange(len(words)), np.diff(word_starts)).tolist()
        clings = np.array([string.startswith((",", "'", "’")) for string in strings])
        link = self._link[tokens]
        owner_tokens = np.flatnonzero(link == OWNER)
        corpus = Corpus(
            strings=strings,
            form=form,
            lemma=lemma,
            pos=pos,
            head=self._head[tokens].astype(np.uint16),
            relation=relation,
            space_after=~np.roll(clings[form], -1),
            sentence_starts=sentence_starts,
            document_starts=document_starts,
            titles=[f"{words[w]}: {self._labels[s]}" for w, s in zip(owners, senses, strict=True)],
            derived={_OWNERS: owner_tokens[document_starts[:-1]]},
        )
        corpus.language = self._language
        # Links run one way, so that a neighbour gains no subtree from another word's sketch.
        word_of = np.full(len(tokens), -1, np.int32)
        used, word_of[link != FUNCTION_WORD] = renumbered(lemma[link != FUNCTION_WORD])
        target = np.flatnonzero(link < OWNER).astype(np.int32)
        source = owner_tokens[corpus.sentence_of(target)].astype(np.int32)
        corpus.graph = Graph.indexed(
            [strings[number] for number in used],
            word_of,
            source,
            target,
            self._relations[link[target]],
        )
        return corpus


@cache
def english() -> Sketchbook:
    return Sketchbook(file.ENGLISH)


@keywords_checked
def sketches(*words: str, beside: Corpus | None = None, exact: bool = False) -> Corpus:
    """A corpus with these English words' sketches, or with every word's if none is named.

    With `beside`, that corpus's documents come first, and keep their numbers. With `exact`,
    "won" is the currency, and no form of *win*.
    """
    return english().sketches(*words, beside=beside, exact=exact)


def sketch_vectors(corpus: Corpus) -> WordVectors | None:
    """The vectors of the sketchbook that a corpus has its sketches from, if it has any."""
    return _books[corpus].vectors if corpus in _books else None


def sketch_owner(corpus: Corpus, document: int) -> str | None:
    """The word whose sketch a document belongs to, if any."""
    token = corpus.derived[_OWNERS][document] if has_sketches(corpus) else -1
    return corpus.graph.words[corpus.graph.word_of[token]] if token >= 0 else None


def sketch_label(corpus: Corpus, document: int) -> tuple[str, ...]:
    """The words that label a sketch's sense; none for any other document."""
    owner = sketch_owner(corpus, document)
    return tuple(corpus.titles[document].removeprefix(f"{owner}: ").split(", ")) if owner else ()


def sketched_in(corpus: Corpus) -> list[str]:
    """The words whose sketches a corpus holds."""
    if not has_sketches(corpus):
        return []
    owners, graph = corpus.derived[_OWNERS], corpus.graph
    return [
        graph.words[word] for word in dict.fromkeys(graph.word_of[owners[owners >= 0]].tolist())
    ]


def has_sketches(corpus: Corpus) -> bool:
    return _OWNERS in corpus.derived


def is_all_sketches(corpus: Corpus) -> bool:
    return has_sketches(corpus) and bool((corpus.derived[_OWNERS] >= 0).all())


def own_tokens(corpus: Corpus, word: int) -> np.ndarray:
    """A word's tokens, but for those that stand in another word's sketch."""
    tokens = corpus.graph.tokens_of(word)
    if not has_sketches(corpus):
        return tokens
    owners = corpus.derived[_OWNERS][corpus.document_of(tokens)]
    return tokens[(owners < 0) | (corpus.graph.word_of[owners] == word)]


def _joined(first: Corpus, second: Corpus) -> Corpus:
    """Both corpora as one, with the links that they have: collapsing again would link both ways."""
    ours, theirs, shift = first.graph, second.graph, len(first.form)
    numbers = dict(ours.word_ids)
    moved = np.array([*(numbers.setdefault(word, len(numbers)) for word in theirs.words), -1])
    owners = first.derived.get(_OWNERS, np.full(first.document_count, -1))
    corpus = replace(
        join([first, second]),
        notes=first.notes,
        derived={_OWNERS: np.concatenate([owners, second.derived[_OWNERS] + shift])},
    )
    corpus.language = first.language
    corpus.graph = Graph.indexed(
        list(numbers),
        np.concatenate([ours.word_of, moved[theirs.word_of]]),
        np.concatenate([ours.source, theirs.source + shift]),
        np.concatenate([ours.target, theirs.target + shift]),
        np.concatenate([ours.relation, theirs.relation]),
    )
    return corpus


def _starts(lengths: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(lengths, dtype=int)])


def _runs(starts: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The members of the chosen runs, end to end, and where each run now starts."""
    lengths = starts[chosen + 1] - starts[chosen]
    now = _starts(lengths)
    return np.arange(now[-1]) + np.repeat(starts[chosen] - now[:-1], lengths), now


def renumbered(numbers: np.ndarray) -> tuple[list[int], np.ndarray]:
    """The distinct numbers, and each number's place among them."""
    used = np.bincount(numbers.ravel()) > 0
    return np.flatnonzero(used).tolist(), (np.cumsum(used, dtype=np.int32) - 1)[numbers]
