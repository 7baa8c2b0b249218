"""Reads the English data that comes with qviz: word vectors, sketches and kinds of nouns."""
