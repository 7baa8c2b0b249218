"""A few of each word's sentences, cut down to their subtrees, for the start of the chain."""

import numpy as np

from qviz.engine import NO_SLOT, Subtree, WordModel, heaviest, picks
from qviz.figures.labels import ket_name, shortened
from qviz.figures.panel import Data
from qviz.figures.usages import goes_by_sense, sense_names

_SHOWN = 4  # or one fewer, where each usage takes a line for its name too
_LETTERS = 34  # of a sentence, unless its marked words alone have more
_WORDS_IN_SLOT = 3


def sentences(model: WordModel, words: tuple[str, str], among: list[list[int]]) -> list[Data]:
    """`among` each word's subtrees, those that overlap the other's most, from several usages."""
    found, samples = [model.occurrences(word) for word in words], list(map(np.sort, among))
    ours, theirs = (
        each.bare.combine(picks(sample, len(each.tokens)))
        for each, sample in zip(found, samples, strict=True)
    )
    met = abs(ours.overlaps(theirs)) ** 2 / np.outer(ours.squared_norms, theirs.squared_norms)
    shown = []
    for side, word in enumerate(words):
        ranked = samples[side][heaviest(met.sum(axis=1 - side))]
        names = _usage_names(model, word, ranked)
        is_first = [name not in names[:at] for at, name in enumerate(names)]
        chosen = sorted(
            (int(ranked[at]), names[at])
            for at in heaviest(np.array(is_first, float), _SHOWN - (sum(is_first) > 2))
        )
        count = len(found[side].tokens)
        shown.append(
            {
                "word": word,
                "note": f"{len(chosen)} of {count:,} subtrees" if count > len(chosen) else "",
                "hasSlots": model.has_slots,
                "lines": [_line(model, word, index) | {"usage": name} for index, name in chosen],
            }
        )
    return shown


def _usage_names(model: WordModel, word: str, subtrees: np.ndarray) -> list[str]:
    kets = model.occurrences(word).ket_of[subtrees]
    if not goes_by_sense(model, word):
        return [ket_name(model, word, ket) for ket in kets]
    return [f"{name}: {', '.join(label)}" for name, label in sense_names(model, word, kets)]


def written_slots(subtree: Subtree) -> list[str | None]:
    return [
        " + ".join(words if len(words) <= _WORDS_IN_SLOT else [*words[:2], "…"]) or None
        for words in subtree.neighbours
    ]


def _line(model: WordModel, word: str, index: int) -> Data:
    found, graph = model.occurrences(word), model.corpus.graph
    token = found.tokens[index]
    [subtree] = model.subtrees_at(np.array([token]))
    links = graph.links_of(graph.word_ids[word])
    is_own = graph.source[links] == token
    targets, slots = graph.target[links][is_own], model.slot_of[graph.relation[links][is_own]]
    marks = {
        int(subtree.position + target - token): int(slot)
        for target, slot in zip(targets, slots, strict=True)
        if slot != NO_SLOT and graph.words[graph.word_of[target]] in subtree.neighbours[slot]
    }
    sentence = model.corpus.sentence(subtree.sentence)
    forms = {at: shortened(t.form, 16) for at, t in enumerate(sentence.tokens) if t.pos != "PUNCT"}
    forms[subtree.position] = shortened(sentence.tokens[subtree.position].form, 16)
    return {
        "subtree": index,
        "text": shortened(sentence.text, 200),
        "pieces": _pieces(forms, subtree.position, marks),
        "slots": written_slots(subtree),
    }


def _pieces(forms: dict[int, str], target: int, marks: dict[int, int]) -> list[Data]:
    """The target and its neighbours, then the words nearest to it as far as there is room."""
    kept, letters = set(), 0
    for at in sorted(forms, key=lambda at: (at != target, at not in marks, abs(at - target))):
        letters += len(forms[at]) + 1
        if letters <= (1.4 * _LETTERS if at in marks else _LETTERS):
            kept.add(at)
    pieces: list[Data] = []
    for at in sorted(forms):
        text = forms[at] if at in kept else "…"
        if at in kept or not pieces or pieces[-1]["text"] != text:
            slot = marks.get(at) if at in kept else None
            pieces.append({"text": text, "slot": slot, "isTarget": at == target})
    return pieces
