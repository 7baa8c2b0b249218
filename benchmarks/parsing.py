"""How often toy sentences parse right, and what the repair costs: python -m benchmarks.parsing."""

import argparse
import csv
import statistics
import textwrap
import time
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import qviz
from qviz.corpus.collapse import collapse, word_of
from qviz.corpus.graph import Graph
from qviz.corpus.languages import PIPELINES
from qviz.corpus.parser import parse_sentences
from qviz.corpus.parsing.lexicon import lexicon_of
from qviz.corpus.parsing.pipeline import _read, install, load, name_for
from qviz.corpus.relations import RELATIONS
from qviz.corpus.segment import split_documents
from qviz.corpus.sentence import Sentence, Token
from qviz.engine import PRESETS

DATA = Path(__file__).parent.parent / "tests" / "data"
ROLES = {"subject": ("nsubj", "nsubjpass"), "object": ("dobj",)}


def read_rows(name: str) -> tuple[list[dict[str, str]], list[dict[str, str]]]:
    """The sentences and the phrases of a labelled set."""
    with (DATA / f"{name}.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return [r for r in rows if r["verb"]], [r for r in rows if not r["verb"]]


def written(text: str) -> str:
    return text[0].upper() + text[1:] + "."


def is_right(sentence: Sentence, row: dict[str, str]) -> bool:
    """The noun has its role under its verb, or heads a phrase without one; by lemma."""
    nouns = [t for t in sentence.tokens if t.lemma.lower() == row["noun"]]
    nouns = [t for t in nouns if t.pos in ("NOUN", "PROPN")]
    if row["role"] == "phrase":
        return not sentence.has_verb and any(noun.head == 0 for noun in nouns)
    verbs = [sentence.tokens[t.head - 1] for t in nouns if t.relation in ROLES[row["role"]]]
    return any(v.lemma.lower() == row["verb"] and v.pos in ("VERB", "AUX") for v in verbs)


def read_foreign(split: str, language: str) -> list[dict[str, str]]:
    """A language's beginners' sentences, each with its verb and any subject and object."""
    rows, _ = read_rows(f"toy_languages_{split}")
    return [row for row in rows if row["language"] == language]


def says_who_did_what(sentence: Sentence, row: dict[str, str]) -> bool:
    """The verb has its lemma, and its subject and object have theirs. A passive reads as active.

    A pronoun is labelled in brackets, as "(tu)", and must not count as a word.
    """
    words = [word_of(token) or f"({token.form.lower()})" for token in sentence.tokens]
    roles = {"nsubj": "subject", "agent": "subject", "dobj": "object", "nsubjpass": "object"}
    found = {
        (roles.get(label), words[dependent])
        for head, dependent, label in collapse(sentence.tokens)
        if words[head] == row["verb"]
    }
    wanted = {(role, row[role]) for role in ("subject", "object") if row[role]}
    return row["verb"] in words and wanted <= found


def report_languages() -> None:
    for language in (code for code in PIPELINES if code != "en"):
        for split in ("dev", "held_out", *(["french_held_out"] if language == "fr" else [])):
            rows = read_foreign(split, language)
            parsed = parse_sentences([row["text"] for row in rows], language=language)
            print(
                f"{language}, {split}: {sum(map(says_who_did_what, parsed, rows))} of {len(rows)}"
            )


@cache
def untouched() -> Any:
    """A copy of the model of its own, since qviz speeds up the lemmatiser of the one it uses."""
    install()
    return _read(name_for("en"))


def stock(texts: list[str]) -> list[Sentence]:
    """What spaCy gives by itself."""
    return [
        Sentence(
            tuple(
                Token(t.text, t.lemma_, t.pos_, 0 if t.head == t else t.head.i + 1, t.dep_)
                for t in doc
            )
        )
        for doc in untouched().pipe(texts)
    ]


def report_toys() -> None:
    for name in ("toy_dev", "toy_held_out", "toy_sentences"):
        sentences, phrases = read_rows(name)
        for kind, rows, style, reading in (
            ("sentences as given", sentences, str, "sentence"),
            ("capital and stop", sentences, written, "sentence"),
            ("phrases", phrases, str, "phrase"),
        ):
            texts = [style(row["text"]) for row in rows]
            parses = stock(texts), parse_sentences(texts), parse_sentences(texts, reading)
            bare, auto, forced = (sum(map(is_right, parse, rows)) for parse in parses)
            print(
                f"{name:14}{kind:19} of {len(rows):3}: spaCy {bare}, qviz {auto}, forced {forced}"
            )
    times = [seconds(partial(parse_sentences, [row["text"]])) * 1000 for row in sentences]
    print(f"one toy sentence: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")


def read_twins(name: str) -> list[tuple[str, str, str]]:
    """Each line's kind, its text as it was pasted or typed, and a clean text that says the same."""
    lines = (DATA / f"{name}.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return [tuple(line.replace("\\n", "\n").split("\t")) for line in lines]


def subtrees(text: str) -> dict[str, list[Any]]:
    model = qviz.Model(qviz.parse(text))
    return {
        word: [list(map(sorted, each.neighbours)) for each in model.subtrees(word)]
        for word in model.vocabulary
    }


def unlike_their_twins(name: str) -> list[tuple[str, str, str]]:
    return [row for row in read_twins(name) if subtrees(row[1]) != subtrees(row[2])]


def divided_unlike_their_twins(name: str) -> list[str]:
    """The pasted texts whose sentences differ from their twins', the last full stop of each aside."""

    def sentences(text: str) -> list[str]:
        return [each.rstrip(".") for document in split_documents(text) for each in document]

    return [
        pasted for _, pasted, clean in read_twins(name) if sentences(pasted) != sentences(clean)
    ]


def report_twins() -> None:
    for name in ("pasted_pdf_dev", "pasted_pdf_held_out"):
        count = len(read_twins(name))
        print(f"{name}: {count - len(divided_unlike_their_twins(name))} of {count} divide alike")
    for name in ("pasted", "pasted_dev", "pasted_held_out"):
        count = len(read_twins(name))
        print(f"{name}: {count - len(unlike_their_twins(name))} of {count} match their twins")


def report_agreement(path: Path) -> None:
    """How far a treebank's text, parsed, gives its own trees' subtrees under the paper's clusters."""
    gold = qviz.read(path)
    texts = [sentence.text for sentence in gold.sentences()]
    parsed = parse_sentences(texts, language=gold.language)
    slots = {name: at for at, each in enumerate(PRESETS["paper"].values()) for name in each.split()}

    def found(sentence: Sentence) -> tuple[Counter[Any], Counter[Any]]:
        graph = Graph.of([sentence])
        words = [graph.words[index] if index >= 0 else "" for index in graph.word_of]
        around: dict[int, set[Any]] = {at: set() for at in graph.occurrences}
        for source, target, relation in zip(
            graph.source, graph.target, graph.relation, strict=True
        ):
            if RELATIONS[relation] in slots:
                around[source].add((slots[RELATIONS[relation]], words[target]))
        whole = Counter((words[at], frozenset(each)) for at, each in around.items())
        return whole, Counter((words[at], *one) for at, each in around.items() for one in each)

    pairs = list(zip(map(found, gold.sentences()), map(found, parsed), strict=True))
    for at, name in enumerate(("whole subtrees", "neighbours in their slots")):
        right = sum((theirs[at] & ours[at]).total() for theirs, ours in pairs)
        theirs, ours = (sum(pair[side][at].total() for pair in pairs) for side in (0, 1))
        print(f"{path.name}, {name}: precision {right / ours:.0%}, recall {right / theirs:.0%}")


def report_treebank(path: Path) -> None:
    """On real text: the repair's cost, whether it does harm, and how wrapped prose is divided."""
    texts, roots, paragraphs = [], [], [[]]
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        lines = block.splitlines()
        text = next(line[9:] for line in lines if line.startswith("# text = "))
        rows = [line.split("\t") for line in lines if line[0] != "#"]
        root = next(row for row in rows if row[6] == "0")
        copular = any(row[6] == root[0] and row[7] == "cop" for row in rows)
        texts.append(text)
        roots.append(None if copular else root[1])  # UD and spaCy root a copula differently
        if "# newpar" in block or "# newdoc" in block:
            paragraphs.append([])
        paragraphs[-1].append(text)

    parsers = {"spaCy": stock, "qviz": parse_sentences}
    short = [(t, r) for t, r in zip(texts, roots, strict=True) if r and len(t.split()) < 10]
    for name, parse in parsers.items():
        found = parse([text for text, _ in short])
        right = sum(
            next(t.form for t in sentence.tokens if not t.head) == root
            for sentence, (_, root) in zip(found, short, strict=True)
        )
        print(f"{name}: right root in {right} of {len(short)} short treebank lines")
    prose = [p for p in paragraphs if len(p) > 2 and all(t[-1] == "." for t in p)]
    for kind, lines in (("all lines", texts), ("prose", [t for p in prose for t in p])):
        runs = []
        for _ in range(3):
            untouched().get_pipe("lemmatizer").cache.clear()  # or later runs meet no new word
            lexicon_of(load()).remembered.clear()
            runs.append([seconds(partial(parse, lines)) for parse in parsers.values()])
        bare, ours = map(min, zip(*runs, strict=True))
        print(f"{kind} ({len(lines)}): spaCy {bare:.2f} s, qviz {ours:.2f} s")
    for width in (30, 50, 72, 100):
        wrap = partial(textwrap.fill, width=width, break_on_hyphens=False, break_long_words=False)
        same = sum(split_documents(wrap(p)) == split_documents(p) for p in map(" ".join, prose))
        print(f"wrapped at {width}: {same} of {len(prose)} paragraphs divide as when unwrapped")
    single = [[t for t in p if split_documents(t) == [[t]]] for p in prose]
    for kind, style in {
        "no stops": lambda i, text: text.rstrip(". "),
        "no stops, lower case": lambda i, text: text.rstrip(". ").lower(),
        "every other stop": lambda i, text: text if i % 2 else text.rstrip(". "),
    }.items():
        typed = [[style(*pair) for pair in enumerate(p)] for p in single]
        kept = sum(len(set(p) & set(*split_documents("\n".join(p)))) for p in typed)
        print(f"one a line, {kind}: {kept} of {sum(map(len, typed))} sentences kept apart")


def seconds(action: Callable[[], Any]) -> float:
    start = time.process_time()
    action()
    return time.process_time() - start


def main(treebank: Path | None = None) -> None:
    if not treebank or qviz.read(treebank).language == "en":
        report_toys()
        report_twins()
        report_languages()
        if treebank:
            report_treebank(treebank)
    if treebank:
        report_agreement(treebank)


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("treebank", nargs="?", type=Path, help="a UD .conllu file")
    main(arguments.parse_args().treebank)
