"""Where the steps that older links count stand in today's built-in lessons."""

# One past the last step is the challenge, so it moves when a lesson grows.
_MOVED = {("kets", 3): 4, ("hyponymy", 3): 5, ("senses", 4): 5}


def moved_step(name: str, step: int) -> int:
    """For a link of format 1 or 2."""
    return _MOVED.get((name, step), step)
