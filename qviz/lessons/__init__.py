"""Lessons: TOML files that set up views, ask, explain, and check a challenge."""
