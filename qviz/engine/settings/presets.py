"""Clusters as people name them: a preset, or their own lists of relations."""

from collections.abc import Iterable, Mapping
from functools import cache

from qviz.corpus.relations import TO_CONJUNCTS, TO_DEPENDENTS, TO_HEADS, relations_named
from qviz.engine.core.clusters import PAPER_CLUSTERS, PAPER_PHASES, PAPER_RELATIONS, Cluster
from qviz.errors import QvizError
from qviz.support.checks import require_choice, require_kind

MAX_CLUSTERS = 12

# A preset's name, or each cluster's name with its relations.
ClusterSpec = str | Mapping[str, Iterable[str]]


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
        for relation in (
            relation for each in map(str, names) for relation in relations_named(each)
        ):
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
