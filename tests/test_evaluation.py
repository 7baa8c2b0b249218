"""Statistics, the six models, the tuner and their commands, against slow literal versions."""

import itertools
import json
import random
import subprocess
import sys

import numpy as np
import pytest
from scipy.stats import spearmanr

import qviz
from qviz.cli import main
from qviz.corpus.formats import archive
from qviz.corpus.lookup import MISSING
from qviz.evaluation import (
    Judgements,
    PhaseTable,
    available_models,
    blocks,
    evaluate,
    make_scorer,
    ranking,
    statistics,
    tune,
    tuning,
)
from qviz.evaluation.models import VectorScorer
from qviz.ui.evidence.charts import scatter
from tests.corpora import corpus_of, random_corpus, random_phases
from tests.topics import TOPICS, topical_corpus

WORDS = [f"w{n}" for n in range(12)]
PAIRS = tuple(itertools.combinations_with_replacement(WORDS, 2))


def judged(scores, pairs=PAIRS):
    return Judgements("made up", pairs, np.array(scores))


def topical_judgements():
    chance = random.Random(0)
    topics = [(chance.choice(TOPICS[:2]), chance.choice(TOPICS[:3])) for _ in range(40)]
    pairs = [(f"{a}{chance.randrange(10)}", f"{b}{chance.randrange(10, 20)}") for a, b in topics]
    return judged([*(float(a == b) for a, b in topics), 0], (*pairs, ("river1", "absent")))


@pytest.fixture(scope="module")
def corpus():
    return random_corpus(0, words=12, documents=25)


def test_spearman_and_its_bootstrap_are_scipys():
    chance = np.random.default_rng(0)
    human = chance.integers(6, size=40)
    first, second = (human + chance.integers(size, size=40) for size in (4, 9))
    draws = np.random.RandomState(0).randint(40, size=(statistics.RESAMPLES, 40))
    one, other = (np.array([spearmanr(human[d], m[d])[0] for d in draws]) for m in (first, second))
    value = spearmanr(human, first)[0]
    expected = (value, *np.percentile(one, [2.5, 97.5]))
    assert statistics.correlation(human, first) == pytest.approx(expected)
    expected = (value - spearmanr(human, second)[0], *np.percentile(one - other, [2.5, 97.5]))
    assert statistics.difference(human, first, second) == pytest.approx(expected)
    assert statistics.correlation(human, 0 * first) is statistics.UNDEFINED


def test_words_are_found_as_the_app_finds_them():
    corpus = corpus_of(["The/DET/2/det Mice=mouse/NOUN/3/nsubj saw=see/VERB/0/root fly/NOUN/3/obj"])
    for typed, number in corpus.lookup.numbers(["mice", "saw", "the", "flies", "x", "see"]).items():
        if number == MISSING:
            with pytest.raises(qviz.QvizError):
                corpus.find_word(typed)
        else:
            assert corpus.graph.words[number] == corpus.find_word(typed)


@pytest.mark.parametrize("budget", [1, 10**9])
@pytest.mark.parametrize(("name", "clusters"), [("paper", 3), ("latent", 5)])
def test_many_pairs_at_once_score_as_each_alone(corpus, name, clusters, budget, monkeypatch):
    monkeypatch.setattr(blocks, "BUDGET", budget)
    scorer, told = make_scorer(name, corpus, phases=random_phases(0, clusters)), []
    judgements = judged(range(len(PAIRS) + 1), (*PAIRS, ("w0", "absent")))
    result = evaluate(scorer, judgements, lambda *step: told.append(step))
    expected = [*(scorer.model.similarity(*pair) for pair in PAIRS), 0]
    assert result.similarities == pytest.approx(expected, rel=1e-4)
    assert result.scored.tolist() == [True] * len(PAIRS) + [False]
    assert told[-1] == (len(PAIRS), len(PAIRS))
    table = PhaseTable.of(scorer.model, judgements)
    assert table.result(scorer.model.phases).similarities == pytest.approx(expected)


