"""Views for tests, made without a parser."""

from dataclasses import replace

from qviz.corpus.sentence import Sentence, Token
from qviz.corpus.store import Corpus, Document
from qviz.workspace.view import View
from tests.corpora import corpus_of

NASTY = ["</script><img>", "$x$", "a\\b", "*a*|_b_", "=1+1", "{%&#~^x}", "<b>:smile:"]


def view_of(corpus, words, **fields):
    documents = tuple(tuple(document.sentences) for document in corpus.documents())
    text = "\n\n".join("\n".join(sentence.text for sentence in each) for each in documents)
    return View(text=text, documents=documents, words=words, words_chosen=True, **fields)


def nasty_view(**fields):
    """Every word of the text means something to HTML, Markdown, LaTeX or a spreadsheet."""

    def clause(noun, verb, *adjectives):
        tokens = [Token(verb, verb, "VERB", 0, "root"), Token(noun, noun, "NOUN", 1, "dobj")]
        return Sentence((*tokens, *(Token(each, each, "ADJ", 2, "amod") for each in adjectives)))

    a, b, c, d, e, f, g = NASTY
    documents = [
        [clause(a, c, d, e), clause(a, f)],
        [clause(b, c, d), clause(b, f, g)],
        [clause(a, g)],
    ]
    return replace(view_of(Corpus.of(map(Document, documents)), (a, b)), **fields)


def toy_view(*documents, words, **fields):
    return view_of(corpus_of(*documents), words, **fields)
