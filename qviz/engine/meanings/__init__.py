"""One space for words and sentences (ours).

Each rule has a file: `roles.py` and `sentence.py` for a sentence, `born.py` for a word in one,
`kinds.py`, and `words.py` for "not". `space.py` is the documented face.
"""

from qviz.engine.meanings.born import LEAST_FIT, Reading
from qviz.engine.meanings.kinds import Inclusion, KindOf
from qviz.engine.meanings.pairs import SentencePairs
from qviz.engine.meanings.roles import (
    DEFAULT_PHASES,
    ROLES,
    RolePhases,
    role_of,
    role_phases,
    role_tree,
)
from qviz.engine.meanings.sentence import MAX_TERMS, SentenceState, Term, Terms
from qviz.engine.meanings.space import Meanings
from qviz.engine.meanings.words import Mixture, Negation

__all__ = [
    "DEFAULT_PHASES",
    "LEAST_FIT",
    "MAX_TERMS",
    "ROLES",
    "Inclusion",
    "KindOf",
    "Meanings",
    "Mixture",
    "Negation",
    "Reading",
    "RolePhases",
    "SentencePairs",
    "SentenceState",
    "Term",
    "Terms",
    "role_of",
    "role_phases",
    "role_tree",
]
