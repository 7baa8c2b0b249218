"""What the user chose stays, what a source implies ends with it, and no work is lost on the way."""

import contextlib
import io
import random
from dataclasses import replace

import pytest

import qviz
from qviz.corpus.formats.conllu import write_conllu
from qviz.corpus.segment import split_documents
from qviz.corpus.sentence import Sentence
from qviz.corpus.store import Corpus, Document
from qviz.samples import samples
from qviz.workspace import building, link
from qviz.workspace.files import ALONE, view_of_upload
from qviz.workspace.snippet import snippet
from qviz.workspace.view import ENGLISH, OpenFile, PairFile, View
from qviz.workspace.workspace import Workspace
from tests.corpora import CAT, FAST_CAT, OLD_DOG, corpus_of
from tests.views import toy_view

JAGUAR = View.of_sample("jaguar")
TOWN = samples()["town-and-country"].corpus
PETS = "The dog chased a ball. My old cat sleeps.\n\nA cat likes milk. The big dog sleeps."


def number(workspace):
    return workspace.model().similarity(*workspace.words())


def upload(workspace, corpus, name="mine.conllu"):
    data = write_conllu(corpus.documents(), "en").encode()
    workspace.view = view_of_upload(workspace.view, name, data, ALONE)


class Visitor:
    """Keeps their own note of what they chose, from which Python must give the page's number."""

    def __init__(self, seed):
        self.workspace, self.chance = Workspace(JAGUAR), random.Random(seed)
        self.chosen, self.sample = {}, None

    def type(self):
        self.workspace.apply(View.without_file if self.workspace.view.file else lambda view: view)
        self.workspace.type(self.chance.choice([PETS, JAGUAR.text]))

    def pick_a_sample(self):
        self.sample = samples()[self.chance.choice(["jaguar", "cancellation", "dog-bites-man"])]
        self.workspace.apply(View.of_sample(self.sample.name).in_place_of)
        self.chosen = {}

    def name_a_word(self):
        word = self.chance.choice(["tiger", "river", "cat", "dog", "jaguar"])
        self.workspace.choose_word(self.chance.randrange(2), word)

    def open_english(self):
        self.workspace.apply(View.with_all_sketches)

    def open_a_file(self):
        self.workspace.view = self.workspace.view.with_file(OpenFile("town", TOWN))

    def close_the_file(self):
        if self.workspace.view.file:
            self.workspace.apply(View.without_file)

    def compare_own_words(self):
        if self.workspace.view.sketches:
            self.workspace.apply(View.with_own_pair)

    def set_something(self):
        name, value = self.chance.choice(
            [("overlap", 0.5), ("overlap", 0.0), ("decoherence", 0.25), ("vocabulary_size", 5000)]
        )
        self.workspace.edit(name, value)
        self.chosen[name] = value

    def follow_the_link(self):
        view = self.workspace.view
        if not view.file:  # which would leave the text behind
            self.workspace = Workspace(link.from_link(link.to_link(view)))

    def expected(self):
        view, options = self.workspace.view, dict(self.chosen)
        if self.sample and view.sample == self.sample.name:
            options |= {"clusters": self.sample.clusters, "phases": self.sample.phases}
        text = building.text_of(view)
        corpus = qviz.sketches(*view.sketches, beside=text) if view.sketches else text
        return qviz.Model(corpus, **options).similarity(*view.words)


ACTIONS = [
    *[Visitor.type, Visitor.name_a_word, Visitor.close_the_file] * 3,
    *[Visitor.pick_a_sample, Visitor.open_english, Visitor.open_a_file],
    *[Visitor.compare_own_words, Visitor.set_something, Visitor.follow_the_link],
]


@pytest.mark.parametrize("seed", range(3))
def test_after_any_steps_the_number_is_that_of_the_choices_in_force(seed):
    visitor = Visitor(seed)
    for action in visitor.chance.choices(ACTIONS, k=60):
        action(visitor)
        assert number(visitor.workspace) == pytest.approx(visitor.expected()), action.__name__


def test_lambda_leaves_with_the_sketch_that_brought_it():
    workspace = Workspace(View(text=PETS, words=("dog", "cat"), words_chosen=True))
    before = number(workspace)
    workspace.choose_word(1, "tiger")
    assert workspace.model().overlap == 1
    workspace.choose_word(1, "cat")
    assert (workspace.model().overlap, number(workspace)) == (0, before)


def test_a_chosen_lambda_waits_while_the_text_is_not_english():
    german = corpus_of(["Hund/NOUN/2/nsubj bellt/VERB/0/root"])
    german.language = "de"
    workspace = Workspace(replace(JAGUAR, overlap=0.5).with_file(OpenFile("a", german)))
    assert workspace.model().overlap == 0
    workspace.apply(View.without_file)
    assert workspace.model().overlap == 0.5


