"""Corrects parses in languages other than English: the main verb, its roles, and passives."""

import re

from qviz.corpus.dictionary import listed_lemma, zipf
from qviz.corpus.parsing.grammars import (
    GERMANIC,
    GRAMMARS,
    OTHER_VERBS,
    is_infinitive,
    lemma_of,
    verb_of,
)
from qviz.corpus.parsing.reparse import NOMINAL, SHORT, Parse, Tree, root_of, words_of
from qviz.corpus.sentence import children_of

_FUNCTION_WORDS = ("DET", "ADP", "CCONJ", "SCONJ", "PUNCT", "NUM")
_MISLABELLED = ("xcomp", "nmod", "amod", "dep")  # what parsers call an object by mistake


def mended(stock: Tree, reading: str, language: str, parse: Parse) -> Tree:
    """Correct spaCy's parse `stock`. If `reading` is "phrase", no missing verb is looked for."""
    tree = _with_pronouns(stock, language)
    if reading != "phrase" and (clause := _as_clause(tree, language, parse)):
        tree = _with_pronouns(clause, language)
    grammar, children = GRAMMARS[language], children_of(tree)
    for at, token in enumerate(tree):
        if (language, token.relation) == ("es", "obj"):  # its treebank's label for any complement
            is_object = _preposition(tree, children[at]) in ("", "a", "al")
            _relabel(tree, at, "obj" if is_object else "obl")
        has_object = any(tree[child].relation == "obj" for child in children[at])
        if token.pos == "AUX" and has_object and not re.fullmatch(grammar.passive, token.lemma):
            tree[at] = tree[at]._replace(pos="VERB")
    for at, token in enumerate(tree):
        if token.pos in ("VERB", "ADJ"):
            _settle_voice(tree, at, children, language)
        if token.pos == "VERB":
            _settle_roles(tree, at, children[at], language)
            _find_object(tree, at, children, language)
            if language in GERMANIC and not _join_particle(tree, at, children[at], language):
                _choose_verb(tree, at, children[at])
    return tree


def _with_pronouns(stock: Tree, language: str) -> Tree:
    """Tag subject pronouns correctly. The taggers were trained on news, which rarely has "tu"."""
    tree = list(stock)
    for at, token in enumerate(stock[:-1]):
        word = token.form.lower()
        is_participle = at > 0 and stock[at - 1].pos == "AUX"  # "il s'est tu"
        if is_participle or not re.fullmatch(GRAMMARS[language].subjects, word):
            continue
        if token.pos != "PRON":
            tree[at] = token._replace(lemma=word, pos="PRON")
        has_subject = any(t.head == token.head and t.relation.startswith("nsubj") for t in stock)
        is_sure = at == 0 or token.pos != "PRON"  # a later "vous" may be an object
        if is_sure and token.head > at and not has_subject:
            _relabel(tree, at, "nsubj")
    return tree


def _as_clause(tree: Tree, language: str, parse: Parse) -> Tree | None:
    """Parse a short line again, with its likely verb swapped for an unmistakable one; or None."""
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
            return [token._replace(form=form) for token, form in zip(clause, forms, strict=True)]
    return None


def _may_be_finite(word: str, language: str) -> bool:
    """Whether a word can be a finite verb. Romance infinitives cannot: "noir", "mujer"."""
    verb = verb_of(word, language)
    return verb is not None and (verb != word or language in GERMANIC)


def _is_only_verb(word: str, language: str) -> bool:
    """Whether the dictionary gives a word no other lemma than its verb, such as a noun."""
    return listed_lemma(word, language) in (verb_of(word, language), None)


