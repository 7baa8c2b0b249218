"""`qviz sentences`: the likeness of two sentences."""

import argparse
import json
import sys

from qviz.commands.options import sentence_scorer
from qviz.engine import notation
from qviz.engine.meanings import ROLES, role_phases


def run(options: argparse.Namespace) -> None:
    scorer = sentence_scorer(options)
    first, second = (scorer.space.terms(scorer.parses.get(t, t)) for t in options.sentences)
    phases, faded = dict(zip(ROLES, role_phases(scorer.phases), strict=True)), scorer.decoherence
    likeness, as_bags = (
        first.state(each, faded).likeness(second.state(each, faded))
        for each in (phases, dict.fromkeys(ROLES, 0.0))
    )
    if missing := list(dict.fromkeys(first.missing + second.missing)):
        print(f"Words with no vector match only themselves: {', '.join(missing)}", file=sys.stderr)
    if options.json:
        settings = {"phases": phases, "decoherence": faded}
        print(
            json.dumps({"likeness": likeness, "at_zero": as_bags, **settings, "missing": missing})
        )
        return
    angles = ", ".join(f"{role} {notation.angle(phase)}" for role, phase in phases.items())
    print(f"likeness = {notation.exact_and_decimal(likeness)}")
    print(f"phases: {angles}; γ = {faded:g}")
    print(f"with all phases 0, as bags of words: {notation.decimal(as_bags)}")