def test_a_samples_settings_stay_while_it_is_edited_or_once_they_are_touched():
    view = View.of_sample("dog-bites-man")
    assert view.edited(view.text + " Cats purr.", False).preset == "subject-object"
    assert view.edited("", False).preset == "paper"
    assert view.edited("", False).edited(view.text, False).preset == "subject-object"
    turned = view.with_phases([1.0] * len(view.phases))
    assert turned.edited(PETS, False).phases == turned.phases


@pytest.mark.parametrize(
    ("view", "stored", "overlap", "size"),
    [
        (JAGUAR, {"overlap": 0.0, "vocabulary_size": 2000}, None, None),
        (JAGUAR, {"overlap": 1.0, "vocabulary_size": 30_000}, 1, 30_000),
        (JAGUAR.with_sketch("tiger"), {"overlap": 1.0, "vocabulary_size": 2000}, None, None),
        (JAGUAR.with_sketch("tiger"), {"overlap": 0.0, "vocabulary_size": 14}, 0, 14),
        (View.of_sample(ENGLISH), {"overlap": 0.0, "vocabulary_size": 2000}, 0, 2000),
    ],
)
def test_a_link_of_format_2_keeps_its_numbers(view, stored, overlap, size):
    fields = link.unpack(link.to_link(view), 2**20) | stored | {"qviz_view": 2}
    opened = link.from_link(link.pack(fields))
    assert (opened.overlap, opened.vocabulary_size) == (overlap, size)
    then = qviz.Model(building.corpus_of(view), **stored).similarity(*view.words)
    assert building.model_of(opened).similarity(*view.words) == then


def test_the_script_keeps_the_language_of_its_text():
    workspace = Workspace(View(text="Giuseppe visits Napoli.", overlap=1.0))
    value = number(workspace)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(snippet(workspace.view), {})
    assert float(printed.getvalue().split()[-1]) == pytest.approx(value)


def test_closing_a_file_brings_back_the_chosen_pair_and_its_sketch():
    workspace = Workspace(JAGUAR)
    workspace.choose_word(1, "tiger")
    before = number(workspace)
    workspace.apply(View.with_all_sketches)
    workspace.choose_word(0, "coffee")
    workspace.view = workspace.view.with_file(OpenFile("town", TOWN))
    workspace.words()
    workspace.apply(View.without_file)
    assert (workspace.words(), number(workspace)) == (("jaguar", "tiger"), before)


def test_another_corpus_keeps_the_pair_file_in_use():
    view = replace(JAGUAR, pairs=PairFile("a.csv", "")).with_options({"evaluate.pairs": "own"})
    served = OpenFile("town", TOWN, is_served=True)
    for other in (view.with_file(served), View.of_sample("woodchuck").in_place_of(view)):
        assert (other.pairs, other.option("evaluate.pairs", "")) == (view.pairs, "own")


def odd_parse(text, lemma):
    """One that no parser would give."""
    tokens = qviz.parse(text).sentence(0).tokens
    return Sentence((tokens[0], tokens[1]._replace(lemma=lemma), *tokens[2:]))


@pytest.mark.parametrize(
    "texts",
    [
        ["Dogs bark.", "Dogs bark.\n\nThe cat runs."],
        ["The cat runs\n\nDogs bark."],
        ["The cat runs\n\nDogs bark.", "The cat runs!\n\nDogs bark."],
        ["", "The", "The cat runs."],
        ["the cat runs."],
    ],
    ids=["moved", "no full stop", "another mark", "typed again", "no capital"],
)
def test_a_files_own_parse_outlasts_edits(texts):
    workspace = Workspace(JAGUAR)
    sentences = [odd_parse("The cat runs.", "feline"), qviz.parse("Dogs bark.").sentence(0)]
    upload(workspace, Corpus.of(Document([each]) for each in sentences))
    for text in texts:
        workspace.type(text)
        workspace.text()
        # As after a reload: the tab sends the view, and the server remembers nothing.
        fields = link.unpack(link.pack(link.to_fields(workspace.view, vars(JAGUAR))), 2**20)
        workspace = Workspace(link.from_fields(fields, "link", None))
    assert "feline" in workspace.model().vocabulary
    assert list(workspace.view.parses()) == text.split("\n\n")


