"""Decides how to read a short English line, which spaCy's model often takes for a compound noun."""

from itertools import pairwise

from qviz.corpus.parsing.lexicon import (
    AUXILIARIES,
    CLOSED,
    CONJUNCTIONS,
    DETERMINERS,
    LINKS,
    OBJECTS,
    SINGULARS,
    SUBJECTS,
    Leaning,
    Lexicon,
)
from qviz.corpus.parsing.reparse import Reparser, Tree, has_subject, root_of, words_of
from qviz.corpus.sentence import Sentence, Token

SHORT = 12  # tokens; longer lines give the model context enough


def repair(tree: Tree, reading: str, reparser: Reparser) -> Tree:
    """The stock parse or a better one: as a "sentence", a "phrase", or whichever is likelier."""
    if reading == "phrase":
        tree = reparser.as_phrase(tree)
    elif reading == "sentence":
        tree = _as_clauses(tree, reparser) or _force_clause(tree, reparser)
    elif _is_toy(tree):
        tree = (
            _as_clauses(tree, reparser) or _as_clause(tree, reparser) or _fragment(tree, reparser)
        )
    if len(tree) <= SHORT:
        tree = [_retagged(token, reparser.lexicon) for token in tree]
    return [_singular(tree, i, reparser.lexicon) for i in range(len(tree))]


def _is_toy(tree: Tree) -> bool:
    """A short line of plain words, with too few function words to have guided the model."""
    body = tree[:-1] if tree[-1].form in ".!" else tree
    if not 0 < len(body) < SHORT:
        return False
    if len(body) > 7 and has_subject(tree, root_of(tree)):
        return False
    if len(body) > 5 and any(t.pos == "AUX" or t.form.lower() in SUBJECTS for t in tree):
        return False
    return all(t.form.replace("'", "").isalnum() or t.form in "-'," for t in body)


def _as_clause(tree: Tree, reparser: Reparser, forced: bool = False) -> Tree | None:
    words, root, lexicon = words_of(tree), root_of(tree), reparser.lexicon
    stock = root if has_subject(tree, root) else None
    sound = stock is not None and not reparser.flaws(tree)
    could_be_compound = root == len(tree) - 1 and tree[root - 1].pos in ("NOUN", "PROPN")
    if sound and (forced or not could_be_compound):
        return tree
    if (stock is not None or not forced) and _is_signposted(tree, lexicon):
        if stock is None or any(token.pos == "AUX" for token in tree):
            return tree
        return min(tree, reparser.around_verb(tree, stock), key=reparser.flaws)
    places = [i for i in range(1, len(words)) if _may_be_verb(tree, i, lexicon, forced)]
    if not places:
        return None
    leanings = lexicon.leanings(words)
    score, verb = max((_evidence(tree, i, leanings, lexicon) + (i == stock), i) for i in places)
    if score <= 0 and not forced:
        return None
    return tree if verb == stock and sound else reparser.around_verb(tree, verb)


def _is_signposted(tree: Tree, lexicon: Lexicon) -> bool:
    """Whether the model found a verb and had good reason to: it may well lack a subject."""
    words, root = words_of(tree), root_of(tree)
    if tree[root].pos not in ("VERB", "AUX"):
        return False
    if any(token.pos == "AUX" for token in tree) or not (SUBJECTS | OBJECTS).isdisjoint(words):
        return True
    opens = all(token.pos in ("ADV", "INTJ") for token in tree[:root])
    only_verb = not lexicon.can_be(tree[root].form.lower(), "noun")
    return opens and (only_verb or not CLOSED.isdisjoint(words[root + 1 : root + 2]))


