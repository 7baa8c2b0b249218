"""The Words place: a word as a density matrix."""
