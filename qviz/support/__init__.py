"""Utilities for every layer: argument checks, limits on work, caches and file handling."""