def _force_clause(tree: Tree, reparser: Reparser) -> Tree:
    if len(tree) > SHORT and has_subject(tree, root_of(tree)):
        return tree
    if root_of(tree) == 0 and _is_signposted(tree, reparser.lexicon):
        return tree  # an imperative
    clause = _as_clause(tree, reparser, forced=True)
    if clause or Sentence(tuple(tree)).has_verb:
        return clause or tree
    words = words_of(tree)
    if words and reparser.lexicon.can_be(words[0], "verb"):
        return reparser.around_verb(tree, 0)
    # English can make a verb of any noun, if a subject comes before it.
    nouns = [i for i, token in enumerate(tree) if token.pos in ("NOUN", "PROPN")]
    verb = next((b for a, b in pairwise(nouns) if b == a + 1), None)
    return reparser.around_verb(tree, verb) if verb else tree


def _as_clauses(tree: Tree, reparser: Reparser) -> Tree | None:
    """Two clauses joined by a conjunction, each read by itself."""
    words = words_of(tree)
    cut = next((i for i in range(2, len(words) - 2) if words[i] in CONJUNCTIONS), None)
    if cut is None or len(tree) > SHORT or not AUXILIARIES.isdisjoint(words):
        return None
    if sum(has_subject(tree, i) for i in range(len(tree))) > 1 and not reparser.flaws(tree):
        return None
    halves = reparser.parse([[t.form for t in half] for half in (tree[:cut], tree[cut + 1 :])])
    left, right = (_as_clause(half, reparser) for half in halves)
    if not (left and right and has_subject(right, root_of(right))):
        return None
    root = root_of(left) + 1
    joined = [*left, tree[cut]._replace(pos="CCONJ", head=root, relation="cc")] + [
        t._replace(head=t.head + cut + 1) if t.head else t._replace(head=root, relation="conj")
        for t in right
    ]
    return [t._replace(space_after=o.space_after) for t, o in zip(joined, tree, strict=True)]


def _fragment(tree: Tree, reparser: Reparser) -> Tree:
    """With no verb found, reread what looks like a noun phrase, and leave the rest alone."""
    words, pos = words_of(tree), tree[root_of(tree)].pos
    if not words or words[0] in CLOSED - DETERMINERS or not AUXILIARIES.isdisjoint(words):
        return tree
    if pos in ("NOUN", "PROPN"):
        doubtful = reparser.flaws(tree) or any(t.pos == "PROPN" and t.form.islower() for t in tree)
        doubtful = doubtful and all(t.form.islower() or t.pos == "PUNCT" for t in tree[1:])
    else:
        doubtful = pos == "VERB" and len(words) > 1 and CLOSED.isdisjoint(words[1:])
        doubtful = doubtful and all(reparser.lexicon.can_be(w, "noun") for w in words[-2:])
        doubtful = doubtful and (root_of(tree) > 0 or len(words) == len(tree))
    if not doubtful:
        return tree
    phrase = reparser.as_phrase(tree)
    is_compound = CLOSED.isdisjoint(words[1:])
    return phrase if is_compound or root_of(phrase) == root_of(tree) else tree


def _may_be_verb(tree: Tree, i: int, lexicon: Lexicon, forced: bool) -> bool:
    word, before = tree[i].form.lower(), tree[i - 1].form.lower()
    if before in CLOSED - SUBJECTS or tree[i - 1].pos in ("PART", "PUNCT", "NUM"):
        return False
    if tree[0].pos == "ADP" and sum(t.form.lower() not in CLOSED for t in tree[1:i]) < 2:
        return False  # "at night dogs bark": the first noun belongs to the preposition
    if word in CLOSED:
        return word in AUXILIARIES
    if (word.endswith("ing") and lexicon.stem(word, "verb")) or not word.isalpha():
        return False
    if not tree[i].form.islower() and not forced:
        return False
    unknown = not any(lexicon.can_be(word, pos) for pos in ("noun", "adj", "adv"))
    return lexicon.can_be(word, "verb") or (unknown and tree[i].pos in ("VERB", "NOUN"))


