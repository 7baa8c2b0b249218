"""Measuring a word's neighbours, and entanglement between them."""
