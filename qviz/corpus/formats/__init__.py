"""Reading and writing files: text, CoNLL-U and the corpus file."""
