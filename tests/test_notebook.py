"""The notebook runs from top to bottom, with WordSim353 and without it."""

import json

import pytest

from qviz import evaluation
from qviz.support.resources import ROOT


@pytest.mark.parametrize(("sets", "count"), [([], 14), (["WordSim353"], 247)])
def test_the_notebook_runs(sets, count, monkeypatch):
    if sets:
        pytest.importorskip("gensim")
    monkeypatch.setattr(evaluation, "named_sets", lambda: sets)
    notebook, names = json.loads((ROOT / "notebooks" / "own-measure.ipynb").read_bytes()), {}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["ours"] == pytest.approx(1 / 21)
    assert names["read_back"]["sum"][0] == "zebra" not in names["read_back"]["mixture"]
    assert len(names["new"].scored) == count
    assert names["new"].scored.mean() > 0.5
    assert names["new"].spearman.value > 0
