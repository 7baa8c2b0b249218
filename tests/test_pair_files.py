"""Pair files as people save them."""

import numpy as np
import pytest

from qviz import QvizError
from qviz.evaluation import evaluate, parse_pairs, read_pairs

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
        table("1,{},{},{}%", "item,word1,word2,rating\n"),
        table("{},{},{}").replace("7.35", "７．３５"),
        table("{}, {}, YES, 127, 49, {}, .5", "<HTML>\n<PRE>\nCUE, TARGET, N?, #G, #P, FSG, BSG\n")
        + "</pre>\n",
        table("n,{},{},{}", "pos,lemma1,lemma2,score\n"),
        table("n,{},{},{}"),
        table("{},noun,{},noun,{}", "w1,pos1,w2,pos2,sim\n"),
        table("easy,{},{},{}", "condition,Item A,Item B,Rating\n"),
        table("{2},{1},{0}", "score,word2,word1\n"),
        table("{2},{1},{0}", "# score,word2,word1\n"),
        table("{2} {1} {0}", "# score word2 word1\n"),
        table("7,{1},{0},{2}", "#,WordB,WordA,Similarity\n"),
        table("{1},{0},{2}", "target,cue,fsg\n"),
        table("{1},{0},{2}", "word2,word1,score\n(text),(text),(points)\n"),
        table("{1},{0},{2}", "response,stimulus,strength\n"),
        table("{1},{0},{2}", "second word,first word,how alike\n"),
        table("{},{},0.3,{}", "word1,word2,score_sd,score\n"),
        table("{},{},0.3,12,{}", "word1,word2,SD(rating),n,judged\n"),
        table("{},{},1,2,{}", "word1,word2,rating1,rating2,mean\n"),
        table("{},{},512.5,{}", "word1,word2,mean_rt,rating\n"),
        table("{},{},0.9,{}", "word1,word2,model_score,humanScore\n"),
        table("{},{},{},1", "word1,word2,Mean rating (n=20),trial\n"),
        table("{},{},1,{}", "word1,word2,item,Similarity (min 0 max 10)\n"),
        table("{},{},{},512.5", "word1,word2,answer,mean_rt\n"),
        table("x,y,{},{},{}", "lemma1,lemma2,word1,word2,score\n"),
        '"word2" "word1" "score"\n"1" "cat" "tiger" 7.35\n"2" "bar" "café" 5\n"3" "word" "null" .5',
    ],
)
def test_the_same_pairs_however_they_are_saved(contents):
    found = parse_pairs(contents, "pairs.csv")
    assert (found.pairs, found.scores.tolist(), found.notes) == (PAIRS, SCORES, ())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,1\nc,d,high\ne,f,2", "Line 2 of p.csv has “high” for a score"),
        ("item,sentence1,sentence2,rating\n1,I ran.,I sat.,high\n2,a,b,low", "Line 2 .* “high”"),
        ("x,y,rating,time\na,b,high,512\nc,d,low,431", "Line 2 of p.csv has “high”"),
        ("a,b,80%\nc,d,0.7", "Line 2 .* write % after every score"),
        (",sentence1,sentence2\n0,I ran.,I sat.\n1,We ran.,We sat.", "no line with"),
        ("1\t7028\t7029\tI ran.\tI sat.\n0\t2108\t2109\tWe ran.\tWe sat.", "no line with"),
        ("word1,word2,score\na,b,about 7.3\nc,d,1\ne,f,2", "Line 2 of p.csv has “about 7.3”"),
        ("a,b,1\r\r\nc,3\r\r\ne,f,2", "Line 2 of p.csv has only one"),
        ("a,b,1\n,d,3\ne,f,2", "Line 2 of p.csv has only one"),
        ("a,b,7,35\nc,d,5\n", "Line 1 of p.csv has commas both"),
        ("word1,word2,score\na,b,7,35", "write 7.35 if that is one score"),
        ("", "no line with"),
        ("word1,word2,score\n", "no line with"),
        ("id,word1,word2,score\n1,a,b,\n2,c,d,\n", "no line with"),
        (
            "We ran.,We sat.,1\nWe ran, too.,We sat.,2\nI ran.,I sat.,3",
            "Line 2 of p.csv has too many",
        ),
        ("index,word1,word2\n1,a,b\n2,c,d", "no line with two words or sentences"),
        ("pos,word1,score\nn,a,1\nn,c,2", "no line with two words or sentences"),
        ("a,b\nc,d", "no line with two words or sentences"),
        ("participant verb noun landmark input\np1 glow fire burn 7", "rates phrases"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(text, message):
    with pytest.raises(QvizError, match=message):
        parse_pairs(text, "p.csv")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("a\tb\t1.5\t9\nc\td\t2.5\t8", "column 3 is taken for the score"),
        ("w1,w2,rating1,rating2\na,b,1.5,9\nc,d,2.5,8", "column “rating1” is taken for the score"),
        ("w1,w2,answer,mean_age\na,b,9,1.5\nc,d,8,2.5", "column “mean_age” is taken for the score"),
        ("x,y,z,score\na,b,e,1.5\nc,d,f,2.5", "“x” and “y” are taken for the pair"),
    ],
)
def test_a_choice_among_columns_is_told(text, note, tmp_path):
    found = parse_pairs(text, "p.tsv")
    assert (found.pairs, found.scores.tolist()) == ((("a", "b"), ("c", "d")), [1.5, 2.5])
    assert [note in each for each in found.notes] == [True]
    (tmp_path / "p.tsv").write_text(text)
    with pytest.warns(UserWarning, match=note):
        evaluate(lambda first, _: ord(first), tmp_path / "p.tsv")