def _places_for_verb(tree: Tree, language: str) -> list[int]:
    """The words that may be a line's finite verb, the likeliest first."""
    words, places = words_of(tree), []
    for at, word in enumerate(words):
        follows_pronoun = at == 1 and tree[0].pos == "PRON"  # "Yo como": here it is not "as"
        is_function_word = tree[at].pos in _FUNCTION_WORDS and not follows_pronoun
        if is_function_word or not _may_be_finite(word, language):
            continue
        is_only_verb = _is_only_verb(word, language)
        is_stopped = len(words) < len(tree)
        openers = ("DET", "PROPN", "NUM") if is_stopped else ("DET",)
        has_object = at + 1 < len(words) and tree[at + 1].pos in openers
        if at == 0:  # with no subject: "Bebo agua."
            fits = is_only_verb and (has_object or is_stopped) and language not in GERMANIC
        else:
            fits = tree[at].form.islower() and tree[at - 1].pos not in _FUNCTION_WORDS
            fits = fits and (has_object or is_only_verb or is_stopped)
        is_present = verb_of(word, language) == word + "r"  # "visite" only looks like a participle
        is_participle = is_only_verb and re.fullmatch(GRAMMARS[language].participle, word)
        if fits and (has_object or is_present or not is_participle):  # "la puerta cerrada"
            is_after_adjective = at == 2 and tree[1].pos == "ADJ"  # "la petite porte"
            is_name = (language, at) == ("fr", 0)  # French needs a subject: "Marie ferme la porte."
            places.append((is_name, is_after_adjective - has_object - is_only_verb, at))
    return [at for *_, at in sorted(places)]


def _settle_voice(tree: Tree, verb: int, children: list[list[int]], language: str) -> None:
    """Correct the labels of passives. Spanish parses never have them, and others often err."""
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
    if not roles or roles[0] > verb:
        return
    first = tree[roles[0]]
    is_personal = re.fullmatch(GRAMMARS[language].subjects, first.form.lower())
    if first.pos == "PRON" and not (is_personal and first.relation == "nsubj"):
        return
    relations = [tree[at].relation for at in roles]
    is_doubled = len(roles) == 2 and roles[1] > verb and relations[0] == relations[1]
    lacks_subject = len(children) <= 2 and relations == ["obj"] and not tree[verb].head
    if is_doubled or (lacks_subject and language in GERMANIC):
        for at, relation in zip(roles, ("nsubj", "obj"), strict=False):
            _relabel(tree, at, relation)


def _find_object(tree: Tree, verb: int, children: list[list[int]], language: str) -> None:
    """Make the noun phrase after a verb its object, if the verb lacks one and can have one."""
    grammar, own = GRAMMARS[language], children[verb]
    noun = next((at for at in own if at > verb and tree[at].pos != "ADV"), None)
    is_complete = any(re.match("obj|expl:[^s]|expl$|aux:pass", tree[at].relation) for at in own)
    is_objectless = re.fullmatch(f"{grammar.moves}|{grammar.objectless}", tree[verb].lemma)
    is_participle = tree[verb].relation in ("acl", "amod")  # "un chat sauvé du feu"
    if noun is None or is_complete or is_objectless or is_participle or language in GERMANIC:
        return
    token = tree[noun]
    markers = [at for at in range(verb, noun) if tree[at].pos in ("DET", "ADP", "SCONJ")]
    article = " ".join(tree[at].form.lower() for at in markers)
    # French shortens the article in "ne mange pas de pain" and "mange de belles pommes".
    is_short = tree[noun - 1].pos == "ADJ" and token.form.endswith(("s", "x"))
    is_short = language == "fr" and (is_short or any(tree[at].form == "pas" for at in own))
    means_some = re.fullmatch(grammar.partitive, article) or (is_short and article in ("de", "d'"))
    is_partitive = means_some and token.pos == "NOUN" and re.match("obl|nmod|iobj", token.relation)
    has_article = {tree[at].pos for at in markers} == {"DET"}
    is_bare = not markers and (token.pos, token.relation) == ("NOUN", "xcomp")
    if is_partitive or is_bare or (has_article and token.relation in _MISLABELLED):
        lemma = lemma_of(token.form, "NOUN", token.form, "", language)
        tree[noun] = token if token.pos in NOMINAL else token._replace(pos="NOUN", lemma=lemma)
        _relabel(tree, noun, "obj")
        for at in (at for at in markers if tree[at].pos == "ADP"):
            tree[at] = tree[at]._replace(pos="DET", relation="det")


def _choose_verb(tree: Tree, verb: int, children: list[int]) -> None:
    """Choose between two verbs that share a form, by looking at the dependents."""
    for at in children:
        if other := OTHER_VERBS.get((tree[verb].form.lower(), tree[at].relation.partition(":")[0])):
            tree[verb] = tree[verb]._replace(lemma=other)


def _join_particle(tree: Tree, verb: int, children: list[int], language: str) -> bool:
    """Put a separable verb's particle, if it has one, into its lemma: *ankommen* for "kommt an"."""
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
            return True
    return False
