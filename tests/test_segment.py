import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.parsing import divided_unlike_their_twins
from qviz.corpus.segment import split_documents

PROSE = [
    "Last spring the keepers at the old zoo in Chester moved two young jaguars to a larger pen.",
    "According to Dr. Maria Lopez, who has studied them in Brazil and Peru, each weighs 61.5 kg.",
    "They swim well, climb trees and sleep for most of the day.",
    "Visitors from London often ask Peter whether the animals miss the Amazon.",
]


@pytest.mark.parametrize("text", ["", " \n\t\r\n", "\ufeff", "---\n\n* * *"])
def test_text_without_words_has_no_documents(text):
    assert split_documents(text) == []


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_blank_lines_or_every_line_start_documents(newline):
    text = newline.join(["a cat runs. it stops.", "dogs bark", " \xa0\t", "", "fish swim"])
    first, second, third = ["a cat runs.", "it stops."], ["dogs bark"], ["fish swim"]
    assert split_documents(text) == [first + second, third]
    assert split_documents(text, line_documents=True) == [first, second, third]


def test_characters_are_cleaned():
    text = "\ufeffThe  cafe\u0301’s\xa0ja\u200bgu\xadar\x00 says\t“hi”"
    assert split_documents(text) == [['The café\'s jaguar says "hi"']]


@pytest.mark.parametrize(
    "sentences",
    [
        ["dogs bark.", "cats purr!", "do fish swim?", "no.", "they fly"],
        ["Dr. J. R. Smith paid 3.50 for fig. 2, e.g. in the U.S. Army.", "He left."],
        ["We saw cats, dogs, etc. in the U.S.", "They ran."],
        ['"Stop!" she said.', 'He said "no."', "Then... nothing happened."],
    ],
)
def test_a_line_is_divided_at_sentence_ends_only(sentences):
    assert split_documents(" ".join(sentences)) == [sentences]


@pytest.mark.parametrize(
    "lines",
    [
        ["dogs bark", "cats purr", "Birds fly"],
        ["the big brown dog chases the small cat", "the small grey cat climbs the old tree"],
        ["Jaguars hunt deer in the dark forest", "Elephants drink water at the river"],
        ["Jaguars hunt deer in the dark forest", "Elephants drink water at the river."],
        ["the big brown dog chases the small cat", "the cat runs.", "dogs bark"],
        ["The big brown dog chases the small cat", "cats run", "dogs bark."],
        ["the dog I play with", "cats purr."],
    ],
)
def test_typed_lines_are_separate_sentences(lines):
    assert split_documents("\n".join(lines)) == [lines]


@pytest.mark.parametrize("style", [str, str.lower])
def test_wrapped_prose_is_not_cut_at_any_width(style):
    sentences = [style(sentence) for sentence in PROSE]
    for width in range(30, 101):
        assert split_documents(textwrap.fill(" ".join(sentences), width)) == [sentences], width


@pytest.mark.parametrize("rest", ["Mary Smith there.", "Mary at the station."])
def test_a_name_may_start_a_wrapped_line(rest):
    start = "Yesterday afternoon the old teacher met"
    assert split_documents(f"{start}\n{rest}") == [[f"{start} {rest}"]]


@pytest.mark.parametrize("marker", ["- ", "* ", "•", "1. ", "12) ", "(a) ", "## "])
def test_list_markers_are_dropped(marker):
    items = ["Jaguars hunt deer in the dark forest", "elephants drink water at the river."]
    assert split_documents("\n".join(marker + item for item in items)) == [items]


PIECES = ["dogs", "The", "the", "A.", "etc.", "1.", "-", "•", '"', ".", "!", "\u0301", "\u200b"]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.text() | st.lists(st.sampled_from([*PIECES, " ", " ", " ", "\n"])).map("".join))
def test_a_sentence_comes_back_as_itself(text):
    sentences = [each for document in split_documents(f"Dogs bark.\n\n{text}") for each in document]
    assert list(map(split_documents, sentences)) == [[[each]] for each in sentences]


