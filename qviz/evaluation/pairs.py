"""Word pairs with human scores, from files as people have them."""

import os
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from qviz.corpus.formats.files import as_path, decode, read_text
from qviz.corpus.segment import checked_text
from qviz.errors import QvizError
from qviz.evaluation.table import Line, is_record, number, read_table

SPLITS = ("all", "dev", "test")
DEV_SHARE = 0.7

# The sets that gensim ships. Finkelstein et al. (2002); Hill, Reichart & Korhonen (2015).
NAMED = {"WordSim353": "wordsim353.tsv", "SimLex-999": "simlex999.txt"}

_SCORE_TITLE = re.compile(r"fsg$|simlex|score|sim(ilarity)?$|human|mean|rating|related|gold", re.I)
_WORD_TITLE = re.compile(r"(word|term|w)[ _]?[12ab]$|cue$|target$", re.I)
_NO_SCORE = re.compile(r"|n/?a|nan|-?inf(inity)?|null|none|#.*|\W+|.*\d[.,]\d.*", re.I)
_TAGGED = re.compile(r".+-[nvja]")  # MEN's lemma form: sun-n
_EXAMPLE = "write each pair on a line of its own, like “tiger,cat,7.35”"


@dataclass(frozen=True, eq=False)
class Judgements:
    name: str
    pairs: tuple[tuple[str, str], ...]  # lower-cased
    scores: np.ndarray
    notes: tuple[str, ...] = ()  # choices made in reading, for the user to see

    def __len__(self) -> int:
        return len(self.pairs)

    def select(self, indices: np.ndarray) -> "Judgements":
        pairs = tuple(self.pairs[index] for index in indices.tolist())
        return replace(self, pairs=pairs, scores=self.scores[indices])

    def sample(self, most: int | None, seed: int = 0) -> "Judgements":
        """At most so many of the pairs, drawn at random."""
        return self.select(np.sort(np.random.RandomState(seed).permutation(len(self))[:most]))

    def split(self, which: str, seed: int = 0) -> "Judgements":
        """The "dev" 70%, the "test" 30%, or "all"."""
        return self.select(split_indices(len(self), which, seed))


def split_indices(count: int, which: str, seed: int = 0) -> np.ndarray:
    if which not in SPLITS:
        raise QvizError(f"There is no split “{which}”; use {', '.join(SPLITS)}.")
    if not 0 <= seed < 2**32:
        raise QvizError(f"The seed is {seed}; give a whole number from 0 to {2**32 - 1}.")
    # Unlike default_rng, RandomState promises the same numbers in every version of NumPy.
    order, cut = np.random.RandomState(seed).permutation(count), round(DEV_SHARE * count)
    return np.sort({"all": order, "dev": order[:cut], "test": order[cut:]}[which])


def named_sets() -> list[str]:
    """The names that `read_pairs` can open: none without gensim."""
    return list(NAMED) if find_spec("gensim") else []


def read_pairs(source: str | os.PathLike[str]) -> Judgements:
    """A pair file, a folder of them (as the Nelson norms are published), or a set by name."""
    path = as_path(source)
    if path.is_dir():
        files = [f for f in sorted(path.iterdir()) if f.is_file() and not f.name.startswith(".")]
        if not files:
            raise QvizError(f"The folder {path} has no files; name a file of word pairs.")
        return joined([parse_pairs(read_text(f), f.name) for f in files], path.resolve().name)
    typed = re.sub(r"[-_ ]|353|999", "", str(source).lower())
    for name, file in NAMED.items():
        if typed == re.sub(r"[-\d]", "", name.lower()) and not path.exists():
            if not (spec := find_spec("gensim")) or not spec.origin:
                raise QvizError(
                    f"{name} comes with gensim, which is not installed; "
                    "run pip install gensim, or name a file of word pairs."
                )
            return parse_pairs(read_text(Path(spec.origin).parent / "test/test_data" / file), name)
    return parse_pairs(read_text(path), path.name)


def joined(parts: list[Judgements], name: str) -> Judgements:
    return Judgements(
        name,
        tuple(pair for part in parts for pair in part.pairs),
        np.concatenate([part.scores for part in parts]),
        tuple(note for part in parts for note in part.notes),
    )


