"""Other languages: parsing them, and noticing them. The pipelines are fetched on first use."""

import pytest

import qviz
from benchmarks.parsing import read_rows, written
from qviz import QvizError
from qviz.cli import main
from qviz.corpus.collapse import collapse, word_of
from qviz.corpus.formats import archive
from qviz.corpus.formats.conllu import write_conllu
from qviz.corpus.languages import PIPELINES, other_language
from qviz.corpus.parsing import pipeline
from qviz.corpus.parsing.tiger import from_tiger
from qviz.corpus.relations import MEANINGS
from tests.corpora import sentence

CHASES = {
    "de": ("Der alte Hund jagt die Katze.", "hund jagen alt katze"),
    "fr": ("Le vieux chien mange la viande.", "chien manger vieux viande"),
    "es": ("El perro negro busca la pelota.", "perro buscar negro pelota"),
    "it": ("Il vecchio cane mangia la carne.", "cane mangiare vecchio carne"),
    "nl": ("De oude hond ziet de kat.", "hond zien oud kat"),
    "pt": ("O gato velho come a carne.", "gato comer velho carne"),
}


def links(tokens):
    words = list(map(word_of, tokens))
    return {
        f"{label}({words[head]},{words[dependent]})"
        for head, dependent, label in collapse(tokens)
        if label in MEANINGS and words[head] and words[dependent]
    }


@pytest.mark.parametrize("language", CHASES)
def test_each_language_is_noticed_and_parsed(language, monkeypatch):
    monkeypatch.setattr(pipeline, "_loaded", {})  # or all six would stay in memory
    text, words = CHASES[language]
    subject, verb, adjective, thing = words.split()
    with pytest.raises(QvizError, match=f"looks like .*the language {language}"):
        qviz.parse(text)
    corpus = qviz.parse(text, language=language)
    assert corpus.language == language
    assert links(corpus.sentence(0).tokens) == {
        f"nsubj({verb},{subject})",
        f"amod({subject},{adjective})",
        f"dobj({verb},{thing})",
    }
    assert corpus.parse_sentence(text) == corpus.sentence(0)
    assert PIPELINES[language].licence in pipeline.load(PIPELINES[language].name).meta["license"]


@pytest.mark.parametrize(
    ("tiger", "expected"),
    [
        (
            "maus/NOUN/2/sb wird=werden/AUX/0/root von/ADP/5/sbp katze/NOUN/3/nk gejagt=jagen/VERB/2/oc",
            "nsubjpass(jagen,maus) agent(jagen,katze)",
        ),
        (
            "hund/NOUN/2/sb wird=werden/AUX/0/root katze/NOUN/4/oa jagen/VERB/2/oc",
            "nsubj(jagen,hund) dobj(jagen,katze)",
        ),
        (
            "hund/NOUN/2/sb ist=sein/AUX/0/root nicht/PART/2/ng alt/ADV/2/pd",
            "amod(hund,alt) neg(alt,nicht)",
        ),
        (
            "hund/NOUN/4/sb und/CCONJ/1/cd katze/NOUN/2/cj sind=sein/AUX/0/root im/ADP/4/mo haus/NOUN/5/nk",
            "prep(hund,haus) prep(katze,haus) conj(hund,katze)",
        ),
        (
            "maus/NOUN/0/root die/PRON/4/oa katze/NOUN/4/sb jagt/VERB/1/rc",
            "rcmod(maus,jagt) dobj(jagt,maus) nsubj(jagt,katze)",
        ),
        (
            "hund/NOUN/2/sb hat=haben/AUX/0/root durst/NOUN/2/oa",
            "nsubj(haben,hund) dobj(haben,durst)",
        ),
    ],
)
def test_tigers_trees(tiger, expected):
    assert links(from_tiger(sentence(tiger).tokens)) == set(expected.split())


def test_no_english_toy_line_looks_foreign():
    names = ("toy_dev", "toy_held_out", "toy_sentences")
    texts = [row["text"] for name in names for rows in read_rows(name) for row in rows]
    texts += ["wugs blick daxes", "Hans met Anna", "Juan loves Maria", "α β γ"]
    styles = (str, written, str.upper, str.title)
    assert [text for text in texts for style in styles if other_language([style(text)])] == []


@pytest.mark.parametrize(
    ("text", "language"),
    [("Hunde bellen.", "de"), ("Собака", "ru"), ("犬が走る", "ja"), ("ძაღლი ყეფს", "und")],
)
def test_a_few_words_are_enough(text, language):
    assert other_language([text]) == language


def test_a_foreign_sentence_counts_unless_it_is_a_small_part():
    english, german = ["We see two angry jaguars."], ["Der Hund jagt die Katze."]
    assert other_language(english * 4 + german) == "de"
    assert other_language(english * 40 + german) is None
    assert other_language(english, "de") == "en"


def test_english_can_be_insisted_on():
    assert qviz.parse("Der Hund jagt die Katze.", language="English").language == "en"
    with pytest.raises(QvizError, match="no language “klingon”"):
        qviz.parse("Qapla", language="klingon")


def test_a_phrase_on_a_russian_corpus_is_not_parsed_as_english():
    corpus = qviz.from_conllu("1\tсобака\tсобака\tNOUN\t_\t_\t0\troot\t_\t_")
    assert corpus.language == "ru"
    with pytest.raises(QvizError, match="no parser for Russian"):
        corpus.parse_sentence("старая собака")


def test_a_built_corpus_remembers_its_language(tmp_path, capsys):
    source, output = tmp_path / "a.txt", tmp_path / "a.qviz"
    source.write_text(CHASES["de"][0])
    assert main(["build", str(source), "-o", str(output)]) == 1
    assert "looks like German" in capsys.readouterr().err
    assert main(["build", str(source), "-o", str(output), "--language", "de"]) == 0
    assert qviz.read(output).language == "de"
    assert qviz.read(output).graph.words == qviz.read(source, language="de").graph.words


def test_a_stated_language_is_not_guessed_again(tmp_path):
    corpus = qviz.parse("Giuseppe visits Napoli.", language="en")
    bare, stated = (write_conllu(corpus.documents(), code) for code in (None, "en"))
    assert qviz.from_conllu(bare, language="English").language == "en"
    assert qviz.from_conllu(stated).language == "en"
    assert qviz.from_conllu(stated, language="it").language == "it"
    assert qviz.from_conllu(stated.replace("= en", "= nl")).language == "nl"
    assert qviz.from_conllu(stated).titles == corpus.titles
    archive.save(corpus, tmp_path / "a.qviz")
    assert qviz.read(tmp_path / "a.qviz").language == "en"
    assert qviz.read(tmp_path / "a.qviz", language="it").language == "it"
