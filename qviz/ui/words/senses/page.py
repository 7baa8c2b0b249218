"""Build a state from real words, and read it back."""

import math
from functools import lru_cache, partial

import numpy as np
import streamlit as st

from qviz.corpus.collapse import word_of
from qviz.corpus.sentence import Sentence
from qviz.engine import heaviest
from qviz.engine.meanings import Meanings, Mixture, Reading
from qviz.english.sketches import english
from qviz.english.vectors import english_vectors
from qviz.english.words import is_obscene
from qviz.errors import QvizError
from qviz.ui.drawing.labels import counted, quoted
from qviz.ui.shell import components, controls, examples, live, prose
from qviz.ui.words.senses import kinds, readback, reading
from qviz.ui.words.senses.readback import Data
from qviz.workspace.workspace import Workspace

BUILD, WORD, SENTENCE, OTHER = "bench.build", "bench.word", "bench.sentence", "bench.other"
_ROWS = 6

SENTENCES = {
    "The bank refused my loan.": "bank",
    "We had a picnic on the bank of the stream.": "bank",
    "His jaguar needs a new engine.": "jaguar",
    "She watered the plant.": "plant",
}


def show(workspace: Workspace) -> None:
    build = controls.option(BUILD, "sentence")
    build = build if build in BUILDS else "sentence"
    with live.steady("build"):
        controls.select(
            st.radio,
            "Build a state from real English words, and read it back",
            list(BUILDS),
            build,
            partial(workspace.set_option, BUILD),
            name=BUILD,
            names=lambda name: BUILDS[name][0],
            horizontal=True,
        )
    BUILDS[build][1](workspace)


def _show_word(workspace: Workspace) -> None:
    with _row():
        typed = controls.text("A word", WORD, "bank", width=170)
        examples.presets(
            workspace, "Try", {w: {WORD: w} for w in ("bank", "jaguar", "cell", "suit")}
        )
    _show_senses(_found(typed))


def _show_senses(word: str) -> None:
    senses = Meanings().senses(word)
    with components.figure("making"):
        prose.finding(
            f"{quoted(word)} is a mixture of {counted(len(senses.labels), 'sense')}, each the sum of "
            "its typical neighbours. Its plain vector is one ket, which blurs them together."
            if len(senses.labels) > 1
            else f"qviz knows one sense of {quoted(word)}, so its state is pure: a single ket."
        )
        reading.show_shares(senses.name, senses.labels, senses.weights)
    readback.show_states(_word_states(word))


@lru_cache(maxsize=32)
def _word_states(word: str) -> list[Data]:
    space = Meanings()
    senses, plain = space.senses(word), Mixture.of_words({word: 1.0}, space.vectors)
    rows = _rows(senses.labels, senses.weights)
    states = {f"The senses of {word}": senses.state, "Its plain vector": plain.state}
    return [readback.of_state(space, rho, title, rows, [word]) for title, rho in states.items()]


def show_sentence(
    workspace: Workspace, keys: tuple[str, str] = (SENTENCE, WORD), word: str = "bank"
) -> None:
    """A word read in a sentence. `keys` name the options that keep the two; `word` is the default."""

    def chosen(*values: str) -> dict[str, str]:
        return dict(zip(keys, values, strict=True))

    def choose(word: str) -> None:
        workspace.view = workspace.view.with_options(chosen(typed, word))

    word = controls.option(keys[1], word).strip().lower()
    start = next((text for text, about in SENTENCES.items() if about == word), "")
    with _row():
        hint = f"Type a sentence with {quoted(word)}"
        typed = controls.text("A sentence", keys[0], start, placeholder=hint)
        choice = st.container(width="content")
    examples.presets(workspace, "Try", {pair[0]: chosen(*pair) for pair in SENTENCES.items()})
    if not typed.strip():
        return _show_senses(_found(word))
    sentence = workspace.parse(typed)
    terms = Meanings().terms(sentence).terms
    sketched = [term.word for term in terms if not term.is_pronoun and term.word in english()]
    if not (words := most_moved(sentence, sketched)):
        raise QvizError("No word of this sentence has a sketch; use a commoner noun.")
    word = word if word in words else words[0]
    with choice:
        controls.select(
            st.selectbox, "The word to read", words, word, choose, name=keys[1], width=170
        )
    reading.show(_read(word, sentence))
    readback.show_states(_sentence_states(sentence, word))


def most_moved(sentence: Sentence, words: list[str]) -> list[str]:
    """These sketched words, nouns with several senses first, by how far the sentence moves those."""

    def moved(word: str) -> tuple[bool, float]:
        read = _read(word, sentence)
        is_noun = any(t.pos in ("NOUN", "PROPN") and word_of(t) == word for t in sentence.tokens)
        return is_noun and len(read.shares) > 1, round(
            abs(read.shares - read.priors).sum(), 9
        ) * read.fits

    return sorted(dict.fromkeys(words), key=moved, reverse=True)


@lru_cache(maxsize=128)
def _read(word: str, sentence: Sentence) -> Reading:
    return Meanings().read(word, sentence)


@lru_cache(maxsize=32)
def _sentence_states(sentence: Sentence, word: str) -> list[Data]:
    space, read = Meanings(), _read(word, sentence)
    rows, typed = _rows(read.labels, read.priors + read.shares), [word, *read.context]
    states = {f"{word} alone": read.before, f"{word} in this sentence": read.state}
    return [readback.of_state(space, rho, title, rows, typed) for title, rho in states.items()]


