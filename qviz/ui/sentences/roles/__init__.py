"""Who did what: a phase for each role."""