SENTENCES = (
    ("Mary hit John.", '"Stop, thief'),
    ('He said "no", in 1999.', 'She said no."'),
    ("Dogs bark.", "The 2 dogs bark"),
)


def quoted(text):
    return '"' + text.replace('"', '""') + '"'


@pytest.mark.parametrize(
    ("header", "line", "written"),
    [
        ("", "{};{};{}", str),  # STS3k
        ("", "main-news\theadlines\t2014\t0193\t{2}\t{0}\t{1}", str),  # STSb, from its authors
        (  # from GLUE
            "index\tgenre\tfilename\tyear\told_index\tsource1\tsource2\tsentence1\tsentence2\tscore\n",
            "0\tmain-captions\tMSRvid\t2012test\t0001\tnone\tnone\t{}\t{}\t{}",
            str,
        ),
        (
            "pair_ID\tsentence_A\tsentence_B\trelatedness_score\tentailment\n",
            "1\t{}\t{}\t{}\tNO",
            str,
        ),
        ("sentence1\tsentence2\tscore\tmean_vectors\n", "{}\t{}\t{}\t0.15", str),
        ("", "main-captions\tMSRvid\t2012test\t0024\t{2}\t{0}\t{1}\tnone\tnone", str),
        ("Quality\t#1 ID\t#2 ID\t#1 String\t#2 String\n", "{2}\t7028\t7029\t{0}\t{1}", str),
        ("", "{},{},{}", quoted),
        ("idx,label,sentence2,sentence1\n", "4,{2},{1},{0}", quoted),
    ],
)
def test_the_same_sentences_however_they_are_saved(header, line, written):
    rows = zip(SENTENCES, SCORES, strict=True)
    text = header + "".join(line.format(*map(written, pair), score) + "\n" for pair, score in rows)
    found = parse_pairs(text, "sts.txt")
    assert (found.pairs, found.scores.tolist(), found.notes) == (SENTENCES, SCORES, ())
    assert found.are_sentences


