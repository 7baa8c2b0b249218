"""Turns kets and states into words, table cells and Dirac notation, for display."""
