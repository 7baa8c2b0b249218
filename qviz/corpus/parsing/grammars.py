"""Small grammars of the languages other than English, used to correct lemmas and parses."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from qviz.corpus.dictionary import listed_lemma, zipf


class Grammar(NamedTuple):
    """One language's rules. Except in `plain_verb`, the strings are regular expressions."""

    infinitive: str  # an infinitive's ending
    participle: str  # what a past participle looks like
    # From an ending to another of the same verb. The dictionary has only the noun "cocina", but
    # it has the verb of "cocinan".
    siblings: dict[str, str]
    plain_verb: tuple[str, str]  # one that no tagger mistakes, singular and plural
    plural_verb: str  # a plural verb's ending
    passive: str  # the lemmas of its auxiliaries
    by: str  # the prepositions of its agent
    subjects: str  # personal pronouns that can be a subject
    clitics: str = "(?!)"  # pronouns that are written as part of the verb
    moves: str = "(?!)"  # verbs whose perfect has the passive's auxiliary: "est passé par Paris"
    partitive: str = "(?!)"  # articles that look like the preposition "of": "mange du pain"
    objectless: str = "(?!)"  # besides `moves`, verbs that take no object: "parle du pain"


GRAMMARS = {
    "de": Grammar(
        infinitive="[erlu]n|sein",
        participle=".*ge.+(t|en)",
        siblings={"e?s?t|e": "en", "t": "en", "ä(\\w+?)s?t": "a\\1en"},
        plain_verb=("suchte", "suchten"),
        plural_verb="n",
        passive="werden",
        by="vo[nm]",
        subjects="ich|du|er|wir",
    ),
    "nl": Grammar(
        infinitive="[ae]n|zijn",
        participle=".*ge.+([td]|en)",
        siblings={"": "t", "en": "t"},
        plain_verb=("zocht", "zochten"),
        plural_verb="n",
        passive="worden|zijn",
        by="door",
        subjects="ik|jij|hij|wij",
        moves=".*(gaan|komen|lopen|rennen|vallen|vliegen|zwemmen|fietsen|kruipen|springen)",
    ),
    "fr": Grammar(
        infinitive="er|[iï]r|([nru]d|tt|[aoê][iî]?t|[uv]iv|mp|ainc|i|cl[ou])re",
        participle=".+(ée?s?|[iu]es?|[iu]te|[eo][ri]n?te|ise)",
        siblings={
            "es?": "ait",
            "(e)s?": "ent",
            "ges?": "geait",
            "t": "tait",
            "ds?": "dre",
            "s": "t",
            "([nr])s": "\\1tait",
            "i[st]": "isait",
            "[st]": "ait",
            "(i)[st]": "\\1vait",
        },
        plain_verb=("regardait", "regardaient"),
        plural_verb="[eo]nt",
        passive="être",
        by="par",
        subjects="j[e']|tu|ils?|elles?|on|[nv]ous",
        clitics="(-(t|je|tu|ils?|elles?|on|[nv]ous|[mt]oi|l[ea]s?|lui|leur|y|en))+",
        moves="aller|(r|red|d|p?ar|inter)?e?venir|(re)?(passer|partir|tomber|monter|descendre)|"
        "r?entrer|(res)?sortir|arriver|rester|retourner|naître|mourir",
        partitive="du|des|de l[a']",
        objectless="être|sembler|(ap|dis)?para[iî]tre|demeurer|parler|discuter|rêver|douter|rire|"
        "jouer|changer|manquer|dépendre|profiter|bénéficier|disposer|abuser|jouir|hériter|souffrir|"
        "témoigner|résulter|relever|dater|provenir|dériver|(dé)?couler|émerger|surgir|jaillir|"
        "vivre|dormir|travailler|marcher|courir|sauter|glisser|plonger|approcher|déborder|bondir|"
        "décoller|débarquer|voyager|nager|fuir|pendre|trembler|pleurer|briller|téléphoner|décider|"
        "guérir|triompher|raffoler|différer|démissionner|divorcer",
    ),
    "es": Grammar(
        infinitive="[aeií]r",
        participle=".+([aií]d|[ie][er]t|est|ch)[oa]s?",
        siblings={"([ae])s?": "\\1n", "o": "an"},
        plain_verb=("buscaba", "buscaban"),
        plural_verb="n",
        passive="ser",
        by="por",
        subjects="yo|tú|[nv]osotr[oa]s",
        clitics="([mts]e|n?os)?(l[aeo]s?)?",
        objectless="ser|parecer|resultar|quedar|permanecer",
    ),
    "it": Grammar(
        infinitive="[aeir]re",
        participle=".+([aiu]t|tt|[eoi]s)[oaie]",
        siblings={
            "[aoi]": "ano",
            "[eoi]": "ono",
            "(t|s)[aie]": "\\1o",
            "tt.": "sse",
            "ert.": "rire",
            "r": "re",
        },
        plain_verb=("cercava", "cercavano"),
        plural_verb="no",
        passive="essere|venire",
        by="da(l|l[aeo']|ll[aeo']|i|gli)?",
        subjects="io|tu|[nv]oi",
        clitics="([mtscv][ie]|glie?)?(l[aeio]|ne)?",
        moves="(ri)?(andare|venire|uscire|partire|tornare|entrare|cadere|nascere|salire)|arrivare|"
        "scendere|fuggire|scappare|passare|giungere|derivare|emergere|sparire|morire",
        partitive="de(l|ll[aeo']|i|gli)",
        objectless="essere|diventare|sembrare|restare|rimanere|parlare|discutere|trattare|ridere|"
        "dubitare|godere|soffrire|vivere|disporre|approfittare|abusare|beneficiare|mancare",
    ),
    "pt": Grammar(
        infinitive="[aeioô]r",
        participle=".+([aií]d|it|rt|st)[oa]s?",
        siblings={"([ae])s?": "\\1m", "o": "am", "á": "ar", "ê": "er", "i": "ir", "id[oa]s?": "er"},
        plain_verb=("procurava", "procuravam"),
        plural_verb="m|ão",
        passive="ser",
        by="por|pel[oa]s?",
        subjects="eu|tu|vós|vocês?",
        clitics="(-([mts]e|[nv]os|lhes?|[lnm]?[oa]s?))+",
        objectless="ser|parecer|ficar|virar|permanecer",
    ),
}
GERMANIC = ("de", "nl")
_FAR_RARER = 0.7  # in powers of ten
# Forms of two common verbs, for which the dictionary gives the less usual one.
_USUAL_VERBS = {
    "de": {"fällt": "fallen", "fällst": "fallen", "misst": "messen", "gehört": "gehören"}
}
# A dependent can show that the other verb is meant: "fällt den Baum", "hat gehört".
OTHER_VERBS = {("fällt", "obj"): "fällen", ("fällst", "obj"): "fällen", ("gehört", "aux"): "hören"}
_UNACCENTED = str.maketrans("áéíóú", "aeiou")  # "dándolo" has the accent that "dando" needs not


