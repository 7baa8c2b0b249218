"""Kets multiplied out, cells and Dirac notation, which only pictures and `repr` need."""
