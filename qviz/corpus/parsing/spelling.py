"""The words of an English line as the model expects them: no shouting, and "is" written out."""

from qviz.corpus.parsing.lexicon import CLOSED, LINKS, Lexicon
from qviz.corpus.parsing.reparse import SHORT, Tree, has_subject, root_of, words_of


def recased(forms: list[str], lexicon: Lexicon) -> list[str]:
    """The words without capitals that mark no name, as in a heading or a SHOUTED verb."""
    words = [form for form in forms if form.isalpha() and form.lower() not in CLOSED]
    if not any(len(word) > 3 and word.isupper() for word in words) and any(map(str.islower, words)):
        return forms
    known = {
        form
        for form in forms
        if form[0].isupper() or form == "'S"
        if form.lower() in CLOSED | {"'s", "n't"}
        or any(lexicon.can_be(form.lower(), pos) for pos in lexicon.KINDS)
    }
    is_heading = len(words) > 1 and not any(map(str.islower, words))
    if is_heading and not all(map(str.isupper, words)):
        is_name = 2 * len(known.intersection(words)) <= len(words)
        is_pair = len(forms) == 2 and not any(form.endswith("s") for form in forms)
        is_heading = not is_name and (not is_pair or lexicon.lists(forms[0].lower(), "adj"))

    def plain(at: int, form: str) -> str:
        is_stressed = form.isupper() and len(form) > 3 and lexicon.can_be(form.lower(), "verb")
        is_stressed = is_stressed and at > 0 and forms[at - 1] not in LINKS
        is_stressed = is_stressed and not lexicon.lists(form.lower(), "adj")
        if form == "I" or not (is_heading or is_stressed):
            return form
        if at and form in known:
            return form.lower()
        return form.capitalize() if form.isupper() and (form in known or len(form) > 3) else form

    return [plain(at, form) for at, form in enumerate(forms)]


def with_is_written_out(tree: Tree, lexicon: Lexicon) -> list[str]:
    return [
        "is" if token.form == "'s" and _stands_for_is(tree, at, lexicon) else token.form
        for at, token in enumerate(tree)
    ]


def _stands_for_is(tree: Tree, at: int, lexicon: Lexicon) -> bool:
    """Whether an 's is "is", as in "the dog's hungry", where nothing follows to be owned."""
    following = words_of(tree)[at + 1 :]
    if len(tree) > SHORT or tree[at].pos != "PART" or not following:
        return False
    if following[0] in LINKS | {"a", "an", "the", "not"}:
        return True
    end = next((i for i, word in enumerate(following) if word in CLOSED or word == ","), None)
    stretch = following[:end]
    if not stretch or (root_of(tree) > at + 1 and has_subject(tree, root_of(tree))):
        return False
    first, last = stretch[0], stretch[-1]
    if first.endswith("ing") and lexicon.stem(first, "verb"):
        return tree[-1].form in ".!" or not lexicon.lists(first, "noun")
    if not lexicon.can_be(last, "noun"):
        return lexicon.can_be(last, "adj") or lexicon.lists(last, "adv")
    is_graded = len(stretch) == 2 and tree[at + 1].pos == "ADV"  # "very kind"
    return lexicon.lists(last, "adj") and (is_graded or lexicon.leanings([last])[0].adjective > 0)