@lru_cache(maxsize=20_000)
def verb_of(form: str, language: str, guess: str = "") -> str | None:
    """The infinitive of a lower-case form, if it can be a verb's. `guess` is a tagger's lemma.

    >>> [verb_of(form, "es") for form in ("come", "cocina", "comprarlo", "sale", "negro")]
    ['comer', 'cocinar', 'comprar', 'salir', None]
    """
    if usual := _USUAL_VERBS.get(language, {}).get(form):
        return usual
    grammar = GRAMMARS[language]
    guesses = [guess] if is_infinitive(guess, language) else []
    bare = re.sub(f"(?<=...)(?:{grammar.clitics})$", "", form, count=1)
    for spelling in dict.fromkeys((form, bare, bare.translate(_UNACCENTED))):
        lemmas = (_listed_verb(each, language) for each in _with_siblings(spelling, grammar))
        verbs = [lemma for lemma in lemmas if lemma and is_infinitive(lemma, language)]
        verbs = [verb for verb in verbs if form not in (verb + "s", verb + "es", verb + "e")]
        if verbs:
            if language in GERMANIC and listed_lemma(form, language) == form:
                verbs += guesses  # "dronken" and "gebraucht" are listed only as adjectives
            verbs.sort(key=lambda verb: verb != guess)
            likely = [verb for verb in verbs if not _is_far_rarer(verb, spelling, language)]
            return likely[0] if likely else max(verbs + guesses, key=lambda v: zipf(v, language))
    return next(iter(guesses), None)


