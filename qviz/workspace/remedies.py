"""Moved to qviz.advice."""

from qviz.advice.remedies import *  # noqa: F403
