"""Which columns of a table hold the pair and its score: by their titles, or else by their cells."""

import re
from collections import Counter
from typing import NamedTuple

from qviz.corpus.sentence import PARTS_OF_SPEECH, word_set
from qviz.errors import QvizError
from qviz.evaluation.table import Line, is_record, number

_LINES_TRIED = 500

# The words of titles.
_ITEMS = word_set("word w term lemma concept item sentence sent s text phrase token noun verb")
_FIRST = word_set("1 a one first left cue prime stimulus source premise hyponym")
_SECOND = word_set("2 b two second right other response associate hypothesis hypernym")
_LABELS = word_set("pos id idx index relation genre year")
_MEANS = word_set("mean avg average gold fsg simlex")
_SCORES = word_set("score scores sim similarity relatedness rating human judgement judgment label")
_SPREADS = word_set("sd std stdev stddev deviation var variance se error ci min max n count rank")

_TAGS = {*PARTS_OF_SPEECH, *"NVAJR", "NN", "VB", "JJ", "ADJECTIVE", "ADVERB"}
_NO_SCORE = re.compile(r"|n/?a|nan|-?inf(inity)?|null|none|#.*|\W+|.*\d[.,]\d.*", re.IGNORECASE)


class Columns(NamedTuple):
    first: int
    second: int
    score: int
    are_sentences: bool
    titled: int  # how many columns the header has
    width: int  # how many the header or most lines have
    notes: tuple[str, ...]  # the choices that the file left open


def is_sentence(text: str) -> bool:
    """Three words or more, or two and a full stop: not "ice cream", but "Dogs bark."."""
    return text.count(" ") + text.endswith((".", "?", "!")) >= 2 or text.endswith("。")


def find_columns(lines: list[Line], separator: str, name: str) -> tuple[Columns, list[Line]]:
    """The columns, and the lines below the header."""
    header, body = _header_and_body(lines, name)
    if separator == " ":  # "Word 1" is one title
        header = re.findall(r"(?i)word \d|\S+(?: \(\S+\))?", " ".join(header))
    if "landmark" in map(str.lower, header):
        raise QvizError(f"{name} rates phrases by landmarks; choose a file of rated pairs.")
    rows = [line.cells for line in body[:_LINES_TRIED]]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if len(header) == width - 1 and [row[0] for row in rows[:2]] == ["1", "2"]:
        header = ["", *header]  # R gives its row numbers no title
    width = max(width, len(header))
    titles = [*map(_words, header), *[set()] * (width - len(header))]
    cells = [[row[at] for row in rows if at < len(row) and row[at]] for at in range(width)]
    are_numbers = [2 * sum(number(c) is not None for c in each) >= len(each) for each in cells]

    def named(columns: list[int]) -> str:
        return " and ".join(f"“{header[at]}”" if titles[at] else str(at + 1) for at in columns)

    texts = [at for at in range(width) if not are_numbers[at] and not _is_label(titles[at])]
    if len(texts) < 2:
        raise _no_pairs(name)
    fit = {at: _fit_as_item(titles[at], cells[at]) for at in texts}
    best = sorted(texts, key=fit.__getitem__, reverse=True)
    pair, notes = sorted(best[:2], key=lambda at: (_place(titles[at]), at)), []
    if len(best) > 2 and fit[best[2]] == fit[best[1]]:
        notes.append(
            f"{name} has several columns of text, and {named(pair)} are taken for the pair; to "
            "choose others, give them the headers “word1” and “word2”, or “sentence1” and “sentence2”."
        )

    # Whole numbers before the pair are row numbers, unless there are no others.
    numeric = [
        at for at in range(width) if cells[at] and are_numbers[at] and not _is_label(titles[at])
    ]
    likely = [at for at in numeric if at > min(pair) or not "".join(cells[at]).isdecimal()]
    fits = {
        at: (_fit_as_score(titles[at]), at in (likely or numeric[-1:]), at > min(pair))
        for at in range(width)
        if at in numeric or titles[at] == {"score"}
    }
    if not fits:
        raise _no_pairs(name)
    score, *rivals = (at for at in fits if fits[at] == max(fits.values()))
    if rivals:
        notes.append(
            f"{name} has several columns of numbers, and column {named([score])} is taken for the "
            "score; to choose another, give it the header “score”."
        )
    are_sentences = all(_are_sentences(cells[at]) for at in pair)
    return Columns(pair[0], pair[1], score, are_sentences, len(header), width, tuple(notes)), body