def _is_far_rarer(verb: str, form: str, language: str) -> bool:
    """Whether a form is too common to belong to this verb, as "sale" is for *salar*."""
    return zipf(verb, language) < zipf(form, language) - _FAR_RARER


def _listed_verb(form: str, language: str) -> str | None:
    """The dictionary's lemma, unless it files an infinitive under a rare verb: *wegwaschen*."""
    lemma = listed_lemma(form, language)
    if language not in GERMANIC or not lemma or not form[-2:] == lemma[-2:] == "en":
        return lemma
    is_participle = re.fullmatch(GRAMMARS[language].participle, form)
    return form if _is_far_rarer(lemma, form, language) and not is_participle else lemma


def _usual(verb: str, form: str) -> str:
    """A German verb with its ß, and without a prefix that its form lacks.

    >>> _usual("beissen", "biss"), _usual("weiteressen", "gegessen")
    ('beißen', 'essen')
    """
    tails = (verb[at:] for at in range(2, len(verb) - 4) if verb[:2] not in form)
    verb = next(
        (v for v in tails if is_infinitive(v, "de") and zipf(v, "de") > zipf(verb, "de") + 2), verb
    )
    standard = re.sub("(?<=ei|ie|au|äu|eu)ss", "ß", verb)  # the dictionary has Swiss spellings too
    return standard if listed_lemma(standard, "de") else verb


def _with_siblings(form: str, grammar: Grammar) -> Iterator[str]:
    yield form
    for old, new in grammar.siblings.items():
        sibling, count = re.subn(f"(?<=.)(?:{old})$", new, form, count=1)
        if count:
            yield sibling


def is_infinitive(word: str, language: str) -> bool:
    """Whether a word is listed, ends like one, and is no form of another, as "gebacken" is."""
    ending = re.compile(f"(?:{GRAMMARS[language].infinitive})$")
    lemma = _listed_verb(word, language) if word.islower() and ending.search(word) else None
    return lemma is not None and (lemma == word or not ending.search(lemma))


def lemma_of(form: str, pos: str, guess: str, features: str, language: str) -> str:
    """A word's lemma: the tagger's `guess`, corrected by the dictionary. `features` are CoNLL-U's."""
    # A plural with no article, such as "Äpfel", is often tagged as a name. A real name that
    # looks like a plural mostly ends in s or n: "Williams", "Alpen".
    if (language, pos) == ("de", "PROPN") and form[-1] not in "sn":
        listed = listed_lemma(form, language) or guess
        return listed if listed.istitle() else guess
    if pos in ("NOUN", "ADJ"):
        return _nominal_lemma(form, pos, guess, "Number=Plur" in features, language)
    if pos not in ("VERB", "AUX"):
        return guess
    form = form.lower()
    guess = guess.partition(" ")[0].replace("_", "").lower()  # "comprar él", "op_bellen"
    if pos == "AUX" and listed_lemma(guess, language) == guess:
        return guess
    lemma = verb_of(form, language, guess) or guess
    if lemma == form and "VerbForm=Part" in features:  # listed as an adjective: "verloren"
        others = (listed_lemma(each, language) for each in (form.replace("ge", "", 1), form[:-2]))
        lemma = next((v for v in others if v and v != form and is_infinitive(v, language)), lemma)
    return _usual(lemma, form) if language == "de" and pos == "VERB" else lemma


def _nominal_lemma(form: str, pos: str, guess: str, is_plural: bool, language: str) -> str:
    case = str.capitalize if language == "de" and pos == "NOUN" else str.lower
    form = case(form)
    listed, of_guess = listed_lemma(form, language), listed_lemma(case(guess), language)
    if not listed:
        return guess
    if of_guess == case(guess):
        return form if listed == form and pos == "NOUN" and not is_plural else guess
    # The dictionary may have a verb in mind, or the other gender; those are no shorter.
    if len(listed) <= len(form) and (is_plural or not of_guess or language == "de"):
        return listed
    return guess if of_guess else form
