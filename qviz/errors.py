"""The errors that a user can cause."""


class QvizError(Exception):
    """Something the user can put right. The message is one sentence: the cause, and what to do."""
