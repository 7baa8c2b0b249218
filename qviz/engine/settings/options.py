"""A model's options, as they were given. None means that one was not chosen."""

from collections.abc import Mapping
from typing import Any

from qviz.engine.senses.finding import require_sense_count
from qviz.engine.settings.presets import make_clusters
from qviz.errors import QvizError
from qviz.support.checks import (
    require_between,
    require_choice,
    require_count,
    require_flag,
    require_kind,
    shown,
)


def require_valid(options: Mapping[str, Any]) -> None:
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
    """The options with these changes, and without any earlier choice that would undo them."""
    for name in changes:
        require_choice("option", name, options)
    kept = dict(options)
    if "decoherence" in changes:
        kept["separate_subtrees"] = False
    before, after = options["clusters"], changes.get("clusters", options["clusters"])
    if len(make_clusters(before)) != len(make_clusters(after)):
        kept["phases"] = None
    return kept | dict(changes)
