"""From a built corpus to a sketch file."""