@pytest.mark.parametrize(
    "typed", ["I do n't see the log, Sam.", "I don't see the log , Sam", "I don't see the log,Sam!"]
)
def test_a_treebank_with_no_newdoc_opens_in_the_box_and_its_spaces_can_be_tidied(typed):
    words = (
        "I PRON 4|do AUX 4|n't PART 4|see VERB 0|the DET 6|log NOUN 4|, PUNCT 4|Sam X 4|. PUNCT 4"
    )
    rows = (
        f"{at}\t{form}\t{form.replace('log', 'logbook')}\t{pos}\t_\t_\t{head}\tdep\t_\t_\n"
        for at, (form, pos, head) in enumerate(map(str.split, words.split("|")), 1)
    )
    workspace = Workspace(view_of_upload(JAGUAR, "a.conllu", "".join(rows).encode(), ALONE))
    assert (workspace.view.file, workspace.view.text) == (None, "I do n't see the log , Sam .")
    workspace.type(typed)
    assert "logbook" in workspace.model().vocabulary
    assert list(workspace.view.parses()) == split_documents(typed)[0]


def test_joining_two_words_is_a_new_sentence():
    workspace = Workspace(JAGUAR)
    upload(workspace, Corpus.of([Document([odd_parse("The cat naps.", "feline")])]))
    workspace.type("The catnaps.")
    assert "feline" not in workspace.model().vocabulary


def test_forgetting_a_correction_brings_back_the_files_parse():
    workspace = Workspace(JAGUAR)
    upload(workspace, Corpus.of([Document([odd_parse("The cat runs.", "feline")])]))
    workspace.correct(odd_parse("The cat runs.", "moggy").tokens)
    workspace.reread("The cat runs.", "auto")
    assert "feline" in workspace.model().vocabulary


def test_two_parses_of_one_sentence_are_both_kept():
    workspace = Workspace(JAGUAR)
    readings = [Document([odd_parse("The cat runs.", lemma)]) for lemma in ("feline", "moggy")]
    upload(workspace, Corpus.of(readings))
    workspace.type(workspace.view.text + " ")
    assert {"feline", "moggy"} <= {*workspace.model().vocabulary}


def held_by(view):
    return f"{link.unpack(link.to_link(view), 2**20)}{link.from_file(link.to_file(view), 2**20)}"


def test_a_link_holds_no_replaced_sentence_or_its_words():
    workspace = Workspace(toy_view([CAT, FAST_CAT], [OLD_DOG], words=("cat", "dog")))
    workspace.type("The zorblat sings. Zelda paints a zither.")
    workspace.choose_word(0, "zither")
    workspace.correct(odd_parse("The zorblat sings.", "zorb").tokens)
    workspace.parse("Zoe hid the letter.")
    workspace.parse("Cats purr.")
    about = {"measure.word": "zelda", "compare.cell": [0, 0, ["zither", "zelda"]]}
    workspace.view = workspace.view.with_options({**about, "bench.sentence": "Cats  purr."})
    assert all(word in held_by(workspace.view) for word in ("zorb", "'measure.word': 'zelda'"))
    workspace.type(PETS)
    for step in (workspace.text, workspace.words):
        step()
        held = held_by(workspace.view).lower()
        assert [word for word in ("zorb", "zelda", "zither", "zoe") if word in held] == []
    assert list(link.from_link(link.to_link(workspace.view)).asides) == ["Cats purr."]


def test_a_link_to_a_file_holds_neither_the_text_behind_it_nor_unused_pairs():
    view = building.parsed(
        View(text="My secret diary.", words=("secret", "diary"), words_chosen=True)
    )
    view = replace(view, pairs=PairFile("secret.csv", "")).with_options({"evaluate.pairs": "other"})
    assert "secret" not in held_by(view.with_all_sketches())
    assert view.with_all_sketches().without_file().text == view.text


@pytest.mark.parametrize(
    ("page", "held"),
    [("roles", ["sentences.csv"]), ("rivals", []), ("try", ["words.csv"]), ("results", [])],
)
def test_a_link_holds_a_rated_file_only_if_its_page_shows_it(page, held):
    files = {"pairs": PairFile("words.csv", ""), "ratings": PairFile("sentences.csv", "")}
    options = {"evaluate.pairs": "own"}
    written = held_by(replace(JAGUAR, page=page, options=options, **files))
    assert [file.name for file in files.values() if file.name in written] == held


def test_a_correction_in_a_pages_box_outlasts_its_full_stop():
    workspace = Workspace(JAGUAR)
    workspace.parse("The cat runs.")
    workspace.correct(odd_parse("The cat runs.", "feline").tokens, aside=True)
    assert [token.lemma for token in workspace.parse("The cat runs").tokens] == [
        "the",
        "feline",
        "run",
    ]
