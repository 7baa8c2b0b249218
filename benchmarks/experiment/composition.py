"""Composition, and Fock against Cartesian LSA, on ML2008 and GS2011."""

import numpy as np

from benchmarks.experiment import composing
from benchmarks.experiment.phrases import read_phrases
from benchmarks.experiment.setting import Setting, row

CONTRASTS = (
    ("measurement (paper)", "verb alone (paper)"),
    ("measurement (paper)", "addition (lsa)"),
    ("Fock LSA", "Cartesian LSA"),
    ("Fock LSA", "addition (lsa)"),
)


def composition(setting: Setting) -> None:
    sets = [read_phrases(setting.judgements / name) for name in ("ML2008.txt", "GS2011data.txt")]
    runs = composing.runs_of([item for each in sets for item in each.items])
    vectors, paper = composing.run_vectors(setting.corpus, runs), setting.scorer("paper").model
    methods = {
        "verb alone (lsa)": lambda items: composing.added(vectors, items, verb_only=True),
        "addition (lsa)": lambda items: composing.added(vectors, items),
        "Cartesian LSA": lambda items: composing.in_fock_space(vectors, items, cartesian=True),
        "Fock LSA": lambda items: composing.in_fock_space(vectors, items, cartesian=False),
        "verb alone (paper)": lambda items: composing.verb_alone(paper, items),
        "measurement (paper)": lambda items: composing.measured(paper, items),
    }
    for judged in sets:
        row(judged.name, f"{len(judged.items)} items, {len(judged.ratings):,} ratings", "scored")
        scores = {}
        for name, method in methods.items():
            found = method(judged.items)
            scores[name] = np.nan_to_num(found)
            row(name, judged.spearman(scores[name]), (~np.isnan(found)).sum())
        for first, second in CONTRASTS:
            row(f"{first} minus {second}", judged.difference(scores[first], scores[second]), "")
        for order in (2, 3):
            if names := [" ".join(r) for r in composing.runs_of(judged.items) if len(r) == order]:
                row(f"{order}-grams in the corpus", sum(n in vectors for n in names), len(names))
