"""A closer look at how sentences become kets."""
