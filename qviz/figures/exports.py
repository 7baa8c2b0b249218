"""Files to download: LaTeX, CSV and NumPy arrays."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from qviz.engine import notation
from qviz.engine.comparison import Comparison
from qviz.engine.density import Cells, Density
from qviz.engine.kets import Kets
from qviz.engine.latent.space import LatentDensity
from qviz.engine.model import Model
from qviz.engine.subtree import Subtree
from qviz.figures import dirac

MAX_NPZ_ROWS = 1_000
_MATRIX_ROWS = 14
_ACCENTS = "\u0300\u0301\u0302\u0303\u0308"  # those that pdflatex can put on any letter

_PREAMBLE = r"""% With lualatex or xelatex, words in any script appear if the font has their letters.
% pdflatex writes a letter that it has no glyph for as its code point.
\documentclass{article}
\usepackage{amsmath,color,graphicx}
\providecommand{\DeclareUnicodeCharacter}[2]{}
\newcommand{\fitted}[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{$#1$}}
\setlength{\parindent}{0pt}
\setlength{\parskip}{2ex}
"""


def _document(paragraphs: Sequence[str]) -> str:
    body = "\n\n".join(paragraphs)
    colours = sorted(set(re.findall(r"\\textcolor\{#(\w+)\}", body)))
    definitions = [
        rf"\definecolor{{c{code}}}{{RGB}}{{{','.join(map(str, bytes.fromhex(code)))}}}"
        for code in colours
    ]
    for letter in sorted({each for each in body if not each.isascii()}):
        base, *accents = list(unicodedata.normalize("NFD", letter))
        has_glyph = letter in "ßæÆœŒøØłŁ" or (
            base.isascii() and len(accents) == 1 and accents[0] in _ACCENTS
        )
        if not has_glyph:
            definitions.append(
                rf"\DeclareUnicodeCharacter{{{ord(letter):04X}}}{{[U+{ord(letter):04X}]}}"
            )
    body = body.replace(r"\textcolor{#", r"\textcolor{c")
    return "\n".join(
        [_PREAMBLE, *definitions, r"\begin{document}\raggedright", body, r"\end{document}", ""]
    )


def _inline(pieces: Sequence[str]) -> str:
    if not pieces:
        return ""
    return r"$\displaystyle " + " \\allowbreak\n".join(pieces) + "$"


def _matrix(word: str, cells: Cells) -> list[str]:
    lines = [
        rf"Coefficients of $\rho_{{{notation.latex_text(word)}}}$:",
        rf"\fitted{{{dirac.matrix(cells)}}}",
    ]
    rest = f"{cells.hidden} more rows add ${notation.decimal(cells.remainder.real, True)}$ to the diagonal."
    return lines + [rest] * bool(cells.hidden)


def latex_matrix(word: str, cells: Cells) -> str:
    return _document(_matrix(word, cells))


def latex_document(model: Model, word: str, subtrees: Sequence[tuple[int, Subtree]]) -> str:
    """Numbered subtrees of a word, and its density matrix."""
    paragraphs = []
    for number, subtree in subtrees:
        words = model.corpus.sentence(subtree.sentence).text.split()
        paragraphs += [
            " ".join(map(notation.latex_text, words)),
            _inline(dirac.subtree_ket(subtree, number)),
            _inline(dirac.alpha(subtree, model.phases)),
        ]
    rho = model.density(word)
    paragraphs += map(_inline, dirac.mixture(model, rho, _MATRIX_ROWS))
    return _document([*paragraphs, *_matrix(word, rho.cells(_MATRIX_ROWS))])


def spreadsheet(headings: Sequence[str], rows: Sequence[Sequence[str | float]]) -> bytes:
    """CSV in which no text becomes a formula, a number or a date."""

    def cell(value: str | float) -> str | float:
        if not isinstance(value, str):
            return float(value)
        plain = re.fullmatch(r"[^\W\d_]+|(document|sentence|usage|all) [\w ()]+", value)
        return value if plain and value.lower() not in ("true", "false") else f"'{value}"

    file = io.StringIO()
    csv.writer(file).writerows([headings, *(map(cell, row) for row in rows)])
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def breakdown_csv(
    words: tuple[str, str], names: tuple[Sequence[str], Sequence[str]], result: Comparison
) -> bytes:
    sides = [
        [(word, name, p) for name, p in zip(labels, usages.probabilities, strict=True)]
        + [(word, "all others", 1 - usages.probabilities.sum())] * (not usages.complete)
        for word, labels, usages in zip(words, names, (result.first, result.second), strict=True)
    ]
    return spreadsheet(
        ["word", "usage", "p", "other word", "other usage", "q", "contribution"],
        [
            (*sides[0][i], *sides[1][j], value)
            for (i, j), value in np.ndenumerate(result.contributions)
        ],
    )


def fits_npz(rho: Density) -> bool:
    return isinstance(rho, LatentDensity) or len(rho.kets.rows) <= MAX_NPZ_ROWS


def npz(rho: Density) -> bytes:
    """`rho` in an orthonormal basis, whose vector a is Σ_i basis[a, i] |kets[i]⟩."""
    file = io.BytesIO()
    if isinstance(rho, LatentDensity):  # its basis is that of the word vectors
        np.savez_compressed(file, rho=rho.matrix)
        return file.getvalue()
    rows = Kets.of_rows(rho.kets.space, rho.kets.rows)
    lengths, directions = np.linalg.eigh(rows.overlaps(rows))
    kept = lengths > 1e-12 * lengths.max()
    lengths, directions = np.sqrt(lengths[kept]), directions[:, kept]
    # Where the rows are independent, rotate back so that each basis vector stays close to its row.
    rotation = directions.T if kept.all() else np.eye(len(lengths))
    coordinates = rho.kets.amplitudes @ ((directions * lengths) @ rotation)
    np.savez_compressed(
        file,
        rho=coordinates.T @ coordinates.conj(),
        basis=((directions / lengths) @ rotation).T,
        kets=np.array([notation.ket_text(rows.space.words(row)) for row in rows.rows]),
    )
    return file.getvalue()
