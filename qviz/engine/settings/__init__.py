"""Phases and clusters, as people type and name them."""
