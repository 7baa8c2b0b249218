"""Reads and parses text and files into a `Corpus`."""