def test_an_endless_run_of_accents_is_cut_short():
    [[sentence]] = split_documents("x" + "\u0301\u0316" * 1000)
    assert len(sentence) <= 31


def test_a_terminals_colour_codes_are_dropped():
    assert split_documents("\x1b[1;32mDogs\x1b[0m bark.") == [["Dogs bark."]]


@pytest.mark.parametrize(
    ("pasted", "clean"),
    [
        (
            "It at\u00ad\ntacks a well\u2010\nknown ele-\r\nphant.",
            "It attacks a well-known elephant.",
        ),
        ("Deer[4] run.[citation needed] Mice¹ hide [2, 3].", "Deer run. Mice hide."),
        ("**Big** [cats](http://a.b/c_(d)) _run_ ❤️", "Big cats run"),
        ("Otters eat fish,2 and swim.3 Men want fur.4", "Otters eat fish, and swim. Men want fur."),
        ("Bees fill cells2. Water evaporates5–7.", "Bees fill cells. Water evaporates."),
        ("Darwin2 saw bees12 in Africa3,4, too.", "Darwin saw bees in Africa, too."),
        ("Bees fly²⁻⁴ to hives(3) or nests^4^.", "Bees fly to hives or nests."),
        ("Bees\n[edit]\nBees fly.\n[Back to top]", "Bees Bees fly."),
        ("Bees fly [citation needed] far [edit | edit source]", "Bees fly far"),
        ("Seals dive.7 Whales8 sang in 1977.9", "Seals dive. Whales sang in 1977."),
        ("Wolves hunt.[14]: 23–25 They howl,[3]:\u200a12 too.", "Wolves hunt. They howl, too."),
        (
            "An ef ﬁ cient hunter of ﬁ sh and ﬁ ve ﬂ ies",
            "An efficient hunter of fish and five flies",
        ),
        ("Jaguars hunt cai-\nmans near the river.", "Jaguars hunt caimans near the river."),
        ("Dogs ca n't fly.Birds ' ll ﬂy.", "Dogs can't fly. Birds'll fly."),
    ],
)
def test_pasted_text_is_cleaned(pasted, clean):
    [sentences] = split_documents(pasted)
    assert " ".join(sentences) == clean


@pytest.mark.parametrize(
    "text",
    [
        "It weighs 3.5 kg or 1,500 g, as Fig.3 and p.12 of v1.2 say.",
        "Python3 and CO2 cost 1977.10 euros in John 3:16.",
        "B12, mp3, omega3, base64, Cas9, f(2) and x^2 are at example.org/page2 or in file2.txt.",
        "Player1 beats player2.",
        "[The dog barks.]",
        "Dogs [show] teeth.",
        "We study pre- and post-war art.",
        "Open index.html at example.org or mail Ann.Lee@example.org now.",
        "The room has 20 m² and 2 * 3 * 4 snake_case_names.",
        "The letter 's' ends the dogs' names.",
        "He said that [the dog] barked.",
        "<b>Dogs</b> bark.",
    ],
)
def test_what_only_looks_like_damage_is_left(text):
    assert split_documents(text) == [[text]]


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("de", ["Am 3. Oktober kam Dr. Meier bzw. sein Hund.", "Er sah mich.", "hunde bellen."]),
        ("fr", ["M. Dupont dit : « Bonjour ! »", "Il dort."]),
        ("es", ["El Sr. García come bien.", "¿Qué tal?"]),
    ],
)
def test_other_languages_have_their_own_abbreviations(language, sentences):
    assert split_documents(" ".join(sentences), language=language) == [sentences]


@pytest.mark.parametrize(("name", "misses"), [("pasted_pdf_dev", 5), ("pasted_pdf_held_out", 0)])
def test_pages_printed_to_pdf_and_extracted_divide_as_they_were_written(name, misses):
    assert divided_unlike_their_twins(name)[misses:] == []
