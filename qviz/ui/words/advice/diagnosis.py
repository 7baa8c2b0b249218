"""Why two words show nothing, or less than they might, in terms of the user's own sentences."""

import itertools
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from qviz.corpus.relations import INVERSE, RELATION_IDS
from qviz.engine import NO_SLOT, CancelledError, Meeting, Subtree, WordModel, meetings
from qviz.errors import QvizError
from qviz.ui.drawing.labels import example, listed, quoted
from qviz.ui.drawing.usages import is_sketched
from qviz.ui.words.advice import provenance, remedies
from qviz.ui.words.advice.remedies import Goal, Remedy
from qviz.workspace.workspace import Workspace

_EXAMPLES = 8
_NEGLIGIBLE = 0.01  # a similarity that no phases lift above this is not the phases' doing


class Finding(NamedTuple):
    kind: str
    message: str
    remedies: list[Remedy]


def dead_end(workspace: Workspace) -> Finding | None:
    """Why no setting of the phases changes these two words' similarity. None if one does."""
    key = ("dead end", workspace.words(), workspace.view.phases)
    return workspace.remember(key, lambda: _dead_end(workspace))


def observations(workspace: Workspace) -> list[Finding]:
    """Smaller findings: a 0 at these phases only, dials with no effect, and words with one usage."""
    key = ("observations", workspace.words(), workspace.view.phases)
    return workspace.remember(key, lambda: list(_observations(workspace)))


def _dead_end(workspace: Workspace) -> Finding | None:
    model, words = workspace.model(), workspace.words()
    try:
        polynomial = model.polynomial(*words)
    except QvizError as error:
        kind, message = "no state", str(error)
    else:
        if any(polynomial.effective):
            return None
        if cancelled := _cancelled(model, words):
            kind, message = cancelled.kind, cancelled.message
        elif polynomial.is_zero:
            kind, message = "zero", _why_zero(model, words)
        else:
            kind, message = "flat", _roles_confused(model, words) + _why_flat(model, words)

    def moves(trial: WordModel) -> bool:
        return trial.similarity(*words) > 0 and any(trial.polynomial(*words).effective)

    ways = _ways_out(workspace, moves)
    notes = provenance.english_only(model.corpus), None if ways else _what_to_type(words)
    return Finding(kind, " ".join(filter(None, [message, *notes])), ways)


def _what_to_type(words: tuple[str, str]) -> str:
    return (
        f"To make the dials matter, add sentences in which {quoted(words[0])} and "
        f"{quoted(words[1])} have the same neighbour, such as the same verb. Then add one more "
        f"like them, in which {quoted(words[0])} also has another kind of neighbour, such as an "
        "adjective."
    )


def _cancelled(model: WordModel, words: tuple[str, str]) -> Finding | None:
    try:
        model.similarity(*words)
    except CancelledError as error:
        aligned = remedies.turn_to("Align the phases", (0.0,) * len(model.clusters))
        return Finding("cancelled", str(error), [aligned])
    return None


def _roles_confused(model: WordModel, words: tuple[str, str]) -> str:
    """A note if one is a verb's subject and the other its object, and both fill the same slot."""
    graph, roles = model.corpus.graph, [RELATION_IDS[name + INVERSE] for name in ("nsubj", "dobj")]
    slot, other_slot = model.slot_of[roles]
    if not model.is_adjustable or slot != other_slot or slot == NO_SLOT or words[0] == words[1]:
        return ""

    def verbs(word: str, role: int) -> np.ndarray:
        links = graph.links_of(graph.word_ids[word])
        return graph.word_of[graph.target[links][graph.relation[links] == role]]

    for agent, patient in (words, words[::-1]):
        for verb in np.intersect1d(verbs(agent, roles[0]), verbs(patient, roles[1]))[:1]:
            return (
                f"“{agent}” is the subject of “{graph.words[verb]}” and “{patient}” its object, "
                f"but both roles share the {model.clusters[slot].name} slot, so they count as alike. "
                "The clusters “Subject and object apart” tell them apart. "
            )
    return ""


def _ways_out(workspace: Workspace, goal: Goal) -> list[Remedy]:
    """The remedies that reach the goal. Sketches come first: on free text little else helps."""
    view, model = workspace.view, workspace.model()
    works = partial(remedies.working, view, model, goal=goal)
    sketched = works(remedies.add_sketches(view, view.words))
    # At λ = 1, a word with no vector overlaps nothing, not even the other word's sketch.
    sketched = sketched or works(remedies.add_sketches(view, view.words, overlap=0.5))
    others = [pair for pair in workspace.suggested_pairs() if set(pair) != set(view.words)]
    return [
        *sketched,
        *works(remedies.other_settings(view, model)),
        *map(remedies.compare_instead, others[:1]),
    ]


def _observations(workspace: Workspace) -> Iterator[Finding]:
    view, model, words = workspace.view, workspace.model(), workspace.words()
    try:
        polynomial = model.polynomial(*words)
    except QvizError:
        return
    if cancelled := _cancelled(model, words):
        yield cancelled
    elif model.similarity(*words) == 0 and not polynomial.is_zero:
        yield _zero_here(workspace, polynomial.highest())

    effective = sum(polynomial.effective)
    if 0 < effective < len(model.clusters):
        ways = _ways_out(
            workspace, lambda trial: sum(trial.polynomial(*words).effective) > effective
        )
        yield Finding("idle", _why_idle(model, words), ways)

    for word in dict.fromkeys(words):
        found = model.occurrences(word)
        if len(found.first_subtrees) > 1 or is_sketched(model, word):
            continue

        def mixed(trial: WordModel, word: str = word) -> bool:
            return len(trial.density(word).eigenvalues) > 1

        where = (
            f"it has neighbours only in {_quote(model, _examples(model, word)[0])}"
            if len(found.tokens) == 1
            else f"its {len(found.tokens)} subtrees all stand in document {found.documents[0] + 1}"
        )
        message = (
            f"“{word}” has one usage, so its state is pure: {where}, and each document gives one "
            "ket. A blank line starts a new document."
        )
        offers = [*remedies.split_into_documents(view), *remedies.add_sketches(view, words)]
        yield Finding("one usage", message, remedies.working(view, model, offers, mixed))