def test_stsb_has_plain_years_and_others():
    years = ["2012test", "2014", "2012test", "2016"]
    text = "".join(
        f"main\tMSRvid\t{y}\t002{n}\t{n}.500\tI ran.\tI sat.\n" for n, y in enumerate(years)
    )
    found = parse_pairs(text, "sts-test.csv")
    assert (found.scores.tolist(), found.notes) == ([0.5, 1.5, 2.5, 3.5], ())
    assert set(found.pairs) == {("I ran.", "I sat.")}


@pytest.mark.parametrize(
    ("text", "count", "lines"),
    [
        ("a,b,1\nc,d,n/a\ne,f,2\ng,h", "2 lines", "lines 2, 4"),
        ("word1,word2,score\nc,d,\na,b,1\ne,f,2", "1 line", "line 2"),
        ("year,month,n/a\na,b,1\ne,f,2", "1 line", "line 1"),
        ("0,1,2\na,b,1\ne,f,2", "1 line", "line 1"),
        ("My set\nFrom the lab\nDraft\na,b,1\ne,f,2", "3 lines", "lines 1, 2, 3"),
        ("a,b,1\n#c,d,5\n# a remark\ne,f,2", "1 line", "line 2"),
        (
            "\tI ran 5 km.\tI sat.\n" * 7 + "1.0\tI ran.\tI sat.\n2\tWe ran.\tI sat.",
            "7 lines",
            "lines 1, 2, 3, 4, 5 and others",
        ),
    ],
)
def test_lines_with_no_score_are_skipped_and_counted(text, count, lines):
    found = parse_pairs(text, "p.csv")
    assert found.scores.tolist() == [1, 2]
    assert found.notes == (f"Skipped {count} of p.csv with no score or with a leading #: {lines}.",)


@pytest.mark.parametrize(
    "text",
    [
        "gold,silver,high\na,b,1\ne,f,2",
        "c,d,7.3.5\na,b,1\ne,f,2",
        "Wort,Paar,id,Wert (0-5)\na,b,9,1\ne,f,8,2",
        "Wort 1;Wort 2;Bewertung\na;b;1\ne;f;2",
    ],
)
def test_a_header_with_unknown_titles_is_told_since_it_could_be_a_faulty_pair(text):
    found = parse_pairs(text, "p.csv")
    assert found.scores.tolist() == [1, 2]
    assert found.notes == ("Line 1 of p.csv has no score, so it is taken as the header.",)


def test_under_a_header_for_sentences_two_words_are_a_sentence():
    found = parse_pairs("sentence1,sentence2,score\nDogs bark,Cats purr,2", "p.csv")
    assert (found.are_sentences, found.pairs) == (True, (("Dogs bark", "Cats purr"),))
    assert not parse_pairs("word1,word2,score\nice cream,hot dog,2", "p.csv").are_sentences
    assert not parse_pairs("sentence1,sentence2,score\ntiger,cat,2", "p.csv").are_sentences


def test_a_sentence_may_start_with_a_hashtag():
    found = parse_pairs("# My pairs\n#Paris is lovely.\tI like it.\t4\nI ran.\tI sat.\t1", "p")
    assert found.pairs == (("#Paris is lovely.", "I like it."), ("I ran.", "I sat."))


def test_a_folder_is_one_set(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(table("{},{},{}", "CUE,TARGET,FSG\n"), "utf-8")
    assert read_pairs(tmp_path).pairs == PAIRS * 2
    with pytest.raises(QvizError, match="Cannot read"):
        read_pairs(tmp_path / "c")


def test_sets_by_name():
    pytest.importorskip("gensim")
    assert [len(read_pairs(name)) for name in ("wordsim353", "SimLex-999")] == [353, 999]


def test_a_set_by_name_says_what_it_needs(monkeypatch):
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
    with pytest.raises(QvizError, match=r"Line 2 of p\.csv has a quotation mark"):
        parse_pairs('a,b,1\n"c,d,2\ne,f,3\n"g,h,4\n', "p.csv")