def parse_pairs(contents: bytes | str, name: str) -> Judgements:
    """Read what a file called `name` holds: two words and a score on each line."""
    text = decode(contents, name) if isinstance(contents, bytes) else checked_text(contents)
    lines, separator = read_table(text, name)
    records = [line.cells for line in lines if is_record(line.cells) and not _is_header(line)]
    if not records:
        raise QvizError(f"{name} has no line with two words and a score; {_EXAMPLE}.")
    # The commonest layout decides, so that one odd line is reported and not followed.
    layout = Counter(map(_layout, records[:500])).most_common(1)[0][0]
    start = next(i for i, line in enumerate(lines) if _starts_data(line, layout))
    while start and _lacks_its_score(lines[start - 1], layout):
        start -= 1
    header = lines[start - 1].cells if start else []
    if "landmark" in map(str.lower, header):
        raise QvizError(f"{name} rates phrases, not pairs of words; choose a file of word pairs.")
    body = [line for line in lines[start:] if not header or line.cells != header]
    if separator == " ":  # "Word 1" is one title
        header = re.findall(r"(?i)word \d|\S+(?: \(\S+\))?", " ".join(header))
    *words, column, notes = _columns(header, body, layout, name)

    pairs, scores = [], []
    for index, cells in body:
        first, second, cell = (cells[at] if at < len(cells) else "" for at in (*words, column))
        if not first or not second or (score := number(cell)) is None:
            cause = f"has “{cell[:20]}” for a score" if first and second and cell else None
            raise QvizError(
                f"Line {index} of {name} {cause or 'lacks a word or its score'}; "
                "complete the line, or remove it."
            )
        rest = ",".join(cells[column:]).rstrip(",")
        if separator == "," and len(cells) > len(header) and re.fullmatch(r"-?\d+,\d+", rest):
            raise QvizError(
                f"Line {index} of {name} has commas both between columns and in the score {rest}; "
                "use a decimal point, or give each column a title."
            )
        pairs.append((_spelling(first), _spelling(second)))
        scores.append(score)
    if all(_TAGGED.fullmatch(word) for pair in pairs for word in pair):
        pairs = [(first[:-2], second[:-2]) for first, second in pairs]
    return Judgements(name, tuple(pairs), np.array(scores), notes)


_Layout = tuple[tuple[int, ...], tuple[int, ...]]


def _layout(cells: list[str]) -> _Layout:
    """Where the first two words are, and the numbers."""
    numbers = tuple(at for at, cell in enumerate(cells) if number(cell) is not None)
    return tuple(at for at, cell in enumerate(cells) if cell and at not in numbers)[:2], numbers


def _is_header(line: Line) -> bool:
    titles = sum(bool(_WORD_TITLE.match(cell)) for cell in line.cells)
    named = titles >= 2 and any(map(_SCORE_TITLE.match, line.cells))
    return named or bool(re.match(r"word 1 word 2", " ".join(line.cells), re.I))


def _starts_data(line: Line, layout: _Layout) -> bool:
    """Titles and the header stand above the first line that has a number where most have one."""
    numbers = _layout(line.cells)[1]
    return is_record(line.cells) and bool({*numbers} & {*layout[1]}) and not _is_header(line)


def _lacks_its_score(line: Line, layout: _Layout) -> bool:
    """A first pair with "n/a" for a score must be reported, and not taken for the header."""
    cells, (words, numbers) = line.cells, layout
    if len(cells) <= max(*words, *numbers) or any(map(_WORD_TITLE.match, cells)):
        return False
    return all(cells[at] for at in words) and bool(_NO_SCORE.fullmatch(cells[numbers[-1]]))


def _columns(
    header: list[str], body: list[Line], layout: _Layout, name: str
) -> tuple[int, int, int, tuple[str, ...]]:
    """The columns of the two words and the score, and a note if there was a choice."""
    words, numbers = layout
    titled = tuple(at for at, title in enumerate(header) if _WORD_TITLE.match(title))
    if len(titled) == 2 and not {*titled} & {*numbers}:
        words = titled
    named = [at for at in numbers if at < len(header) and _SCORE_TITLE.match(header[at])]
    # Numbers before the words are row numbers, unless there are no others.
    choices = named or [at for at in numbers if at > words[0]] or list(numbers[-1:])
    note = (
        f"{name} has several columns of numbers, and column {choices[0] + 1} is taken for the "
        "score; to choose another, give it the header “score”."
    )
    return words[0], words[1], choices[0], (note,) * (len(choices) > 1)


def _spelling(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).lower().split())