def test_a_cancelled_word_counts_as_unscored():
    corpus = corpus_of(["old/ADJ/2/amod cat/NOUN/3/nsubj run/VERB/0/root"])
    judgements = judged([1, 2], (("cat", "old"), ("old", "run")))
    result = evaluate(make_scorer("paper", corpus, phases="0,pi,0"), judgements)
    assert result.scored.tolist() == [False, True]


@pytest.mark.parametrize("name", available_models())
def test_every_model_finds_the_topics_and_survives_toy_text(name, jaguar):
    result = evaluate(make_scorer(name, topical_corpus()), topical_judgements())
    assert result.scored.sum() == 40
    assert result.spearman.value > (0 if name in ("nlm", "cw") else 0.5)  # they need far more text
    toy = judged([1, 2, 3], (("jaguar", "elephant"), ("see", "buy"), ("jaguar", "the")))
    assert not np.isnan(evaluate(make_scorer(name, jaguar), toy).similarities).any()
    lonely = corpus_of(["see/VERB/0/root"], ["buy/VERB/0/root"])
    assert not np.isnan(evaluate(make_scorer(name, lonely), toy).similarities).any()


def test_the_ranking_networks_gradient_is_that_of_its_loss():
    chance = np.random.default_rng(0)
    network = ranking.Network(*(chance.normal(0, 0.6, s) for s in [(8, 3), (15, 6), 6, 6]))
    windows, impostors = chance.integers(7, size=(40, 5)), chance.integers(7, size=40)

    def score(window):
        inputs = np.concatenate([network.vectors[word] for word in window])
        return network.output @ np.clip(inputs @ network.hidden + network.bias, -1, 1)

    def losses():
        pairs = zip(windows, impostors, strict=True)
        return [max(0, 1 - score(w) + score([*w[:2], other, *w[3:]])) for w, other in pairs]

    assert 0 < np.count_nonzero(losses()) < len(windows)
    words, slopes = ranking.gradient(network, windows, impostors)
    assert words.tolist() == list(range(7))
    for weights, slope in zip(network, slopes, strict=True):
        for at in np.ndindex(slope.shape):
            weights[at] += 1e-6
            above = sum(losses())
            weights[at] -= 2e-6
            assert slope[at] == pytest.approx((above - sum(losses())) / 2e-6, abs=1e-6)
            weights[at] += 1e-6


def test_the_ranking_network_learns_the_topics_and_reports_progress():
    reports, corpus = [], topical_corpus()
    vectors = ranking.cw(corpus, lambda *done: reports.append(done), epochs=40)
    result = evaluate(VectorScorer("cw", corpus, lambda *_: vectors), topical_judgements())
    assert result.spearman.value > 0.7
    assert len(reports) > 1


def test_a_function_scores_as_its_model_does_from_a_list_or_a_file(corpus, tmp_path):
    model, chance = qviz.Model(corpus), random.Random(0)
    pairs = [(w.upper(), v, chance.random()) for w, v in (*PAIRS, ("w1", "absent"))]
    (tmp_path / "pairs.csv").write_text("".join("{},{},{}\n".format(*pair) for pair in pairs))
    built_in = evaluate(model, pairs)
    for source in (iter(pairs), tmp_path / "pairs.csv", str(tmp_path / "pairs.csv")):
        own = evaluate(lambda w, v: np.trace(np.matmul(*model.matrices(w, v))), source)
        assert own.scored.tolist() == [True] * len(PAIRS) + [False]
        assert own.similarities == pytest.approx(built_in.similarities)
    gap = evaluate(model.count_cosine, pairs).minus(built_in)
    assert gap.low < gap.value < gap.high


