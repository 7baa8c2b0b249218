"""Parses and checks a model's settings: phases, clusters and the other options."""

import math
import re
from collections.abc import Iterable, Mapping, Set
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from qviz.corpus.relations import TO_CONJUNCTS, TO_DEPENDENTS, TO_HEADS, relations_named
from qviz.corpus.store import Corpus
from qviz.engine.core.clusters import PAPER_CLUSTERS, PAPER_PHASES, PAPER_RELATIONS, Cluster
from qviz.engine.senses import require_sense_count
from qviz.errors import QvizError
from qviz.support.checks import (
    require_between,
    require_choice,
    require_count,
    require_flag,
    require_kind,
    shown,
)

TypedPhases = str | Iterable[str | float]

_LARGEST_BARE = 7  # radians; whoever types more than a full turn probably means degrees
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"
_PHASE = re.compile(
    rf"(?P<sign>[+-])?(?P<factor>{_NUMBER})?(?:/(?P<before>{_NUMBER}))?\*?(?P<pi>pi|π)?"
    rf"(?:/(?P<after>{_NUMBER}))?(?:(?P<degrees>°|º|deg(?:rees?)?)|rad(?:ians?)?)?"
)

MAX_CLUSTERS = 12
VOCABULARY_SIZE = 2_000
LATENT_FROM = 1_000_000  # tokens; word vectors need a good deal of text

# A preset's name, or each cluster's name with its relations.
ClusterSpec = str | Mapping[str, Iterable[str]]


def parse_phase(typed: str | float) -> float:
    """Radians, from a number of radians or from text such as `3pi/4` or `135°`.

    >>> parse_phase("3pi/4") == parse_phase("135°")
    True
    """
    text = re.sub(r"(?<!\d)\s+|\s+(?!\d)", "", str(typed).lower()).replace("−", "-")
    match = _PHASE.fullmatch(text.replace(",", ".")) if len(text) < 50 else None
    if match and (match["factor"] or match["pi"]) and not (match["pi"] and match["degrees"]):
        divisor = float(match["before"] or 1) * float(match["after"] or 1)
        unit = math.pi if match["pi"] else math.pi / 180 if match["degrees"] else 1.0
        phase = float(match["factor"] or 1) * unit / divisor if divisor else math.inf
        is_bare = isinstance(typed, str) and text[-1].isdigit() and not match["pi"]
        if is_bare and _LARGEST_BARE < phase < math.inf:
            raise QvizError(f"“{text}” needs a unit; write {text}° for degrees, or {text} rad.")
        if math.isfinite(phase):
            return -phase if match["sign"] == "-" else phase
    raise QvizError(f"“{str(typed)[:40]}” is not a phase; write one like 3pi/4, 135° or 2.36.")


def parse_phases(typed: TypedPhases, count: int) -> tuple[float, ...]:
    """One phase for each of `count` clusters, from a sequence or from text with commas."""
    if isinstance(typed, Mapping | Set | bytes):
        raise QvizError("Give the phases as a list, in the order of the clusters.")
    parts = typed.split(",") if isinstance(typed, str) else typed
    phases = tuple(map(parse_phase, parts if np.iterable(parts) else [parts]))
    _require_one_each(len(phases), count)
    return phases


def phase_settings(typed: TypedPhases | np.ndarray, count: int) -> np.ndarray:
    """Parse one set of phases, or check an array of them in radians, of shape (..., count)."""
    try:
        settings = np.asarray(typed)
    except ValueError:
        raise QvizError(f"Give each setting of the phases as {count} numbers.") from None
    if settings.dtype.kind not in "iuf" or not settings.ndim:
        return np.array(parse_phases(typed, count))
    _require_one_each(settings.shape[-1], count)
    if not np.isfinite(settings).all():
        raise QvizError("One of the phases is not a finite number; give each in radians.")
    return settings


def _require_one_each(given: int, count: int) -> None:
    if given != count:
        raise QvizError(f"Each cluster needs one phase: there are {count}, and you gave {given}.")


def probe_phases(clusters: int, count: int = 12) -> np.ndarray:
    """Fixed, irregular sets of phases, for testing how a similarity depends on them."""
    primes = np.array([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43])[:clusters]
    return 2 * np.pi * (np.outer(np.arange(1, count + 1), np.sqrt(primes)) % 1)


def _both_ways(labels: str) -> str:
    return " ".join(f"{label} {label}⁻¹" for label in labels.split())


_VERBS = "iobj⁻¹ advmod⁻¹ xcomp xcomp⁻¹ rcmod prep⁻¹:verb conj:verb"
_NOUNS = "nn appos num poss iobj prep amod⁻¹ nn⁻¹ appos⁻¹ num⁻¹ poss⁻¹ prep⁻¹:other conj:other"
_ARGUMENTS = "nsubj nsubjpass csubj agent dobj iobj prep xcomp ccomp acomp"
_ADJUNCTS = "amod advmod tmod neg advcl rcmod vmod"
_NOMINALS = "nn appos num poss dep"

