"""Why two words show nothing, or less than they might, in terms of the user's own sentences."""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from qviz.engine import CancelledError, Subtree, WordModel, notation
from qviz.errors import QvizError
from qviz.figures.labels import listed, quoted
from qviz.figures.terms import Meeting, meetings
from qviz.figures.usages import is_sketched
from qviz.workspace import provenance, remedies
from qviz.workspace.remedies import Goal, Remedy
from qviz.workspace.workspace import Workspace

_EXAMPLES = 8


class Finding(NamedTuple):
    kind: str
    message: str
    remedies: list[Remedy]


def dead_end(workspace: Workspace) -> Finding | None:
    """What keeps the phases from doing anything to these two words, whatever they are set to."""
    key = ("dead end", workspace.words(), workspace.view.phases)
    return workspace.remember(key, lambda: _dead_end(workspace))


def observations(workspace: Workspace) -> list[Finding]:
    """Lesser findings: what the present phases hide, idle phases, and words with one usage."""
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
        kind = "zero" if polynomial.is_zero else "flat"
        message = _why_zero(model, words) if polynomial.is_zero else _why_flat(model, words)

    def moves(trial: WordModel) -> bool:
        return trial.similarity(*words) > 0 and any(trial.polynomial(*words).effective)

    ways = _ways_out(workspace, moves, with_sketch=kind != "zero")
    if kind == "no state" and not ways:
        ways = _ways_out(workspace, lambda trial: trial.similarity(*words) >= 0)
    if kind != "no state" and (outlook := _with_overlap(model, words)):
        message, ways = f"{message} {outlook}", [remedies.set_overlap(1.0), *ways]
    elif kind != "no state" and (note := provenance.english_only(model.corpus)):
        message = f"{message} {note}"
    return Finding(kind, message, ways or [remedies.OPEN_EXAMPLE])


def _with_overlap(model: WordModel, words: tuple[str, str]) -> str | None:
    """What raising λ from 0 to 1 would give, unless that is nothing."""
    if not model.has_slots or model.space.overlap or provenance.english_only(model.corpus):
        return None
    try:
        raised = model.with_options(overlap=1.0)
        polynomial = raised.polynomial(*words)
    except QvizError:
        return None
    if polynomial.is_zero:
        return None
    value = float(polynomial(model.phases))
    told = f"Where words overlap by meaning (λ = 1), it is {notation.decimal(value, digits=3)}"
    told += "." if any(polynomial.effective) else " at every phase."
    return " ".join(filter(None, [told, provenance.yardstick(raised, value)]))


def _ways_out(workspace: Workspace, goal: Goal, *, with_sketch: bool = False) -> list[Remedy]:
    view, model = workspace.view, workspace.model()
    others = [pair for pair in workspace.suggested_pairs() if set(pair) != set(view.words)]
    return [
        *remedies.restore_defaults(view, model, goal),
        *remedies.lower_overlap(view, model, goal),
        *remedies.add_sentences(view, model, goal),
        *remedies.add_sketch(view, model, view.words if with_sketch else (), goal),
        *map(remedies.compare_instead, others[:1]),
    ]


def _observations(workspace: Workspace) -> Iterator[Finding]:
    view, model, words = workspace.view, workspace.model(), workspace.words()
    try:
        polynomial = model.polynomial(*words)
    except QvizError:
        return
    try:
        if model.similarity(*words) == 0 and not polynomial.is_zero:
            turn = remedies.turn_to("Turn the phases to a peak", polynomial.highest())
            yield Finding("zero here", _why_zero_here(model, words), [turn])
    except CancelledError as error:
        aligned = remedies.turn_to("Align the phases", (0.0,) * len(model.clusters))
        yield Finding("cancelled", str(error), [aligned])

    effective = sum(polynomial.effective)
    if 0 < effective < len(model.clusters):
        ways = _ways_out(
            workspace, lambda trial: sum(trial.polynomial(*words).effective) > effective
        )
        yield Finding("idle", _why_idle(model, words), ways or [remedies.OPEN_EXAMPLE])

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
        ways = list(remedies.split_into_documents(view, model, mixed))
        ways = ways or list(remedies.add_sentences(view, model, mixed))
        ways = ways or list(remedies.add_sketch(view, model, [word], mixed))
        yield Finding("one usage", message, ways or [remedies.OPEN_EXAMPLE])


def _examples(model: WordModel, word: str) -> list[Subtree]:
    return model.subtrees_at(model.occurrences(word).tokens[:_EXAMPLES])


def _quote(model: WordModel, subtree: Subtree) -> str:
    return quoted(model.corpus.sentence(subtree.sentence).text)


def _names(model: WordModel, slots: Iterable[int]) -> str:
    return listed([model.clusters[slot].name for slot in slots])


def _clashes(model: WordModel, first: Subtree, second: Subtree) -> list[Meeting]:
    return [each for each in meetings(model, first, second) if not each.overlap]


def _why_zero(model: WordModel, words: tuple[str, str]) -> str:
    message = f"“{words[0]}” and “{words[1]}” have similarity 0 at every phase"
    if not model.has_slots:
        return f"{message}: in this text, LSA finds nothing that their neighbours have in common."
    if model.space.overlap:
        cause = provenance.no_vector_note(model, words) or ""
        return f"{message}: every pair of their subtrees has a slot that does not overlap. {cause}"
    message += ": every pair of their subtrees differs in a slot that both fill."
    pairs = itertools.product(*(_examples(model, word) for word in words))
    first, second = min(pairs, key=lambda pair: len(_clashes(model, *pair)) or 99)
    for slot, *_ in _clashes(model, first, second)[:1]:
        ours, theirs = (quoted(" + ".join(each.neighbours[slot])) for each in (first, second))
        message += (
            f" In {_quote(model, first)} the {model.clusters[slot].name} slot holds {ours}, and in "
            f"{_quote(model, second)} it holds {theirs}. In the paper, different words are "
            "orthogonal, however close their meanings."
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
        patterns, example = model.channels(word).patterns, _examples(model, word)[0]
        if len(patterns) == 1:
            slots = _names(model, example.filled)
            reasons.append(
                f"every subtree of “{word}” fills just {slots}, as in {_quote(model, example)}"
            )
        else:
            reasons.append(
                f"the subtrees of “{word}”, such as {_quote(model, example)}, keep the same share "
                "of the overlap however they turn"
            )
    return (
        f"The phases do not move this similarity: {'; '.join(reasons)}. A phase matters only when "
        "it changes some of a word's subtrees against the others."
    )


def _why_idle(model: WordModel, words: tuple[str, str]) -> str:
    idle = np.flatnonzero(~np.array(model.polynomial(*words).effective)).tolist()
    used = np.concatenate([model.channels(word).patterns for word in words]).sum(axis=0)
    example = _quote(model, _examples(model, words[0])[0])
    reasons = []
    if unused := [slot for slot in idle if not used[slot]]:
        reasons.append(
            f"Turning {_names(model, unused)} does nothing: neither “{words[0]}” nor “{words[1]}” "
            f"has such a neighbour, in {example} or anywhere else."
        )
    if alike := [slot for slot in idle if used[slot]]:
        reasons.append(
            f"Turning {_names(model, alike)} does not move the similarity: the subtrees it turns "
            "keep their size, and they meet no other subtree in an overlap."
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
