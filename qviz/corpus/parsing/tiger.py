"""From the TIGER treebank's trees, which spaCy's German pipelines give, to UD's."""

from collections.abc import Sequence

from qviz.corpus.sentence import Token, children_of

_NOMINAL = ("NOUN", "PROPN", "PRON")
_PLAIN = {
    **{"sb": "nsubj", "oa": "obj", "oa2": "obj", "da": "iobj", "og": "obj", "ep": "expl"},
    **{"ag": "nmod", "rc": "acl:relcl", "app": "appos", "re": "ccomp", "rs": "ccomp"},
    **{"cj": "conj", "cd": "cc", "ju": "cc", "cp": "mark", "pm": "mark", "cm": "case"},
    **{"ac": "case", "ng": "advmod", "svp": "compound:prt", "pnc": "compound", "ph": "expl"},
    **{"nmc": "compound", "uc": "compound", "ams": "obl:unmarked", "par": "parataxis"},
    **{"sbp": "obl:agent", "dm": "discourse", "vo": "vocative", "avc": "fixed", "adc": "fixed"},
}
_ADJUNCTS = ("mo", "mnr", "op", "pg", "cvc", "cc")
_ONLY_TIGER = {*_PLAIN, *_ADJUNCTS, "nk", "oc", "pd"} - {"cc"}


def from_tiger(tokens: Sequence[Token]) -> Sequence[Token]:
    """The tree under UD's labels and heads. One that has other labels than TIGER's is unchanged."""
    if not any(token.relation in _ONLY_TIGER for token in tokens):
        return tokens
    head = [token.head - 1 for token in tokens]
    label = [token.relation for token in tokens]
    pos = [token.pos for token in tokens]
    below = children_of(tokens)

    def children(at: int, *labels: str) -> list[int]:
        return [child for child in below[at] if label[child] in labels]

    def promote(child: int, demoted_label: str) -> None:
        demoted = head[child]
        siblings = [each for each in below[demoted] if each != child]
        for each in siblings:
            head[each] = child
        below[child], below[demoted] = sorted([*below[child], *siblings, demoted]), []
        below[head[demoted]] = sorted({*below[head[demoted]], child} - {demoted})
        head[child], label[child] = head[demoted], label[demoted]
        head[demoted], label[demoted] = child, demoted_label

    # TIGER hangs phrases from conjunctions, prepositions and auxiliaries.
    for at in range(len(tokens)):
        if label[at] == "cd" and (conjuncts := children(at, "cj")):
            promote(conjuncts[0], "cd")
            label[conjuncts[0]] = "cj"
        elif pos[at] == "ADP" and (objects := children(at, "nk")):
            promote(next((c for c in objects if pos[c] in _NOMINAL), objects[-1]), "case")
    for at in (at for at in range(len(tokens)) if pos[at] == "AUX"):
        lemma = tokens[at].lemma.lower()
        if verbs := [c for c in children(at, "oc") if not children(c, "cp", "sb")]:
            verb = tokens[verbs[0]]
            is_participle = verb.form.lower() != verb.lemma.lower()  # this misses "vergessen"
            promote(verbs[0], "aux:pass" if lemma == "werden" and is_participle else "aux")
        elif predicates := children(at, "pd"):
            promote(predicates[0], "aux:pass" if pos[predicates[0]] == "VERB" else "cop")
        elif lemma == "sein" and (places := [c for c in children(at, "mo") if children(c, "case")]):
            promote(places[-1], "cop")
        elif lemma == "haben" and children(at, "oa"):
            pos[at] = "VERB"

    def relation(at: int) -> str:
        above = pos[head[at]]
        if label[at] == "nk":
            by_pos = {"DET": "det", "ADJ": "amod", "NUM": "nummod", "ADV": "advmod", "VERB": "amod"}
            return by_pos.get(pos[at], "compound" if at < head[at] else "appos")
        if label[at] in _ADJUNCTS:
            if children(at, "cp", "cop") or pos[at] in ("VERB", "AUX"):
                return "acl" if above in _NOMINAL else "advcl"
            if children(at, "case", "cm"):
                return "nmod" if above in _NOMINAL else "obl"
            return "obl:unmarked" if pos[at] in (*_NOMINAL, "NUM") else "advmod"
        if label[at] == "oc":
            return "acl" if above in _NOMINAL else "ccomp" if children(at, "sb") else "xcomp"
        if label[at] == "sb" and pos[at] == "VERB":
            return "csubj"
        if label[at] == "sb" and children(head[at], "aux:pass"):
            return "nsubj:pass"
        return "xcomp" if label[at] == "pd" else _PLAIN.get(label[at], label[at])

    relations = ["root" if head[at] < 0 else relation(at) for at in range(len(tokens))]
    for at, name in enumerate(relations):  # TIGER tags an adjective without an ending as an adverb
        if pos[at] == "ADV" and (name == "xcomp" or children(at, "cop")):
            pos[at] = "ADJ"
    return [
        Token(token.form, token.lemma, pos[at], head[at] + 1, relations[at], *token[5:])
        for at, token in enumerate(tokens)
    ]