PRESETS: dict[str, dict[str, str]] = {
    "paper": PAPER_RELATIONS,
    "heads": {"heads": " ".join(TO_HEADS)},
    "dependents-1": {"dependents": " ".join(TO_DEPENDENTS)},
    "dependents-2": {"arguments": _ARGUMENTS, "modifiers": f"{_ADJUNCTS} {_NOMINALS}"},
    "dependents-3": {"arguments": _ARGUMENTS, "modifiers": _ADJUNCTS, "nouns": _NOMINALS},
    "both-1": {"neighbours": " ".join(TO_HEADS + TO_DEPENDENTS + TO_CONJUNCTS)},
    "both-2": {"heads": " ".join(TO_HEADS), "dependents": " ".join(TO_DEPENDENTS + TO_CONJUNCTS)},
    "both-3": {
        "heads": " ".join(TO_HEADS),
        "arguments": _ARGUMENTS,
        "modifiers": f"{_ADJUNCTS} {_NOMINALS} conj",
    },
    "subject-object": {
        "subjects": _both_ways("nsubj agent"),
        "objects": _both_ways("dobj nsubjpass"),
        "verbs": _VERBS,
        "modifiers": PAPER_RELATIONS["modifiers"],
        "nouns": _NOUNS,
    },
    "fine": {
        "subject of": "nsubj⁻¹ agent⁻¹ csubj⁻¹",
        "object of": "dobj⁻¹ iobj⁻¹ nsubjpass⁻¹",
        "subjects": "nsubj agent csubj",
        "objects": "dobj iobj nsubjpass",
        "adjectives": "amod acomp",
        "adverbs": "advmod neg tmod",
        "modifies": "amod⁻¹ acomp⁻¹ advmod⁻¹ neg⁻¹ tmod⁻¹",
        "compounds": _both_ways("nn appos"),
        "determiners": _both_ways("num poss"),
        "prepositions": _both_ways("prep"),
        "clauses": _both_ways("xcomp ccomp advcl rcmod vmod"),
        "conjuncts": "conj",
    },
}


def make_clusters(spec: ClusterSpec) -> tuple[Cluster, ...]:
    """Clusters from a preset's name, or from a mapping of cluster names to relations."""
    if isinstance(spec, str):
        require_choice("cluster preset", spec, PRESETS)
        return _preset(spec)
    if not isinstance(spec, Mapping) or not 1 <= len(spec) <= MAX_CLUSTERS:
        raise QvizError(f"Give between 1 and {MAX_CLUSTERS} named clusters, or a preset's name.")
    owners: dict[str, str] = {}
    for name, typed in spec.items():
        if not isinstance(name, str) or not name.strip():
            raise QvizError("A cluster has no name; give it one.")
        names = typed.replace(",", " ").split() if isinstance(typed, str) else typed
        require_kind(names, Iterable, f"a list of relations for “{name}”")
        for relation in chain.from_iterable(relations_named(str(each)) for each in names):
            if owners.setdefault(relation, name) != name:
                raise QvizError(
                    f"The relation {relation} is in two clusters, “{owners[relation]}” and "
                    f"“{name}”; remove it from one."
                )
    return tuple(
        Cluster(name, tuple(relation for relation, owner in owners.items() if owner == name))
        for name in spec
    )


@cache
def _preset(name: str) -> tuple[Cluster, ...]:
    return make_clusters(PRESETS[name])


def default_phases(clusters: tuple[Cluster, ...]) -> tuple[float, ...]:
    return PAPER_PHASES if clusters == PAPER_CLUSTERS else (0.0,) * len(clusters)


def require_valid(options: Mapping[str, Any]) -> None:
    """Raise if any of a model's options is invalid. None stands for the default."""
    if options["vocabulary_size"] is not None:
        require_count("The size of the vocabulary", options["vocabulary_size"])
    require_count("The minimum count of a relation", options["min_relation_count"], least=0)
    require_between("Decoherence", options["decoherence"], 0, 1)
    require_flag(options["separate_subtrees"])
    require_kind(options["senses"], (Mapping, type(None)), "a number of senses for each word")
    for count in (options["senses"] or {}).values():
        require_sense_count(count)
    if options.get("overlap") is not None:
        require_between("The overlap λ", options["overlap"], 0, 1)
    if (alpha := options.get("alpha")) is not None and not callable(alpha):
        raise QvizError(f"The rule for α is {shown(alpha)}; give a function of a subtree.")


def changed(options: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Apply changes to a model's options, and reset the options that would conflict with them."""
    for name in changes:
        require_choice("option", name, options)
    kept = dict(options)
    if "decoherence" in changes:
        kept["separate_subtrees"] = False
    before, after = options["clusters"], changes.get("clusters", options["clusters"])
    if len(make_clusters(before)) != len(make_clusters(after)):
        kept["phases"] = None
    return kept | dict(changes)


class Defaults(NamedTuple):
    """The settings that follow from a corpus, where the user has not chosen them."""

    vocabulary_size: int
    overlap: float  # λ
    min_frequency: int  # for a list of nearest words
    is_large: bool  # whether it has enough text for the latent model
    searches_every_word: bool  # for nearest words, rather than only the frequent ones


def defaults_for(corpus: Corpus) -> Defaults:
    """A corpus's defaults. This is the only place where the engine asks about sketches.

    Sketches are short, so they need every word in V, and words that overlap. If there is no text
    beside them, the corpus's size and word frequencies mean nothing.
    """
    tokens = 0 if corpus.is_all_sketches else len(corpus.form)
    return Defaults(
        vocabulary_size=len(corpus.graph.words) if corpus.has_sketches else VOCABULARY_SIZE,
        overlap=float(corpus.has_sketches),
        min_frequency=max(1, math.isqrt(tokens) // 25),
        is_large=tokens >= LATENT_FROM,
        searches_every_word=corpus.is_all_sketches,
    )
