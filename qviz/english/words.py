"""Filters obscene words and non-words out of suggestions and lists of nearest words."""

import re
from functools import lru_cache

from qviz.corpus.dictionary import listed_lemma, zipf

# Published lists also bar words such as "gay", "kill" and "breast", which a class may well need.
_OBSCENE = re.compile(
    r"""\w*fuck\w* | (bull|horse|dip|ape|bat)?shit(e|ty|ting|ted|head|hole)? | cunt | twat
      | (ass|arse)(hole)? | (dumb|jack)ass | bitch(y|ing|ed)? | bastard | bollock | wank(er|ing)?
      | cock(sucker)? | dick(head)? | pussy | pussies | tits | titty | titties | boob | piss(ed|ing)?
      | slut(ty)? | whore | blowjob | handjob | cum(shot)? | jizz | dildo | gangbang | porno?
      | nigg(er|a) | fag(got)? | kike | spic | chink | gook | wop | dago | paki | wetback
      | coon | jap | darkie | raghead | tranny | trannies | shemale | retard(ed)?""",
    re.VERBOSE,
)
_WORD = re.compile(r"[^\W\d_]{2,}(?:[-'][^\W\d_]+)*")
_RARE = 2.5  # Zipf value: three in ten million words


def is_obscene(word: str) -> bool:
    """Whether an English word or phrase holds an obscenity or a slur, singular or plural."""
    parts = re.findall(r"\w+", word.lower())
    singulars = [re.sub("(?<=ss|ch)es$|s$", "", part) for part in parts]
    return any(map(_OBSCENE.fullmatch, parts + singulars))


@lru_cache(maxsize=50_000)
def is_fit_to_offer(word: str) -> bool:
    """Whether a lemma is a real English word or name, and not obscene.

    A lemmatiser can cut an ending wrongly, and make "ducte" from "ducted". Such a non-word is in no
    dictionary, and is either unknown or ten times rarer than the form that it came from.
    """
    if not _WORD.fullmatch(word) or is_obscene(word):
        return False
    return all(zipf(part) >= _RARE or _is_rare_word(part) for part in word.split("-"))


def _is_rare_word(word: str) -> bool:
    forms = (word + "s", word + "d", word + "ed", word.removesuffix("e") + "ing")
    return listed_lemma(word) == word or max(0, max(map(zipf, forms)) - 1) < zipf(word)
