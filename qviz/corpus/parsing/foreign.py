"""Mends a parse in a language other than English: its verb, its roles and its passives."""

import re

from qviz.corpus.dictionary import listed_lemma
from qviz.corpus.frequencies import zipf
from qviz.corpus.parsing.grammars import GRAMMARS, is_infinitive, verb_of
from qviz.corpus.parsing.reparse import NOMINAL, SHORT, Parse, Tree, root_of, words_of
from qviz.corpus.sentence import children_of

_GERMANIC = ("de", "nl")
_FUNCTION_WORDS = ("DET", "ADP", "CCONJ", "SCONJ", "PUNCT", "NUM")


def mended(stock: Tree, reading: str, language: str, parse: Parse) -> Tree:
    """The stock parse, or a better one. A "phrase" is not searched for a verb."""
    tree = stock if reading == "phrase" else _as_clause(stock, language, parse) or stock
    tree = list(tree)
    children = children_of(tree)
    for at, token in enumerate(tree):
        if (language, token.relation) == ("es", "obj"):  # its treebank's label for any complement
            is_object = _preposition(tree, children[at]) in ("", "a", "al")
            _relabel(tree, at, "obj" if is_object else "obl")
    for at, token in enumerate(tree):
        if token.pos in ("VERB", "ADJ"):
            _settle_voice(tree, at, children, language)
        if token.pos == "VERB":
            _settle_roles(tree, at, children[at], language)
            if language in _GERMANIC:
                _join_particle(tree, at, children[at], language)
    return tree


def _as_clause(tree: Tree, language: str, parse: Parse) -> Tree | None:
    """A short line parsed again with a plain verb standing in for its likeliest one, or None."""
    if len(tree) > SHORT or any(token.pos == "AUX" for token in tree):
        return None
    root, places = root_of(tree), _places_for_verb(tree, language)
    word = tree[root].form.lower()
    if tree[root].pos == "VERB" and _may_be_finite(word, language):
        if _is_only_verb(word, language):
            return None
        places = [at for at in places if tree[at].pos != "VERB"]
        places = [at for at in places if _is_only_verb(tree[at].form.lower(), language)]
    grammar, forms = GRAMMARS[language], [token.form for token in tree]
    stop = [] if tree[-1].pos == "PUNCT" else ["."]
    for at in places:
        word = forms[at].lower()
        stand_in = grammar.plain_verb[bool(re.search(f"(?:{grammar.plural_verb})$", word))]
        line = [*forms[:at], stand_in if at else stand_in.title(), *forms[at + 1 :], *stop]
        clause = parse([line])[0][: len(tree)]
        if not clause[at].head and all(token.head <= len(tree) for token in clause):
            clause[at] = clause[at]._replace(lemma=verb_of(word, language) or word, pos="VERB")
            return [
                token._replace(form=form, relation="obj")
                if (token.pos, token.relation) == ("NOUN", "xcomp")
                else token._replace(form=form)
                for token, form in zip(clause, forms, strict=True)
            ]
    return None


def _may_be_finite(word: str, language: str) -> bool:
    """Whether a word can be a finite verb. Romance infinitives cannot: "noir", "mujer"."""
    verb = verb_of(word, language)
    return verb is not None and (verb != word or language in _GERMANIC)


def _is_only_verb(word: str, language: str) -> bool:
    """Whether the dictionary gives a word no other lemma than its verb, such as a noun."""
    return listed_lemma(word, language) in (verb_of(word, language), None)


def _places_for_verb(tree: Tree, language: str) -> list[int]:
    """The words that may be a line's finite verb, the likeliest first."""
    words, places = words_of(tree), []
    for at, word in enumerate(words):
        follows_pronoun = at == 1 and tree[0].pos == "PRON"  # "Yo como": here it is not "as"
        if (tree[at].pos in _FUNCTION_WORDS and not follows_pronoun) or not _may_be_finite(
            word, language
        ):
            continue
        is_only_verb = _is_only_verb(word, language)
        has_object = at + 1 < len(words) and tree[at + 1].pos == "DET"
        is_stopped = len(words) < len(tree)
        if at == 0:  # with no subject: "Bebo agua."
            fits = is_only_verb and (has_object or is_stopped) and language not in _GERMANIC
        else:
            fits = tree[at].form.islower() and tree[at - 1].pos not in _FUNCTION_WORDS
            fits = fits and (has_object or is_only_verb or is_stopped)
        is_participle = is_only_verb and re.fullmatch(GRAMMARS[language].participle, word)
        if fits and (has_object or not is_participle):  # "la puerta cerrada"
            is_after_adjective = at == 2 and tree[1].pos == "ADJ"  # "la petite porte"
            places.append((is_after_adjective - has_object - is_only_verb, at))
    return [at for _, at in sorted(places)]