@pytest.mark.parametrize(
    "scale",
    [
        lambda x: x * 1e-50,
        lambda x: x * 1e50 + 1e30j,
        lambda x: 1 + x * 1e-11,
        lambda x: -1e9 + x,
        lambda x: {1: -np.inf, 8: np.inf}.get(x, x),
    ],
)
def test_a_perfect_scorer_is_perfect_at_any_scale(scale):
    pairs = [("a", str(n), n) for n in range(1, 9)]
    result = evaluate(lambda _, v: scale(int(v)), pairs)
    assert (result.spearman.value, result.caveat) == (pytest.approx(1), "")
    rescaled = [(w, v, np.real(scale(n))) for w, v, n in pairs[1:-1]]
    assert evaluate(lambda _, v: int(v), rescaled).spearman.value == pytest.approx(1)


def test_word_vectors_score_by_their_cosine():
    vectors = {"Paris": [1, 0], "rome": [0.8, 0.6], "tea": [-3, 4]}
    pairs = [("paris", "Rome", 9), ("paris", "tea", 2), ("tea", "absent", 1)]
    assert evaluate(vectors, pairs).similarities == pytest.approx([0.8, -0.6, -0.6])


def test_gensims_vectors_and_their_method_leave_an_unknown_word_unscored():
    vectors = pytest.importorskip("gensim.models").KeyedVectors(2)
    vectors.add_vectors(["paris", "rome", "tea"], [[1, 0], [0.8, 0.6], [3, 4]])
    pairs = [("paris", "rome", 9), ("paris", "tea", 2), ("tea", "absent", 1)]
    for scorer in (vectors, vectors.similarity):
        assert evaluate(scorer, pairs).similarities == pytest.approx([0.8, 0.6, 0])


def test_a_pair_of_sentences_with_no_state_is_unscored():
    pairs = [
        ("The dog bit the man.", "The man was bitten by the dog.", 5),
        ("The dog barked. The man ran.", "The dog barked. The man ran.", 5),
        ("The dog bit the man.", "Is it?", 1),
        ("The dog bit the man.", "🙂", 1),
    ]
    result = evaluate(qviz.Meanings(), pairs)
    assert result.similarities == pytest.approx([1, 1, 0, 0])
    assert result.scored.tolist() == [True, True, False, False]


def test_sentences_in_another_language_are_not_parsed_as_english():
    pairs = [
        ("Der Hund beißt den Mann.", "Der Mann wird von dem Hund gebissen.", n) for n in (1, 2)
    ]
    with pytest.raises(qviz.QvizError, match="looks like German"):
        evaluate(qviz.Meanings(), pairs)


def test_rounding_noise_ranks_nothing():
    result = evaluate(lambda _, v: {"b": 0.3, "c": 0.1 + 0.2}[v], [("a", "b", 1), ("a", "c", 2)])
    assert str(result.spearman) == str(result.minus(result)) == "undefined"
    assert "the same score" in result.caveat


def test_equal_ratings_have_no_correlation_in_the_commands(tmp_path, capsys):
    (file := tmp_path / "p.csv").write_text("dog,cat,5\ntea,milk,5\nsun,car,\n" * 4)
    main(["evaluate", "english", str(file)])
    said = capsys.readouterr()
    assert "interval: undefined" in said.out
    assert "Skipped 4 lines" in said.err
    main(["evaluate", "english", str(file), "--json"])
    found = json.loads(capsys.readouterr().out)
    assert (found["spearman"], found["interval"]) == (None, [None, None])
    assert "the same rating" in found["notes"][1]
    with pytest.raises(qviz.QvizError, match="the same rating"):
        tune(qviz.Meanings(), [("Dogs bark.", "Cats purr.", 1), ("Dogs run.", "Cats sit.", 1)] * 4)


@pytest.mark.parametrize(
    "long", ["The dog runs and " * 200, "We cannot " * 140, "a" * 600 + " b c"]
)
def test_an_over_long_sentence_is_unscored(long):
    pairs = [
        ("Dogs bark.", "Dogs howl.", 3),
        (long, "Cats purr.", 2),
        ("Dogs bark.", "Tea cools.", 1),
    ]
    assert evaluate(qviz.Meanings(), pairs).scored.tolist() == [True, False, True]