def _evidence(tree: Tree, i: int, leanings: list[Leaning], lexicon: Lexicon) -> float:
    """How strongly the line suggests that word i is its main verb. A noun phrase scores 0."""
    words = words_of(tree)
    word, following = words[i], words[i + 1] if i + 1 < len(words) else None
    end = i - 1 if i > 1 and tree[i - 1].pos == "ADV" else i  # of the subject
    head = next((k for k in range(1, end) if words[k] in LINKS), end) - 1
    plural = lexicon.is_plural(words[head]) or "and" in words[:head]
    inflected = lexicon.stem(word, "verb") is not None

    # The word itself, and its neighbours.
    score = 8.0 if word in AUXILIARIES else 0.6 * leanings[i].verb
    score += 4 * (lexicon.can_be(word, "verb") and not lexicon.can_be(word, "noun"))
    score += 4 * (tree[-1].form in ".!") - (head < end - 1)
    score += 6 * (following in DETERMINERS | OBJECTS) - 4 * (following == "of")
    if lexicon.lists(words[end - 1], "adj") or tree[end - 1].pos == "VERB":
        score -= 2 * _clip(leanings[end - 1].adjective - 1, 0, 4)

    if not plural:  # "take care"
        score -= _clip(leanings[head].verb - 3, 0, 6)

    # Agreement with the subject.
    if word in AUXILIARIES:
        pass
    elif word.endswith("s") and not lexicon.lists(word, "verb"):
        if plural and not (words[head].endswith("s") and lexicon.lists(words[head], "noun")):
            score -= 7
        score += 1.5 if words[0] in DETERMINERS else -1.5  # "bank accounts": no article
        score += 5 * (words[0] in SINGULARS)  # "a horse jumps" cannot be a plural noun
        # Plurals seldom modify nouns: "dog bites man".
        score += 5 * (following is not None and following not in LINKS | CONJUNCTIONS)
    elif inflected and not lexicon.lists(word, "verb"):
        score += 2 * plural  # a past tense agrees with anything
    elif plural:
        score += -4 if words[0] in SINGULARS else 5
    else:  # "deer" and "police" are plurals that only the tagger can tell
        score += _clip(leanings[head].plural + 1.5, -7, 1.5) - 4 * (words[0] in SINGULARS)

    # What is left for the subject should be a likely noun phrase.
    for a, b in pairwise(range(end)):
        if words[a] not in CLOSED and words[b] not in CLOSED and tree[b].pos != "PART":
            if lexicon.is_plural(words[a]):
                score -= 3
            elif leanings[a].adjective < 0:
                score -= 0.5 if words[0] in DETERMINERS else 2.5
    return score


def _clip(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))


def _retagged(token: Token, lexicon: Lexicon) -> Token:
    """Correct a tag that the word cannot have: "red" as a name, "jaguar" as an adjective."""
    word = token.form
    if not word.islower():
        return token
    if token.pos == "PROPN" and token.relation in ("compound", "amod", "nmod"):
        return token._replace(pos="ADJ", relation="amod") if lexicon.lists(word, "adj") else token
    is_argument = token.relation in ("nsubj", "dobj", "pobj", "attr")
    if is_argument and token.pos in ("ADJ", "ADV", "X", "INTJ") and word not in CLOSED:
        listed = lexicon.lists(word, "adj") or lexicon.lists(word, "adv")
        if lexicon.can_be(word, "noun") and not listed:
            return token._replace(pos="NOUN", lemma=word)
    return token


def _singular(tree: Tree, i: int, lexicon: Lexicon) -> Token:
    """Lemmatise a plural that the tagger took for a name or a singular: "Jaguars", "mice"."""
    token, word = tree[i], tree[i].form.lower()
    if token.pos not in ("NOUN", "PROPN"):
        return token
    if token.lemma.lower() != word:
        # Of two irregular singulars spaCy takes the rarer: "leaves" -> "leave".
        return token._replace(lemma=lexicon.irregular(word, "noun") or token.lemma)
    starts_name = len(tree) > 1 and tree[1].form[0].isupper()
    if token.form != word and (i > 0 or starts_name or not token.form.istitle()):
        return token
    stem = lexicon.stem(word, "noun")
    if stem is None or (word.endswith(("s", "a")) and lexicon.lists(word, "noun")):
        return token  # "physics", "data"
    return token._replace(lemma=stem, pos="NOUN")
