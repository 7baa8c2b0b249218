"""Which columns of a table hold the pair and its score. docs/formats.md states the rule."""

import re
from typing import NamedTuple

from qviz.corpus.sentence import PARTS_OF_SPEECH, word_set
from qviz.errors import QvizError
from qviz.evaluation.table import LINES_TRIED, Line, is_sentence, number

NO_SCORE = re.compile(r"\W*|#?n/?a|nan|null|none", re.IGNORECASE)

_ITEM = "word|sentence|w|s|sent|term|lemma|concept|item|text|string|phrase|token|noun|verb"
# The titles of the first and the second of a pair, the surest first.
_PAIR_TITLES = [
    ("(word|sentence) (1|a)", "(word|sentence) (2|b)"),
    (
        f"({_ITEM}) (1|a|one)|(1|first|left) ({_ITEM})",
        f"({_ITEM}) (2|b|two)|(2|second|right) ({_ITEM})",
    ),
    ("cue|prime|stimulus|source", "target|response|associate"),
    ("first|left|premise|hyponym", "second|right|hypothesis|hypernym"),
]
_MEANS = word_set("mean avg average gold fsg simlex")
_RATINGS = word_set(
    "score scores sim similarity related relatedness rating ratings human judgement judgment quality"
)
_SPREADS = word_set("sd std stdev stddev deviation var variance se error ci min max n count rank")
_LABELS = word_set("id idx index unnamed pos relation genre year")
_TAGS = {*PARTS_OF_SPEECH, *"NVAJR", "NN", "VB", "JJ", "ADJECTIVE", "ADVERB"}


class Column(NamedTuple):
    at: int
    title: str  # as `_plain_title` writes it
    cells: list[str]  # those that hold something

    @property
    def words(self) -> set[str]:
        return set(self.title.split())

    @property
    def has_numbers(self) -> bool:
        return 2 * sum(number(cell) is not None for cell in self.cells) >= max(len(self.cells), 1)

    @property
    def has_sentences(self) -> bool:
        return 2 * sum(map(is_sentence, self.cells)) > len(self.cells)

    @property
    def score_rank(self) -> int:
        """From "score", through "mean rating", "rating" and "rating1", down to "score_sd"."""
        words, ratings = self.words, _RATINGS | ({"label"} if self.has_numbers else set())
        if words & _SPREADS:
            return -1
        if words and words <= ratings | _MEANS:
            return 4 if words == {"score"} else 3 if words & _MEANS else 2
        return int(bool(words & (ratings | _MEANS)) and "id" not in words)


