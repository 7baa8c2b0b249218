"""Finds the main verb of a short English line, which spaCy's model often takes for a compound noun."""

import re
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
from qviz.corpus.parsing.reparse import SHORT, Reparser, Tree, has_subject, root_of, words_of

_PLAIN = re.compile(r"[\w',;:–—-]+[.!?]?")


def is_plain(tree: Tree) -> bool:
    """Whether a line has only words, commas and semicolons before its last mark."""
    return bool(_PLAIN.fullmatch("".join([token.form for token in tree])))


def as_clause(tree: Tree, reparser: Reparser, forced: bool = False) -> Tree | None:
    """Parse the line as a clause around its likeliest verb. None if a noun phrase is likelier."""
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
    places = [i for i in range(1, len(words)) if may_be_verb(tree, i, lexicon, forced)]
    if not places:
        return None
    leanings = lexicon.leanings(words)
    score, verb = max((evidence(tree, i, leanings, lexicon) + (i == stock), i) for i in places)
    if score <= 0 and not forced:
        return None
    return tree if verb == stock and sound else reparser.around_verb(tree, verb)


def _is_signposted(tree: Tree, lexicon: Lexicon) -> bool:
    """Whether spaCy's verb is supported by other words, such as a pronoun or an auxiliary."""
    words, root = words_of(tree), root_of(tree)
    if tree[root].pos not in ("VERB", "AUX"):
        return False
    if any(token.pos == "AUX" for token in tree) or {*SUBJECTS, *OBJECTS, "please"} & {*words}:
        return True
    opens = all(token.pos in ("ADV", "INTJ") for token in tree[:root])
    only_verb = not lexicon.can_be(tree[root].form.lower(), "noun")
    return opens and (only_verb or not CLOSED.isdisjoint(words[root + 1 : root + 2]))


def force_clause(tree: Tree, reparser: Reparser) -> Tree:
    """Parse the line as a clause, even if a noun phrase is likelier."""
    if len(tree) > SHORT and has_subject(tree, root_of(tree)):
        return tree
    if root_of(tree) == 0 and _is_signposted(tree, reparser.lexicon):
        return tree  # an imperative
    clause = as_clause(tree, reparser, forced=True)
    if clause or any(token.is_verb for token in tree):
        return clause or tree
    words = words_of(tree)
    if words and reparser.lexicon.can_be(words[0], "verb"):
        return reparser.around_verb(tree, 0)
    # English can make a verb of any noun, if a subject comes before it.
    nouns = [i for i, token in enumerate(tree) if token.pos in ("NOUN", "PROPN")]
    verb = next((b for a, b in pairwise(nouns) if b == a + 1), None)
    return reparser.around_verb(tree, verb) if verb else tree


def may_be_verb(tree: Tree, i: int, lexicon: Lexicon, forced: bool) -> bool:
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


def evidence(
    tree: Tree, i: int, leanings: list[Leaning], lexicon: Lexicon, after: str = ""
) -> float:
    """How strongly the line suggests that word i is its main verb. A noun phrase scores 0.

    In a question, the auxiliary that the line comes `after` agrees in the verb's place.
    """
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
    if after:
        score -= 7 * (after == "does" and plural) + 5 * (after == "do" and not plural)
    elif word in AUXILIARIES:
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
