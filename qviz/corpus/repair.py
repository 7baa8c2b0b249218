"""Second readings of short English lines, which a model trained on news takes for compound nouns.

The verb is chosen first, from agreement and the tagger's leanings. The line is then parsed again
with helper words that leave no doubt ("the dogs will bark"), and the helpers are dropped.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from qviz.corpus.lexicon import Leaning, Lexicon
from qviz.corpus.sentence import Token

Tree = list[Token]
Frame = list[tuple[str, int | None]]  # each word to parse, and its place in the line if it has one

SHORT = 10  # tokens


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ONE = _words("a an this each every another one")
_DETERMINERS = _ONE | _words("the these those my your his her its our their some no all both many")
_SUBJECTS = _words("i you we they he she it")
_OBJECTS = _words("me you us them him her it")
_LINKS = _words(
    "of in on at to for from with by into onto over under near through about across around behind "
    "between without against after before during that which who when if because"
)
_CONJUNCTIONS = _words("and or but")
_AUXILIARIES = _words(
    "am is are was were has have had do does did can could will would shall should may might must"
)
_CLOSED = _DETERMINERS | _SUBJECTS | _OBJECTS | _LINKS | _CONJUNCTIONS | _AUXILIARIES | {"not"}
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")
_SUBJECT_ROLES = ("nsubj", "nsubjpass", "expl", "csubj")
_MODIFIER_ROLES = {"DET": "det", "ADJ": "amod", "NUM": "nummod", "PRON": "poss", "ADP": "prep"}


@dataclass(frozen=True)
class Repairer:
    lexicon: Lexicon
    parse: Callable[[list[list[str]]], list[Tree]]

    def repair(self, tree: Tree, reading: str) -> Tree:
        """The stock parse, or a better one: as a "sentence", a "phrase", or whichever is likelier."""
        if reading == "phrase":
            tree = self._as_phrase(tree)
        elif reading == "sentence":
            tree = self._as_clauses(tree) or self._as_clause(tree, forced=True) or tree
        elif len(tree) <= SHORT and _is_plain(tree):
            tree = self._as_clauses(tree) or self._as_clause(tree) or self._as_fragment(tree)
        return [self._singular(tree, i) for i in range(len(tree))]

    def _singular(self, tree: Tree, i: int) -> Token:
        """Lemmatise a plural that the tagger took for a name or a singular: "Jaguars", "mice"."""
        token, word = tree[i], tree[i].form.lower()
        if token.pos not in ("NOUN", "PROPN") or token.lemma.lower() != word:
            return token
        starts_name = len(tree) > 1 and tree[1].form[0].isupper()
        if token.form != word and (i > 0 or starts_name or not token.form.istitle()):
            return token
        stem = self.lexicon.stem(word, "noun")
        if stem is None or (word.endswith(("s", "a")) and self.lexicon.lists(word, "noun")):
            return token  # "physics", "data"
        return token._replace(lemma=stem, pos="NOUN")

    # Choosing the verb

    def _as_clause(self, tree: Tree, forced: bool = False) -> Tree | None:
        words, root = _lowered(tree), _root(tree)
        stock = root if _has_subject(tree, root) else None
        if stock is not None and not self._flaws(tree):
            could_be_compound = root == len(tree) - 1 and tree[root - 1].pos in ("NOUN", "PROPN")
            if forced or not could_be_compound:
                return tree
        if root == 0 and tree[0].pos == "VERB" and not _CLOSED.isdisjoint(words[1:2]):
            return tree  # an imperative
        places = [i for i in range(1, len(words)) if self._may_be_verb(tree, i, forced)]
        if not places:
            return None
        leanings = self.lexicon.leanings(words)
        score, verb = max((self._score(tree, leanings, i) + (i == stock), i) for i in places)
        if score <= 0 and not forced:
            return None
        if verb == stock and not self._flaws(tree):
            return tree
        return self._around_verb(tree, verb)

    def _as_clauses(self, tree: Tree) -> Tree | None:
        """Two clauses joined by a conjunction, each read by itself."""
        words = _lowered(tree)
        cut = next((i for i in range(2, len(words) - 2) if words[i] in _CONJUNCTIONS), None)
        clauses = sum(_has_subject(tree, i) for i in range(len(tree)))
        if cut is None or len(tree) > SHORT or (clauses > 1 and not self._flaws(tree)):
            return None
        halves = self.parse([[t.form for t in half] for half in (tree[:cut], tree[cut + 1 :])])
        left, right = (self._as_clause(half) for half in halves)
        if not (left and right and _has_subject(right, _root(right))):
            return None
        root = _root(left) + 1
        joined = [*left, tree[cut]._replace(pos="CCONJ", head=root, relation="cc")] + [
            t._replace(head=t.head + cut + 1) if t.head else t._replace(head=root, relation="conj")
            for t in right
        ]
        return [t._replace(space_after=o.space_after) for t, o in zip(joined, tree, strict=True)]

    def _may_be_verb(self, tree: Tree, i: int, forced: bool) -> bool:
        word, before = tree[i].form.lower(), tree[i - 1].form.lower()
        if (before in _CLOSED and before not in _SUBJECTS) or tree[i - 1].pos == "PART":
            return False
        if word in _CLOSED or word.endswith("ing") and self.lexicon.stem(word, "verb"):
            return word in _AUXILIARIES or self.lexicon.lists(word, "verb") and word not in _CLOSED
        if not tree[i].form.islower() and not forced:
            return False
        unknown = word.isalpha() and not any(self.lexicon.can_be(word, p) for p in ("noun", "adj"))
        return self.lexicon.can_be(word, "verb") or (unknown and tree[i].pos in ("VERB", "NOUN"))

    def _score(self, tree: Tree, leanings: list[Leaning], i: int) -> float:
        """The evidence that word i is the main verb. A noun phrase scores 0."""
        words, lexicon = _lowered(tree), self.lexicon
        word, following = words[i], words[i + 1] if i + 1 < len(words) else None
        end = i - 1 if i > 1 and tree[i - 1].pos == "ADV" else i
        head = next((k for k in range(1, end) if words[k] in _LINKS), end) - 1
        plural = self._is_plural(words[head]) or "and" in words[:head]
        score = 0.5 * max(-5, min(5, leanings[i].verb)) + 8 * (word in _AUXILIARIES)
        score += 3 * (tree[-1].form in ".!")
        score -= 2 * max(0, min(4, leanings[end - 1].adjective - 1))

        if word in _AUXILIARIES:
            pass
        elif word.endswith("s") and lexicon.stem(word, "verb"):
            bare = words[0] not in _DETERMINERS and tree[0].pos != "PRON"
            score -= 6 if plural else 1.5 * bare
            score += 5 * (words[0] in _ONE)  # "a horse jumps" cannot be a plural noun
            score += 4 * (following is not None and following not in _LINKS | _CONJUNCTIONS)
        elif lexicon.stem(word, "verb") or tree[i].pos == "VERB" and tree[i].lemma == word and 0:
            score += 1 + 2 * plural  # a past tense agrees with anything
        elif plural or leanings[head].plural > PLURAL:
            score += 4 if words[0] not in _ONE else -4
        else:
            score -= 5
        score += 6 * (following in _DETERMINERS | _OBJECTS) - 4 * (following == "of")
        # Plurals seldom modify nouns, so one before a noun is the subject, or else is the verb.
        score -= 3 * sum(
            self._is_plural(a) and b not in _CLOSED and b != "'" for a, b in pairwise(words[:end])
        )
        return score

    def _is_plural(self, word: str) -> bool:
        if word in _CLOSED:
            return word in ("i", "you", "we", "they", "these", "those")
        unlisted = word.endswith("s") and not self.lexicon.lists(word, "noun")
        return self.lexicon.is_plural(word) or (unlisted and not word.endswith(("ss", "us")))

    def _flaws(self, tree: Tree) -> int:
        """How many things in a parse no simple sentence has."""
        flaws = 0
        for i, token in enumerate(tree):
            word, head = token.form.lower(), tree[token.head - 1]
            is_verb = token.pos in ("VERB", "AUX")
            flaws += token.relation in ("dep", "nmod", "appos", "intj") or token.pos == "X"
            flaws += token.relation == "punct" and word.isalpha()
            flaws += token.relation == "compound" and word[-1] == "s" and self._is_plural(word)
            flaws += token.relation in ("dobj", "nsubj", "pobj") and token.pos not in _NOMINAL
            flaws += token.relation in ("ccomp", "advcl") and not is_verb
            flaws += token.pos == "VERB" and not self.lexicon.can_be(word, "verb")
            flaws += token.head == 0 and is_verb and not _has_subject(tree, i)
            if token.relation == "nsubj" and word not in _CLOSED and token.head == i + 2:
                verb = head.form.lower()
                flaws += head.pos == "VERB" and verb[-1] == "s" and self._is_plural(word)
        return flaws

    # Parsing again, with helper words

    def _around_verb(self, tree: Tree, verb: int) -> Tree:
        word = tree[verb].form.lower()
        stem = self.lexicon.stem(word, "verb")
        if self.lexicon.lists(word, "verb") and (tree[verb].lemma == word or stem is None):
            stem = word
        lemma = stem or word.removesuffix("s")
        trees = self._parse_frames(tree, list(self._clause_frames(tree, verb, lemma)))
        best = min(
            trees,
            key=lambda t: (t[verb].head != 0, not _has_subject(t, verb), self._flaws(t)),
        )
        if word not in _AUXILIARIES:
            best[verb] = best[verb]._replace(lemma=lemma, pos="VERB")
            if best[verb].head or not _has_subject(best, verb):
                return _rooted_at(best, verb)
        return best

    def _clause_frames(self, tree: Tree, verb: int, lemma: str) -> Iterator[Frame]:
        line = self._frame(tree)
        subject, own, rest = line[:verb], line[verb], line[verb + 1 :]
        verbs: list[Frame] = [[("will", None), (lemma, verb)], [("often", None), own]]
        if own[0] in _AUXILIARIES:
            verbs = [[own]]
        for left in (_with_article(subject), subject):
            for middle in verbs:
                yield [*left, *middle, *rest]
        if rest and self.lexicon.can_be(rest[0][0], "noun"):
            yield [*_with_article(subject), *verbs[0], *_with_article(rest)]

    def _as_fragment(self, tree: Tree) -> Tree:
        """With no verb found, reread what looks like a noun phrase, and leave the rest alone."""
        words, root = _lowered(tree), _root(tree)
        nominal = words[0] in _DETERMINERS or words[0] not in _CLOSED
        if not nominal or not _AUXILIARIES.isdisjoint(words):
            return tree
        if tree[root].pos in ("NOUN", "PROPN"):
            named = any(t.pos == "PROPN" and t.form.islower() for t in tree)
            return self._as_phrase(tree) if named or self._flaws(tree) else tree
        compound = _CLOSED.isdisjoint(words[1:]) and self.lexicon.can_be(words[-1], "noun")
        return self._as_phrase(tree) if compound and tree[root].pos == "VERB" else tree

    def _as_phrase(self, tree: Tree) -> Tree:
        words, line = _lowered(tree), self._frame(tree)
        if not words:
            return tree
        stops = _LINKS | _CONJUNCTIONS | {","}
        head = next((k for k in range(1, len(words)) if words[k] in stops), len(words)) - 1
        if "and" in words[head + 1 : head + 2] and tree[head].pos == "ADJ":
            head = len(words) - 1  # "black and white cats"
        lead: Frame = [("Think", None), ("about", None)]
        trees = self._parse_frames(tree, [lead + _with_article(line), lead + line])
        best = min(trees, key=lambda t: (t[head].head != 0, _finite_verbs(t), self._flaws(t)))
        if not _finite_verbs(best) and best[_root(best)].pos in _NOMINAL:
            return best
        for i in {head, *(i for i in range(head) if _is_finite(best, i))}:
            if words[i] not in _CLOSED:
                lemma = self.lexicon.stem(words[i], "noun") or words[i]
                best[i] = best[i]._replace(lemma=lemma, pos="NOUN")
        return _rooted_at(best, head)

    def _frame(self, tree: Tree) -> Frame:
        """The words of the line, without a capital that only marks its start."""
        frame: Frame = [(token.form, i) for i, token in enumerate(tree)]
        first = tree[0].form.lower()
        is_name = tree[0].pos == "PROPN" and not self.lexicon.is_plural(first)
        is_name &= not self.lexicon.lists(first, "adj")
        frame[0] = ("I" if first == "i" else tree[0].form if is_name else first, 0)
        return frame

    def _parse_frames(self, tree: Tree, frames: list[Frame]) -> list[Tree]:
        stop: Frame = (
            [] if tree[-1].pos == "PUNCT" and not tree[-1].form.isalpha() else [(".", None)]
        )
        frames = [list(frame) for frame in dict.fromkeys((*frame, *stop) for frame in frames)]
        parses = self.parse([[word for word, _ in frame] for frame in frames])
        return [_without_helpers(tree, *pair) for pair in zip(frames, parses, strict=True)]


PLURAL = 2


def _with_article(frame: Frame) -> Frame:
    return frame if frame[0][0].lower() in _CLOSED else [("the", None), *frame]


def _without_helpers(line: Tree, frame: Frame, parsed: Tree) -> Tree:
    """The parse of a frame, carried back to the line. A word under helpers only becomes the root."""
    tree: Tree = []
    for token, (_, place) in zip(parsed, frame, strict=True):
        if place is not None:
            head = token.head
            while head and frame[head - 1][1] is None:
                head = parsed[head - 1].head
            above = frame[head - 1][1] if head else None
            tree.append(
                token._replace(
                    form=line[place].form,
                    space_after=line[place].space_after,
                    head=0 if above is None else above + 1,
                )
            )
    tops = [i for i, token in enumerate(tree) if not token.head]
    root = next((i for i in tops if tree[i].pos in ("VERB", "NOUN", "PROPN")), tops[0])
    for i in tops:
        role = tree[i].relation if tree[i].relation in ("punct", "prep", "cc") else "dep"
        tree[i] = tree[i]._replace(head=root + 1, relation=role)
    tree[root] = tree[root]._replace(head=0, relation="root")
    return tree


def _rooted_at(parsed: Tree, root: int) -> Tree:
    """The last resort: make a word the root, and hang on it what is cut loose on either side."""
    tree = list(parsed)
    is_clause = tree[root].pos == "VERB"
    for i, token in enumerate(parsed):
        same_side = token.head and (token.head - 1 - root) * (i - root) > 0
        if same_side and (is_clause or token.relation not in (*_SUBJECT_ROLES, "dobj")):
            continue
        if token.pos in ("PUNCT", "ADP", "ADV", "CCONJ"):
            role = {"PUNCT": "punct", "ADP": "prep", "ADV": "advmod", "CCONJ": "cc"}[token.pos]
        elif not is_clause:
            role = _MODIFIER_ROLES.get(token.pos, "compound") if i < root else "dep"
        elif i > root:
            role = "dobj" if token.pos in _NOMINAL else "acomp" if token.pos == "ADJ" else "dep"
        else:
            role = "nsubj"
        tree[i] = token._replace(head=root + 1, relation=role)
    tree[root] = tree[root]._replace(head=0, relation="root")
    # Of several loose words before a verb, the last is the subject and the others modify it.
    subjects = [i for i in range(root) if tree[i].head == root + 1 and tree[i].relation == "nsubj"]
    for i in subjects[:-1]:
        role = _MODIFIER_ROLES.get(tree[i].pos, "compound")
        tree[i] = tree[i]._replace(head=subjects[-1] + 1, relation=role)
    if subjects and tree[subjects[-1]].pos not in _NOMINAL:
        subject = tree[subjects[-1]]
        tree[subjects[-1]] = subject._replace(pos="NOUN", lemma=subject.form.lower())
    return tree


def _is_plain(tree: Tree) -> bool:
    """Words only, bar a final stop: no heading, question, address or quotation."""
    body = tree[:-1] if tree[-1].form in ".!" else tree
    return bool(body) and all(t.form.replace("'", "").isalnum() or t.form == "-" for t in body)


def _lowered(tree: Tree) -> list[str]:
    """The words, without the punctuation that ends the line."""
    words = [token.form.lower() for token in tree]
    while words and not any(map(str.isalnum, words[-1])):
        words.pop()
    return words


def _root(tree: Tree) -> int:
    return next(i for i, token in enumerate(tree) if not token.head)


def _has_subject(tree: Tree, i: int) -> bool:
    return tree[i].pos in ("VERB", "AUX") and any(
        token.head == i + 1 and token.relation in _SUBJECT_ROLES for token in tree
    )


def _is_finite(tree: Tree, i: int) -> bool:
    return tree[i].pos in ("VERB", "AUX") and tree[i].relation not in ("amod", "compound")


def _finite_verbs(tree: Tree) -> int:
    return sum(_is_finite(tree, i) for i in range(len(tree)))
