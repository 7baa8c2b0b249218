"""A word's senses, its kinds, and *not*."""
