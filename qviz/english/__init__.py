"""Word vectors and sketches of common words."""