def _words(title: str) -> set[str]:
    """The words of a title: "meanRating_2" has mean, rating and 2."""
    title = re.sub(r"(?i)simlex\W?(999)?", "simlex ", title)
    return {word.lower() for word in re.findall(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+|\d+", title)}


def _place(title: set[str]) -> int:
    """−1 for a title of the first of a pair, 1 for one of the second, and else 0."""
    return bool(title & _SECOND) - bool(title & _FIRST)


def _names_an_item(title: set[str]) -> bool:
    """As "word1", "Sentence B", "cue" and "target" do."""
    is_known = title <= _ITEMS | _FIRST | _SECOND | {"target"}
    return is_known and len("".join(title)) > 1 and bool(_place(title) or "target" in title)


def _is_label(title: set[str]) -> bool:
    """As "POS1" and "pair_ID" are, but not "similarity index"."""
    return bool(title & _LABELS) and _fit_as_score(title) <= 0


def _are_sentences(cells: list[str]) -> bool:
    return 2 * sum(map(is_sentence, cells)) > len(cells)


def _fit_as_item(title: set[str], cells: list[str]) -> tuple[bool, ...]:
    """The higher, the likelier that this column holds one of the pair."""
    are_tags = {*map(str.upper, cells)} <= _TAGS
    is_plain = _names_an_item(title) and bool(title & {"word", "sentence"})
    return (
        not are_tags,
        is_plain,
        _names_an_item(title),
        bool(title & _ITEMS),
        _are_sentences(cells),
    )


def _fit_as_score(title: set[str]) -> int:
    """From "score", through "mean rating", "rating" and "rating1", down to "score_sd"."""
    if title & _SPREADS:
        return -1
    if title and title <= _SCORES | _MEANS:
        return 4 if title == {"score"} else 3 if title & _MEANS else 2
    return int(any(word.startswith((*_SCORES, *_MEANS, "related")) for word in title))


def _is_header(line: Line) -> bool:
    """Some have numbers for titles, as WordSim353 has for its raters."""
    titles = [*map(_words, line.cells)]
    named = sum(map(_names_an_item, titles)) >= 2 and any(_fit_as_score(t) > 0 for t in titles)
    return named or bool(re.match(r"word 1 word 2", " ".join(line.cells), re.IGNORECASE))


def _header_and_body(lines: list[Line], name: str) -> tuple[list[str], list[Line]]:
    """The header stands above the first line that has a number where most lines have one."""
    comments = [line for line in lines if line.is_comment]
    lines = [line for line in lines if not line.is_comment]
    tried = lines[:_LINES_TRIED]
    records = [line for line in tried if is_record(line.cells) and not _is_header(line)]
    if 5 * len(records) < len(tried) or not records:
        raise _no_pairs(name)
    # The commonest layout decides, so that one odd line is reported and not followed.
    usual = Counter(map(_number_columns, records)).most_common(1)[0][0]
    start = lines.index(next(line for line in records if {*_number_columns(line)} & {*usual}))
    while start and _lacks_its_score(lines[start - 1], usual[-1]):
        start -= 1
    above = lines[:start] + [
        c for c in comments if c.number < lines[start].number and _is_header(c)
    ]
    header = max(above, key=lambda line: (_is_header(line), line), default=Line(0, [])).cells
    body = [line for line in lines[start:] if line.cells != header]
    if header[:1] == ["#"] and len(header) > len(body[0].cells):  # as NumPy writes a header
        header = header[1:]
    return header, body


def _number_columns(line: Line) -> tuple[int, ...]:
    return tuple(at for at, cell in enumerate(line.cells) if number(cell) is not None)


def _lacks_its_score(line: Line, column: int) -> bool:
    """A first pair with "n/a" for a score must be reported, and not taken for the header."""
    cells = line.cells
    if len(cells) <= column or sum(_names_an_item(_words(cell)) for cell in cells) >= 2:
        return False
    others = cells[:column] + cells[column + 1 :]
    return sum(map(bool, others)) >= 2 and bool(_NO_SCORE.fullmatch(cells[column]))


def _no_pairs(name: str) -> QvizError:
    return QvizError(
        f"{name} has no line with two words or sentences and a score; write each pair on a line "
        "of its own, like “tiger,cat,7.35”."
    )