def _zero_here(workspace: Workspace, peak: tuple[float, ...]) -> Finding:
    model, words = workspace.model(), workspace.words()
    if not model.words_are_orthogonal or model.with_phases(peak).similarity(*words) > _NEGLIGIBLE:
        turn = remedies.turn_to("Turn the phases to a peak", peak)
        return Finding("zero here", _why_zero_here(model, words), [turn])
    message = f"The similarity is 0 here, and below {_NEGLIGIBLE} at every phase. "
    ways = _ways_out(workspace, lambda trial: trial.similarity(*words) > 0)
    return Finding("zero here", message + _why_orthogonal(model, words), ways)


def _examples(model: WordModel, word: str) -> list[Subtree]:
    return model.subtrees_at(model.occurrences(word).tokens[:_EXAMPLES])


def _quote(model: WordModel, subtree: Subtree) -> str:
    token = model.corpus.sentence_starts[subtree.sentence] + subtree.position
    return example(model.corpus, token, 70)


def _names(model: WordModel, slots: Iterable[int]) -> str:
    return listed([model.clusters[slot].name for slot in slots])


def _clashes(model: WordModel, first: Subtree, second: Subtree) -> list[Meeting]:
    return [each for each in meetings(model, first, second) if not each.overlap]


def _shared(first: Subtree, second: Subtree) -> list[str]:
    slots = zip(first.neighbours, second.neighbours, strict=True)
    return [word for ours, theirs in slots for word in ours if word in theirs]


def _why_zero(model: WordModel, words: tuple[str, str]) -> str:
    message = f"“{words[0]}” and “{words[1]}” have similarity 0 at every phase"
    if not model.words_are_orthogonal:
        cause = provenance.no_vector_note(model, words) or ""
        return f"{message}: {model.wording.zero} {cause}".strip()
    return f"{message}. {_why_orthogonal(model, words)}"


def _why_orthogonal(model: WordModel, words: tuple[str, str]) -> str:
    message = (
        "In the paper, different words are orthogonal: they have nothing in common, however close "
        "their meanings. So two sentences match only if they agree in every kind of neighbour that "
        "both have."
    )
    pairs = itertools.product(*(_examples(model, word) for word in words))
    first, second = min(
        pairs, key=lambda pair: (not _shared(*pair), len(_clashes(model, *pair)) or 99)
    )
    for slot, *_ in _clashes(model, first, second)[:1]:
        ours, theirs = (quoted(" + ".join(each.neighbours[slot])) for each in (first, second))
        shared = _shared(first, second)
        opening = f"Both words have “{shared[0]}”, but under" if shared else "Under"
        sentences = listed([*dict.fromkeys(_quote(model, each) for each in (first, second))])
        message += (
            f" {opening} {model.clusters[slot].name}, “{words[0]}” has {ours} and “{words[1]}” has "
            f"{theirs} ({sentences})."
        )
    return message


def _why_flat(model: WordModel, words: tuple[str, str]) -> str:
    if len(model.clusters) == 1:
        return (
            "With one cluster the phase has no effect: it turns every ket alike, and ρ multiplies "
            "each ket by its own conjugate."
        )
    reasons = []
    for word in dict.fromkeys(words):
        patterns, subtree = model.channels(word).patterns, _examples(model, word)[0]
        if len(patterns) == 1:
            slots = _names(model, subtree.filled)
            reasons.append(
                f"every subtree of “{word}” fills just {slots}, as in {_quote(model, subtree)}"
            )
        else:
            reasons.append(
                f"the subtrees of “{word}”, such as {_quote(model, subtree)}, keep the same share "
                "of the overlap however they turn"
            )
    return (
        f"The phases do not move this similarity: {'; '.join(reasons)}. A phase matters only when "
        "it affects some of a word's sentences differently from the others."
    )


def _why_idle(model: WordModel, words: tuple[str, str]) -> str:
    idle = np.flatnonzero(~np.array(model.polynomial(*words).effective)).tolist()
    used = np.concatenate([model.channels(word).patterns for word in words]).sum(axis=0)
    sentence = _quote(model, _examples(model, words[0])[0])
    reasons = []
    if unused := [slot for slot in idle if not used[slot]]:
        reasons.append(
            f"Turning {_names(model, unused)} does nothing: neither “{words[0]}” nor “{words[1]}” "
            f"has such a neighbour, in {sentence} or anywhere else."
        )
    if alike := [slot for slot in idle if used[slot]]:
        reasons.append(
            f"Turning {_names(model, alike)} does not move the similarity: it rotates some "
            "kets without changing their weight, and they interfere with no others."
        )
    return " ".join(reasons)


def _why_zero_here(model: WordModel, words: tuple[str, str]) -> str:
    message = "The similarity is 0 at these phases, though not at others: "
    for subtree in itertools.chain(*(_examples(model, word) for word in words)):
        if subtree.alpha == 0:
            return (
                f"{message}in {_quote(model, subtree)} the arrows of "
                f"{_names(model, subtree.filled)} add up to α = 0, so that subtree drops out."
            )
    return f"{message}the overlaps of the two words' subtrees cancel one another."