def _show_kind(workspace: Workspace) -> None:
    pairs = ("dog animal", "animal dog", "tiger animal", "spoon disease", "tea coffee")
    word, other = _two_words(workspace, ("Is", "a kind of"), "{}, {}", pairs)
    kinds.show_verdict(word, other)
    readback.show_states(_kind_states(word, other))


@lru_cache(maxsize=32)
def _kind_states(word: str, other: str) -> list[Data]:
    space = Meanings()
    result = space.compare_kinds(word, other)
    sides = result.forward, result.backward
    firsts = (each for side in sides for each in list(kinds.kinds_shown(side))[: _ROWS // 2])
    rows, typed = list(dict.fromkeys(firsts)), [word, other]
    return [
        readback.of_state(space, side.kinds.state, f"{name} and its kinds", rows, typed)
        for name, side in zip(typed, sides, strict=True)
    ]


def _show_not(workspace: Workspace) -> None:
    pairs = ("bank money", "jaguar cat", "jaguar car", "rock music", "apple fruit")
    word, other = _two_words(workspace, ("A word", "but not"), "{} not {}", pairs)
    result = Meanings().without(word, other)
    with components.figure("making"):
        prose.finding(
            f"The probability that {quoted(word)} is not {quoted(other)} is {result.probability:.2f}. "
            + (
                f"The senses that lie nearest to {quoted(other)} lose most."
                if len(result.labels) > 1
                else "It has one known sense, so there is no other to turn to, and what is left may mean little."
            )
        )
        with reading.show_shares(word, result.labels, result.shares, result.priors):
            prose.aside(
                "*Not* is a [[projector]] Q onto all that is [[orthogonal]] to {other} and its "
                "{count} nearest words: {words} and so on. The word's own vector is added "
                "to each sense, to keep it on topic. Then ρ becomes QρQ / Tr(Qρ), so each sense loses "
                "the part that lay along those words. This chooses among senses; it does not give "
                "a word's opposite.",
                other=quoted(other),
                count=len(result.negated) - 1,
                words=", ".join([each for each in result.negated[1:] if not is_obscene(each)][:5]),
            )
    readback.show_states(_not_states(word, other))


@lru_cache(maxsize=32)
def _not_states(word: str, other: str) -> list[Data]:
    space, typed = Meanings(), [word, other]
    result = space.without(word, other)
    rows = _rows(result.labels, result.priors + result.shares)
    states = {word: space.word(word), f"{word} not {other}": result.state}
    return [readback.of_state(space, rho, title, rows, typed) for title, rho in states.items()]


def _show_blend(workspace: Workspace) -> None:
    pairs = ("horse stripe", "night bird", "sea lion", "rat computer", "ice sport")
    with live.steady("words to blend"):
        first, second = _two_words(workspace, ("A word", "and another"), "{} + {}", pairs)
    if first == second:
        raise QvizError("These are one word; name two.")
    share, [phase] = controls.option("bench.share", 0.5), controls.option("bench.phases", (0.0,))
    share = min(max(share, 0.0), 1.0) if math.isfinite(share) else 0.5
    phase = phase % math.tau if math.isfinite(phase) else 0.0
    readback.show_blend(readback.of_plane(first, second), share, phase)
    with live.steady("blend explained"):
        prose.aside(
            "A [[mixture]] is one word *or* the other, so it stays near the words that are like "
            "either. A [[superposition]] is one new [[ket]]: the cells off its diagonal let the two "
            "words [[interference|interfere]]. At 0° that lifts the words that are like both, and "
            "at 180° it sinks them."
        )
        prose.aside(
            "At 90° the nearest words are the mixture's, but the single [[eigenvalue]] shows that "
            "the state is pure. At equal shares, the mixture's two [[eigenvector|eigenvectors]] are "
            "the superpositions at 0° and 180°. Cells can pass 1, since the two words are not "
            "[[orthogonal]]. The words that you typed are left out."
        )


def _two_words(
    workspace: Workspace, labels: tuple[str, str], form: str, pairs: tuple[str, ...]
) -> list[str]:
    """Two boxes that start on the first pair, and a button for each pair."""
    keys, split = (WORD, OTHER), [pair.split() for pair in pairs]
    with _row():
        typed = [controls.text(*box, width=130) for box in zip(labels, keys, split[0], strict=True)]
        offered = {form.format(*pair): dict(zip(keys, pair, strict=True)) for pair in split}
        examples.presets(workspace, "Try", offered)
    return list(map(_found, typed))


def _found(typed: str) -> str:
    """The word that is meant. One such as "won" keeps its quotation marks, or it would be *win*."""
    word = Meanings().find_word(typed)
    return word if Meanings().find_word(word) == word else f'"{word}"'


def _row() -> st.delta_generator.DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="bottom")


def _rows(labels: list[tuple[str, ...]], weights: np.ndarray) -> list[str]:
    """Words from the labels of the heaviest senses, sense by sense."""
    senses = np.sort(heaviest(weights, _ROWS // 2))
    words = (word for at in senses for word in labels[at][: _ROWS // len(senses)])
    return [word for word in dict.fromkeys(words) if word in english_vectors()]


BUILDS: dict[str, examples.Section] = {
    "word": ("A word", _show_word),
    "sentence": ("A word in a sentence", show_sentence),
    "kind": ("A kind", _show_kind),
    "not": ("Not", _show_not),
    "blend": ("Mixture or superposition", _show_blend),
}
