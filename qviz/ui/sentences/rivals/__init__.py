"""Rival rules for the meaning of a sentence."""
