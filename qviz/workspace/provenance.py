"""Moved to qviz.advice."""

from qviz.advice.provenance import *  # noqa: F403
