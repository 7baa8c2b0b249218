"""Word vectors and sketches of common words. Only `making` imports the engine."""
