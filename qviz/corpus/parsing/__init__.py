"""Helpers for `parser`: loading spaCy, cleaning text, and correcting parses of short lines."""
