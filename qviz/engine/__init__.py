"""Subtrees to kets, kets to density matrices, and what can be measured on them."""