def _settle_voice(tree: Tree, verb: int, children: list[list[int]], language: str) -> None:
    """Label a passive's parts as such, and no others. Spanish trees never do, and the rest err."""
    grammar, token, own = GRAMMARS[language], tree[verb], children[verb]
    helpers = [at for at in own if tree[at].relation.startswith(("aux", "cop"))]
    lemma = token.lemma if token.pos == "VERB" else verb_of(token.form.lower(), language)
    if not helpers or not lemma:
        return
    passives = [at for at in helpers if re.fullmatch(grammar.passive, tree[at].lemma)]
    if not passives or re.fullmatch(grammar.moves, lemma):
        for at in own if language != "de" else []:  # German's "ist gebaut" is a passive too
            _relabel(tree, at, re.sub(":(pass|agent)", "", tree[at].relation))
        return
    agents = [
        at
        for at in own
        if tree[at].pos in NOMINAL and re.fullmatch(grammar.by, _preposition(tree, children[at]))
    ]
    is_marked = any(tree[at].relation == "aux:pass" for at in passives)
    is_future = token.form.lower() == lemma and not is_marked  # "wird jagen"
    is_reflexive = any(tree[at].relation.startswith("expl") for at in own)
    is_sure = token.pos == "VERB" and language in ("es", "pt")  # *ser* makes no perfect
    if is_future or is_reflexive or not (agents or is_sure):
        return
    tree[verb] = token._replace(pos="VERB", lemma=lemma)
    _relabel(tree, passives[-1], "aux:pass")
    for at in (at for at in own if tree[at].relation == "nsubj"):
        _relabel(tree, at, "nsubj:pass")
    if agents and all(tree[at].relation != "obl:agent" for at in own):
        _relabel(tree, agents[-1], "obl:agent")


def _preposition(tree: Tree, children: list[int]) -> str:
    return next((tree[at].form.lower() for at in children if tree[at].relation == "case"), "")


def _relabel(tree: Tree, at: int, relation: str) -> None:
    tree[at] = tree[at]._replace(relation=relation)


def _settle_roles(tree: Tree, verb: int, children: list[int], language: str) -> None:
    """Make the noun before a verb its subject, if it has two of one role or a lone object."""
    roles = [at for at in children if tree[at].relation in ("nsubj", "obj")]
    if not roles or tree[roles[0]].pos == "PRON" or roles[0] > verb:
        return
    relations = [tree[at].relation for at in roles]
    is_doubled = len(roles) == 2 and roles[1] > verb and relations[0] == relations[1]
    lacks_subject = len(children) <= 2 and relations == ["obj"] and not tree[verb].head
    if is_doubled or (lacks_subject and language in _GERMANIC):
        for at, relation in zip(roles, ("nsubj", "obj"), strict=False):
            _relabel(tree, at, relation)


def _join_particle(tree: Tree, verb: int, children: list[int], language: str) -> None:
    """Put a separable verb's particle into its lemma: *ankommen* for "kommt an"."""
    last = len(words_of(tree)) - 1
    for at in reversed(children):
        particle = tree[at]
        whole = particle.form.lower() + tree[verb].lemma
        is_last = verb < at == last and particle.pos in ("ADP", "ADV")
        if particle.relation == "compound:prt" or (
            is_last and is_infinitive(whole, language) and zipf(whole, language) >= 3
        ):
            tree[verb] = tree[verb]._replace(lemma=whole)
            tree[at] = particle._replace(pos="PART", relation="compound:prt")
            return