def _plain_title(cell: str) -> str:
    """The words of a title: "meanRating_2" gives "mean rating 2"."""
    cell = re.sub(r"(?i)simlex\W?(999)?", "simlex ", cell)
    return " ".join(re.findall(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+|\d+", cell)).lower()


def _titled_pair(header: list[str]) -> list[int]:
    """The two columns that these titles name as the pair, or none."""
    titles = [*map(_plain_title, header)]
    for patterns in _PAIR_TITLES:
        found = [[at for at, t in enumerate(titles) if re.fullmatch(p, t)] for p in patterns]
        if all(found):
            return [each[0] for each in found]
    return []


def header_and_body(lines: list[Line], separator: str) -> tuple[list[str], list[Line]]:
    """The header is a line above the pairs that names the pair or the score. One with unknown
    titles could be a faulty pair, so it stays in the body too, where it is counted as skipped.
    """
    record = next((x for x in lines if x.is_record and not x.is_comment), Line(LINES_TRIED, []))
    top = [line for line in lines[:LINES_TRIED] if line.number <= record.number]
    for line in sorted(top, key=lambda line: not _titled_pair(line.cells)):
        titles = line.cells[1:] if line.cells[0] == "#" and separator == " " else line.cells
        pair, has_score = _titled_pair(titles), _names_the_score(line, record)
        # WordSim353 has its raters' numbers for titles, but "cue,target,7" is a pair.
        if (pair and has_score) or (not line.is_record and (pair or has_score)):
            is_short = pair and len(titles) < len(record.cells)
            if is_short and number(record.cell(min(pair))) is not None:
                titles = ["", *titles]  # R gives its row numbers no title
            return titles, [x for x in lines if x.number > line.number and x.cells != line.cells]
    above = [x.cells for x in top if x.texts >= 3 and not (x.is_record or x.is_comment)]
    titles = above[-1] if above else []
    is_pair = any(cell.endswith(".") or (cell and NO_SCORE.fullmatch(cell)) for cell in titles)
    return [] if is_pair else titles, lines


def _names_the_score(line: Line, record: Line) -> bool:
    """In "gold,silver,n/a" or in a comment, a word like "gold" is no title."""
    return (line.texts >= 3 and not line.cells[0].startswith("# ")) and any(
        Column(at, _plain_title(cell), ["0"]).score_rank > 0
        and (number(record.cell(at)) is not None or (at >= 2 and not is_sentence(cell)))
        for at, cell in enumerate(line.cells)
    )


def choose_columns(
    header: list[str], rows: list[Line], name: str
) -> tuple[list[Column], list[str]]:
    """The first, the second and the score; with a note if others would have fitted as well."""
    columns = [
        Column(
            at,
            _plain_title(Line(0, header).cell(at)),
            [row.cell(at) for row in rows if not NO_SCORE.fullmatch(row.cell(at))],
        )
        for at in range(max(len(header), *(len(row.cells) for row in rows)))
    ]
    usable = [each for each in columns if not each.words & _LABELS or each.score_rank > 0]
    pair, is_open = [columns[at] for at in _titled_pair(header)], False
    if not pair:
        texts = [c for c in usable if 2 * len(c.cells) >= len(rows) and not c.has_numbers]
        texts.sort(key=_fit_as_item, reverse=True)
        pair = sorted(texts[:2])
        is_open = len(texts) > 2 and _fit_as_item(texts[1]) == _fit_as_item(texts[2])
    if len(pair) < 2 or not (scores := _scores([c for c in usable if c not in pair], pair)):
        raise no_pairs(name)
    chosen = [*pair, scores[0]]
    first, second, score = (f"“{header[c.at]}”" if c.title else c.at + 1 for c in chosen)
    note = (
        f"In {name}, columns {first} and {second} are taken for the pair, and column {score} is "
        "taken for the score; to choose others, give them the titles “word1”, “word2” and “score”."
    )
    return chosen, [note] if is_open or len(scores) > 1 else []


def _fit_as_item(column: Column) -> tuple[bool, ...]:
    are_tags = {*map(str.upper, column.cells)} <= _TAGS
    return not are_tags, bool(column.words & {*_ITEM.split("|")}), column.has_sentences


def _scores(others: list[Column], pair: list[Column]) -> list[Column]:
    """The columns that fit best as the score. One that is named so wins, whatever it holds."""
    start = min(pair).at
    fitting = [c for c in others if c.score_rank > 0 or (c.has_numbers and c.at > start)]
    if fitting:
        best = max((each.score_rank, each.has_numbers) for each in fitting)
        return [each for each in fitting if (each.score_rank, each.has_numbers) == best]
    # Whole numbers before the pair are mostly row numbers, years or IDs. A short scale repeats.
    numbers = [each for each in reversed(others) if each.has_numbers]
    fractions = [c for c in numbers if any(re.search(r"[.,]\d", cell) for cell in c.cells)]
    is_alone = len(numbers) == 1 and not any(c.title and c.cells for c in others if c != numbers[0])
    return fractions or [each for each in numbers if is_alone and not _counts_rows(each)]


def _counts_rows(column: Column) -> bool:
    values = [number(cell) or 0 for cell in column.cells]
    return values == sorted(set(values)) or len(set(values)) == len(values) > 11


def no_pairs(name: str) -> QvizError:
    return QvizError(
        f"{name} has no line with two words or sentences and a score; write each pair on a line "
        "of its own, like “tiger,cat,7.35”, under the header “word1,word2,score”."
    )
