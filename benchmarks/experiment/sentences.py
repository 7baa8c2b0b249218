"""The role phases on STS3k and STSb, beside a classical model of roles and published ones."""

import time
from collections.abc import Mapping

import numpy as np

import qviz
from benchmarks.experiment.setting import OURS, Setting, read_rows, row
from qviz.engine.meanings import ROLES, Terms
from qviz.evaluation import Judgements, SentenceScorer, statistics

PUBLISHED = {
    "Sentence-BERT (mpnet)": "sbert_mpnet",
    "OpenAI's embedding": "openai",
    "DefSent": "defsent",
    "VerbNet hybrid": "verbnet_hybrid",
}
ACROSS_SLOTS = 0.25  # the best of −0.2, −0.1, 0, 0.1, 0.25 and 0.5 on sts3k-dev.tsv
ZERO = (0.0,) * len(ROLES)


def slot_cosine(s: Terms, t: Terms) -> float:
    """Classical role slots: words count in full within one role, and ACROSS_SLOTS between two."""

    def product(s: Terms, t: Terms) -> float:
        same = np.array([[a.role == b.role for b in t.terms] for a in s.terms])
        return s.amplitudes @ (s.cosines(t) * np.where(same, 1, ACROSS_SLOTS)) @ t.amplitudes

    return product(s, t) / np.sqrt(product(s, s) * product(t, t))


def our_scores(setting: Setting, pairs: list[tuple[str, str]]) -> dict[str, np.ndarray]:
    """Each rule's score for each pair; 0 where it has none."""
    scorer = _scorer(setting, pairs)
    terms, (kept, factored) = scorer.terms(scorer.parses), scorer.factored(pairs)
    found = {
        "phases": factored.likeness(),
        "phases, γ = 1/4": factored.likeness(decoherence=0.25),
        "mixture": factored.likeness(decoherence=1),
        "bag": factored.likeness(ZERO),
        "slots": [slot_cosine(*map(terms.get, pairs[at])) for at in kept],
    }
    scores = np.zeros((len(found), len(pairs)))
    scores[:, kept] = np.nan_to_num(list(found.values()))
    return dict(zip(found, scores, strict=True))


def sentences(setting: Setting) -> None:
    for name in ("sts3k-dev.tsv", "stsb.tsv"):
        judged, rows = setting.read(name), read_rows(setting.judgements / name)
        scores = our_scores(setting, judged.pairs)
        for title, column in PUBLISHED.items():
            if column in rows[0]:
                scores[title] = np.array([float(each[column]) for each in rows])
        _table(judged, scores, np.array([each.get("adversarial") == "0" for each in rows]))

    triples = read_rows(OURS / "who_did_what.tsv")
    pairs = [(each["sentence"], each[other]) for each in triples for other in ("nearer", "farther")]
    row("who_did_what.tsv", f"right, of {len(triples)}")
    for rule, scores in our_scores(setting, pairs).items():
        row(rule, (scores[::2] > scores[1::2] + 1e-9).sum())
    _rescoring(setting, setting.read("sts3k-dev.tsv"))


def _table(judged: Judgements, scores: Mapping[str, np.ndarray], ordinary: np.ndarray) -> None:
    human = judged.scores
    row(
        f"{judged.name} ({len(judged):,})", "Spearman", "minus phases", f"{ordinary.sum()} ordinary"
    )
    for rule, each in scores.items():
        part = (
            f"{statistics.spearman(human[ordinary], each[ordinary]):.3f}" if ordinary.any() else ""
        )
        gap = statistics.difference(human, each, scores["phases"])
        row(rule, statistics.correlation(human, each), gap, part)


def _rescoring(setting: Setting, judged: Judgements) -> None:
    kept, factored = _scorer(setting, judged.pairs).factored(judged.pairs)
    row(f"{len(kept):,} parsed pairs at new phases, with Spearman", "median ms of CPU time")
    for decoherence in (0, 0.5):
        seconds = []
        for phases in np.random.default_rng(0).uniform(0, 2 * np.pi, (50, len(ROLES))):
            start = time.process_time()
            statistics.spearman(judged.scores[kept], factored.likeness(phases, decoherence))
            seconds.append(time.process_time() - start)
        row(f"γ = {decoherence}", f"{1000 * np.median(seconds):.1f}")


def _scorer(setting: Setting, pairs: list[tuple[str, str]]) -> SentenceScorer:
    """With the parses of these pairs, each made once in a run."""
    scorer = SentenceScorer(qviz.Meanings(), parses=setting.parses)
    terms = scorer.terms(text for pair in pairs for text in pair)
    setting.parses.update((text, each.sentence) for text, each in terms.items())
    return scorer
