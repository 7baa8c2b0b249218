"""Lessons as a static site."""