def test_an_unscored_pair_ranks_last_under_minus_a_distance():
    distances = {"b": 1, "c": 5, "d": float("nan")}
    result = evaluate(lambda _, v: -distances[v], [("a", v, 1) for v in "bcde"])
    assert result.similarities.tolist() == [-1, -5, -5, -5]
    assert result.scored.tolist() == [True, True, False, False]


@pytest.mark.parametrize(
    ("scorer", "pairs", "message"),
    [
        (lambda w, v: None, [("a", "b", 1), ("a", "c", 2)], "gave None for a and b"),
        (lambda w, v: 1j, [("a", "b", 1), ("a", "c", 2)], "one real number"),
        (lambda w, v: np.eye(2), [("a", "b", 1), ("a", "c", 2)], "one real number"),
        ("lsa", [("a", "b", 1), ("a", "c", 2)], "make_scorer"),
        (max, [("a", "b"), ("a", "c")], "two words and a number"),
        (max, [("a", "b", 1), ("a", "c", float("nan"))], "two words and a number"),
        ({"a": [1]}, [("Dogs bark.", "Cats purr.", 1)] * 2, "give qviz.Meanings"),
        (max, [], "two pairs or more"),
    ],
)
def test_what_cannot_be_evaluated_gets_a_message(scorer, pairs, message):
    with pytest.raises(qviz.QvizError, match=message):
        evaluate(scorer, pairs)


def test_a_misspelt_keyword_names_the_right_one(corpus):
    with pytest.raises(qviz.QvizError, match="“seed”"):
        tune(qviz.Model(corpus), judged(range(len(PAIRS))), sead=1)
    with pytest.raises(qviz.QvizError, match="“phases”"):
        make_scorer("paper", corpus, phase="0,0,0")


def test_evaluation_needs_no_import_of_its_own():
    subprocess.run([sys.executable, "-c", "import qviz; qviz.evaluation.evaluate"], check=True)


def test_dm_is_local_mutual_information(corpus):
    graph = corpus.graph
    triples = np.zeros((12, graph.relation.max() + 1, 12))
    np.add.at(
        triples, (graph.word_of[graph.source], graph.relation, graph.word_of[graph.target]), 1
    )
    margins = [triples.sum(axis=axes) for axes in ((1, 2), (0, 2), (0, 1))]
    expected = np.einsum("i,j,k->ijk", *margins) / triples.sum() ** 2
    scores = (triples * np.log(np.maximum(triples / (expected + 1e-99), 1))).reshape(12, -1)
    top = np.argsort(-triples.sum(axis=0).ravel(), kind="stable")[:100]
    assert np.allclose(make_scorer("dm", corpus).vectors().toarray(), scores[:, top])


def test_disagreements_are_the_pairs_ranked_furthest_apart(corpus):
    scorer = make_scorer("paper", corpus)
    scores = evaluate(scorer, judged(range(len(PAIRS)))).similarities.copy()
    lowest = scores.argmin()
    scores[lowest] = 9
    result = evaluate(scorer, judged(scores))
    assert result.disagreements(1)[0][:2] == PAIRS[lowest]
    assert result.split("test").spearman == evaluate(scorer, judged(scores).split("test")).spearman


def test_an_obscene_pair_counts_but_is_not_put_forward():
    pairs = [("fuck", "sex", 9), ("cat", "dog", 5), ("car", "noon", 1), ("tea", "cup", 6)]
    result = evaluate(lambda w, _: {"fuck": 0, "cat": 4, "car": 2, "tea": 3}[w], pairs)
    assert result.spearman.value == pytest.approx(-0.4)
    assert [row.first for row in result.disagreements()] == ["cat", "car"]
    figure = scatter(result, result.disagreements()).to_json()
    assert ("noon" in figure, "fuck" in figure) == (True, False)


