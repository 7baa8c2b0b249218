"""Faster ways to get the same numbers as `core`, for frequent words and for live dials."""
