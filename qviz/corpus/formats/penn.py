"""Universal parts of speech for the Penn Treebank's tags, which CoreNLP and CoNLL-X files have."""

from qviz.corpus.sentence import Token, word_set

_TAGS = {
    "NOUN": "NN NNS",
    "PROPN": "NNP NNPS",
    "VERB": "VB VBD VBG VBN VBP VBZ",
    "ADJ": "JJ JJR JJS AFX",
    "ADV": "RB RBR RBS",
    "NUM": "CD",
    "INTJ": "UH",
    "X": "FW LS ADD GW XX",
    "PRON": "PRP PRP$ WP WP$ WDT EX",
    "DET": "DT PDT",
    "AUX": "MD",
    "ADP": "IN TO RP",
    "CCONJ": "CC",
    "SCONJ": "WRB",
    "PART": "POS",
    "PUNCT": ". , : `` '' \" ( ) -LRB- -RRB- HYPH NFP",
    "SYM": "$ # SYM",
}
UNIVERSAL = {tag: pos for pos, tags in _TAGS.items() for tag in tags.split()}
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_BE = word_set("be am is are was were been being 's 're 'm")
_HELPERS = ("aux", "auxpass", "aux:pass", "cop")


def universal(tokens: list[Token], at: int) -> Token:
    """A token with its universal tag. Its relation tells AUX from VERB, and the two uses of "to"."""
    token = tokens[at]
    pos, form = UNIVERSAL[token.pos], token.form.lower()
    if token.form in _BRACKETS:
        return token._replace(form=_BRACKETS[token.form], lemma=_BRACKETS[token.form], pos="PUNCT")
    if pos == "VERB" and form in _BE:
        exists = any(other.head == at + 1 and other.relation == "expl" for other in tokens)
        return token._replace(lemma="be", pos="VERB" if exists else "AUX")
    if pos == "VERB" and token.relation in _HELPERS:
        pos = "AUX"
    elif form in ("not", "n't") or (token.pos == "TO" and token.relation in ("aux", "mark")):
        pos = "PART"
    elif pos == "ADP" and token.relation == "mark":
        pos = "SCONJ"
    return token._replace(pos=pos)