@pytest.mark.parametrize("clusters", ["paper", "subject-object"])
def test_the_tuner_recovers_planted_phases(corpus, clusters):
    model = qviz.Model(corpus, clusters=clusters)
    planted = model.with_phases((0, 1.9, 4.3, 0.3, 0.9)[: len(model.clusters)])
    found = tune(model, judged([planted.similarity(*pair) for pair in PAIRS]))
    assert found.best.zero.spearman < found.best.grid.spearman < found.best.best.spearman
    assert found.best.best.spearman > 0.99
    assert found.phases_add.low > 0


def test_the_tuner_never_sees_the_test_split(corpus):
    scores = np.random.default_rng(0).random(len(PAIRS))
    changed = [
        -s if p in judged(scores).split("test").pairs else s
        for p, s in zip(PAIRS, scores, strict=True)
    ]
    models = {preset: qviz.Model(corpus, clusters=preset) for preset in ("heads", "both-2")}
    assert tune(models, judged(scores)).trials == tune(models, judged(changed)).trials


def test_the_landscape_and_the_grid_are_evaluations_at_their_phases(corpus):
    judgements = judged(np.random.default_rng(0).random(len(PAIRS)))
    table = PhaseTable.of(qviz.Model(corpus, (0.5, 0, 0)), judgements)
    alone = evaluate(make_scorer("paper", corpus, phases=(0.5, np.pi, np.pi / 3)), judgements)
    assert table.landscape((2, 1), table.phases, steps=6)[1, 3] == pytest.approx(
        alone.spearman.value
    )
    whole = table.spearman(tuning.grid(3))
    assert len(whole) == 512
    assert tuning.search_grid(table).spearman == pytest.approx(whole.max())


@pytest.mark.parametrize("clusters", ["paper", "subject-object"])
def test_no_landscape_has_a_point_above_the_best_setting(corpus, clusters):
    model = qviz.Model(corpus, clusters=clusters)
    found = tune(model, judged(np.random.default_rng(1).random(len(PAIRS))))
    best = found.best.best
    assert found.dev.spearman(best.phases) == pytest.approx(best.spearman)
    for axes in itertools.permutations(range(3), 2):
        assert found.dev.landscape(axes, best.phases).max() <= best.spearman + 1e-12


def test_the_commands(tmp_path, capsys):
    corpus, pairs = str(tmp_path / "c.qviz"), tmp_path / "pairs.csv"
    archive.save(topical_corpus(), tmp_path / "c.qviz")
    judgements = topical_judgements()
    lines = zip(judgements.pairs, judgements.scores, strict=True)
    pairs.write_text("".join(f"{a};{b};{score}\n" for (a, b), score in lines))

    def run(command, *options):
        assert main([command, corpus, str(pairs), *options]) == 0
        return capsys.readouterr().out

    found = json.loads(run("evaluate", "--json"))
    assert (found["pairs"], found["scored"]) == (41, 40)
    assert found["interval"][0] <= found["spearman"] <= found["interval"][1]
    assert json.loads(run("evaluate", "--model", "sds", "--split", "test", "--json"))["pairs"] == 12
    assert "minus lsa" in run("evaluate", "--model", "latent", "--against", "lsa")
    assert "the phases add" in run("tune", "--model", "latent", "--sample", "10")
    found = json.loads(run("tune", "--clusters", "heads", "--clusters", "paper", "--json"))
    assert set(found["presets"]) == {"heads", "paper"}
    assert (
        len(json.loads(run("tune", "--clusters", "all", "--sample", "4", "--json"))["presets"])
        == 10
    )
    assert main(["evaluate", corpus, str(pairs), "--model", "lsa", "--phases", "0"]) == 1
    assert "fixed settings" in capsys.readouterr().err
