"""Moved to qviz.advice."""

from qviz.advice.questions import *  # noqa: F403
