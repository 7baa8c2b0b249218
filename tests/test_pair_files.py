"""Pair files as people save them."""

import numpy as np
import pytest

from qviz import QvizError
from qviz.evaluation import parse_pairs, read_pairs

PAIRS = (("tiger", "cat"), ("café", "bar"), ("null", "word"))
SCORES = [7.35, 5.0, 0.5]


def table(line, header="", end="\n"):
    return header + "".join(line.format(*p, s) + end for p, s in zip(PAIRS, SCORES, strict=True))


@pytest.mark.parametrize(
    "contents",
    [
        table("{},{},{}"),
        table("{},{},{}", "Word 1,Word 2,Human (mean)\r\n", "\r\n").encode("cp1252"),
        table("{}\t{}\t{}", "# a comment\n").encode("utf-16"),
        table("{};{};{}", "sep=;\n").replace(".", ",").encode("utf-8-sig"),
        table("{}   {} {}", "Word 1 Word 2 Human (mean)\n", "\r").upper(),
        table('"{}", "{}", "{}",,', "My ratings 2024,,\n,,\nfirst,second,how alike\n", "\n\n"),
        table("0,{},{},{}", ",word1,word2,similarity\n"),
        table("{2}\t{0}\t{1}"),
        table("{}\t{}\tN\t{}\t2.7", "word1\tword2\tPOS\tSimLex999\tconc(w1)\n"),
        table("N\t2.7\t{}\t{}\t{}", "POS\tconc(w1)\tword1\tword2\tSimLex999\n"),
        table("{},{},{},9,8", "Word 1,Word 2,Human (mean),1,2\n"),
        table("{}-n {}-n {}"),
        table("{},{},{}").replace("7.35", "７．３５"),
        table("{}, {}, YES, 127, 49, {}, .5", "<HTML>\n<PRE>\nCUE, TARGET, N?, #G, #P, FSG, BSG\n")
        + "</pre>\n",
    ],
)
def test_the_same_pairs_however_they_are_saved(contents):
    found = parse_pairs(contents, "pairs.csv")
    assert (found.pairs, found.scores.tolist(), found.notes) == (PAIRS, SCORES, ())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,1\nc,d,n/a\ne,f,2", "Line 2 of p.csv has “n/a” for a score"),
        ("a,b,n/a\nc,d,1\ne,f,2", "Line 1 of p.csv has “n/a” for a score"),
        ("word1,word2,score\na,b,\nc,d,1\ne,f,2", "Line 2 of p.csv lacks"),
        ("word1,word2,score\na,b,about 7.3\nc,d,1\ne,f,2", "Line 2 of p.csv has “about 7.3”"),
        ("a,b,1\r\r\nc,d\r\r\ne,f,2", "Line 2 of p.csv lacks"),
        ("a,b,1\n,d,3\ne,f,2", "Line 2 of p.csv lacks"),
        ("a,b,7,35\nc,d,5\n", "Line 1 of p.csv has commas both"),
        ("a,b\nc,d", "no line with two words and a score"),
        ("participant verb noun landmark input\np1 glow fire burn 7", "rates phrases"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(text, message):
    with pytest.raises(QvizError, match=message):
        parse_pairs(text, "p.csv")


def test_a_choice_among_columns_is_told():
    found = parse_pairs("a\tb\t1.5\t9\nc\td\t2.5\t8", "p.tsv")
    assert found.scores.tolist() == [1.5, 2.5]
    assert "column 3" in found.notes[0]


def test_a_folder_is_one_set(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(table("{},{},{}", "CUE,TARGET,FSG\n"), "utf-8")
    assert read_pairs(tmp_path).pairs == PAIRS * 2
    with pytest.raises(QvizError, match="Cannot read"):
        read_pairs(tmp_path / "c")


def test_sets_by_name(monkeypatch):
    pytest.importorskip("gensim")
    assert [len(read_pairs(name)) for name in ("wordsim353", "SimLex-999")] == [353, 999]
    monkeypatch.setattr("qviz.evaluation.pairs.find_spec", lambda name: None)
    with pytest.raises(QvizError, match=r"pip install gensim"):
        read_pairs("simlex")


def test_the_split_is_seeded_and_leaves_nothing_out():
    whole = parse_pairs("".join(f"a{n},b,{n}\n" for n in range(353)), "p")
    dev, test = whole.split("dev"), whole.split("test")
    assert (len(dev), len(test)) == (247, 106)
    assert sorted(np.append(dev.scores, test.scores)) == list(range(353))
    assert test.pairs == whole.split("test").pairs != whole.split("test", seed=1).pairs


def test_a_line_break_in_a_quoted_cell_is_a_space():
    found = parse_pairs('"Word\n1","Word 2",score\n"ice\r\ncream",cone,7\n12" disc,cd,2\n', "p.csv")
    assert found.pairs == (("ice cream", "cone"), ('12" disc', "cd"))
    with pytest.raises(QvizError, match=r"Line 2 of p\.csv opens a quotation mark"):
        parse_pairs('a,b,1\n"c,d,2\ne,f,3\n"g,h,4\n', "p.csv")
