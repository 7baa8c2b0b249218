"""The Lessons place, and the lesson in progress."""
