"""Notes on where a number comes from (sketches, word vectors), and how to judge it."""

from contextlib import suppress

import numpy as np

from qviz.corpus.languages import name_of
from qviz.corpus.store import Corpus
from qviz.engine import CancelledError, WordModel, common_similarities, standing
from qviz.english.vectors import english_vectors
from qviz.ui.drawing import panel
from qviz.ui.drawing.labels import counted, listed, quoted
from qviz.ui.drawing.usages import is_sketched

OWN_VECTOR = "With λ above 0, ready-made word vectors set most of the score, and the sentences choose the sense."
_WORDS_NAMED = 6
_MIDDLING, _HIGH = 0.75, 0.95  # shares of the pairs of common words, most of which are unrelated


def english_only(corpus: Corpus) -> str | None:
    """Why λ stays at 0 and no word has a sketch, if that is so."""
    if corpus.language == "en":
        return None
    return (
        f"This text is in {name_of(corpus.language)}, and the word vectors and sketches that come "
        "with qviz are English only; so λ stays at 0, and words come from the text."
    )


def scale(
    model: WordModel, words: tuple[str, str], is_small: bool
) -> dict[str, list[float] | None]:
    """What overview/verdict.js needs in order to call a similarity high or low."""
    common = selves = None
    if standing(model, 0) is not None:
        scores = common_similarities(model.clusters, model.overlap, model.decoherence, model.phases)
        common = np.quantile(scores, [_MIDDLING, _HIGH]).tolist()
    elif not (is_small or model.corpus.built):  # a built corpus would take too long
        with suppress(CancelledError):
            selves = [model.similarity(word, word) for word in words]
    return {"common": common, "selves": selves}


def yardstick(model: WordModel, similarity: float) -> str | None:
    """Where a similarity stands among those of common words, where there is such a scale."""
    share = standing(model, similarity)
    if share is None:
        return None
    if share >= _HIGH:  # most related pairs are, so it is set among those too
        related = standing(model, similarity, "related")
        return (
            f"Higher than {min(share, 0.99):.0%} of pairs of common words, and than {related:.0%} "
            "of closely related ones."
        )
    if share < 0.005:
        return "Lower than nearly all pairs of common words."
    return f"Higher than {share:.0%} of pairs of common words."


def yardstick_figure(model: WordModel, words: tuple[str, str]) -> panel.Data:
    """The notes beside a similarity: where it stands among those of other words, and why."""
    notes: list[str | None] = [OWN_VECTOR] if model.overlap else []
    if notes:  # there is no scale for words that don't overlap
        with suppress(CancelledError):
            notes.insert(0, yardstick(model, model.similarity(*words)))
    return {"at": panel.dials(model), "notes": list(filter(None, notes))}


def no_vector_note(model: WordModel, words: tuple[str, str]) -> str | None:
    """Names those of the words and their neighbours that λ cannot reach, if there are any."""
    if not model.overlap:
        return None
    graph = model.corpus.graph
    around = [graph.word_of[graph.target[graph.links_of(graph.word_ids[w])]] for w in words]
    neighbours = [graph.words[v] for v in np.unique(np.concatenate(around)) if v < model.space.size]
    missing = [w for w in dict.fromkeys([*words, *neighbours]) if w not in english_vectors()]
    if not missing:
        return None
    names = [quoted(word, 24) for word in missing[:_WORDS_NAMED]]
    if len(missing) > _WORDS_NAMED:
        names.append(counted(len(missing) - _WORDS_NAMED, "more word"))
    if len(missing) == 1:
        return f"{names[0]} has no vector, so λ does not bring it closer to any other word."
    return f"{listed(names)} have no vector, so λ does not bring them closer to any other word."


def sketch_note(model: WordModel, words: tuple[str, str]) -> str | None:
    """Which of the words come from a sketch, if any do."""
    sketched = [word for word in dict.fromkeys(words) if is_sketched(model, word)]
    if not sketched:
        return None
    verb = "comes from its sketch" if len(sketched) == 1 else "come from their sketches"
    return (
        f"{listed([*map(quoted, sketched)])} {verb}: each sense's typical neighbours in Wikipedia, "
        "strung together. These are not real sentences."
    )
