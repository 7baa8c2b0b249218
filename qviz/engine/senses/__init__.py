"""A word's documents grouped into senses, and its state broken down by them."""
