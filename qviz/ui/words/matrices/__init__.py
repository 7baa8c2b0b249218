"""A closer look at the two density matrices."""
