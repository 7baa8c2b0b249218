"""Links and view files: whole, versioned, and safe to open."""

import base64
import gzip
import json
import random
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from qviz import QvizError
from qviz.corpus import reading
from qviz.samples import samples
from qviz.workspace import building, link
from qviz.workspace.files import ALONE, view_of_upload
from qviz.workspace.options import Cell, Observation
from qviz.workspace.view import LessonPlace, OpenFile, PairFile, View
from tests.corpora import random_corpus
from tests.views import nasty_view, view_of

DATA = Path(__file__).parent / "data"


def packed(data):
    return "1." + base64.urlsafe_b64encode(zlib.compress(data)).decode()


def fields_of(view):
    return json.loads(gzip.decompress(link.to_file(view)))


@pytest.mark.parametrize("name", samples())
def test_every_sample_fits_in_a_link(name):
    view = View.of_sample(name)
    assert link.from_link(link.to_link(view)) == view


def test_a_link_holds_everything():
    view = nasty_view(
        page="compare",
        options={"compare.by": "eigen"},
        presenting=True,
        hidden=("text",),
        lesson=LessonPlace("a.toml", "title = 'é'", 2),
        vocabulary_size=5,
        decoherence=0.5,
    ).with_clusters({"a": ["amod"], "b": ["dobj^-1"]})
    view = replace(view.with_phases((0.1, 1e-9)), corrections=view.parses(), asides=view.parses())
    assert link.from_link(f"http://example.org/compare?view={link.to_link(view)}") == view


def test_a_format_1_link_opens_to_the_same_numbers_without_a_parser(monkeypatch):
    monkeypatch.setattr(reading, "parse_sentences", None)
    view = link.from_link((DATA / "link-format-1.txt").read_text())
    assert (view.page, view.options, view.hidden) == (
        "compare",
        {"compare.by": "eigen"},
        ("samples",),
    )
    assert view.text == "The cat runs. The fast cat runs.\n\nThe old hound runs."
    assert list(view.corrections) == ["The old hound runs."]
    assert building.model_of(view).similarity(*view.words) == pytest.approx(0.051355, abs=5e-7)


def test_the_old_switch_for_subtrees_opens_as_full_decoherence():
    fields = link.unpack((DATA / "link-format-1.txt").read_text().strip().split("=")[-1], 2**20)
    view = link.from_fields(fields | {"separate_subtrees": True}, "link", None)
    assert view.decoherence == 1
    assert building.model_of(view).similarity(*view.words) == pytest.approx(1 / 15)


def test_a_format_2_link_opens_whole():
    view = link.from_link((DATA / "link-format-2.txt").read_text())
    assert view.pairs == PairFile("my.csv", "jaguar,elephant,7\n")
    assert view.awaited_words == ("jaguar", "bird")
    assert view.option("compare.cell", None) == Cell(1, 0, ("jaguar", "elephant"))
    assert view.option("measure.steps", []) == [Observation("nouns", "my")]
    assert list(view.asides) == ["im Haus"]
    assert building.model_of(view).similarity(*view.words) == pytest.approx(1 / 21)


@pytest.mark.parametrize(
    ("key", "stored", "value"),
    [
        ("measure.steps", "nouns=my; verbs=like", [("nouns", "my"), ("verbs", "like")]),
        ("measure.steps", "", []),
        ("measure.steps", [["a=b; c", "my"]], [("a=b; c", "my")]),
        ("compare.cell", "1,0 cat dog", Cell(1, 0, ("cat", "dog"))),
        ("compare.cell", "-1,0 cat dog", "default"),
        ("compare.cell", "x", "default"),
        ("fock.weight1", 1, 1.0),
        ("lsa.rank", True, "default"),
        ("panel.mode", "sideways", "default"),
    ],
)
def test_options_have_types_and_the_text_of_format_1_is_read(key, stored, value):
    assert View(options={key: stored}).option(key, "default") == value


def test_a_view_too_long_for_a_link_travels_as_a_file():
    corpus = random_corpus(1, words=3000, documents=900)
    for view in (view_of(corpus, ("w0", "w1")), View(file=OpenFile("big.conllu", corpus))):
        assert link.to_link(view) is None
        opened = view_of_upload(View(), link.FILE_NAME, link.to_file(view), ALONE)
        assert list(building.corpus_of(opened).documents()) == list(corpus.documents())


def test_a_link_to_a_served_corpus_needs_that_corpus(jaguar):
    served = OpenFile("big.qviz", jaguar, is_served=True)
    address = link.to_link(View(file=served))
    assert link.from_link(address, served).file is served
    with pytest.raises(QvizError, match=r"big\.qviz, which is not open here"):
        link.from_link(address)


GOOD = link.to_link(View.of_sample("jaguar"))


@pytest.mark.parametrize(
    ("address", "message"),
    [
        (GOOD[:-20], "damaged"),
        (GOOD[:50] + "AAAA" + GOOD[54:], "damaged"),
        ("é", "damaged"),
        (packed(b"[" * 100_000), "damaged"),
        ("99" + GOOD[1:], "newer qviz"),
        (packed(b" " * 3_000_000), "unpacks to more than"),
    ],
    ids=["cut", "altered", "junk", "nested", "newer", "huge"],
)
def test_a_bad_link_gets_a_message(address, message):
    with pytest.raises(QvizError, match=message):
        link.from_link(address)


def test_a_view_file_that_unpacks_to_something_huge_is_refused():
    with pytest.raises(QvizError, match="unpacks to more than"):
        link.from_file(gzip.compress(b'{"qviz_view":' + b" " * 3_000_000), limit=2**20)


def test_any_wrong_field_gives_a_message_or_a_working_view():
    chance, refused = random.Random(0), 0
    junk = [None, -1, 10**30, 1.5, "", "x", [], [[]], {}, {"a": 1}, True, float("nan"), "\ud800"]
    for _ in range(400):
        fields = holder = fields_of(View.of_sample("jaguar"))
        key = chance.choice(list(fields))
        while isinstance(holder[key], list) and holder[key] and chance.random() < 0.8:
            holder, key = holder[key], chance.randrange(len(holder[key]))
        holder[key] = chance.choice(junk)
        try:
            view = link.from_link(packed(json.dumps(fields).encode()))
            building.model_of(view).similarity("jaguar", "elephant")
        except QvizError:
            refused += 1
    assert 200 < refused < 400


def test_a_view_file_still_opens_after_an_editor_has_saved_it():
    view = View.of_sample("cancellation")
    fields = json.loads(gzip.decompress(link.to_file(view)))
    saved = json.dumps(fields, indent=2, sort_keys=True).encode("utf-8-sig")
    assert view_of_upload(View(), "view.json", saved, ALONE) == view


def test_a_format_3_link_leaves_lambda_to_its_sketch():
    view = link.from_link((DATA / "link-format-3.txt").read_text())
    assert (view.overlap, building.model_of(view).overlap, view.settings_of) == (
        None,
        1,
        "cancellation",
    )
    assert building.model_of(view.without_sketch("tiger")).overlap == 0
