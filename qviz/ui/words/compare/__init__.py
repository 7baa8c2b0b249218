"""A closer look at the similarity."""
