"""One space for words and sentences (ours). Read `roles.py` and `sentence.py` first."""

from qviz.engine.meanings.pairs import SentencePairs
from qviz.engine.meanings.roles import DEFAULT_PHASES, ROLES, RolePhases, role_phases
from qviz.engine.meanings.sentence import MAX_TERMS, Term, Terms
from qviz.engine.meanings.space import Meanings

__all__ = [
    "DEFAULT_PHASES",
    "MAX_TERMS",
    "ROLES",
    "Meanings",
    "RolePhases",
    "SentencePairs",
    "Term",
    "Terms",
    "role_phases",
]
