"""Why a similarity is 0 or does not move, and what would help."""
