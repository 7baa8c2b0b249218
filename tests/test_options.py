"""What was chosen lasts, and what was implied follows its reason."""

from types import SimpleNamespace

import numpy as np
import pytest

import qviz
from qviz.samples import samples

JAGUAR = samples()["jaguar"].corpus
VECTORS = {"jaguar": [1, 0], "elephant": [0.6, 0.8]}


def test_lambda_follows_from_sketches_or_vectors():
    sketches = qviz.sketches("dog", "cat")
    assert qviz.Model(JAGUAR).overlap == qviz.LatentModel(JAGUAR).overlap == 0
    assert qviz.Model(sketches).overlap == qviz.Model(JAGUAR, vectors=VECTORS).overlap == 1
    assert qviz.Model(sketches, overlap=0).with_options(decoherence=1).overlap == 0
    assert qviz.Model(JAGUAR, vectors=VECTORS).with_options(vectors=None).overlap == 0
    assert qviz.Model(JAGUAR, overlap=0.5).with_options(overlap=None).overlap == 0


def test_decoherence_replaces_separate_subtrees():
    model = qviz.Model(JAGUAR, separate_subtrees=True).with_options(decoherence=0)
    assert model.similarity("jaguar", "elephant") == pytest.approx(1 / 21)


@pytest.mark.parametrize("kind", [qviz.Model, qviz.LatentModel])
@pytest.mark.parametrize("clusters", ["fine", "both-3"])
def test_other_clusters_bring_their_own_phases(kind, clusters):
    model, fresh = kind(JAGUAR), kind(JAGUAR, clusters=clusters)
    assert model.with_options(clusters=clusters).phases == fresh.phases
    turned = model.with_phases([1] * len(model.phases)).with_options(clusters=clusters)
    assert turned.phases == (fresh.phases if clusters == "fine" else (1,) * len(model.phases))


def test_vectors_come_in_any_case_and_from_gensim():
    table = np.array(list(VECTORS.values()), np.float32)
    keyed = SimpleNamespace(index_to_key=["Jaguar", "Elephant"], vectors=table)
    expected = qviz.Model(JAGUAR, vectors=VECTORS).similarity("jaguar", "elephant")
    assert expected > 0
    for given in (keyed, {word.upper(): vector for word, vector in VECTORS.items()}):
        similarity = qviz.Model(JAGUAR, vectors=given).similarity("jaguar", "elephant")
        assert similarity == pytest.approx(expected)


def test_a_chosen_number_of_senses_reaches_the_breakdown():
    model = qviz.Model(samples()["three-senses"].corpus, senses={"Cranes": 2, "unicorn": 3})
    assert len(model.compare("crane", "crane", by="sense").contributions) == 2
    assert len(model.senses_of("crane", 3)) == 3
