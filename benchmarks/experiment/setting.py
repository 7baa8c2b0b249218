"""What the parts of the experiment share."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from qviz import Corpus
from qviz.evaluation import Judgements, Scorer, make_scorer, read_pairs, recorded

SETS = {"WordSim353": "wordsim353.csv", "SimLex-999": "SimLex-999.txt", "Nelson": "nelson"}


@dataclass
class Setting:
    corpus: Corpus
    judgements: Path
    models: list[str]
    sets: list[str]
    record: bool
    scorers: dict[str, Scorer] = field(default_factory=dict)

    def pairs(self, name: str) -> Judgements:
        return read_pairs(self.judgements / SETS[name])

    def scorer(self, name: str) -> Scorer:
        if name not in self.scorers:
            self.scorers[name] = make_scorer(name, self.corpus)
        return self.scorers[name]

    def keep(self, *path: str, value: object) -> None:
        """Put one figure in results.json, leaving those of other parts as they are."""
        if not self.record:
            return
        data = place = json.loads(recorded.FILE.read_text("utf-8"))
        for key in path[:-1]:
            place = place.setdefault(key, {})
        place[path[-1]] = _plain(value)
        data["corpus"] = (
            f"{self.corpus.document_count:,} documents, {len(self.corpus.form):,} tokens"
        )
        recorded.FILE.write_text(json.dumps(data, indent=1, sort_keys=True) + "\n", "utf-8")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def _plain(value: object) -> object:
    if hasattr(value, "_asdict"):
        return {key: _plain(each) for key, each in value._asdict().items()}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return round(value, 5) if isinstance(value, float) else value
