"""What the parts of the experiment share."""

import csv
import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import qviz
from qviz.corpus.sentence import Sentence
from qviz.evaluation import Judgements, Scorer, make_scorer, read_pairs, recorded

SETS = {"WordSim353": "wordsim353.csv", "SimLex-999": "SimLex-999.txt", "Nelson": "nelson"}
OURS = Path(__file__).parents[2] / "tests" / "data"


@dataclass
class Setting:
    corpus_file: str | None
    judgements: Path
    models: list[str]
    sets: list[str]
    record: bool
    scorers: dict[str, Scorer] = field(default_factory=dict)
    parses: dict[str, Sentence] = field(default_factory=dict)

    @cached_property
    def corpus(self) -> qviz.Corpus:
        if self.corpus_file is None:
            raise qviz.QvizError("This part needs a corpus; name one before the judgements.")
        return qviz.read(self.corpus_file)

    def pairs(self, name: str) -> Judgements:
        return self.read(SETS[name])

    def read(self, file: str) -> Judgements:
        return read_pairs(self.judgements / file)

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
        if self.corpus_file:
            data["corpus"] = (
                f"{self.corpus.document_count:,} documents, {len(self.corpus.form):,} tokens"
            )
        recorded.FILE.write_text(json.dumps(data, indent=1, sort_keys=True) + "\n", "utf-8")


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def _plain(value: object) -> object:
    if hasattr(value, "_asdict"):
        return {key: _plain(each) for key, each in value._asdict().items()}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return round(value, 5) if isinstance(value, float) else value
