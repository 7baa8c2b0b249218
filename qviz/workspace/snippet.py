"""A Python script that repeats a view's main numbers.

Every value in it is written by `repr`, so that a user's text cannot become code.
"""

from dataclasses import replace

from qviz.corpus.formats.conllu import write_conllu
from qviz.corpus.store import Corpus, Document
from qviz.engine import MODELS
from qviz.engine.meanings import DEFAULT_PHASES, Meanings
from qviz.english.sketches import english
from qviz.workspace import building
from qviz.workspace.options import OPENING_SENTENCES, without_cuts
from qviz.workspace.sections import SECTIONS, borrowed_example, uses_text
from qviz.workspace.view import View
from qviz.workspace.workspace import Workspace

_MAX_EMBEDDED_TOKENS = 50_000
_OPENING_WORDS = {"kind": "dog", "blend": "horse"}  # of the questions on Senses


def has_snippet(view: View) -> bool:
    return SECTIONS[view.page].place in ("Words", "Sentences")


def snippet(view: View) -> str:
    source = View.of_sample(example) if (example := borrowed_example(view)) else view
    if view.page == "lsa":
        lines = _lsa(view, source)
    elif SECTIONS[view.page].place == "Sentences":
        lines = _sentences(view)
    elif view.page == "senses" and not (example or uses_text(view)):
        lines = _senses(view)
    else:
        lines = [*_corpus(source), *_model(source)]
    return "\n".join(["import qviz", "", *lines, ""])


def _sentences(view: View) -> list[str]:
    phases = view.option("sentences.phases", tuple(DEFAULT_PHASES.values()))
    dials = phases, view.option("sentences.decoherence", 0.0)
    lines = ["space = qviz.Meanings()", f"phases, decoherence = {dials!r}"]
    for name, opening in zip(("first", "second"), OPENING_SENTENCES, strict=True):
        lines += _sentence(view, without_cuts(view.option(f"sentences.{name}", opening)))
        lines.append(f"{name} = space.sentence(sentence, phases, decoherence)")
    return [*lines, "print(first.likeness(second))"]


def _sentence(view: View, typed: str) -> list[str]:
    conllu = write_conllu([Document([Workspace(view).parse(typed)])])
    return [*_parsed("parse", conllu), "sentence = parse.sentence(0)"]


def _senses(view: View) -> list[str]:
    space, question = Meanings(), view.option("bench.build", "sentence")
    word = view.option("bench.word", _OPENING_WORDS.get(question, "bank"))
    lines = ["space = qviz.Meanings()"]
    if question == "sentence" and (typed := view.option("bench.sentence", "")).strip():
        terms = space.terms(Workspace(view).parse(typed)).terms
        words = [term.word for term in terms if not term.is_pronoun and term.word in english()]
        words = [word] if word in words else words  # the page then chooses among them
        reads = (f"print(space.read({each!r}, sentence))" for each in words)
        return [*lines, *_sentence(view, typed), *reads]
    shares = "print(*zip(senses.labels, senses.weights.tolist()), sep='\\n')"
    return [*lines, f"senses = space.senses({word!r})", shares]


def _lsa(view: View, source: View) -> list[str]:
    weighting = view.option("lsa.weighting", "raw")
    omit = view.option("lsa.omit", "as" if source.sample == "woodchuck" else "")  # as on the page
    lines = _corpus(replace(source, sketches=()))
    return [*lines, f"lsa = qviz.LSA(corpus, {weighting!r}, {omit!r})", "print(lsa.eigenvalues)"]


def _corpus(view: View) -> list[str]:
    text = None if view.is_all_sketches else building.text_of(view)
    lines = _text(view, text) if text else []
    if view.overlap or view.has_sketches:
        lines.append(f"# Made with version {view.english_version} of qviz's English words.")
    if view.has_sketches:
        arguments = [*map(repr, view.sketches), *(["beside=corpus"] if text else [])]
        if any(english().find_word(word) != word for word in view.sketches):
            arguments.append("exact=True")
        lines.append(f"corpus = qviz.sketches({', '.join(arguments)})")
    return lines


def _text(view: View, corpus: Corpus) -> list[str]:
    if view.file and (view.file.is_served or len(corpus.form) > _MAX_EMBEDDED_TOKENS):
        arguments = f"{view.file.name!r}, language={corpus.language!r}"
        return [f"corpus = qviz.read({arguments})  # the script needs this file"]
    return _parsed("corpus", write_conllu(corpus.documents(), corpus.language))


def _parsed(name: str, conllu: str) -> list[str]:
    lines = (line for line in conllu.splitlines(keepends=True) if not line.startswith("# sent_id"))
    return [
        "# The text comes with its parse, so the numbers do not depend on a parser.",
        f"{name} = qviz.from_conllu(",
        *(f"    {line!r}" for line in lines),
        ")",
    ]


def _model(view: View) -> list[str]:
    options = {"phases": view.phases, **building.model_options(view)}
    if "clusters" in options:
        options["clusters"] = view.preset or dict(view.clusters)
    return [
        f"model = qviz.{MODELS[view.model].__name__}(",
        "    corpus,",
        *(f"    {name}={value!r}," for name, value in options.items()),
        ")",
        f"w, v = {view.words!r}",
        "print(model.density(w))",
        "print(model.density(v))",
        "print(model.similarity(w, v))",
    ]
